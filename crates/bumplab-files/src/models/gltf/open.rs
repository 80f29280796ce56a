//! From the bytes of a file to its JSON and its buffers.

use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use super::document::{BINARY_CHUNK, Buffer, Document, Home, JSON_CHUNK, MAGIC};
use super::extensions::{MESHOPT, is_fallback};
use super::json::Fields;
use super::uri;
use crate::models::error::{ModelError, Problem, Result, find_bytes, malformed, quoted, require};
use crate::models::finder::Finder;
use crate::models::linked::{folder_of, read_file};

impl Document {
    /// Reads a glTF or GLB file and its buffers.
    pub fn open(path: &Path) -> Result<Self, ModelError> {
        Self::parse(read_file(path).map_err(|error| Problem::from(error).in_file(path))?, path)
    }

    /// The same, from the bytes of the file at `path`.
    pub fn parse(bytes: Vec<u8>, path: &Path) -> Result<Self, ModelError> {
        unpack(bytes, path).map_err(|problem| problem.in_file(path))
    }
}

fn unpack(mut bytes: Vec<u8>, path: &Path) -> Result<Document> {
    let whole = Chunks { json: 0..bytes.len(), binary: None, others: Vec::new() };
    let Chunks { json, binary, others: other_chunks } =
        if bytes.starts_with(MAGIC) { chunks(&bytes)? } else { whole };
    find_bytes(2 * json.len())?;
    let (text, _, lost_letters) = encoding_rs::UTF_8.decode(&bytes[json]);
    let json: Value = serde_json::from_str(text.trim_end_matches('\0'))
        .map_err(|error| malformed!("it is neither GLB nor sound JSON: {error}"))?;
    drop(text);
    let version = json["asset"].text("version");
    require!(!version.is_empty(), "it is not glTF: it has no asset.version");
    require!(version.starts_with("2."), "it is glTF {}, and only 2.0 can be read", quoted(version));
    // An edit appends to these.
    for list in ["accessors", "bufferViews", "buffers"] {
        require!(json.get(list).is_none_or(Value::is_array), "{list} is not a list");
    }

    let mut binary = binary.map(|chunk| {
        bytes.truncate(chunk.end);
        bytes.drain(..chunk.start);
        bytes
    });
    let mut document =
        Document { json, other_chunks, path: path.to_owned(), lost_letters, ..Document::default() };
    let (mut finder, has_meshopt) =
        (Finder::default(), MESHOPT.iter().any(|name| document.uses(name)));
    document.buffers = document.each("buffers", |_, json| {
        let nowhere = Buffer { bytes: Vec::new(), home: Home::Nowhere };
        let length = json.needed("byteLength")?;
        let buffer = match json["uri"].as_str() {
            Some(uri) => uri::buffer(&mut finder, folder_of(path), uri, length),
            None => match binary.take_if(|_| !is_fallback(json)) {
                Some(bytes) => Ok(Buffer { bytes, home: Home::Chunk }),
                None if has_meshopt => return Ok(nowhere),
                None => Err(malformed!("it has no uri, and no GLB chunk holds it")),
            },
        };
        match buffer.and_then(|buffer| cut_to(buffer, length)) {
            // We never read from a fallback, so the model is whole without it.
            Err(Problem::Malformed(_) | Problem::ForeignBuffer(_)) if is_fallback(json) => {
                Ok(nowhere)
            }
            buffer => buffer,
        }
    })?;
    document.decode_meshopt()?;
    Ok(document)
}

fn cut_to(mut buffer: Buffer, length: usize) -> Result<Buffer> {
    let own = buffer.bytes.len();
    require!(own >= length, "it is too short: {own} bytes of {length}");
    buffer.bytes.truncate(length);
    Ok(buffer)
}

/// Where a file has its JSON and its buffer, and any chunks after those.
struct Chunks {
    json: Range<usize>,
    binary: Option<Range<usize>>,
    others: Vec<u8>,
}

fn chunks(bytes: &[u8]) -> Result<Chunks> {
    let cut_short = || malformed!("it is cut short after {} bytes", bytes.len());
    let word = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short);
    let number = |at: usize| word(at).map(|word| u32::from_le_bytes(*word) as usize);
    let (version, length) = (number(4)?, number(8)?);
    require!(version == 2, "it is GLB version {version}, and only 2 can be read");
    let chunk = |at: usize, kind: &[u8; 4]| {
        let range = at + 8..at + 8 + number(at)?;
        bytes.get(range.clone()).ok_or_else(cut_short)?;
        Ok::<_, Problem>((word(at + 4)? == kind).then_some(range))
    };
    let json = chunk(12, JSON_CHUNK)?.ok_or_else(|| malformed!("its first chunk is not JSON"))?;
    let binary = if json.end < length { chunk(json.end, BINARY_CHUNK)? } else { None };
    let end = binary.as_ref().unwrap_or(&json).end.next_multiple_of(4);
    let others = bytes.get(end..length).filter(|rest| rest.len() >= 8).unwrap_or_default().to_vec();
    Ok(Chunks { json, binary, others })
}
