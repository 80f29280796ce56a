//! The mistakes of the steps on materials.

use super::Mistake;

pub const SKY_UNWEIGHTED: Mistake = Mistake {
    name: "Sky not weighted by the cosine",
    symptom: "Open ground is grey, and the whole map looks dirty.",
    cause: "The sky near the horizon counts for as much as the sky overhead, although its light \
        only grazes the ground.",
    cure: "A slice keeps the squared cosine of its horizon's angle, which is 1 / (1 + slope²).",
};

pub const COSINE_UNSQUARED: Mistake = Mistake {
    name: "Horizon's cosine not squared",
    symptom: "Hollows are too light.",
    cause: "The result is the cosine of the horizon's angle. That is right for both sides of a \
        whole groove, but not for one slice of the sky.",
    cure: "Square it, which leaves 1 / (1 + slope²).",
};

pub const WRONG_POWER_OF_ALPHA: Mistake = Mistake {
    name: "Alpha squared too seldom or too often",
    symptom: "Every surface looks rougher, or smoother, than it does in other programs.",
    cause: "Alpha is the roughness squared already, and GGX squares it just once more.",
    cure: "Use alpha × alpha, both above the line and below it.",
};

pub const LOST_BUMPS_IGNORED: Mistake = Mistake {
    name: "Lost bumps ignored",
    symptom: "From afar, a bumpy surface has the small, bright highlight of a polished one.",
    cause: "The filter has averaged the bumps away, and the roughness has not grown to stand for \
        them.",
    cure: "Add their spread to the fourth power of the roughness, and take the fourth root.",
};

pub const SPREAD_MISPLACED: Mistake = Mistake {
    name: "Spread added to the wrong power",
    symptom: "A smooth surface gains too little roughness with distance.",
    cause: "The spread is a squared slope. The roughness is the square root of a slope, so only \
        its fourth power is a squared slope too.",
    cure: "Add the spread to the fourth power of the roughness, and take the fourth root.",
};
