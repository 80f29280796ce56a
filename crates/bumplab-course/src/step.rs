//! What a step of the course is made of.

use std::io;

use gfx::Canvas;

use crate::sketch::tiled;

/// One chapter: a lesson, the source of its formulas, and the files that it makes.
pub struct Step {
    /// Its numbers in the course. `light` covers two.
    pub numbers: &'static [u8],
    /// The name of its crate.
    pub name: &'static str,
    /// The crate's README.
    pub lesson: &'static str,
    /// The functions that the page shows under the lesson's heading "The formula".
    pub formulas: &'static [Formulas],
    /// Computes its files for `out/`.
    pub make: fn() -> Vec<Output>,
}

impl Step {
    /// Its number as people read it: `4`, or `5, 6`.
    pub fn number(&self) -> String {
        self.numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(", ")
    }

    /// What to call it in a sentence: `step 4 (tbn)`.
    pub fn label(&self) -> String {
        match self.numbers {
            [] => format!("the {}", self.name),
            _ => format!("step {} ({})", self.number(), self.name),
        }
    }

    /// The heading of its lesson.
    pub fn title(&self) -> &'static str {
        self.lesson.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

/// Some functions of one Rust or WGSL file.
pub struct Formulas {
    /// The file's path below `crates/`.
    pub path: &'static str,
    /// The file's text.
    pub source: &'static str,
    /// The names of the functions.
    pub functions: &'static [&'static str],
}

/// One file of `out/`.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// The file's name.
    pub name: String,
    /// What it holds.
    pub content: OutputData,
}

/// A picture or a text.
#[derive(Clone, Debug, PartialEq)]
pub enum OutputData {
    /// Saved as PNG.
    Picture(Canvas),
    /// Saved as UTF-8. A `.md` file is a measured table, which its lesson quotes whole, and an
    /// `.svg` file is a diagram.
    Text(String),
}

impl Output {
    /// A PNG file.
    pub fn picture(name: impl Into<String>, canvas: Canvas) -> Self {
        Self { name: name.into(), content: OutputData::Picture(canvas) }
    }

    /// A text file.
    pub fn text(name: impl Into<String>, text: String) -> Self {
        Self { name: name.into(), content: OutputData::Text(text) }
    }

    /// The bytes of its file.
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        match &self.content {
            OutputData::Picture(canvas) => canvas.to_png(),
            OutputData::Text(text) => Ok(text.clone().into_bytes()),
        }
    }

    /// A PNG file of equal frames, `columns` to a row, which the page plays where the lesson
    /// gives the image a title such as `"frames 6x4"`.
    pub fn film(name: impl Into<String>, columns: usize, frames: &[Canvas]) -> Self {
        Self::picture(name, tiled(columns, frames))
    }
}

/// The text of a file below `crates/`.
macro_rules! crate_file {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../", $path))
    };
}

/// `formulas!("encode/src/lib.rs": "encode", "decode")` names functions for the page to show.
macro_rules! formulas {
    ($path:literal: $($function:literal),+ $(,)?) => {
        $crate::step::Formulas { path: $path, source: $crate::step::crate_file!($path), functions: &[$($function),+] }
    };
}

pub(crate) use {crate_file, formulas};
