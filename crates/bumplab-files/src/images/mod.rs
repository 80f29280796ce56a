//! Image formats: reading a file as it was saved, and writing one.
//!
//! An [`Image`](bumplab_maps::Image) keeps its file's own channels and sample type, so nothing is
//! lost on the way in. Gamma and colour profiles are ignored, because height and normal maps are data.

mod error;
mod read;
mod write;

pub use error::{Cause, Error};
pub use read::{decode, is_image, read};
pub use write::{Format, is_animation, to_png, write, write_animation, write_canvas, write_stream};
