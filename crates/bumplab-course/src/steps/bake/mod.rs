//! The figures of step 21: a studded, rounded block baked onto a cube, rightly and wrongly.

mod diagrams;

use bake::fast::cover;
use bake::{Reach, Search, Target, normal_map, pad, stored_normal};
use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::{Map, Material, Part, Role, Scene};
use encode::encode;
use gfx::{Canvas, to_rgb};
use mesh::{Mesh, shapes};
use nalgebra::{Point2, Vector2, Vector3};
use texture::{Grid, Normal, Texel, renormalise};

use crate::quote::Quote;
use crate::sketch::TANGENT;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[21],
    name: "bake",
    lesson: crate_file!("bake/README.md"),
    formulas: &[formulas!("bake/src/lib.rs": "stored_normal", "normal_map")],
    make,
};

/// The side of the square of the map that each face has, and of its island in that.
const CELL: usize = 112;
const ISLAND: usize = 96;
const MAP: [usize; 2] = [3 * CELL, 2 * CELL];

/// A texel is `None` where it is empty.
type Normals = Grid<Option<Vector3<f32>>>;

fn make() -> Vec<Output> {
    let (coarse, fine) = (Target::new(cube()), Target::new(block()));
    let baked = |reach: Reach| {
        let search = Search::new(&coarse, &fine, reach);
        let covered = cover(&coarse.mesh, &Vec::from_iter(0..12), MAP, 1, &search, &|_| ());
        let texel = |t: &[f32]| (t[3] > 0.0).then(|| Vector3::new(t[0], t[1], t[2]));
        Grid::new(MAP[0], MAP[1], covered.values.chunks(4).map(texel).collect())
    };
    let map = baked(Reach::Measured);
    // The averaged normal at a cube's corner points straight away from its middle.
    let skewed =
        baked(Reach::Cage(coarse.mesh.positions.iter().map(|&corner| corner * 1.3).collect()));
    let short = normal_map(&coarse.mesh, &fine, 0.05, MAP);

    let picture = |map: &Normals| {
        Canvas::from_fn(MAP[0], MAP[1], |x, y| map.get(x, y).map_or([0; 3], |n| to_rgb(encode(n))))
    };
    let face = |map: &Normals| {
        let margin = (CELL - ISLAND) / 2;
        let texel = |x: usize, y: usize| map.get(margin + x / 2, CELL + margin + y / 2);
        Canvas::from_fn(2 * ISLAND, 2 * ISLAND, |x, y| {
            texel(x, y).map_or(TANGENT, |n| to_rgb(encode(n)))
        })
    };
    let padded_map = padded(&map);
    vec![
        Output::picture("21-fine.png", draw(&fine.mesh, None)),
        Output::picture("21-coarse.png", draw(&coarse.mesh, None)),
        Output::picture("21-baked.png", draw(&coarse.mesh, Some((&padded_map, 0)))),
        diagrams::rays(),
        Output::picture("21-misses.png", face(&short)),
        Output::picture("21-face.png", face(&map)),
        diagrams::aims(),
        Output::picture("21-skewed.png", face(&skewed)),
        Output::picture("21-islands.png", picture(&map)),
        Output::picture("21-seams.png", draw(&coarse.mesh, Some((&map, 2)))),
        Output::picture("21-padded.png", picture(&padded_map)),
    ]
}

pub fn quotes() -> Vec<Quote> {
    let floor = shade::tangent_frame(Vector3::y(), Vector3::x(), 1.0);
    vec![Quote::vector(
        "baked-normal",
        stored_normal(floor, Vector3::new(0.0, 0.8, -0.6)).as_slice(),
    )]
}

/// A cube with hard edges, whose faces are six islands.
fn cube() -> Mesh {
    let mut cube = shapes::cube();
    for (vertex, uv) in cube.uvs.iter_mut().enumerate() {
        let cell = Vector2::new(vertex / 4 % 3, vertex / 12).cast::<f32>();
        let texel = cell * CELL as f32
            + (uv.coords * ISLAND as f32).add_scalar((CELL - ISLAND) as f32 / 2.0);
        *uv = Point2::new(texel.x / MAP[0] as f32, texel.y / MAP[1] as f32);
    }
    cube
}

/// That cube with round edges, and four studs on each face.
fn block() -> Mesh {
    const CUTS: u32 = 64;
    let (cube, mut block) = (shapes::cube(), Mesh::default());
    for face in cube.positions.chunks(4) {
        let first = block.positions.len() as u32;
        for (row, column) in (0..=CUTS).flat_map(|row| (0..=CUTS).map(move |column| (row, column)))
        {
            let uv = Vector2::new(column, row).cast::<f32>() / CUTS as f32;
            let on_cube = face[0] + (face[1] - face[0]) * uv.x + (face[2] - face[0]) * uv.y;
            let core = on_cube.map(|c| c.clamp(-0.84, 0.84));
            let from_stud = uv.map(|share| (2.0 * share - 1.0).abs() - 0.45).norm();
            let rise = ((0.27 - from_stud) / 0.13).clamp(0.0, 1.0);
            let stud = 0.2 * rise * rise * (3.0 - 2.0 * rise);
            block.positions.push(core + (on_cube - core).normalize() * (0.16 + stud));
            let (low, high) =
                (first + row * (CUTS + 1) + column, first + (row + 1) * (CUTS + 1) + column);
            if row < CUTS && column < CUTS {
                block.triangles.extend([[low, low + 1, high + 1], [low, high + 1, high]]);
            }
        }
    }
    block.with_smooth_normals()
}

fn padded(map: &Normals) -> Normals {
    let mut texels = map.texels().to_vec();
    pad(texels.iter().map(Option::is_some).collect(), map.width(), |from, to| {
        texels[to] = texels[from];
    });
    Grid::new(map.width(), map.height(), texels)
}

/// A mesh from a corner, with one mip level of a map. An empty texel is black.
fn draw(mesh: &Mesh, map: Option<(&Normals, usize)>) -> Canvas {
    let texel =
        |normal: Option<_>| Normal::pack(renormalise(normal.unwrap_or(Vector3::repeat(-1.0))));
    let level = |(map, level): (&Normals, usize)| {
        let mut levels = texture::mip_chain(map.map(texel), [texture::Wrap::Clamp; 2]);
        (Role::Normal, Map::new(levels.swap_remove(level)))
    };
    let material = Material {
        colour: Vector3::new(0.8, 0.62, 0.4),
        maps: map.map(level).into_iter().collect(),
        ..Material::default()
    };
    let scene = |mesh: &Mesh| Scene { parts: vec![Part::new(mesh.clone(), material.clone())] };
    let shot = Shot::framing(
        &scene(&shapes::cube()),
        [224; 2],
        Shot::LENS,
        &[Vector3::new(0.55, 0.45, 1.0)],
    );
    let shot = Shot { to_light: Vector3::new(0.25, 0.72, 0.65), backdrop: crate::BACKDROP, ..shot };
    Renderer::new(&scene(mesh), Technique::Normal).draw(&shot)
}
