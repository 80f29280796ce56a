//! Whole pictures of scenes whose answers are known.

use bumplab_render::{Camera, Lens, Renderer, Shot, Technique};
use bumplab_scene::{Map, Material, Part, Role, Scene};
use gfx::{Canvas, to_rgb};
use mesh::{Mesh, shapes};
use nalgebra::{Matrix3, Matrix4, Point2, Point3, Vector3};
use texture::{Green, Grid, Normal, Texel, srgb_to_linear};

fn matt() -> Material {
    Material { gloss: 0.0, ..Material::white() }
}

fn one_normal(rgb: [f32; 3]) -> Material {
    let normal = Normal::pack(*encode::decode(rgb.into()));
    matt().with(Role::Normal, Map::new(Grid::new(1, 1, vec![normal])))
}

fn relief(heights: Grid<f32>, depth: f32) -> Material {
    Material { depth, ..matt() }.with(Role::Height, Map::new(heights))
}

/// Smooth bumps with no symmetry, as a function of UV.
fn hills(uv: Point2<f32>) -> f32 {
    let wave = |turns: f32| libm::sinf(turns * std::f32::consts::TAU);
    0.5 + 0.3 * wave(2.0 * uv.x + uv.y) + 0.2 * wave(3.0 * uv.y - uv.x + 0.2)
}

fn map_of(height: impl Fn(Point2<f32>) -> f32 + Sync) -> Grid<f32> {
    Grid::from_fn(128, 128, |x, y| height(Point2::new(x as f32 + 0.5, 127.5 - y as f32) / 128.0))
}

/// The plane, with other UVs.
fn plane_with(uv: impl Fn(Point2<f32>) -> Point2<f32>) -> Mesh {
    let plane = shapes::plane();
    Mesh { uvs: plane.uvs.iter().copied().map(uv).collect(), ..plane }.with_frames()
}

/// A parallel view of the origin in which two units fill the picture.
fn from(eye: [f32; 3], side: usize) -> Shot {
    let (eye, lens) = (Point3::from(eye) * 5.0, Lens::Orthographic { height: 2.0 });
    let camera = Camera { eye, target: Point3::origin(), up: Vector3::y(), lens };
    Shot {
        samples: 1,
        backdrop: [0; 3],
        to_light: Vector3::new(0.48, 0.36, 0.8),
        ..Shot::through(camera, [side; 2])
    }
}

fn draw(mesh: Mesh, material: Material, technique: Technique, shot: &Shot) -> Canvas {
    draw_parts(vec![Part::new(mesh, material)], technique, shot)
}

fn draw_parts(parts: Vec<Part>, technique: Technique, shot: &Shot) -> Canvas {
    Renderer::for_each(&Scene { parts }, &[technique], 40_000)[0].draw(shot)
}

/// n · l at a pixel of a white, matt surface.
fn diffuse(canvas: &Canvas, x: usize, y: usize) -> f32 {
    (srgb_to_linear(f32::from(canvas.get(x, y)[0]) / 255.0) - 0.15) / 0.85
}

/// The mean difference in levels, over the middle half of two pictures.
fn apart(a: &Canvas, b: &Canvas) -> f32 {
    let middle = a.width() / 4..a.width() * 3 / 4;
    let pixels = middle.clone().flat_map(|y| middle.clone().map(move |x| (x, y)));
    pixels.map(|(x, y)| f32::from(a.get(x, y)[0].abs_diff(b.get(x, y)[0]))).sum::<f32>()
        / middle.len().pow(2) as f32
}

