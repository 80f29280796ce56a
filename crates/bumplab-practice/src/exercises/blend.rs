//! Step 18.

use super::kit::*;

pub const REORIENTED: Formula<(V3, V3), V3> = Formula {
    inputs: || {
        normals()
            .into_iter()
            .flat_map(|base| normals().into_iter().map(move |detail| (base, detail)))
            .collect()
    },
    algebra: Some(
        "given base:3 detail:3
        t = base + (0, 0, 1)
        u = (-detail.x, -detail.y, detail.z)
        n = t * dot(t, u) / t.z - u",
    ),
    scene: Some(|blend| {
        square(&|point| {
            lit(blend((
                dome(point.add_scalar(1.0) / 2.0),
                blend::strengthened(dome(point * 4.0), 0.6),
            )))
        })
    }),
    mistakes: &[
        wrong(
            &ADDED,
            &[
                |(base, detail)| (base / base.z + detail / detail.z - V3::z()).normalize(),
                |(base, detail)| (base.xy() + detail.xy()).push(base.z * detail.z).normalize(),
                |(base, detail)| (base.xy() + detail.xy()).push(base.z).normalize(),
                |(base, detail)| (base + detail - V3::z()).normalize(),
            ],
        ),
        shown(
            &AVERAGED,
            &[
                |(base, detail)| blend::averaged(base, detail),
                |(base, detail)| (base + detail) / 2.0,
            ],
        ),
    ],
    ..formula!(
        "lib.rs",
        "reoriented",
        "with t = base + (0, 0, 1) and u = (-detail.x, -detail.y, detail.z), it is t (t · u) / t.z - u",
        |(base, detail)| blend::reoriented(base, detail),
    )
};
