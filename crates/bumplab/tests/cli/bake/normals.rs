//! The normal map, against answers from mathematics.

use bumplab_files::models;
use mesh::shapes;
use nalgebra::{Point2, Vector3};
use texture::Rows;

use super::shapes::*;
use super::{Bake, SIZE, WHOLE, direction, pixels, worst_degrees};

const FRONT_FACE: [[f32; 2]; 2] = [[0.0; 2], [0.5; 2]];

#[test]
fn a_sphere_inside_a_cube_gives_radial_normals() {
    for radius in [1.0, 0.8] {
        let bake = Bake::of(&moved(&ball(48), radius, [0.0; 3]), &cube(), "");
        let worst = worst_degrees(&bake.map("normal"), FRONT_FACE, |p| Some(p.coords.push(1.0)));
        assert!(worst < 0.8 && bake.number("/missed_texels") == 0.0, "{worst}");
    }
}

#[test]
fn a_mesh_onto_itself_gives_a_flat_map() {
    let hills = ground(12, |x, y| 0.3 * libm::sinf(3.0 * x) * y);
    for mesh in [ball(8), cube(), hills.with_flat_normals(), hills] {
        let bake = Bake::of(&mesh, &mesh, "");
        assert!(
            bake.sandbox.picture("a_normal.png").1.iter().all(|&pixel| pixel == [128, 128, 255])
        );
        assert!(
            bake.number("/degrees_with_map") < 0.01 && bake.stderr.is_empty(),
            "{}",
            bake.stderr
        );
    }
}

#[test]
fn a_separate_cap_that_floats_above_a_plate_wins() {
    let dome = |x: f32, y: f32| 0.15 - (x - 0.4).powi(2) - (y + 0.3).powi(2);
    let cap =
        sheet(24, |x, y| [0.4 + 0.12 * x, 0.12 * y - 0.3, dome(0.4 + 0.12 * x, 0.12 * y - 0.3)]);
    for coarse in [plate(), ground(60, |_, _| 0.0)] {
        let bake = Bake::new(&[("", &plate()), ("", &cap)], &[("", &coarse)], "");
        let expected = |p: Point2<f32>| match (p - Point2::new(0.4, -0.3)).amax() {
            ..0.11 => Some(normal_of(dome, p)),
            0.13.. => Some(Vector3::z()),
            _ => None,
        };
        assert!(worst_degrees(&bake.map("normal"), WHOLE, expected) < 1.0);
    }
}

#[test]
fn a_lid_just_above_a_plate_does_not_bleed_onto_it_beside_a_high_hill() {
    let hill = |x: f32, y: f32| bump(0.2, 0.45, x + 0.5, y);
    let lid = |cuts, ripple: f32| {
        sheet(cuts, |x, y| [0.5 + 0.45 * x, 0.8 * y, 0.04 + ripple * libm::sinf(20.0 * x)])
    };
    let coarse = [("", &between(plate(), [0.0, 0.5])), ("", &between(lid(1, 0.0), [0.5, 1.0]))];
    let map =
        Bake::new(&[("", &ground(128, hill)), ("", &lid(100, 0.008))], &coarse, "").map("normal");
    assert!(worst_degrees(&map, [[0.0; 2], [0.5, 1.0]], |p| Some(normal_of(hill, p))) < 2.0);
    // The lid's ripples lean by up to atan(0.008 × 20 / 0.45), which a texel averages down a little.
    let steepest = worst_degrees(&map, [[0.5, 0.0], [1.0; 2]], |_| Some(Vector3::z()));
    assert!((18.0..19.6).contains(&steepest), "{steepest}");
}

#[test]
fn a_dome_off_the_middle_of_a_hard_edged_cube_stays_in_place() {
    let dome = |x: f32, y: f32| 1.0 + bump(0.15, 0.3, x - 0.55, y - 0.45);
    let (mut sides, top) = (cube(), ground(160, dome));
    sides.triangles.drain(..2);
    let map = Bake::new(&[("", &sides), ("", &top)], &[("", &cube())], "").map("normal");
    let worst = worst_degrees(&map, FRONT_FACE, |p| Some(normal_of(dome, p)));
    assert!(worst < 1.5, "{worst}");
}

