//! The mistakes that are first met in the lab, steps 1 to 7.

use super::Mistake;

pub const TRUNCATED: Mistake = Mistake {
    name: "Truncating",
    symptom: "Everything is half a level too dark on average, and flat is stored as 127, not 128.",
    cause: "The fraction is cut off, as it is by `floor` and by a cast to an integer.",
    cure: "Round to the nearest whole number, once, when the byte is made.",
};

pub const WRAPPED: Mistake = Mistake {
    name: "Wrapping past 255",
    symptom: "The brightest spots turn cyan, blue and black.",
    cause: "A cast through a wider integer keeps only the low eight bits, so 256 becomes 0. Red \
        is brightest here, and goes first.",
    cure: "Clamp to 0..=255 before the cast.",
};

pub const LINE_ORDER: Mistake = Mistake {
    name: "Lines in the wrong order",
    symptom: "The crossing is white, not red.",
    cause: "What is drawn later covers what was drawn before.",
    cure: "Draw the diagonal first.",
};

pub const OTHER_DIAGONAL: Mistake = Mistake {
    name: "The other diagonal",
    symptom: "The white line runs from the bottom left to the top right.",
    cause: "It joins (0, 63) to (63, 0). Pixel (0, 0) is at the top left, and y counts rows \
        downwards.",
    cure: "Draw it from (0, 0) to (63, 63).",
};

pub const NO_REMAP: Mistake = Mistake {
    name: "No remap to 0..255",
    symptom: "The map is pure blue, and each bump has lost the side whose x or y is negative.",
    cause: "Components run from -1 to 1, and channels from 0 to 255. Without the shift, the \
        negative half has nowhere to go.",
    cure: "Store (m × 0.5 + 0.5) × 255, and read colour / 255 × 2 - 1.",
};

pub const NOT_NORMALISED: Mistake = Mistake {
    name: "No normalising in decode",
    symptom: "The surface is too dark where the map was blurred, resized or compressed.",
    cause: "Such texels decode to short vectors, whose dot product with the light is less than \
        the cosine.",
    cure: "Divide the decoded vector by its length.",
};

pub const DIVIDES_BY_ZERO: Mistake = Mistake {
    name: "Dividing by zero in decode",
    symptom: "Single texels come out black.",
    cause: "The colour (127.5, 127.5, 127.5) decodes to the zero vector. Normalising that gives \
        NaN, which spoils all that it touches.",
    cure: "Return the flat normal, (0, 0, 1), when the length is zero.",
};

pub const GREEN_FLIPPED: Mistake = Mistake {
    name: "Green flipped",
    symptom: "Bumps are lit from below while the object is lit from above. Light from the side \
        looks right.",
    cause: "y has the wrong sign. Rows count down and v counts up; DirectX maps are green-down \
        and OpenGL maps green-up.",
    cure: "Negate y in exactly one place.",
};

pub const RED_FLIPPED: Mistake = Mistake {
    name: "Red flipped",
    symptom: "Bumps are lit from the right while the object is lit from the left. Light from above \
        looks right.",
    cause: "x has the wrong sign.",
    cure: "Make x positive where the surface faces right.",
};

pub const CHANNELS_SWAPPED: Mistake = Mistake {
    name: "Channels swapped",
    symptom: "The map is not light purple, or bumps are lit from the side when the light is above.",
    cause: "x, y and z are in another order. Some libraries keep pixels as blue, green, red.",
    cure: "Keep x in red, y in green and z in blue.",
};

pub const SRGB_ON_DATA: Mistake = Mistake {
    name: "sRGB applied to data",
    symptom: "The map looks washed out or too dark, and flat ground leans towards one corner.",
    cause: "The sRGB curve moves the middle of the range, 128, to 188 or to 55. That is right \
        for colours, but these are directions.",
    cure: "Store and load normal and height maps as linear data.",
};

pub const NO_FLOOR: Mistake = Mistake {
    name: "No floor between the domes",
    symptom: "The corners of each cell are black or striped.",
    cause: "Outside the circle there is no dome: 1 - r² is negative, and has no square root.",
    cure: "Return (0, 0, 1) where r² is 1 or more.",
};

pub const NO_ROOT: Mistake = Mistake {
    name: "No square root",
    symptom: "The domes are too dark or too steep towards their rims.",
    cause: "1 - r² is z squared, which is less than z.",
    cure: "Take z = √(1 - r²).",
};