#[test]
fn the_labs_map_gives_the_labs_diffuse_term() {
    let lab = genmap::normal_map();
    let texel = |x, y| {
        Normal::pack(Green::Down.orient(*encode::decode(Vector3::from(lab.get(x, y)).cast())))
    };
    let material = matt().with(Role::Normal, Map::new(Grid::from_fn(128, 128, texel)));
    let shot = Shot { to_light: Vector3::new(0.0, -0.3, 0.8), ..from([0.0, 0.0, 1.0], 128) };
    let picture = draw(shapes::plane(), material, Technique::Normal, &shot);
    for (x, y) in (0..128 * 128).map(|i| (i % 128, i / 128)) {
        let expected =
            genmap::normal_at(x, y).dot(&Vector3::new(0.0, 0.3, 0.8).normalize()).max(0.0);
        assert!((diffuse(&picture, x, y) - expected).abs() < 0.01, "({x}, {y})");
    }
}

#[test]
fn turning_object_light_and_camera_together_changes_nothing() {
    let turn = Matrix3::new(2.0, -1.0, 2.0, 2.0, 2.0, -1.0, -1.0, 2.0, 2.0) / 3.0;
    let material = Material { gloss: 0.3, ..relief(map_of(hills), 0.1) };
    let mut shot = Shot { shadows: true, ..from([0.3, 0.2, 0.6], 96) };
    shot.camera.lens = Shot::LENS;
    let camera = Camera { eye: turn * shot.camera.eye, up: turn * shot.camera.up, ..shot.camera };
    let turned = Shot { camera, to_light: turn * shot.to_light, ..shot };
    for technique in [Technique::Texture, Technique::Normal, Technique::Parallax] {
        let before = draw(shapes::torus(16), material.clone(), technique, &shot);
        let after = draw(
            shapes::torus(16).transformed(&turn.to_homogeneous()),
            material.clone(),
            technique,
            &turned,
        );
        assert!(apart(&before, &after) < 0.05, "{technique:?}");
    }
}

/// The map is redrawn under each layout so that the surface stays the same.
#[test]
fn mirrored_rotated_stretched_and_sheared_uvs_light_alike() {
    let shot = from([0.5, -0.4, 1.0], 96);
    let layouts = [
        [-1.0, 0.0, 0.0, 1.0],
        [0.0, 1.0, -1.0, 0.0],
        [0.0, 1.0, 1.0, 0.0],
        [2.0, 0.0, 0.0, 1.0],
        [1.0, 1.0, 0.0, 1.0],
    ];
    for technique in [Technique::Normal, Technique::Parallax] {
        for layout in layouts.map(|rows| nalgebra::Matrix2::from_row_slice(&rows)) {
            let (back, surface) = (layout.try_inverse().unwrap(), |uv: Point2<f32>| {
                hills(Point2::new(uv.x * 2.0, uv.y))
            });
            let expected = draw(shapes::plane(), relief(map_of(surface), 0.08), technique, &shot);
            let picture = draw(
                plane_with(|uv| layout * uv),
                relief(map_of(|uv| surface(back * uv)), 0.08),
                technique,
                &shot,
            );
            assert!(
                apart(&picture, &expected) < 1.0,
                "{technique:?} {layout}: {}",
                apart(&picture, &expected)
            );
        }
    }
}

#[test]
fn a_normal_map_leans_the_way_that_its_uvs_run() {
    let shot = from([0.0, 0.0, 1.0], 4);
    // (0.6, 0, 0.8) and (0, 0.6, 0.8) in tangent space.
    let (red, green) = ([204.0, 127.5, 229.5], [127.5, 204.0, 229.5]);
    for (layout, texel, world) in [
        ([1.0, 1.0], red, [0.6, 0.0]),
        ([-1.0, -1.0], red, [-0.6, 0.0]),
        ([-1.0, 1.0], red, [-0.6, 0.0]),
        ([-1.0, 1.0], green, [0.0, 0.6]),
        ([1.0, -1.0], green, [0.0, -0.6]),
    ] {
        let mesh = plane_with(|uv| Point2::new(uv.x * layout[0], uv.y * layout[1]));
        let lit = diffuse(&draw(mesh, one_normal(texel), Technique::Normal, &shot), 1, 1);
        assert!(
            (lit - Vector3::new(world[0], world[1], 0.8).dot(&shot.to_light)).abs() < 0.01,
            "{layout:?}"
        );
    }
}