#[test]
fn a_texel_on_a_slanted_crease_has_each_sides_normal_by_its_area() {
    // The crease runs along x = 0.3 y, and the roof falls to both sides of it.
    let roof = sheet(2, |x, y| [2.0 * x + 0.3 * y, y, -0.1 * x.abs()]).with_flat_normals();
    let lean = Vector3::new(0.05, -0.015, 1.0).normalize().x;
    let error = |(p, rgba): (Point2<f32>, [f32; 4])| {
        let within =
            (0..1024).map(|i| [i % 32, i / 32].map(|k| (k as f32 - 15.5) / 16.0 / SIZE as f32));
        let right = within.filter(|[x, y]| p.x + x > 0.3 * (p.y + y)).count() as f32 / 1024.0;
        let found = (direction(rgba).x / lean + 1.0) / 2.0;
        (right > 0.0 && right < 1.0).then_some((found - right).abs())
    };
    // With one sample to a texel, the share would be wrong by 0.2 in the mean.
    for (options, most) in [("--bits 16", 0.11), ("--bits 16 --samples 16", 0.04)] {
        let map = Bake::of(&roof, &plate(), options).map("normal");
        let errors: Vec<f32> = pixels(&map, WHOLE).filter_map(error).collect();
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        assert!(errors.len() > SIZE && mean < most, "{mean}");
    }
}

#[test]
fn the_share_of_misses_over_a_hole_is_its_area() {
    let mut holed = ground(20, |_, _| 0.0);
    let is_in_hole =
        |&v: &u32| (holed.positions[v as usize].xy() - Point2::new(0.2, 0.1)).amax() < 0.41;
    holed.triangles =
        holed.triangles.iter().copied().filter(|t| !t.iter().all(is_in_hole)).collect();
    let bake = Bake::of(&holed, &plate(), "");
    assert!(
        (bake.number("/missed_share") - 0.16).abs() < 0.002
            && bake.stderr.contains("16.0% of the rays")
    );
    assert!(worst_degrees(&bake.map("normal"), WHOLE, |_| Some(Vector3::z())) < 0.4);
}

#[test]
fn mirrored_halves_equal_one_half_alone() {
    let mirror = nalgebra::Matrix4::new_nonuniform_scaling(&Vector3::new(-1.0, 1.0, 1.0));
    let half = moved(&plate(), 1.0, [1.0, 0.0, 0.0]);
    let fine = moved(&ground(40, |x, y| bump(0.1, 0.5, x - 0.2, y)), 1.0, [1.0, 0.0, 0.0]);
    let (other, other_fine) = (half.transformed(&mirror), fine.transformed(&mirror));
    let both = Bake::new(&[("", &other_fine), ("", &fine)], &[("", &other), ("", &half)], "");
    let alone = Bake::of(&fine, &half, "");
    assert_eq!(both.sandbox.read("a_normal.png"), alone.sandbox.read("a_normal.png"));
    assert_eq!([&both, &alone].map(|bake| bake.number("/overlapping_share")), [1.0, 0.0]);
    assert!(
        both.stderr.contains("overlap")
            && both.number("/degrees_with_map") < both.number("/degrees_without_map")
    );
}

