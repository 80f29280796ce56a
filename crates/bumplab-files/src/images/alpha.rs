//! How a file stores alpha. An [`Image`] always has it straight, so a reader undoes any other way,
//! and a replacement does it again.

use bumplab_maps::{Image, Precision, Sample, Stream, with_samples};

/// How a file's colours relate to its alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    /// They do not, or it has none.
    Straight,
    /// They are multiplied by it.
    Premultiplied {
        /// Whether some pixel has a colour although its alpha is 0.
        hides_colour: bool,
    },
    /// Its alpha is 0 everywhere, and the picture is opaque.
    Padding,
}

impl Alpha {
    pub fn is_premultiplied(self) -> bool {
        matches!(self, Self::Premultiplied { .. })
    }

    /// `stream`, with its alpha stored in this way.
    pub fn store<'a>(self, stream: &'a Stream) -> Stream<'a> {
        match stream.layout.precision {
            Precision::Eight => self.store_as::<u8>(stream),
            Precision::Sixteen => self.store_as::<u16>(stream),
            Precision::Float => self.store_as::<f32>(stream),
        }
    }

    fn store_as<'a, S: Sample>(self, stream: &'a Stream) -> Stream<'a> {
        let channels = stream.layout.channels;
        Stream::of_bands(stream.layout, stream.band_rows, move |top, band: &mut [S]| {
            stream.fill(top, bytemuck::cast_slice_mut(band));
            if self != Self::Straight && channels.has_alpha() {
                band.chunks_exact_mut(channels.count()).for_each(|pixel| self.store_pixel(pixel));
            }
        })
    }

    fn store_pixel<S: Sample>(self, pixel: &mut [S]) {
        let Some((stored, colours)) = pixel.split_last_mut() else { return };
        let alpha = stored.to_unit();
        match self {
            Self::Premultiplied { hides_colour } if alpha > 0.0 || !hides_colour => {
                colours.iter_mut().for_each(|c| *c = S::from_unit(c.to_unit() * alpha));
            }
            Self::Padding if alpha == 1.0 => *stored = S::from_unit(0.0),
            _ => {}
        }
    }
}

/// Makes an image opaque if its alpha is 0 everywhere. Many programs write 32-bit TGA and BMP with a
/// fourth byte that is merely padding.
pub fn fill_padding(image: &mut Image) -> Alpha {
    let count = image.channels.count();
    with_samples!(&mut image.samples, values => {
        let mut alphas = values.iter().skip(count - 1).step_by(count);
        if !image.channels.has_alpha() || alphas.any(|alpha| alpha.to_unit() != 0.0) {
            return Alpha::Straight;
        }
        values.chunks_exact_mut(count).for_each(|pixel| pixel[count - 1] = Sample::from_unit(1.0));
    });
    Alpha::Padding
}

/// Divides the colours by alpha, in an image whose file says that they were multiplied by it. A
/// colour under an alpha of 0 is kept.
///
/// Programs that pack gloss or height into alpha make the same claim and multiply nothing. Their
/// pixels give them away, and are left as they are.
pub fn divide_out(image: &mut Image) -> Alpha {
    if !image.channels.has_alpha() {
        return Alpha::Straight;
    }
    let count = image.channels.count();
    with_samples!(&mut image.samples, values => divide(values, count))
}

fn divide<S: Sample>(values: &mut [S], count: usize) -> Alpha {
    let is_opaque = |pixel: &[S]| pixel[count - 1].to_unit() == 1.0;
    let mut hides_colour = false;
    if values.chunks_exact(count).all(is_opaque) {
        return Alpha::Premultiplied { hides_colour };
    } else if !could_be_premultiplied(values, count) {
        return Alpha::Straight;
    }
    for pixel in values.chunks_exact_mut(count) {
        let (brightest, alpha) = brightest_and_alpha(pixel);
        if alpha > 0.0 {
            pixel[..count - 1].iter_mut().for_each(|c| *c = S::from_unit(c.to_unit() / alpha));
        } else {
            hides_colour |= brightest > 0.0;
        }
    }
    Alpha::Premultiplied { hides_colour }
}

/// A multiplied colour is at most alpha × white. The blue of a flat normal is 1, so under a gloss of
/// 0.5 it is twice too bright. A few pixels may be, as a highlight on the rim of a render is.
fn could_be_premultiplied<S: Sample>(values: &[S], count: usize) -> bool {
    /// How far rounding and lossy compression may carry a colour past its bound.
    const SLACK: f32 = 1.01;
    /// One in this many of the pixels that can tell may be too bright.
    const TOLERATED: usize = 16;
    let pixels = || values.chunks_exact(count).map(brightest_and_alpha);
    // Floats can be brighter than 1, and the opaque pixels show by how much.
    let opaque = pixels().filter(|&(_, alpha)| alpha == 1.0);
    let white = opaque.fold(1.0_f32, |white, (brightest, _)| white.max(brightest));
    let (mut telling, mut too_bright) = (0, 0);
    let can_tell = |&(brightest, alpha): &_| brightest > 0.0 && alpha != 0.0 && alpha != 1.0;
    for (brightest, alpha) in pixels().filter(can_tell) {
        telling += 1;
        too_bright += usize::from(alpha > SLACK || brightest > alpha * white * SLACK);
    }
    too_bright * TOLERATED <= telling
}

fn brightest_and_alpha<S: Sample>(pixel: &[S]) -> (f32, f32) {
    let (colours, alpha) = pixel.split_at(pixel.len() - 1);
    (colours.iter().fold(0.0, |most, c| c.to_unit().abs().max(most)), alpha[0].to_unit())
}
