//! Which UVs a material reads its maps with.

use bumplab_scene::Role;
use nalgebra::{Matrix3, Point2};

/// Which UVs a map is read with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct UvLayout {
    /// The n of glTF's `TEXCOORD_n`.
    pub set: usize,
    /// Acts on the UVs as the file has them.
    pub transform: Matrix3<f32>,
}

impl Default for UvLayout {
    fn default() -> Self {
        Self { set: 0, transform: Matrix3::identity() }
    }
}

impl UvLayout {
    pub fn apply(&self, uv: Point2<f32>) -> Point2<f32> {
        (self.transform * uv.to_homogeneous()).xy().into()
    }
}

/// The layouts of a material's maps.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct UvLayouts {
    /// The bump map's. With no bump map it is the first set, under the colour map's transform if
    /// that reads the same set.
    pub bump: UvLayout,
    /// The colour map's, where it differs.
    pub colour: Option<UvLayout>,
    /// Those of the maps of [`Role::FINISH`], where they differ from the colour map's.
    finishes: [Option<UvLayout>; 4],
}

impl UvLayouts {
    pub fn new(
        bump: Option<UvLayout>,
        colour: Option<UvLayout>,
        finishes: [Option<UvLayout>; 4],
    ) -> Self {
        let bump = bump.or(colour.filter(|colour| colour.set == 0)).unwrap_or_default();
        let finishes = finishes.map(|own| own.filter(|&own| own != colour.unwrap_or(bump)));
        Self { bump, colour: colour.filter(|colour| *colour != bump), finishes }
    }

    /// Each role of a finish that has a layout of its own.
    pub fn finishes(self) -> impl Iterator<Item = (Role, UvLayout)> {
        Role::FINISH.into_iter().zip(self.finishes).filter_map(|(role, own)| Some((role, own?)))
    }
}
