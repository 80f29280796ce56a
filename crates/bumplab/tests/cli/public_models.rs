//! Published models, in every command.

use bumplab_files::models;
use bumplab_testkit::{Difference, shared};
use nalgebra::Vector2;

use crate::models::{png, shared_models};
use crate::sandbox::Sandbox;

#[test]
#[ignore = "needs the public files"]
fn in_public_files_every_shared_model_renders_and_valid_tangents_do_not_change_its_picture() {
    let sandbox = Sandbox::new();
    for model in shared_models() {
        for args in [
            ["render", &model, "-o", "before.png", "--size=200"],
            ["tangents", &model, "-o", "a.glb", "--force"],
        ] {
            let outcome = sandbox.run(&args);
            assert!(outcome.code == Some(0) && !outcome.stderr.contains("warning"), "{outcome:?}");
        }
        assert!(!sandbox.run(&["check", "a.glb"]).stdout.contains("[not-mikktspace]"), "{model}");
        sandbox.ok("render a.glb -o after.png --size 200");
        let [before, after] = ["before.png", "after.png"].map(|name| sandbox.picture(name).1);
        assert!(before.iter().filter(|&pixel| *pixel != before[0]).count() > 2000, "{model}");
        assert!(Difference::between(&before, &after).max() <= 1, "{model}");
    }
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_mapped_bumps_are_lit_from_the_same_side_as_real_ones_in_every_cell() {
    // Of each four columns, the first has real domes.
    const COLUMNS: [f32; 8] = [-1.275, -0.955, -0.629, -0.291, 0.3, 0.62, 0.941, 1.264];
    const TOP_LEFT: Vector2<f32> = Vector2::new(-1.425, 1.047);
    const WIDTH: f32 = 2.839;
    let (sandbox, model) = (
        Sandbox::new(),
        shared("data/models/NormalTangentMirrorTest/NormalTangentMirrorTest.gltf"),
    );
    sandbox.write("grey.png", png(1, |_, _| [180; 3]));
    let model = model.to_str().unwrap();
    assert_eq!(sandbox.run(&["tangents", model, "-o", "ours.glb", "--replace"]).code, Some(0));

    for (model, light) in
        [model, "ours.glb"].into_iter().flat_map(|model| [(model, "2,1,2"), (model, "-1,2,2")])
    {
        let view = "-o a.png --size 600 --fov 0 --eye 0,0,5 --target 0,0,0 --background 000000 --color grey.png --gloss 0.15 --light";
        let args: Vec<_> =
            ["render", model].into_iter().chain(view.split(' ')).chain([light]).collect();
        assert_eq!(sandbox.run(&args).code, Some(0));
        let (size, pixels) = sandbox.picture("a.png");
        let drawn = || (0..pixels.len()).filter(|&index| pixels[index] != [0; 3]);
        let (top, left) =
            (drawn().next().unwrap() / size, drawn().map(|index| index % size).min().unwrap());
        let scale = (drawn().map(|index| index % size).max().unwrap() + 1 - left) as f32 / WIDTH;

        // The direction in which a dome is brighter.
        let lit_side = |x: f32, y: f32| {
            let [column, row] =
                [left as f32 + (x - TOP_LEFT.x) * scale, top as f32 + (TOP_LEFT.y - y) * scale]
                    .map(|at| at as i32);
            let offsets = (-10..=10)
                .flat_map(|dx| (-10..=10).map(move |dy| (dx, dy)))
                .filter(|(dx, dy)| dx * dx + dy * dy <= 100);
            let level = |dx: i32, dy: i32| {
                f32::from(pixels[(row - dy) as usize * size + (column + dx) as usize][0])
            };
            offsets
                .map(|(dx, dy)| Vector2::new(dx as f32, dy as f32) * level(dx, dy))
                .sum::<Vector2<f32>>()
                .normalize()
        };
        for (y, cell) in
            [0.8, 0.4, 0.0, -0.4, -0.8].into_iter().flat_map(|y| (0..8).map(move |cell| (y, cell)))
        {
            let (real, mapped) = (lit_side(COLUMNS[cell / 4 * 4], y), lit_side(COLUMNS[cell], y));
            assert!(
                real.dot(&mapped) > 0.995,
                "{model}, column {cell} at {y}: {mapped:?} against {real:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_displaced_spot_is_watertight() {
    let (sandbox, spot) = (Sandbox::new(), shared("data/models/spot/spot_quadrangulated.obj"));
    sandbox.write("height.png", png(64, |x, y| [((x * 37 + y * y) % 256) as u8; 3]));
    for out in ["a.glb", "a.obj"] {
        let args = [
            "displace",
            spot.to_str().unwrap(),
            "--height",
            "height.png",
            "--triangles",
            "50000",
            "-o",
            out,
        ];
        assert_eq!(sandbox.run(&args).code, Some(0));
        let mesh = models::read(&sandbox.path(out)).unwrap().parts.remove(0).mesh;
        assert!(mesh.triangles.len() > 20_000 && mesh.open_edges() == 0);
    }
}
