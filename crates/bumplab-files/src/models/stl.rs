//! STL, as text or binary: loose triangles and nothing else. Its normals only repeat the winding, and
//! are often wrong, so they are not read.

use std::path::Path;

use nalgebra::Point3;

use super::error::{Result, find_room, require, within_limit};
use super::faces::Faces;
use super::linked::text;
use super::model::Model;
use super::obj::words::{first_word, line_number, lines, numbers, offset_in, plain_numbers};
use super::obj::{ABSENT, Corner};
use super::origin::measured_locally;

/// The bytes of a binary file's header, with its count, and of each of its triangles.
const HEADER: usize = 84;
const TRIANGLE: usize = 50;

pub fn parse(bytes: &[u8], path: &Path) -> Result<Model> {
    let count =
        bytes.get(80..).and_then(<[u8]>::first_chunk).map(|&count| u32::from_le_bytes(count));
    let fits = |&count: &u32| count > 0 && HEADER + TRIANGLE * count as usize <= bytes.len();
    // A binary file may begin with "solid" too, but its count of triangles ends in a byte that is no letter.
    let start = text(&bytes[..bytes.len().min(HEADER)]);
    let is_text = first_word(&start).0.eq_ignore_ascii_case("solid")
        && !start.contains(|letter: char| letter < '\t');
    let (points, origin) = match count.filter(fits).filter(|_| !is_text) {
        Some(count) => (binary(&bytes[HEADER..], count as usize)?, Default::default()),
        None => {
            require!(is_text || count != Some(0), "it has no faces");
            require!(is_text, "it is cut short, or is no STL file");
            measured_locally(&from_text(&text(bytes))?)
        }
    };

    let (weld, mut faces) =
        (mesh::fast::weld(points.len(), |i| points[i].into()), Faces::default());
    faces.contents.positions = weld.first_vertex.iter().map(|&i| points[i as usize]).collect();
    drop(points);
    for triangle in weld.point_of.as_chunks::<3>().0 {
        faces.push(triangle.iter().map(|&position| Corner {
            position,
            uv: ABSENT,
            normal: ABSENT,
        }))?;
    }
    Ok(Model { origin, ..faces.into_model(path)? })
}

fn binary(body: &[u8], count: usize) -> Result<Vec<Point3<f32>>> {
    within_limit(count)?;
    find_room(count)?;
    let triangles = body.as_chunks::<TRIANGLE>().0[..count].iter();
    let corners = triangles.flat_map(|triangle| &triangle.as_chunks::<12>().0[1..]);
    let point = |bytes: &[[u8; 4]]| Point3::from([0, 1, 2].map(|i| f32::from_le_bytes(bytes[i])));
    Ok(corners.map(|corner| point(corner.as_chunks().0)).collect())
}

fn from_text(text: &str) -> Result<Vec<Point3<f64>>> {
    // A triangle takes some 200 bytes of text.
    find_room(text.len() / 200)?;
    let (mut points, mut has_ended) = (Vec::new(), false);
    for line in lines(text) {
        let (keyword, rest) = first_word(line);
        let is = |word: &str| keyword.eq_ignore_ascii_case(word);
        let place = || format!("line {}", line_number(&text[..offset_in(text, line)]));
        if is("vertex") {
            let read = numbers::<3, f64>(rest, 3).or_else(|_| numbers(&plain_numbers(rest), 3));
            points.push(read.map_err(|problem| problem.at(place()))?.0.into());
            has_ended = false;
        } else if is("endloop") || is("endsolid") {
            require!(points.len().is_multiple_of(3), "{}: a facet needs three corners", place());
            has_ended |= is("endsolid");
        }
    }
    require!(has_ended, "it is cut short: it has no endsolid");
    Ok(points)
}
