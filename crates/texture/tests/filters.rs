//! Filters, mip chains and resizing, against what the arithmetic must give.

use gfx::{to_byte, to_rgb};
use nalgebra::{Point2, Vector2, Vector3};
use proptest::prelude::*;
use texture::{
    Colour, Filter, Footprint, Grid, MeanNormal, Mips, Normal, Sampler, SrgbTable, Texel, Wrap,
    bilinear, linear_to_srgb, mip_level, renormalise, resize, texel_position,
};

const WRAPS: [Wrap; 3] = [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror];

fn mips(grid: &Grid<f32>, wrap: Wrap, filter: Filter) -> Mips<f32> {
    Mips::new(grid, Sampler { wrap: [wrap; 2], filter })
}

fn normal(rgb: [u8; 3]) -> Normal {
    Normal::pack(renormalise(Vector3::from(rgb).map(|c| f32::from(c) / 127.5 - 1.0)))
}

fn bytes(normal: Normal) -> [u8; 3] {
    to_rgb(normal.value().map(|c| (c + 1.0) * 127.5))
}

fn speckles(width: usize, height: usize) -> Grid<f32> {
    Grid::from_fn(width, height, |x, y| ((x * 7 + y * y * 3 + x * y) % 11) as f32 / 10.0)
}

fn mean(grid: &Grid<f32>) -> f32 {
    grid.texels().iter().sum::<f32>() / grid.texels().len() as f32
}

#[test]
fn texel_centres_lie_half_a_texel_in() {
    assert_eq!([0.0, 0.125, 0.875].map(|u| texel_position(u, 4.0)), [-0.5, 0.0, 3.0]);
}

#[test]
fn bilinear_weighs_each_corner_by_the_opposite_area() {
    assert_eq!(bilinear([[0.0, 16.0], [32.0, 160.0]], 0.25, 0.5), 16.0 / 8.0 + 32.0 * 0.375 + 20.0);
}

#[test]
fn v_points_up_the_image() {
    let map = mips(&Grid::new(1, 2, vec![1.0, 0.0]), Wrap::Clamp, Filter::Bilinear);
    assert_eq!([0.75, 0.25].map(|v| map.sample(Point2::new(0.5, v), 0.0)), [1.0, 0.0]);
}

#[test]
fn nearest_shows_squares_up_close_and_the_mean_from_afar() {
    let map = mips(&Grid::new(2, 1, vec![0.0, 1.0]), Wrap::Repeat, Filter::Nearest);
    let at = |u, level| map.sample(Point2::new(u, 0.5), level);
    assert_eq!(
        [at(0.01, -1.0), at(0.49, -1.0), at(0.51, -1.0), at(0.2, 1.0)],
        [0.0, 0.0, 1.0, 0.5]
    );
}

#[test]
fn trilinear_mixes_two_levels() {
    let map = mips(&Grid::new(2, 1, vec![0.0, 1.0]), Wrap::Clamp, Filter::Trilinear);
    let at = |level| map.sample(Point2::new(0.25, 0.5), level);
    assert_eq!([-3.0, 0.0, 0.5, 1.0, 9.0].map(at), [0.0, 0.0, 0.25, 0.5, 0.5]);
}

#[test]
fn the_level_follows_the_longer_side_of_a_pixel() {
    assert_eq!(mip_level(Vector2::new(1.0, 0.0), Vector2::new(0.0, 8.0)), 3.0);
    assert_eq!(mip_level(Vector2::new(0.25, 0.0), Vector2::zeros()), -2.0);
    assert!((mip_level(Vector2::new(3.0, 4.0), Vector2::zeros()) - 2.322).abs() < 0.05);
}

#[test]
fn opposed_normals_average_to_a_flat_one_of_unit_length() {
    let (right, left) = (normal([204, 128, 230]), normal([51, 128, 230]));
    let map = Mips::new(&Grid::new(2, 2, vec![right, left, right, left]), Sampler::default());
    assert_eq!(bytes(map.level(1).get(0, 0)), [128, 128, 255]);
    assert!((map.sample(Point2::new(0.5, 0.5), 0.0).norm() - 1.0).abs() < 1e-6);
    assert_eq!(renormalise(Vector3::zeros()), Vector3::z());
}

#[test]
fn a_footprint_is_measured_in_the_texels_of_each_axis() {
    let footprint = Footprint { across: Vector2::new(0.25, 0.0), down: Vector2::new(0.0, 0.125) };
    // Its longer side covers 16 texels of the first texture, and 8 of the second.
    assert_eq!([[64.0, 4.0], [4.0, 64.0]].map(|size| footprint.level(size)), [4.0, 3.0]);
}

#[test]
fn a_footprint_two_stripes_wide_sees_their_mean() {
    let map = mips(&Grid::from_fn(8, 8, |x, _| (x % 2) as f32), Wrap::Repeat, Filter::Trilinear);
    let on_a_white_stripe = |texels: f32| {
        let footprint =
            Footprint { across: Vector2::new(texels / 8.0, 0.0), ..Footprint::default() };
        map.sample_footprint(Point2::new(1.5 / 8.0, 0.5), footprint)
    };
    assert_eq!([1.0, 2.0].map(on_a_white_stripe), [1.0, 0.5]);
}

