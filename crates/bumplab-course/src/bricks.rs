//! The course's brick wall. It tiles, and is the same wall at any size.

use bumplab_scene::{Map, Material, Part, Role, Scene};
use gfx::{Rgb, to_rgb};
use mesh::Mesh;
use nalgebra::{Vector2, Vector3};
use noise::{Field, Lattices, integer_hash};
use texture::{Grid, lerp};

const BRICKS_ACROSS: u32 = 3;
const COURSES: u32 = 8;
/// Half of a mortar joint, and the worn edge of a brick, as shares of the wall's width.
const JOINT: f32 = 0.008;
const BEVEL: f32 = 0.013;

/// The wall's heights, from 0 deep in the joints to 1 on the proudest brick.
pub fn height(size: usize) -> Grid<f32> {
    wall(size, |spot| {
        let mortar = 0.04 + 0.16 * spot.grit;
        let face = 0.66 + 0.2 * spot.lot(1) + 0.1 * spot.blotch + 0.05 * spot.grit;
        let lean = (spot.lot(2) - 0.5) * spot.offset.x * 0.5;
        lerp(mortar, face + lean, rounded(spot.inset / BEVEL)).clamp(0.0, 1.0)
    })
}

/// The wall's colours in sRGB, with no lighting in them.
pub fn colour(size: usize) -> Grid<Rgb> {
    wall(size, |spot| {
        let mortar = Vector3::new(178.0, 170.0, 156.0) * (0.82 + 0.3 * spot.grit);
        let clay =
            lerp(Vector3::new(146.0, 62.0, 48.0), Vector3::new(200.0, 110.0, 72.0), spot.lot(3));
        let brick = clay * (0.7 + 0.42 * spot.blotch + 0.16 * spot.grit);
        to_rgb(lerp(mortar, brick, rounded(spot.inset / BEVEL * 3.0)))
    })
}

/// A mesh built of matt bricks, whose joints are `depth` deep as a share of the texture's width.
pub fn scene(mesh: Mesh, size: usize, depth: f32) -> Scene {
    built(mesh, Map::new(colour(size)), size, depth)
}

/// The same shapes pressed into plaster of one colour.
pub fn plaster(mesh: Mesh, size: usize, depth: f32) -> Scene {
    built(mesh, Map::new(Grid::<Rgb>::from_fn(4, 4, |_, _| [250, 244, 232])), size, depth)
}

fn built(mesh: Mesh, colours: Map, size: usize, depth: f32) -> Scene {
    let depth = depth * mesh::texture_width([&mesh]).unwrap_or(1.0);
    let material = Material { depth, gloss: 0.0, ..Material::white() }
        .with(Role::Colour, colours)
        .with(Role::Height, Map::new(height(size)));
    Scene { parts: vec![Part::new(mesh, material)] }
}

/// What there is to know about one point of the wall.
struct Spot {
    /// The nearest brick: its place in its course, and its course.
    brick: [u32; 2],
    /// From the middle of that brick.
    offset: Vector2<f32>,
    /// How far inside that brick's outline. It is negative in the mortar.
    inset: f32,
    /// Broad and fine noise, from 0 to 1.
    blotch: f32,
    grit: f32,
}

impl Spot {
    /// A number in 0..1 that is drawn once for each brick.
    fn lot(&self, draw: u32) -> f32 {
        integer_hash(self.brick[0], self.brick[1], draw)
    }
}

fn wall<T: Copy + Send + Sync>(size: usize, paint: impl Fn(Spot) -> T + Sync) -> Grid<T> {
    let field =
        |seed, cells| Lattices::new(Field::tiling(seed, cells), 0.0).heights(size, size, |h| h);
    let (blotches, grits) = (field(1, 10), field(2, 36));
    let cell = Vector2::new(1.0 / BRICKS_ACROSS as f32, 1.0 / COURSES as f32);
    Grid::from_fn(size, size, |x, y| {
        let (blotch, grit) = (blotches[y * size + x], grits[y * size + x]);
        let down = (y as f32 + 0.5) / size as f32 * COURSES as f32;
        // Every other course is laid half a brick along.
        let across =
            (x as f32 + 0.5) / size as f32 * BRICKS_ACROSS as f32 + down.floor() % 2.0 / 2.0;
        let offset = Vector2::new(across.fract() - 0.5, down.fract() - 0.5).component_mul(&cell);
        let chipped = 0.005 * (blotch - 0.5) + 0.005 * (grit - 0.5);
        let inset =
            inside_rounded_box(offset, cell.add_scalar(-2.0 * JOINT) / 2.0, BEVEL) + chipped;
        paint(Spot {
            brick: [across as u32 % BRICKS_ACROSS, down as u32],
            offset,
            inset,
            blotch,
            grit,
        })
    })
}

/// The distance from a point to the outline of a box about the origin, positive inside.
fn inside_rounded_box(point: Vector2<f32>, half_size: Vector2<f32>, radius: f32) -> f32 {
    let beyond = (point.abs() - half_size).add_scalar(radius);
    radius - beyond.sup(&Vector2::zeros()).norm() - beyond.max().min(0.0)
}

/// Rises from 0 to 1 between 0 and 1, and is level at both ends.
fn rounded(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
