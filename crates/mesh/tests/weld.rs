//! Which vertices count as one.

use mesh::{Weld, fast};
use proptest::prelude::*;

#[test]
fn equal_vertices_share_a_point_whatever_the_sign_of_their_zeros() {
    let weld = Weld::new([[0.0, 1.0], [1.0, 0.0], [-0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]);
    let expected = Weld { point_of: vec![0, 1, 0, 2, 1], first_vertex: vec![0, 1, 3], points: 3 };
    assert_eq!(weld, expected);
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(128))]

    /// Few distinct numbers make many vertices equal.
    #[test]
    fn the_fast_weld_is_the_plain_one(vertices in prop::collection::vec(
        prop::array::uniform3(prop::sample::select(vec![-1.0, -0.0, 0.0, 0.5, 3.0, f32::NAN])),
        0..300,
    )) {
        prop_assert_eq!(fast::weld(vertices.len(), |vertex| vertices[vertex]), Weld::new(vertices));
    }
}
