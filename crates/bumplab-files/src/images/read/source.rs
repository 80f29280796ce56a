//! Where a decoder gets its bytes.

use std::io::{self, BufRead, Read, Seek};

/// A file or some bytes. One type for both keeps each decoder from being compiled twice.
pub trait Source: BufRead + Seek {}

impl<T: BufRead + Seek> Source for T {}

/// The next `length` bytes. A length that the file cannot fill asks for no more memory than it has.
pub fn next_bytes(source: &mut dyn BufRead, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(length).read_to_end(&mut bytes)?;
    if (bytes.len() as u64) < length { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(bytes) }
}

/// The next `N` bytes.
pub fn next_array<const N: usize>(source: &mut dyn BufRead) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes).map(|()| bytes)
}
