//! Step 16.

use super::kit::*;

/// Near, far and step, for a ray that is under the surface within each of two ranges.
type Walk = (f32, f32, f32, [[f32; 2]; 2]);

pub const FIRST_CROSSING: Formula<Walk, Option<f32>> = Formula {
    inputs: || {
        let walks = [(0.0, 0.5, 2.3), (0.0, 0.25, 0.6), (1.0, 0.5, 2.9), (1.25, 0.25, 1.83)];
        walks.map(|(near, step, from)| (near, 4.0, step, [[from, 9.0]; 2])).into()
    },
    rules: &[
        rule(
            "the ray goes under the surface twice",
            "The first crossing counts, so stop walking as soon as the clearance is no longer \
            positive.",
            &[(0.0, 4.0, 0.5, [[1.1, 1.7], [3.2, 9.0]])],
        ),
        rule(
            "the ray meets nothing between near and far",
            "Give `None`, even if there is something beyond `far`.",
            &[(0.0, 4.0, 0.5, [[7.0, 9.0]; 2]), (0.0, 4.0, 0.5, [[4.3, 9.0]; 2])],
        ),
        rule(
            "there is a crossing before near",
            "That one does not count. Start the walk at `near`.",
            &[(2.0, 4.0, 0.5, [[0.3, 1.2], [3.2, 9.0]])],
        ),
        rule(
            "the ray is under the surface at near already",
            "The answer is `near` itself, and never less.",
            &[(1.0, 4.0, 0.5, [[0.2, 9.0]; 2])],
        ),
        rule(
            "the crossing lies in the last step",
            "The walk must try `far` itself too.",
            &[(0.0, 4.0, 0.5, [[3.8, 9.0]; 2])],
        ),
        rule(
            "the clearance is exactly 0",
            "0 is no longer positive, so it counts as a crossing. Test with <=, not with <.",
            &[(0.0, 4.0, 0.5, [[2.0, 2.0], [3.2, 9.0]])],
        ),
    ],
    is_valid: |(_, _, step, _)| step > 0.01,
    mistakes: &[
        wrong(
            &NOT_REFINED,
            &[
                |walk| in_last_step(walk, 1.0),
                |walk| in_last_step(walk, 0.5),
                |walk| in_last_step(walk, 0.0),
            ],
        ),
        wrong(
            &OTHER_HALF,
            &[|walk| {
                let in_first_half = Some(walk.3[0][0]) <= in_last_step(walk, 0.5);
                in_last_step(walk, f32::from(in_first_half))
            }],
        ),
    ],
    ..formula!(
        "lib.rs",
        "first_crossing",
        "walk until the clearance is 0 or less, then halve the last step 16 times",
        |(near, far, step, under_the_surface)| truth::first_crossing(near, far, step, |distance| {
            under_the_surface
                .map(|[from, to]| (from - distance).max(distance - to))
                .into_iter()
                .fold(f32::MAX, f32::min)
        }),
    )
};

/// The point a `share` of the way through the step in which the ray first goes under the surface.
fn in_last_step((near, far, step, [[from, _], _]): Walk, share: f32) -> Option<f32> {
    let steps = ((from - near) / step).ceil() - 1.0 + share;
    (from < far).then_some(near + steps * step)
}
