//! Step 4.

use nalgebra::{Point2, Point3};

use super::kit::*;

type Triangle = ([Point3<f32>; 3], [Point2<f32>; 3]);
/// Two edges, and the change in UV along each.
type Equations = ([V3; 2], [V2; 2]);
type Derivatives = Option<[V3; 2]>;

const FLAT: [Point3<f32>; 3] = [p3(0.0, 0.0, 0.0), p3(1.0, 0.0, 0.0), p3(0.0, 1.0, 0.0)];
const TILTED: [Point3<f32>; 3] = [p3(1.0, 0.0, 0.0), p3(3.0, 1.0, 0.0), p3(1.0, 2.0, 2.0)];
const IN_A_ROW: [Point3<f32>; 3] = [p3(0.0, 0.0, 0.0), p3(1.0, 1.0, 0.0), p3(2.0, 2.0, 0.0)];
const STANDARD_UVS: [Point2<f32>; 3] = [p2(0.0, 0.0), p2(1.0, 0.0), p2(0.0, 1.0)];
const TEXEL: f32 = 1.0 / 8192.0;

const MIRRORED: &[Triangle] = &[
    (FLAT, [p2(1.0, 0.0), p2(0.0, 0.0), p2(1.0, 1.0)]),
    (TILTED, [p2(0.9, 0.1), p2(0.2, 0.3), p2(0.8, 0.6)]),
];
const IN_AN_ATLAS: &[Triangle] = &[(FLAT, [p2(0.0, 0.0), p2(0.0, TEXEL), p2(-TEXEL, 0.0)])];
const NO_UV_AREA: &[Triangle] =
    &[(FLAT, [p2(0.5, 0.5); 3]), (TILTED, [p2(0.0, 0.0), p2(0.25, 0.25), p2(1.0, 1.0)])];

/// An exercise that was started with the release 0.1.0 does this within `derivatives`.
pub const CRAMERS_RULE: Formula<Equations, (V3, V3, f32)> = Formula {
    inputs: || {
        let equations = |([p0, p1, p2], [uv0, uv1, uv2]): Triangle| {
            ([p1 - p0, p2 - p0], [uv1 - uv0, uv2 - uv0])
        };
        triangles().into_iter().map(equations).collect()
    },
    rules: &[
        rule(
            "the determinant is negative",
            "It is negative where the UVs are mirrored. Give it with its sign.",
            &[([v3(2.0, 1.0, 0.0), v3(0.0, 2.0, 2.0)], [v2(-0.7, 0.2), v2(-0.1, 0.5)])],
        ),
        rule(
            "the determinant is 0",
            "This function divides by nothing, so 0 is no special case. Give the same three \
            expressions as ever.",
            &[([v3(2.0, 1.0, 0.0), v3(0.0, 2.0, 2.0)], [v2(0.25, 0.25), v2(1.0, 1.0)])],
        ),
    ],
    result_names: &["T", "B", "determinant"],
    algebra: Some(
        "given e1:3 e2:3 d1:2 d2:2
        T = e1 * d2.y - e2 * d1.y
        B = e2 * d1.x - e1 * d2.x
        determinant = d1.x * d2.y - d2.x * d1.y
        result = (T, B, determinant)",
    ),
    ..formula!(
        "lib.rs",
        "cramers_rule",
        "the lesson's T and B without their factor r, and then the determinant that r divides by",
        |(edges, uv_edges)| {
            let ([along_u, along_v], determinant) = tbn::cramers_rule(edges, uv_edges);
            (along_u, along_v, determinant)
        },
    )
}
.optional();

