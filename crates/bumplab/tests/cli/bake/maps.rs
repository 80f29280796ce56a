//! The other maps, against their closed forms.

use nalgebra::{Matrix4, Vector3};

use super::shapes::*;
use super::{Bake, WHOLE, direction, pixels};
use crate::sandbox::Sandbox;

#[test]
fn occlusion_beside_a_long_wall_is_half_of_one_plus_the_cosine_of_its_height() {
    let wall = sheet(1, |x, y| [1.0, 300.0 * y, 0.25 * (x + 1.0)]);
    let bake = Bake::new(
        &[("", &plate()), ("", &wall)],
        &[("", &plate())],
        "--maps occlusion,bent-normal",
    );
    let (occlusion, bent) = (bake.map("occlusion"), bake.map("bent-normal"));
    for column in [0.1, 0.5, 0.75, 0.9] {
        let strip = [[column - 0.015, 0.1], [column + 0.015, 0.9]];
        let mean = |values: Vec<f32>| values.iter().sum::<f32>() / values.len() as f32;
        let open = mean(pixels(&occlusion, strip).map(|(_, [grey, ..])| grey).collect());
        let lean = mean(
            pixels(&bent, strip).map(|(_, rgba)| direction(rgba).x / direction(rgba).z).collect(),
        );
        let (sin, cos) = libm::sincosf(libm::atan2f(0.5, 2.0 - 2.0 * column));
        assert!((open - (1.0 + cos) / 2.0).abs() < 0.012, "{open} at {column}");
        // The sky is a wedge, and its light is the integral of each direction times its cosine.
        let expected = -sin * sin / (std::f32::consts::PI - libm::asinf(sin) + sin * cos);
        assert!((lean - expected).abs() < 0.025, "{lean} and not {expected} at {column}");
    }
}

#[test]
fn a_slabs_thickness_is_its_own() {
    let slab = cube().transformed(&Matrix4::new_nonuniform_scaling(&Vector3::new(2.0, 2.0, 0.125)));
    let bake = Bake::of(&slab, &ground(1, |_, _| 0.125), "--maps thickness");
    assert_eq!(bake.number("/maps/1/length"), 0.25);
    assert!(pixels(&bake.map("thickness"), WHOLE).all(|(_, [grey, ..])| grey > 0.99));
}

#[test]
fn heights_times_their_printed_depth_are_the_fine_meshs() {
    let height = |x: f32, y: f32| bump(0.12, 0.4, x - 0.5, y) - bump(0.05, 0.4, x + 0.5, y);
    let bake = Bake::of(&ground(100, height), &plate(), "--maps height");
    let depth = bake.number("/maps/1/length");
    assert!(
        pixels(&bake.map("height"), WHOLE)
            .all(|(p, [grey, ..])| ((grey - 0.5) * depth - height(p.x, p.y)).abs() < 1e-3)
    );
}

#[test]
fn curvature_is_one_over_a_balls_radius_and_marks_a_sharp_ridge_and_a_sharp_groove() {
    let bake = Bake::of(
        &moved(&ball(64), 0.5, [0.0; 3]),
        &moved(&ball(12), 0.5, [0.0; 3]),
        "--maps curvature --bits 16",
    );
    let expected = occlusion::curvature_grey(2.0, bake.number("/maps/1/length"));
    assert!(
        pixels(&bake.map("curvature"), WHOLE)
            .all(|(_, [grey, ..])| (grey - expected).abs() < 0.002)
    );

    let zigzag = ground(4, |x, _| 0.2 * libm::sinf(x * std::f32::consts::PI)).with_flat_normals();
    let map = Bake::of(&zigzag, &plate(), "--maps curvature").map("curvature");
    let greys =
        |u: f32| pixels(&map, [[u - 0.005, 0.1], [u + 0.005, 0.9]]).map(|(_, [grey, ..])| grey);
    assert!(greys(0.75).all(|grey| grey > 0.6) && greys(0.25).all(|grey| grey < 0.4));
    assert!(greys(0.5).all(|grey| (grey - 0.5).abs() < 0.005));
}

#[test]
fn a_scan_alone_becomes_a_small_mesh_that_wears_its_colours() {
    let sandbox = Sandbox::new();
    sandbox.write("a.PLY", ply(&rock(48)));
    let bake = Bake::run(sandbox, "a.PLY --triangles 300 --maps colour");
    assert!((250.0..=300.0).contains(&bake.number("/coarse_triangles")));
    assert!(bake.number("/degrees_with_map") < 0.4 * bake.number("/degrees_without_map"));
    assert!(bake.number("/overlapping_share") + bake.number("/missed_share") == 0.0);
    let colours = bake.sandbox.picture("a_color.png").1;
    for colour in [[200, 40, 10], [10, 40, 200]] {
        assert!(colours.iter().filter(|&&pixel| pixel == colour).count() > colours.len() / 3);
    }
    let model = bumplab_files::models::read(&bake.sandbox.path("a.glb")).unwrap();
    assert_eq!((model.images.len(), model.parts[0].mesh.open_edges()), (2, 0));
    bake.sandbox.ok("check .");
}

#[test]
fn an_object_space_map_is_converted_with_its_mesh_in_whichever_axes_it_has() {
    let bake = Bake::of(&rock(48), &ball(8), "--maps object-normal --samples 1 --bits 16");
    let (object, tangent) = (bake.map("object-normal"), bake.map("normal"));
    let z_up = crate::pictures::changed(&object, |[x, y, z, _]| [x, 1.0 - z, y]);
    bumplab_files::images::write(&bake.sandbox.path("blender.png"), &z_up).unwrap();
    assert!(
        bake.sandbox.exits(1, "check blender.png").stdout.contains("convert blender.png --mesh")
    );
    for (name, axes) in [("a_object-normal.png", "x, y, z"), ("blender.png", "x, −z, y")] {
        let said = bake.sandbox.ok(&format!("convert {name} --mesh a_low.obj -o a_new.png")).stderr;
        let new = bake.map("new");
        let pairs = pixels(&new, WHOLE).zip(pixels(&tangent, WHOLE));
        let worst = pairs
            .map(|(a, b)| mikk::degrees_between(direction(a.1), direction(b.1)))
            .fold(0.0, f32::max);
        assert!(worst < 0.5 && said.contains(axes), "{worst} {said}");
    }
    let refused = bake.sandbox.exits(1, "convert a_normal.png --mesh a_low.obj").stderr;
    assert!(refused.contains("not an object-space map of that mesh"), "{refused}");
}
