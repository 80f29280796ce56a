//! The figures of step 19: where two ways to make tangents disagree, and what that does to a
//! baked normal map.

use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::{Map, Material, Part, Role, Scene};
use encode::encode;
use gfx::{Canvas, to_rgb};
use mesh::{Mesh, Split, corners};
use mikk::degrees_between;
use nalgebra::{Matrix3, Point2, Point3, Vector2, Vector3};
use raster::{Camera, Lens, barycentric, centre, covered_pixels};
use shade::{Frame, mapped_normal, tangent_frame, to_local};
use texture::{Grid, Normal, Texel};

use crate::diagram::{AMBER, Diagram, INK, MUTED, PANEL, at, by};
use crate::lettering::with_scale;
use crate::quote::Quote;
use crate::sketch::TANGENT;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[19],
    name: "mikk",
    lesson: crate_file!("mikk/README.md"),
    formulas: &[formulas!("mikk/src/lib.rs": "lay_flat", "corner_vote", "tangents")],
    make,
};

/// The side of every picture, and of the baked map.
const SIZE: usize = 256;

fn make() -> Vec<Output> {
    let cube = half_cube();
    let split = Split::new(cube.positions.len(), &cube.triangles, &mikk::tangents(&cube, &[]));
    let standard = Mesh { tangents: split.values.clone(), ..split.apply(&cube) };
    let textbook = cube.with_frames();
    let baked = bake(&standard);
    let map = Map::new(baked.map(Normal::pack));

    let mut table =
        "| Baked with | Read with | Mean error | Largest error |\n|---|---|--:|--:|\n".to_owned();
    let methods = [("MikkTSpace", &standard), ("Plain sum", &textbook)];
    for (baker, mesh) in methods {
        let map = bake(mesh);
        for (reader, mesh) in methods {
            let errors: Vec<f32> = errors(&map, mesh).into_texels().into_iter().flatten().collect();
            let mean = errors.iter().sum::<f32>() / errors.len() as f32;
            let largest = errors.into_iter().fold(0.0, f32::max);
            table += &format!("| {baker} | {reader} | {mean:.1}° | {largest:.1}° |\n");
        }
    }
    let heat = |degrees: f32| truth::error_colour(4.0 * degrees);
    let error_map = errors(&baked, &textbook).map(|error| error.map_or(crate::BACKDROP, heat));
    let error_map = Canvas::from_pixels(SIZE, SIZE, error_map.into_texels());
    vec![
        two_diamonds(),
        Output::picture("19-no-map.png", whole(&standard, None)),
        Output::picture("19-die.png", whole(&standard, Some(&map))),
        Output::picture(
            "19-baked.png",
            Canvas::from_fn(SIZE, SIZE, |x, y| to_rgb(encode(baked.get(x, y)))),
        ),
        Output::picture("19-same-frame.png", corner(&standard, &map)),
        Output::picture("19-other-frame.png", corner(&textbook, &map)),
        Output::picture(
            "19-error-map.png",
            with_scale(&error_map, &["0°", "5°", "10°", "15°"], |share| heat(15.0 * share)),
        ),
        Output::text("19-errors.md", table),
    ]
}

pub fn quotes() -> Vec<Quote> {
    let (x, y, z) = (Vector3::x(), Vector3::y(), Vector3::z());
    let sum = mikk::corner_vote(x, [x, y], z) + mikk::corner_vote(y, [x, x + y], z);
    vec![Quote::vector("weighted-tangent", sum.normalize().as_slice())]
}

/// A flat diamond round vertex 0, whose texture is sheared on the left. Each quarter on the right
/// is cut into `slices` triangles.
fn diamond(slices: usize) -> Mesh {
    let uv_at = |p: Point2<f32>| Point2::new(p.x, p.y + 1.5 * p.x.min(0.0));
    let right = (0..=2 * slices)
        .map(|k| k as f32 / slices as f32 - 1.0)
        .map(|y| Point2::new(1.0 - y.abs(), y));
    let points: Vec<_> =
        [Point2::origin()].into_iter().chain(right).chain([Point2::new(-1.0, 0.0)]).collect();
    let rim = points.len() as u32 - 1;
    Mesh {
        positions: points.iter().map(|p| Point3::new(p.x, p.y, 0.0)).collect(),
        normals: vec![Vector3::z(); points.len()],
        uvs: points.iter().map(|&p| uv_at(p)).collect(),
        tangents: Vec::new(),
        triangles: (0..rim).map(|k| [0, 1 + k, 1 + (k + 1) % rim]).collect(),
    }
}

