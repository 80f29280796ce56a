//! One function for each command, with its options and its result.

mod animation;
mod bake;
mod blend;
mod check;
mod convert;
mod displace;
mod guess;
mod height;
mod lab;
mod noise;
mod normal;
mod object_space;
mod render;
mod tangents;
mod view;

pub use bake::{BakeOptions, BakeSummary, BakedMap, Distance, bake};
pub use blend::{BlendOptions, Blended, blend};
pub use bumplab_files::models::Edit;
pub use check::{Fixed, ModelReport, Project, Report, check, fix};
pub use convert::{ConvertOptions, ConvertSummary, GreenChange, convert};
pub use displace::{DisplaceOptions, DisplaceSummary, displace};
pub use guess::tile;
pub use height::{HeightOptions, HeightSource, HeightSummary, height};
pub use lab::lab;
pub use noise::{NoiseMap, NoiseOptions, noise};
pub use normal::{NormalOptions, NormalSource, Sequence, normal};
pub use render::{Motion, RenderOptions, RenderSummary, Techniques, View, render};
pub use tangents::{TangentOptions, tangents};
pub use view::view;
