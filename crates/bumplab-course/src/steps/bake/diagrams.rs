//! Rays between a coarse mesh and a fine one, in cross-section.

use nalgebra::{Point2, Vector2};

use crate::diagram::{AMBER, Diagram, INK, MUTED, SOLID, at, by};
use crate::sketch::{NORMAL, TANGENT};
use crate::step::Output;

const FINE: [u8; 3] = [214, 190, 170];
const COARSE: [u8; 3] = [130, 170, 255];

/// A flat coarse mesh through wavy ground, with a floating piece and a pit that is too deep.
pub fn rays() -> Output {
    let (mut diagram, level, reach) = (Diagram::new(190.0), 92.0, 44.0);
    let pit = |x: f32| 66.0 * libm::expf(-(x - 280.0) * (x - 280.0) / 260.0);
    let ground = |x: f32| level - 17.0 * libm::sinf(x / 22.0 - 2.2) + pit(x);
    let surface: Vec<_> = (0..=85).map(|i| 4.0 * i as f32).map(|x| at(x, ground(x))).collect();
    diagram.fill(&[&surface[..], &[at(340.0, 190.0), at(0.0, 190.0)]].concat(), SOLID);
    diagram.line(&surface, FINE);
    let piece = [at(148.0, 76.0), at(154.0, 66.0), at(178.0, 66.0), at(184.0, 76.0)];
    diagram.fill(&piece, SOLID);
    diagram.line(&piece, FINE);
    diagram.line(&[at(0.0, level), at(340.0, level)], COARSE);
    for y in [level - reach, level + reach] {
        diagram.guide(&[at(0.0, y), at(340.0, y)], MUTED);
    }
    for x in (0..7).map(|i| 52.0 + 38.0 * i as f32) {
        let hit = if (piece[0].x..piece[3].x).contains(&x) { piece[1].y } else { ground(x) };
        let colour = if hit > level + reach { TANGENT } else { AMBER };
        diagram.arrow(at(x, level - reach), at(x, hit.min(level + reach)), colour);
    }
    diagram.arrow(at(12.0, level), at(12.0, level - reach), NORMAL);
    diagram.label(at(24.0, 68.0), "r", INK);
    diagram.label(at(110.0, 34.0), "the rays start here", MUTED);
    diagram.label(at(280.0, 34.0), "a miss", [255, 140, 130]);
    diagram.label(at(86.0, 106.0), "coarse", COARSE);
    diagram.label(at(160.0, 164.0), "fine", FINE);
    diagram.finish("21-rays.svg")
}

/// The rays at a corner, where `share(distance from it)` of their direction is the averaged normal.
pub fn aims() -> Output {
    let mut diagram = Diagram::new(168.0);
    let ways = [
        ("own normals:\na gap", (|_| 0.0) as fn(f32) -> f32),
        ("averaged:\nskew", |distance| 1.0 - distance / 150.0),
        ("both", |distance| (1.0 - distance / 24.0).max(0.0)),
    ];
    for (number, (name, share)) in ways.into_iter().enumerate() {
        let corner: Point2<f32> = at(80.0 + 113.0 * number as f32, 38.0);
        diagram.block(corner - by(72.0, 0.0), by(72.0, 80.0), SOLID);
        diagram.line(&[corner - by(72.0, 0.0), corner, corner + by(0.0, 80.0)], COARSE);
        for distance in (0..6).map(|i| 12.5 * i as f32) {
            for (along, own) in [(-Vector2::x(), -Vector2::y()), (Vector2::y(), Vector2::x())] {
                let outwards = own.lerp(&by(1.0, -1.0), share(distance)).normalize();
                let point = corner + along * distance;
                diagram.arrow(point + outwards * 24.0, point, AMBER);
            }
        }
        diagram.label(corner + by(-26.0, 98.0), name, INK);
    }
    diagram.finish("21-aims.svg")
}
