//! Honest mistakes in the later steps. They are model-written, from the exercises' texts
//! alone. Each row has words that a true diagnosis of it must have.

use blend::reoriented;
use bumplab_practice::exercises::blend::*;
use bumplab_practice::exercises::displace::*;
use bumplab_practice::exercises::height::*;
use bumplab_practice::exercises::integrate::*;
use bumplab_practice::exercises::mesh::*;
use bumplab_practice::exercises::mikk::*;
use bumplab_practice::exercises::noise::*;
use bumplab_practice::exercises::parallax::*;
use bumplab_practice::exercises::raster::*;
use bumplab_practice::exercises::shade::*;
use bumplab_practice::exercises::texture::*;
use bumplab_practice::exercises::truth::*;
use height::gradient;
use mikk::corner_vote;
use noise::fbm;
use raster::{edge_function, perspective_weights};
use texture::lerp;

use crate::parts::*;
use crate::{assert_each_report_has_its_words, table};

#[test]
fn honest_mistakes_in_the_later_steps_are_explained() {
    assert_each_report_has_its_words(&table![
        TEXEL_POSITION, "adds the half",
            |(u, size)| u * size + 0.5
            => "yours is raised by 1";
        TEXEL_POSITION, "subtracts before scaling",
            |(u, size)| (u - 0.5) * size
            => "a bracket missing";
        TEXEL_POSITION, "floors",
            |(u, size)| (u * size - 0.5).floor()
            => "yours is rounded down";
        TEXEL_POSITION, "stops at the first centre",
            |(u, size)| (u * size - 0.5).max(0.0)
            => "Do not clamp";
        BILINEAR, "mixes the rows by x too",
            |([[a, b], [c, d]], x, _)| lerp(lerp(a, b, x), lerp(c, d, x), x)
            => "stays the same when `y` changes";
        BILINEAR, "mixes the wrong way",
            |([[a, b], [c, d]], x, y)| lerp(lerp(b, a, x), lerp(d, c, x), y)
            => "`x` were taken from 1";
        BILINEAR, "takes the corners clockwise",
            |([[a, b], [c, d]], x, y)| lerp(lerp(a, b, x), lerp(d, c, x), y)
            => "`lerp(d, c, x)` in place of";
        RENORMALISE, "divides by the squared length",
            |m| if m.norm() > 0.0 { m / m.norm_squared() } else { V3::z() }
            => "`square(length(mean))` in place of";
        RENORMALISE, "multiplies by the length",
            |m| if m.norm() > 0.0 { m * m.norm() } else { V3::z() }
            => "`mean * length(mean)` in place of";
        RENORMALISE, "gives zero back",
            |m| m.try_normalize(0.0).unwrap_or(m)
            => "cancel altogether";
        GRADIENT, "ignores the weights",
            |(w, _)| gradient(w, [0.0, 1.0, 0.0])
            => "stays the same when `weights` changes";
        GRADIENT, "divides by 8",
            |(w, weights)| gradient(w, weights) / 4.0
            => "`8` in place of `2`";
        GRADIENT, "swaps rows and columns",
            |(w, weights)| gradient([0, 1, 2].map(|x| w.map(|row| row[x])), weights)
            => "`window` were transposed";
        NORMAL_FROM_SLOPE, "puts the 1 in y",
            |s| v3(-s.x, 1.0, -s.y).normalize()
            => "mistake Channels swapped";
        NORMAL_FROM_SLOPE, "takes 2 for z",
            |s| v3(-s.x, -s.y, 2.0).normalize()
            => "`2` in place of `1`";
        NORMAL_FROM_SLOPE, "points into the surface",
            |s| v3(s.x, s.y, -1.0).normalize()
            => "yours is negated";
        NOISE, "eases x alone",
            |([a, b, c, d], t)| lerp(lerp(a, b, ease(t.x)), lerp(c, d, ease(t.x)), t.y)
            => "`within` in place of `weight`";
        NOISE, "swaps the weights",
            |([a, b, c, d], t)| lerp(lerp(a, b, ease(t.y)), lerp(c, d, ease(t.y)), ease(t.x))
            => "mistake Axes swapped";
        FBM, "starts at 1",
            |layers| fbm(|k| layers[k]) * 2.0
            => "yours is multiplied by 2";
        FBM, "skips the first octave",
            |layers| (1..5).map(|k| layers[k] / (1 << k) as f32).sum()
            => "`0` in place of `layer0`";
        FBM, "stops an octave early",
            |layers| (0..4).map(|k| layers[k] / (2 << k) as f32).sum()
            => "`layers[4]` were always 0";
        FBM, "goes one octave too far",
            |layers| (0..=layers.len()).map(|k| layers[k] / (2 << k) as f32).sum()
            => "An index is too large";
        GRAM_SCHMIDT, "adds the part along the normal",
            |(n, t)| (t + n * n.dot(&t)).normalize()
            => "slip across = normalize(tangent + normal";
        GRAM_SCHMIDT, "does not normalise",
            |(n, t)| t - n * n.dot(&t)
            => "would be right if yours were normalised";
        GRAM_SCHMIDT, "squares up the normal instead",
            |(n, t)| (n - t * n.dot(&t)).normalize()
            => "`normal` were swapped with `tangent`";
        BITANGENT, "takes the size of w",
            |(n, t)| n.cross(&t.xyz()).normalize() * t.w.abs()
            => "mistake Handedness dropped";
        BITANGENT, "multiplies component by component",
            |(n, t)| n.component_mul(&t.xyz()) * t.w
            => "in place of `cross(normal, tangent.xyz)`";
        TRANSFORM_NORMAL, "does not transpose",
            |(m, n)| (m.try_inverse().unwrap_or(m) * n).normalize()
            => "`inverse(model)` in place of `transpose(inverse(model))`";
        TRANSFORM_NORMAL, "does not invert",
            |(m, n)| (m.transpose() * n).normalize()
            => "`model` in place of `inverse(model)`";
        TRANSFORM_TANGENT, "multiplies w by the determinant",
            |(m, t)| (m * t.xyz()).normalize().push(t.w * m.determinant())
            => "in place of `sign(determinant(model))`";
        TRANSFORM_TANGENT, "forgets the old w",
            |(m, t)| (m * t.xyz()).normalize().push(m.determinant().signum())
            => "`tangent.w` were always 1";
        TRANSFORM_TANGENT, "normalises all four numbers",
            |(m, t)| (m * t.xyz()).push(t.w * m.determinant().signum()).normalize()
            => "slip moved = normalize((xyz, w))";
        EDGE_FUNCTION, "halves",
            |(a, b, p)| edge_function(a, b, p) / 2.0
            => "yours is divided by 2";
        EDGE_FUNCTION, "takes the size",
            |(a, b, p)| edge_function(a, b, p).abs()
            => "The area has a sign";
        EDGE_FUNCTION, "adds the two products",
            |(a, b, p)| (b[0] - a[0]) * (p[1] - a[1]) + (b[1] - a[1]) * (p[0] - a[0])
            => "slip area = edge.x * to_p.y + edge.y * to_p.x";
        PERSPECTIVE_WEIGHTS, "divides by the shrinks",
            |(a, s)| perspective_weights(a, s.map(f32::recip))
            => "`areas / shrinks` in place of";
        PERSPECTIVE_WEIGHTS, "divides by the sum of the areas",
            |(a, s)| [0, 1, 2].map(|k| a[k] * s[k] / (a[0] + a[1] + a[2]))
            => "`areas` in place of `shrunk`";
        TANGENT_FRAME, "turns the tangent round too",
            |(n, t, w)| [t * w, n.cross(&t) * w, n]
            => "the other two axes stay";
        TANGENT_FRAME, "normalises the axes",
            |(n, t, w)| [t, n.cross(&t) * w, n].map(|axis| axis.normalize())
            => "Do not normalise any axis";
        TO_WORLD, "normalises",
            |(t, b, n, m)| (t * m.x + b * m.y + n * m.z).normalize()
            => "yours is normalised";
        TO_WORLD, "takes y for up",
            |(t, b, n, m)| t * m.x + n * m.y + b * m.z
            => "`bitangent` were swapped with `normal`";
        TO_WORLD, "writes x twice",
            |(t, b, n, m)| t * m.x + b * m.x + n * m.z
            => "`local.x` in place of `local.y`";
        TO_TANGENT, "puts the normal first",
            |(t, b, n, l)| v3(n.dot(&l), t.dot(&l), b.dot(&l))
            => "your x is swapped with your y, and after that";
        TO_TANGENT, "keeps each dot product above 0",
            |(t, b, n, l)| v3(t.dot(&l), b.dot(&l), n.dot(&l)).map(|c| c.max(0.0))
            => "kept from going below 0";
        RAY_TRAVEL, "has no grazing limit",
            |(v, depth)| -v.xy() * depth / v.z
            => "within 3° of the surface";
        RAY_TRAVEL, "takes 3 degrees for a z of 3",
            |(v, depth)| -v.xy() * depth / v.z.max(3.0)
            => "`3` in place of `0.05`";
        RAY_TRAVEL, "multiplies by z",
            |(v, depth)| -v.xy() * depth * v.z.max(0.05)
            => "depth * max(to_eye.z, 0.05)";
        RAY_TRAVEL, "leaves out the depth",
            |(v, _)| -v.xy() / v.z.max(0.05)
            => "stays the same when `depth` changes";
        OFFSET_UV, "leaves out the brackets",
            |(uv, travel, h)| uv + (travel * 1.0).add_scalar(-h)
            => "a bracket missing";
        OFFSET_UV, "gives the move alone",
            |(_, travel, h)| (travel * (1.0 - h)).into()
            => "stays the same when `uv` changes";
        DISPLACED, "leaves out the brackets",
            |(p, n, h, mid, depth)| p + n * (h - mid * depth)
            => "a bracket missing";
        DISPLACED, "adds the midlevel",
            |(p, n, h, mid, depth)| p + n * ((h + mid) * depth)
            => "`height + midlevel` in place of";
        DISPLACED, "takes a half for the midlevel",
            |(p, n, h, _, depth)| p + n * ((h - 0.5) * depth)
            => "`0.5` in place of `midlevel`";
        DISPLACED, "divides by the depth",
            |(p, n, h, mid, depth)| p + n * ((h - mid) / depth)
            => "`depth` were turned into 1 over itself";
        FIRST_CROSSING, "starts from 0",
            |(_, far, step, solid)| crossing((0.0, far, step, solid))
            => "Start the walk at `near`";
        FIRST_CROSSING, "gives far for a miss",
            |input| crossing(input).or(Some(input.1))
            => "Give `None`";
        FIRST_CROSSING, "measures from near",
            |input| crossing(input).map(|distance| distance - input.0)
            => "yours is lowered by `near`";
        SLOPE, "has no limit on z",
            |n| v2(-n.x, n.y) / n.z
            => "at least `LEAST_Z`";
        SLOPE, "divides the other way up",
            |n| v2(-n.z / n.x, n.z / n.y)
            => "yours is turned into 1 over itself";
        SLOPE, "negates neither",
            |n| n.xy() / n.z.max(0.09)
            => "mistake Red flipped";
        CURL, "pairs the wrong sides",
            |(top, right, bottom, left)| top - right - bottom + left
            => "`right` were swapped with `left`";
        CURL, "averages",
            |(top, right, bottom, left)| (top + right - bottom - left) / 4.0
            => "yours is divided by 4";
        REORIENTED, "swaps the maps",
            |(base, detail)| reoriented(detail, base)
            => "`base` were swapped with `detail`";
        REORIENTED, "does not turn the detail",
            |(base, d)| reoriented(base, v3(-d.x, -d.y, d.z))
            => "`detail` in place of `u`";
        REORIENTED, "does not divide by t.z",
            |(base, d)| { let (t, u) = (base + V3::z(), v3(-d.x, -d.y, d.z)); t * t.dot(&u) - u }
            => "`t * dot(t, u)` in place of";
        REORIENTED, "adds u",
            |(base, d)| { let (t, u) = (base + V3::z(), v3(-d.x, -d.y, d.z)); t * t.dot(&u) / t.z + u }
            => "t.z + u";
        CORNER_VOTE, "measures in degrees",
            |(t, edges, n)| corner_vote(t, edges, n).map(f32::to_degrees)
            => "radians and degrees";
        CORNER_VOTE, "weighs by the cosine",
            |(t, [a, b], n)| flat(t, n) * flat(a, n).dot(&flat(b, n))
            => "in place of `acos(";
        CORNER_VOTE, "leaves the tangent as it is",
            |(t, [a, b], n)| t * libm::acosf(flat(a, n).dot(&flat(b, n)))
            => "`tangent` in place of `lay_flat(tangent, normal)`";
    ]);
}
