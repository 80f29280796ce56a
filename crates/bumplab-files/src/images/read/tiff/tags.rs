//! The directory of a file's picture: any tag's value, as bytes or as numbers.

use std::io::SeekFrom;

use tiff::decoder::{Decoder, Limits};
use tiff::tags::{ByteOrder, IfdPointer, Tag, Type, ValueBuffer};
use tiff::{Directory, TiffError};

use crate::images::error::Cause;
use crate::images::read::source::Source;

fn failed(error: TiffError) -> Cause {
    match error {
        TiffError::UnsupportedError(what) => Cause::unsupported("TIFF", what),
        error => Cause::damaged("TIFF", error),
    }
}

/// An open file.
pub struct Tags<'a> {
    decoder: Decoder<&'a mut dyn Source>,
    /// The tags of its picture.
    pub directory: Directory,
    /// Whether it has pages besides that one.
    pub has_other_pages: bool,
    /// Its bytes.
    pub length: u64,
}

impl<'a> Tags<'a> {
    /// Finds the first page that is not the thumbnail of another.
    pub fn open(source: &'a mut dyn Source) -> Result<Self, Cause> {
        let length = source.seek(SeekFrom::End(0)).map_err(Cause::Unreadable)?;
        source.rewind().map_err(Cause::Unreadable)?;
        let mut decoder = Decoder::new(source).map_err(failed)?;
        let has_other_pages = decoder.more_images();
        let is_thumbnail = |decoder: &mut Decoder<_>| {
            let kind = decoder.find_tag_unsigned::<u32>(Tag::NewSubfileType);
            matches!(kind, Ok(Some(kind)) if kind & 1 == 1)
        };
        while is_thumbnail(&mut decoder) && decoder.more_images() {
            decoder.next_image().map_err(failed)?;
        }
        let entries = decoder.image_ifd();
        let directory: Directory =
            entries.directory().iter().map(|(t, e)| (t, e.clone())).collect();
        if is_thumbnail(&mut decoder) && directory.contains(Tag::SubIfd) {
            return Err(Cause::unsupported("TIFF", "a picture behind a thumbnail"));
        }
        // No value is longer than the file.
        let mut limits = Limits::default();
        limits.decoding_buffer_size = usize::try_from(length).unwrap_or(usize::MAX);
        Ok(Self { decoder: decoder.with_limits(limits), directory, has_other_pages, length })
    }

    /// The file's bytes, at no particular place.
    pub fn source(&mut self) -> &mut dyn Source {
        *self.decoder.inner()
    }

    /// Whether its numbers have their bytes in the other order than this machine's.
    pub fn is_swapped(&self) -> bool {
        self.decoder.byte_order() != ByteOrder::native()
    }

    /// The directory that starts at `place`.
    pub fn directory_at(&mut self, place: u64) -> Result<Directory, Cause> {
        self.decoder.read_directory(IfdPointer(place)).map_err(failed)
    }

    /// The value of a tag of any directory, in this machine's byte order. It is empty if the tag is
    /// not there.
    pub fn value_in(&mut self, directory: &Directory, tag: Tag) -> Result<ValueBuffer, Cause> {
        native(self.decoder.read_directory_tags(directory), tag)
    }

    /// The value of one of the picture's tags.
    pub fn value(&mut self, tag: Tag) -> Result<ValueBuffer, Cause> {
        native(self.decoder.image_ifd(), tag)
    }

    /// The numbers of one of the picture's tags. There are none if the tag is not there.
    pub fn numbers(&mut self, tag: Tag) -> Result<Vec<f64>, Cause> {
        Ok(numbers(&self.value(tag)?))
    }

    /// The first number of one of the picture's tags, as a count.
    pub fn count_or(&mut self, tag: Tag, default: usize) -> Result<usize, Cause> {
        Ok(self.numbers(tag)?.first().map_or(default, |&number| number as usize))
    }
}

fn native(mut entries: tiff::decoder::IfdDecoder, tag: Tag) -> Result<ValueBuffer, Cause> {
    let mut value = ValueBuffer::empty(Type::BYTE);
    entries.find_tag_buf(tag, &mut value).map_err(failed)?;
    value.set_byte_order(ByteOrder::native());
    Ok(value)
}

/// The numbers in a value. Text has none.
pub fn numbers(value: &ValueBuffer) -> Vec<f64> {
    fn each<T: bytemuck::Pod>(value: &ValueBuffer, widen: fn(T) -> f64) -> Vec<f64> {
        let items = value.as_bytes().chunks_exact(size_of::<T>());
        items.map(|bytes| widen(bytemuck::pod_read_unaligned(bytes))).collect()
    }
    match value.data_type() {
        Type::BYTE => each::<u8>(value, f64::from),
        Type::SHORT => each::<u16>(value, f64::from),
        Type::SSHORT => each::<i16>(value, f64::from),
        Type::LONG | Type::IFD => each::<u32>(value, f64::from),
        Type::SLONG => each::<i32>(value, f64::from),
        Type::LONG8 | Type::IFD8 => each::<u64>(value, |number| number as f64),
        Type::RATIONAL => each::<[u32; 2]>(value, |[n, d]| f64::from(n) / f64::from(d)),
        Type::FLOAT => each::<f32>(value, f64::from),
        Type::DOUBLE => each::<f64>(value, f64::from),
        _ => Vec::new(),
    }
}
