//! The ways, right and wrong, in which a pixel holds a normal.

use std::fmt;
use std::str::FromStr;

use nalgebra::Vector3;
use texture::{linear_to_srgb, srgb_to_linear};

/// How to get a vector from a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encoding {
    /// Which channels hold it.
    pub order: Order,
    /// What was done to their values.
    pub curve: Curve,
    /// In an atlas, the colour between the islands. Such pixels hold no normal.
    pub gutter: Option<[f32; 3]>,
}

/// The channels that hold x, y and z, written as in a shader: `rgb`, `bgr`, or `ag` with no z.
/// Red is 0, green is 1, blue is 2 and alpha is 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// The channel of x.
    pub x: usize,
    /// The channel of y.
    pub y: usize,
    /// The channel of z. Without one, z is what gives length 1.
    pub z: Option<usize>,
}

/// What was done to the values on their way into the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    /// Nothing but the usual shift from -1..=1 to 0..=1.
    None,
    /// The map was saved as sRGB colour, which turns flat into 188, 188, 255.
    SrgbEncoded,
    /// The map was loaded as sRGB colour, which turns flat into 55, 55, 255.
    SrgbDecoded,
    /// Floats that are the vector itself, from -1 to 1.
    Signed,
}

impl Order {
    /// The standard order.
    pub const RGB: Self = Self { x: 0, y: 1, z: Some(2) };
    /// Two channels, as in BC5.
    pub const RG: Self = Self { x: 0, y: 1, z: None };
    /// Unity's DXT5nm, which keeps x in alpha.
    pub const AG: Self = Self { x: 3, y: 1, z: None };
    const LETTERS: &str = "rgba";

    /// Whether x is in green and y in red. Turning a map's picture by a quarter does that, and also
    /// reverses one of the two. The pixels cannot tell which, as either gives a sound surface: the
    /// true one, or the one with dents for bumps.
    pub fn may_be_turned(self) -> bool {
        (self.x, self.y) == (1, 0)
    }

    /// Whether alpha is a part of the vector.
    #[inline]
    pub fn uses_alpha(self) -> bool {
        self.x == 3 || self.y == 3 || self.z == Some(3)
    }
}

impl Encoding {
    /// The encoding that programs expect.
    pub const STANDARD: Self = Self::of(Order::RGB, Curve::None);

    /// An encoding with no gutter.
    pub const fn of(order: Order, curve: Curve) -> Self {
        Self { order, curve, gutter: None }
    }

    /// Whether programs read it rightly.
    pub fn is_standard(self) -> bool {
        (self.order, self.curve) == (Order::RGB, Curve::None)
    }

    /// Whether inverting the green samples turns y round, and does nothing else.
    pub fn green_is_y(self) -> bool {
        self.order.y == 1 && matches!(self.curve, Curve::None | Curve::Signed)
    }

    /// The encoding in which x is where y was, and y where x was.
    pub(crate) fn with_x_and_y_swapped(self) -> Self {
        let order = Order { x: self.order.y, y: self.order.x, ..self.order };
        Self { order, ..self }
    }

    /// The vector in a pixel whose white is 1, at whatever length it has.
    #[inline(always)]
    pub fn decode(self, rgba: [f32; 4]) -> Vector3<f32> {
        let Self { order, curve, .. } = self;
        let (x, y) = (curve.component(rgba[order.x]), curve.component(rgba[order.y]));
        let z = if let Some(z) = order.z { curve.component(rgba[z]) } else { rebuilt_z(x, y) };
        Vector3::new(x, y, z)
    }
}

impl Curve {
    /// The component of a vector that a stored value stands for.
    #[inline(always)]
    fn component(self, stored: f32) -> f32 {
        match self {
            Self::None => encode::component(stored),
            Self::SrgbEncoded => encode::component(srgb_to_linear(stored)),
            Self::SrgbDecoded => encode::component(linear_to_srgb(stored)),
            Self::Signed => stored,
        }
    }
}

/// The z that gives length 1, or 0 where x and y are too long already.
#[inline]
pub fn rebuilt_z(x: f32, y: f32) -> f32 {
    (1.0 - x * x - y * y).max(0.0).sqrt()
}

/// Red, green, blue and alpha in the standard encoding, where white is 1.
#[inline(always)]
pub fn to_samples(vector: Vector3<f32>, alpha: f32) -> [f32; 4] {
    // Zero lies between two levels, and the last bit of a sum must not pick the lower one.
    let settled = vector.map(|c| if c.abs() < 1e-6 { 0.0 } else { c });
    let rgb = encode::encode(settled) / 255.0;
    [rgb.x, rgb.y, rgb.z, alpha]
}

/// A text names no [`Order`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("give two or three different letters of rgba, such as bgr or ag")]
pub struct OrderError;

impl FromStr for Order {
    type Err = OrderError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let channels: Option<Vec<_>> =
            text.to_lowercase().chars().map(|c| Self::LETTERS.find(c)).collect();
        match channels.as_deref() {
            Some(&[x, y]) if x != y => Ok(Self { x, y, z: None }),
            Some(&[x, y, z]) if x != y && x != z && y != z => Ok(Self { x, y, z: Some(z) }),
            _ => Err(OrderError),
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        [self.x, self.y]
            .into_iter()
            .chain(self.z)
            .try_for_each(|c| f.write_str(&Self::LETTERS[c..=c]))
    }
}
