//! A tree for millions of triangles. It has eight branches at each node where the plain
//! [`Tree`](crate::Tree) has two, and runs the same tests on all eight at once.

mod build;
mod node;

use arrayvec::ArrayVec;
use mesh::Mesh;
use nalgebra::Point3;

use crate::bounds::{Bounds, BoxTest, most};
use crate::{Hit, Nearest, Ray, RaySpace, crossing, nearer, nearest_on_triangle};
use build::LEVELS;
use node::{Child, Lanes, Leaf, Node, WIDTH, lanes, within};

/// A bounding volume hierarchy. It holds its own copy of the triangles.
pub struct Bvh {
    root: Child,
    bounds: Bounds,
}

impl Bvh {
    /// The tree of a mesh whose positions are finite.
    pub fn new(mesh: &Mesh) -> Self {
        let (root, bounds) = build::build(mesh);
        Self { root, bounds }
    }

    /// The box around the triangles.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The first hit of those that `counts`. If all do, it is [`first_hit`](crate::first_hit)'s.
    pub fn first_hit(&self, ray: &Ray, counts: &dyn Fn(&Hit) -> bool) -> Option<Hit> {
        let mut first = None;
        self.cast::<true>(
            ray,
            #[inline(always)]
            |hit| {
                let hit = counts(&hit).then_some(hit)?;
                Some(first.insert(first.map_or(hit, |other| nearer(other, hit))).distance)
            },
        );
        first
    }

    /// Whether a ray meets any triangle, which is quicker to find out than the first.
    pub fn is_blocked(&self, ray: &Ray) -> bool {
        let mut is_blocked = false;
        self.cast::<false>(
            ray,
            #[inline(always)]
            |_| {
                is_blocked = true;
                Some(-1.0)
            },
        );
        is_blocked
    }

    /// The nearest point on the triangles whose number `counts`.
    pub fn nearest(&self, point: Point3<f32>, counts: &dyn Fn(usize) -> bool) -> Option<Nearest> {
        let mut best = None;
        self.search::<true>(
            f32::MAX,
            #[inline(always)]
            |node| {
                lanes(
                    #[inline(always)]
                    |lane| squared_distance(point, node.bounds(lane)),
                )
            },
            #[inline(always)]
            |leaf, limit| {
                let squares = lanes(
                    #[inline(always)]
                    |lane| nearest_on_triangle(point, leaf.points(lane)).1,
                );
                for lane in within(&squares, *limit) {
                    let triangle = leaf.triangles[lane] as usize;
                    if squares[lane] <= *limit && counts(triangle) {
                        (*limit, best) = (squares[lane], Some((triangle, leaf.points(lane))));
                    }
                }
            },
        );
        let (triangle, points) = best?;
        let (weights, square) = nearest_on_triangle(point, points);
        Some(Nearest { triangle, distance: square.sqrt(), weights })
    }

    /// Offers `take` the hits of a ray. It may answer with a shorter length for the ray.
    #[inline(always)]
    fn cast<const IN_ORDER: bool>(&self, ray: &Ray, mut take: impl FnMut(Hit) -> Option<f32>) {
        let (boxes, space) = (BoxTest::new(ray, &self.bounds), RaySpace::of(ray));
        self.search::<IN_ORDER>(
            ray.length,
            #[inline(always)]
            |node| {
                lanes(
                    #[inline(always)]
                    |lane| boxes.entry(node.bounds(lane)),
                )
            },
            #[inline(always)]
            |leaf, length| {
                let distances = lanes(
                    #[inline(always)]
                    |lane| crossing(sheared(leaf, lane, &space)).1,
                );
                for lane in within(&distances, *length) {
                    let (areas, distance) = crossing(sheared(leaf, lane, &space));
                    let hit = Hit::new(leaf.triangles[lane] as usize, distance, areas);
                    *length = take(hit).unwrap_or(*length);
                }
            },
        );
    }

    /// Visits each leaf whose boxes `measure` no more than a limit, which `visit` may lower.
    #[inline(always)]
    fn search<const IN_ORDER: bool>(
        &self,
        mut limit: f32,
        measure: impl Fn(&Node) -> Lanes,
        mut visit: impl FnMut(&Leaf, &mut f32),
    ) {
        gfx::vectorised(
            #[inline(always)]
            || {
                let mut waiting = ArrayVec::<(&Child, f32), { LEVELS * WIDTH }>::new();
                let mut child = &self.root;
                loop {
                    match child {
                        Child::Node(node) => {
                            let (measures, bottom) = (measure(node), waiting.len());
                            let mut lanes = within(&measures, limit);
                            if let Some(first) = lanes.next() {
                                // The nearest goes next, and the others wait with the nearest on top.
                                let mut next = (&node.children[first], measures[first]);
                                for lane in lanes {
                                    let mut other = (&node.children[lane], measures[lane]);
                                    if IN_ORDER && other.1 < next.1 {
                                        std::mem::swap(&mut other, &mut next);
                                    }
                                    waiting.push(other);
                                    if IN_ORDER {
                                        sink(&mut waiting[bottom..]);
                                    }
                                }
                                child = next.0;
                                continue;
                            }
                        }
                        Child::Leaf(leaf) => visit(leaf, &mut limit),
                        Child::None => {}
                    }
                    child = loop {
                        match waiting.pop() {
                            Some((next, measure)) if measure <= limit => break next,
                            Some(_) => {}
                            None => return,
                        }
                    };
                }
            },
        );
    }
}

/// Moves the last entry down past those that are nearer.
#[inline(always)]
fn sink(entries: &mut [(&Child, f32)]) {
    let mut place = entries.len() - 1;
    while place > 0 && entries[place - 1].1 < entries[place].1 {
        entries.swap(place - 1, place);
        place -= 1;
    }
}

/// The corners of one of a leaf's triangles, in a ray's space.
#[inline(always)]
fn sheared(leaf: &Leaf, lane: usize, space: &RaySpace) -> [[f32; 3]; 3] {
    let ([x, y, z], [a, b, c]) = (space.axes, &leaf.corners);
    let [x, y, z] = [x.min(2), y.min(2), z.min(2)];
    [
        space.shear([a[x][lane], a[y][lane], a[z][lane]]),
        space.shear([b[x][lane], b[y][lane], b[z][lane]]),
        space.shear([c[x][lane], c[y][lane], c[z][lane]]),
    ]
}

#[inline(always)]
fn squared_distance(point: Point3<f32>, Bounds { low, high }: Bounds) -> f32 {
    let mut sum = 0.0;
    for axis in 0..3 {
        let outside = most(most(low[axis] - point[axis], point[axis] - high[axis]), 0.0);
        sum += outside * outside;
    }
    sum
}
