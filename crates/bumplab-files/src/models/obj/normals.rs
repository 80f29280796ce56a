//! Normals for the corners that have none, from the file's smoothing groups.

use std::ops::Range;

use mesh::{Weld, corner_angles};
use nalgebra::{Point3, Vector3};
use rayon::prelude::*;

use super::numbering::Numbering;
use super::polygon::area_vector;
use super::statements::{ABSENT, Contents, Corner, Setting};
use crate::models::normal::{is_angular, is_bent, unit_normal};

/// Gives every corner a unit normal. Returns whether they all had one with a direction already.
///
/// A file with no `s` statement does not say which edges are sharp. It is welded and smoothed, as
/// a scan or a sculpture should be, unless that bends many normals far from their faces, as on a box.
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
    // Where no two faces share a position, only a weld can tell which of them meet.
    let is_loose = contents.positions.len() >= contents.corners.len();
    let weld = (!has_groups || is_loose)
        .then(|| mesh::fast::weld(contents.positions.len(), |p| contents.positions[p].into()));
    let mut made = average(contents, weld.as_ref(), u32::from(!has_groups));
    if weld.is_some() && is_angular(bent_corners(contents, &made), contents.corners.len()) {
        made = average(contents, None, 0);
    }
    let first = contents.normals.len() as u32;
    for (corner, number) in contents.corners.iter_mut().zip(made.of_corner) {
        if corner.normal == ABSENT {
            corner.normal = first + number;
        }
    }
    contents.normals.extend(made.normals);
    false
}

struct Averages {
    normals: Vec<Vector3<f32>>,
    /// For each corner: which of `normals`, or [`ABSENT`] if it has one of its own.
    of_corner: Vec<u32>,
}

/// The mean normal, weighted by angle, of the faces of one smoothing group at one position.
fn average(contents: &Contents, weld: Option<&Weld>, mut group: u32) -> Averages {
    const FACES_PER_TASK: usize = 4096;
    let mut numbering = Numbering::new(contents.positions.len());
    let (mut sums, mut of_corner) = (Vec::new(), Vec::with_capacity(contents.corners.len()));
    for (setting, faces) in contents.runs() {
        if let Some(&Setting::Smoothing(next)) = setting {
            group = next;
        }
        for batch in contents.faces[faces].chunks(64 * FACES_PER_TASK) {
            let tasks = batch.par_chunks(FACES_PER_TASK);
            let shares: Vec<_> = tasks.map(|faces| weighted_normals(contents, faces)).collect();
            let mut shares = shares.into_iter().flatten();
            for face in batch {
                let mut flat = None;
                for (corner, share) in corners_of(contents, face).iter().zip(&mut shares) {
                    let new = || {
                        sums.push(Vector3::zeros());
                        sums.len() as u32 - 1
                    };
                    let position = corner.position;
                    let point = weld.map_or(position, |weld| weld.point_of[position as usize]);
                    let number = match group {
                        _ if corner.normal != ABSENT => ABSENT,
                        0 => *flat.get_or_insert_with(new),
                        _ => numbering.number(point, group, new),
                    };
                    sums.get_mut(number as usize).into_iter().for_each(|sum| *sum += share);
                    of_corner.push(number);
                }
            }
        }
    }
    sums.par_iter_mut().for_each(|sum| *sum = unit_normal(*sum).unwrap_or(Vector3::z()));
    Averages { normals: sums, of_corner }
}

/// For each corner of some faces: its face's normal, times its angle.
fn weighted_normals(contents: &Contents, faces: &[Range<u32>]) -> Vec<Vector3<f32>> {
    let (mut shares, mut points) = (Vec::with_capacity(3 * faces.len()), Vec::new());
    for face in faces {
        let normal = face_normal(contents, face, &mut points);
        if let [a, b, c] = points[..] {
            shares.extend(corner_angles([a, b, c]).map(|angle| normal * angle));
            continue;
        }
        let count = points.len();
        let wedge = |k: usize| [0, 1, count - 1].map(|step| points[(k + step) % count]);
        shares.extend((0..count).map(|k| normal * corner_angles(wedge(k))[0]));
    }
    shares
}

fn bent_corners(contents: &Contents, made: &Averages) -> usize {
    let count = |points: &mut Vec<_>, face: &Range<u32>| {
        let own = face_normal(contents, face, points);
        let numbers = &made.of_corner[face.start as usize..face.end as usize];
        let normals = numbers.iter().filter_map(|&number| made.normals.get(number as usize));
        normals.filter(|&&normal| is_bent(normal, own)).count()
    };
    contents.faces.par_iter().map_init(Vec::new, count).sum()
}

/// A face's unit normal, or zero. It leaves the face's positions in `points`.
fn face_normal(
    contents: &Contents,
    face: &Range<u32>,
    points: &mut Vec<Point3<f32>>,
) -> Vector3<f32> {
    points.clear();
    points
        .extend(corners_of(contents, face).iter().map(|c| contents.positions[c.position as usize]));
    unit_normal(area_vector(points)).unwrap_or_default()
}

fn corners_of<'a>(contents: &'a Contents, face: &Range<u32>) -> &'a [Corner] {
    &contents.corners[face.start as usize..face.end as usize]
}
