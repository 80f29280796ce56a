//! Reading a user's files, each once, and judging each once.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use bumplab_files::images;
use bumplab_files::models::{self, Model};
use bumplab_maps::memory::has_room;
use bumplab_maps::{Content, Encoding, Finding, GreenChoice, Image, NormalMap, storage_findings};
use bumplab_scene::{ImageSource, LinkedImage, Map};
use rayon::prelude::*;
use texture::Green;

use crate::error::{Error, Result, Unsuitable};
use crate::observer::{Observer, Remark, timed};

pub fn image(path: &Path, observer: &dyn Observer) -> Result<Image> {
    Ok(timed(observer, "read", || images::read(path))?)
}

pub fn content(image: &Image, observer: &dyn Observer) -> Content {
    timed(observer, "examine", || Content::of(image))
}

/// Reads a file that the user calls a normal map. See [`as_normals`].
pub fn normals(path: &Path, green: Option<Green>, observer: &dyn Observer) -> Result<NormalMap> {
    let image = image(path, observer)?;
    let content = content(&image, observer);
    as_normals(image, content, green, observer)
}

/// Refuses a grey image, and warns of anything else that is no sound normal map.
pub fn as_normals(
    image: Image,
    content: Content,
    green: Option<Green>,
    observer: &dyn Observer,
) -> Result<NormalMap> {
    let (encoding, shown) = match content {
        Content::Normals(storage) => {
            for fault in storage_findings(&image, storage).into_iter().filter(Finding::is_fault) {
                observer.remark(Remark::ReadAsRepaired(image.path.clone(), fault));
            }
            (storage.encoding, storage.green)
        }
        Content::Grey => return Err(Unsuitable::NotNormals(content).of(&image.path)),
        Content::Colour | Content::ObjectSpace => {
            observer.remark(Remark::LooksLike(image.path.clone(), content));
            (Encoding::STANDARD, None)
        }
    };
    Ok(NormalMap { green: GreenChoice::new(green, shown, &image.path), image, encoding })
}

/// The faults in how an image stores its normals whose repair is a guess, or loses something.
pub fn doubtful_faults(image: &Image, content: Content) -> impl Iterator<Item = Finding> {
    let findings = match content {
        Content::Normals(storage) => storage_findings(image, storage),
        _ => Vec::new(),
    };
    findings.into_iter().filter(|finding| finding.doubt.is_some())
}

/// Says which way green is taken to point, unless the user said so.
pub fn tell_green(map: &NormalMap, observer: &dyn Observer) {
    if !matches!(map.green, GreenChoice::Given(_)) {
        observer.remark(Remark::GreenChosen(map.image.path.clone(), map.green));
    }
}

/// Refuses a file whose name is not that of a model.
pub fn check_is_model(path: &Path) -> Result<()> {
    if models::is_model(path) { Ok(()) } else { Err(Unsuitable::NotAModel.of(path)) }
}

/// Reads a model, and says what it lacks and what was left out.
pub fn model(path: &Path, observer: &dyn Observer) -> Result<Model> {
    Ok(told_of(timed(observer, "read", || models::read(path))?, path, observer))
}

/// The same, for a model that is smooth if it has no normals, in glTF too.
pub fn sculpt(path: &Path, observer: &dyn Observer) -> Result<Model> {
    Ok(told_of(timed(observer, "read", || models::read_sculpt(path))?, path, observer))
}

fn told_of(model: Model, path: &Path, observer: &dyn Observer) -> Model {
    model
        .missing
        .iter()
        .for_each(|name| observer.remark(Remark::Missing(path.into(), name.clone())));
    model
        .notes
        .iter()
        .for_each(|note| observer.remark(Remark::PassedOver(path.into(), note.clone())));
    model
        .damage
        .iter()
        .for_each(|text| observer.remark(Remark::Damaged(path.into(), text.clone())));
    tell_unknown_extensions(path, &model.unknown_extensions, observer);
    model
}

pub fn tell_unknown_extensions(model: &Path, names: &[String], observer: &dyn Observer) {
    for name in names {
        observer.remark(Remark::UnknownExtension(model.into(), name.clone()));
    }
}

/// Decodes an image that a model names or holds.
pub fn linked(image: &LinkedImage) -> Result<Image> {
    Ok(match &image.source {
        ImageSource::File(path) => images::read(path)?,
        ImageSource::Embedded(bytes) => images::decode(bytes, Path::new(&image.name))?,
        ImageSource::Missing if image.is_udim_pattern() => {
            return Err(Error::UdimTiles(image.name.clone()));
        }
        ImageSource::Missing => return Err(Error::MissingImage(image.name.clone())),
    })
}

/// What an OBJ file's bump map turns out to be.
pub enum Bumps {
    Normals(NormalMap),
    Heights(Image),
}

/// MTL's bump keywords are used for normal maps and for height maps alike, so the pixels decide.
pub fn obj_bumps(image: Image, green: Option<Green>, observer: &dyn Observer) -> Result<Bumps> {
    Ok(match content(&image, observer) {
        Content::Grey | Content::Colour => Bumps::Heights(image),
        content => {
            let map = as_normals(image, content, green, observer)?;
            tell_green(&map, observer);
            Bumps::Normals(map)
        }
    })
}

/// Whether so many images can be worked on at the same time. Where memory is short, the threads
/// would each count on the same free bytes.
pub fn has_room_at_once(images: usize) -> bool {
    /// Ample for work on a map of 4096 by 4096 texels.
    const BYTES_PER_IMAGE: usize = 256 << 20;
    let at_once = images.min(rayon::current_num_threads());
    at_once > 1 && has_room(at_once * BYTES_PER_IMAGE)
}

/// What was made of each of a model's images.
pub struct PerImage<T>(HashMap<usize, T>);

impl<T: Send> PerImage<T> {
    /// Does `work` on all the images. One on which it fails is left out, with a warning, unless it
    /// fails for lack of memory: the same model must never give a poorer result on a smaller computer.
    pub fn new(
        model: &Path,
        images: &[Arc<LinkedImage>],
        observer: &dyn Observer,
        work: &(dyn Fn(&Arc<LinkedImage>) -> Result<T> + Sync),
    ) -> Result<Self> {
        let mut early: Vec<_> = match has_room_at_once(images.len()) {
            true => images.par_iter().map(|image| Some(work(image))).collect(),
            false => images.iter().map(|_| None).collect(),
        };
        let mut made = HashMap::new();
        for (image, early) in images.iter().zip(&mut early) {
            let settled =
                early.take().filter(|result| !result.as_ref().is_err_and(Error::lacks_memory));
            match settled.unwrap_or_else(|| work(image)) {
                Ok(result) => drop(made.insert(Arc::as_ptr(image).addr(), result)),
                Err(error) if error.lacks_memory() => return Err(error),
                Err(error) => observer.remark(Remark::MapLeftOut(model.into(), Box::new(error))),
            }
        }
        Ok(Self(made))
    }

    /// What was made of a map's image.
    pub fn of(&self, map: &Map) -> Option<&T> {
        self.0.get(&Arc::as_ptr(map.linked()?).addr())
    }
}
