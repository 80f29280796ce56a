//! The maps that can be baked.

/// What a baked map holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MapKind {
    /// The fine normal, in the coarse mesh's tangent space.
    Normal,
    /// The fine normal, in the scene's own axes.
    ObjectNormal,
    /// How far the fine mesh lies outside the coarse one. Mid-grey is on it.
    Height,
    /// The share of an even sky's light that reaches the fine mesh. White is all of it.
    Occlusion,
    /// The mean direction from which that light comes, in tangent space.
    BentNormal,
    /// The fine mesh's mean curvature. Mid-grey is flat, and ridges are lighter.
    Curvature,
    /// How far it is through the fine mesh to its other side. Black is thin.
    Thickness,
    /// The fine mesh's colour, from its material, its vertices and its texture.
    Colour,
}

impl MapKind {
    /// Every kind.
    pub const ALL: [Self; 8] = [
        Self::Normal,
        Self::ObjectNormal,
        Self::Height,
        Self::Occlusion,
        Self::BentNormal,
        Self::Curvature,
        Self::Thickness,
        Self::Colour,
    ];

    /// The word for it in a file's name.
    pub fn word(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::ObjectNormal => "object-normal",
            Self::Height => "height",
            Self::Occlusion => "occlusion",
            Self::BentNormal => "bent-normal",
            Self::Curvature => "curvature",
            Self::Thickness => "thickness",
            Self::Colour => "color",
        }
    }

    /// How many numbers are summed for each texel. Occlusion has the light that is lost, and all light.
    pub(crate) fn channels(self) -> usize {
        match self {
            Self::Height | Self::Curvature | Self::Thickness => 1,
            Self::Occlusion => 2,
            _ => 3,
        }
    }

    pub(crate) fn takes_more_rays(self) -> bool {
        matches!(self, Self::Occlusion | Self::BentNormal | Self::Curvature | Self::Thickness)
    }

    pub(crate) fn is_direction(self) -> bool {
        matches!(self, Self::Normal | Self::ObjectNormal | Self::BentNormal)
    }
}