pub const DERIVATIVES: Formula<Triangle, Derivatives> = Formula {
    inputs: triangles,
    rules: &[
        rule(
            "the UVs are mirrored",
            "The determinant is negative there. That is as good as a positive one, and r must keep \
            its sign.",
            MIRRORED,
        ),
        rule(
            "the triangle is tiny in the texture",
            "Its determinant is tiny too, and yet sound. Only a determinant of exactly 0 has no \
            answer.",
            IN_AN_ATLAS,
        ),
        rule(
            "the UVs lie on one line or in one point",
            "The determinant is 0 there, and there is no answer. Give `None`.",
            NO_UV_AREA,
        ),
    ],
    result_names: &["T", "B"],
    algebra: Some(
        "given p0:3 p1:3 p2:3 uv0:2 uv1:2 uv2:2
        e1 = p1 - p0
        e2 = p2 - p0
        d1 = uv1 - uv0
        d2 = uv2 - uv0
        r = 1 / (d1.x * d2.y - d2.x * d1.y)
        T = (e1 * d2.y - e2 * d1.y) * r
        B = (e2 * d1.x - e1 * d2.x) * r
        result = (T, B)",
    ),
    scene: Some(fan),
    mistakes: &[
        shown(
            &EDGE_TANGENT,
            &[
                |triangle| Some(from_edge(triangle)),
                |triangle| Some(normalised(from_edge(triangle))),
                |([p0, p1, p2], _)| Some([p1 - p0, p2 - p0]),
                |([p0, p1, p2], _)| Some(normalised([p1 - p0, p2 - p0])),
                |triangle| Some([from_edge(triangle)[0], right(triangle)?[1]]),
            ],
        ),
        reworded(
            shown(
                &DEGENERATE_UVS,
                &[|triangle| right(triangle).or(Some([V3::repeat(f32::NAN); 2]))],
            ),
            "UVs that lie on one line have a determinant of 0, and you divide by it. There is no \
            answer there, so give `None`.",
        ),
        wrong(
            &TINY_IS_DEGENERATE,
            &[|triangle| right(triangle).filter(|_| uv_area(triangle).abs() > 1e-6)],
        ),
        reworded(
            wrong(
                &HANDEDNESS_DROPPED,
                &[|triangle| {
                    right(triangle).map(|axes| axes.map(|axis| axis * uv_area(triangle).signum()))
                }],
            ),
            "Your T and B are both reversed where the UVs are mirrored. The determinant is \
            negative there, and r must keep that sign.",
        ),
        wrong(&LENGTHS_LOST, &[|triangle| right(triangle).map(normalised)]),
    ],
    ..formula!(
        "lib.rs",
        "derivatives",
        "e1, e2, d1 and d2, then Cramer's rule and r: Some((T, B)), not normalised; None if r divides by 0",
        |(positions, uvs)| tbn::derivatives(positions, uvs).map(<[_; 2]>::from),
    )
};

pub const BUILD_TBN: Formula<Triangle, [V3; 3]> = Formula {
    inputs: triangles,
    rules: &[
        rule(
            "the UVs are mirrored",
            "T still points where u grows and B where v grows, and N does not depend on the UVs.",
            MIRRORED,
        ),
        rule(
            "the triangle is tiny in the texture",
            "It has a frame like any other. Only UVs with no area at all have none.",
            IN_AN_ATLAS,
        ),
        rule(
            "the UVs lie on one line or in one point",
            "There is no frame then. Give T = (1, 0, 0), B = (0, 1, 0) and the triangle's own \
            normal.",
            NO_UV_AREA,
        ),
        rule(
            "the positions lie on one line or in one point",
            "Such a triangle has no frame, and no normal either. Give T = (1, 0, 0), B = (0, 1, 0) \
            and N = (0, 0, 1).",
            &[(IN_A_ROW, STANDARD_UVS), ([p3(1.0, 2.0, 3.0); 3], STANDARD_UVS)],
        ),
    ],
    result_names: &["T", "B", "N"],
    mistakes: &[
        reworded(
            wrong(
                &DEGENERATE_UVS,
                &[|triangle| {
                    let [t, b] = right(triangle).unwrap_or([V3::repeat(f32::NAN); 2]);
                    [t.normalize(), b.normalize(), normal(triangle)]
                }],
            ),
            "UVs that lie on one line give no T and no B, and yours are NaN there. Fall back on T \
            = (1, 0, 0), B = (0, 1, 0) and the triangle's own normal.",
        ),
        reworded(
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
            "Your B is N × T. That is always at right angles to T and on the same side of it, so \
            it misses both sheared and mirrored UVs. Here B is the direction in which v grows.",
        ),
    ],
    ..formula!(
        "lib.rs",
        "build_tbn",
        "the frame of try_build_tbn, or else a Tbn of the x axis, the y axis and the face_normal, or the z axis if there is none",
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

fn normalised(axes: [V3; 2]) -> [V3; 2] {
    axes.map(|axis| axis.normalize())
}

/// Standard, rotated, stretched and sheared UVs.
fn triangles() -> Vec<Triangle> {
    let anywhere = [p3(0.5, -1.0, 2.0), p3(-1.0, 0.25, 3.0), p3(2.0, 1.5, 0.5)];
    vec![
        (FLAT, STANDARD_UVS),
        (FLAT, [p2(0.0, 0.0), p2(0.0, 1.0), p2(-1.0, 0.0)]),
        (FLAT, [p2(0.0, 0.0), p2(0.5, 0.0), p2(0.0, 0.25)]),
        (TILTED, [p2(0.0, 0.0), p2(0.6, 0.2), p2(-0.1, 0.3)]),
        (anywhere, [p2(0.2, 0.1), p2(0.9, 0.4), p2(0.4, 0.9)]),
    ]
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
