//! The shader that the rasteriser calls: it interpolates a span of samples, and then lights them.

use std::array::from_fn;

use bumplab_scene::{Alpha, Part, Role};
use nalgebra::Matrix3;
use raster::fast::{LANES, Run, SPAN, Shader};

use crate::attributes::{Attributes, of_corners};
use crate::lanes::GROUP;
use crate::pixels::Group;
use crate::prepared::Prepared;
use crate::shot::Shot;
use crate::studio;

/// One thread's shader.
pub struct Span<'a> {
    parts: &'a [Prepared<'a>],
    shot: Shot,
    axes: Matrix3<f32>,
    attributes: Box<Attributes>,
}

impl<'a> Span<'a> {
    pub fn new(parts: &'a [Prepared], shot: &Shot) -> Self {
        let to_light = tbn::direction(shot.to_light).map_or(shot.to_light, |unit| *unit);
        let (axes, attributes) = (shot.camera.axes(), Box::default());
        Self { parts, shot: Shot { to_light, ..*shot }, axes, attributes }
    }
}

/// Few parts have any, so this stays out of the loop that all go through.
#[inline(never)]
fn interpolate_finish_uvs(to: &mut Attributes, at: usize, run: &Run, part: &Part) {
    for (to, uvs) in to.finish_uvs.iter_mut().zip(part.finish_uvs.values()) {
        to.interpolate(at, run, uvs);
    }
}

impl Shader for Span<'_> {
    #[inline(always)]
    fn interpolate(&mut self, at: usize, run: &Run) {
        let (prepared, to, at) = (&self.parts[run.batch], &mut *self.attributes, at.min(SPAN));
        let (part, mesh) = (&*prepared.part, &prepared.part.mesh);
        to.position.interpolate(at, run, of_corners(run, &mesh.positions, |p| p.coords.as_slice()));
        to.normal.interpolate(at, run, of_corners(run, &mesh.normals, |n| n.as_slice()));
        if !mesh.uvs.is_empty() {
            to.uvs.interpolate(at, run, &mesh.uvs);
        }
        if prepared.has_bumps {
            to.tangent.interpolate(at, run, of_corners(run, &mesh.tangents, |t| t.as_slice()));
        }
        if !prepared.stretch.is_empty() {
            to.stretch.interpolate(at, run, of_corners(run, &prepared.stretch, |s| s.as_slice()));
        }
        if !part.colour_uvs.is_empty() {
            to.colour_uvs.interpolate(at, run, &part.colour_uvs);
        }
        if !part.finish_uvs.is_empty() {
            interpolate_finish_uvs(to, at, run, part);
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
            let (prepared, attributes) = (&self.parts[batch], &*self.attributes);
            let group = Group { prepared, shot: &self.shot, attributes, first, count };
            let shaded = group.shade(
                #[inline(always)]
                |points| match &prepared.finish {
                    Some(finish) => studio::light(group, finish, &self.axes, points),
                    None => group.blinn_phong(points),
                },
            );
            for (light, shaded) in light.iter_mut().zip(&shaded) {
                light[first..first + count].copy_from_slice(&shaded[..count]);
            }
        }
    }

    fn holes(&self, run: &Run) -> [bool; LANES] {
        let prepared = &self.parts[run.batch];
        let Some((alpha, cutoff)) = &prepared.alpha else { return [false; LANES] };
        let [a, b, c] = run.vertices.map(|vertex| prepared.part.uvs_for(Role::Colour)[vertex]);
        let uvs = from_fn(|i| run.interpolate([a[i], b[i], c[i]]));
        let mut alphas = alpha.sample_base(&uvs);
        let part = &prepared.part;
        if matches!(part.material.alpha, Alpha::Mask(_)) && !part.alphas.is_empty() {
            let of_vertices = run.interpolate(run.vertices.map(|vertex| part.alphas[vertex]));
            alphas.iter_mut().zip(of_vertices).for_each(|(alpha, factor)| *alpha *= factor);
        }
        alphas.map(|alpha| alpha < *cutoff)
    }
}
