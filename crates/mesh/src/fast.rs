//! Welding for meshes of millions of vertices.

use rayon::prelude::*;

use crate::weld::{Weld, key};

/// Fewer vertices than this are hashed sooner than another thread wakes.
const TASK: usize = 32_768;

/// A slot of the hash table that holds no point.
const EMPTY: u32 = u32::MAX;

/// The same as [`Weld::new`], for `count` vertices whose numbers can be asked for in any order.
pub fn weld<const N: usize>(count: usize, numbers: impl Fn(usize) -> [f32; N] + Sync) -> Weld {
    let key = |vertex: usize| key(numbers(vertex));
    // Each entry is its vertex's hash at first. Hashing ahead of the search uses all threads, and
    // lets the processor wait for many slots at once.
    let mut point_of: Vec<u32> =
        (0..count).into_par_iter().with_min_len(TASK).map(|vertex| hash(key(vertex))).collect();

    // The table holds only the points' numbers, so it is far smaller than a map that holds keys.
    let mask = (count * 3 / 2 + 1).next_power_of_two() - 1;
    let mut table = vec![EMPTY; mask + 1];
    let [mut first_vertex, mut hashes] = [(); 2].map(|()| Vec::with_capacity(count));
    for (vertex, point) in point_of.iter_mut().enumerate() {
        let (hash, mut slot) = (*point, *point as usize & mask);
        let is_equal = |point: usize| {
            hashes[point] == hash && key(first_vertex[point] as usize) == key(vertex)
        };
        while table[slot] != EMPTY && !is_equal(table[slot] as usize) {
            slot = (slot + 1) & mask;
        }
        if table[slot] == EMPTY {
            table[slot] = first_vertex.len() as u32;
            first_vertex.push(vertex as u32);
            hashes.push(hash);
        }
        *point = table[slot];
    }
    Weld { point_of, points: first_vertex.len(), first_vertex }
}

#[inline]
fn hash<const N: usize>(key: [u32; N]) -> u32 {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    let (pairs, rest) = key.as_chunks();
    let words = pairs.iter().map(|&[high, low]| u64::from(high) << 32 | u64::from(low));
    words.chain(rest.iter().map(|&last| last.into())).fold(0, mix) as u32
}
