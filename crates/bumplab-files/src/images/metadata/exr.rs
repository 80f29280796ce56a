//! The header of an EXR file.

/// The attribute by which a replacement says how it stores alpha, so that its pixels need not.
pub const ALPHA_ATTRIBUTE: &[u8] = b"bumplabAlpha";

/// One attribute, as its bytes.
#[derive(Clone, PartialEq)]
pub struct Attribute {
    pub name: Vec<u8>,
    /// The name of its type.
    pub kind: Vec<u8>,
    pub value: Vec<u8>,
}

impl Attribute {
    /// The [`ALPHA_ATTRIBUTE`].
    pub fn of_alpha(is_premultiplied: bool) -> Self {
        let value = if is_premultiplied { "premultiplied" } else { "straight" };
        Self { name: ALPHA_ATTRIBUTE.into(), kind: "string".into(), value: value.into() }
    }
}

/// What a header keeps. The default is that of a new file.
#[derive(Default)]
pub struct Description {
    /// All but those that say how the pixels are laid out.
    pub attributes: Vec<Attribute>,
    /// The [`ALPHA_ATTRIBUTE`] to add if the picture has alpha.
    pub kind_of_alpha: Option<Attribute>,
    /// The top left corner of the display window.
    pub origin: [i32; 2],
    /// Whether the samples are 16-bit floats.
    pub is_half: bool,
    /// The name of the layer and a dot, or nothing.
    pub prefix: Vec<u8>,
    /// The whole names of the colour channels, in the picture's order.
    pub colours: Vec<Vec<u8>>,
    /// The whole name of the alpha channel.
    pub alpha: Option<Vec<u8>>,
}