#[test]
fn the_mean_of_normals_that_lean_every_way_is_as_long_as_the_cosine_of_their_tilt() {
    // Each square of four texels is a pyramid whose faces have the sine 0.6 and the cosine 0.8.
    let faces = [[0.6, 0.0, 0.8], [-0.6, 0.0, 0.8], [0.0, 0.6, 0.8], [0.0, -0.6, 0.8]];
    let pyramids = Grid::from_fn(12, 20, |x, y| MeanNormal(faces[x % 2 + y % 2 * 2].into()));
    let map = Mips::new(&pyramids, Sampler::default());
    let at = |level| map.sample(Point2::new(0.5 / 12.0, 1.0 - 0.5 / 20.0), level);
    assert!((at(0.0) - Vector3::new(0.6, 0.0, 0.8)).norm() < 1e-5);
    assert!((at(0.5) - Vector3::new(0.3, 0.0, 0.8)).norm() < 1e-5);
    for level in [1.0, 2.0, 2.5, 3.0, 4.0] {
        assert!((at(level) - Vector3::new(0.0, 0.0, 0.8)).norm() < 1e-5, "level {level}");
    }
}

#[test]
fn a_flat_map_stays_flat_at_all_seven_levels() {
    let map = Mips::new(&Grid::from_fn(64, 64, |_, _| normal([128, 128, 255])), Sampler::default());
    assert_eq!(map.levels(), 7);
    for level in 0..7 {
        assert!(map.level(level).texels().iter().all(|&texel| bytes(texel) == [128, 128, 255]));
    }
}

#[test]
fn black_and_white_average_to_half_the_light() {
    let texels = [[0; 3], [255; 3]].map(Colour::from_srgb());
    let map = Mips::new(&Grid::new(2, 1, texels.into()), Sampler::default());
    for light in [map.level(1).get(0, 0).value(), map.sample(Point2::new(0.5, 0.5), 0.0)] {
        assert!((light - Vector3::repeat(0.5)).amax() < 1e-3, "{light}");
    }
}

#[test]
fn every_srgb_byte_survives_a_texel_and_the_table() {
    for byte in 0..=255 {
        let (rgb, mut pixel) = ([byte, 255 - byte, byte / 2], [[0; 3]]);
        let light = Colour::from_srgb()(rgb).value();
        SrgbTable::get().encode(&[[light.x], [light.y], [light.z]], &mut pixel);
        assert_eq!((pixel[0], to_byte(linear_to_srgb(light.x) * 255.0)), (rgb, byte));
    }
}

#[test]
fn growing_interpolates_linearly() {
    let grown = resize(&Grid::new(2, 1, vec![0.0, 1.0]), [4, 1], [Wrap::Clamp; 2]);
    assert_eq!(grown.texels(), [0.0, 0.25, 0.75, 1.0]);
}

#[test]
fn coordinates_that_are_no_numbers_read_some_texel() {
    for (wrap, odd) in
        WRAPS.into_iter().flat_map(|wrap| [f32::NAN, f32::INFINITY, -1e30].map(|x| (wrap, x)))
    {
        let value =
            mips(&speckles(5, 3), wrap, Filter::Trilinear).sample(Point2::new(odd, odd), odd);
        assert!((0.0..=1.0).contains(&value));
    }
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(256))]

    #[test]
    fn sampling_is_the_plain_sum_over_four_wrapped_texels(
        width in 1usize..9, height in 1usize..9, wrap in 0usize..3, u in -3.0f32..3.0, v in -3.0f32..3.0,
    ) {
        let (grid, wrap) = (speckles(width, height), WRAPS[wrap]);
        let (x, y) = (u * width as f32 - 0.5, (1.0 - v) * height as f32 - 0.5);
        let term = |[dx, dy]: [f32; 2]| {
            let (column, row) = (x.floor() + dx, y.floor() + dy);
            let texel = grid.get(wrap.index(column as isize, width), wrap.index(row as isize, height));
            texel * (1.0 - (x - column).abs()) * (1.0 - (y - row).abs())
        };
        let expected: f32 = [[0., 0.], [1., 0.], [0., 1.], [1., 1.]].map(term).iter().sum();
        prop_assert!((mips(&grid, wrap, Filter::Bilinear).sample(Point2::new(u, v), 2.0) - expected).abs() < 1e-4);
    }

    #[test]
    fn every_level_of_any_size_keeps_the_mean(width in 1usize..70, height in 1usize..70) {
        let grid = speckles(width, height);
        let map = mips(&grid, Wrap::Clamp, Filter::Trilinear);
        prop_assert_eq!(map.size(map.levels() - 1), [1, 1]);
        for level in 0..map.levels() {
            prop_assert!((mean(&map.level(level)) - mean(&grid)).abs() < 1e-4);
        }
    }

    #[test]
    fn a_packed_normal_is_within_a_tenth_of_a_degree(direction in [-1.0f32..1.0, -1.0f32..1.0, -1.0f32..1.0]) {
        let unit = Vector3::from(direction).normalize();
        prop_assert!((Normal::pack(unit).value() - unit).norm() < 0.1_f32.to_radians());
    }
}

#[test]
fn a_long_footprint_is_averaged_along_its_length_and_stays_sharp_across() {
    // Stripes two texels wide in the green, and across them in the red.
    let stripes = Grid::from_fn(64, 64, |x, y| {
        MeanNormal(Vector3::new((y / 2 % 2) as f32, (x / 2 % 2) as f32, 0.0))
    });
    let map = Mips::new(&stripes, Sampler::default());
    let footprint =
        texture::Footprint { across: [1.0 / 64.0, 0.0].into(), down: [0.0, 0.125].into() };
    let uv = Point2::new(2.5 / 64.0, 0.5);
    let sharp = texture::anisotropic(uv, footprint, [64.0; 2], |uv, level| map.sample(uv, level));
    assert_eq!(sharp, Vector3::new(0.5, 1.0, 0.0));
    assert_eq!(map.sample_footprint(uv, footprint), Vector3::new(0.5, 0.5, 0.0));
}
