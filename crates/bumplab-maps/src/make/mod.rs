//! Making one map of another.

mod blend;
mod brightness;
mod colours;
mod convert;
mod heights;
mod normals;

pub use blend::Blend;
pub use brightness::{Brightness, HeightSurvey};
pub use colours::without_hidden_colour;
pub use convert::{Change, Conversion, Converted};
pub use heights::{HeightMap, fine_detail, fitted_depth};
pub use normals::{NormalChoices, NormalSettings, Sheet, SheetError, shared_depth};
