//! A tree for millions of triangles. It has eight branches at each node where the plain
//! [`Tree`](crate::Tree) has two, and runs the same tests on all eight at once.

mod build;
mod node;
mod search;

use arrayvec::ArrayVec;
use mesh::Mesh;
use nalgebra::Point3;

use crate::bounds::{Bounds, BoxTest, most};
use crate::{Hit, Nearest, Ray, RaySpace, crossing, nearest_on_triangle};
use node::{Child, Leaf, any_within, lanes};
use search::search;

/// The most rays that are cast together.
pub const PACKET: usize = 32;

/// One value for each ray of a packet.
pub type Packet<T> = ArrayVec<T, PACKET>;

/// The side of a triangle that a ray may hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Where it goes into a closed mesh.
    Front,
    /// Where it comes out.
    Back,
    /// Both.
    Either,
}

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
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The first hit of one ray on a side of any triangle.
    pub fn first_hit(&self, ray: &Ray, side: Side) -> Option<Hit> {
        self.first_hits(&[*ray], side, None)[0]
    }

    /// The first hit of each of at most [`PACKET`] rays. With `counts`, a ray passes through a
    /// triangle unless `counts(ray, triangle)`, by their numbers.
    pub fn first_hits(
        &self,
        rays: &[Ray],
        side: Side,
        counts: Option<&dyn Fn(usize, usize) -> bool>,
    ) -> Packet<Option<Hit>> {
        // The areas are negative on the front.
        let unwanted = [(Side::Front, 1.0), (Side::Back, -1.0)]
            .iter()
            .find(|own| own.0 == side)
            .map_or(0.0, |own| own.1);
        gfx::vectorised(
            #[inline(always)]
            || {
                let spaces: Packet<RaySpace> = rays.iter().map(RaySpace::of).collect();
                let mut firsts: [Option<(&Leaf, usize)>; PACKET] = [None; PACKET];
                self.cast::<true>(
                    rays,
                    #[inline(always)]
                    |ray, leaf, length| {
                        let distances = lanes(
                            #[inline(always)]
                            |lane| {
                                let ([u, v, w], distance) =
                                    crossing(sheared(leaf, lane, &spaces[ray]));
                                if (u + v + w) * unwanted > 0.0 { f32::INFINITY } else { distance }
                            },
                        );
                        if !any_within(&distances, *length) {
                            return;
                        }
                        for (lane, &distance) in std::hint::black_box(&distances).iter().enumerate()
                        {
                            let triangle = leaf.triangles[lane];
                            let wins_tie = || {
                                firsts[ray]
                                    .is_none_or(|(leaf, lane)| triangle < leaf.triangles[lane])
                            };
                            if distance <= *length
                                && (distance < *length || wins_tie())
                                && counts.is_none_or(|counts| counts(ray, triangle as usize))
                            {
                                (*length, firsts[ray]) = (distance, Some((leaf, lane)));
                            }
                        }
                    },
                );
                let mut hits = Packet::new();
                for (first, space) in firsts.iter().zip(&spaces) {
                    hits.push(first.map(
                        #[inline(always)]
                        |(leaf, lane)| {
                            let (areas, distance) = crossing(sheared(leaf, lane, space));
                            Hit::new(leaf.triangles[lane] as usize, distance, areas)
                        },
                    ));
                }
                hits
            },
        )
    }

    /// Whether each of at most [`PACKET`] rays meets any triangle, which is quicker to find out than
    /// the first.
    pub fn are_blocked(&self, rays: &[Ray]) -> Packet<bool> {
        gfx::vectorised(
            #[inline(always)]
            || {
                let spaces: Packet<RaySpace> = rays.iter().map(RaySpace::of).collect();
                let lengths = self.cast::<false>(
                    rays,
                    #[inline(always)]
                    |ray, leaf, length| {
                        let distances = lanes(
                            #[inline(always)]
                            |lane| crossing(sheared(leaf, lane, &spaces[ray])).1,
                        );
                        *length = if any_within(&distances, *length) { -1.0 } else { *length };
                    },
                );
                lengths[..rays.len()].iter().map(|&length| length < 0.0).collect()
            },
        )
    }

    /// The nearest point on the triangles whose number `counts`.
    pub fn nearest(&self, point: Point3<f32>, counts: &dyn Fn(usize) -> bool) -> Option<Nearest> {
        let mut best = None;
        gfx::vectorised(
            #[inline(always)]
            || {
                search::<true, _>(
                    &self.root,
                    0.0,
                    &[point],
                    &mut [f32::MAX; PACKET],
                    #[inline(always)]
                    |&point, bounds| bounds.squared_distance(point),
                    #[inline(always)]
                    |_, leaf, limit| {
                        let squares = lanes(
                            #[inline(always)]
                            |lane| nearest_on_triangle(point, leaf.points(lane)).1,
                        );
                        for (lane, &square) in squares.iter().enumerate() {
                            let triangle = leaf.triangles[lane] as usize;
                            if square <= *limit && counts(triangle) {
                                (*limit, best) = (square, Some((triangle, leaf.points(lane))));
                            }
                        }
                    },
                );
            },
        );
        let (triangle, points) = best?;
        let (weights, square) = nearest_on_triangle(point, points);
        Some(Nearest { triangle, distance: square.sqrt(), weights })
    }

    /// Calls `visit(ray, leaf, length)` for the leaves that each ray meets, and gives the lengths that
    /// the visits leave them.
    #[inline(always)]
    fn cast<'a, const NEAREST_FIRST: bool>(
        &'a self,
        rays: &[Ray],
        visit: impl FnMut(usize, &'a Leaf, &mut f32),
    ) -> [f32; PACKET] {
        let (mut lengths, mut margin, mut tests) = ([0.0; PACKET], 0.0, Packet::new());
        for (length, ray) in lengths.iter_mut().zip(rays) {
            (*length, margin) = (ray.length, most(margin, self.bounds.margin(ray)));
            tests.push(BoxTest::new(ray));
        }
        search::<NEAREST_FIRST, _>(&self.root, margin, &tests, &mut lengths, BoxTest::entry, visit);
        lengths
    }
}

/// The corners of one of a leaf's triangles, in a ray's space.
#[inline(always)]
fn sheared(leaf: &Leaf, lane: usize, space: &RaySpace) -> [[f32; 3]; 3] {
    let ([x, y, z], [a, b, c]) = (space.axes, &leaf.corners);
    [
        space.shear([a[x][lane], a[y][lane], a[z][lane]]),
        space.shear([b[x][lane], b[y][lane], b[z][lane]]),
        space.shear([c[x][lane], c[y][lane], c[z][lane]]),
    ]
}
