//! Arguments and results: as text to show, and as numbers to compare.

use nalgebra::{Matrix3, Point, SVector};

/// How the numbers of a [`Value`] are grouped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One number.
    Number,
    /// One number that only picks among alternatives, so that arithmetic on it means nothing.
    Choice,
    /// A vector or a point with so many components.
    Vector(usize),
    /// Three rows of three numbers.
    Matrix,
    /// An array or a tuple.
    List(Vec<Shape>),
}

impl Shape {
    /// How many numbers it holds.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Number | Self::Choice => 1,
            Self::Vector(components) => *components,
            Self::Matrix => 9,
            Self::List(items) => items.iter().map(Self::size).sum(),
        }
    }
}

/// A supply of numbers, from which a value takes as many as it holds.
pub type Numbers<'a> = &'a mut dyn Iterator<Item = f32>;

/// What a formula takes or gives.
pub trait Value: Copy + Sync {
    /// Its numbers, in order. `None` has none.
    fn numbers(&self) -> Vec<f32>;

    /// How they are grouped.
    fn shape(&self) -> Shape;

    /// A value of the same shape, with other numbers.
    fn refilled(&self, numbers: Numbers) -> Self;

    /// The parts of a tuple go on lines of their own.
    fn show(&self) -> String {
        match &self.numbers()[..] {
            [one] => number(one),
            many => format!("({})", many.iter().map(number).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// Four decimals hide the last bits, in which right answers may differ.
pub fn number(value: &f32) -> String {
    let short = (f64::from(*value) * 1e4).round() / 1e4;
    if value.abs() < 1e-3 && value.abs() > 1e-6 {
        value.to_string()
    } else {
        (short + 0.0).to_string()
    }
}

macro_rules! plain_numbers {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn numbers(&self) -> Vec<f32> {
                vec![*self as f32]
            }

            fn shape(&self) -> Shape {
                Shape::Number
            }

            fn refilled(&self, numbers: Numbers) -> Self {
                numbers.next().unwrap_or_default() as Self
            }
        }
    )*};
}

plain_numbers!(f32, f64, u8, usize);

impl<const N: usize> Value for SVector<f32, N> {
    fn numbers(&self) -> Vec<f32> {
        self.as_slice().into()
    }

    fn shape(&self) -> Shape {
        Shape::Vector(N)
    }

    fn refilled(&self, numbers: Numbers) -> Self {
        [0.0_f32; N].refilled(numbers).into()
    }
}

impl<const N: usize> Value for Point<f32, N> {
    fn numbers(&self) -> Vec<f32> {
        self.coords.numbers()
    }

    fn shape(&self) -> Shape {
        Shape::Vector(N)
    }

    fn refilled(&self, numbers: Numbers) -> Self {
        self.coords.refilled(numbers).into()
    }
}

impl Value for Matrix3<f32> {
    fn numbers(&self) -> Vec<f32> {
        self.transpose().as_slice().into()
    }

    fn shape(&self) -> Shape {
        Shape::Matrix
    }

    fn refilled(&self, numbers: Numbers) -> Self {
        Self::from_row_slice(&[0.0_f32; 9].refilled(numbers))
    }

    fn show(&self) -> String {
        format!("the rows {}", [0, 1, 2].map(|row| self.row(row).transpose()).show())
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn numbers(&self) -> Vec<f32> {
        self.iter().flat_map(T::numbers).collect()
    }

    fn shape(&self) -> Shape {
        Shape::List(self.iter().map(T::shape).collect())
    }

    fn refilled(&self, numbers: Numbers) -> Self {
        self.map(|item| item.refilled(numbers))
    }

    fn show(&self) -> String {
        format!("[{}]", self.map(|item| item.show()).join(", "))
    }
}

impl<T: Value> Value for Option<T> {
    fn numbers(&self) -> Vec<f32> {
        self.as_ref().map_or(Vec::new(), T::numbers)
    }

    fn shape(&self) -> Shape {
        self.as_ref().map_or(Shape::List(Vec::new()), T::shape)
    }

    fn refilled(&self, numbers: Numbers) -> Self {
        self.map(|value| value.refilled(numbers))
    }

    fn show(&self) -> String {
        self.map_or("None".into(), |value| format!("Some({})", value.show()))
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Value),*> Value for ($($part,)*) {
            fn numbers(&self) -> Vec<f32> {
                [$(self.$index.numbers()),*].concat()
            }

            fn shape(&self) -> Shape {
                Shape::List(vec![$(self.$index.shape()),*])
            }

            fn refilled(&self, numbers: Numbers) -> Self {
                ($(self.$index.refilled(numbers),)*)
            }

            fn show(&self) -> String {
                [$(self.$index.show()),*].join("\n")
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

/// Equal but for rounding. Any number that is not finite is like any other.
pub fn agree(expected: &[f32], actual: &[f32]) -> bool {
    within(2e-4, expected, actual)
}

/// Whether no number is off by more than a share of the largest expected one, or of 1.
pub fn within(share: f32, expected: &[f32], actual: &[f32]) -> bool {
    let finite = expected.iter().filter(|number| number.is_finite());
    let size = finite.fold(1.0, |size, number| number.abs().max(size));
    let close = |(a, b): (&f32, &f32)| {
        if a.is_finite() { (a - b).abs() <= share * size } else { !b.is_finite() }
    };
    expected.len() == actual.len() && expected.iter().zip(actual).all(close)
}

/// The length of a vector with these components.
pub fn length(vector: &[f32]) -> f32 {
    vector.iter().map(|component| component * component).sum::<f32>().sqrt()
}

/// A number that was estimated from results, cut to the four digits that can be trusted.
pub fn four_digits(estimate: f32) -> f32 {
    if estimate.abs() < 1e-5 {
        return 0.0;
    }
    format!("{estimate:.3e}").parse().unwrap_or(estimate)
}
