//! Sprites, through `normal`, `height` and `render`.

use bumplab_maps::Image;
use bumplab_maps::Precision::Eight;
use nalgebra::{Vector2, Vector3};
use texture::{Grid, Rows};

use crate::check::fixtures::*;
use crate::photos::{likeness, mean_tilt, normals_of};
use crate::sandbox::Sandbox;

const RED: [f32; 3] = [0.8, 0.2, 0.1];

/// From the middle of a square picture to a pixel, with y up, where a disc's radius is 1.
fn offset(side: usize, x: usize, y: usize) -> Vector2<f32> {
    let half = side as f32 / 2.0;
    Vector2::new(x as f32 + 0.5 - half, half - y as f32 - 0.5) / (half - 1.0)
}

fn disc(side: usize, paint: impl Fn(usize, usize) -> [f32; 3]) -> Image {
    image([side; 2], Eight, |x, y| {
        let [red, green, blue] = paint(x, y);
        [red, green, blue, f32::from(offset(side, x, y).norm() < 1.0)]
    })
}

fn is_flat(normal: Vector3<f32>) -> bool {
    normal.xy().norm() < 1e-4
}

#[test]
fn a_disc_of_any_one_colour_has_the_normals_of_a_ball() {
    for (side, colour) in [(16, RED), (64, [1.0; 3]), (64, [0.0; 3]), (300, RED)] {
        let ball = Grid::from_fn(side, side, |x, y| match offset(side, x, y) {
            lean if lean.norm() < 1.0 => lean.push((1.0 - lean.norm_squared()).sqrt()),
            _ => Vector3::z(),
        });
        let (found, said) = normals_of(&disc(side, |_, _| colour), "");
        assert!(said.contains("sprite") && said.contains("inflated"), "{said}");
        assert!(likeness(&found, &ball) > 0.99, "{side}: {}", likeness(&found, &ball));
        assert!((mean_tilt(&found) - mean_tilt(&ball)).abs() < 1.0, "{side}");
    }
}

#[test]
fn a_limb_two_pixels_wide_is_round() {
    let limb = image([8, 8], Eight, |x, _| [0.8, 0.2, 0.1, f32::from(x == 3 || x == 4)]);
    let found = normals_of(&limb, "").0;
    assert!(found.get(3, 0).x < -0.5 && found.get(4, 7).x > 0.5 && is_flat(found.get(2, 3)));
}

#[test]
fn a_bevel_leaves_the_top_flat_and_one_of_0_all_of_it() {
    let (found, said) = normals_of(&disc(64, |_, _| RED), "--bevel 5");
    assert!(said.contains("bevel 5px"), "{said}");
    assert!((8..56).all(|x| is_flat(found.get(x, 32))) && found.get(2, 32).x < -0.5);
    assert!(normals_of(&disc(64, |_, _| RED), "--bevel 0").0.texels().iter().copied().all(is_flat));
}

#[test]
fn a_painted_pixel_tilts_only_its_four_neighbours() {
    let dotted = disc(32, |x, y| if (x, y) == (12, 14) { [1.0; 3] } else { RED });
    let [plain, dotted] = [disc(32, |_, _| RED), dotted].map(|sprite| normals_of(&sprite, "").0);
    let changed = (0..32 * 32).filter(|&i| plain.texels()[i] != dotted.texels()[i]);
    let changed: Vec<_> = changed.map(|i| (i % 32, i / 32)).collect();
    assert_eq!(changed, [(12, 13), (11, 14), (13, 14), (12, 15)]);
}

#[test]
fn with_no_body_paint_tilts_by_12_degrees_and_its_printed_depth_repeats_the_result() {
    let speckle = |x, y| noise::integer_hash(x as u32, y as u32, 5);
    let sprite = image([90, 70], Eight, |x, y| [speckle(x, y), 0.1, 0.1, f32::from(x > 0)]);
    let (found, said) = normals_of(&sprite, "--bevel 0");
    assert!((mean_tilt(&found) - 12.0).abs() < 0.5, "{}", mean_tilt(&found));
    let depth = said.split(", ").find_map(|part| part.strip_prefix("depth ")).unwrap();
    assert_eq!(normals_of(&sprite, &format!("--bevel 0 --depth {depth}")).0, found);
}

