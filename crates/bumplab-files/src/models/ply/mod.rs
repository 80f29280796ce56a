//! Stanford's PLY, as text or binary, with normals, UVs, vertex colours and a scan's textures.

mod body;
mod header;

use std::path::Path;
use std::sync::Arc;

use bumplab_scene::{Map, Material, Role, Texels};
use nalgebra::{Point2, Point3, Vector3};

use super::error::{Result, find_room, malformed, require};
use super::faces::Faces;
use super::finder::{Finder, ImageList};
use super::linked::{folder_of, text};
use super::model::Model;
use super::obj::{ABSENT, Contents, Corner, Setting};
use super::origin::measured_locally;
use body::{Body, Row};
use header::{Element, Header, Scalar};

pub fn parse(bytes: &[u8], path: &Path) -> Result<Model> {
    // Only a file of text can be in UTF-16, and a binary one must stay as it is.
    let decoded = bytes.first().is_some_and(|&first| first >= 0xfe).then(|| text(bytes));
    let (header, bytes) = header::split(decoded.as_ref().map_or(bytes, |text| text.as_bytes()))?;
    let Header { encoding, elements, textures } = header;
    let place =
        |name: &str| elements.iter().position(|element| element.name == name && element.rows > 0);
    let (Some(vertices), Some(polygons)) = (place("vertex"), place("face")) else {
        return Err(malformed!("it has no faces, and a cloud of points has no surface"));
    };
    require!(vertices < polygons, "its faces come before its vertices");
    // No row is smaller than a byte, whatever the header claims.
    find_room(elements[polygons].rows.max(elements[vertices].rows).min(bytes.len() / 4))?;

    let (mut body, mut faces) = (Body { bytes, encoding }, Faces::default());
    let mut origin = Vector3::zeros();
    for (number, element) in elements[..=polygons].iter().enumerate() {
        if number == vertices {
            origin = read_vertices(&mut body, element, &mut faces.contents)?;
        } else if number == polygons {
            read_faces(&mut body, element, &textures, &mut faces)?;
        } else {
            body.rows(element, |_| Ok(()))?;
        }
    }
    let mut model = Model { origin, ..faces.into_model(path)? };
    add_textures(&mut model, &textures, path)?;
    Ok(model)
}

/// Fills in the lists, and gives the point that the positions are measured from.
fn read_vertices(
    body: &mut Body,
    element: &Element,
    contents: &mut Contents,
) -> Result<Vector3<f64>> {
    let find =
        |[x, y, z]: [&[&str]; 3]| Some([element.find(x)?, element.find(y)?, element.find(z)?]);
    let position = find([&["x"], &["y"], &["z"]])
        .ok_or_else(|| malformed!("its vertices have no x, y and z"))?;
    let normal = find([&["nx"], &["ny"], &["nz"]]);
    let colour = find([
        &["red", "r", "diffuse_red"],
        &["green", "g", "diffuse_green"],
        &["blue", "b", "diffuse_blue"],
    ]);
    let uv = element.find(&["s", "u", "texture_u", "texture_s"]);
    let uv = uv.zip(element.find(&["t", "v", "texture_v", "texture_t"]));
    let white = match colour.map(|[red, ..]| element.properties[red].scalar) {
        Some(Scalar::F32 | Scalar::F64) => 1.0,
        Some(Scalar::U16) => 65535.0,
        _ => 255.0,
    };
    let mut points = Vec::new();
    body.rows(element, |row| {
        let vector = |places: [usize; 3]| Vector3::from(places.map(|i| finite(row.number(i))));
        contents.normals.extend(normal.map(vector));
        contents.colours.extend(colour.map(|places| (points.len() as u32, vector(places) / white)));
        contents
            .uvs
            .extend(uv.map(|(u, v)| Point2::new(finite(row.number(u)), finite(row.number(v)))));
        points.push(Point3::from(position.map(|i| row.number(i))));
        Ok(())
    })?;
    let origin;
    (contents.positions, origin) = measured_locally(&points);
    Ok(origin)
}

fn read_faces(
    body: &mut Body,
    element: &Element,
    textures: &[String],
    faces: &mut Faces,
) -> Result<()> {
    let list = element.find(&["vertex_indices", "vertex_index"]);
    let list = list.ok_or_else(|| malformed!("its faces have no vertex_indices"))?;
    let (corner_uvs, texture) = (element.find(&["texcoord"]), element.find(&["texnumber"]));
    let [has_uvs, has_normals] =
        [faces.contents.uvs.len(), faces.contents.normals.len()].map(|n| n > 0);
    let (mut known_uvs, mut current) = (rustc_hash::FxHashMap::default(), None);
    body.rows(element, |row: &Row| {
        let Contents { uvs, settings, faces: earlier, .. } = &mut faces.contents;
        // The faces of each texture become an object of its name.
        let name = textures.get(texture.map_or(0, |place| row.number(place) as usize));
        if let Some(name) = name.filter(|_| std::mem::replace(&mut current, name) != name) {
            settings.push((earlier.len(), Setting::Object(name.clone())));
        }
        let own_uvs = corner_uvs.map_or(&[][..], |place| row.list(place)).as_chunks::<2>().0;
        let numbered = |&pair: &[f64; 2]| {
            *known_uvs.entry(pair.map(f64::to_bits)).or_insert_with(|| {
                uvs.push(pair.map(finite).into());
                uvs.len() as u32 - 1
            })
        };
        let own_uvs: Vec<u32> = own_uvs.iter().map(numbered).collect();
        faces.push(row.list(list).iter().enumerate().map(|(k, &index)| {
            let position = if index >= 0.0 { index as u32 } else { ABSENT };
            let of_vertex = |is_there: bool| if is_there { position } else { ABSENT };
            let uv = own_uvs.get(k).copied().unwrap_or(of_vertex(has_uvs));
            Corner { position, uv, normal: of_vertex(has_normals) }
        }))
    })
}

fn add_textures(model: &mut Model, names: &[String], path: &Path) -> Result<()> {
    let (mut images, mut finder) = (ImageList::default(), Finder::default());
    for instance in model.instances.iter().filter(|instance| names.contains(&instance.name)) {
        let number = images.named(&instance.name, finder.find(folder_of(path), &instance.name))?;
        let map = Map::new(Texels::Linked(images.images[number].clone()));
        let material = Arc::new(Material::white().with(Role::Colour, map));
        for part in
            model.parts[instance.parts.clone()].iter_mut().filter(|p| !p.mesh.uvs.is_empty())
        {
            // A scan that has both holds the same colours twice.
            (part.material, part.colours) = (material.clone(), Vec::new());
        }
    }
    model.images = images.images;
    Ok(())
}

fn finite(number: f64) -> f32 {
    Some(number as f32).filter(|number| number.is_finite()).unwrap_or(0.0)
}
