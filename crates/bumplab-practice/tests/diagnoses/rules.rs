//! Every rule that an exercise states is tried: an answer that breaks only that rule fails.

use bumplab_practice::exercises::{
    bake::*, encode::*, genmap::*, gfx::*, inflate::*, integrate::*, light::*, mesh::*,
    occlusion::*, parallax::*, raster::*, roughness::*, shade::*, sweep::*, tbn::*, texture::*,
    truth::*,
};
use bumplab_practice::{EXERCISES, Exercise, Judgement};
use nalgebra::Matrix3;

use crate::parts::*;

/// `broken![FORMULA, "words of the rule", closure; …]` gives each row's function, those words, and
/// the rule at which the closure first fails.
macro_rules! broken {
    ($($formula:expr, $words:literal, $version:expr;)*) => {
        [$(($formula.blank().function, $words, rule_of($formula.judge(&$version)))),*]
    };
}

fn rule_of(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Wrong(failure) => failure.rule.unwrap_or("an ordinary input fails"),
        _ => "it passes",
    }
}

#[test]
fn each_rule_has_a_wrong_answer_that_first_fails_there() {
    let rows = broken![
        CHECK_PATTERN, "beyond the edge", |(x, y)| pattern((x, y), 128, y == 32, [255, 0, 0]);
        TO_BYTE, "above 255", |level| level.round() as u32 as u8;
        TO_BYTE, "below 0", |level| level.abs().round() as u8;
        TO_BYTE, "NaN", |level| level.min(255.0).round() as u8;
        DECODE, "exact middle", |c| c.add_scalar(-127.5).normalize();
        DECODE, "near the middle", |c| c.add_scalar(-127.5).try_normalize(1.0).unwrap_or(V3::z());
        NORMAL_AT, "outside the circle",
            |(x, y)| v3(cell(x), cell(y), (1.0 - v2(cell(x), cell(y)).norm_squared()).sqrt());
        NORMAL_AT, "on the circle", |(x, y)| match v2(cell(x), cell(y)) {
            c if c.norm() <= 1.0 => c.push((1.0 - c.norm_squared()).sqrt()),
            _ => V3::z(),
        };
        NORMAL_AT, "another cell",
            |(x, y)| dome(x as f32 / 16.0 - 1.0, y as f32 / 16.0 - 1.0, |r2| (1.0 - r2).sqrt());
        CRAMERS_RULE, "negative", |(edges, uv_edges)| {
            let ([t, b], determinant) = tbn::cramers_rule(edges, uv_edges);
            (t, b, determinant.abs())
        };
        CRAMERS_RULE, "is 0", |(edges, uv_edges)| match tbn::cramers_rule(edges, uv_edges) {
            (_, 0.0) => (V3::x(), V3::y(), 1.0),
            ([t, b], determinant) => (t, b, determinant),
        };
        DERIVATIVES, "mirrored", |(p, uv)| solve(p, uv, |det| 1.0 / det.abs());
        DERIVATIVES, "tiny", |(p, uv)| solve(p, uv, |det| 1.0 / (det + 1e-8));
        DERIVATIVES, "one line", |(p, uv)| solve(p, uv, f32::recip).or(Some([V3::x(), V3::y()]));
        BUILD_TBN, "mirrored",
            |(p, uv)| or_fixed(try_frame(p, uv).map(|[t, b, _]| [t, b, t.cross(&b).normalize()]), p);
        BUILD_TBN, "tiny",
            |(p, uv)| or_fixed(try_frame(p, uv).filter(|_| (uv[1] - uv[0]).norm() > 1e-3), p);
        BUILD_TBN, "UVs lie on one line", |(p, uv)| try_frame(p, uv).unwrap();
        BUILD_TBN, "positions lie on one line",
            |(p, uv)| try_frame(p, uv).unwrap_or([V3::x(), V3::y(), *tbn::face_normal(p).unwrap()]);
        BRIGHTNESS, "faces away", |(n, l)| on_ambient(n.dot(&l.normalize()));
        LIGHT_AT, "vertical", |(_, k)| moved_light(false, -0.9 + 0.36 * k as f32);
        CONTRAST, "vertical", |(_, picture)| contrast(false, &picture.canvas());
        TEXEL_POSITION, "edge", |(u, size)| (u * size - 0.5).clamp(0.0, size - 1.0);
        RENORMALISE, "cancel altogether", |mean| mean.normalize();
        RENORMALISE, "nearly cancel", |mean| mean.try_normalize(0.01).unwrap_or(V3::z());
        GRAM_SCHMIDT, "nothing is left",
            |(n, t)| (t - n * n.dot(&t)).try_normalize(0.0).unwrap_or(V3::x());
        BITANGENT, "w is -1", |(n, t)| n.cross(&t.xyz());
        TRANSFORM_NORMAL, "mirrors", |(m, n)| mesh::transform_normal(m, n) * m.determinant().signum();
        TRANSFORM_TANGENT, "mirrors", |(m, t)| (m * t.xyz()).normalize().push(t.w);
        EDGE_FUNCTION, "to the left", |(a, b, p)| raster::edge_function(a, b, p).abs();
        PERSPECTIVE_WEIGHTS, "negative",
            |(a, s)| raster::perspective_weights(a.map(|area| area.max(0.0)), s);
        TANGENT_FRAME, "handedness", |(n, t, _)| [t, n.cross(&t), n];
        TANGENT_FRAME, "short", |(n, t, w)| [t, n.cross(&t).normalize() * w, n];
        TO_WORLD, "short", |(t, b, n, m)| (t * m.x + b * m.y + n * m.z).normalize();
        TO_TANGENT, "short",
            |(t, b, n, l)| Matrix3::from_columns(&[t, b, n]).try_inverse().unwrap() * l;
        RAY_TRAVEL, "within 3°", |(v, depth)| -v.xy() * depth / v.z;
        FIRST_CROSSING, "twice", |(near, far, step, [_, last])| crossing((near, far, step, [last; 2]));
        FIRST_CROSSING, "meets nothing",
            |(near, far, step, solids)| crossing((near, far + step, step, solids));
        FIRST_CROSSING, "before near", |(_, far, step, solids)| crossing((0.0, far, step, solids));
        FIRST_CROSSING, "at near already",
            |(near, far, step, solids)| crossing((near - step, far, step, solids));
        FIRST_CROSSING, "last step",
            |(near, far, step, solids)| crossing((near, far - step, step, solids));
        FIRST_CROSSING, "exactly 0", |(near, far, step, solids)| {
            truth::first_crossing(near, far, step, |at| clearance(solids, at) + f32::MIN_POSITIVE)
        };
        STORED_NORMAL, "into the surface", |(tangent, bitangent, normal, fine)| {
            shade::to_local(shade::Frame { tangent, bitangent, normal }, fine).unwrap().normalize()
        };
        SLOPE, "85°", |n| v2(-n.x, n.y) / n.z;
        BODY_HEIGHT, "below 0", |membrane| membrane.abs().sqrt();
        OPEN_SKY, "negative", |slope| 1.0 / (1.0 + slope * slope);
        DISTRIBUTION, "negative", |(cosine, alpha)| roughness::distribution(cosine.abs(), alpha);
        ROUGHENED, "above 1", |(own, spread)| (own * own * own * own + spread).sqrt().sqrt();
    ];
    let astray: Vec<_> = rows.iter().filter(|(_, words, rule)| !rule.contains(words)).collect();
    assert!(astray.is_empty(), "{astray:#?}");

    for formula in EXERCISES.iter().flat_map(|(_, formulas)| *formulas) {
        let function = formula.blank().function;
        for rule in formula.rules() {
            let is_tried = rows.iter().any(|row| (row.0, row.2) == (function, rule));
            assert!(is_tried, "no answer breaks {function} where {rule}");
        }
    }
}
