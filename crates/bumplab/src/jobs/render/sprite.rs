//! The view of a sprite or a sheet: face on, at a whole-number zoom, under a near lamp.

use std::f64::consts::TAU;
use std::path::Path;

use bumplab_files::images;
use bumplab_files::output::Output;
use bumplab_maps::{Content, Image, NormalSettings, Sheet};
use bumplab_render::{Camera, Shot, Sprite, Zoom};
use bumplab_scene::Material;
use height::Depth;
use nalgebra::{Point3, Vector3};
use texture::{Grid, Normal, Rows, Texel, Wrap, resize};

use super::view::{Motion, View, rotation};
use crate::error::{Result, Unsuitable};
use crate::jobs::animation::animate;
use crate::observer::{Observer, timed};
use crate::open;
use crate::subject::{Shape, Subject};

/// Those of [`RenderOptions`](super::RenderOptions) that bear on a sprite.
#[derive(Clone, Copy)]
pub struct SpriteShot {
    pub size: [usize; 2],
    pub frames: Option<u32>,
    pub view: View,
    pub is_sprite: bool,
}

/// Draws the subject as a sprite, and tells its zoom and the depth that was chosen for its paint.
/// `None` if it is no sprite, or the options ask for what only a scene has.
pub fn render(
    subject: &Subject,
    output: &Output,
    SpriteShot { size, frames, view, is_sprite }: SpriteShot,
    observer: &dyn Observer,
) -> Result<Option<(Zoom, Option<Depth>)>> {
    let Some(path) = subject.colour.as_deref().filter(|_| is_flat_view(subject, view)) else {
        return Ok(None);
    };
    let Some(image) = sprite_image(path, is_sprite, observer)? else { return Ok(None) };
    output.protect(subject.maps())?;
    let (normals, depth) = normals(subject, &image, observer)?;
    let gloss = subject.gloss.unwrap_or(Material::default().gloss);
    let sprite = Sprite { colours: image.colours()?, normals, gloss };

    let (eye, target) = (Point3::new(0.0, 0.0, 1.0), Point3::origin());
    let usual = Shot::through(Camera { eye, target, up: Vector3::y(), lens: Shot::LENS }, size);
    let draw = |share: f64| {
        let to_light = rotation(Vector3::z(), -share * TAU) * view.light.unwrap_or(usual.to_light);
        sprite.draw(size, to_light, view.background.unwrap_or(usual.backdrop))
    };
    if let Some(frames) = frames {
        animate(&output.path, frames, &draw, observer)?;
    } else {
        let picture = timed(observer, "draw", || draw(0.0));
        timed(observer, "write", || images::write_canvas(&output.path, &picture))?;
    }
    Ok(Some((Zoom::fitting(image.size(), size), depth)))
}

/// Whether it is one picture on the plane, with normals to light it by and no camera of its own.
fn is_flat_view(subject: &Subject, view: View) -> bool {
    let has_camera = view.eye.is_some() || view.target.is_some() || view.fov.is_some();
    // A normal map gets another depth by way of its heights.
    let needs_heights =
        subject.height.is_some() || subject.normal.is_some() && subject.depth.is_some();
    let has_finish = subject.amounts().next().is_some() || subject.emission.is_some();
    subject.shape == Shape::Plane
        && !(has_finish || subject.clay || subject.opacity.is_some())
        && subject.repeat == 1.0
        && !matches!(subject.depth, Some(Depth::Units(_)))
        && !(has_camera || needs_heights || view.shadows || view.animate == Some(Motion::Shape))
}

/// The colour map, if it is said to be a sprite or is cut out like one.
fn sprite_image(path: &Path, is_sprite: bool, observer: &dyn Observer) -> Result<Option<Image>> {
    // Most colour maps are JPEG files, which have no alpha and need not be read to find that out.
    if !is_sprite && matches!(bumplab_files::extension(path).as_str(), "jpg" | "jpeg") {
        return Ok(None);
    }
    Ok(Some(open::image(path, observer)?).filter(|image| is_sprite || image.is_sprite()))
}

/// The normal map that is given, or else what `normal` makes of the picture, and its depth.
fn normals(
    subject: &Subject,
    image: &Image,
    observer: &dyn Observer,
) -> Result<(Grid<Normal>, Option<Depth>)> {
    // Its colours, its normals, and the lit copy.
    image.check_room(16)?;
    if let Some(path) = &subject.normal {
        let map = open::normals(path, subject.green, observer)?;
        open::tell_green(&map, observer);
        return Ok((resize(&map.to_grid(Normal::pack)?, image.size(), [Wrap::Clamp; 2]), None));
    }
    if matches!(open::content(image, observer), Content::Normals(_)) {
        return Err(Unsuitable::NormalsAsHeights.of(&image.path));
    }
    let settings = NormalSettings { depth: subject.depth, ..NormalSettings::default() };
    let sheet = timed(observer, "measure", || Sheet::new(image, true, settings))?;
    Ok((sheet.normals(), Some(sheet.choices().depth)))
}
