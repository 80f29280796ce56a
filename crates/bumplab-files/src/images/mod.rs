//! Image formats: reading a file as it was saved, writing one, and replacing one without loss.
//!
//! An [`Image`](bumplab_maps::Image) keeps its file's own channels and sample type, so nothing is
//! lost on the way in. Gamma and colour profiles are ignored, because height and normal maps are data.
//! Its colours are never multiplied by its alpha.
//!
//! A file may hold more than one picture. [`write_output`] carries the rest into a replacement, or
//! refuses to make one.

mod alpha;
mod error;
mod metadata;
mod read;
mod replace;
mod write;

pub use error::{Cause, Error};
pub use read::{decode, is_image, is_unreadable_image, read};
pub use replace::{check_output, rewritten, write_output};
pub use write::{Format, is_animation, to_png, write, write_animation, write_canvas, write_stream};
