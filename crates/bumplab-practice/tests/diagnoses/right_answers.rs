//! An answer passes if it keeps to the exercise's text, though it differs from the step's own.

use bumplab_practice::exercises::{gfx::*, mesh::*, parallax::*, truth::*};

use crate::parts::*;
use crate::report;

#[test]
fn three_degrees_may_be_exact_or_rounded() {
    let exact = report(&RAY_TRAVEL, |(to_eye, depth)| {
        -to_eye.xy() * depth / to_eye.z.max(libm::sinf(3.0_f32.to_radians()))
    });
    let steepened = report(&RAY_TRAVEL, |(to_eye, depth)| match to_eye.z < 0.0523 {
        true => -to_eye.xy().normalize() * depth / libm::tanf(3.0_f32.to_radians()),
        false => -to_eye.xy() * depth / to_eye.z,
    });
    assert_eq!([exact, steepened], ["right"; 2]);
}

#[test]
fn any_direction_across_the_normal_will_do_where_no_tangent_is_left() {
    let other = report(&GRAM_SCHMIDT, |(normal, tangent)| {
        let across = tangent - normal * normal.dot(&tangent);
        across.try_normalize(1e-6).unwrap_or(normal.cross(&v3(1.0, 2.0, 3.0)).normalize())
    });
    assert_eq!(other, "right");
}

#[test]
fn a_byte_may_be_rounded_by_adding_a_half() {
    assert_eq!(report(&TO_BYTE, |level| (level + 0.5) as u8), "right");
}

#[test]
fn a_walk_may_add_up_its_steps_and_give_the_middle_of_the_last() {
    let plain = report(&FIRST_CROSSING, |(near, far, step, solids)| {
        let (mut outside, mut inside) = (near, near);
        while clearance(solids, inside) > 0.0 {
            (outside, inside) = (inside, inside + step);
            if inside > far {
                return None;
            }
        }
        for _ in 0..16 {
            let middle = (outside + inside) / 2.0;
            *(if clearance(solids, middle) > 0.0 { &mut outside } else { &mut inside }) = middle;
        }
        Some((outside + inside) / 2.0)
    });
    assert_eq!(plain, "right");
}
