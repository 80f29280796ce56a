//! Each formula's algebra and known mistakes are what they claim to be.

use super::*;
use crate::algebra::Algebra;
use crate::formula::Formula;
use crate::judge::Judgement;
use crate::value::{Value, agree};

/// Calls a generic function on every formula.
macro_rules! for_every_formula {
    ($test:ident) => {
        for_every_formula!($test:
            gfx::CHECK_PATTERN gfx::TO_BYTE encode::ENCODE encode::DECODE genmap::NORMAL_AT
            tbn::CRAMERS_RULE tbn::DERIVATIVES tbn::BUILD_TBN light::BRIGHTNESS sweep::LIGHT_AT
            sweep::CONTRAST texture::TEXEL_POSITION texture::BILINEAR texture::RENORMALISE
            height::GRADIENT height::NORMAL_FROM_SLOPE noise::NOISE noise::FBM mesh::GRAM_SCHMIDT
            mesh::BITANGENT mesh::TRANSFORM_NORMAL mesh::TRANSFORM_TANGENT raster::EDGE_FUNCTION
            raster::PERSPECTIVE_WEIGHTS shade::TANGENT_FRAME shade::TO_WORLD shade::TO_TANGENT
            parallax::RAY_TRAVEL parallax::OFFSET_UV displace::DISPLACED truth::FIRST_CROSSING
            integrate::SLOPE integrate::CURL blend::REORIENTED mikk::CORNER_VOTE
            rays::SLAB bake::STORED_NORMAL
            inflate::RELAXED inflate::BODY_HEIGHT
            occlusion::OPEN_SKY roughness::DISTRIBUTION roughness::ROUGHENED
        )
    };
    ($test:ident: $($step:ident::$formula:ident)*) => {{
        let tested = [$($test(&$step::$formula)),*].len();
        let all: usize = EXERCISES.iter().map(|(_, formulas)| formulas.len()).sum();
        assert_eq!(tested, all, "list every formula in for_every_formula");
    }};
}

#[test]
fn the_algebra_gives_the_steps_own_results() {
    fn test<I: Value, O: Value>(formula: &Formula<I, O>) {
        let Some(text) = formula.algebra else { return };
        let algebra = Algebra::parse(text).expect(text);
        for input in (formula.inputs)() {
            let result = algebra.result(&[input.numbers(), (formula.constants)()].concat());
            let right = (formula.right)(input).numbers();
            assert!(
                result.is_some_and(|result| agree(&right, &result)),
                "{text}\n{}",
                input.show()
            );
        }
    }
    for_every_formula!(test);
}

#[test]
fn every_way_to_make_a_known_mistake_is_given_that_mistakes_name() {
    fn test<I: Value, O: Value>(formula: &Formula<I, O>) {
        for wrong in formula.mistakes {
            for (number, way) in wrong.ways.iter().enumerate() {
                let name = wrong.advice.mistake.name;
                let named = match formula.judge(way) {
                    Judgement::Wrong(failure) => failure.diagnosis.remarks[0].text.clone(),
                    other => other.to_string(),
                };
                assert_eq!(named, name, "way {number} in {}", formula.blank.function);
            }
        }
    }
    for_every_formula!(test);
}