pub const HALF_TEXEL: Mistake = Mistake {
    name: "Off by half a texel",
    symptom: "The picture is shifted by half a texel, and blurs a little more with each copy.",
    cause: "Positions are counted from a texel's corner in one place and from its centre in \
        another.",
    cure: "The lab's map uses x and y as they are. A filter must take 0.5 off, to count from \
        centres.",
};

pub const EDGE_TANGENT: Mistake = Mistake {
    name: "Tangent taken from an edge",
    symptom: "Each triangle is lit from a different side.",
    cause: "An edge runs wherever the modeller put it. The map's right is the way in which u \
        grows, which only the UVs can tell.",
    cure: "Solve for T and B from both edges and both UV differences.",
};

pub const DEGENERATE_UVS: Mistake = Mistake {
    name: "Degenerate UVs not handled",
    symptom: "Whole triangles are black.",
    cause: "UVs that lie on one line have no area, so r divides by zero and the frame is NaN.",
    cure: "Detect the zero, and fall back on a fixed frame.",
};

pub const TINY_IS_DEGENERATE: Mistake = Mistake {
    name: "Small UVs taken for degenerate",
    symptom: "Bumps vanish or turn on the small triangles of an atlas.",
    cause: "The divisor is twice the triangle's area in the texture, which is tiny there and yet \
        sound.",
    cure: "Refuse only a divisor of zero.",
};

pub const LENGTHS_LOST: Mistake = Mistake {
    name: "Lengths lost",
    symptom: "The frame is right, but parallax and displacement get the wrong depth on stretched \
        UVs.",
    cause: "These vectors also say how far the surface moves for one unit of u and of v.",
    cure: "Yours have length 1. Leave the normalising to the caller.",
};

pub const HANDEDNESS_DROPPED: Mistake = Mistake {
    name: "Handedness dropped",
    symptom: "One half of a mirrored model is lit upside down, with a seam between the halves.",
    cause: "Mirrored UVs make a left-handed frame, and only a sign records that.",
    cure: "Keep the sign: of r in a triangle, and of w in a vertex.",
};

pub const LIGHT_NOT_NORMALISED: Mistake = Mistake {
    name: "Light not normalised",
    symptom: "The picture is too dim, or burnt out.",
    cause: "A dot product is a cosine only between vectors of length 1.",
    cure: "Normalise the direction to the light.",
};

pub const NO_CLAMP: Mistake = Mistake {
    name: "No clamp at zero",
    symptom: "The sides away from the light are pitch black.",
    cause: "The cosine is negative there, and takes the ambient light away.",
    cure: "Use max(0, n · l).",
};

pub const LIT_FROM_BEHIND: Mistake = Mistake {
    name: "Lit from behind",
    symptom: "The sides away from the light have a bright rim.",
    cause: "The absolute value makes light from behind count like light from the front.",
    cure: "Use max(0, n · l).",
};

pub const AMBIENT_ON_TOP: Mistake = Mistake {
    name: "Ambient light added on top",
    symptom: "The lit side is too bright.",
    cause: "Ambient and direct light must add up to 1 where the surface faces the light.",
    cure: "Scale the direct light by 1 - ambient.",
};

pub const AMBIENT_AS_MINIMUM: Mistake = Mistake {
    name: "Ambient light as a minimum",
    symptom: "The shadows begin too early, and the slopes towards them are too dark.",
    cause: "The larger of the ambient share and the cosine is taken, where both should count.",
    cure: "Add them: ambient + (1 - ambient) × max(0, n · l).",
};

pub const FENCE_POSTS: Mistake = Mistake {
    name: "One step too many",
    symptom: "The light stops short of the far side.",
    cause: "Six lights have five gaps between them.",
    cure: "Divide by 5, as a real number.",
};

pub const HALVES_SWAPPED: Mistake = Mistake {
    name: "Halves swapped",
    symptom: "The values rise, where they should fall.",
    cause: "The subtraction is the wrong way round.",
    cure: "Take left minus right, and top minus bottom.",
};

pub const OTHER_REGION: Mistake = Mistake {
    name: "Another part of the picture",
    symptom: "The values do not follow the one dome that is meant.",
    cause: "The rectangles that are compared are not the two halves of its cell: they lie \
        elsewhere, or have another size.",
    cure: "The cell spans 32..64 each way, and its halves are 32..48 and 48..64. A range leaves \
        out its end.",
};

pub const AXES_SWAPPED: Mistake = Mistake {
    name: "Axes swapped",
    symptom: "What should change across the picture changes down it.",
    cause: "x and y have changed places.",
    cure: "x counts columns, and y counts rows.",
};
