//! The other files that a model names. A model may come from a stranger, so a name never reaches
//! the network, and only what proves to be an image is handed on as one.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use bumplab_scene::{ImageSource, LinkedImage};

/// The bytes of an image's file.
pub(super) fn bytes_of(image: &LinkedImage) -> io::Result<Cow<'_, [u8]>> {
    match &image.source {
        ImageSource::File(path) => read_file(path).map(Cow::from),
        ImageSource::Embedded(bytes) => Ok(bytes.into()),
        ImageSource::Missing => Err(io::Error::new(io::ErrorKind::NotFound, "no such file")),
    }
}

/// How many bytes [`bytes_of`] would give.
pub(super) fn length_of(image: &LinkedImage) -> usize {
    match &image.source {
        ImageSource::File(path) => fs::metadata(path).map_or(0, |file| file.len() as usize),
        ImageSource::Embedded(bytes) => bytes.len(),
        ImageSource::Missing => 0,
    }
}

/// An image's media type, if its bytes begin like one that glTF or an extension of it can hold.
pub fn media_type(image: &LinkedImage) -> Option<&'static str> {
    let mut start = [0; 12];
    match &image.source {
        ImageSource::File(path) => fs::File::open(path).ok()?.read_exact(&mut start).ok()?,
        ImageSource::Embedded(bytes) => start = *bytes.first_chunk()?,
        ImageSource::Missing => return None,
    }
    Some(match start {
        [0x89, b'P', b'N', b'G', ..] => "image/png",
        [0xff, 0xd8, 0xff, ..] => "image/jpeg",
        [b'R', b'I', b'F', b'F', .., b'W', b'E', b'B', b'P'] => "image/webp",
        [0xab, b'K', b'T', b'X', b' ', b'2', ..] => "image/ktx2",
        [.., b'f', b't', b'y', b'p', b'a', b'v', b'i', b'f'] => "image/avif",
        [b'D', b'D', b'S', b' ', 124, 0, 0, 0, ..] => "image/vnd-ms.dds",
        _ => return None,
    })
}

/// Whether glTF can hold an image as it is, with no extension.
pub fn is_png_or_jpeg(image: &LinkedImage) -> bool {
    matches!(media_type(image), Some("image/png" | "image/jpeg"))
}

/// The text of a file: UTF-8, or UTF-16 after a byte-order mark.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads an ordinary file. A device or a pipe might never end.
pub(super) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.is_file() { fs::read(path) } else { Err(io::Error::other("not a file")) }
}

/// The folder that the names in a file start from.
pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
