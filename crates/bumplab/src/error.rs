//! Why a job was not done. Each text names the file and the cause.

use std::fmt;
use std::path::{Path, PathBuf};

use bumplab_files::{images, models, output};
use bumplab_maps::memory::{NoRoom, Oversize};
use bumplab_maps::{Content, Finding, Order, Precision, SheetError};
use texture::Green;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job was not done.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An image could not be read or written.
    #[error(transparent)]
    Image(#[from] images::Error),
    /// A model could not be read.
    #[error(transparent)]
    Model(#[from] models::ModelError),
    /// A result could not be written.
    #[error(transparent)]
    Output(#[from] output::Error),
    /// An image is too large to work on.
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
    /// The settings for a normal map do not suit the image.
    #[error(transparent)]
    Sheet(#[from] SheetError),
    /// The course could not be built.
    #[error(transparent)]
    Lab(#[from] bumplab_course::LabError),
    /// A file is sound, but is not what the job works on.
    #[error("{} {why}", path.display())]
    Unsuitable {
        /// The file.
        path: PathBuf,
        /// What it is or lacks.
        why: Unsuitable,
    },
    /// The output's name asks for a format that cannot hold the result.
    #[error("{} {kind}", path.display())]
    OutputName {
        /// The output.
        path: PathBuf,
        /// What it has to hold.
        kind: OutputKind,
    },
    /// A model names an image that is nowhere.
    #[error("{0:?} is missing")]
    MissingImage(String),
    /// A file of floats has only holes.
    #[error("{} holds no heights: every value is NaN or infinite", .0.display())]
    NoHeights(PathBuf),
    /// An order of channels names alpha, and the image has none.
    #[error("{} has no alpha for the order {order} to read", path.display())]
    NoAlpha {
        /// The image.
        path: PathBuf,
        /// The order.
        order: Order,
    },
    /// The job would have to make a repair that is a guess or loses something, and was not asked to.
    #[error("{}: {}; {}", path.display(), fault.problem, fault.doubt.as_deref().unwrap_or_default())]
    DoubtfulRepair {
        /// The normal map.
        path: PathBuf,
        /// What is wrong with it.
        fault: Box<Finding>,
    },
    /// Green is to point one way, and nothing tells which way it points now.
    #[error("cannot tell which way green points in {}", input.display())]
    UnknownGreen {
        /// The normal map.
        input: PathBuf,
        /// Where the result was to go.
        output: PathBuf,
        /// The way that it was to point.
        wanted: Green,
    },
    /// A model has nothing to draw.
    #[error("{} has no triangles to show", .0.display())]
    NoTriangles(PathBuf),
    /// A model's transforms overflow.
    #[error("{}: its nodes make a position infinite", .0.display())]
    InfinitePosition(PathBuf),
    /// A model was given maps, and has no UVs.
    #[error("{0} has no texture coordinates, so it can wear no map")]
    CannotWearMaps(String),
    /// A material's folder cannot be listed.
    #[error("cannot read the folder {}: {cause}", path.display())]
    Folder {
        /// The folder.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// No name in a material's folder tells of a map.
    #[error("{}: no image there has the name of a map", .0.display())]
    NoMaterial(PathBuf),
    /// A folder holds more than one material. These are one file of each.
    #[error("{} holds the maps of {} materials: {}", .0.display(), .1.len(), file_names(.1))]
    SeveralMaterials(PathBuf, Vec<PathBuf>),
    /// A model has no heights, and was given none.
    #[error("{0} has no bumps to displace it by")]
    NoBumps(String),
    /// A displaced mesh overflows.
    #[error("{} would be too large for a mesh file's numbers", .0.display())]
    MeshTooLarge(PathBuf),
    /// There is no memory for so many triangles.
    #[error("there is not enough memory for {0} triangles")]
    TooManyTriangles(usize),
    /// There is no memory for a picture of this size.
    #[error("there is not enough memory for a picture of {}x{}", .0[0], .0[1])]
    PictureTooLarge([usize; 2]),
    /// The camera has no direction.
    #[error("the eye is at the very point that it looks at")]
    EyeAtTarget,
    /// A shape is too large for a web page.
    #[error("{shape} cannot be shown: {cause}")]
    PageTooLarge {
        /// Its name.
        shape: String,
        /// The limit that it is past.
        cause: bumplab_viewer::TooLarge,
    },
    /// A model names a set of UDIM tiles where it would name an image.
    #[error("{0:?} stands for a set of UDIM tiles")]
    UdimTiles(String),
    /// The two meshes of a bake do not lie on each other.
    #[error("{} and {} {how}", fine.display(), coarse.display())]
    Misplaced {
        /// The fine model.
        fine: PathBuf,
        /// The coarse model.
        coarse: PathBuf,
        /// What is wrong.
        how: bumplab_bake::Misfit,
    },
    /// No ray of a bake meets the fine model.
    #[error("no ray from the coarse mesh meets {}", .0.display())]
    NothingHit(PathBuf),
    /// A cage is not a copy of the coarse mesh.
    #[error("{} has other triangles than the coarse mesh, so it is no cage for it", .0.display())]
    CageDiffers(PathBuf),
    /// A coarse model's UVs are those of a tiling texture: they cover it this many times.
    #[error("the UVs of {} cover their map {:.0} times over, so they cannot hold a bake", .0.display(), .1)]
    UvsRepeat(PathBuf, f32),
    /// A model could not be given UVs.
    #[error("cannot unwrap {}: {}", .0.display(), .1)]
    Unwrap(PathBuf, bumplab_bake::UnwrapError),
    /// A model falls apart when it is simplified to so many triangles.
    #[error("nothing is left of {} in {} triangles", .0.display(), .1)]
    TooFewTriangles(PathBuf, usize),
    /// A file is there already, whose name bumplab chose for a result.
    #[error("{} exists already", .0.display())]
    Exists(PathBuf),
    /// There is no memory for a job on a shape with its maps.
    #[error("{shape} with its maps needs {} MiB more memory than can be had", bytes.div_ceil(1 << 20))]
    SceneTooLarge {
        /// Its name.
        shape: String,
        /// What was asked for.
        bytes: usize,
    },
}

/// The first few of some files, without their folder.
pub(crate) fn file_names(files: &[PathBuf]) -> String {
    const MOST: usize = 6;
    let names =
        files.iter().take(MOST).filter_map(|file| Some(file.file_name()?.to_string_lossy()));
    names.chain((files.len() > MOST).then_some("…".into())).collect::<Vec<_>>().join(", ")
}

/// How a file fails to suit a job. Each text follows the file's name.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unsuitable {
    /// A normal map was to be made of a normal map.
    #[error("is a normal map already")]
    AlreadyNormals,
    /// A normal map was given as a height map.
    #[error("is a normal map, not a height map")]
    NormalsAsHeights,
    /// Something else was given as a normal map.
    #[error("is {0}")]
    NotNormals(Content),
    /// Heights were to be worked out from something that has no shape to give.
    #[error("is {0}")]
    NoShape(Content),
    /// An option says of a file that is to be replaced what its pixels disprove.
    #[error("is not stored as the options say, by its pixels, so it is not replaced")]
    Disproved,
    /// A file that is to be replaced has pixels that hold no normal, and the result would not.
    #[error("has pixels that hold no normal, which replacing it would make flat")]
    WouldFlatten,
    /// An sRGB curve was to be undone.
    #[error("shows no sRGB curve")]
    NoCurve,
    /// A model was wanted, and the file is none.
    #[error("is not OBJ, glTF, GLB, PLY or STL")]
    NotAModel,
    /// Tangents were to be added to a model with no UVs.
    #[error("has no texture coordinates, so it has no tangent space")]
    NoUvs,
    /// An image was to be converted with a mesh whose normals it does not show.
    #[error("is not an object-space map of that mesh: its directions are not those of the surface")]
    NotOfTheMesh,
}

/// What an output has to hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutputKind {
    /// An image.
    Image,
    /// An image with samples of this size.
    Samples(Precision),
    /// An animated PNG.
    Animation,
    /// STL, OBJ or GLB.
    Mesh,
    /// glTF or GLB.
    Tangents,
    /// HTML.
    Page,
}

impl Unsuitable {
    pub(crate) fn of(self, path: &Path) -> Error {
        Error::Unsuitable { path: path.to_owned(), why: self }
    }
}

impl OutputKind {
    /// Fails unless a file of this name can hold it.
    pub fn check(self, path: &Path) -> Result<()> {
        let format = images::Format::of(path).ok();
        let suits = match self {
            Self::Image => format.is_some(),
            Self::Samples(wanted) => {
                Self::Image.check(path)?;
                format.is_some_and(|format| format.nearest(wanted) >= wanted)
            }
            Self::Animation => images::is_animation(path),
            Self::Mesh => models::MeshFormat::of(path).is_some(),
            Self::Tangents => models::Container::of(path).is_some(),
            Self::Page => matches!(bumplab_files::extension(path).as_str(), "html" | "htm"),
        };
        suits.then_some(()).ok_or_else(|| Error::OutputName { path: path.to_owned(), kind: self })
    }
}

/// The precision nearest to `wanted` that an image of this name holds.
pub(crate) fn nearest_precision(path: &Path, wanted: Precision) -> Result<Precision> {
    OutputKind::Image.check(path)?;
    Ok(images::Format::of(path)?.nearest(wanted))
}

/// Why a name does not suit the kind.
impl fmt::Display for OutputKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Samples(precision) => return write!(f, "cannot hold {precision} samples"),
            Self::Image => "names no format that bumplab writes",
            Self::Animation => "cannot hold an animation",
            Self::Mesh => "names no mesh format that bumplab writes",
            Self::Tangents => "cannot hold tangents",
            Self::Page => "is not the name of a web page",
        })
    }
}

impl Error {
    /// Whether an image did not fit in memory, so that it may when nothing else is being worked on.
    pub fn lacks_memory(&self) -> bool {
        match self {
            Self::Image(images::Error::Image { cause: images::Cause::Oversize(cause), .. })
            | Self::NoRoom(NoRoom { cause, .. })
            | Self::Sheet(SheetError::NoRoom(NoRoom { cause, .. })) => {
                matches!(cause, Oversize::Memory { .. })
            }
            Self::Image(images::Error::Image {
                cause: images::Cause::Unreadable(cause), ..
            }) => cause.kind() == std::io::ErrorKind::OutOfMemory,
            Self::Model(error) => error.lacks_memory(),
            Self::SceneTooLarge { .. } => true,
            _ => false,
        }
    }
}
