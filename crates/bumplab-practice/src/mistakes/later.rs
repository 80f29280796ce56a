//! The mistakes of the later steps.

use super::Mistake;

pub const NOT_RENORMALISED: Mistake = Mistake {
    name: "No renormalising after filtering",
    symptom: "The surface darkens where it is filtered most, as it is in the distance.",
    cause: "A filter averages normals that point different ways, and their mean is shorter than \
        1.",
    cure: "Normalise after every filter.",
};

pub const HEIGHT_AS_DEPTH: Mistake = Mistake {
    name: "Height read as depth",
    symptom: "Bumps are dents.",
    cause: "White is high in a height map, but some maps paint the deepest parts white.",
    cure: "Tilt normals downhill, and turn such a map over first: height = 1 - value.",
};

pub const SLOPE_DOUBLED: Mistake = Mistake {
    name: "Slope doubled",
    symptom: "The bumps are twice as steep as they should be.",
    cause: "The neighbours on either side are two texels apart.",
    cure: "Divide their difference by 2.",
};

pub const CREASED: Mistake = Mistake {
    name: "Linear blend in noise",
    symptom: "The lit noise shows a grid of creases.",
    cause: "With straight weights the slope jumps at each cell's border, and lighting shows \
        slopes.",
    cure: "Blend by t² (3 - 2t), which is level at both ends.",
};

pub const NOT_SQUARED_UP: Mistake = Mistake {
    name: "No Gram-Schmidt",
    symptom: "Bumps lean on coarse curved meshes.",
    cause: "A sum of the triangles' tangents is not perpendicular to the vertex's normal.",
    cure: "Take off the part along the normal, and then normalise.",
};

pub const NORMAL_BY_MODEL: Mistake = Mistake {
    name: "Normals through the model matrix",
    symptom: "A stretched object is lit as if it were stretched the other way.",
    cause: "Stretching a surface along x turns its normals away from x.",
    cure: "Use the inverse transpose of the model matrix.",
};

pub const TANGENT_BY_NORMAL_MATRIX: Mistake = Mistake {
    name: "Tangents through the normal matrix",
    symptom: "On a stretched object, bumps are lit from a skewed direction.",
    cause: "The inverse transpose is for normals. It lifts a tangent out of the surface.",
    cure: "Move tangents by the model matrix, like the positions.",
};

pub const AFFINE: Mistake = Mistake {
    name: "No perspective correction",
    symptom: "Straight lines bend at the edges of triangles.",
    cause: "Equal steps in the picture are not equal steps on a surface that recedes.",
    cure: "Divide each corner's weight by its distance from the camera, and scale the three to add \
        up to 1.",
};

pub const FRAME_IGNORED: Mistake = Mistake {
    name: "The frame ignored",
    symptom: "A ball is lit like a flat disc, and the light sticks to it as it turns.",
    cause: "The map's normal is in tangent space and the light is in the world. They agree only \
        on a wall that faces +z.",
    cure: "Carry one into the other's space, through T, B and N.",
};

pub const FRAME_TRANSPOSED: Mistake = Mistake {
    name: "The frame transposed",
    symptom: "The object is lit from the wrong side, and more so the more it turns.",
    cause: "The transpose turns the opposite way.",
    cure: "To go from tangent space to the world, use m.x T + m.y B + m.z N. The three dot \
        products go the other way.",
};

pub const PARALLAX_BACKWARDS: Mistake = Mistake {
    name: "Parallax the wrong way",
    symptom: "You see the far sides of bumps, and they lean towards you.",
    cause: "The ray is followed towards the eye. As it sinks it moves away from the eye.",
    cure: "Step against the direction to the eye.",
};

pub const MIDLEVEL_IGNORED: Mistake = Mistake {
    name: "Midlevel ignored",
    symptom: "The model swells.",
    cause: "Black stays on the surface, and every other height moves outwards.",
    cure: "Subtract the midlevel from the height.",
};

pub const NOT_REFINED: Mistake = Mistake {
    name: "Hit not refined",
    symptom: "Slopes look like stacks of slices.",
    cause: "The walk finds only the step in which the surface lies, and so is off by up to a step.",
    cure: "Halve the last step again and again.",
};

pub const OTHER_HALF: Mistake = Mistake {
    name: "The other half kept",
    symptom: "Each hit slides to an end of its step.",
    cause: "The halving keeps the half that does not hold the crossing.",
    cure: "A middle with a positive clearance is the new outside end. Any other is the new \
        inside end.",
};

pub const ADDED: Mistake = Mistake {
    name: "Normal maps added",
    symptom: "The detail looks right where the base is level, and fades or leans where it is \
        steep.",
    cause: "The two maps' x and y, or their slopes, are added. That is close for small tilts, \
        but it does not turn the detail with the base.",
    cure: "Turn the detail onto the base.",
};

pub const AVERAGED: Mistake = Mistake {
    name: "Normal maps averaged",
    symptom: "Both layers lose half their depth.",
    cause: "The mean of a tilted normal and a flat one has half the tilt.",
    cure: "Turn the detail onto the base.",
};

pub const UNWEIGHTED: Mistake = Mistake {
    name: "Corners not weighted by angle",
    symptom: "The lighting changes with the way a face is cut into triangles.",
    cause: "Two thin triangles count for more than the one wide triangle that they replace.",
    cure: "Weight each triangle's tangent by the angle of its corner.",
};

pub const ENTERS_BY_LOW: Mistake = Mistake {
    name: "Slab entered by its low side",
    symptom: "The mesh is there from some directions, and gone from others.",
    cause: "A ray that runs backwards along an axis meets the high plane first.",
    cure: "Take the smaller distance for the entry, and the larger for the exit.",
};

pub const BAKED_IN_OBJECT_SPACE: Mistake = Mistake {
    name: "Baked with no frame",
    symptom: "The map has every colour of the rainbow, and only faces that look along z are lit rightly.",
    cause: "The fine normal is in the world's axes, and a renderer takes the map's to be in tangent space.",
    cure: "Carry it into the coarse mesh's frame before storing it.",
};

pub const BAKED_BY_DOT_PRODUCTS: Mistake = Mistake {
    name: "Baked by dot products",
    symptom: "Faces that should be flat are faintly bent, wherever the coarse mesh has smooth normals.",
    cause: "Dot products undo a frame only if its axes are of unit length and at right angles. \
        Between vertices they are neither.",
    cure: "Use the inverse of the frame's matrix.",
};

pub const NO_PRESSURE: Mistake = Mistake {
    name: "Pressure left out",
    symptom: "The sprite stays flat.",
    cause: "Each texel takes only the mean of its neighbours. The outline is at 0, so nothing \
        ever rises.",
    cure: "Add the pressure before you divide.",
};

pub const OUTLINE_UNWEIGHTED: Mistake = Mistake {
    name: "Neighbours not weighted",
    symptom: "The body is a little too fat, and it sinks where it meets the picture's border.",
    cause: "All four neighbours count alike, even one that lies past the outline or is not there.",
    cure: "Multiply each neighbour by its weight, and divide by the sum of the weights.",
};

pub const NO_SQUARE_ROOT: Mistake = Mistake {
    name: "Square root left out",
    symptom: "The parts of a sprite are pointed, and the thickest are the steepest.",
    cause: "The membrane's value is taken for the height. It grows with the square of a part's \
        width, so a part that is twice as wide is four times as high.",
    cure: "Take the square root of the membrane's value.",
};
