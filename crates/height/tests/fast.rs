//! The fast loops give what the plain ones give.

use height::{
    HeightField, Kernel, Photo, Scales, blur, blur_margin, height_at, normals, photo_heights,
    slope_at, smooth_terraces, texel_scale,
};
use nalgebra::Vector2;
use proptest::prelude::*;
use proptest::sample::select;
use texture::{Grid, Rows, Wrap};

const LEVEL: f32 = 1.0 / 255.0;

fn wraps() -> impl Strategy<Value = [Wrap; 2]> {
    proptest::array::uniform2(select(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror][..]))
}

/// Terraced 8-bit maps, some with holes. The wide ones take several blocks, and the tall ones
/// several bands.
fn maps() -> impl Strategy<Value = Grid<f32>> {
    let sizes = prop_oneof![
        [1..6_usize, 1..6],
        [1..70_usize, 1..70],
        [2040..2060_usize, 1..6],
        [1..6_usize, 250..300],
    ];
    (sizes, 1..1000_usize, any::<bool>()).prop_map(|([width, height], seed, holes)| {
        Grid::from_fn(width, height, |x, y| {
            let grain = (x * x * 31 + y * y * 17 + x * y + x * seed + y) % 101;
            let levels = (x + 2 * y + grain / 20) / 7 % 200;
            if holes && grain == seed % 101 { f32::NAN } else { levels as f32 * LEVEL }
        })
    })
}

/// The bits of each height, so that a hole equals a hole.
fn bits(heights: &Grid<f32>) -> Grid<Option<u32>> {
    heights.map(|height| (!height.is_nan()).then_some(height.to_bits()))
}

/// Each slope is the blurred mean of the slopes around it, with the holes left out.
fn blurred_slopes(
    heights: &Grid<f32>,
    wrap: [Wrap; 2],
    kernel: Kernel,
    sigma: f32,
) -> Grid<Vector2<f32>> {
    let ([width, height], margin) = (heights.size(), blur_margin(sigma));
    let places = Grid::from_fn(width + 2 * margin, height + 2 * margin, |x, y| {
        [x, y].map(|place| place as isize - margin as isize)
    });
    let slopes = places.map(|place| slope_at(heights, 8.0, wrap, kernel, place));
    let [dx, dy] = [0, 1].map(|axis| blur(slopes.map(|slope| slope[axis]), sigma));
    let shares =
        blur(places.map(|place| f32::from(!height_at(heights, wrap, place).is_nan())), sigma);
    Grid::from_fn(width, height, |x, y| {
        let slope = Vector2::new(dx.get(x, y), dy.get(x, y)) / shares.get(x, y);
        if heights.get(x, y).is_nan() { Vector2::zeros() } else { slope }
    })
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(128))]

    #[test]
    fn blocks_give_exactly_the_plain_normals(map in maps(), wrap in wraps(), depth in -50.0..50.0_f32) {
        prop_assert!(HeightField::new(&map, depth, wrap).normals() == normals(&map, depth, wrap));
    }

    #[test]
    fn blocks_smooth_terraces_exactly_as_whole_grids_do(map in maps(), wrap in wraps()) {
        let field = HeightField { level: Some(LEVEL), ..HeightField::new(&map, 1.0, wrap) };
        prop_assert!(bits(&field.smoothed_heights()) == bits(&smooth_terraces(&map, wrap, LEVEL)));
    }

    #[test]
    fn blocks_give_exactly_the_plain_slopes_with_any_kernel_and_smoothing(
        map in maps(),
        wrap in wraps(),
        kernel in select(&[Kernel::Central, Kernel::Sobel, Kernel::Scharr][..]),
        level in proptest::option::of(Just(LEVEL)),
        blur in prop_oneof![Just(0.0), 0.0..4.0_f32],
    ) {
        let fast = HeightField { heights: &map, depth: 8.0, wrap, kernel, level, blur };
        let smooth = level.map_or_else(|| map.clone(), |level| smooth_terraces(&map, wrap, level));
        prop_assert!(fast.map_slopes(|slope| slope) == blurred_slopes(&smooth, wrap, kernel, blur));
    }

    /// The two mix the same texels in another order, and so round differently.
    #[test]
    fn a_row_of_a_photo_holds_its_plain_heights(map in maps(), wrap in wraps()) {
        let (map, scales) = (map.map(|height| height.max(0.0)), Scales { coarse: 1.5, fine: 0.7 });
        let plain = photo_heights(&map, texel_scale(map.size()), wrap, scales);
        let ([width, height], photo) = (map.size(), Photo::new(map, wrap, scales));
        let (left, mut run) = (width / 3, vec![0.0; width - width / 3]);
        for y in 0..height {
            photo.read(left, y, &mut run);
            for (x, fast) in (left..).zip(&run) {
                prop_assert!((fast - plain.get(x, y)).abs() < 1e-4);
            }
        }
    }
}
