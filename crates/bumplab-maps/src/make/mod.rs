//! Making one map of another.

mod blend;
mod brightness;
mod colours;
mod convert;
mod frame;
mod heights;
mod joints;
mod normals;
mod settings;
mod sprite;
mod tile;

pub use blend::Blend;
pub use brightness::{Brightness, HeightSurvey};
pub use colours::without_hidden_colour;
pub use convert::{Change, Conversion, Converted};
pub use heights::{HeightMap, fine_detail, fitted_depth};
pub use joints::has_pale_joints;
pub use normals::{Sheet, SheetError, shared_depth};
pub use settings::{NormalChoices, NormalSettings, Source};
pub use sprite::Body;