#[test]
fn tiles_stay_flat_but_for_a_rim_where_they_are_cut() {
    // A full tile, one with sky above it, and an empty cell.
    let sheet =
        image([96, 32], Eight, |x, y| [0.8, 0.2, 0.1, f32::from(x < 32 || x < 64 && y >= 6)]);
    let found = normals_of(&sheet, "--cell 32x32").0;
    for (x, y) in (0..96).flat_map(|x| (0..32).map(move |y| (x, y))) {
        let is_rim = (32..64).contains(&x) && (6..9).contains(&y);
        assert!(is_rim || is_flat(found.get(x, y)), "({x}, {y})");
    }
    assert!(found.get(32, 6).y > 0.5 && found.get(32, 6).x.abs() < 0.01);
}

#[test]
fn a_height_map_with_alpha_is_not_inflated_unless_asked() {
    let ramp = disc(64, |x, _| [x as f32 / 64.0; 3]);
    let (found, said) = normals_of(&ramp, "");
    assert!(said.contains("height map") && mean_tilt(&found) < 2.0, "{said}");
    assert!(normals_of(&ramp, "--from photo").1.contains("inflated"));
    assert!(normals_of(&ramp, "--bevel 3").1.contains("bevel 3px"));
    assert!(normals_of(&ramp, "--bevel 3 --from height").1.contains("gets no bevel"));

    let sandbox = Sandbox::new();
    save(&sandbox, "coin_height.png", &disc(64, |_, _| [1.0; 3]));
    assert!(sandbox.ok("normal coin_height.png").stdout.contains(": height map"));
}

#[test]
fn the_height_map_of_a_disc_is_as_deep_as_its_radius() {
    let sandbox = Sandbox::new();
    save(&sandbox, "ball.png", &disc(200, |_, _| RED));
    let printed = sandbox.ok("height ball.png").stdout;
    let percent: f32 =
        printed.trim().trim_end_matches('%').rsplit(' ').next().unwrap().parse().unwrap();
    // The lowest pixels lie a little way up from the outline.
    assert!((45.0..49.5).contains(&percent), "{printed}");
    let heights = load(&sandbox, "ball_height.png");
    assert!(heights.at(100, 100)[0] > 0.999 && heights.at(0, 0)[3] == 0.0);
}

#[test]
fn a_sprite_is_drawn_face_on_in_equal_squares() {
    let sandbox = Sandbox::new();
    save(&sandbox, "ball.png", &disc(16, |_, _| RED));
    sandbox.ok("normal ball.png --bits 16");
    let mut pictures = Vec::new();
    for subject in ["ball.png", "plane --color ball.png --normal ball_normal.png --green up"] {
        let printed = sandbox.ok(&format!("render {subject} --size 100x90 -o out.png")).stdout;
        assert!(printed.contains("zoom of 5"), "{printed}");
        let picture = Grid::new(100, 90, sandbox.picture("out.png").1);
        for (x, y) in (0..80).flat_map(|x| (0..80).map(move |y| (x, y))) {
            assert_eq!(picture.get(10 + x, 5 + y), picture.get(10 + x / 5 * 5, 5 + y / 5 * 5));
        }
        assert_eq!([picture.get(0, 0), picture.get(12, 7)], [[38, 40, 46]; 2]);
        assert!(picture.get(35, 30)[0] > 2 * picture.get(70, 65)[0], "lit from the upper left");
        pictures.push(picture.into_texels());
    }
    assert!(bumplab_testkit::Difference::between(&pictures[0], &pictures[1]).max() <= 1);
    assert!(sandbox.ok("render ball.png --size 7 -o out.png").stdout.contains("zoom of 1/3"));
    assert!(
        !sandbox.ok("render ball.png --size 32 --eye 0,1,2 -o out.png").stdout.contains("zoom")
    );
    sandbox.exits(1, "render ball.png -o ball.png");
    assert!(sandbox.exits(1, "render ball_normal.png -o out.png").stderr.contains("--normal"));
}

#[test]
fn the_lamp_is_near_and_goes_round() {
    let sandbox = Sandbox::new();
    save(&sandbox, "tile.png", &image([8, 8], Eight, |_, _| RED));
    sandbox.ok("render tile.png --size 8 --light -1,0,1 --frames 2 -o loop.png");
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(sandbox.read("loop.png"))).read_info().unwrap();
    let [first, second] = [(); 2].map(|()| {
        let mut frame = vec![0; 8 * 8 * 3];
        reader.next_frame(&mut frame).unwrap();
        [0, 7].map(|x| frame[3 * (8 * 4 + x)])
    });
    // A distant light would light a flat tile evenly.
    assert!(first[0] > first[1] + 20 && second == [first[1], first[0]], "{first:?} {second:?}");
}