#[test]
fn a_flat_map_shows_no_seam_on_a_uv_mirror() {
    let shot = Shot { to_light: Vector3::new(0.96, 0.0, 0.28), ..from([0.0, 0.0, 1.0], 4) };
    for flat in [[128.0, 128.0, 255.0], [127.0, 127.0, 255.0]] {
        let [plain, mirrored] = [1.0, -1.0].map(|sign| {
            let mesh = plane_with(|uv| Point2::new(uv.x * sign, uv.y));
            libm::acosf(diffuse(&draw(mesh, one_normal(flat), Technique::Normal, &shot), 1, 1))
                .to_degrees()
        });
        // 0.45°, and one level of the picture.
        assert!((plain - mirrored).abs() < 0.45 + 0.35, "{plain} {mirrored}");
    }
}

#[test]
fn parallax_shows_a_dot_where_a_lowered_plane_does() {
    let dot = Grid::from_fn(64, 64, |x, y| {
        [if (28..36).contains(&x) && (28..36).contains(&y) { 255 } else { 0 }; 4]
    });
    // Heights above white are not cut off.
    for (height, lowered) in [(0.0, -0.2), (1.5, 0.1)] {
        let material =
            relief(Grid::new(1, 1, vec![height]), 0.2).with(Role::Colour, Map::new(dot.clone()));
        for eye in [[1.0, 0.0, 1.0], [-1.0, 0.0, 1.0], [0.0, 1.0, 1.0], [0.0, -1.0, 1.0]] {
            let real =
                shapes::plane().transformed(&Matrix4::new_translation(&(Vector3::z() * lowered)));
            let expected = draw(real, material.clone(), Technique::Texture, &from(eye, 64));
            for mesh in [shapes::plane(), plane_with(|uv| Point2::new(1.0 - uv.x, uv.y))] {
                let show = |technique| {
                    apart(
                        &draw(mesh.clone(), material.clone(), technique, &from(eye, 64)),
                        &expected,
                    )
                };
                assert!(
                    show(Technique::Parallax) < 0.02 && show(Technique::Displace) < 0.02,
                    "{eye:?}"
                );
                assert!(show(Technique::Normal) > 5.0);
            }
        }
    }
}

#[test]
fn white_stands_out_in_every_technique() {
    let square =
        Grid::from_fn(16, 16, |x, y| f32::from((4..12).contains(&x) && (4..12).contains(&y)));
    let shot = Shot { to_light: Vector3::new(-0.8, 0.0, 0.6), ..from([0.0, 0.0, 1.0], 64) };
    for technique in [Technique::Normal, Technique::Parallax, Technique::Displace] {
        let picture = draw(shapes::plane(), relief(square.clone(), 0.2), technique, &shot);
        let [left, top, right] = [16, 32, 48].map(|x| diffuse(&picture, x, 32));
        assert!(
            left > 0.9 && (top - 0.6).abs() < 0.01 && right < 0.1,
            "{technique:?}: {left} {top} {right}"
        );
    }
}

#[test]
fn parallax_is_near_to_displacement_and_normal_mapping_is_not() {
    let shot = from([0.8, 0.3, 1.0], 96);
    let [_, normal, parallax, real] = Technique::ALL
        .map(|technique| draw(shapes::plane(), relief(map_of(hills), 0.15), technique, &shot));
    let [normal, parallax] = [normal, parallax].map(|picture| apart(&picture, &real));
    assert!(parallax < 0.2 && normal > 5.0, "{parallax} {normal}");
}

#[test]
fn a_step_casts_a_shadow_as_long_as_it_is_high() {
    let step = map_of(|uv| f32::from(uv.x < 0.5));
    let shot = Shot {
        shadows: true,
        to_light: Vector3::new(-1.0, 0.0, 1.0),
        ..from([0.0, 0.0, 1.0], 100)
    };
    let picture = draw(shapes::plane(), relief(step, 0.4), Technique::Parallax, &shot);
    let lit = [25, 55, 67, 72].map(|x| (diffuse(&picture, x, 50) * 10.0).round());
    assert_eq!(lit, [7.0, 0.0, 0.0, 7.0]);
}

