//! Making glTF, which takes only PNG and JPEG maps, and only green-up normal maps for bumps.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use bumplab_files::images::{self, Channels, Image, Samples};
use bumplab_files::models::{self, Alpha, Bump, Document, ImageSource, Model, Object};
use bumplab_render::Scene;
use gfx::{Rgb, to_rgb};
use height::{Depth, HeightField, normal_from_slope};
use nalgebra::{Matrix4, Vector3};
use texture::{Filter, Green, Grid};

use super::maps::{Bumps, decode, each_image, interpret};
use crate::messages;
use crate::normal_maps::Encoding;
use crate::options::GreenIn;

/// The meshes of a scene with their colours, and without their bump maps.
pub fn scene_to_gltf(scene: Scene) -> Result<Document> {
    let (mut model, mut grids) = (Model::default(), Vec::new());
    for part in scene.parts.into_iter().filter(|part| !part.mesh.triangles.is_empty()) {
        let colour_map = part.material.colour_map.map(|map| {
            let image =
                grids.iter().position(|grid| Arc::ptr_eq(grid, &map.grid)).unwrap_or_else(|| {
                    grids.push(map.grid);
                    grids.len() - 1
                });
            models::Map {
                image,
                wrap: map.sampler.wrap,
                nearest: map.sampler.filter == Filter::Nearest,
            }
        });
        let material = models::Material {
            colour: part.material.colour.push(1.0).into(),
            colour_map,
            alpha: part.material.alpha_cutoff.map_or(Alpha::Opaque, Alpha::Mask),
            double_sided: part.material.double_sided,
            ..Default::default()
        };
        let (mesh, colour_uvs, colours) = (part.mesh, part.colour_uvs, part.colours);
        let index = Some(model.materials.len());
        model.materials.push(material);
        model.parts.push(models::Part {
            mesh,
            colour_uvs,
            colours,
            material: index,
            ..Default::default()
        });
    }
    for grid in grids {
        let image = Image::new(
            grid.width(),
            grid.height(),
            Channels::Rgba,
            Samples::U8(grid.texels().concat()),
        );
        let source = ImageSource::Embedded(images::to_png(&image)?);
        model.images.push(models::Image { name: "colour.png".into(), source });
    }
    let whole =
        Object { name: String::new(), parts: 0..model.parts.len(), matrix: Matrix4::identity() };
    model.objects.extend((!model.parts.is_empty()).then_some(whole));
    Ok(Document::of_model(&model))
}

/// The glTF form of the OBJ file at `path`.
pub fn obj_to_gltf(path: &Path, mut model: Model, green: GreenIn) -> Document {
    type Slot = fn(&mut models::Material) -> &mut Option<models::Map>;
    let colours = each_image(path, &model, |material| material.colour_map, colour_map);
    let glows = each_image(path, &model, |material| material.glow_map, colour_map);
    let bumps =
        each_image(path, &model, |material| material.bump_map, |image| normal_map(image, green));
    let slots: [Slot; 3] = [|m| &mut m.colour_map, |m| &mut m.glow_map, |m| &mut m.bump_map];
    for (slot, mut converted) in slots.into_iter().zip([colours, glows, bumps]) {
        // One image may serve as colour and as height, so a converted one is an image of its own.
        let mut place = |index: usize, png: Option<Vec<u8>>| {
            let Some(png) = png else { return index };
            let name =
                Path::new(&model.images[index].name).with_extension("png").display().to_string();
            model.images.push(models::Image { name, source: ImageSource::Embedded(png) });
            model.images.len() - 1
        };
        let places: BTreeMap<_, _> =
            converted.iter_mut().map(|(&index, png)| (index, place(index, png.take()))).collect();
        for map in model.materials.iter_mut().map(slot) {
            *map = map.and_then(|map| Some(models::Map { image: *places.get(&map.image)?, ..map }));
        }
    }
    Document::of_model(&model)
}

fn is_png_or_jpeg(image: &models::Image) -> bool {
    matches!(image.media_type(), Some("image/png" | "image/jpeg"))
}

/// The map as PNG, or `None` if it will do as it is.
fn colour_map(image: &models::Image) -> Result<Option<Vec<u8>>> {
    Ok(if is_png_or_jpeg(image) { None } else { Some(images::to_png(&decode(image)?)?) })
}

/// The same for a bump map.
fn normal_map(image: &models::Image, green: GreenIn) -> Result<Option<Vec<u8>>> {
    let colour = |normal: Vector3<f32>| to_rgb(encode::encode(normal));
    let normals: Grid<Rgb> = match interpret(decode(image)?, Bump::Unknown, green)? {
        Bumps::Normals(normals)
            if normals.green.green() == Green::Up && normals.encoding == Encoding::STANDARD =>
        {
            return Ok(if is_png_or_jpeg(image) {
                None
            } else {
                Some(images::to_png(&normals.image)?)
            });
        }
        Bumps::Normals(normals) => normals.to_grid(colour)?,
        Bumps::Heights(grey) => {
            let depth = Depth::default_for(grey.width);
            messages::note(format!(
                "{}: made into a normal map, with a depth of {depth}",
                grey.path.display()
            ));
            let texels = depth.units(grey.width, grey.width as f32);
            HeightField::new(&grey.heights()?, texels, grey.tiling())
                .map_slopes(|slope| colour(normal_from_slope(slope)))
        }
    };
    let samples = Samples::U8(normals.texels().concat());
    Ok(Some(images::to_png(&Image::new(
        normals.width(),
        normals.height(),
        Channels::Rgb,
        samples,
    ))?))
}