#[test]
fn a_bent_quad_decodes_to_the_fine_normal_on_the_mesh_that_is_written() {
    let sandbox = crate::sandbox::Sandbox::new();
    let corners = "v -1 -1 0.3\nv 1 -1 -0.3\nv 1 1 0.3\nv -1 1 -0.3\nvt 0 0\nvt 0.8 0.1\nvt 1 1\nvt 0.2 0.7\n";
    sandbox.write("a_low.obj", format!("{corners}s 1\nf 1/1 2/2 3/3 4/4\n"));
    sandbox.write("a_high.obj", obj(&[("", &sheet(1, |x, y| [2.0 * x, 2.0 * y, 0.2 * x]))]));
    let bake = Bake::run(sandbox, "a_high.obj --onto a_low.obj --bits 16");
    let (map, model) = (bake.map("normal"), models::read(&bake.sandbox.path("a.glb")).unwrap());
    let mesh = &model.parts[0].mesh;
    for (triangle, &vertices) in mesh.triangles.iter().enumerate() {
        let outline = mesh::corners(&mesh.uvs, vertices).map(|uv| bake::in_texels(uv, [SIZE; 2]));
        for texel in raster::covered_pixels(outline, [SIZE; 2]) {
            let spot = bake::Spot {
                triangle,
                weights: raster::barycentric(outline, raster::centre(texel)),
            };
            let normal =
                shade::mapped_normal(spot.frame(mesh), direction(map.at(texel[0], texel[1])));
            assert!(mikk::degrees_between(normal, Vector3::new(-0.1, 0.0, 1.0)) < 0.3, "{texel:?}");
        }
    }
}

#[test]
fn the_means_of_blocks_of_bytes_follow_a_ramp_of_one_degree() {
    let steepest = 1.0_f32.to_radians();
    let ramp = |x: f32, _| -steepest * (x + 1.0).powi(2) / 4.0;
    let map = Bake::of(&ground(32, ramp), &plate(), "").map("normal");
    for block in (8..SIZE - 8).step_by(8) {
        let mean =
            (0..64).map(|i| direction(map.at(block + i % 8, 40 + i / 8)).x).sum::<f32>() / 64.0;
        // A level is 0.45°.
        let error = (mean - steepest * (block + 4) as f32 / SIZE as f32).to_degrees();
        assert!(error.abs() < 0.03, "{error} at {block}");
    }
}

#[test]
fn no_mip_level_shows_a_seam() {
    let mut island = plate();
    island.uvs.iter_mut().for_each(|uv| *uv = *uv * 0.2 + Point2::new(0.13, 0.57).coords);
    let map = Bake::of(&ground(1, |x, _| 0.1 * x), &island, "").map("normal");
    assert!(worst_degrees(&map, WHOLE, |_| Some(Vector3::new(-0.1, 0.0, 1.0))) < 0.6);
}

#[test]
fn the_fine_meshs_own_normal_map_counts_and_only_the_glb_keeps_green_up() {
    let sandbox = crate::samples::samples();
    sandbox.write("a.mtl", "newmtl wall\nnorm wall_normal.png\n");
    sandbox.write("a_high.obj", obj(&[("mtllib a.mtl\nusemtl wall", &plate())]));
    sandbox.write("a_low.obj", obj(&[("", &shapes::plane())]));
    let bake = Bake::run(sandbox, "a_high.obj --onto a_low.obj --samples 1 --to-green down");
    let (own, baked) =
        (bake.sandbox.picture("wall_normal.png").1, bake.sandbox.picture("a_normal.png").1);
    let flipped: Vec<_> = own.iter().map(|&[red, green, blue]| [red, 255 - green, blue]).collect();
    assert!(bumplab_testkit::Difference::between(&flipped, &baked).max() <= 2);
    bake.sandbox.ok("check a.glb");
}

#[test]
fn a_reach_or_a_cage_can_leave_a_floating_piece_out() {
    let floater = moved(&ground(1, |x, _| 0.2 * x), 0.3, [0.0, 0.0, 0.3]);
    let bake = Bake::new(&[("", &plate()), ("", &floater)], &[("", &plate())], "");
    bake.sandbox.write("cage.obj", obj(&[("", &ground(1, |_, _| 0.1))]));
    let steepest = |options: &str| {
        bake.sandbox
            .ok(&format!("bake a_high.obj --onto a_low.obj --size {SIZE} --force {options}"));
        worst_degrees(&bake.map("normal"), WHOLE, |_| Some(Vector3::z())).round()
    };
    assert_eq!(
        ["--reach 0.1", "--reach 3%", "--cage cage.obj", "--reach 0.5"].map(steepest),
        [0.0, 0.0, 0.0, 12.0]
    );
    let refused =
        bake.sandbox.exits(1, "bake a_high.obj --onto a_low.obj --cage a_high.obj --force");
    assert!(refused.stderr.contains("no cage"));
}
