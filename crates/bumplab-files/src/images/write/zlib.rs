//! One zlib stream (RFC 1950 and 1951), joined from pieces that were compressed apart.

/// Some bytes as deflate blocks that begin and end on a whole byte.
pub struct Piece {
    blocks: Vec<u8>,
    /// The Adler-32 checksum of the bytes, and their number.
    checksum: u32,
    length: usize,
    is_last: bool,
}

impl Piece {
    pub fn new(bytes: &[u8], is_last: bool) -> Self {
        // fdeflate makes a whole stream: two bytes of header, one final block, and the checksum.
        let mut blocks = fdeflate::compress_to_vec(bytes);
        let checksum = u32::from_be_bytes(*blocks.last_chunk().expect("a checksum ends it"));
        blocks.truncate(blocks.len() - 4);
        blocks.drain(..2);
        if blocks.len() > bytes.len() {
            blocks.clear();
            let mut runs = bytes.chunks(u16::MAX.into()).peekable();
            while let Some(run) = runs.next() {
                blocks.push(u8::from(is_last && runs.peek().is_none()));
                store(run, &mut blocks);
            }
        } else if !is_last {
            blocks[0] &= !1;
            // An empty stored block leads up to the next whole byte. It begins with three zero
            // bits, and fdeflate's block ends with a one.
            if blocks.last().is_some_and(|byte| byte.leading_zeros() < 3) {
                blocks.push(0);
            }
            store(&[], &mut blocks);
        }
        Self { blocks, checksum, length: bytes.len(), is_last }
    }
}

/// The body of a block that is not compressed.
fn store(bytes: &[u8], blocks: &mut Vec<u8>) {
    let length = bytes.len() as u16;
    blocks.extend([length.to_le_bytes(), (!length).to_le_bytes()].as_flattened());
    blocks.extend(bytes);
}

/// The stream so far.
#[derive(Default)]
pub struct Zlib {
    checksum: Option<u32>,
}

impl Zlib {
    /// The bytes that continue the stream with a piece.
    pub fn join(&mut self, piece: Piece) -> Vec<u8> {
        const HEADER: [u8; 2] = [0x78, 0x01];
        let Piece { mut blocks, checksum, length, is_last } = piece;
        if self.checksum.is_none() {
            blocks.splice(..0, HEADER);
        }
        let whole = self.checksum.map_or(checksum, |first| combined(first, checksum, length));
        self.checksum = Some(whole);
        if is_last {
            blocks.extend(whole.to_be_bytes());
        }
        blocks
    }
}

/// The checksum of two runs of bytes, from that of each. Its low half is 1 plus the sum of the
/// bytes, and its high half is the sum of the low half after each byte.
fn combined(first: u32, second: u32, second_length: usize) -> u32 {
    const MODULUS: u64 = 65_521;
    let [first, second] = [first, second].map(|sum| [sum & 0xffff, sum >> 16].map(u64::from));
    let head_start = first[0] + MODULUS - 1;
    let low = (head_start + second[0]) % MODULUS;
    let high = (first[1] + second[1] + head_start * second_length as u64) % MODULUS;
    (high << 16 | low) as u32
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::{Piece, Zlib};

    #[test]
    fn another_inflater_reads_pieces_that_end_on_any_bit_or_are_stored() {
        let noise = (0..70_000_u32).map(|i| (i.wrapping_mul(0x9e37_79b9) >> 24) as u8).collect();
        // Each further 1 costs three bits, so these end at every place in a byte.
        let runs: Vec<Vec<u8>> = (200..216).map(|ones| vec![1; ones]).chain([noise]).collect();
        for count in 1..=runs.len() {
            let mut zlib = Zlib::default();
            let pieces = (0..count).map(|i| Piece::new(&runs[runs.len() - 1 - i], i + 1 == count));
            let stream: Vec<u8> = pieces.flat_map(|piece| zlib.join(piece)).collect();
            let expected: Vec<u8> = runs.iter().rev().take(count).flatten().copied().collect();
            let mut bytes = Vec::new();
            flate2::read::ZlibDecoder::new(&stream[..]).read_to_end(&mut bytes).unwrap();
            assert!(bytes == expected && stream.len() < expected.len() + 20, "{count} pieces");
        }
    }
}
