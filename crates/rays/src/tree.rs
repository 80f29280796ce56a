//! A tree of boxes within boxes: a bounding volume hierarchy.

use mesh::{Mesh, corners};

use crate::bounds::{Bounds, BoxTest};
use crate::{Hit, Ray, hit_triangle, nearer};

/// Some triangles of a mesh, and the box around them.
pub struct Tree {
    bounds: Bounds,
    contents: Contents,
}

enum Contents {
    /// A *leaf*: triangles that are few enough to try them all.
    Triangles(Vec<usize>),
    Halves(Box<[Tree; 2]>),
}

impl Tree {
    /// The tree of a whole mesh.
    pub fn new(mesh: &Mesh) -> Self {
        Self::build(mesh, (0..mesh.triangles.len()).collect())
    }

    /// Sorts the triangles along the longest side of their box, and makes a tree of each half.
    fn build(mesh: &Mesh, mut triangles: Vec<usize>) -> Self {
        let points = |&triangle: &usize| corners(&mesh.positions, mesh.triangles[triangle]);
        let bounds = Bounds::around(triangles.iter().flat_map(points));
        if triangles.len() <= 4 {
            return Self { bounds, contents: Contents::Triangles(triangles) };
        }
        let axis = bounds.sides().imax();
        let place = |triangle: &usize| Bounds::around(points(triangle)).centre()[axis];
        triangles.sort_by(|a, b| place(a).total_cmp(&place(b)));
        let second = triangles.split_off(triangles.len() / 2);
        let halves = [Self::build(mesh, triangles), Self::build(mesh, second)];
        Self { bounds, contents: Contents::Halves(Box::new(halves)) }
    }

    /// The same as [`first_hit`](crate::first_hit), and how many boxes and triangles were tested.
    pub fn first_hit(&self, mesh: &Mesh, ray: &Ray) -> (Option<Hit>, usize) {
        let (boxes, margin) = (BoxTest::new(ray), self.bounds.margin(ray));
        let entry_into = |tree: &Self| boxes.entry(tree.bounds.grown(margin));
        let (mut first, mut tests) = (None::<Hit>, 1);
        let mut waiting = vec![(self, entry_into(self))];
        while let Some((tree, entry)) = waiting.pop() {
            // Skip a box that the ray misses, or that begins behind the best hit so far.
            if entry > first.map_or(ray.length, |hit| hit.distance) {
                continue;
            }
            match &tree.contents {
                Contents::Triangles(triangles) => {
                    tests += triangles.len();
                    let hits = triangles.iter().filter_map(|&t| hit_triangle(mesh, t, ray));
                    first = hits.chain(first).reduce(nearer);
                }
                Contents::Halves(halves) => {
                    tests += 2;
                    let [a, b] = halves.each_ref().map(|half| (half, entry_into(half)));
                    // The nearer half goes on top, and so is opened first.
                    waiting.extend(if a.1 < b.1 { [b, a] } else { [a, b] });
                }
            }
        }
        (first, tests)
    }
}
