//! The plain and the fast rasteriser, against geometry worked out by hand and against each other.

use std::sync::Mutex;

use gfx::Canvas;
use nalgebra::{Point3, Vector3};
use proptest::prelude::*;
use raster::{
    Batch, Camera, Film, Fragment, Lens, barycentric, centre, covered_pixels, draw, edge_function,
    fast, first_centre_from, perspective_weights,
};

const QUAD: [[u32; 3]; 2] = [[0, 1, 2], [0, 2, 3]];
const WHITE: [u8; 3] = [255; 3];

fn film(width: usize, height: usize) -> Film {
    Film { width, height, samples: 1, backdrop: [0; 3] }
}

/// Looks down on the square from (0, 0) to (`size`, `size`), one unit to a pixel.
fn from_above(size: f32) -> Camera {
    let target = Point3::new(size / 2.0, size / 2.0, 0.0);
    let lens = Lens::Orthographic { height: size };
    Camera { eye: target + Vector3::z() * 10.0, target, up: Vector3::y(), lens }
}

fn rectangle([left, bottom]: [f32; 2], [right, top]: [f32; 2], z: f32) -> [Point3<f32>; 4] {
    [[left, bottom], [right, bottom], [right, top], [left, top]].map(|[x, y]| Point3::new(x, y, z))
}

/// The picture that both loops draw.
#[track_caller]
fn draw_both(
    camera: &Camera,
    film: &Film,
    batches: &[Batch],
    shader: &(dyn Fn(&Fragment) -> Vector3<f32> + Sync),
) -> Canvas {
    let plain = draw(camera, film, batches, shader);
    assert!(plain == fast::draw_with(camera, film, batches, shader), "the two loops differ");
    plain
}

fn white(camera: &Camera, film: &Film, batch: Batch) -> Canvas {
    draw_both(camera, film, &[batch], &|_| Vector3::repeat(1.0))
}

fn covered(canvas: &Canvas) -> usize {
    canvas.pixels().iter().filter(|&&pixel| pixel == WHITE).count()
}

#[test]
fn the_edge_function_is_twice_the_signed_area() {
    assert_eq!(edge_function([0.0, 0.0], [4.0, 0.0], [1.0, 3.0]), 12.0);
    assert_eq!(edge_function([4.0, 0.0], [0.0, 0.0], [1.0, 3.0]), -12.0);
}

