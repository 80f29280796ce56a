//! Finding a photo's joints, and making it repeat.

use bumplab_maps::Precision::{Eight, Float};
use bumplab_maps::{Image, Role, has_pale_joints};
use texture::{Grid, Rows};

use crate::pictures::{hills, image, normal_map, normals};

/// From 0 to 1, with no pattern.
fn speckle(x: usize, y: usize) -> f32 {
    (libm::sin(x as f64 * 12.9898 + y as f64 * 78.233) * 43_758.545).rem_euclid(1.0) as f32
}

/// A wall of so many courses, turned by an angle, in which the bricks have a brightness of 0.4.
fn wall(side: usize, courses: f32, degrees: f32, mortar: f32) -> Grid<f32> {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Grid::from_fn(side, side, |x, y| {
        let [u, v] = [x, y].map(|place| place as f32 / side as f32 * courses);
        let (along, down) = (u * cos - v * sin, u * sin + v * cos);
        let along = along + 1.5 * down.floor();
        let is_joint = down.rem_euclid(1.0) < 0.16 || along.rem_euclid(3.0) < 0.16;
        (if is_joint { mortar } else { 0.4 }) + 0.1 * speckle(x, y)
    })
}

#[test]
fn pale_mortar_is_found_near_and_far_and_at_any_angle_and_dark_mortar_is_not() {
    for (side, courses, degrees) in
        [(128, 8.0, 0.0), (700, 5.0, 0.0), (400, 24.0, 0.0), (400, 12.0, 5.0), (400, 12.0, 40.0)]
    {
        assert!(has_pale_joints(&wall(side, courses, degrees, 0.7)), "{courses} at {degrees}°");
        assert!(!has_pale_joints(&wall(side, courses, degrees, 0.1)), "{courses} at {degrees}°");
    }
}

#[test]
fn pale_pebbles_and_noise_are_no_joints() {
    let pebbles =
        Grid::from_fn(384, 384, |x, y| if speckle(x / 6, y / 6) > 0.9 { 0.9 } else { 0.3 });
    assert!(!has_pale_joints(&pebbles));
    assert!(!has_pale_joints(&Grid::from_fn(384, 384, speckle)));
}

const SIZE: [usize; 2] = [400, 300];

/// Blotches and grain that do not repeat, lit from the lower right.
fn lamplit(x: usize, y: usize) -> f32 {
    let lamp = 0.3 * x as f32 / 400.0 + 0.2 * y as f32 / 300.0;
    0.2 + lamp + 0.03 * hills(x as f32 * 0.9, y as f32 * 1.1) + 0.1 * speckle(x, y)
}

fn tiled(role: Role, value: impl Fn(usize, usize) -> f32) -> Grid<f32> {
    image(SIZE, Float, |x, y| [value(x, y); 3]).tiled(role).unwrap().to_grid(|[v, ..]| v).unwrap()
}

/// The root mean square of the steps into each column or, along `axis` 1, into each row. The first
/// is the step across the seam.
fn steps(picture: &Grid<f32>, axis: usize) -> Vec<f32> {
    let (length, lines) = (picture.size()[axis], picture.size()[1 - axis]);
    let at = |i, line| if axis == 0 { picture.get(i, line) } else { picture.get(line, i) };
    let step = |i, line| (at(i, line) - at((i + length - 1) % length, line)).powi(2);
    (0..length)
        .map(|i| ((0..lines).map(|line| step(i, line)).sum::<f32>() / lines as f32).sqrt())
        .collect()
}

#[test]
fn a_tiled_picture_has_no_step_at_its_seam_and_no_band_of_lost_detail() {
    let (before, after) = (Grid::from_fn(400, 300, lamplit), tiled(Role::Colour, lamplit));
    for axis in 0..2 {
        let (before, after) = (steps(&before, axis), steps(&after, axis));
        let usual = before[150];
        assert!(before[0] > 4.0 * usual);
        assert!(after.iter().all(|&step| step < 1.25 * usual), "{after:?}");
        // Two pictures seen through each other have 0.7 of the grain of one.
        let is_faint = |&&step: &&f32| step < 0.75 * usual;
        assert!(after.iter().filter(is_faint).count() <= 3, "{after:?}");
    }
}

#[test]
fn all_maps_of_one_size_are_tiled_alike() {
    // Only if the picture plays no part in the cut is the result of a sum the sum of the results.
    let other = |x, y| speckle(y, x / 3);
    let sum = tiled(Role::Colour, |x, y| lamplit(x, y) + other(x, y));
    let [first, second] = [tiled(Role::Colour, lamplit), tiled(Role::Height, other)];
    let errors = Grid::from_fn(400, 300, |x, y| sum.get(x, y) - first.get(x, y) - second.get(x, y));
    assert!(errors.texels().iter().all(|error| error.abs() < 1e-5));
}

#[test]
fn a_mirrored_normal_leans_the_other_way() {
    // Level ground, but for a slope in the last 20 columns. Its mirror image slopes back.
    let map = normal_map(SIZE, Eight, &|x, _| (x - 380.0).max(0.0)).tiled(Role::Normal).unwrap();
    let map = normals(&map);
    let leans: Vec<_> = (0..300).map(|y| map.get(1, y).x).collect();
    assert!(leans.iter().all(|&x| x > -0.01) && leans.iter().any(|&x| x > 0.7), "{leans:?}");
}

#[test]
fn a_picture_of_one_colour_is_tiled_into_itself_at_any_size() {
    for size in [[1, 1], [1, 9], [2, 3], [300, 2]] {
        let plain: Image = image(size, Eight, |_, _| [0.8, 0.4, 0.2, 0.6]);
        assert_eq!(plain.clone().tiled(Role::Colour).unwrap(), plain);
    }
}
