//! Texels packed into few bytes, since a filter spends most of its time waiting for memory.

use std::sync::LazyLock;

use gfx::{Rgb, nearest};
use nalgebra::{Vector3, Vector6};

use crate::{Texel, renormalise, srgb_to_linear};

/// A number from 0 to 1, in half the room.
impl Texel for u16 {
    type Value = f32;

    #[inline(always)]
    fn pack(value: f32) -> Self {
        nearest(value * 65_535.0, 65_535.0) as u16
    }

    #[inline(always)]
    fn term(self) -> f32 {
        self.into()
    }

    #[inline(always)]
    fn finish(mean: f32) -> f32 {
        mean * (1.0 / 65_535.0)
    }
}

/// A unit normal in four bytes, to within 0.07°: signed fields of 11, 11 and 10 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Normal(u32);

impl Texel for Normal {
    type Value = Vector3<f32>;

    #[inline(always)]
    fn pack(unit: Vector3<f32>) -> Self {
        let field = |c: f32, one: f32| nearest(c * one + one, 2.0 * one).wrapping_sub(one as u32);
        let (x, y, z) = (field(unit.x, 1022.0), field(unit.y, 1022.0), field(unit.z, 511.0));
        Self(x & 0x7ff | (y & 0x7ff) << 11 | z << 22)
    }

    #[inline(always)]
    fn term(self) -> Vector3<f32> {
        // At the top of a word each field has its sign, and all three have the same scale.
        let signed = |word: u32| word as i32 as f32;
        Vector3::new(signed(self.0 << 21), signed(self.0 >> 11 << 21), signed(self.0 >> 22 << 22))
    }

    #[inline(always)]
    fn finish(mean: Vector3<f32>) -> Vector3<f32> {
        renormalise(mean)
    }
}

/// An amount of red, green and blue light in four bytes. Each channel keeps its square root in
/// ten bits: finer than sRGB bytes at every brightness, and one multiplication from linear light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour(u32);

impl Colour {
    /// A function from sRGB bytes to texels, which has the curve in a table.
    pub fn from_srgb() -> impl Fn(Rgb) -> Self + Sync {
        static ROOTS: LazyLock<[u32; 256]> = LazyLock::new(|| {
            std::array::from_fn(|byte| Colour::root(srgb_to_linear(byte as f32 / 255.0)))
        });
        let roots = &*ROOTS;
        move |[r, g, b]| Self::of_roots(roots[r as usize], roots[g as usize], roots[b as usize])
    }

    #[inline(always)]
    fn root(light: f32) -> u32 {
        nearest(light.sqrt() * 1023.0, 1023.0)
    }

    #[inline(always)]
    fn of_roots(red: u32, green: u32, blue: u32) -> Self {
        Self(red | green << 11 | blue << 22)
    }
}

impl Texel for Colour {
    type Value = Vector3<f32>;

    #[inline(always)]
    fn pack(light: Vector3<f32>) -> Self {
        Self::of_roots(Self::root(light.x), Self::root(light.y), Self::root(light.z))
    }

    #[inline(always)]
    fn term(self) -> Vector3<f32> {
        let root = |shift: u32| (self.0 >> shift & 1023) as f32;
        let (red, green, blue) = (root(0), root(11), root(22));
        Vector3::new(red * red, green * green, blue * blue)
    }

    #[inline(always)]
    fn finish(mean: Vector3<f32>) -> Vector3<f32> {
        mean * (1.0 / (1023.0 * 1023.0))
    }
}

/// Two maps of one size, side by side: one address and one fetch serve both.
impl Texel for (Colour, Normal) {
    type Value = Vector6<f32>;

    #[inline(always)]
    fn pack(both: Vector6<f32>) -> Self {
        (Colour::pack(both.xyz()), Normal::pack(second_half(both)))
    }

    #[inline(always)]
    fn term(self) -> Vector6<f32> {
        joined(self.0.term(), self.1.term())
    }

    #[inline(always)]
    fn finish(mean: Vector6<f32>) -> Vector6<f32> {
        joined(Colour::finish(mean.xyz()), Normal::finish(second_half(mean)))
    }
}

#[inline(always)]
fn joined(first: Vector3<f32>, second: Vector3<f32>) -> Vector6<f32> {
    Vector6::new(first.x, first.y, first.z, second.x, second.y, second.z)
}

#[inline(always)]
fn second_half(both: Vector6<f32>) -> Vector3<f32> {
    Vector3::new(both[3], both[4], both[5])
}
