//! Step 4.

use nalgebra::{Point2, Point3};

use super::kit::*;

type Triangle = ([Point3<f32>; 3], [Point2<f32>; 3]);
type Derivatives = Option<[V3; 2]>;

pub const DERIVATIVES: Formula<Triangle, Derivatives> = Formula {
    inputs: triangles,
    scene: Some(fan),
    mistakes: &[
        shown(
            &EDGE_TANGENT,
            &[
                |triangle| Some(from_edge(triangle)),
                |([p0, p1, p2], _)| Some([p1 - p0, p2 - p0]),
                |triangle| Some([from_edge(triangle)[0], right(triangle)?[1]]),
            ],
        ),
        shown(&DEGENERATE_UVS, &[|triangle| right(triangle).or(Some([V3::repeat(f32::NAN); 2]))]),
        wrong(
            &TINY_IS_DEGENERATE,
            &[|triangle| right(triangle).filter(|_| uv_area(triangle).abs() > 1e-6)],
        ),
        wrong(
            &HANDEDNESS_DROPPED,
            &[|triangle| {
                right(triangle).map(|axes| axes.map(|axis| axis * uv_area(triangle).signum()))
            }],
        ),
        wrong(&GREEN_FLIPPED, &[|triangle| right(triangle).map(|[t, b]| [t, -b])]),
        wrong(&RED_FLIPPED, &[|triangle| right(triangle).map(|[t, b]| [-t, b])]),
        wrong(&AXES_SWAPPED, &[|triangle| right(triangle).map(|[t, b]| [b, t])]),
        wrong(&LENGTHS_LOST, &[right]),
    ],
    essence: |axes| axes.map(|axes| axes.map(|axis| axis.normalize())),
    ..formula!(
        "lib.rs",
        "derivatives",
        "e1, e2, d1, d2, then cramers_rule and r: Some((T, B)), not normalised; None if r divides by 0",
        |(positions, uvs)| tbn::derivatives(positions, uvs).map(<[_; 2]>::from),
    )
};

pub const BUILD_TBN: Formula<Triangle, [V3; 3]> = Formula {
    inputs: triangles,
    mistakes: &[
        wrong(
            &DEGENERATE_UVS,
            &[|triangle| {
                let [t, b] = right(triangle).unwrap_or([V3::repeat(f32::NAN); 2]);
                [t.normalize(), b.normalize(), normal(triangle)]
            }],
        ),
        wrong(
            &HANDEDNESS_DROPPED,
            &[|triangle| {
                let Some([tangent, _]) = right(triangle) else {
                    return [V3::x(), V3::y(), normal(triangle)];
                };
                let tangent = tangent.normalize();
                [tangent, normal(triangle).cross(&tangent), normal(triangle)]
            }],
        ),
    ],
    ..formula!(
        "lib.rs",
        "build_tbn",
        "the frame of try_build_tbn, or else a Tbn of the x axis, the y axis and the face_normal",
        |(positions, uvs)| {
            let ([p0, p1, p2], [uv0, uv1, uv2]) = (positions, uvs);
            let frame = tbn::build_tbn(p0, p1, p2, uv0, uv1, uv2);
            [*frame.tangent, *frame.bitangent, *frame.normal]
        },
    )
};

fn right(triangle: Triangle) -> Derivatives {
    tbn::derivatives(triangle.0, triangle.1).map(Into::into)
}

fn uv_area((_, [a, b, c]): Triangle) -> f32 {
    (b - a).perp(&(c - a))
}

fn normal(([p0, p1, p2], _): Triangle) -> V3 {
    (p1 - p0).cross(&(p2 - p0)).normalize()
}

fn from_edge(triangle @ ([p0, p1, _], _): Triangle) -> [V3; 2] {
    [p1 - p0, normal(triangle).cross(&(p1 - p0))]
}

/// Standard, rotated, mirrored and stretched UVs; a triangle from an atlas; and two with no frame.
fn triangles() -> Vec<Triangle> {
    const FLAT: [[f32; 3]; 3] = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.]];
    const TILTED: [[f32; 3]; 3] = [[1., 0., 0.], [3., 1., 0.], [1., 2., 2.]];
    const TEXEL: f32 = 1.0 / 8192.0;
    let layouts = [
        (FLAT, [[0., 0.], [1., 0.], [0., 1.]]),
        (FLAT, [[0., 0.], [0., 1.], [-1., 0.]]),
        (FLAT, [[1., 0.], [0., 0.], [1., 1.]]),
        (TILTED, [[0., 0.], [0.6, 0.2], [-0.1, 0.3]]),
        (FLAT, [[0., 0.], [TEXEL, 0.], [0., TEXEL]]),
        (FLAT, [[0.5, 0.5]; 3]),
        (TILTED, [[0., 0.], [0.25, 0.25], [1., 1.]]),
    ];
    layouts.map(|(positions, uvs)| (positions.map(Point3::from), uvs.map(Point2::from))).into()
}

/// Four triangles round the middle of a square, and a fifth in a corner whose UVs are one point.
fn fan(derivatives: Version<Triangle, Derivatives>) -> gfx::Canvas {
    square(&|point| {
        let out = if point.x.abs() > point.y.abs() {
            v2(point.x.signum(), 0.0)
        } else {
            v2(0.0, point.y.signum())
        };
        let corners = [V2::zeros(), out + v2(out.y, -out.x), out - v2(out.y, -out.x)];
        let scale = if point.x - point.y > 1.2 { 0.0 } else { 2.0 };
        let triangle = (corners.map(|c| c.push(0.0).into()), corners.map(|c| (c * scale).into()));
        let [tangent, bitangent] =
            derivatives(triangle).unwrap_or([V3::x(), V3::y()]).map(|axis| axis.normalize());
        lit(shade::to_world(Frame { tangent, bitangent, normal: V3::z() }, dome(point * scale)))
    })
}
