//! Results that are off by a constant factor, a constant offset, or both.

use std::f32::consts::PI;

use super::pieces::Piece;
use crate::value::{agree, four_digits};

/// Factors that mean something. Their reciprocals mean the same.
const FACTORS: [(f32, &str); 6] = [
    (255.0, "255 is the step between a share from 0 to 1 and a byte's level from 0 to 255."),
    (256.0 / 255.0, "That is 256 against 255. A byte has 256 levels, and the highest is 255."),
    (180.0 / PI, "That is 180/π, the step between radians and degrees. Angles here are radians."),
    (PI, "That is π. Angles here are plain radians."),
    (2.0 * PI, "That is 2π, a whole turn. Angles here are plain radians."),
    (2.0, "Look for a halving or a doubling that is missing, or that is one too many."),
];

/// A result as it should be, and as it is.
pub type Outcome<'a> = (Vec<f32>, &'a [f32]);

/// If one piece of every result is scaled or shifted alike, and the rest is right: a clause that
/// says so, and a tip.
pub fn scaling(pieces: &[Piece], outcomes: &[Outcome]) -> Option<(String, &'static str)> {
    pieces.iter().find_map(|piece| {
        let (factor, offset) = lines_through(piece, outcomes).into_iter().find(|&line| {
            outcomes.iter().all(|(right, yours)| agree(&mapped(right, piece, line), yours))
        })?;
        Some(describe(&piece.name, factor, offset))
    })
}

fn mapped(right: &[f32], piece: &Piece, (factor, offset): (f32, f32)) -> Vec<f32> {
    let mut mapped = right.to_vec();
    let numbers = mapped.get_mut(piece.range.clone()).into_iter().flatten();
    numbers.for_each(|number| *number = *number * factor + offset);
    mapped
}

/// The factors and offsets that are worth trying: a factor alone, an offset alone, and both. They
/// are read off the smallest and the largest right number.
fn lines_through(piece: &Piece, outcomes: &[Outcome]) -> Vec<(f32, f32)> {
    let mut points: Vec<(f32, f32)> = Vec::new();
    for (right, yours) in outcomes {
        points
            .extend(piece.range.clone().filter_map(|at| Some((*right.get(at)?, *yours.get(at)?))));
    }
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    points.dedup_by_key(|point| point.0);
    let (Some(&low), Some(&high)) = (points.first(), points.last()) else { return Vec::new() };
    let largest = if high.0.abs() > low.0.abs() { high } else { low };
    let mut lines = vec![(largest.1 / largest.0, 0.0), (1.0, low.1 - low.0)];
    // Any two points lie on a line, so only a third can be evidence of one.
    if points.len() > 2 {
        let factor = (high.1 - low.1) / (high.0 - low.0);
        lines.push((factor, low.1 - factor * low.0));
    }
    lines.retain(|(factor, offset)| factor.is_normal() && offset.is_finite());
    lines
}

fn describe(name: &str, factor: f32, offset: f32) -> (String, &'static str) {
    let (times, over) = (four_digits(factor), four_digits(1.0 / factor));
    let scaled = if over.abs() > 1.0 && over.to_string().len() <= times.to_string().len() {
        format!("divided by {over}")
    } else {
        format!("multiplied by {times}")
    };
    let direction = if offset > 0.0 { "raised" } else { "lowered" };
    let shifted = format!("{direction} by {}", four_digits(offset.abs()));
    if factor == 1.0 {
        let tip = "Look for a constant term that is missing, is extra or has the wrong sign.";
        return (format!("{name} is {shifted}"), tip);
    }
    if offset != 0.0 {
        let tip = "Check the constants, and the order in which you multiply and add.";
        return (format!("{name} is {scaled} and then {shifted}"), tip);
    }
    let size = factor.abs().max(1.0 / factor.abs());
    let known = FACTORS.iter().find(|(known, _)| (size / known - 1.0).abs() < 5e-4);
    let tip = known.map_or("Look for a constant factor that is missing or extra.", |known| known.1);
    (format!("{name} is {scaled}"), tip)
}