#[test]
fn a_double_sided_surface_is_lit_from_behind_with_its_normal_reversed() {
    let shot = Shot { to_light: Vector3::new(-0.6, 0.0, -0.8), ..from([0.0, 0.0, -1.0], 4) };
    let material = one_normal([204.0, 127.5, 229.5]);
    assert_eq!(draw(shapes::plane(), material.clone(), Technique::Normal, &shot).get(1, 1), [0; 3]);
    let picture = draw(
        shapes::plane(),
        Material { double_sided: true, ..material },
        Technique::Normal,
        &shot,
    );
    assert_eq!(picture.get(1, 1), [255; 3]);
}

#[test]
fn holes_show_the_part_behind_and_colours_multiply() {
    let left_half = Grid::from_fn(8, 1, |x, _| [255, 0, 255, if x < 4 { 255 } else { 0 }]);
    let material = Material { alpha: bumplab_scene::Alpha::Mask(0.5), ..matt() }
        .with(Role::Colour, Map::new(left_half));
    let mut front = Part::new(shapes::plane(), material);
    front.colour_uvs = front.mesh.uvs.iter().map(|uv| Point2::new(1.0 - uv.x, uv.y)).collect();
    front.colours = vec![Vector3::new(0.0, 1.0, 1.0); 4];
    let lowered = shapes::plane().transformed(&Matrix4::new_translation(&-Vector3::z()));
    let bare = Mesh { uvs: Vec::new(), tangents: Vec::new(), ..lowered };
    let back =
        Part::new(bare, Material { colour: Vector3::y(), ..one_normal([255.0, 128.0, 128.0]) });
    let shot = Shot { to_light: Vector3::z(), ..from([0.0, 0.0, 1.0], 16) };
    for technique in Technique::ALL {
        let picture = draw_parts(vec![front.clone(), back.clone()], technique, &shot);
        assert_eq!(
            picture,
            Canvas::from_fn(16, 16, |x, _| if x < 8 { [0, 255, 0] } else { [0, 0, 255] })
        );
    }
}

#[test]
fn a_distant_chequerboard_is_half_as_bright_in_linear_light() {
    let checks = Grid::from_fn(256, 256, |x, y| [((x + y) % 2 * 255) as u8; 4]);
    let shot = Shot { to_light: Vector3::z(), ..from([0.0, 0.0, 1.0], 37) };
    let picture = draw(
        shapes::plane(),
        matt().with(Role::Colour, Map::new(checks)),
        Technique::Texture,
        &shot,
    );
    assert!(apart(&picture, &Canvas::new(37, 37, to_rgb([187.5; 3]))) <= 1.0);
}

#[test]
fn the_default_shot_fills_the_picture_and_cuts_nothing_off() {
    for (scale, size) in [(1e-4, [90, 30]), (1.0, [30, 90]), (1e5, [60, 60])] {
        let place = Matrix4::new_translation(&Vector3::repeat(7.0)).append_scaling(scale);
        let scene = Scene { parts: vec![Part::new(shapes::cube().transformed(&place), matt())] };
        let shot = Shot::of(&scene, size);
        let projection = shot.camera.projection(size[0], size[1]);
        let corners =
            scene.parts[0].mesh.positions.iter().map(|&corner| projection.project(corner));
        let reach = corners
            .flat_map(|p| [p.x / size[0] as f32, p.y / size[1] as f32])
            .fold(0.0, |most, share| (share - 0.5).abs().max(most));
        assert!((0.4..0.5).contains(&reach), "{reach}");
        assert_ne!(
            Renderer::new(&scene, Technique::Normal).draw(&shot).get(size[0] / 2, size[1] / 2),
            shot.backdrop
        );
    }
}
