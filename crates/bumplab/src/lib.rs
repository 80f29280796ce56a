//! Each command of `bumplab`, as a function that a build script or another program can call.
//!
//! A function takes its files and its options, writes its result whole or not at all, and returns
//! what it did. It prints nothing: what there is to say on the way goes to an [`Observer`].
//!
//! ```
//! use bumplab::{Input, NoiseMap, NoiseOptions, NormalOptions, Output, Project, Silent};
//!
//! let folder = tempfile::tempdir()?;
//! let [heights, normals] = ["rock_height.png", "rock_normal.png"].map(|n| folder.path().join(n));
//! let rock = NoiseOptions { map: NoiseMap::Height, size: [64, 64], ..Default::default() };
//! bumplab::noise(&heights, &rock, &Silent)?;
//!
//! let options = NormalOptions::default();
//! let chosen = bumplab::normal(&Input::named(heights), &Output::new(&normals), &options, &Silent)?;
//! assert!(!chosen.is_photo);
//!
//! let report = bumplab::check(&Input::named(normals), &Project::default(), &Silent)?;
//! assert!(!report.has_faults());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod input;
mod jobs;
mod observer;
mod open;
mod subject;

pub use bumplab_bake::{Axes, MapKind, Misfit, Pair, Tally};
pub use bumplab_files::output::Output;
pub use bumplab_maps::{
    Body, Change, Channel, Content, Curve, Finding, GreenChoice, Help, MapReport, NormalChoices,
    NormalSettings, Order, Precision, Repair, Severity, Source,
};
pub use bumplab_render::{Technique, Zoom};
pub use bumplab_scene::{MeshReport, Method};
pub use error::{Error, OutputKind, Unsuitable};
pub use height::{Depth, Kernel, Scales};
pub use input::Input;
pub use jobs::*;
pub use observer::{Observer, Remark, Silent};
pub use subject::{Amount, Shape, Subject};
pub use texture::{Green, Wrap};
