//! The shapes of a page, as `SceneData` of scripts/scene.js.

use std::collections::HashMap;
use std::io;

use bumplab_render::{Lens, Part, Scene};
use height::Depth;
use html_escape::encode_double_quoted_attribute as attribute;
use nalgebra::Vector3;
use rayon::prelude::*;

use crate::maps::Source;
use crate::{MapNames, Shape, meshes};

/// The most edges across a shape's cage: the mesh whose triangles the GPU cuts finer and displaces.
const CAGE_EDGES: f32 = 16.0;

/// The maps and meshes that the shapes refer to by number.
#[derive(Default)]
struct Stock<'a> {
    maps: Vec<Source<'a>>,
    map_numbers: HashMap<usize, usize>,
    meshes: Vec<(Part, Vec<Vector3<f32>>)>,
}

/// Adds the data blocks of some shapes to `html`.
pub fn write(shapes: &[Shape], names: &MapNames, html: &mut String) -> io::Result<()> {
    let mut stock = Stock::default();
    let described = list(shapes.iter().map(|shape| stock.shape(shape)));
    let (maps, meshes): (io::Result<Vec<_>>, io::Result<Vec<_>>) = rayon::join(
        || stock.maps.par_iter().map(|map| map.packed()).collect(),
        || {
            stock
                .meshes
                .par_iter()
                .map(|(part, directions)| meshes::packed(part, directions))
                .collect()
        },
    );
    let maps = list(maps?.iter().enumerate().map(|(i, (fields, texels))| {
        format!(r#"{{{fields}, "texels": {}}}"#, texels.write(&format!("map-{i}"), html))
    }));
    let meshes = list(meshes?.iter().enumerate().map(|(i, [vertices, triangles])| {
        let vertices = vertices.write(&format!("vertices-{i}"), html);
        let triangles = triangles.write(&format!("triangles-{i}"), html);
        format!(r#"{{"vertices": {vertices}, "triangles": {triangles}}}"#)
    }));
    let backdrop = shapes.first().map(|shape| shape.shot.backdrop).unwrap_or_default();
    // Names are the user's text, so they stay out of the script and in attributes.
    let [colour, normal, height] = [&names.colour, &names.normal, &names.height].map(attribute);
    let sample = if names.sample { " data-sample" } else { "" };
    *html += &format!(
        r#"<script type="application/json" id="live-scene" data-colour="{colour}" data-normal="{normal}" data-height="{height}"{sample}>
{{"backdrop": {backdrop:?}, "maps": {maps}, "meshes": {meshes}, "shapes": {described}}}
</script>
"#
    );
    Ok(())
}

impl<'a> Stock<'a> {
    fn shape(&mut self, &Shape { scene, shot }: &Shape<'a>) -> String {
        let Lens::Perspective { focal_length } = shot.camera.lens else {
            panic!("the viewer's lens is a perspective one")
        };
        let (low, high) = scene.bounds().unwrap_or_default();
        let area: f64 = scene.parts.iter().map(|part| part.mesh.area()).sum();
        let [focal, radius, area] =
            [focal_length, (high - low).norm() / 2.0, area as f32].map(number);
        let [eye, target, to_light] =
            [shot.camera.eye.coords, shot.camera.target.coords, shot.to_light]
                .map(|vector| numbers(vector.as_slice()));
        format!(
            r#"{{"shot": {{"eye": {eye}, "target": {target}, "focal": {focal}, "toLight": {to_light}}},
"radius": {radius}, "area": {area}, "parts": {}}}"#,
            self.parts(scene, (high - low).norm())
        )
    }

    fn parts(&mut self, scene: &'a Scene, size: f32) -> String {
        let parts: Vec<_> =
            scene.parts.iter().filter(|part| !part.mesh.triangles.is_empty()).collect();
        let deepest = parts.iter().map(|part| depth(part)).fold(0.0, f32::max);
        let mut meshes: Vec<_> = parts.iter().map(|part| part.mesh.clone()).collect();
        displace::snap(&mut meshes);
        let (cuts, directions) = displace::mitres(&meshes, deepest, size / CAGE_EDGES);
        list(parts.into_iter().zip(meshes).zip(cuts).zip(directions).map(
            |(((part, mesh), cut), directions)| {
                let cage = Part {
                    mesh: cut.apply(&mesh),
                    colour_uvs: cut.extend(&part.colour_uvs),
                    colours: cut.extend(&part.colours),
                    material: part.material.clone(),
                };
                let (cage_number, triangles) = (self.meshes.len(), cage.mesh.triangles.len());
                self.meshes.push((cage, directions));
                if triangles > part.mesh.triangles.len() {
                    self.meshes.push((part.clone(), Vec::new()));
                }
                let (mesh, material) = (self.meshes.len() - 1, self.material(part, triangles));
                format!(r#"{{"mesh": {mesh}, "cage": {cage_number}, "material": {material}}}"#)
            },
        ))
    }

    fn material(&mut self, part: &'a Part, cage_triangles: usize) -> String {
        let (material, bumpy) = (&part.material, part.has_frames());
        let has_uvs = !part.mesh.uvs.is_empty() || !part.colour_uvs.is_empty();
        let [colour_map, normal_map, height_map] = [
            material.colour_map.as_ref().filter(|_| has_uvs).map(Source::Colour),
            material.normal_map.as_ref().filter(|_| bumpy).map(Source::Normal),
            material.relief.as_ref().filter(|_| bumpy).map(Source::Height),
        ]
        .map(|source| source.map_or("null".into(), |source| self.usage(source)));
        let [gloss, cutoff, scale, depth, width, uv_area] = [
            material.gloss,
            material.alpha_cutoff.unwrap_or(0.0),
            material.normal_scale,
            depth(part),
            texture_width(part),
            (part.mesh.uv_area() / cage_triangles as f64) as f32,
        ]
        .map(number);
        format!(
            r#"{{"colour": {}, "gloss": {gloss}, "alphaCutoff": {cutoff}, "normalScale": {scale},
"depth": {depth}, "textureWidth": {width}, "triangleUvArea": {uv_area}, "doubleSided": {},
"maps": {{"colour": {colour_map}, "normal": {normal_map}, "height": {height_map}}}}}"#,
            numbers(material.colour.as_slice()),
            material.double_sided,
        )
    }

    fn usage(&mut self, source: Source<'a>) -> String {
        source.usage(*self.map_numbers.entry(source.address()).or_insert_with(|| {
            self.maps.push(source);
            self.maps.len() - 1
        }))
    }
}

/// 0 for a part that can wear no bumps.
fn texture_width(part: &Part) -> f32 {
    mesh::texture_width([&part.mesh]).filter(|_| part.has_frames()).unwrap_or(0.0)
}

/// The depth of a part's relief, or the one that it will have if the reader drops one on it.
fn depth(part: &Part) -> f32 {
    const USUAL_TEXELS: usize = 1024;
    let usual = || Depth::default_for(USUAL_TEXELS).units(USUAL_TEXELS, texture_width(part));
    part.material.relief.as_ref().map_or_else(usual, |relief| relief.depth)
}

/// JSON has no infinity and no NaN.
fn number(value: f32) -> String {
    format!("{:?}", if value.is_finite() { value } else { 0.0 })
}

pub fn numbers(values: &[f32]) -> String {
    format!("[{}]", values.iter().copied().map(number).collect::<Vec<_>>().join(", "))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[\n{}\n]", items.collect::<Vec<_>>().join(",\n"))
}
