//! The types that one channel of one pixel is kept in.

/// The size of a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    /// 0 to 255.
    Eight,
    /// 0 to 65535.
    Sixteen,
    /// A 32-bit float, for which white is 1 and nothing is clamped.
    Float,
}

impl Precision {
    /// The bytes of one sample.
    pub fn bytes(self) -> usize {
        match self {
            Self::Eight => 1,
            Self::Sixteen => 2,
            Self::Float => 4,
        }
    }
}

impl std::fmt::Display for Precision {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(match self {
            Self::Eight => "8-bit",
            Self::Sixteen => "16-bit",
            Self::Float => "float",
        })
    }
}

/// `u8`, `u16` or `f32`.
pub trait Sample: bytemuck::Pod + Send + Sync {
    /// Which of the three this is.
    const PRECISION: Precision;

    /// The value on the scale where black is 0 and white is 1.
    fn to_unit(self) -> f32;

    /// The sample nearest to a value on the scale where black is 0 and white is 1.
    fn from_unit(value: f32) -> Self;

    /// The sample nearest to a level on the scale where white is 255, as `encode::encode` gives.
    #[inline]
    fn from_level(level: f32) -> Self {
        Self::from_unit(level / 255.0)
    }
}

impl Sample for u8 {
    const PRECISION: Precision = Precision::Eight;

    #[inline]
    fn to_unit(self) -> f32 {
        f32::from(self) / 255.0
    }

    #[inline]
    fn from_unit(value: f32) -> Self {
        gfx::to_byte(value * 255.0)
    }

    #[inline]
    fn from_level(level: f32) -> Self {
        gfx::to_byte(level)
    }
}

impl Sample for u16 {
    const PRECISION: Precision = Precision::Sixteen;

    #[inline]
    fn to_unit(self) -> f32 {
        f32::from(self) / 65535.0
    }

    #[inline]
    fn from_unit(value: f32) -> Self {
        gfx::nearest(value * 65535.0, 65535.0) as u16
    }
}

impl Sample for f32 {
    const PRECISION: Precision = Precision::Float;

    #[inline]
    fn to_unit(self) -> f32 {
        self
    }

    #[inline]
    fn from_unit(value: f32) -> Self {
        value
    }
}
