//! From an OBJ file's lists to meshes: one for each object and material, with the faces that lack
//! UVs apart from the rest.

use mikk::Quad;
use nalgebra::{Point2, Vector3};
use rustc_hash::FxHashMap;

use super::mtl::Library;
use super::numbering::Numbering;
use super::polygon::{cut, cut_quad};
use super::statements::{ABSENT, Contents, Corner, Setting};
use crate::models::error::{Result, quoted, require};
use crate::models::uv_layout::UvLayout;
use bumplab_scene::{Instance, Part};

pub fn assemble(contents: &Contents, library: &mut Library) -> Result<(Vec<Part>, Vec<Instance>)> {
    let colours = vertex_colours(contents);
    let mut numbering = Numbering::new(contents.positions.len());
    let (mut parts, mut instances, mut vertices) = (Vec::new(), Vec::<Instance>::new(), Vec::new());
    for batch in sort_faces(contents, library) {
        let PartFaces { object, material, textured, faces } = batch;
        let mut part = Part {
            material: match material {
                Some(number) => library.materials[number].0.clone(),
                None => library.plain(!colours.is_empty()),
            },
            ..Part::default()
        };
        let index = parts.len();
        for face in faces {
            vertices.clear();
            for &Corner { position, uv, normal } in
                &contents.corners[contents.corners_of(face as usize)]
            {
                let uv = if textured { uv } else { ABSENT };
                vertices.push(numbering.number(position, [index as u32, uv, normal], || {
                    part.mesh.positions.push(contents.positions[position as usize]);
                    part.mesh.normals.push(contents.normals[normal as usize]);
                    part.mesh.uvs.extend(contents.uvs.get(uv as usize));
                    part.colours.extend(colours.get(position as usize));
                    part.mesh.positions.len() as u32 - 1
                }));
            }
            add_face(&mut part, &vertices);
        }

        part.name = if object.is_empty() {
            "the mesh".into()
        } else {
            format!("object {}", quoted(object))
        };
        if let Some(material) = material {
            part.name += &format!(" with material {}", quoted(&part.material.name));
            let (layouts, uvs) = (library.materials[material].1, &mut part.mesh.uvs);
            let laid = |layout: UvLayout| uvs.iter().map(|&uv| layout.apply(uv)).collect();
            part.colour_uvs = layouts.colour.map(laid).unwrap_or_default();
            let finishes = layouts.finishes().filter(|_| !uvs.is_empty());
            part.finish_uvs = finishes.map(|(role, layout)| (role, laid(layout))).collect();
            uvs.iter_mut().for_each(|uv| *uv = layouts.bump.apply(*uv));
            let others = part.finish_uvs.values().flatten().chain(&part.colour_uvs);
            require!(
                uvs.iter().chain(others).all(|uv| uv.x.is_finite() && uv.y.is_finite()),
                "{}: its map's scale or offset makes a texture coordinate infinite",
                part.name
            );
        }
        parts.push(part);
        match instances.last_mut().filter(|last| last.name == object) {
            Some(last) => last.parts.end += 1,
            None => instances.push(Instance::in_place(object, index..index + 1)),
        }
    }
    Ok((parts, instances))
}

/// The faces of one part.
struct PartFaces<'a> {
    object: &'a str,
    material: Option<usize>,
    textured: bool,
    faces: Vec<u32>,
}

/// The parts in the order of the file, but with those of one object together.
fn sort_faces<'a>(contents: &'a Contents, library: &mut Library) -> Vec<PartFaces<'a>> {
    // Some exporters name their objects with `o`, and others with `g`.
    let has_objects =
        contents.settings.iter().any(|(_, setting)| matches!(setting, Setting::Object(_)));
    let (mut object, mut material) = ("", None);
    let (mut batches, mut batch_of, mut rank_of) =
        (Vec::new(), FxHashMap::default(), FxHashMap::default());
    for (setting, faces) in contents.runs() {
        match setting {
            Some(Setting::Object(name)) => object = name,
            Some(Setting::Group(name)) if !has_objects => object = name,
            Some(Setting::Material(name)) => material = library.material(name),
            _ => {}
        }
        let mut current = [None; 2];
        for face in faces {
            let textured = contents.corners[contents.corners_of(face)]
                .iter()
                .all(|corner| corner.uv != ABSENT);
            let batch = *current[usize::from(textured)].get_or_insert_with(|| {
                *batch_of.entry((object, material, textured)).or_insert_with(|| {
                    rank_of.entry(object).or_insert(batches.len());
                    batches.push(PartFaces { object, material, textured, faces: Vec::new() });
                    batches.len() - 1
                })
            });
            batches[batch].faces.push(face as u32);
        }
    }
    batches.sort_by_key(|batch| rank_of[batch.object]);
    batches
}

fn add_face(Part { mesh, quads, .. }: &mut Part, vertices: &[u32]) {
    let position = |vertex: &u32| mesh.positions[*vertex as usize];
    let triangle = |corners: [usize; 3]| corners.map(|corner| vertices[corner]);
    match *vertices {
        [a, b, c] => mesh.triangles.push([a, b, c]),
        [a, b, c, d] => {
            let vertices = [a, b, c, d];
            let uvs = vertices
                .map(|vertex| mesh.uvs.get(vertex as usize).copied().unwrap_or(Point2::origin()));
            quads.push(Quad { triangle: mesh.triangles.len() as u32, vertices });
            mesh.triangles.extend(cut_quad(vertices.each_ref().map(position), uvs).map(triangle));
        }
        _ => {
            let points: Vec<_> = vertices.iter().map(position).collect();
            mesh.triangles.extend(cut(&points).into_iter().map(triangle));
        }
    }
}

/// The linear colour of each position, or nothing. Files hold sRGB, from 0 to 1 or to 255.
fn vertex_colours(contents: &Contents) -> Vec<Vector3<f32>> {
    let white =
        if contents.colours.iter().any(|(_, colour)| colour.max() >= 2.0) { 255.0 } else { 1.0 };
    let count = if contents.colours.is_empty() { 0 } else { contents.positions.len() };
    let mut colours = vec![Vector3::repeat(1.0); count];
    for &(position, colour) in &contents.colours {
        colours[position as usize] =
            colour.map(|value| texture::srgb_to_linear(value / white).clamp(0.0, 1.0));
    }
    colours
}
