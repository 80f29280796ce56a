//! An image as a map: what it is, what is wrong with it, and making one map of another.
//!
//! Nothing here reads or writes a file. An [`Image`] comes in, and a [`Stream`] or a grid goes out.
//!
//! ```
//! use bumplab_maps::{Channels, Content, Image, Samples};
//!
//! let flat = Image::new(1, 1, Channels::Rgb, Samples::U8(vec![128, 128, 255]));
//! assert!(matches!(Content::of(&flat), Content::Normals(_)));
//! ```

mod check;
mod finding;
mod image;
mod judge;
mod make;
pub mod memory;
mod names;
mod normals;
mod role;
mod set;
mod stream;

pub use check::{Expectation, MapReport, check, convention, show_one_surface, storage_findings};
pub use finding::{Finding, Help, Repair, Severity};
pub use image::{Channels, Image, Layout, Precision, Sample, Samples};
pub use judge::{Content, Storage};
pub use make::*;
pub use names::{Name, Rank, rank_sources};
pub use normals::{Curve, Encoding, GreenChoice, NormalMap, Order, OrderError};
pub use role::Role;
pub use set::{Channel, FileSet, SetError};
pub use stream::Stream;
