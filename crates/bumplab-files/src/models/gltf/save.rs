//! Writing a document: as one file that stands alone, or in the place of the file that it came from.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bumplab_scene::ImageSource;
use serde_json::{Value, json};

use super::document::{BINARY_CHUNK, Container, Document, Home, JSON_CHUNK, MAGIC};
use super::extensions::{MESHOPT, meshopt_of, remove};
use super::json::Fields;
use super::textures::Images;
use super::uri::data_uri;
use crate::models::error::{ModelError, Result, find_bytes};
use crate::models::linked::{bytes_of, folder_of, length_of, media_type};
use crate::models::model::files_of;

impl Document {
    /// The other files that it is made of: its buffers and its images.
    pub fn linked_files(&self) -> Result<Vec<PathBuf>, ModelError> {
        let images = self.images().map_err(|problem| problem.in_file(&self.path))?;
        Ok(self.data_files().chain(files_of(&images.list.images)).cloned().collect())
    }

    /// Makes sure that the document's images can be found from the file `out`. A `.gltf` in the
    /// original's folder can go on naming them; any other file gets one copy of each inside it.
    ///
    /// Returns the names of those that are missing or are not images. Their URIs stay as they are.
    pub fn carry_images_to(&mut self, out: &Path) -> Result<Vec<String>, ModelError> {
        let [from, to] = [&self.path, out].map(|file| folder_of(file).canonicalize().ok());
        let stays = from == to && Container::of(out) == Some(Container::Gltf);
        self.carry_images(stays).map_err(|problem| problem.in_file(&self.path))
    }

    fn carry_images(&mut self, stays: bool) -> Result<Vec<String>> {
        let Images { list, of_entry } = self.images()?;
        let (images, mut lost, mut copies) = ({ list }.images, Vec::new(), Vec::new());
        for image in images {
            copies.push(match (&image.source, media_type(&image)) {
                (ImageSource::Embedded(_), _) => None,
                (ImageSource::File(_), Some(_)) if stays => None,
                (ImageSource::File(_), Some(media_type)) => {
                    self.reserve(length_of(&image))?;
                    find_bytes(length_of(&image))?;
                    Some((media_type, self.push_view(json!({}), &bytes_of(&image)?)))
                }
                _ => {
                    lost.push(image.name.clone());
                    None
                }
            });
        }
        for (entry, number) in of_entry.into_iter().enumerate() {
            let Some((media_type, view)) = copies[number] else { continue };
            let json = &mut self.json["images"][entry];
            remove(json, "uri");
            json["mimeType"] = media_type.into();
            json["bufferView"] = view.into();
        }
        Ok(lost)
    }

    /// Writes the JSON with every buffer inside it, or the first in a GLB file's binary chunk.
    pub fn write(mut self, container: Container, out: &mut dyn Write) -> io::Result<()> {
        if container == Container::Glb {
            self.put_real_buffer_first();
        }
        for index in 0..self.buffers.len() {
            let (home, json) = (&mut self.buffers[index].home, &mut self.json["buffers"][index]);
            if *home != Home::Nowhere {
                let is_chunk = index == 0 && container == Container::Glb;
                *home = if is_chunk { Home::Chunk } else { Home::DataUri };
            } else if remove(json, "uri").is_some()
                && let Some((name, _)) = meshopt_of(json)
            {
                // The fallback's file is missing, so a program has to decode the rest.
                self.require(name);
            }
        }
        self.describe_buffers().map_err(io::Error::other)?;
        self.write_as_it_stands(container, true, out)
    }

    /// The bytes of the file, with each buffer where it was.
    pub(super) fn bytes_in_place(
        mut self,
        container: Container,
        is_indented: bool,
    ) -> Result<Vec<u8>> {
        self.describe_buffers()?;
        let mut length = Length(0);
        self.write_as_it_stands(container, is_indented, &mut length)?;
        find_bytes(2 * length.0)?;
        let mut bytes = Vec::with_capacity(length.0);
        self.write_as_it_stands(container, is_indented, &mut bytes)?;
        Ok(bytes)
    }

    /// Only the first buffer can be a GLB file's chunk, so that must be one with bytes.
    fn put_real_buffer_first(&mut self) {
        let real = self.buffers.iter().position(|buffer| buffer.home != Home::Nowhere);
        let Some(real @ 1..) = real else { return };
        self.buffers.swap(0, real);
        self.json["buffers"].as_array_mut().into_iter().for_each(|list| list.swap(0, real));
        let renumber = |json: &mut Value| match json.needed("buffer") {
            Ok(0) => json["buffer"] = real.into(),
            Ok(own) if own == real => json["buffer"] = 0.into(),
            _ => {}
        };
        for view in
            self.json.get_mut("bufferViews").and_then(Value::as_array_mut).into_iter().flatten()
        {
            renumber(view);
            for name in MESHOPT {
                view.pointer_mut(&format!("/extensions/{name}")).into_iter().for_each(renumber);
            }
        }
    }

    /// Makes the JSON tell the truth about each buffer that lies inside the file.
    fn describe_buffers(&mut self) -> Result<()> {
        for (index, buffer) in self.buffers.iter().enumerate() {
            let json = &mut self.json["buffers"][index];
            match buffer.home {
                Home::Chunk => drop(remove(json, "uri")),
                Home::DataUri => {
                    find_bytes(2 * buffer.bytes.len())?;
                    json["uri"] = data_uri("application/octet-stream", &buffer.bytes).into();
                }
                Home::File(_) | Home::Nowhere => continue,
            }
            json["byteLength"] = buffer.bytes.len().into();
        }
        Ok(())
    }

    fn write_as_it_stands(
        &self,
        container: Container,
        is_indented: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if container == Container::Gltf {
            let mut out = io::BufWriter::new(out);
            let write =
                if is_indented { serde_json::to_writer_pretty } else { serde_json::to_writer };
            write(&mut out, &self.json)?;
            return writeln!(out).and_then(|()| out.flush());
        }

        let json = serde_json::to_vec(&self.json)?;
        let binary = self.buffers.iter().find(|buffer| buffer.home == Home::Chunk);
        let binary = binary.map(|buffer| (BINARY_CHUNK, &buffer.bytes, 0));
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

/// Counts what is written to it.
struct Length(usize);

impl Write for Length {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
