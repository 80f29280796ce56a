//! What the URI of a buffer or an image stands for. None is ever fetched.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};
use percent_encoding::percent_decode_str;

use crate::extension::extension;
use crate::models::error::{Problem, Result, malformed, quoted, require};
use crate::models::linked::find;
use bumplab_scene::ImageSource;

/// The bytes of a `data:` URI, or `None` for any other kind.
fn inline(uri: &str) -> Option<Result<Vec<u8>>> {
    uri.get(..5).filter(|scheme| scheme.eq_ignore_ascii_case("data:"))?;
    let (header, data) = uri.split_once(',').unwrap_or((uri, ""));
    let data: std::borrow::Cow<[u8]> = percent_decode_str(data).into();
    Some(if header.ends_with(";base64") {
        STANDARD_PAD_INDIFFERENT
            .decode(data)
            .map_err(|error| malformed!("its data URI is damaged: {error}"))
    } else {
        Ok(data.into_owned())
    })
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

/// Some exporters do not encode a `%` that is part of a name.
fn file(folder: &Path, uri: &str) -> Option<PathBuf> {
    if uri.contains("://") {
        None
    } else {
        find(folder, &decoded(uri)).or_else(|| find(folder, uri))
    }
}

pub fn image(folder: &Path, uri: &str) -> Result<ImageSource> {
    match inline(uri) {
        Some(bytes) => bytes.map(ImageSource::Embedded),
        None => Ok(file(folder, uri).map_or(ImageSource::Missing, ImageSource::File)),
    }
}

/// At most `length` bytes of a buffer.
///
/// They will be copied into outputs, so the file must be the model's own: it has an extension that
/// glTF gives to buffers, and it lies within the model's folder or has just the stated length.
pub fn buffer(folder: &Path, uri: &str, length: usize) -> Result<Vec<u8>> {
    if let Some(bytes) = inline(uri) {
        return bytes;
    }
    let name = quoted(&decoded(uri));
    require!(!uri.contains("://"), "{name} is not a file, and nothing is fetched from the network");
    let path = file(folder, uri)
        .ok_or_else(|| malformed!("its file {name} is missing"))?
        .canonicalize()?;
    let size = fs::metadata(&path)?.len();
    let is_own = ["bin", "glbin", "glbuf"].contains(&extension(&path).as_str())
        && (path.starts_with(folder.canonicalize()?) || size == length as u64);
    if !is_own {
        return Err(Problem::ForeignBuffer(name));
    }
    let mut bytes = Vec::with_capacity(size.min(length as u64) as usize);
    fs::File::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
