//! Making the bump lines of MTL files name other images, and changing no other byte.

use std::ffi::OsStr;
use std::ops::Range;
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::models::change::NewImage;
use crate::models::error::{Result, Unrepairable};
use crate::models::linked::{read_file, text};

/// A name on a bump line.
pub struct BumpName {
    pub library: PathBuf,
    /// Where its last part, after any folders, is in the library's [`text`].
    pub place: Range<usize>,
    /// The number of its image.
    pub image: usize,
    /// The file that it leads to.
    pub file: Option<PathBuf>,
}

/// The libraries that change, with their new bytes. `names` are in the order of their files.
pub fn renamed(
    names: &[BumpName],
    images: &[(usize, NewImage)],
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let bump_maps: FxHashSet<usize> = names.iter().map(|name| name.image).collect();
    if let Some(&(other, _)) = images.iter().find(|(image, _)| !bump_maps.contains(image)) {
        return Err(Unrepairable::NotABumpMap(other).into());
    }
    let images: FxHashMap<_, _> = images.iter().map(|(image, new)| (*image, new)).collect();
    let mut files = Vec::new();
    for names in names.chunk_by(|a, b| a.library == b.library) {
        let old = read_file(&names[0].library)?;
        let (source, mut bytes) = (Source::new(&old), old.clone());
        // From the end, so that the earlier places stay true.
        for name in names.iter().rev() {
            let Some(new) = images.get(&name.image) else { continue };
            let place = source.offset(name.place.start)..source.offset(name.place.end);
            bytes.splice(place, source.encoded(new.name_beside(name.file.as_deref())?)?);
        }
        if bytes != old {
            files.push((names[0].library.clone(), bytes));
        }
    }
    Ok(files)
}

/// How the [`text`] of a file lies in its bytes.
struct Source {
    encoding: &'static Encoding,
    /// For the start of each letter and for the end: the offset in the text, and in the bytes.
    offsets: Vec<[usize; 2]>,
}

impl Source {
    fn new(bytes: &[u8]) -> Self {
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        // The length of each letter in both. What cannot be decoded is one stand-in in the text.
        let mut lengths = Vec::new();
        if encoding == UTF_8 {
            for chunk in bytes[mark..].utf8_chunks() {
                lengths.extend(chunk.valid().chars().map(|letter| [letter.len_utf8(); 2]));
                let stand_in = [char::REPLACEMENT_CHARACTER.len_utf8(), chunk.invalid().len()];
                lengths.extend(Some(stand_in).filter(|_| !chunk.invalid().is_empty()));
            }
        } else {
            lengths.extend(text(bytes).chars().map(|c| [c.len_utf8(), 2 * c.len_utf16()]));
        }
        let mut offsets = vec![[0, mark]];
        for [in_text, in_bytes] in lengths {
            let [text_end, bytes_end] = offsets[offsets.len() - 1];
            offsets.push([text_end + in_text, bytes.len().min(bytes_end + in_bytes)]);
        }
        Self { encoding, offsets }
    }

    /// The offset in the bytes of an offset in the text.
    fn offset(&self, in_text: usize) -> usize {
        self.offsets[self.offsets.partition_point(|&[start, _]| start <= in_text) - 1][1]
    }

    fn encoded(&self, name: &OsStr) -> Result<Vec<u8>> {
        let lossy = name.to_string_lossy();
        if lossy.contains(['\n', '\r', '\\']) || lossy.trim() != lossy {
            return Err(Unrepairable::UnwritableName.into());
        } else if self.encoding == UTF_8 {
            return Ok(name.as_encoded_bytes().into());
        }
        let unit = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        Ok(name
            .to_str()
            .ok_or(Unrepairable::UnwritableName)?
            .encode_utf16()
            .flat_map(unit)
            .collect())
    }
}
