//! A picture or an animation of a shape with its bumps.

mod comparison;
mod sprite;
mod view;

use bumplab_files::images;
use bumplab_files::output::Output;
use bumplab_maps::memory::has_room;
use bumplab_render::{Renderer, Shot, Technique, Zoom};
use bumplab_scene::{Part, Scene};
use height::Depth;

use super::animation::animate;
use crate::error::{Error, OutputKind, Result};
use crate::observer::{Observer, Remark, timed};
use crate::subject::{
    self, BYTES_PER_DISPLACED_TRIANGLE, Loaded, Needs, Room, Shape, Subject, check_room_for,
};
use sprite::SpriteShot;
pub use view::{Motion, View};

/// The options of [`render`].
#[derive(Clone, Copy, Debug)]
pub struct RenderOptions {
    /// How to show the bumps.
    pub techniques: Techniques,
    /// The most triangles to displace with. `None` is one for two pixels, up to a million.
    pub triangles: Option<usize>,
    /// The picture's columns and rows.
    pub size: [usize; 2],
    /// The number of frames, for an animated PNG.
    pub frames: Option<u32>,
    /// The camera and the light.
    pub view: View,
    /// Whether to show a colour map on the plane as a sprite, even if nothing of it is cut out.
    pub is_sprite: bool,
}

impl Default for RenderOptions {
    fn default() -> Self {
        let view = View::default();
        Self {
            techniques: Techniques::Best,
            triangles: None,
            size: [800; 2],
            frames: None,
            view,
            is_sprite: false,
        }
    }
}

/// Which techniques to draw with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Techniques {
    /// Parallax mapping for heights on a built-in shape, or else normal mapping.
    Best,
    /// This one.
    One(Technique),
    /// The four side by side, with labels.
    All,
}

/// What [`render`] drew.
#[derive(Clone, Debug, PartialEq)]
pub struct RenderSummary {
    /// The techniques that it used.
    pub techniques: Vec<Technique>,
    /// The depth of the bumps, where they show and one holds for all.
    pub depth: Option<Depth>,
    /// How large a sprite is shown, if it is seen face on.
    pub zoom: Option<Zoom>,
}

/// Draws a shape or a model with its bumps, on the CPU.
pub fn render(
    subject: &Subject,
    output: &Output,
    options: &RenderOptions,
    observer: &dyn Observer,
) -> Result<RenderSummary> {
    let RenderOptions { size: size @ [width, height], frames, view, .. } = *options;
    if frames.is_some() { OutputKind::Animation } else { OutputKind::Image }.check(&output.path)?;
    let subject = &subject::unfolded(subject, observer)?;
    // The picture, and the panels of a comparison or the next frame.
    let mut bytes = width.saturating_mul(height).saturating_mul(2 * size_of::<gfx::Rgb>());
    if !has_room(bytes) {
        return Err(Error::PictureTooLarge(size));
    }
    let is_lit =
        matches!(options.techniques, Techniques::Best | Techniques::One(Technique::Normal));
    let sprite_shot = SpriteShot { size, frames, view, is_sprite: options.is_sprite };
    if is_lit && let Some((zoom, depth)) = sprite::render(subject, output, sprite_shot, observer)? {
        return Ok(RenderSummary { techniques: vec![Technique::Normal], depth, zoom: Some(zoom) });
    }
    let heights = match options.techniques {
        Techniques::Best => view.shadows,
        Techniques::One(technique) => {
            matches!(technique, Technique::Parallax | Technique::Displace)
        }
        Techniques::All => true,
    };
    let needs = Needs {
        heights,
        finish: true,
        bricks: width.min(height).next_power_of_two().clamp(128, 1024),
        rings: 64,
    };
    let Loaded { scene, origin, files, depth } = subject::load(subject, needs, observer)?;
    output.protect(&files)?;

    let techniques = choose(options, &subject.shape, &scene, observer);
    let panel = if techniques.len() > 1 { comparison::panel_size(size) } else { size };
    let triangles = options.triangles.unwrap_or((panel[0] * panel[1] / 2).clamp(5_000, 1_000_000));
    if techniques.contains(&Technique::Displace) {
        check_room_for(triangles)?;
        bytes += triangles * BYTES_PER_DISPLACED_TRIANGLE;
    }
    Room { other: bytes, ..Room::DRAWING }.check(&scene, &subject.shape)?;
    let renderers =
        timed(observer, "prepare", || Renderer::for_each(&scene, &techniques, triangles));
    let is_plane = subject.shape == Shape::Plane;
    let first = view.measured_from(origin).shot(&scene, panel, is_plane, frames.is_some())?;
    let first = if subject.clay && view.light.is_none() { first.raking() } else { first };
    let draw = |shot: &Shot| match &renderers[..] {
        [only] => only.draw(shot),
        all => comparison::draw(size, all, shot),
    };
    if let Some(frames) = frames {
        animate(
            &output.path,
            frames,
            &|share| draw(&view.moved(first, is_plane, share)),
            observer,
        )?;
    } else {
        let picture = timed(observer, "draw", || draw(&first));
        if !scene.parts.is_empty() && picture.pixels().iter().all(|&pixel| pixel == first.backdrop)
        {
            observer.remark(Remark::NothingSeen(subject.shape.to_string()));
        }
        timed(observer, "write", || images::write_canvas(&output.path, &picture))?;
    }
    Ok(RenderSummary {
        depth: depth.filter(|_| techniques != [Technique::Texture]),
        techniques,
        zoom: None,
    })
}

/// The techniques that were asked for, or else the best that the maps allow.
fn choose(
    options: &RenderOptions,
    shape: &Shape,
    scene: &Scene,
    observer: &dyn Observer,
) -> Vec<Technique> {
    let any =
        |has: fn(&Part) -> bool| scene.parts.iter().any(|part| part.has_frames() && has(part));
    let (has_relief, shadows) =
        (any(|part| part.material.relief().is_some()), options.view.shadows);
    // Parallax would slide a sprite about inside its outline, and read beyond a model's UV islands.
    let has_edges = shape.is_model() || any(|part| part.material.alpha_cutoff().is_some());
    let best = if has_relief && (!has_edges || shadows) {
        Technique::Parallax
    } else if any(|part| part.material.has_bumps()) {
        Technique::Normal
    } else {
        Technique::Texture
    };
    let chosen = match options.techniques {
        Techniques::Best => vec![best],
        Techniques::One(technique) => vec![technique],
        Techniques::All => Technique::ALL.into(),
    };
    if best == Technique::Texture && chosen != [best] {
        observer.remark(Remark::NoBumpsToShow(shape.to_string()));
    } else if shadows && !chosen.contains(&Technique::Parallax) {
        observer.remark(Remark::NoShadows);
    }
    chosen
}
