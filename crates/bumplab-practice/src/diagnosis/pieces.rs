//! Names for the parts of an input or a result, down to single numbers.

use std::ops::Range;

use crate::value::Shape;

/// A whole value, or a part of one.
#[derive(Clone, Debug)]
pub struct Piece {
    /// What a sentence calls it: "`to_eye.z`", or "your y".
    pub name: String,
    pub shape: Shape,
    /// Where its numbers lie among those of the whole input or result.
    pub range: Range<usize>,
    /// The index of the piece that it is a part of.
    pub parent: Option<usize>,
}

/// Each argument, followed by its parts.
pub fn of_arguments(input: &Shape, names: &[&str]) -> Vec<Piece> {
    let shapes = if names.len() == 1 { vec![input.clone()] } else { parts(input) };
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (shape, name) in shapes.iter().zip(names) {
        add(shape, name, start, None, &mut pieces);
        start += shape.size();
    }
    pieces.iter_mut().for_each(|piece| piece.name = format!("`{}`", piece.name));
    pieces
}

/// The whole result, followed by its parts. `names` are for the items of an array or a tuple.
pub fn of_result(result: &Shape, names: &[&str]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    add(result, "", 0, None, &mut pieces);
    for piece in &mut pieces {
        for (index, name) in names.iter().enumerate() {
            if let Some(rest) = piece.name.strip_prefix(&format!("[{index}]")) {
                piece.name = format!("{name}{rest}");
            }
        }
        piece.name = match piece.name.trim_start_matches('.') {
            "" => "yours".into(),
            name => format!("your {name}"),
        };
    }
    pieces
}

fn add(shape: &Shape, name: &str, start: usize, parent: Option<usize>, pieces: &mut Vec<Piece>) {
    let (own, range) = (pieces.len(), start..start + shape.size());
    pieces.push(Piece { name: name.into(), shape: shape.clone(), range, parent });
    let mut start = start;
    for (index, part) in parts(shape).iter().enumerate() {
        let name = match shape {
            Shape::Vector(_) => format!("{name}.{}", ["x", "y", "z", "w"][index]),
            _ => format!("{name}[{index}]"),
        };
        add(part, &name, start, Some(own), pieces);
        start += part.size();
    }
}

fn parts(shape: &Shape) -> Vec<Shape> {
    match shape {
        Shape::Vector(components) => vec![Shape::Number; *components],
        Shape::List(items) => items.clone(),
        Shape::Number | Shape::Choice | Shape::Matrix => Vec::new(),
    }
}
