//! OpenEXR: one layer of colour or of a single channel, as halves or floats.

mod attributes;
mod layers;
mod pixels;

use bumplab_maps::Image;
use exr::block::reader::Reader;
use exr::meta::BlockDescription;
use exr::meta::attribute::{LevelMode, SampleType};
use exr::meta::header::Header;

use super::source::Source;
use crate::images::alpha::{self, Alpha};
use crate::images::error::Cause;
use crate::images::metadata::exr::{Attribute, Description};
use crate::images::metadata::{Metadata, Original};
use layers::Layer;

/// A file whose headers have been read.
struct Opened<'a> {
    reader: Reader<&'a mut dyn Source>,
    layer: Layer,
    /// Those of the first part.
    attributes: Vec<Attribute>,
}

impl<'a> Opened<'a> {
    fn new(source: &'a mut dyn Source) -> Result<Self, Cause> {
        let attributes = attributes::read(source).map_err(|error| Cause::damaged("EXR", error))?;
        source.rewind().map_err(Cause::Unreadable)?;
        let reader = exr::block::read(source, false).map_err(pixels::failed)?;
        Ok(Self { layer: layers::choose(reader.headers())?, reader, attributes })
    }

    fn header(&self) -> &Header {
        &self.reader.headers()[self.layer.part]
    }

    fn is_ours(&self) -> bool {
        attributes::is_ours(&self.attributes, self.header())
    }

    /// EXR's colours are premultiplied by definition. Ours are not, which keeps packed channels exact.
    fn picture(self) -> Result<(Image, Alpha), Cause> {
        let is_straight = self.is_ours() || self.attributes.contains(&Attribute::of_alpha(false));
        let (mut image, is_opaque) = pixels::read(self.reader, &self.layer)?;
        let alpha = match (is_straight, is_opaque) {
            (true, _) => Alpha::Straight,
            // Any alpha but 1 is the 0 round the data window, where all is black.
            (false, true) => Alpha::Premultiplied { hides_colour: false },
            (false, false) => alpha::divide_out(&mut image),
        };
        Ok((image, alpha))
    }
}

pub fn read(source: &mut dyn Source) -> Result<Image, Cause> {
    Ok(Opened::new(source)?.picture()?.0)
}

pub fn survey(source: &mut dyn Source) -> Result<Original, Cause> {
    let file = Opened::new(source)?;
    let (header, layer) = (file.header().clone(), file.layer.clone());
    let (parts, is_ours) = (file.reader.headers().len(), file.is_ours());
    // A header of ours stays as it is, so that it is still known for one.
    let is_carried = |attribute: &&Attribute| !is_ours && attributes::is_descriptive(attribute);
    let attributes = file.attributes.iter().filter(is_carried).cloned().collect();
    let (display, data) = (header.shared_attributes.display_window, header.data_window());
    let has_alpha = layer.alpha.is_some() || !data.contains(display);
    let alpha = if has_alpha { file.picture()?.1 } else { Alpha::Straight };

    let list = &header.channels.list;
    let name = |index: usize| list[index].name.as_slice().to_vec();
    let is_stored_as = |kind| layer.channels().map(move |index| list[index].sample_type == kind);
    let description = Description {
        attributes,
        kind_of_alpha: (!is_ours).then(|| Attribute::of_alpha(alpha.is_premultiplied())),
        origin: [display.position.x(), display.position.y()],
        is_half: is_stored_as(SampleType::F16).all(|is| is),
        prefix: layer.prefix.clone(),
        colours: layer.colours.iter().copied().map(name).collect(),
        alpha: layer.alpha.map(name),
    };
    let size = [display.size.x(), display.size.y()];
    let mut original = Original { alpha, ..Original::new(Metadata::Exr(description), size) };
    let unused = (0..list.len()).filter(|&index| layer.channels().all(|used| used != index));
    let unused: Vec<_> = unused.map(|index| list[index].name.to_string()).collect();
    original.loses(!unused.is_empty(), format!("its other channels ({})", unused.join(", ")));
    original.loses(parts > 1, "its other parts");
    let has_levels = matches!(header.blocks, BlockDescription::Tiles(tiles) if tiles.level_mode != LevelMode::Singular);
    original.loses(has_levels, "its mip levels");
    original.loses(!display.contains(data), "the pixels outside its display window");
    original.loses(is_stored_as(SampleType::U32).any(|is| is), "its 32-bit whole numbers");
    Ok(original)
}
