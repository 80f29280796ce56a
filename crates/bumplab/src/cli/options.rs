//! Option values that several commands share. A depth parses itself: see [`bumplab::Depth`].

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use bumplab::{Green, Precision, Wrap};
use bumplab_maps::memory::MAX_PIXELS;

/// A width and a height in pixels, written `640x480`, or `512` for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |digits: &str| digits.trim().parse::<usize>().ok().filter(|&side| side > 0);
        let (width, height) = side(width)
            .zip(side(height))
            .ok_or("give a width and a height of at least 1 pixel, such as 640x480")?;
        if (width as u64).saturating_mul(height as u64) > MAX_PIXELS {
            return Err(format!("that is past the limit of {MAX_PIXELS} pixels"));
        }
        Ok(Self { width, height })
    }
}

impl From<Size> for [usize; 2] {
    fn from(size: Size) -> Self {
        [size.width, size.height]
    }
}

impl From<[usize; 2]> for Size {
    fn from([width, height]: [usize; 2]) -> Self {
        Self { width, height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// The value of `--green`, for a normal map that is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum GreenIn {
    /// Look at the pixels and then at the name, and fall back to up
    #[default]
    Auto,
    /// OpenGL, glTF, Blender, Godot and Unity
    #[value(alias = "opengl", alias = "gl")]
    Up,
    /// DirectX and Unreal
    #[value(alias = "directx", alias = "dx")]
    Down,
}

impl GreenIn {
    /// The convention, unless it is left to us.
    pub fn given(self) -> Option<Green> {
        match self {
            Self::Auto => None,
            Self::Up => Some(Green::Up),
            Self::Down => Some(Green::Down),
        }
    }
}

/// The value of `--to-green`, for a normal map that is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum GreenOut {
    /// OpenGL, glTF, Blender, Godot and Unity
    #[default]
    #[value(alias = "opengl", alias = "gl")]
    Up,
    /// DirectX and Unreal
    #[value(alias = "directx", alias = "dx")]
    Down,
}

impl From<GreenOut> for Green {
    fn from(choice: GreenOut) -> Self {
        match choice {
            GreenOut::Up => Self::Up,
            GreenOut::Down => Self::Down,
        }
    }
}

/// The value of `--edges`: what lies past the border of an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Edges {
    /// Wrap on each axis where the image tiles
    #[default]
    Auto,
    /// The opposite side, so that the result tiles
    Wrap,
    /// Nothing: the slope holds up to the border
    Clamp,
}

impl Edges {
    /// The rule across and the rule down, unless they are left to us.
    pub fn given(self) -> Option<[Wrap; 2]> {
        match self {
            Self::Auto => None,
            Self::Wrap => Some([Wrap::Repeat; 2]),
            Self::Clamp => Some([Wrap::Clamp; 2]),
        }
    }
}

/// The value of `--bits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Bits {
    #[value(name = "8")]
    Eight,
    #[value(name = "16")]
    Sixteen,
    #[value(name = "32")]
    Float,
}

impl From<Bits> for Precision {
    fn from(bits: Bits) -> Self {
        match bits {
            Bits::Eight => Self::Eight,
            Bits::Sixteen => Self::Sixteen,
            Bits::Float => Self::Float,
        }
    }
}

/// The `value_parser` of `--frames`.
pub fn frame_count() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=100_000)
}

/// A `value_parser` for a number within `range`. It never lets NaN through.
pub fn number_in(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}
