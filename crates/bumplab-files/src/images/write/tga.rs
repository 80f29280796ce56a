//! TGA, fed band by band. The `image` crate would need all the pixels at once.

use std::io::{self, Write};

use bumplab_maps::Layout;

use super::bands::Bands;
use crate::images::metadata::tga::{Fields, HEADER, SIGNATURE};

pub fn encode(file: &mut dyn Write, bands: Bands, kept: &Fields) -> io::Result<()> {
    const TOP_ROW_FIRST: u8 = 0x20;
    let Layout { width, height, channels, .. } = bands.layout;
    let mut header = [0; HEADER];
    header[0] = kept.id.len() as u8;
    header[2] = if channels.has_colour() { 2 } else { 3 };
    header[8..12].copy_from_slice(&kept.origin);
    header[12..14].copy_from_slice(&(width as u16).to_le_bytes());
    header[14..16].copy_from_slice(&(height as u16).to_le_bytes());
    header[16] = 8 * channels.count() as u8;
    header[17] = TOP_ROW_FIRST | if channels.has_alpha() { 8 } else { 0 };
    file.write_all(&[&header[..], &kept.id].concat())?;
    let end = HEADER + kept.id.len() + bands.row_bytes() * height;
    bands.each(|_, band| {
        if channels.has_colour() {
            band.chunks_exact_mut(channels.count()).for_each(|pixel| pixel.swap(0, 2));
        }
        file.write_all(band)
    })?;
    if kept.has_footer {
        let place = if kept.extension.is_empty() { 0 } else { end };
        let place = u32::try_from(place).map_err(|_| io::ErrorKind::FileTooLarge)?.to_le_bytes();
        file.write_all(&[&kept.extension[..], &place, &[0; 4], SIGNATURE].concat())?;
    }
    Ok(())
}
