//! Where a decoder gets its bytes.

use std::io::{BufRead, Seek};

/// A file or some bytes. One type for both keeps each decoder from being compiled twice.
pub trait Source: BufRead + Seek {}

impl<T: BufRead + Seek> Source for T {}
