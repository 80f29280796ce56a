//! Numbers that are short enough to print.

/// The nearest number that has so many significant `digits`. There is at least one.
pub fn rounded(number: f32, digits: usize) -> f32 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}
