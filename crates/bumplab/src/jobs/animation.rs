//! A looping animation, for the jobs that draw one.

use std::path::Path;

use bumplab_files::images;
use gfx::Canvas;

use crate::error::Result;
use crate::observer::{Observer, timed};

/// Writes a loop of `frames` pictures. `draw` is told how far round the loop each one is, from 0 up
/// to but not including 1.
pub fn animate(
    path: &Path,
    frames: u32,
    draw: &(dyn Fn(f64) -> Canvas + Sync),
    observer: &dyn Observer,
) -> Result<()> {
    let frame = |number| {
        let picture = draw(f64::from(number) / f64::from(frames));
        observer.frames(number + 1, frames);
        picture
    };
    Ok(timed(observer, "draw and write", || images::write_animation(path, frames, &frame))?)
}
