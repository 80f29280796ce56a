//! TIFF, after its specification 6.0 and Adobe's technical notes 2 (JPEG) and 3 (floats).
//!
//! The `tiff` crate reads the directory of tags. It misreads many layouts of the pixels, so those
//! are decoded here: [`layout`] says where they are, [`raster`] gathers the stored numbers with the
//! help of [`chunk`] and [`codecs`], and [`samples`] gives the numbers their meaning.

mod chunk;
mod codecs;
mod fields;
mod layout;
mod raster;
mod samples;
mod tags;

use bumplab_maps::Image;

use super::orientation;
use super::source::Source;
use crate::images::alpha::{self, Alpha};
use crate::images::error::Cause;
use crate::images::metadata::Original;
use layout::Layout;
use tags::Tags;

pub fn read(source: &mut dyn Source) -> Result<Image, Cause> {
    let mut tags = Tags::open(source)?;
    let layout = Layout::of(&mut tags)?;
    orientation::apply(picture(&mut tags, &layout)?.0, layout.orientation)
}

pub fn survey(source: &mut dyn Source) -> Result<Original, Cause> {
    let mut tags = Tags::open(source)?;
    let layout = Layout::of(&mut tags)?;
    let mut original = fields::survey(&mut tags, &layout)?;
    if layout.is_premultiplied {
        original.alpha = picture(&mut tags, &layout)?.1;
    }
    Ok(original)
}

fn picture(tags: &mut Tags, layout: &Layout) -> Result<(Image, Alpha), Cause> {
    let mut image = samples::read(tags, layout)?;
    let alpha =
        if layout.is_premultiplied { alpha::divide_out(&mut image) } else { Alpha::Straight };
    samples::put_white_on_top(&mut image, layout);
    Ok((image, alpha))
}
