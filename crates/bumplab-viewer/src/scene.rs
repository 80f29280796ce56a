//! The shapes of a page, as `SceneData` of scripts/page.js.

use std::collections::HashMap;

use bumplab_render::Lens;
use bumplab_scene::{Part, Role, Scene, Shading};
use height::Depth;
use html_escape::encode_double_quoted_attribute as attribute;
use nalgebra::Vector3;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::error::TooLarge;
use crate::exhibit::{Exhibit, MapNames};
use crate::maps::Upload;
use crate::meshes;

/// The most edges across a shape's cage: the mesh whose triangles the GPU cuts finer and displaces.
const CAGE_EDGES: f32 = 16.0;

/// The maps and meshes that the shapes refer to by number.
#[derive(Default)]
struct Stock<'a> {
    maps: Vec<Upload<'a>>,
    map_numbers: HashMap<usize, usize>,
    meshes: Vec<(Part, Vec<Vector3<f32>>)>,
}

/// The meshes and maps of some shapes, as HTML. It fails where one is too large for a browser.
pub fn scene_blocks(shapes: &[Exhibit], names: &MapNames) -> Result<String, TooLarge> {
    let (mut stock, mut html) = (Stock::default(), String::new());
    let described: Value = shapes.iter().map(|shape| stock.shape(shape)).collect();
    let (maps, meshes): (Result<Vec<_>, _>, Result<Vec<_>, _>) = rayon::join(
        || stock.maps.par_iter().map(|map| map.packed()).collect(),
        || stock.meshes.par_iter().map(|(part, moves)| meshes::packed(part, moves)).collect(),
    );
    let maps = Value::from_iter(maps?.into_iter().enumerate().map(|(i, (mut map, texels))| {
        map["texels"] = texels.write(&format!("map-{i}"), &mut html);
        map
    }));
    let meshes = Value::from_iter(meshes?.iter().enumerate().map(|(i, [vertices, triangles])| {
        let vertices = vertices.write(&format!("vertices-{i}"), &mut html);
        json!({"vertices": vertices, "triangles": triangles.write(&format!("triangles-{i}"), &mut html)})
    }));
    let backdrop = shapes.first().map(|shape| shape.shot.backdrop).unwrap_or_default();
    let mut parts = shapes.iter().flat_map(|shape| &shape.scene.parts);
    let studio = parts.any(|part| part.material.shading == Shading::Studio);
    let data = json!({"backdrop": backdrop, "studio": studio, "maps": maps, "meshes": meshes, "shapes": described});
    // Names are the user's text, so they stay out of the script and in attributes.
    let [colour, normal, height] = [&names.colour, &names.normal, &names.height].map(attribute);
    let sample = if names.sample { " data-sample" } else { "" };
    html += &format!(
        r#"<script type="application/json" id="live-scene" data-colour="{colour}" data-normal="{normal}" data-height="{height}"{sample}>
{data}
</script>
"#
    );
    Ok(html)
}

impl<'a> Stock<'a> {
    fn shape(&mut self, &Exhibit { scene, shot }: &Exhibit<'a>) -> Value {
        let Lens::Perspective { focal_length } = shot.camera.lens else {
            panic!("the viewer's lens is a perspective one")
        };
        let (low, high) = scene.bounds().unwrap_or_default();
        json!({
            "shot": {
                "eye": shot.camera.eye.coords.as_slice(),
                "target": shot.camera.target.coords.as_slice(),
                "focal": focal_length,
                "toLight": shot.to_light.as_slice(),
            },
            "radius": (high - low).norm() / 2.0,
            "area": scene.parts.iter().map(|part| part.mesh.area()).sum::<f64>(),
            "parts": self.parts(scene, (high - low).norm()),
        })
    }

    fn parts(&mut self, scene: &'a Scene, size: f32) -> Value {
        let parts: Vec<_> =
            scene.parts.iter().filter(|part| !part.mesh.triangles.is_empty()).collect();
        let deepest = parts.iter().map(|part| depth(part)).fold(0.0, f32::max);
        let mut meshes: Vec<_> = parts.iter().map(|part| part.mesh.clone()).collect();
        displace::snap(&mut meshes);
        let (cuts, directions) = displace::mitres(&meshes, deepest, size / CAGE_EDGES);
        let cages = parts.iter().zip(meshes).zip(cuts);
        let cages = cages.map(|((part, mesh), cut)| part.tessellated(cut.apply(&mesh), &cut));
        let describe = |(&part, (cage, directions)): (&&'a Part, (Part, _))| {
            let (cage_number, triangles) = (self.meshes.len(), cage.mesh.triangles.len());
            self.meshes.push((cage, directions));
            if triangles > part.mesh.triangles.len() {
                self.meshes.push((part.clone(), Vec::new()));
            }
            let (mesh, material) = (self.meshes.len() - 1, self.material(part, triangles));
            json!({"mesh": mesh, "cage": cage_number, "material": material})
        };
        parts.iter().zip(cages.zip(directions)).map(describe).collect()
    }

    fn material(&mut self, part: &'a Part, cage_triangles: usize) -> Value {
        let (material, bumpy) = (&part.material, part.has_frames());
        let has_uvs = !part.uvs_for(Role::Colour).is_empty();
        let [colour, normal, height] = [
            material.colour_map().filter(|_| has_uvs).map(Upload::Colour),
            material.normal_map().filter(|_| bumpy).map(Upload::Normal),
            material.relief().filter(|_| bumpy).map(Upload::Height),
        ]
        .map(|map| map.map(|map| self.usage(map)));
        let [occlusion, roughness, metallic, emission] = Role::FINISH.map(|role| {
            let map = material.maps.get(&role).filter(|_| !part.uvs_for(role).is_empty())?;
            Some(self.usage(map.orm().map(Upload::Orm).or(map.colours().map(Upload::Colour))?))
        });
        let [black, white] = material.orm_range();
        json!({
            "colour": material.colour.as_slice(),
            "gloss": material.gloss,
            "ormRange": [black.as_slice(), white.as_slice()],
            "emission": (material.emission * material.emission_strength).as_slice(),
            "alphaCutoff": material.alpha_cutoff().unwrap_or(0.0),
            "normalScale": material.normal_strength(),
            "depth": depth(part),
            "textureWidth": texture_width(part),
            "triangleUvArea": part.mesh.uv_area() / cage_triangles as f64,
            "doubleSided": material.double_sided,
            "maps": {"colour": colour, "normal": normal, "height": height},
            "finishMaps": [occlusion, roughness, metallic, emission],
        })
    }

    /// Maps that share their image carry it once.
    fn usage(&mut self, map: Upload<'a>) -> Value {
        map.usage(*self.map_numbers.entry(map.key().0).or_insert_with(|| {
            self.maps.push(map);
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
    part.material.relief().map_or_else(usual, |relief| relief.depth)
}
