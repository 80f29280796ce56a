//! What the URI of a buffer or an image stands for. None is ever fetched.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::document::{Buffer, Home};
use crate::extension::extension;
use crate::models::error::{Problem, Result, find_bytes, malformed, quoted, require};
use crate::models::finder::Finder;

/// Whether a URI holds its bytes itself.
pub fn is_data(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// The bytes of such a URI.
pub fn data(uri: &str) -> Result<Vec<u8>> {
    find_bytes(uri.len())?;
    let (header, data) = uri.split_once(',').unwrap_or((uri, ""));
    let data: std::borrow::Cow<[u8]> = percent_decode_str(data).into();
    if !header.ends_with(";base64") {
        return Ok(data.into_owned());
    }
    STANDARD_PAD_INDIFFERENT
        .decode(data)
        .map_err(|error| malformed!("its data URI is damaged: {error}"))
}

pub fn data_uri(media_type: &str, bytes: &[u8]) -> String {
    let mut uri = format!("data:{media_type};base64,");
    STANDARD.encode_string(bytes, &mut uri);
    uri
}

/// A URI as people would write the file's name.
pub fn decoded(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

/// A URI with another file's name after its folders.
pub fn with_file_name(uri: &str, name: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let lower = uri.to_ascii_lowercase();
    let ends = ["/", "\\", "%2f", "%5c"].map(|mark| lower.rfind(mark).map(|at| at + mark.len()));
    let folders = &uri[..ends.into_iter().max().flatten().unwrap_or(0)];
    format!("{folders}{}", utf8_percent_encode(name, ESCAPED))
}

/// The file that a URI names. Some exporters do not encode a `%` that is part of a name.
pub fn file(finder: &mut Finder, folder: &Path, uri: &str) -> Option<PathBuf> {
    if uri.contains("://") {
        return None;
    }
    finder.find(folder, &decoded(uri)).or_else(|| finder.find(folder, uri))
}

/// At most `length` bytes of a buffer.
///
/// They will be copied into outputs, so the file must be the model's own: it has an extension that
/// glTF gives to buffers, and it lies within the model's folder or has just the stated length.
pub fn buffer(finder: &mut Finder, folder: &Path, uri: &str, length: usize) -> Result<Buffer> {
    if is_data(uri) {
        return Ok(Buffer { bytes: data(uri)?, home: Home::DataUri });
    }
    let name = quoted(&decoded(uri));
    require!(!uri.contains("://"), "{name} is not a file, and nothing is fetched from the network");
    let path = file(finder, folder, uri)
        .ok_or_else(|| malformed!("its file {name} is missing"))?
        .canonicalize()?;
    let size = fs::metadata(&path)?.len();
    let is_own = ["bin", "glbin", "glbuf"].contains(&extension(&path).as_str())
        && (path.starts_with(folder.canonicalize()?) || size == length as u64);
    if !is_own {
        return Err(Problem::ForeignBuffer(name));
    }
    let size = size.min(length as u64);
    find_bytes(size as usize)?;
    let mut bytes = Vec::with_capacity(size as usize);
    fs::File::open(&path)?.take(size).read_to_end(&mut bytes)?;
    Ok(Buffer { bytes, home: Home::File(path) })
}
