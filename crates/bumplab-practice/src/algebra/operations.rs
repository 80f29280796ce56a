//! What the algebra's operators and functions do. Every value is a list of numbers: one for a
//! scalar, two to four for a vector, and nine for a matrix, row by row.

use nalgebra::Matrix3;

use crate::value::length;

/// The result of an operation, or `None` if it does not go with values of these sizes.
pub fn operate(operation: &str, values: &[Vec<f32>]) -> Option<Vec<f32>> {
    match (operation, values) {
        ("tuple", _) => Some(values.concat()),
        (_, [a]) => unary(operation, a),
        (_, [a, b]) => binary(operation, a, b),
        ("if", [test, yes, no]) => {
            (test.len() == 1).then(|| if test[0] != 0.0 { yes } else { no }.clone())
        }
        ("clamp", [a, low, high]) => binary("min", &binary("max", a, low)?, high),
        ("lerp", [a, b, share]) => binary("+", a, &binary("*", &binary("-", b, a)?, share)?),
        _ => None,
    }
}

fn unary(operation: &str, a: &[f32]) -> Option<Vec<f32>> {
    if let Some(letters) = operation.strip_prefix('.') {
        let component = |letter| a.get("xyzw".find(letter)?).copied();
        return letters.chars().map(component).collect();
    }
    let matrix = || (a.len() == 9).then(|| Matrix3::from_row_slice(a));
    let each: fn(f32) -> f32 = match operation {
        "normalize" => return binary("/", a, &[length(a)]).filter(|_| a.len() > 1),
        "length" => return Some(vec![length(a)]),
        "sum" => return Some(vec![a.iter().sum()]),
        // nalgebra lists a matrix column by column, which transposes it.
        "transpose" => return Some(matrix()?.as_slice().into()),
        "inverse" => return Some(matrix()?.try_inverse()?.transpose().as_slice().into()),
        "determinant" => return Some(vec![matrix()?.determinant()]),
        "negate" => |x| -x,
        "square" => |x| x * x,
        "sqrt" => f32::sqrt,
        "abs" => f32::abs,
        "sign" => f32::signum,
        "round" => f32::round,
        "floor" => f32::floor,
        "ceil" => f32::ceil,
        "acos" => libm::acosf,
        "asin" => libm::asinf,
        "cos" => libm::cosf,
        _ => return None,
    };
    Some(a.iter().map(|&x| each(x)).collect())
}

fn binary(operation: &str, a: &[f32], b: &[f32]) -> Option<Vec<f32>> {
    let each: fn(f32, f32) -> f32 = match (operation, a.len(), b.len()) {
        ("*", 9, 3) => return a.chunks(3).map(|row| Some(binary("dot", row, b)?[0])).collect(),
        ("row", 9, 1) => return Some(a.chunks(3).nth(b[0] as usize)?.into()),
        ("column", 9, 1) => return binary("row", &unary("transpose", a)?, b),
        ("dot", ..) => return unary("sum", &binary("*", a, b)?),
        ("cross", 3, 3) => {
            return Some([(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]).into());
        }
        ("lay_flat", 3, 3) => {
            let along = binary("*", b, &binary("dot", a, b)?)?;
            return unary("normalize", &binary("-", a, &along)?);
        }
        ("+", ..) => |x, y| x + y,
        ("-", ..) => |x, y| x - y,
        ("*", ..) => |x, y| x * y,
        ("/", ..) => |x, y| x / y,
        ("<", ..) => |x, y| f32::from(x < y),
        ("==", ..) => |x, y| f32::from(x == y),
        ("mod", ..) => |x, y| x % y,
        ("min", ..) => f32::min,
        ("max", ..) => f32::max,
        ("pow", ..) => libm::powf,
        _ => return None,
    };
    // A scalar goes with every component of a vector.
    let fits = a.len() == b.len() || a.len() == 1 || b.len() == 1;
    let component = |index: usize| each(a[index % a.len()], b[index % b.len()]);
    fits.then(|| (0..a.len().max(b.len())).map(component).collect())
}
