//! Honest mistakes in the lab's steps. They are model-written, from the exercises' texts
//! alone. Each row has words that a true diagnosis of it must have.

use bumplab_practice::exercises::encode::*;
use bumplab_practice::exercises::genmap::*;
use bumplab_practice::exercises::gfx::*;
use bumplab_practice::exercises::light::*;
use bumplab_practice::exercises::sweep::*;
use bumplab_practice::exercises::tbn::*;
use genmap::normal_at;
use light::{AMBIENT, LIGHT};
use tbn::face_normal;

use crate::parts::*;
use crate::{assert_each_report_has_its_words, table};

#[test]
fn honest_mistakes_in_the_lab_are_explained() {
    assert_each_report_has_its_words(&table![
        TO_BYTE, "rounds up",
            |level| level.ceil() as u8
            => "`ceil(level)` in place of";
        TO_BYTE, "takes the level for a share",
            |level| (level * 255.0).round() as u8
            => "`level * 255` in place of `level`";
        TO_BYTE, "stops one short",
            |level| level.round().clamp(0.0, 254.0) as u8
            => "`254` in place of `255`";
        TO_BYTE, "takes the size of a negative level",
            |level| level.abs().round() as u8
            => "the level is below 0";
        CHECK_PATTERN, "draws the red line down a column",
            |(x, y)| pattern((x, y), 64, x == 32, [255, 0, 0])
            => "`x` were swapped with `y`";
        CHECK_PATTERN, "draws along row 31",
            |(x, y)| pattern((x, y), 64, y == 31, [255, 0, 0])
            => "`31` in place of `32`";
        CHECK_PATTERN, "draws a blue line",
            |(x, y)| pattern((x, y), 64, y == 32, [0, 0, 255])
            => "your red is swapped with your blue";
        ENCODE, "leaves out the 255",
            |n| n.map(|q| q * 0.5 + 0.5)
            => "yours is divided by 255";
        ENCODE, "multiplies by 256",
            |n| n.map(|q| (q * 0.5 + 0.5) * 256.0)
            => "256 against 255";
        ENCODE, "does not halve",
            |n| n.map(|q| (q + 1.0) * 255.0)
            => "yours is multiplied by 2";
        ENCODE, "leaves out the brackets",
            |n| n.map(|q| q * 0.5 + 0.5 * 255.0)
            => "a bracket missing";
        ENCODE, "rounds",
            |n| n.map(|q| ((q * 0.5 + 0.5) * 255.0).round())
            => "rounded to a whole number";
        ENCODE, "subtracts the half",
            |n| n.map(|q| (q * 0.5 - 0.5) * 255.0)
            => "yours is lowered by 255";
        ENCODE, "centres on 128",
            |n| n.map(|q| q * 127.0 + 128.0)
            => "and then raised by 1";
        ENCODE, "stores blue first",
            |n| n.zyx().map(|q| (q * 0.5 + 0.5) * 255.0)
            => "mistake Channels swapped";
        DECODE, "does not divide by 255",
            |c| c.map(|c| c * 2.0 - 1.0).normalize()
            => "`rgb` in place of `rgb / 255`";
        DECODE, "does not double",
            |c| c.map(|c| c / 255.0 - 1.0).normalize()
            => "`rgb / 255` in place of `rgb / 255 * 2`";
        DECODE, "divides by 256",
            |c| c.map(|c| c / 256.0 * 2.0 - 1.0).normalize()
            => "`256` in place of `255`";
        DECODE, "forgets the middle grey",
            |c| c.map(|c| c / 255.0 * 2.0 - 1.0).normalize()
            => "mistake Dividing by zero";
        DECODE, "subtracts the wrong way round",
            |c| c.map(|c| 1.0 - c / 255.0 * 2.0).try_normalize(0.0).unwrap_or(V3::z())
            => "`1 - rgb / 255 * 2` in place of";
        NORMAL_AT, "leaves out the root",
            |(x, y)| dome(cell(x), cell(y), |r2| 1.0 - r2)
            => "mistake No square root";
        NORMAL_AT, "takes r for r²",
            |(x, y)| dome(cell(x), cell(y), |r2| (1.0 - r2.sqrt()).sqrt())
            => "`sqrt(square(c.x) + square(c.y))` in place of";
        NORMAL_AT, "swaps x and y",
            |(x, y)| dome(cell(y), cell(x), |r2| (1.0 - r2).sqrt())
            => "mistake Channels swapped";
        NORMAL_AT, "makes one dome of the whole map",
            |(x, y)| dome(x as f32 / 64.0 - 1.0, y as f32 / 64.0 - 1.0, |r2| (1.0 - r2).sqrt())
            => "`128` in place of `CELL`";
        NORMAL_AT, "uses pixel centres",
            |(x, y)| dome(cell(x) + 1.0 / 32.0, cell(y) + 1.0 / 32.0, |r2| (1.0 - r2).sqrt())
            => "mistake Off by half a texel";
        NORMAL_AT, "gives the floor no normal",
            |(x, y)| if v2(cell(x), cell(y)).norm() < 1.0 { *normal_at(x, y) } else { V3::zeros() }
            => "outside the circle";
        DERIVATIVES, "multiplies by the determinant",
            |(p, uv)| solve(p, uv, |det| det)
            => "slip r = d1.x * d2.y - d2.x * d1.y";
        DERIVATIVES, "negates the determinant",
            |(p, uv)| solve(p, uv, |det| -1.0 / det)
            => "yours is negated";
        DERIVATIVES, "never gives None",
            |(p, uv)| solve(p, uv, |det| 1.0 / det).or(Some([V3::repeat(f32::NAN); 2]))
            => "give `None`";
        DERIVATIVES, "swaps T and B",
            |(p, uv)| solve(p, uv, |det| 1.0 / det).map(|[t, b]| [b, t])
            => "your T is swapped with your B";
        DERIVATIVES, "normalises",
            |(p, uv)| solve(p, uv, |det| 1.0 / det).map(|axes| axes.map(|axis| axis.normalize()))
            => "Yours have length 1";
        DERIVATIVES, "negates B",
            |(p, uv)| solve(p, uv, |det| 1.0 / det).map(|[t, b]| [t, -b])
            => "your B is negated";
        BUILD_TBN, "unwraps the frame",
            |(p, uv)| try_frame(p, uv).unwrap()
            => "An `unwrap` met a `None`";
        BUILD_TBN, "falls back on z whatever the triangle",
            |(p, uv)| try_frame(p, uv).unwrap_or([V3::x(), V3::y(), V3::z()])
            => "the triangle's own normal";
        BUILD_TBN, "unwraps the face normal",
            |(p, uv)| try_frame(p, uv).unwrap_or_else(|| [V3::x(), V3::y(), *face_normal(p).unwrap()])
            => "the positions lie on one line";
        BRIGHTNESS, "adds all the cosine to the ambient",
            |(n, l)| AMBIENT + n.dot(&l.normalize()).max(0.0)
            => "mistake Ambient light added on top";
        BRIGHTNESS, "takes the larger of ambient and cosine",
            |(n, l)| n.dot(&l.normalize()).max(AMBIENT)
            => "mistake Ambient light as a minimum";
        BRIGHTNESS, "takes the cosine's size",
            |(n, l)| on_ambient(n.dot(&l.normalize()).abs())
            => "mistake Lit from behind";
        BRIGHTNESS, "takes min for max",
            |(n, l)| on_ambient(n.dot(&l.normalize()).min(0.0))
            => "`min(cosine, 0)` in place of";
        BRIGHTNESS, "uses the constant LIGHT",
            |(n, _)| on_ambient(n.dot(&LIGHT.normalize()).max(0.0))
            => "stays the same when `to_light` changes";
        BRIGHTNESS, "swaps the two shares",
            |(n, l)| 1.0 - AMBIENT + AMBIENT * n.dot(&l.normalize()).max(0.0)
            => "in place of `AMBIENT`";
        LIGHT_AT, "divides by 6",
            |(sweep, k)| moved_light(sweep.vertical, -0.9 + 1.8 * k as f32 / 6.0)
            => "mistake One step too many";
        LIGHT_AT, "divides whole numbers",
            |(sweep, k)| moved_light(sweep.vertical, -0.9 + 1.8 * (k / 5) as f32)
            => "`floor(k / 5)` in place of";
        LIGHT_AT, "normalises",
            |(sweep, k)| moved_light(sweep.vertical, -0.9 + 0.36 * k as f32).normalize()
            => "yours is normalised";
        LIGHT_AT, "always moves x",
            |(_, k)| moved_light(false, -0.9 + 0.36 * k as f32)
            => "the sweep is vertical";
        CONTRAST, "takes the size of the difference",
            |(sweep, picture)| contrast(sweep.vertical, &picture.canvas()).abs()
            => "yours is made positive";
        CONTRAST, "sums the channels",
            |(sweep, picture)| contrast(sweep.vertical, &picture.canvas()) * 3.0
            => "yours is multiplied by 3";
    ]);
}