/// One surface in few triangles and in many, with its middle vertex's tangent by both methods.
fn two_diamonds() -> Output {
    let mut diagram = Diagram::new(236.0);
    let seen = |vector: Vector3<f32>| by(vector.x, -vector.y) * 80.0;
    for (middle, mesh) in [(at(86.0, 110.0), diamond(1)), (at(254.0, 110.0), diamond(4))] {
        for &triangle in &mesh.triangles {
            let points = corners(&mesh.positions, triangle);
            let [a, b, c] = points.map(|point| middle + seen(point.coords));
            diagram.fill(&[a, b, c], PANEL);
            diagram.line(&[a, b, c, a], [92, 90, 112]);
        }
        for &triangle in &mesh.triangles {
            let points = corners(&mesh.positions, triangle);
            let ([tangent, _], _) = mikk::face_axes(points, corners(&mesh.uvs, triangle));
            let centre = middle + seen(points[1].coords + points[2].coords) * 0.4;
            diagram.arrow(centre - seen(tangent) * 0.11, centre + seen(tangent) * 0.11, MUTED);
        }
        diagram.label(middle - by(0.0, 94.0), &format!("{} triangles", mesh.triangles.len()), INK);
        for (tangent, length, name, row, colour) in [
            (mesh.corner_frames()[0], 0.98, "plain sum", 98.0, AMBER),
            (mikk::tangents(&mesh, &[])[0], 0.7, "MikkTSpace", 114.0, TANGENT),
        ] {
            diagram.arrow(middle, middle + seen(tangent.xyz()) * length, colour);
            let degrees = mikk::degrees_between(tangent.xyz(), Vector3::x());
            diagram.label(middle + by(0.0, row), &format!("{name}: {degrees:.0}° down"), colour);
        }
    }
    diagram.finish("19-sums.svg")
}

/// The three faces of a cube that meet at (1, 1, 1): six triangles with smooth normals, unwrapped
/// as one hexagon.
fn half_cube() -> Mesh {
    let positions =
        [[1, 1, 1], [1, -1, 1], [1, -1, -1], [1, 1, -1], [-1, 1, -1], [-1, 1, 1], [-1, -1, 1]]
            .map(|corner| Point3::from(corner).cast::<f32>());
    let uv_at = |p: Point3<f32>| {
        Point2::new(0.5 + 0.21 * (p.x - p.z), 0.5 + 0.12 * (2.0 * p.y - p.x - p.z))
    };
    Mesh {
        normals: positions.map(|p| p.coords.normalize()).into(),
        uvs: positions.map(uv_at).into(),
        positions: positions.into(),
        tangents: Vec::new(),
        triangles: vec![[0, 1, 2], [0, 2, 3], [0, 3, 5], [3, 4, 5], [0, 5, 1], [5, 6, 1]],
    }
}

/// The normal of the detailed model, at a point of the cube: a die with round edges and hollow pips.
fn die(point: Vector3<f32>) -> Vector3<f32> {
    const PIPS: [[f32; 3]; 6] = [
        [0.0, 1.0, 0.0],
        [1.0, 0.45, 0.45],
        [1.0, -0.45, -0.45],
        [-0.5, 0.5, 1.0],
        [0.0, 0.0, 1.0],
        [0.5, -0.5, 1.0],
    ];
    let normal = (point - point.map(|c| c.clamp(-0.9, 0.9))).normalize();
    let to_pip =
        PIPS.iter().map(|&pip| Vector3::from(pip) - point).find(|to_pip| to_pip.norm() < 0.2);
    (normal + 2.5 * to_pip.unwrap_or_default()).normalize()
}

