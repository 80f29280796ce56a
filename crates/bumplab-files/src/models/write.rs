//! Writing one bare mesh.

use std::io::{self, Write};
use std::path::Path;

use mesh::{Mesh, corners};
use nalgebra::Vector3;
use rayon::prelude::*;

use super::gltf::{Container, Document};
use super::normal::unit_normal;
use crate::extension::extension;

/// The formats that a mesh can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeshFormat {
    /// Binary glTF, with every attribute.
    Glb,
    /// Wavefront OBJ, which has no tangents.
    Obj,
    /// Binary STL, which has only triangles.
    Stl,
}

impl MeshFormat {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        let formats = [("glb", Self::Glb), ("obj", Self::Obj), ("stl", Self::Stl)];
        formats.into_iter().find(|&(own, _)| own == extension(path)).map(|pair| pair.1)
    }
}

/// Writes a mesh with whichever of its attributes the format can hold.
pub fn write_mesh(mesh: &Mesh, format: MeshFormat, out: &mut dyn Write) -> io::Result<()> {
    write_mesh_at(mesh, Vector3::zeros(), format, out)
}

/// The same, for a mesh whose positions are measured from `origin`. STL has no way to add that
/// back: its numbers have only 32 bits.
pub fn write_mesh_at(
    mesh: &Mesh,
    origin: Vector3<f64>,
    format: MeshFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        MeshFormat::Glb => Document::of_mesh(mesh).moved_to(origin).write(Container::Glb, out),
        MeshFormat::Obj => write_obj(mesh, origin, out),
        MeshFormat::Stl => write_stl(mesh, out),
    }
}

fn write_obj(mesh: &Mesh, origin: Vector3<f64>, out: &mut dyn Write) -> io::Result<()> {
    // OBJ numbers positions apart from UVs and normals, so a seam need not open the surface.
    let weld = mesh.weld();
    let mut points = vec![[0.0; 3]; weld.points];
    for (&point, &position) in weld.point_of.iter().zip(&mesh.positions) {
        points[point as usize] = position.into();
    }
    if origin == Vector3::zeros() {
        write_each(out, &points, |point: &[f32; 3], text| line("v", point, text))?;
    } else {
        let placed = |point: &[f32; 3]| Vector3::from(*point).cast::<f64>() + origin;
        write_each(out, &points, |point, text| line("v", placed(point).as_slice(), text))?;
    }
    write_each(out, &mesh.uvs, |uv, text| line("vt", uv.coords.as_slice(), text))?;
    write_each(out, &mesh.normals, |normal, text| line("vn", normal.as_slice(), text))?;

    let separators: &[&str] = match (mesh.uvs.is_empty(), mesh.normals.is_empty()) {
        (true, true) => &[],
        (true, false) => &["//"],
        (false, true) => &["/"],
        (false, false) => &["/", "/"],
    };
    write_each(out, &mesh.triangles, |triangle, text| {
        text.push(b'f');
        for &vertex in triangle {
            let point = (&" ", weld.point_of[vertex as usize]);
            for (separator, index) in
                [point].into_iter().chain(separators.iter().map(|s| (s, vertex)))
            {
                text.extend(separator.as_bytes());
                text.extend(itoa::Buffer::new().format(index + 1).as_bytes());
            }
        }
        text.push(b'\n');
    })
}

fn line(keyword: &str, numbers: &[impl zmij::Float], text: &mut Vec<u8>) {
    text.extend(keyword.as_bytes());
    for &number in numbers {
        text.push(b' ');
        text.extend(zmij::Buffer::new().format(number).as_bytes());
    }
    text.push(b'\n');
}

fn write_stl(mesh: &Mesh, out: &mut dyn Write) -> io::Result<()> {
    // The header is free text, but one that began with "solid" would mean the ASCII format.
    write!(out, "{:80}", "bumplab")?;
    out.write_all(&(mesh.triangles.len() as u32).to_le_bytes())?;
    write_each(out, &mesh.triangles, |&triangle, bytes| {
        let [a, b, c] = corners(&mesh.positions, triangle).map(|position| position.coords);
        let normal = unit_normal((b - a).cross(&(c - a))).unwrap_or_default();
        let numbers = [normal, a, b, c].map(|vector| vector.data.0[0].map(f32::to_le_bytes));
        bytes.extend(numbers.as_flattened().as_flattened());
        bytes.extend([0, 0]);
    })
}

/// Encodes items on all threads, a few megabytes at a time, and writes them in order.
fn write_each<T: Sync>(
    out: &mut dyn Write,
    items: &[T],
    encode: impl Fn(&T, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    const PIECE: usize = 4096;
    let mut pieces = vec![Vec::new(); 16];
    for batch in items.chunks(PIECE * pieces.len()) {
        pieces.iter_mut().for_each(Vec::clear);
        batch.par_chunks(PIECE).zip(&mut pieces).for_each(|(items, bytes)| {
            items.iter().for_each(|item| encode(item, bytes));
        });
        pieces.iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    Ok(())
}
