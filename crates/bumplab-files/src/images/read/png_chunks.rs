//! What a PNG file holds besides its picture, by the specification's rules for editors.

use std::io;

use bumplab_maps::{Channels, Precision};

use super::source::{Source, next_array, next_bytes};
use crate::images::error::Cause;
use crate::images::metadata::png::{Chunk, Chunks};
use crate::images::metadata::{Metadata, Original};

/// Chunks that the pixels now express, or that only index or summarise the old ones.
const SUPERSEDED: [&[u8; 4]; 6] = [b"IHDR", b"PLTE", b"IDAT", b"tRNS", b"hIST", b"iDOT"];
/// Chunks that an editor may copy only if it knows them, as we do.
const UNDERSTOOD: [&[u8; 4]; 15] = [
    b"bKGD", b"cHRM", b"cICP", b"cLLI", b"gAMA", b"iCCP", b"mDCV", b"orNT", b"pCAL", b"sBIT",
    b"sCAL", b"sPLT", b"sRGB", b"sTER", b"tIME",
];

pub fn survey(source: &mut dyn Source) -> Result<Original, Cause> {
    let (all, has_trailer) = chunks(source).map_err(|error| Cause::damaged("PNG", error))?;
    let data = |name| all.iter().find(|chunk| &chunk.name == name).map(|chunk| chunk.data.clone());
    let Some(&[w0, w1, w2, w3, h0, h1, h2, h3, depth, colour_type, ..]) = data(b"IHDR").as_deref()
    else {
        return Err(Cause::damaged("PNG", "it has no header"));
    };
    let size = [[w0, w1, w2, w3], [h0, h1, h2, h3]].map(|side| u32::from_be_bytes(side) as usize);
    let palette = data(b"PLTE").filter(|_| colour_type == 3);
    let lost_if_resized = data(b"sCAL").map(|_| "the size of its pixels");
    let precision = match depth {
        16 => Some(Precision::Sixteen),
        _ => (depth == 8 || palette.is_some()).then_some(Precision::Eight),
    };

    // A chunk whose last letter is small is safe to copy, whatever becomes of the pixels.
    let can_carry = |name: &[u8; 4]| name[3].is_ascii_lowercase() || UNDERSTOOD.contains(&name);
    let rest = all.into_iter().filter(|chunk| !SUPERSEDED.contains(&&chunk.name));
    let (mut list, others): (Vec<_>, Vec<_>) = rest.partition(|chunk| can_carry(&chunk.name));
    if let Some(palette) = palette {
        list.retain_mut(|chunk| &chunk.name != b"bKGD" || look_up_background(chunk, &palette));
    }
    let channels = Channels::with(colour_type & 2 != 0, colour_type & 4 != 0);
    let metadata = Metadata::Png(Chunks { list, channels, precision });
    let mut original = Original { lost_if_resized, ..Original::new(metadata, size) };
    for Chunk { name, .. } in others {
        match &name {
            b"acTL" | b"fcTL" | b"fdAT" => original.loses(true, "its animation"),
            _ => original.loses(true, format!("its chunk {}", name.escape_ascii())),
        }
    }
    original.loses(has_trailer, "the data after its end");
    Ok(original)
}

/// Every chunk, though without the pixels' bytes, and whether anything follows the last.
fn chunks(source: &mut dyn Source) -> io::Result<(Vec<Chunk>, bool)> {
    const SIGNATURE: i64 = 8;
    const CHECKSUM: i64 = 4;
    source.seek_relative(SIGNATURE)?;
    let (mut chunks, mut follows_pixels) = (Vec::new(), false);
    while !source.fill_buf()?.is_empty() {
        let (length, name) = (u32::from_be_bytes(next_array(source)?), next_array(source)?);
        if &name == b"IDAT" {
            follows_pixels = true;
            source.seek_relative(i64::from(length) + CHECKSUM)?;
            continue;
        }
        let data = next_bytes(source, length.into())?;
        source.seek_relative(CHECKSUM)?;
        if &name == b"IEND" {
            break;
        }
        chunks.push(Chunk { name, data, follows_pixels });
    }
    let mut trailer = Vec::new();
    source.read_to_end(&mut trailer)?;
    Ok((chunks, trailer.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace())))
}

/// Turns a background from an entry of the palette into that colour, if there is such an entry.
fn look_up_background(chunk: &mut Chunk, palette: &[u8]) -> bool {
    let entry = chunk.data.first().and_then(|&i| palette.as_chunks().0.get(usize::from(i)));
    entry.map(|&[r, g, b]| chunk.data = vec![0, r, 0, g, 0, b]).is_some()
}