/// For each texel, row by row: the point of a mesh that wears it, and the frame that a renderer has
/// there.
fn surface_points(mesh: &Mesh) -> Vec<Option<(Vector3<f32>, Frame)>> {
    let in_texels =
        |uv: Point2<f32>| [uv.x, 1.0 - uv.y].map(|share| f64::from(share) * SIZE as f64);
    let mut points = vec![None; SIZE * SIZE];
    // A margin keeps filtering from reaching the background. So the triangles are first drawn a
    // little too large, and then over that at their true size.
    for scale in [1.06, 1.0] {
        for &triangle in &mesh.triangles {
            let uvs = corners(&mesh.uvs, triangle);
            let middle = uvs.iter().map(|uv| uv.coords).sum::<Vector2<f32>>() / 3.0;
            let outline = uvs.map(|uv| in_texels(uv + (uv.coords - middle) * (scale - 1.0)));
            for [x, y] in covered_pixels(outline, [SIZE; 2]) {
                let weights = barycentric(uvs.map(in_texels), centre([x, y]));
                points[y * SIZE + x] = Some(surface_point(mesh, triangle, weights.into()));
            }
        }
    }
    points
}

fn surface_point(mesh: &Mesh, triangle: [u32; 3], weights: Vector3<f32>) -> (Vector3<f32>, Frame) {
    let blend = |values: [Vector3<f32>; 3]| Matrix3::from_columns(&values) * weights;
    let (normals, tangents) = (corners(&mesh.normals, triangle), corners(&mesh.tangents, triangle));
    let frame = tangent_frame(blend(normals), blend(tangents.map(|t| t.xyz())), tangents[0].w);
    (blend(corners(&mesh.positions, triangle).map(|p| p.coords)), frame)
}

/// A baker does the exact opposite of what the renderer will do.
fn bake(mesh: &Mesh) -> Grid<Vector3<f32>> {
    let points = surface_points(mesh);
    Grid::from_fn(SIZE, SIZE, |x, y| {
        let local = points[y * SIZE + x].and_then(|(point, frame)| to_local(frame, die(point)));
        local.map_or(Vector3::z(), |local| local.normalize())
    })
}

/// At each texel in use, the angle between the die's normal and the one that a map gives on a mesh.
fn errors(map: &Grid<Vector3<f32>>, mesh: &Mesh) -> Grid<Option<f32>> {
    let points = surface_points(mesh);
    Grid::from_fn(SIZE, SIZE, |x, y| {
        let (point, frame) = points[y * SIZE + x]?;
        Some(degrees_between(mapped_normal(frame, map.get(x, y)), die(point)))
    })
}

/// The die from a corner.
fn whole(mesh: &Mesh, normal_map: Option<&Map>) -> Canvas {
    let scene = die_scene(mesh, normal_map, Material::default(), 0.8);
    let shot = Shot::framing(&scene, [SIZE; 2], Shot::LENS, &[Vector3::new(0.8, 0.7, 1.0)]);
    let shot = Shot { to_light: Vector3::new(0.6, 0.75, 0.2), backdrop: crate::BACKDROP, ..shot };
    Renderer::new(&scene, Technique::Normal).draw(&shot)
}

/// The die's bottom corner. A strong light skims both its faces, so that each degree shows.
fn corner(mesh: &Mesh, normal_map: &Map) -> Canvas {
    let scene =
        die_scene(mesh, Some(normal_map), Material { gloss: 0.0, ..Material::default() }, 2.2);
    let camera = Camera {
        eye: Point3::new(3.4, 0.2, 3.4),
        target: Point3::new(1.0, -0.42, 1.0),
        up: Vector3::y(),
        lens: Lens::Perspective { focal_length: 5.0 },
    };
    let to_light = Vector3::new(0.16, 0.97, 0.16).normalize();
    let shot = Shot { to_light, backdrop: crate::BACKDROP, ..Shot::through(camera, [SIZE; 2]) };
    Renderer::new(&scene, Technique::Normal).draw(&shot)
}

fn die_scene(mesh: &Mesh, normal_map: Option<&Map>, finish: Material, brightness: f32) -> Scene {
    let material = Material {
        colour: Vector3::new(1.0, 0.925, 0.775) * brightness,
        maps: normal_map.map(|map| (Role::Normal, map.clone())).into_iter().collect(),
        ..finish
    };
    Scene { parts: vec![Part::new(mesh.clone(), material)] }
}
