//! Photos, through `normal` and `height`.

use bumplab_course::bricks;
use bumplab_files::images;
use bumplab_maps::Image;
use bumplab_maps::Precision::{Eight, Sixteen};
use bumplab_testkit::shared;
use nalgebra::Vector3;
use texture::{Grid, Wrap, resize};

use crate::check::fixtures::*;
use crate::sandbox::Sandbox;

pub type Normals = Grid<Vector3<f32>>;

/// The normals that `normal` makes of a picture, and all that it printed.
pub fn normals_of(picture: &Image, options: &str) -> (Normals, String) {
    let sandbox = Sandbox::new();
    save(&sandbox, "in.png", picture);
    let outcome = sandbox.ok(&format!("normal in.png -o out.png --bits 16 {options}"));
    (normals(&load(&sandbox, "out.png")), outcome.stdout + &outcome.stderr)
}

/// The mean of the correlations of two maps' x, and of their y.
pub fn likeness(first: &Normals, second: &Normals) -> f32 {
    let part = |map: &Normals, axis| map.texels().iter().map(|n| f64::from(n[axis])).collect();
    let of_axis =
        |axis: usize| crate::height::correlation_of(part(first, axis), part(second, axis));
    (of_axis(0) + of_axis(1)) as f32 / 2.0
}

/// In degrees.
pub fn mean_tilt(map: &Normals) -> f32 {
    let tilts = map.texels().iter().map(|normal| libm::asinf(normal.xy().norm().min(1.0)));
    tilts.sum::<f32>().to_degrees() / map.texels().len() as f32
}

/// The mean of the normals in each of `side` × `side` squares.
fn shrunk(map: &Normals, side: usize) -> Normals {
    let [x, y] = [0, 1].map(|axis| resize(&map.map(|n| n[axis]), [side; 2], [Wrap::Clamp; 2]));
    Grid::from_fn(side, side, |column, row| {
        Vector3::new(x.get(column, row), y.get(column, row), 1.0)
    })
}

fn wall(side: usize) -> Image {
    bytes(side, bricks::colour(side).texels())
}

#[test]
fn pale_mortar_is_sunk_and_invert_raises_it() {
    let truth = height::normals(&bricks::height(384), 8.0, [Wrap::Repeat; 2]);
    let ((sunk, said), (raised, said_inverted)) =
        (normals_of(&wall(384), ""), normals_of(&wall(384), "--invert"));
    assert!(said.contains("pale joints sunk") && said_inverted.contains("pale joints raised"));
    assert!(likeness(&sunk, &truth) > 0.5, "{}", likeness(&sunk, &truth));
    assert!(likeness(&sunk, &raised) < -0.999);
}

#[test]
fn a_photo_looks_the_same_at_any_resolution() {
    let [small, large] = [200, 1100].map(|side| shrunk(&normals_of(&wall(side), "").0, 50));
    assert!(likeness(&small, &large) > 0.95, "{}", likeness(&small, &large));
    assert!((mean_tilt(&small) / mean_tilt(&large) - 1.0).abs() < 0.1);
}

#[test]
fn strength_follows_contrast() {
    let tilt = |contrast: f32| {
        let shade = |x, y| 1.0 + contrast * hills(x as f32, y as f32);
        let picture = image([256; 2], Sixteen, |x, y| [0.6, 0.5, 0.4].map(|c| c * shade(x, y)));
        mean_tilt(&normals_of(&picture, "").0)
    };
    let (polished, rough) = (tilt(0.005), tilt(0.1));
    assert!(polished < 1.0 && (rough / polished - 20.0).abs() < 2.0, "{polished}° and {rough}°");
}

