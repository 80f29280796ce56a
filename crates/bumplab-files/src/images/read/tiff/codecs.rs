//! Decompressing one chunk.

use std::io::{self, BufRead, Read};

use tiff::tags::Tag;
use weezl::{BitOrder, LzwStatus};

use super::tags::Tags;
use crate::images::error::Cause;
use crate::images::read::jpeg::Jpeg;
use crate::images::read::source::next_array;

/// A way to compress.
#[derive(PartialEq, Eq)]
pub enum Codec {
    None,
    PackBits,
    Lzw,
    Deflate,
    Zstandard,
    /// CCITT group 4.
    Fax,
    /// With the tables that all chunks share, which may be empty.
    Jpeg(Vec<u8>),
}

impl Codec {
    pub fn of(tags: &mut Tags) -> Result<Self, Cause> {
        let unknown = match tags.count_or(Tag::Compression, 1)? {
            1 => return Ok(Self::None),
            4 => return Ok(Self::Fax),
            5 => return Ok(Self::Lzw),
            7 => return Ok(Self::Jpeg(tags.value(Tag::JPEGTables)?.as_bytes().to_vec())),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            34926 | 50000 => return Ok(Self::Zstandard),
            2 | 3 => "group 3 fax".into(),
            6 => "old-style JPEG".into(),
            33003..=33005 | 34712 => "JPEG 2000".into(),
            34887 => "LERC".into(),
            34925 => "LZMA".into(),
            50001 => "WebP".into(),
            50002 | 52546 => "JPEG XL".into(),
            other => format!("number {other}"),
        };
        Err(Cause::unsupported("TIFF", format!("compression by {unknown}")))
    }

    /// Whether the tag Predictor counts. With the others it is left over from an earlier file.
    pub fn takes_predictor(&self) -> bool {
        matches!(self, Self::PackBits | Self::Lzw | Self::Deflate | Self::Zstandard)
    }

    /// Fills `out` with the first rows of a chunk that is `width` pixels wide, and at most `height` high.
    pub fn decompress(
        &self,
        input: &mut dyn BufRead,
        out: &mut [u8],
        [width, height]: [usize; 2],
        bands: usize,
    ) -> Result<(), Cause> {
        let filled = match self {
            Self::None => input.read_exact(out),
            Self::PackBits => pack_bits(input, out),
            Self::Lzw => lzw(input, out),
            Self::Deflate => flate2::bufread::ZlibDecoder::new(input).read_exact(out),
            Self::Zstandard => zstandard(input, out),
            Self::Fax => fax(input, out, width),
            Self::Jpeg(tables) => return jpeg(tables, input, out, [width, height], bands),
        };
        filled.map_err(|error| Cause::damaged("TIFF", error))
    }
}

/// Each run starts with a signed byte n: n + 1 bytes follow as they are, or one to repeat 1 − n times.
fn pack_bits(input: &mut dyn BufRead, mut out: &mut [u8]) -> io::Result<()> {
    while !out.is_empty() {
        let n = i8::from_ne_bytes(next_array(input)?);
        if n == i8::MIN {
            continue;
        }
        let run;
        (run, out) = out.split_at_mut(out.len().min(usize::from(n.unsigned_abs()) + 1));
        if n < 0 {
            run.fill(next_array::<1>(input)?[0]);
        } else {
            input.read_exact(run)?;
        }
    }
    Ok(())
}

fn lzw(input: &mut dyn BufRead, mut out: &mut [u8]) -> io::Result<()> {
    let settings = weezl::decode::Configuration::with_tiff_size_switch(BitOrder::Msb, 8);
    let mut decoder = settings.with_yield_on_full_buffer(true).build();
    while !out.is_empty() {
        let step = decoder.decode_bytes(input.fill_buf()?, out);
        input.consume(step.consumed_in);
        out = &mut out[step.consumed_out..];
        if !out.is_empty() && !matches!(step.status.map_err(io::Error::other)?, LzwStatus::Ok) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(())
}

fn zstandard(input: &mut dyn BufRead, out: &mut [u8]) -> io::Result<()> {
    ruzstd::decoding::StreamingDecoder::new(input).map_err(io::Error::other)?.read_exact(out)
}

/// A black pixel is a bit of 1, and each row starts on a new byte.
fn fax(input: &mut dyn BufRead, out: &mut [u8], width: usize) -> io::Result<()> {
    let mut decoder = fax::decoder::Group4Decoder::new(
        input.bytes(),
        u16::try_from(width).map_err(io::Error::other)?,
    )?;
    for row in out.chunks_exact_mut(width.div_ceil(8)) {
        if decoder.advance().map_err(io::Error::other)? == fax::decoder::DecodeStatus::End {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        row.fill(0);
        for (x, colour) in fax::decoder::pels(decoder.transition(), width as u16).enumerate() {
            row[x / 8] |= u8::from(colour == fax::Color::Black) << (7 - x % 8);
        }
    }
    Ok(())
}

/// The components come out at full size but unconverted, since the TIFF's tags say what they are.
fn jpeg(
    tables: &[u8],
    input: &mut dyn BufRead,
    out: &mut [u8],
    [width, height]: [usize; 2],
    bands: usize,
) -> Result<(), Cause> {
    // The tables are a JPEG of their own. They lose their end marker, and the chunk its start marker.
    let mut bytes = tables[..tables.len().saturating_sub(2)].to_vec();
    if !bytes.is_empty() {
        next_array::<2>(input).map_err(|error| Cause::damaged("TIFF", error))?;
    }
    input.read_to_end(&mut bytes).map_err(Cause::Unreadable)?;
    let mut jpeg = Jpeg::open(&bytes)?;
    let fits = jpeg.size[0] == width && jpeg.size[1] <= height;
    if !fits || jpeg.space.num_components() != bands || width * jpeg.size[1] * bands < out.len() {
        return Err(Cause::damaged("TIFF", "a JPEG in it does not fit its strip or tile"));
    }
    out.copy_from_slice(&jpeg.decode(jpeg.space, true)?[..out.len()]);
    Ok(())
}