#[test]
fn a_triangle_covers_the_same_pixels_whichever_way_round_it_runs() {
    // The centres with x + y = 4 lie on the long edge, and belong to the triangle beyond it.
    let expected = [[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [0, 2]];
    for corners in [[[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]], [[0.0, 0.0], [0.0, 4.0], [4.0, 0.0]]] {
        assert_eq!(Vec::from_iter(covered_pixels(corners, [9, 9])), expected);
        assert_eq!(Vec::from_iter(covered_pixels(corners, [2, 1])), expected[..2]);
        assert_eq!(barycentric(corners, centre([0, 0])), [0.75, 0.125, 0.125]);
    }
}

#[test]
fn a_triangle_with_no_area_covers_nothing() {
    for corners in [[[0.5, 0.5], [2.5, 2.5], [4.5, 4.5]], [[1.5, 1.5]; 3]] {
        assert_eq!(covered_pixels(corners, [9, 9]).count(), 0);
    }
}

#[test]
fn beyond_an_edge_the_opposite_corner_has_a_negative_weight() {
    assert_eq!(barycentric([[0.0, 0.0], [4.0, 0.0], [0.0, 8.0]], [-1.0, 4.0]), [0.75, -0.25, 0.5]);
}

#[test]
fn a_centre_on_an_edge_belongs_to_the_triangle_right_of_it_or_below() {
    assert_eq!([1.4, 1.5, 1.6].map(first_centre_from), [1.0, 1.0, 2.0]);
    let corners = rectangle([0.5, 1.5], [2.5, 3.5], 0.0);
    let canvas = white(&from_above(4.0), &film(4, 4), Batch::new(&corners, &QUAD));
    assert_eq!(canvas, Canvas::from_fn(4, 4, |x, y| if x < 2 && y < 2 { WHITE } else { [0; 3] }));
}

#[test]
fn halfway_across_the_picture_is_nearer_to_the_near_corner() {
    assert_eq!(perspective_weights([1.0, 1.0, 0.0], [0.75, 0.25, 1.0]), [0.75, 0.25, 0.0]);
}

#[test]
fn only_double_sided_triangles_are_seen_from_behind() {
    let corners = rectangle([4.0, 0.0], [0.0, 4.0], 0.0);
    let batch = Batch::new(&corners, &QUAD);
    assert_eq!(covered(&white(&from_above(4.0), &film(4, 4), batch)), 0);
    let back = |fragment: &Fragment| Vector3::repeat(f32::from(!fragment.is_front()));
    let canvas =
        draw_both(&from_above(4.0), &film(4, 4), &[Batch { double_sided: true, ..batch }], &back);
    assert_eq!(covered(&canvas), 16);
}

#[test]
fn the_nearer_surface_wins_in_either_order() {
    let level = rectangle([0.0; 2], [20.0; 2], 0.0);
    let sloping = level.map(|p| Point3::new(p.x, p.y, (p.x - 13.0) / 4.0));
    for (batches, shown) in [([&level, &sloping], 1), ([&sloping, &level], 0)] {
        let batches = batches.map(|corners| Batch::new(corners, &QUAD));
        let colour = |fragment: &Fragment| Vector3::repeat(f32::from(fragment.batch == shown));
        let canvas = draw_both(&from_above(20.0), &film(20, 20), &batches, &colour);
        assert_eq!(canvas, Canvas::from_fn(20, 20, |x, _| if x >= 13 { WHITE } else { [0; 3] }));
    }
}

#[test]
fn samples_are_averaged_in_linear_light() {
    let corners = rectangle([0.0; 2], [150.5, 300.0], 0.0);
    for (samples, edge) in [(2, 188), (3, 156), (8, 188)] {
        let canvas = white(
            &from_above(300.0),
            &Film { samples, ..film(300, 300) },
            Batch::new(&corners, &QUAD),
        );
        assert_eq!(
            canvas,
            Canvas::from_fn(300, 300, |x, _| [[255, edge, 0][x.clamp(149, 151) - 149]; 3])
        );
    }
}

/// A floor at y = −1 that runs on behind the eye. The ray through a pixel, (x, y, −1), meets it at
/// a distance of −1 / y.
#[test]
fn a_clipped_floor_is_interpolated_as_rays_would_find_it() {
    let floor = [[-500.0, 500.0], [500.0, 500.0], [500.0, -500.0], [-500.0, -500.0]]
        .map(|[x, z]| Point3::new(x, -1.0, z));
    let lens = Lens::Perspective { focal_length: 1.0 };
    let camera = Camera {
        eye: Point3::origin(),
        target: Point3::new(0.0, 0.0, -1.0),
        up: Vector3::y(),
        lens,
    };
    let seen = Mutex::new(Vec::new());
    let canvas = draw_both(&camera, &film(40, 40), &[Batch::new(&floor, &QUAD)], &|fragment| {
        let [across, down] = fragment.derivatives(fragment.vertices.map(|vertex| floor[vertex].z));
        let point = fragment.interpolate(|vertex| floor[vertex].coords);
        seen.lock().unwrap().push((point, across, down));
        Vector3::repeat(1.0)
    });
    assert_eq!(canvas, Canvas::from_fn(40, 40, |_, y| if y >= 20 { WHITE } else { [0; 3] }));
    for (point, across, down) in seen.into_inner().unwrap() {
        let [x, y] = [point.x, 1.0].map(|length| length / -point.z * 20.0);
        assert!(
            [x, y].iter().all(|pixels| (pixels - pixels.floor() - 0.5).abs() < 0.01),
            "{point}"
        );
        // z = −20 / y, for a row y pixels below the horizon.
        assert!(
            across.abs() < 1e-3 && (down * y * y / 20.0 - 1.0).abs() < 0.01,
            "{across} {down} at {y}"
        );
    }
}

#[test]
fn nothing_behind_the_eye_is_drawn() {
    let corners = rectangle([-99.0; 2], [99.0; 2], 11.0);
    for lens in [Lens::Orthographic { height: 8.0 }, Lens::Perspective { focal_length: 1.0 }] {
        let batch = Batch { double_sided: true, ..Batch::new(&corners, &QUAD) };
        assert_eq!(covered(&white(&Camera { lens, ..from_above(8.0) }, &film(8, 8), batch)), 0);
    }
}

#[test]
fn a_camera_that_looks_along_its_up_still_has_axes() {
    let axes = Camera { up: Vector3::z(), ..from_above(1.0) }.axes();
    assert_eq!(axes, nalgebra::Matrix3::identity());
}

/// Twelve triangles that cross each other, some of which reach behind the eye, and a view of them.
fn tangles() -> impl Strategy<Value = (Vec<Point3<f32>>, Camera, Film)> {
    let corners =
        prop::collection::vec(prop::array::uniform3(-2.0f32..2.0).prop_map(Point3::from), 36);
    (corners, any::<bool>(), 1usize..=3).prop_map(|(corners, perspective, samples)| {
        let lens = if perspective {
            Lens::Perspective { focal_length: 0.8 }
        } else {
            Lens::Orthographic { height: 3.0 }
        };
        let camera = Camera {
            eye: Point3::new(0.2, 0.3, 1.6),
            target: Point3::origin(),
            up: Vector3::y(),
            lens,
        };
        (corners, camera, Film { samples, backdrop: [26, 26, 38], ..film(50, 21) })
    })
}

/// Six of those triangles seen from the front only, and six from both sides.
fn two_batches(corners: &[Point3<f32>]) -> [Batch<'_>; 2] {
    const SIX: [[u32; 3]; 6] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10, 11], [12, 13, 14], [15, 16, 17]];
    [
        Batch::new(&corners[..18], &SIX),
        Batch { double_sided: true, ..Batch::new(&corners[18..], &SIX) },
    ]
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(128))]

    #[test]
    fn both_loops_find_the_same_triangle_at_every_sample((corners, camera, film) in tangles()) {
        draw_both(&camera, &film, &two_batches(&corners), &|fragment| {
            Vector3::new(fragment.batch as f32, fragment.vertices[0] as f32 / 15.0, fragment.is_front().into())
        });
    }

    /// The fast loop finds a run's areas by adding steps in `f32`. So its weights are rounded in
    /// another way, which can tip a colour over to the next level.
    #[test]
    fn both_loops_interpolate_alike_to_within_one_level((corners, camera, film) in tangles()) {
        let (batches, weights) = (two_batches(&corners), |fragment: &Fragment| fragment.weights.into());
        let plain = draw(&camera, &film, &batches, weights);
        let fast = fast::draw_with(&camera, &film, &batches, &weights);
        let mut levels = plain.pixels().as_flattened().iter().zip(fast.pixels().as_flattened());
        prop_assert!(levels.all(|(&a, &b)| a.abs_diff(b) <= 1));
    }

    /// Corners lie on a grid of half pixels, so that many edges run exactly through centres.
    #[test]
    fn a_fan_covers_each_pixel_once(hub in [1u8..48, 1u8..48], cuts in [0u8..48, 0u8..48, 0u8..48, 0u8..48]) {
        let rim = [[0, 0], [cuts[0], 0], [48, 0], [48, cuts[1]], [48, 48], [cuts[2], 48], [0, 48], [0, cuts[3]], hub];
        let points = rim.map(|[x, y]| Point3::new(f32::from(x) / 2.0, f32::from(y) / 2.0, 0.0));
        let triangles: Vec<_> = (0..8).map(|i| [8, i, (i + 1) % 8]).collect();
        let count = |triangles| covered(&white(&from_above(24.0), &film(24, 24), Batch::new(&points, triangles)));
        prop_assert_eq!(count(&triangles), 24 * 24);
        prop_assert_eq!(triangles.chunks(1).map(count).sum::<usize>(), 24 * 24);
    }

    #[test]
    fn a_box_around_the_eye_has_no_gaps(target in [-1.0f32..1.0, -1.0f32..1.0, 0.1f32..1.0]) {
        let corners: Vec<_> = (0..8).map(|i| Point3::from([1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }))).collect();
        let faces = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
        let inwards: Vec<_> = faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
        let camera = Camera { eye: Point3::origin(), target: target.into(), up: Vector3::y(), lens: Lens::Perspective { focal_length: 0.3 } };
        prop_assert_eq!(covered(&white(&camera, &film(150, 37), Batch::new(&corners, &inwards))), 150 * 37);
    }

    #[test]
    fn no_corner_is_too_odd_to_draw(odd in prop::array::uniform9(prop::num::f32::ANY), perspective: bool) {
        let corners: Vec<_> = odd.chunks(3).map(Point3::from_slice).collect();
        let lens = if perspective { Lens::Perspective { focal_length: 1.0 } } else { Lens::Orthographic { height: 9.0 } };
        let batch = Batch { double_sided: true, ..Batch::new(&corners, &[[0, 1, 2]]) };
        // With corners near 10³⁸, rounding decides what is covered, and the loops need not agree.
        let (camera, film, light) = (Camera { lens, ..from_above(9.0) }, film(9, 9), |_: &Fragment| Vector3::repeat(1.0));
        for canvas in [draw(&camera, &film, &[batch], light), fast::draw_with(&camera, &film, &[batch], &light)] {
            prop_assert!(canvas.pixels().iter().all(|&pixel| pixel == WHITE || pixel == [0; 3]));
        }
    }
}
