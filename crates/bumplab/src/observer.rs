//! What a job has to say on the way.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bumplab_maps::{Channel, Content, Finding, GreenChoice, Precision};
use height::Depth;
use texture::Green;

use crate::error::{Error, file_names};

/// Hears from a job while it runs, on any thread. Each method does nothing unless it is replaced.
pub trait Observer: Sync {
    /// A choice that was made for the user, or something that is probably not what they want.
    fn remark(&self, _remark: Remark) {}

    /// A stage of the work, such as `read`, has ended.
    fn stage(&self, _name: &'static str, _took: Duration) {}

    /// So many of an animation's frames are drawn.
    fn frames(&self, _done: u32, _total: u32) {}

    /// So many of a bake's rows are done. The first call has 0, and the last has all.
    fn rows(&self, _done: usize, _total: usize) {}
}

/// The observer that listens to nothing.
pub struct Silent;

impl Observer for Silent {}

/// Does one stage of the work, and tells how long it took.
pub(crate) fn timed<R>(
    observer: &dyn Observer,
    stage: &'static str,
    work: impl FnOnce() -> R,
) -> R {
    let start = Instant::now();
    let result = work();
    observer.stage(stage, start.elapsed());
    result
}

/// A choice that was made for the user, or a warning. The first field is the file that it is about.
#[derive(Debug, thiserror::Error)]
pub enum Remark {
    /// Green was not given, and is taken so.
    #[error("{}: {}", .0.display(), .1)]
    GreenChosen(PathBuf, GreenChoice),
    /// A height map is in colour.
    #[error("{} is in colour, so its heights are guessed from its brightness", .0.display())]
    HeightsGuessed(PathBuf),
    /// Settings for photos and sprites were given with a height map or a normal map.
    #[error("{} holds its own shape, so it gets no bevel and its scales are not weighed", .0.display())]
    NothingToGuess(PathBuf),
    /// A bevel was asked of a picture with nothing cut out.
    #[error("{} has no outline in its alpha, so it gets no bevel", .0.display())]
    NoOutline(PathBuf),
    /// A model's height map became a normal map, at this depth.
    #[error("{}: made into a normal map, with a depth of {}", .0.display(), .1)]
    HeightsBecameNormals(PathBuf, Depth),
    /// What a model's reader passed over, in its own words.
    #[error("{}: {}", .0.display(), .1)]
    PassedOver(PathBuf, String),
    /// The part of this name gets no tangents.
    #[error("{}: {} has no texture coordinates, so it is left as it is", .0.display(), .1)]
    PartHasNoUvs(PathBuf, String),
    /// The shape of this name is drawn smooth.
    #[error("{0} has no bumps to show")]
    NoBumpsToShow(String),
    /// Shadows were asked of another technique.
    #[error("only parallax mapping casts shadows")]
    NoShadows,
    /// A mesh is finer than this budget.
    #[error("the mesh has more than {0} triangles already, and keeps them")]
    OverBudget(usize),
    /// So many of a model's parts are not seen at all.
    #[error("{0}: parts that have no opacity are left out: {1}")]
    Invisible(String, usize),
    /// The material of this name has a height map that glTF cannot hold.
    #[error("{}: the material {:?} keeps its normal map, and glTF has no place for its height map", .0.display(), .1)]
    HeightsNotCarried(PathBuf, String),
    /// So many triangles of a coarse model have no UVs, and are given some.
    #[error("{}: {} triangles have no texture coordinates, so they are unwrapped", .0.display(), .1)]
    Unwrapped(PathBuf, usize),
    /// The fine object of this name is turned over.
    #[error("{}: {:?} faces inwards, so it is turned over", .0.display(), .1)]
    TurnedOver(PathBuf, String),
    /// An object-space map is taken to hold these of its model's axes.
    #[error("{}: its red, green and blue are taken as the model's {}", .0.display(), .1)]
    AxesChosen(PathBuf, bumplab_bake::Axes),
    /// The material of this name has maps that would have to be packed for glTF.
    #[error("{}: the occlusion, roughness and metallic maps of the material {:?} are left out", .0.display(), .1)]
    FinishNotCarried(PathBuf, String),
    /// By its name, a file of a material's folder is this kind of map.
    #[error("{} is taken as the {} map", .0.display(), .1)]
    TakenAs(PathBuf, &'static str),
    /// These files of a material are second best, or are nothing that is drawn.
    #[error("{}: not used: {}", .0.display(), file_names(.1))]
    NotTaken(PathBuf, Vec<PathBuf>),
    /// An image that is packed, or is gloss, holds this kind of map there.
    #[error("{}: the {} map is {}", .0.display(), .1, .2)]
    ChannelTaken(PathBuf, &'static str, Channel),

    /// This share of a bake's rays meets nothing.
    #[error("{}: {:.1}% of the rays meet no fine surface, and the normal map is flat there", .0.display(), .1 * 100.0)]
    RaysMiss(PathBuf, f64),
    /// This share of a coarse model's UVs is used more than once.
    #[error("{}: {:.1}% of its UVs overlap, and only one of the surfaces there is baked", .0.display(), .1 * 100.0)]
    UvsOverlap(PathBuf, f64),
    /// An image is used as a normal map, and seems to be this instead.
    #[error("{} looks like {}", .0.display(), .1)]
    LooksLike(PathBuf, Content),
    /// A normal map has this fault in how it is stored.
    #[error("{}: {}; read as if repaired", .0.display(), .1.problem)]
    ReadAsRepaired(PathBuf, Finding),
    /// Green was given so, against the pixels.
    #[error("{} is taken as green {}, but its pixels say {}", .0.display(), .1, .1.flipped())]
    GreenOverruled(PathBuf, Green),
    /// A result has this green, against its name.
    #[error("{} has green {}, but its name says {}", .0.display(), .1, .1.flipped())]
    NameContradicts(PathBuf, Green),
    /// A result holds samples of the first size, and the second was wanted.
    #[error("{} holds {} samples, not {}", .0.display(), .1, .2)]
    LessPrecise(PathBuf, Precision, Precision),
    /// A height map has this many holes.
    #[error("{} has no height (NaN) at {} pixels; they are left flat", .0.display(), .1)]
    Holes(PathBuf, usize),
    /// Float heights span this range, and so seem to be in metres.
    #[error("{} runs from {} to {}, where white is 1", .0.display(), .1[0], .1[1])]
    WideRange(PathBuf, [f32; 2]),
    /// 16-bit heights span only this share of their range, and so seem to be in metres.
    #[error("{} uses only about {:.0} of its 65535 levels", .0.display(), .1 * 65535.0)]
    NarrowRange(PathBuf, f32),
    /// A model names this material or library, which is nowhere.
    #[error("{}: {} is missing", .0.display(), .1)]
    Missing(PathBuf, String),
    /// One of a model's maps cannot be used.
    #[error("{}: a map is left out: {}", .0.display(), .1)]
    MapLeftOut(PathBuf, Box<Error>),
    /// A model's image of this name cannot be carried along.
    #[error("{}: {:?} is missing or is no image, so only its name is kept", .0.display(), .1)]
    ImageNotCarried(PathBuf, String),
    /// The picture of the shape of this name is empty.
    #[error("nothing of {0} is seen: the eye may be inside it, or behind its faces")]
    NothingSeen(String),
    /// Some of a model's faces cannot be read, in its reader's own words.
    #[error("{}: {}", .0.display(), .1)]
    Damaged(PathBuf, String),
    /// A model cannot do without this glTF extension.
    #[error("{}: it requires the extension {:?}, which bumplab does not know, so it may be misread", .0.display(), .1)]
    UnknownExtension(PathBuf, String),
    /// A mesh file's numbers cannot hold a model so far out, so they are measured from this point.
    #[error("{} is measured from the point {}, {}, {}, since STL's numbers are too coarse so far out", .0.display(), .1[0], .1[1], .1[2])]
    MovedToOrigin(PathBuf, [f64; 3]),
}

impl Remark {
    /// Whether it is probably not what the user wants, although the work goes on.
    pub fn is_warning(&self) -> bool {
        !matches!(
            self,
            Self::GreenChosen(..)
                | Self::HeightsGuessed(_)
                | Self::HeightsBecameNormals(..)
                | Self::PassedOver(..)
                | Self::PartHasNoUvs(..)
                | Self::NoBumpsToShow(_)
                | Self::NoShadows
                | Self::OverBudget(_)
                | Self::Invisible(..)
                | Self::HeightsNotCarried(..)
                | Self::Unwrapped(..)
                | Self::TurnedOver(..)
                | Self::AxesChosen(..)
                | Self::FinishNotCarried(..)
                | Self::TakenAs(..)
                | Self::NotTaken(..)
                | Self::ChannelTaken(..)
        )
    }
}
