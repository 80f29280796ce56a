//! The vertices' attributes, interpolated along a span of samples. Each component has an array of
//! its own, which is the layout that vector instructions want.

use std::array::from_fn;

use nalgebra::{Point2, SVector};
use raster::fast::{LANES, Run, SPAN, Shader};

use crate::Shot;
use crate::pixels::{GROUP, Group};
use crate::surface::Surface;

/// A vector of `D` components at each sample of a span.
pub struct Attribute<const D: usize>([[f32; SPAN + LANES]; D]);

impl<const D: usize> Default for Attribute<D> {
    fn default() -> Self {
        Self([[0.0; SPAN + LANES]; D])
    }
}

impl<const D: usize> Attribute<D> {
    #[inline(always)]
    pub fn at(&self, sample: usize) -> SVector<f32, D> {
        from_fn(|component| self.0[component][sample]).into()
    }

    #[inline(always)]
    fn interpolate(&mut self, at: usize, run: &Run, [a, b, c]: [&[f32]; 3]) {
        for (i, column) in self.0.iter_mut().enumerate() {
            column[at..at + LANES].copy_from_slice(&run.interpolate([a[i], b[i], c[i]]));
        }
    }

    fn negate(&mut self, at: usize) {
        self.0.iter_mut().flat_map(|column| &mut column[at..at + LANES]).for_each(|x| *x = -*x);
    }
}

/// UVs, and how they change for a step of one sample across the picture and down it.
#[derive(Default)]
pub struct Uvs {
    pub here: Attribute<2>,
    pub across: Attribute<2>,
    pub down: Attribute<2>,
}

impl Uvs {
    #[inline(always)]
    fn interpolate(&mut self, at: usize, run: &Run, uvs: &[Point2<f32>]) {
        let corners @ [a, b, c] = of_corners(run, uvs, |uv| uv.coords.as_slice());
        self.here.interpolate(at, run, corners);
        for i in 0..2 {
            let [across, down] = run.derivatives([a[i], b[i], c[i]]);
            self.across.0[i][at..at + LANES].copy_from_slice(&across);
            self.down.0[i][at..at + LANES].copy_from_slice(&down);
        }
    }
}

/// All that a surface may need.
#[derive(Default)]
pub struct Attributes {
    pub position: Attribute<3>,
    pub normal: Attribute<3>,
    pub tangent: Attribute<4>,
    pub stretch: Attribute<4>,
    pub colour: Attribute<3>,
    pub uvs: Uvs,
    pub colour_uvs: Uvs,
}

/// One thread's shader.
pub struct Span<'a> {
    surfaces: &'a [Surface<'a>],
    shot: Shot,
    attributes: Box<Attributes>,
}

impl<'a> Span<'a> {
    pub fn new(surfaces: &'a [Surface], shot: &Shot) -> Self {
        let to_light = tbn::direction(shot.to_light).map_or(shot.to_light, |unit| *unit);
        Self { surfaces, shot: Shot { to_light, ..*shot }, attributes: Box::default() }
    }
}

impl Shader for Span<'_> {
    #[inline(always)]
    fn interpolate(&mut self, at: usize, run: &Run) {
        let (surface, to, at) = (&self.surfaces[run.batch], &mut *self.attributes, at.min(SPAN));
        let (part, mesh) = (&*surface.part, &surface.part.mesh);
        to.position.interpolate(at, run, of_corners(run, &mesh.positions, |p| p.coords.as_slice()));
        to.normal.interpolate(at, run, of_corners(run, &mesh.normals, |n| n.as_slice()));
        if !mesh.uvs.is_empty() {
            to.uvs.interpolate(at, run, &mesh.uvs);
        }
        if surface.has_bumps {
            to.tangent.interpolate(at, run, of_corners(run, &mesh.tangents, |t| t.as_slice()));
        }
        if !surface.stretch.is_empty() {
            to.stretch.interpolate(at, run, of_corners(run, &surface.stretch, |s| s.as_slice()));
        }
        if !part.colour_uvs.is_empty() {
            to.colour_uvs.interpolate(at, run, &part.colour_uvs);
        }
        if !part.colours.is_empty() {
            to.colour.interpolate(at, run, of_corners(run, &part.colours, |c| c.as_slice()));
        }
        // From behind, the whole frame is reversed, as glTF says.
        if part.material.double_sided && !run.is_front() {
            to.normal.negate(at);
            to.tangent.negate(at);
            to.stretch.negate(at);
        }
    }

    fn shade(&mut self, batch: usize, mut light: [&mut [f32]; 3]) {
        for first in (0..light[0].len()).step_by(GROUP) {
            let count = GROUP.min(light[0].len() - first);
            let (surface, attributes) = (&self.surfaces[batch], &*self.attributes);
            let shaded = Group { surface, shot: &self.shot, attributes, first, count }.shade();
            for (light, shaded) in light.iter_mut().zip(&shaded) {
                light[first..first + count].copy_from_slice(&shaded[..count]);
            }
        }
    }

    fn holes(&self, run: &Run) -> [bool; LANES] {
        let surface = &self.surfaces[run.batch];
        let Some((alpha, cutoff)) = &surface.alpha else { return [false; LANES] };
        let [a, b, c] = run.vertices.map(|vertex| surface.colour_uvs()[vertex]);
        let uvs = from_fn(|i| run.interpolate([a[i], b[i], c[i]]));
        alpha.sample_base(&uvs).map(|alpha| alpha < *cutoff)
    }
}

/// The components of an attribute at the three corners of a run's triangle.
#[inline(always)]
fn of_corners<'a, T>(
    run: &Run,
    values: &'a [T],
    components: impl Fn(&T) -> &[f32],
) -> [&'a [f32]; 3] {
    let [a, b, c] = run.vertices;
    [components(&values[a]), components(&values[b]), components(&values[c])]
}
