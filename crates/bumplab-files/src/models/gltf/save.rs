//! Writing a document as one file.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::document::{BINARY_CHUNK, Container, Document, JSON_CHUNK, MAGIC};
use super::uri::data_uri;
use crate::models::error::ModelError;
use crate::models::error::Result;
use crate::models::linked::{bytes_of, folder_of, media_type};
use bumplab_scene::ImageSource;

impl Document {
    /// Makes sure that the document's images can be found from the file `out`. A `.gltf` in the
    /// original's folder can go on naming them; any other file gets a copy inside it.
    ///
    /// Returns the names of those that are missing or are not images. Their URIs stay as they are.
    pub fn carry_images_to(&mut self, out: &Path) -> Result<Vec<String>, ModelError> {
        let [from, to] = [&self.path, out].map(|file| folder_of(file).canonicalize().ok());
        let stays = from == to && Container::of(out) == Some(Container::Gltf);
        let images = self.each("images", |index, json| self.image(index, json));
        let mut lost = Vec::new();
        for (index, image) in
            images.map_err(|problem| problem.in_file(&self.path))?.iter().enumerate()
        {
            match (&image.source, media_type(image)) {
                (ImageSource::Embedded(_), _) => {}
                (ImageSource::File(_), Some(_)) if stays => {}
                (ImageSource::File(_), Some(media_type)) if let Ok(bytes) = bytes_of(image) => {
                    let view = self.push_view(json!({}), &bytes);
                    let json = &mut self.json["images"][index];
                    json.as_object_mut().map(|fields| fields.shift_remove("uri"));
                    json["mimeType"] = media_type.into();
                    json["bufferView"] = view.into();
                }
                _ => lost.push(image.name.clone()),
            }
        }
        Ok(lost)
    }

    /// Writes the JSON with every buffer inside it, or the first in a GLB file's binary chunk.
    pub fn write(mut self, container: Container, out: &mut dyn Write) -> io::Result<()> {
        for (index, bytes) in self.buffers.iter().enumerate() {
            let json = &mut self.json["buffers"][index];
            json["byteLength"] = bytes.len().into();
            if index == 0 && container == Container::Glb {
                json.as_object_mut().map(|fields| fields.shift_remove("uri"));
            } else {
                json["uri"] = data_uri("application/octet-stream", bytes).into();
            }
        }
        if container == Container::Gltf {
            let mut out = io::BufWriter::new(out);
            serde_json::to_writer_pretty(&mut out, &self.json)?;
            return writeln!(out).and_then(|()| out.flush());
        }

        let json = serde_json::to_vec(&self.json)?;
        let binary = self.buffers.first().map(|bytes| (BINARY_CHUNK, bytes, 0));
        let chunks = || [(JSON_CHUNK, &json, b' ')].into_iter().chain(binary);
        let word = |number: usize| {
            u32::try_from(number)
                .map(u32::to_le_bytes)
                .map_err(|_| io::Error::other("a GLB file cannot hold more than 4 GiB"))
        };
        let length = 12
            + self.other_chunks.len()
            + chunks().map(|(_, bytes, _)| 8 + bytes.len().next_multiple_of(4)).sum::<usize>();
        out.write_all([*MAGIC, word(2)?, word(length)?].as_flattened())?;
        for (kind, bytes, padding) in chunks() {
            let padded = bytes.len().next_multiple_of(4);
            out.write_all([word(padded)?, *kind].as_flattened())?;
            out.write_all(bytes)?;
            out.write_all(&[padding; 3][..padded - bytes.len()])?;
        }
        out.write_all(&self.other_chunks)
    }
}
