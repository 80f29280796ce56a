//! Building the tree. A ray meets a box about as often as the box's surface is large, so each cut is
//! made where the areas of the two halves, times their triangles, add up to least. That is the
//! *surface area heuristic*, here in the binned form of Wald (2007).

use arrayvec::ArrayVec;
use mesh::{Mesh, corners};
use rayon::prelude::*;

use super::node::{Child, Leaf, Node, WIDTH};
use crate::bounds::Bounds;

/// Below this depth every cut is in the middle, so that no mesh can make the tree much deeper.
const DEEPEST_FREE_CUT: usize = 10;
/// The most levels that a tree can have: cuts in the middle need 11 more for 2³² triangles.
pub const LEVELS: usize = DEEPEST_FREE_CUT + 12;

/// A triangle that waits for its place.
#[derive(Clone, Copy)]
struct Item {
    bounds: Bounds,
    triangle: u32,
}

impl Item {
    #[inline(always)]
    fn place(&self, axis: usize) -> f32 {
        self.bounds.low[axis] + self.bounds.high[axis]
    }
}

pub fn build(mesh: &Mesh) -> (Child, Bounds) {
    let item = |(number, &triangle)| Item {
        bounds: Bounds::around(corners(&mesh.positions, triangle)),
        triangle: number as u32,
    };
    let mut items: Vec<Item> = mesh.triangles.par_iter().enumerate().map(item).collect();
    let bounds = around(&items);
    (subtree(mesh, &mut items, bounds, 0), bounds)
}

fn around(items: &[Item]) -> Bounds {
    items.iter().fold(Bounds::EMPTY, |bounds, item| bounds.union(item.bounds))
}

fn subtree(mesh: &Mesh, items: &mut [Item], bounds: Bounds, depth: usize) -> Child {
    if items.len() <= WIDTH {
        return Child::Leaf(leaf(mesh, items));
    }
    let is_worth_threads = items.len() > 4096;
    let mut groups = ArrayVec::<_, WIDTH>::from_iter([(items, bounds)]);
    while !groups.is_full() {
        let largest = (0..groups.len()).max_by_key(|&group| groups[group].0.len()).unwrap_or(0);
        if groups[largest].0.len() <= WIDTH {
            break;
        }
        let (items, bounds) = groups.swap_remove(largest);
        let is_free = depth < DEEPEST_FREE_CUT && items.len() > 8 * WIDTH * WIDTH;
        let cut = is_free.then(|| cut_by_area(items, bounds)).flatten();
        let (count, halves) = cut.unwrap_or_else(|| cut_in_the_middle(items, bounds));
        let (first, second) = items.split_at_mut(count);
        groups.extend([(first, halves[0]), (second, halves[1])]);
    }

    let nowhere = [[f32::INFINITY; WIDTH]; 3];
    let mut node =
        Box::new(Node { low: nowhere, high: nowhere, children: [const { Child::None }; WIDTH] });
    for (lane, (_, Bounds { low, high })) in groups.iter().enumerate() {
        (0..3).for_each(|i| (node.low[i][lane], node.high[i][lane]) = (low[i], high[i]));
    }
    let grow = |(child, (items, bounds)): (&mut Child, &mut (&mut [Item], Bounds))| {
        *child = subtree(mesh, items, *bounds, depth + 1);
    };
    match is_worth_threads {
        true => node.children.par_iter_mut().zip(&mut groups[..]).for_each(grow),
        false => node.children.iter_mut().zip(&mut groups).for_each(grow),
    }
    Child::Node(node)
}

fn leaf(mesh: &Mesh, items: &[Item]) -> Box<Leaf> {
    let mut leaf =
        Box::new(Leaf { corners: [[[f32::NAN; WIDTH]; 3]; 3], triangles: [u32::MAX; WIDTH] });
    for (lane, item) in items.iter().enumerate() {
        leaf.triangles[lane] = item.triangle;
        let points = corners(&mesh.positions, mesh.triangles[item.triangle as usize]);
        for (corner, point) in leaf.corners.iter_mut().zip(points) {
            (0..3).for_each(|axis| corner[axis][lane] = point[axis]);
        }
    }
    leaf
}

/// Puts the first half of the items first, and gives its length and the boxes of both halves. The
/// length is rounded so that leaves, and the nodes above them, come out full.
fn cut_in_the_middle(items: &mut [Item], bounds: Bounds) -> (usize, [Bounds; 2]) {
    let unit = if items.len() > WIDTH * WIDTH { WIDTH * WIDTH } else { WIDTH };
    let (count, axis) = (items.len().div_ceil(unit) / 2 * unit, bounds.sides().imax());
    items.select_nth_unstable_by(count, |a, b| a.place(axis).total_cmp(&b.place(axis)));
    (count, [around(&items[..count]), around(&items[count..])])
}

/// The same by the heuristic, unless it finds no cut. It weighs a sample of the items.
fn cut_by_area(items: &mut [Item], bounds: Bounds) -> Option<(usize, [Bounds; 2])> {
    const BINS: usize = 16;
    type Bin = (Bounds, f32);
    let sample = || items.iter().step_by((items.len() / 256) | 1);
    let bin_of = |axis: usize| {
        let (start, scale) = (2.0 * bounds.low[axis], BINS as f32 / (2.0 * bounds.sides()[axis]));
        move |item: &Item| (((item.place(axis) - start) * scale) as usize).min(BINS - 1)
    };
    let merge = |a: Bin, b: Bin| (a.0.union(b.0), a.1 + b.1);
    let cost = |(bounds, count): Bin| bounds.sides().dot(&bounds.sides().yzx()) * count;
    let mut best = (f32::INFINITY, None);
    for axis in 0..3 {
        let (mut bins, bin_of) = ([(Bounds::EMPTY, 0.0); BINS], bin_of(axis));
        sample()
            .for_each(|item| bins[bin_of(item)] = merge(bins[bin_of(item)], (item.bounds, 1.0)));
        let (mut below, mut above) = (bins[0], bins);
        (1..BINS).rev().for_each(|bin| above[bin - 1] = merge(above[bin - 1], above[bin]));
        for cut in 1..BINS {
            let total = cost(below) + cost(above[cut]);
            if below.1 > 0.0 && above[cut].1 > 0.0 && total < best.0 {
                best = (total, Some((axis, cut)));
            }
            below = merge(below, bins[cut]);
        }
    }
    let (axis, cut) = best.1?;
    let (bin_of, mut count) = (bin_of(axis), 0);
    for next in 0..items.len() {
        let is_below = bin_of(&items[next]) < cut;
        items.swap(count, next);
        count += usize::from(is_below);
    }
    Some((count, [around(&items[..count]), around(&items[count..])]))
}
