//! Taking a packet of rays down the tree together. One ray alone has to wait for each node before it
//! knows the next. Many keep the processor busy, and share what it costs to fetch and sort a node.

use arrayvec::ArrayVec;

use super::PACKET;
use super::build::LEVELS;
use super::node::{Child, Leaf, Node, WIDTH, ones};
use crate::bounds::{Bounds, least};

/// A part of the tree that is still to be searched.
struct Waiting<'a> {
    child: Child<&'a Node, &'a Leaf>,
    /// One bit for each ray that meets its box.
    rays: u32,
    /// The least distance at which one of them does.
    entry: f32,
}

/// Calls `visit(ray, leaf, limit)` for each leaf whose box, grown by `margin`, has a `measure` of no
/// more than the ray's limit. A visit may lower that.
#[inline(always)]
pub fn search<'a, const NEAREST_FIRST: bool, Q>(
    root: &'a Child,
    margin: f32,
    queries: &[Q],
    limits: &mut [f32; PACKET],
    measure: impl Fn(&Q, Bounds) -> f32,
    mut visit: impl FnMut(usize, &'a Leaf, &mut f32),
) {
    let mut stack = ArrayVec::<Waiting, { LEVELS * WIDTH }>::new();
    let all = ((1_u64 << queries.len()) - 1) as u32;
    stack.push(Waiting { child: root.open(), rays: all, entry: 0.0 });
    while let Some(Waiting { child, rays, entry }) = stack.pop() {
        match child {
            Child::Node(node) => {
                let (mut meeting, mut entries) = ([0_u32; WIDTH], [f32::INFINITY; WIDTH]);
                for ray in ones(rays) {
                    let (query, limit, bit) = (&queries[ray], limits[ray], 1 << ray);
                    for lane in 0..WIDTH {
                        let entry = measure(query, node.bounds(lane).grown(margin));
                        meeting[lane] |= if entry <= limit { bit } else { 0 };
                        entries[lane] = least(entries[lane], entry);
                    }
                }
                let (bottom, (meeting, entries)) =
                    (stack.len(), std::hint::black_box((meeting, entries)));
                let met =
                    (0..WIDTH).fold(0, |met, lane| met | u32::from(meeting[lane] != 0) << lane);
                for lane in ones(met).map(|lane| lane % WIDTH) {
                    stack.push(Waiting {
                        child: node.children[lane].open(),
                        rays: meeting[lane],
                        entry: entries[lane],
                    });
                    if NEAREST_FIRST {
                        sink(&mut stack[bottom..]);
                    }
                }
            }
            Child::Leaf(leaf) => {
                for ray in ones(rays) {
                    if entry <= limits[ray] {
                        visit(ray, leaf, &mut limits[ray]);
                    }
                }
            }
            Child::None => {}
        }
    }
}

/// Moves the last entry down past those that are nearer.
#[inline(always)]
fn sink(entries: &mut [Waiting]) {
    let mut place = entries.len() - 1;
    while place > 0 && entries[place - 1].entry < entries[place].entry {
        entries.swap(place - 1, place);
        place -= 1;
    }
}
