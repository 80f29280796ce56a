//! The tags of a TIFF file.

use bumplab_maps::Channels;
use tiff::tags::{Tag, ValueBuffer};

/// A tag and its value.
pub struct Field {
    pub tag: Tag,
    pub value: Value,
}

/// What a tag holds.
pub enum Value {
    /// Numbers or text, in this machine's byte order.
    Plain(ValueBuffer),
    /// More tags, such as Exif's.
    Directory(Vec<Field>),
}

impl Field {
    /// Whether it can be true of an image with these channels.
    pub fn suits(&self, channels: Channels) -> bool {
        match &self.value {
            Value::Plain(profile) if self.tag == Tag::IccProfile => {
                // An ICC profile names its colour space in these bytes.
                let is_grey = profile.as_bytes().get(16..20) == Some(b"GRAY");
                is_grey != channels.has_colour()
            }
            _ => true,
        }
    }
}
