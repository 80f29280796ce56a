//! The lowest and the highest height, and stretching a map between them.

use height::{range, stretch};
use proptest::prelude::*;
use texture::Grid;

const HOLE: f32 = f32::NAN;

proptest! {
    #![proptest_config(bumplab_testkit::seeded(64))]

    #[test]
    fn one_pit_and_one_peak_are_found_anywhere_among_holes(
        length in prop_oneof![2..40_usize, 60_000..200_000_usize],
        pit in 0..200_000_usize,
        distance in 0..200_000_usize,
    ) {
        let mut heights: Vec<f32> = (0..length).map(|i| [0.25, HOLE, 0.75][i % 3]).collect();
        heights[pit % length] = -2.0;
        heights[(pit + 1 + distance % (length - 1)) % length] = 3.0;
        prop_assert_eq!(range(&heights), [-2.0, 3.0]);
    }
}

#[test]
fn with_no_height_the_range_runs_backwards() {
    for heights in [&[][..], &[HOLE; 40]] {
        let [low, high] = range(heights);
        assert!(low > high);
    }
}

#[test]
fn stretching_runs_from_0_to_1_and_keeps_proportions_and_holes() {
    let mut heights = Grid::new(2, 2, vec![-3.0, -1.0, 5.0, HOLE]);
    assert_eq!(stretch(&mut heights), 8.0);
    assert_eq!(heights.texels()[..3], [0.0, 0.25, 1.0]);
    assert!(heights.get(1, 1).is_nan());
}

#[test]
fn level_ground_is_stretched_to_a_half_even_with_rounding_errors() {
    let mut heights = Grid::new(3, 1, vec![7.0, 7.0_f32.next_up(), HOLE]);
    assert_eq!(stretch(&mut heights), 0.0);
    assert_eq!(heights.texels()[..2], [0.5, 0.5]);
    assert!(heights.get(2, 0).is_nan());
}
