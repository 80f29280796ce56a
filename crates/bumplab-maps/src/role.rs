//! The kinds of map, and the words by which file names tell them.

/// The part that a map plays in a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// Colour, albedo or diffuse.
    Colour,
    /// Normals in tangent space.
    Normal,
    /// Height, displacement or bump.
    Height,
    /// The light that a surface gives off by itself.
    Emission,
    /// The share of the sky's light that reaches a surface: white is open.
    Occlusion,
    /// From black, a mirror, to white, matt.
    Roughness,
    /// White where a surface is bare metal.
    Metallic,
    /// Gloss, opacity, packed maps and the like, which we know only by name.
    Other,
}

impl Role {
    /// What to call a map of this role in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Colour => "colour",
            Self::Normal => "normal",
            Self::Height => "height",
            Self::Emission => "emission",
            Self::Occlusion => "occlusion",
            Self::Roughness => "roughness",
            Self::Metallic => "metallic",
            Self::Other => "other",
        }
    }

    /// The roles that glTF packs into the red, the green and the blue of one image.
    pub const ORM: [Self; 3] = [Self::Occlusion, Self::Roughness, Self::Metallic];

    /// The roles that are neither a surface's colour nor its bumps.
    pub const FINISH: [Self; 4] =
        [Self::Occlusion, Self::Roughness, Self::Metallic, Self::Emission];
}

/// How the names of files speak of one role. Each list is in lower case, with spaces between.
pub(crate) struct Vocabulary {
    pub role: Role,
    /// Words that can mean nothing else.
    pub words: &'static str,
    /// Words that may also describe the thing itself, as in `speed_bump` and `rough_stone`.
    pub hints: &'static str,
    /// Letters, which count only at the very end of a name, as in `T_Wall_N`.
    pub letters: &'static str,
}

/// The words that texture libraries and tools use.
pub(crate) const VOCABULARIES: [Vocabulary; 8] = [
    Vocabulary {
        role: Role::Colour,
        words: "color colour col basecolor basecolour albedo alb diffuse diff",
        hints: "",
        letters: "d bc",
    },
    Vocabulary {
        role: Role::Normal,
        words: "normal normals normalmap normalgl normaldx nor norm nrm nrml nml ddn",
        hints: "",
        letters: "n",
    },
    Vocabulary {
        role: Role::Height,
        words: "height heights heightmap hgt disp displace displacement",
        hints: "bump bumpmap",
        letters: "h",
    },
    Vocabulary { role: Role::Emission, words: "emission emissive", hints: "", letters: "" },
    Vocabulary {
        role: Role::Occlusion,
        words: "ao occlusion ambientocclusion",
        hints: "occ",
        letters: "",
    },
    Vocabulary { role: Role::Roughness, words: "roughness rgh", hints: "rough", letters: "r" },
    Vocabulary { role: Role::Metallic, words: "metallic metalness", hints: "metal", letters: "m" },
    Vocabulary {
        role: Role::Other,
        words: "glossiness smoothness curvature specular orm rma opacity translucency \
                transmission fuzz thickness position sheen subsurface sss anisotropy clearcoat \
                bentnormal bentnormals convexity concavity idmap flowmap lightmap",
        hints: "gloss cavity spec refl reflection arm alpha mask preview id scattering",
        letters: "s",
    },
];
