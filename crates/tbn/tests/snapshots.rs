//! This step's own results, pinned.

use nalgebra::{Point2, Point3};
use tbn::{Tbn, build_tbn};

/// One sloping triangle, with its texture laid on in five ways.
#[test]
fn frames() {
    let [p0, p1, p2] = [[0.0, 0.0, 0.0], [2.0, 0.0, 1.5], [0.0, 1.0, 0.0]].map(Point3::from);
    let layouts = [
        ("standard", [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]),
        ("rotated", [[0.0, 0.0], [0.8, 0.6], [-0.6, 0.8]]),
        ("mirrored", [[1.0, 0.0], [0.0, 0.0], [1.0, 1.0]]),
        ("sheared", [[0.0, 0.0], [1.0, 0.0], [0.5, 1.0]]),
        ("on one line", [[0.0, 0.0], [0.5, 0.5], [1.0, 1.0]]),
    ];
    let paragraph = |(name, uvs): (&str, [[f32; 2]; 3])| {
        let [uv0, uv1, uv2] = uvs.map(Point2::from);
        let Tbn { tangent, bitangent, normal } = build_tbn(p0, p1, p2, uv0, uv1, uv2);
        let [t, b, n] = [tangent.as_slice(), bitangent.as_slice(), normal.as_slice()];
        format!("{name}\n  T {t:?}\n  B {b:?}\n  N {n:?}")
    };
    insta::assert_snapshot!("frames.txt", layouts.map(paragraph).join("\n"));
}
