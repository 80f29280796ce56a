//! Animated PNG files, written a frame at a time.

use std::io::{self, Write};
use std::path::Path;

use gfx::Canvas;

use crate::extension::extension;
use crate::output;

/// How long a loop takes to play.
const LOOP_SECONDS: u16 = 4;
/// Browsers slow down an animation that is faster than this.
const MOST_FRAMES_A_SECOND: u16 = 50;

/// Whether a file of this name can hold an animation.
pub fn is_animation(path: &Path) -> bool {
    matches!(extension(path).as_str(), "png" | "apng")
}

/// Writes a loop of `frames` pictures of one size. `draw(n)` gives frame n, and is called in order.
/// Only two are in memory at a time.
pub fn write_animation(path: &Path, frames: u32, draw: &Draw) -> Result<(), output::Error> {
    output::write_with(path, |file| encode(file, frames, draw))
}

type Draw<'a> = dyn Fn(u32) -> Canvas + Sync + 'a;

fn encode(file: &mut (dyn Write + Send), frames: u32, draw: &Draw) -> io::Result<()> {
    let frame = |index| (index < frames).then(|| draw(index));
    let first = draw(0);
    let mut encoder = png::Encoder::new(file, first.width() as u32, first.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(frames, 0).map_err(plain)?;
    let in_a_loop = frames.min(u32::from(LOOP_SECONDS * MOST_FRAMES_A_SECOND)) as u16;
    encoder.set_frame_delay(LOOP_SECONDS, in_a_loop).map_err(plain)?;
    let mut writer = encoder.write_header().map_err(plain)?;

    let (mut next, mut index) = (Some(first), 0);
    while let Some(picture) = next {
        index += 1;
        let written;
        (written, next) = rayon::join(
            || writer.write_image_data(picture.pixels().as_flattened()),
            || frame(index),
        );
        written.map_err(plain)?;
    }
    writer.finish().map_err(plain)
}

/// Keeps the kind of a failure to write, such as a full disk, which decides the advice.
fn plain(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => other.into(),
    }
}
