//! What a texture stores, and what it means to average it.

use std::ops::{Add, Mul};

use nalgebra::Vector3;

/// A value of which weighted sums make sense: a number or a vector.
pub trait Linear: Copy + Send + Sync + Add<Output = Self> + Mul<f32, Output = Self> {}

impl<T: Copy + Send + Sync + Add<Output = T> + Mul<f32, Output = T>> Linear for T {}

/// A stored value. A filter opens texels into terms, takes a weighted mean, and finishes that.
pub trait Texel: Copy + Send + Sync + Default {
    /// What the texel stands for.
    type Value: Linear + Default;

    /// The texel nearest to `value`.
    fn pack(value: Self::Value) -> Self;

    /// The texel as a term of a mean, in a unit that only [`Texel::finish`] needs to know.
    fn term(self) -> Self::Value;

    /// The value that a mean of terms stands for.
    fn finish(mean: Self::Value) -> Self::Value;

    /// The value of this one texel.
    #[inline(always)]
    fn value(self) -> Self::Value {
        Self::finish(self.term())
    }
}

/// The texel of the next mip level that covers these four.
#[inline(always)]
pub(crate) fn mean_of_four<T: Texel>([a, b, c, d]: [T; 4]) -> T {
    T::pack(T::finish((a.term() + b.term() + c.term() + d.term()) * 0.25))
}

/// The mean of unit vectors is shorter than 1, and would be lit too darkly: this restores its
/// length. Normals that cancel altogether give a flat one.
#[inline(always)]
pub fn renormalise(mean: Vector3<f32>) -> Vector3<f32> {
    let length = mean.norm();
    if length > 0.0 { mean * (1.0 / length) } else { Vector3::new(0.0, 0.0, 1.0) }
}

/// A height, or any other plain number.
impl Texel for f32 {
    type Value = f32;

    #[inline(always)]
    fn pack(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn term(self) -> f32 {
        self
    }

    #[inline(always)]
    fn finish(mean: f32) -> f32 {
        mean
    }
}

/// The mean of some unit normals, whose length no mip level or filter restores. The more they
/// differ, the shorter it is, so its length tells how rough the surface is (Toksvig, 2005).
/// [`renormalise`] it before lighting it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeanNormal(pub Vector3<f32>);

impl Texel for MeanNormal {
    type Value = Vector3<f32>;

    #[inline(always)]
    fn pack(mean: Vector3<f32>) -> Self {
        Self(mean)
    }

    #[inline(always)]
    fn term(self) -> Vector3<f32> {
        self.0
    }

    #[inline(always)]
    fn finish(mean: Vector3<f32>) -> Vector3<f32> {
        mean
    }
}
