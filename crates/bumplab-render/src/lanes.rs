//! A group of samples, with each component in an array of its own for vector instructions.

use nalgebra::SVector;

/// The samples that go through the stages together.
pub const GROUP: usize = 32;

/// A vector of `D` components for each sample of a group.
pub type Vectors<const D: usize> = [[f32; GROUP]; D];

/// The vectors `formula(i)`, for all samples.
macro_rules! for_all {
    (|$i:ident| $formula:expr) => {{
        let mut vectors = [[0.0; $crate::lanes::GROUP]; _];
        for $i in 0..$crate::lanes::GROUP {
            $crate::lanes::set(&mut vectors, $i, $formula);
        }
        vectors
    }};
}

pub(crate) use for_all;

#[inline(always)]
pub fn set<const D: usize>(vectors: &mut Vectors<D>, i: usize, vector: impl Into<[f32; D]>) {
    vectors.iter_mut().zip(vector.into()).for_each(|(column, component)| column[i] = component);
}

#[inline(always)]
pub fn get<const D: usize>(vectors: &Vectors<D>, i: usize) -> SVector<f32, D> {
    std::array::from_fn(|component| vectors[component][i]).into()
}
