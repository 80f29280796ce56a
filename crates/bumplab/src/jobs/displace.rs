//! A mesh with real bumps.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;
use std::sync::Arc;

use bumplab_files::images;
use bumplab_files::models::{Container, Document, MeshFormat, write_mesh_at};
use bumplab_files::output::{self, Output};
use bumplab_maps::{Channels, Layout, Precision, Role, Stream};
use bumplab_scene::{
    ImageSource, Instance, LinkedImage, Map, Material, Part, Texels, edit_materials,
};
use height::Depth;
use mesh::Mesh;
use nalgebra::{Matrix4, Vector3};
use texture::Rows;

use crate::error::{Error, OutputKind, Result};
use crate::observer::{Observer, Remark, timed};
use crate::subject::{
    self, BYTES_PER_DISPLACED_TRIANGLE, Loaded, Needs, Room, Shape, Subject, check_room_for,
};

/// The options of [`displace`](fn@displace).
#[derive(Clone, Copy, Debug)]
pub struct DisplaceOptions {
    /// The height that stays on the surface: 1 carves inwards, and 0 builds outwards.
    pub midlevel: f32,
    /// The most triangles to cut the surface into.
    pub triangles: usize,
    /// Multiplies the result's size.
    pub scale: f32,
    /// For the plane: how thick a back to put under its lowest point, as a share of its width. 0
    /// leaves an open sheet, and `None` is 0.02, or 0 for GLB.
    pub base: Option<f32>,
}

impl Default for DisplaceOptions {
    fn default() -> Self {
        Self { midlevel: 1.0, triangles: 300_000, scale: 1.0, base: None }
    }
}

/// What [`displace`](fn@displace) made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplaceSummary {
    /// How many triangles it has.
    pub triangles: usize,
    /// The sides of the box around it.
    pub size: Vector3<f32>,
    /// The depth of its bumps, where one holds for all of it.
    pub depth: Option<Depth>,
}

/// Cuts a shape or a model into small triangles, moves them by its heights, and writes the mesh as
/// STL, OBJ or GLB.
pub fn displace(
    subject: &Subject,
    output: &Output,
    options: &DisplaceOptions,
    observer: &dyn Observer,
) -> Result<DisplaceSummary> {
    let (path, budget) = (&output.path, options.triangles);
    OutputKind::Mesh.check(path)?;
    let format = MeshFormat::of(path).expect("the name was checked");
    check_room_for(budget)?;
    // A sphere or a torus is made as fine as it may be, so that it is round between the bumps.
    let needs = Needs { heights: true, finish: false, bricks: 1024, rings: (budget / 4).isqrt() };
    let Loaded { mut scene, origin, files, depth } = subject::load(subject, needs, observer)?;
    output.protect(&files)?;
    if scene.parts.is_empty() {
        return Err(Error::NoTriangles(subject.shape.to_string().into()));
    } else if !scene.has_relief() {
        return Err(Error::NoBumps(subject.shape.to_string()));
    }

    // The bumps are about to be real, so no normal map is to stand for them.
    edit_materials(&mut scene.parts, |material, _| drop(material.maps.remove(&Role::Normal)));
    // A height map gets a mip chain, and a colour map becomes a PNG.
    let other = budget.max(scene.triangles()) * BYTES_PER_DISPLACED_TRIANGLE;
    let colours = if format == MeshFormat::Glb { 10 } else { 0 };
    Room { colours, normals: 0, heights: 6, other }.check(&scene, &subject.shape)?;
    scene = timed(observer, "displace", || scene.displaced(budget, options.midlevel));
    if scene.triangles() > budget {
        observer.remark(Remark::OverBudget(budget));
    }
    let base = options.base.unwrap_or(if format == MeshFormat::Glb { 0.0 } else { 0.02 });
    if subject.shape == Shape::Plane && base > 0.0 {
        scene.parts[0].mesh = displace::slab(&scene.parts[0].mesh, 2.0 * base);
    }
    if options.scale != 1.0 {
        scene.transform(&Matrix4::new_scaling(options.scale));
    }
    if !scene.positions().all(|position| position.coords.norm_squared().is_finite()) {
        return Err(Error::MeshTooLarge(path.clone()));
    }
    let size = scene.bounds().map(|(low, high)| high - low).unwrap_or_default();
    let summary = DisplaceSummary { triangles: scene.triangles(), size, depth };
    let origin = origin * f64::from(options.scale);
    if format == MeshFormat::Stl && origin != Vector3::zeros() {
        observer.remark(Remark::MovedToOrigin(path.clone(), origin.into()));
    }
    timed(observer, "write", || match format {
        MeshFormat::Glb => write_parts(scene.parts, origin, path),
        _ => write_bare_mesh(scene.parts, origin, format, path),
    })?;
    Ok(summary)
}

fn write_bare_mesh(
    parts: Vec<Part>,
    origin: Vector3<f64>,
    format: MeshFormat,
    path: &Path,
) -> Result<()> {
    let mut whole = Mesh::default();
    for Part { mut mesh, .. } in parts {
        mesh.uvs.resize(mesh.positions.len(), Default::default());
        mesh.tangents.clear();
        whole.append(&mesh);
    }
    Ok(output::write_with(path, |file| write_mesh_at(&whole, origin, format, file))?)
}

/// Writes a GLB file of the parts with their colours.
fn write_parts(mut parts: Vec<Part>, origin: Vector3<f64>, path: &Path) -> Result<()> {
    parts.retain(|part| !part.mesh.triangles.is_empty());
    let mut pngs = HashMap::new();
    for Part { material, .. } in &mut parts {
        let mut plain = Material {
            colour: material.colour,
            opacity: material.opacity,
            alpha: material.alpha,
            double_sided: material.double_sided,
            ..Material::default()
        };
        if let Some(map) = material.colour_map() {
            if let Entry::Vacant(slot) = pngs.entry(map.key().0) {
                let ([width, height], name) = (map.grid.size(), "colour.png");
                let layout =
                    Layout { width, height, channels: Channels::Rgba, precision: Precision::Eight };
                let stream = Stream::of_samples(layout, map.grid.texels().as_flattened());
                let source = ImageSource::Embedded(images::to_png(&stream, name.as_ref())?);
                // The grid is kept, so that no other can come to have its address.
                let png = Texels::from(LinkedImage { name: name.into(), source });
                slot.insert((png, map.grid.clone()));
            }
            let png = Map { sampler: map.sampler, ..Map::new(pngs[&map.key().0].0.clone()) };
            plain.maps.insert(Role::Colour, png);
        }
        *material = Arc::new(plain);
    }
    let whole = (!parts.is_empty()).then(|| Instance::in_place("", 0..parts.len()));
    let document = Document::of_parts(&parts, whole.as_slice())
        .map_err(|problem| problem.in_file(path))?
        .moved_to(origin);
    Ok(output::write_with(path, |file| document.write(Container::Glb, file))?)
}
