//! Advice is true of the code that gets it, and each general diagnosis says what it sees.

use bumplab_practice::exercises::{
    blend::*, encode::*, height::*, integrate::*, mesh::*, noise::*, parallax::*, tbn::*,
    texture::*, truth::*,
};

use crate::parts::*;
use crate::{assert_each_report_has_its_words, report, table};

#[test]
fn advice_does_not_blame_what_the_code_does_right() {
    let untrue = table![
        ENCODE, "has the shift", |n| n.map(|q| q * 0.5 + 0.5) => "shift";
        ENCODE, "must not round", |n| encode::encode(n).map(f32::floor) => "Round to";
        DERIVATIVES, "must give None",
            |(p, uv)| solve(p, uv, f32::recip).or(Some([V3::repeat(f32::NAN); 2])) => "fixed frame";
        DERIVATIVES, "multiplies by r", |(p, uv)| solve(p, uv, |det| det) => "Multiply by r";
        DERIVATIVES, "has no rows", |(p, uv)| solve(p, uv, f32::recip).map(|[t, b]| [b, t]) => "rows";
        GRADIENT, "gives no normal",
            |(w, k)| height::gradient(w, k).component_mul(&v2(-1.0, 1.0)) => "faces right";
        TEXEL_POSITION, "is a whole texel off", |(u, size)| u * size + 0.5 => "half a texel";
    ];
    for (fault, report, words) in untrue {
        assert!(report.starts_with("wrong") && !report.contains(words), "{fault}: {report}");
    }
}

#[test]
fn each_kind_of_pattern_is_put_into_words() {
    assert_each_report_has_its_words(&table![
        ENCODE, "an offset in one component", |n| encode::encode(n) + v3(0.0, 0.0, 7.0)
            => "your z is raised by 7";
        ENCODE, "a factor in one component", |n| encode::encode(n).component_mul(&v3(0.5, 1.0, 1.0))
            => "your x is divided by 2";
        ENCODE, "a swap and a factor", |n| encode::encode(n).zyx() / 255.0
            => "your x is swapped with your z, and after that yours is divided by 255";
        CURL, "radians", |(t, r, b, l)| (t + r - b - l).to_radians() => "radians and degrees";
        CURL, "a reciprocal", |(t, r, b, l)| 1.0 / (t + r - b - l) => "1 over itself";
        CURL, "a square", |(t, r, b, l)| (t + r - b - l) * (t + r - b - l) => "yours is squared";
        FBM, "a root", |layers| noise::fbm(|k| layers[k]).sqrt() => "its square root";
        FBM, "1 minus", |layers| 1.0 - noise::fbm(|k| layers[k]) => "taken from 1";
        TRANSFORM_TANGENT, "a transpose", |(m, t)| mesh::transform_tangent(m.transpose(), t)
            => "`model` were transposed";
        TRANSFORM_TANGENT, "one odd component", |(m, t)| (m * t.xyz()).normalize().push(t.x + m[0])
            => "Only your w is wrong";
        RAY_TRAVEL, "an odd length",
            |(v, depth)| parallax::ray_travel(v, depth) * (3.0 + libm::sinf(9.0 * v.x))
            => "direction is right and the length is wrong";
        RAY_TRAVEL, "a sign, and no limit", |(v, depth)| v.xy() * depth / v.z => "set aside";
        FIRST_CROSSING, "too few halvings", |walk| crossing(walk).map(|at| (at * 64.0).ceil() / 64.0)
            => "close to the right ones";
    ]);
}

#[test]
fn results_with_no_pattern_are_not_explained_away() {
    let odd = report(&REORIENTED, |(a, b)| v3(a.y * b.z + 0.3, libm::sinf(5.0 * b.x), a.x - b.y));
    assert!(odd.contains("mistake unknown"), "{odd}");
}
