//! Users' files: image and mesh formats, the limits on them, and writing that never loses one.

mod extension;
mod guard;
pub mod images;
pub mod models;
pub mod output;

pub use extension::extension;
