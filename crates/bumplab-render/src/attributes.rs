//! The vertices' attributes, interpolated along a span of samples. Each component has an array of
//! its own, which is the layout that vector instructions want.

use std::array::from_fn;

use nalgebra::{Point2, SVector};
use raster::fast::{LANES, Run, SPAN};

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
    pub fn interpolate(&mut self, at: usize, run: &Run, [a, b, c]: [&[f32]; 3]) {
        for (i, column) in self.0.iter_mut().enumerate() {
            column[at..at + LANES].copy_from_slice(&run.interpolate([a[i], b[i], c[i]]));
        }
    }

    pub fn negate(&mut self, at: usize) {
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
    pub fn interpolate(&mut self, at: usize, run: &Run, uvs: &[Point2<f32>]) {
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
    /// In the order of the part's own.
    pub finish_uvs: [Uvs; 4],
}

/// The components of an attribute at the three corners of a run's triangle.
#[inline(always)]
pub fn of_corners<'a, T>(
    run: &Run,
    values: &'a [T],
    components: impl Fn(&T) -> &[f32],
) -> [&'a [f32]; 3] {
    let [a, b, c] = run.vertices;
    [components(&values[a]), components(&values[b]), components(&values[c])]
}
