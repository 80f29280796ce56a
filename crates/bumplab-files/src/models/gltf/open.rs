//! From the bytes of a file to its JSON and its buffers.

use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use super::document::{BINARY_CHUNK, Document, JSON_CHUNK, MAGIC};
use super::json::Fields;
use super::uri;
use crate::models::error::{ModelError, Problem};
use crate::models::error::{Result, malformed, quoted, require};
use crate::models::linked::text;
use crate::models::linked::{folder_of, read_file};

const COMPRESSIONS: [(&str, &str); 3] = [
    ("KHR_draco_mesh_compression", "Draco"),
    ("EXT_meshopt_compression", "meshopt"),
    ("KHR_meshopt_compression", "meshopt"),
];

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
    let json: Value = serde_json::from_str(text(&bytes[json]).trim_end_matches('\0'))
        .map_err(|error| malformed!("it is neither GLB nor sound JSON: {error}"))?;
    let version = json["asset"].text("version");
    require!(!version.is_empty(), "it is not glTF: it has no asset.version");
    require!(version.starts_with("2."), "it is glTF {}, and only 2.0 can be read", quoted(version));
    let extensions = || json.list("extensionsUsed").iter().chain(json.list("extensionsRequired"));
    if let Some((extension, name)) =
        COMPRESSIONS.iter().find(|(name, _)| extensions().any(|used| used == name))
    {
        return Err(Problem::Compressed(format!("{name} ({extension})")));
    }
    // An edit appends to these.
    for list in ["accessors", "bufferViews", "buffers"] {
        require!(json.get(list).is_none_or(Value::is_array), "{list} is not a list");
    }

    let mut binary = binary.map(|chunk| {
        bytes.truncate(chunk.end);
        bytes.drain(..chunk.start);
        bytes
    });
    let mut document = Document { json, buffers: Vec::new(), other_chunks, path: path.to_owned() };
    document.buffers = document.each("buffers", |_, buffer| {
        let length = buffer.needed("byteLength")?;
        let mut bytes = match buffer["uri"].as_str() {
            Some(uri) => uri::buffer(folder_of(path), uri, length)?,
            None => binary
                .take()
                .ok_or_else(|| malformed!("it has no uri, and no GLB chunk holds it"))?,
        };
        require!(bytes.len() >= length, "it is too short: {} bytes of {length}", bytes.len());
        bytes.truncate(length);
        Ok(bytes)
    })?;
    Ok(document)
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
