//! [`smooth_terraces`](crate::smooth_terraces) for one block of a map.

use super::block::PaddedBlock;
use crate::terraces::{ease_terrace, gaps, near_stored};

/// The margin that [`smooth`] uses up on a map of this size.
pub(super) fn margin(size: [usize; 2]) -> usize {
    2 * gaps(size).sum::<usize>()
}

/// Smooths a block. No height ends further than half a level from where it was stored.
pub(super) fn smooth(block: &mut PaddedBlock, size: [usize; 2], level: f32) {
    block.stored.clone_from(&block.values);
    for gap in gaps(size) {
        for axis in [0, 1] {
            block.filter(
                axis,
                gap,
                #[inline(always)]
                move |heights| ease_terrace(heights, level),
            );
            // Past the other axis's borders each terrace stands twice as tall, like a real edge.
            block.carry_slopes_on(1 - axis);
        }
    }
    let stored = &block.stored[margin(size) * (block.stride + 1)..];
    let heights = block.values.iter_mut().zip(stored);
    gfx::vectorised(
        #[inline(always)]
        move || {
            for (height, stored) in heights {
                *height = near_stored(*height, *stored, level);
            }
        },
    );
    block.carry_slopes_on(0);
    block.carry_slopes_on(1);
}
