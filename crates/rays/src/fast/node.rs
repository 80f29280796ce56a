//! The parts of a tree with eight branches. Each holds its eight boxes or triangles coordinate by
//! coordinate, so that one vector instruction works on them all.

use nalgebra::Point3;

use crate::bounds::Bounds;

/// How many boxes a node holds, and how many triangles a leaf.
pub const WIDTH: usize = 8;

/// One number for each of them.
pub type Lanes = [f32; WIDTH];

pub enum Child<N = Box<Node>, L = Box<Leaf>> {
    None,
    Node(N),
    Leaf(L),
}

impl Child {
    #[inline(always)]
    pub fn open(&self) -> Child<&Node, &Leaf> {
        match self {
            Self::None => Child::None,
            Self::Node(node) => Child::Node(node),
            Self::Leaf(leaf) => Child::Leaf(leaf),
        }
    }
}

/// A lane that is not used has a box at infinity.
pub struct Node {
    pub low: [Lanes; 3],
    pub high: [Lanes; 3],
    pub children: [Child; WIDTH],
}

/// A lane that is not used has corners that are NaN.
pub struct Leaf {
    /// By corner, and then by axis.
    pub corners: [[Lanes; 3]; 3],
    pub triangles: [u32; WIDTH],
}

impl Node {
    #[inline(always)]
    pub fn bounds(&self, lane: usize) -> Bounds {
        Bounds { low: in_lane(&self.low, lane), high: in_lane(&self.high, lane) }
    }
}

impl Leaf {
    #[inline(always)]
    pub fn points(&self, lane: usize) -> [Point3<f32>; 3] {
        let [a, b, c] = &self.corners;
        [in_lane(a, lane).into(), in_lane(b, lane).into(), in_lane(c, lane).into()]
    }
}

#[inline(always)]
fn in_lane([x, y, z]: &[Lanes; 3], lane: usize) -> [f32; 3] {
    [x[lane], y[lane], z[lane]]
}

/// `value(lane)` for each lane, in a loop that becomes vector instructions.
#[inline(always)]
pub fn lanes(value: impl Fn(usize) -> f32) -> Lanes {
    let mut values = [0.0; WIDTH];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize % 32);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// Whether any value is at most `limit`.
#[inline(always)]
pub fn any_within(values: &Lanes, limit: f32) -> bool {
    values.iter().fold(false, |any, &value| any | (value <= limit))
}
