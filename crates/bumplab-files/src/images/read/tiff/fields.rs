//! Which tags a replacement carries, which it says anew, and which it cannot keep.

use tiff::Directory;
use tiff::tags::{Tag, Type};

use super::layout::{Layout, Number};
use super::tags::{Tags, numbers};
use crate::images::error::Cause;
use crate::images::metadata::tiff::{Field, Value};
use crate::images::metadata::{Metadata, Original};

/// GeoTIFF's pixel scale, tie points and matrix, and GDAL's camera model. They count in pixels.
const POSITION: [u16; 4] = [33550, 33922, 34264, 50844];
const ON_THE_MAP: &str = "its position on the map";

/// What becomes of a tag.
enum Fate {
    Carried,
    /// It leads to a directory, which is carried too.
    Followed,
    /// It says how the old pixels were stored, or sums them up.
    Superseded,
    Lost(String),
}

fn fate(tag: u16, kind: Type, is_nested: bool) -> Fate {
    let lost = |thing: &str| Fate::Lost(thing.into());
    match tag {
        // Exif, GPS and Exif's interoperability.
        34665 | 34853 | 40965 => Fate::Followed,
        37500 => lost("its camera's own notes"),
        _ if matches!(kind, Type::IFD | Type::IFD8) && tag != 330 => {
            Fate::Lost(format!("its tag {tag}"))
        }
        _ if is_nested => Fate::Carried,
        254..=266 | 273 | 274 | 277..=281 | 284 | 288..=293 | 317 | 320..=325 => Fate::Superseded,
        338..=341 | 347 | 512..=532 | 32995..=32998 => Fate::Superseded,
        330 => lost("its sub-images"),
        37724 => lost("its Photoshop layers"),
        42113 => lost("its marks for missing data"),
        // Programs store IPTC's bytes as long numbers. In any other private tag, those may be places
        // in the file, which would lead nowhere in a new one.
        33723 => Fate::Carried,
        32768.. if matches!(kind, Type::LONG | Type::LONG8) && !is_pixar_size(tag) => {
            Fate::Lost(format!("its tag {tag}"))
        }
        _ => Fate::Carried,
    }
}

/// The full width and height of the frame, which OpenImageIO writes.
fn is_pixar_size(tag: u16) -> bool {
    matches!(tag, 33300 | 33301)
}

pub fn survey(tags: &mut Tags, layout: &Layout) -> Result<Original, Cause> {
    let directory = std::mem::replace(&mut tags.directory, Directory::empty());
    let mut lost = Vec::new();
    let mut fields = carried(tags, &directory, 0, &mut lost)?;
    let has_position = fields.iter().any(|field| POSITION.contains(&field.tag.to_u16()));
    let mut size = layout.size;
    // A replacement holds its pixels the way up that they are shown.
    if (5..=8).contains(&layout.orientation) {
        size.reverse();
        for field in &mut fields {
            field.tag = match field.tag {
                Tag::XResolution => Tag::YResolution,
                Tag::YResolution => Tag::XResolution,
                other => other,
            };
        }
    }
    tags.directory = directory;

    let mut original = Original::new(Metadata::Tiff(fields), size);
    original.lost_if_resized = has_position.then_some(ON_THE_MAP);
    original.loses(tags.has_other_pages, "its other pages");
    original.loses(layout.bands > layout.picked.len(), "its extra channels");
    match (layout.number, layout.bits) {
        (Number::Signed, _) => original.loses(true, "its signed numbers"),
        (Number::Unsigned, bits) => {
            original.loses(bits > 16, format!("its {bits}-bit whole numbers"));
        }
        (Number::Float, bits) => original.loses(bits > 32, "its 64-bit floats"),
    }
    original.loses(has_position && (2..=8).contains(&layout.orientation), ON_THE_MAP);
    lost.into_iter().for_each(|thing| original.loses(true, thing));
    Ok(original)
}

/// The fields to carry of a directory that lies `depth` below the picture's. The rest go to `lost`.
fn carried(
    tags: &mut Tags,
    directory: &Directory,
    depth: usize,
    lost: &mut Vec<String>,
) -> Result<Vec<Field>, Cause> {
    let mut fields = Vec::new();
    for (tag, entry) in directory.iter() {
        let value = match fate(tag.to_u16(), entry.field_type(), depth > 0) {
            Fate::Superseded => continue,
            Fate::Lost(thing) => {
                lost.push(thing);
                continue;
            }
            Fate::Carried => Value::Plain(tags.value_in(directory, tag)?),
            Fate::Followed => {
                // Exif nests two deep. Any more is a circle.
                let ([place], 0..2) = (&numbers(&tags.value_in(directory, tag)?)[..], depth) else {
                    return Err(Cause::damaged("TIFF", "its Exif tags lead nowhere"));
                };
                let inner = tags.directory_at(*place as u64)?;
                Value::Directory(carried(tags, &inner, depth + 1, lost)?)
            }
        };
        fields.push(Field { tag, value });
    }
    Ok(fields)
}