#[test]
fn coarse_weighs_the_shapes_and_fine_the_grain() {
    let grain = |x, y| 0.2 * noise::integer_hash(x as u32, y as u32, 1);
    let grainy = image([384; 2], Eight, |x, y| [0.5 + grain(x, y), 0.3 + grain(x, y), 0.2]);
    let blotchy = image([384; 2], Sixteen, |x, y| {
        [0.6, 0.4, 0.2].map(|c| c + 0.05 * hills(x as f32 / 3.0, y as f32 / 3.0))
    });
    let gain = |picture, options| {
        mean_tilt(&normals_of(picture, options).0) / mean_tilt(&normals_of(picture, "").0)
    };
    assert!(gain(&grainy, "--fine 2") > 1.7 && gain(&grainy, "--coarse 2") < 1.2);
    assert!(gain(&blotchy, "--coarse 2") > 1.6 && gain(&blotchy, "--fine 2") < 1.4);
    assert!(gain(&grainy, "--fine 0 --coarse 0") < 0.001);
}

#[test]
fn a_photos_height_map_has_its_normals_at_the_printed_depth() {
    for options in ["", "--tile", "--coarse 2 --fine 0.5 --invert", "--cell 100x200"] {
        let sandbox = Sandbox::new();
        save(&sandbox, "wall.png", &wall(200));
        let printed = sandbox.ok(&format!("height wall.png {options}")).stdout;
        let depth = printed.trim().rsplit(' ').next().unwrap();
        let cell = if options.starts_with("--cell") { options } else { "" };
        let heights = load(&sandbox, "wall_height.png");
        let texels = depth.parse::<height::Depth>().unwrap().texels(200).unwrap();
        let by_heights =
            normals_of(&heights, &format!("--edges clamp --depth {texels}px {cell}")).0;
        let direct = normals_of(&wall(200), options).0;
        assert!(likeness(&by_heights, &direct) > 0.99, "{options}");
        assert!((mean_tilt(&by_heights) / mean_tilt(&direct) - 1.0).abs() < 0.02, "{options}");
    }
}

#[test]
fn the_saved_colours_of_a_tiled_photo_give_its_normals() {
    let (sandbox, whole) = (Sandbox::new(), bricks::colour(256));
    save(&sandbox, "in.png", &bytes(200, Grid::from_fn(200, 170, |x, y| whole.get(x, y)).texels()));
    assert!(!sandbox.ok("normal in.png -o plain.png").stdout.contains("edges wrap,"));
    sandbox.ok("normal in.png -o first.png --tile --save-color tiled.png");
    assert!(sandbox.ok("normal tiled.png -o second.png").stdout.contains("edges wrap,"));
    assert_eq!(sandbox.read("first.png"), sandbox.read("second.png"));

    let before = sandbox.files();
    sandbox.exits(1, "normal in.png --tile --save-color in.png");
    sandbox.exits(2, "normal in.png --tile --save-color in_normal.png");
    sandbox.exits(2, "normal in.png tiled.png --tile --save-color both.png");
    sandbox.exits(2, "normal in.png --tile --cell 10");
    assert_eq!(sandbox.files(), before);
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_photos_are_as_like_their_published_normals_as_the_manual_says() {
    let (sandbox, folder) = (Sandbox::new(), shared("data/photos"));
    let mut scores = Vec::new();
    for file in folder.read_dir().unwrap() {
        let file = file.unwrap().file_name().into_string().unwrap();
        let Some(name) = file.strip_suffix("_colour.jpg") else { continue };
        sandbox.copy(&folder.join(&file), &file);
        sandbox.ok(&format!("normal {file} -o out.png"));
        let published = images::read(&folder.join(format!("{name}_normal.jpg"))).unwrap();
        let score = likeness(&normals(&load(&sandbox, "out.png")), &normals(&published));
        assert!(score > -0.2 || !name.to_lowercase().contains("brick"), "{name}: {score}");
        scores.push(score);
    }
    let mean = scores.iter().sum::<f32>() / scores.len() as f32;
    assert!(scores.len() == 60 && mean > 0.235, "{mean}");
}
