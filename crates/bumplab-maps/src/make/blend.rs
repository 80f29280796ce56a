//! One normal map laid on another.

use blend::{reoriented, strengthened};
use texture::{Green, Rows, renormalise};

use crate::image::{Channels, Layout, Precision};
use crate::memory::NoRoom;
use crate::normals::{NormalMap, StoredNormal};
use crate::stream::Stream;

/// A base and its detail, brought to one size.
pub struct Blend {
    base: NormalMap,
    detail: NormalMap,
    has_alpha: bool,
}

impl Blend {
    /// Stretches the base, and `repeat` × `repeat` copies of the detail, to `size`.
    pub fn new(
        base: NormalMap,
        detail: NormalMap,
        repeat: usize,
        size: [usize; 2],
    ) -> Result<Self, NoRoom> {
        let fit = |map: NormalMap, repeat, size| {
            if repeat == 1 && size == map.image.size() {
                Ok(map)
            } else {
                map.resized(repeat, size)
            }
        };
        let has_alpha = base.has_alpha();
        let base = fit(base, 1, size)?;
        // Shrinking one tile first keeps the work from growing with the number of copies.
        let tile = fit(detail, 1, size.map(|side| side.div_ceil(repeat)))?;
        Ok(Self { base, detail: fit(tile, repeat, size)?, has_alpha })
    }

    /// The result, with the base's alpha. The detail's alpha and `strength` multiply its slopes.
    /// With `keep_blanks`, the base's pixels that hold no normal keep their colour.
    pub fn stream(
        &self,
        strength: f32,
        green: Green,
        precision: Precision,
        keep_blanks: bool,
    ) -> Stream<'_> {
        let channels = Channels::with(true, self.has_alpha);
        let layout = Layout { channels, precision, ..self.base.image.layout() };
        let detail = self.detail.reader();
        self.base
            .stream(layout, green, keep_blanks, move |y, row| lay(row, &detail.row(y), strength))
    }
}

fn lay(row: &mut [StoredNormal], details: &[StoredNormal], strength: f32) {
    gfx::vectorised(
        #[inline(always)]
        || {
            for (base, detail) in row.iter_mut().zip(details) {
                let strength = strength * detail.alpha;
                let blended =
                    reoriented(renormalise(base.normal()), strengthened(detail.normal(), strength));
                // Beside a flat texel the other passes as it is stored, even if its length is not 1.
                let is_bare = detail.flat | (strength == 0.0);
                let is_alone = base.flat & (strength == 1.0);
                let (keep, take) = (f32::from(is_bare), f32::from(is_alone & !is_bare));
                base.vector =
                    base.vector * keep + detail.vector * take + blended * (1.0 - keep - take);
            }
        },
    );
}
