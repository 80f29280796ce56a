//! Normals for the corners that have none, from the file's smoothing groups.

use nalgebra::Vector3;

use super::numbering::Numbering;
use super::polygon::area_vector;
use super::statements::{ABSENT, Contents, Setting};
use crate::models::normal::unit_normal;

/// Gives every corner a unit normal. Returns whether they all had one with a direction already.
///
/// A file with no `s` statement does not say which edges are sharp. It is smoothed, as a scan or
/// a sculpture should be, unless that bends many normals far from their faces, as on a box.
pub fn fill_in(contents: &mut Contents) -> bool {
    let mut usable = Vec::with_capacity(contents.normals.len());
    for normal in &mut contents.normals {
        let unit = unit_normal(*normal);
        usable.push(unit.is_some());
        *normal = unit.unwrap_or(Vector3::z());
    }
    let mut complete = true;
    for corner in &mut contents.corners {
        if usable.get(corner.normal as usize) != Some(&true) {
            (corner.normal, complete) = (ABSENT, false);
        }
    }
    if complete {
        return true;
    }

    let has_groups =
        contents.settings.iter().any(|(_, setting)| matches!(setting, Setting::Smoothing(_)));
    let mut made = average(contents, u32::from(!has_groups));
    if !has_groups && made.bent > made.corners.len() / 4 {
        made = average(contents, 0);
    }
    let first = contents.normals.len() as u32;
    let lacking = contents.corners.iter_mut().filter(|corner| corner.normal == ABSENT);
    lacking.zip(made.corners).for_each(|(corner, (number, _))| corner.normal = first + number);
    contents.normals.extend(made.normals);
    false
}

struct Averages {
    normals: Vec<Vector3<f32>>,
    /// For each corner that lacked one: which of `normals`, and its face's own.
    corners: Vec<(u32, Vector3<f32>)>,
    /// How many of those two pairs are more than 30° apart.
    bent: usize,
}

/// The mean normal, weighted by angle, of the faces of one smoothing group at one position.
fn average(contents: &Contents, mut group: u32) -> Averages {
    let mut numbering = Numbering::new(contents.positions.len());
    let (mut sums, mut corners, mut points) = (Vec::new(), Vec::new(), Vec::new());
    for (setting, faces) in contents.runs() {
        if let Some(&Setting::Smoothing(next)) = setting {
            group = next;
        }
        for face in faces.map(|face| &contents.corners[contents.corners_of(face)]) {
            points.clear();
            points.extend(face.iter().map(|corner| contents.positions[corner.position as usize]));
            let normal = unit_normal(area_vector(&points)).unwrap_or_default();
            let flat = sums.len() as u32;
            if group == 0 {
                sums.push(normal);
            }
            for (k, corner) in face.iter().enumerate().filter(|(_, corner)| corner.normal == ABSENT)
            {
                let mut number = flat;
                if group != 0 {
                    number = numbering.number(corner.position, group, || {
                        sums.push(Vector3::zeros());
                        sums.len() as u32 - 1
                    });
                    let wedge = [0, 1, face.len() - 1].map(|step| points[(k + step) % face.len()]);
                    sums[number as usize] += normal * mesh::corner_angles(wedge)[0];
                }
                corners.push((number, normal));
            }
        }
    }
    let normals: Vec<_> =
        sums.into_iter().map(|sum| unit_normal(sum).unwrap_or(Vector3::z())).collect();
    let bent =
        corners.iter().filter(|(number, face)| normals[*number as usize].dot(face) < 0.866).count();
    Averages { normals, corners, bent }
}
