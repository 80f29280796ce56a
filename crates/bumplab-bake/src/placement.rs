//! Whether two meshes stand in the same place, at the same size and the same way up.

use bake::Target;
use nalgebra::{Matrix3, Point3, Vector3};

use crate::digits::rounded;
use crate::object_space::axis_swaps;

/// How the fine mesh fails to lie on the coarse one.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Misfit {
    /// It is so many times as large.
    #[error("are not at the same scale: the fine mesh is about {} times as large", rounded(*.0, 2))]
    Scale(f32),
    /// Its middle lies this far from the coarse mesh's.
    #[error("are not in the same place: the fine mesh lies about ({}, {}, {}) away", rounded(.0.x, 2), rounded(.0.y, 2), rounded(.0.z, 2))]
    Place(Vector3<f32>),
    /// It would fit after a quarter turn or two.
    #[error(
        "are not the same way round: one is turned, as when y is up in one file and z in the other"
    )]
    Turned,
}

/// Meshes that are nearer than this share of their size lie on each other.
const CLOSE: f32 = 0.01;
/// Those that are further than this do not, whatever the cause.
const FAR: f32 = 0.2;

/// Points from all over a surface.
struct Cloud<'a> {
    surface: &'a Target,
    points: Vec<Point3<f32>>,
    centre: Point3<f32>,
    /// The median distance from that, which no stray piece can change.
    radius: f32,
    /// Whether most of it faces one way, so that the other mesh may well lie all above it.
    is_sheet: bool,
}

impl<'a> Cloud<'a> {
    fn of(surface: &'a Target) -> Self {
        let spots = surface.spread(4000);
        let points: Vec<_> = spots.iter().map(|spot| spot.position(&surface.mesh)).collect();
        let mean = |sum: Vector3<f32>| sum / points.len() as f32;
        let centre = Point3::from(mean(points.iter().map(|point| point.coords).sum()));
        let radius = median(points.iter().map(|point| (point - centre).norm()));
        let is_sheet = mean(spots.iter().map(|spot| spot.normal(&surface.mesh)).sum()).norm() > 0.5;
        Self { surface, points, centre, radius, is_sheet }
    }

    /// The median distance of its points from another surface, after they are moved.
    fn distance(&self, other: &Self, moved: impl Fn(Point3<f32>) -> Point3<f32>) -> f32 {
        let nearest = |&point| other.surface.tree.nearest(moved(point), &|_| true);
        median(self.points.iter().step_by(31).filter_map(nearest).map(|nearest| nearest.distance))
    }
}

/// Infinite if there are none.
fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f32::INFINITY)
}

/// Either mesh may be only a part of the other. They are misplaced if neither lies on the other, and
/// they would fit well, and far better, once moved.
pub fn misfit(fine: &Target, coarse: &Target) -> Option<Misfit> {
    let (fine, coarse) = (Cloud::of(fine), Cloud::of(coarse));
    let (scale, shift, size) =
        (fine.radius / coarse.radius, fine.centre - coarse.centre, coarse.surface.size());
    let apart =
        (coarse.distance(&fine, |p| p) / size).min(fine.distance(&coarse, |p| p) / (size * scale));
    if scale < 1.0 / 20.0 {
        return Some(Misfit::Scale(scale));
    } else if apart < CLOSE {
        return None;
    }
    let aligned = |turn: Matrix3<f32>| {
        coarse.distance(&fine, |p| fine.centre + turn * (p - coarse.centre) * scale)
            / (size * scale)
    };
    let upright = aligned(Matrix3::identity());
    let turned =
        axis_swaps().filter(|turn| turn.determinant() > 0.0).map(aligned).fold(upright, f32::min);
    let is_wrong = apart > FAR || turned < (apart / 3.0).min(2.0 * CLOSE);
    let least_shift = size * if coarse.is_sheet { 0.15 } else { 0.03 };
    if is_wrong && !(1.0 / 1.4..1.4).contains(&scale) {
        Some(Misfit::Scale(scale))
    } else if turned < upright.min(apart) / 3.0 && upright > CLOSE {
        Some(Misfit::Turned)
    } else {
        let shift = shift.map(|along| if along.abs() < 0.01 * size { 0.0 } else { along });
        (is_wrong && shift.norm() > least_shift).then_some(Misfit::Place(shift))
    }
}
