//! The picture of [`draw`](crate::draw), made on all threads and with vector instructions.
//!
//! The picture is cut into *bands* of rows, and each triangle is listed under the bands that it
//! crosses. A thread takes a band in two passes. The first finds the nearest triangle at every
//! sample, and the second shades only those, so no hidden point is ever shaded.
//!
//! The second pass hands the shader a *span*: samples of one row that show one batch. A span is
//! made of *runs*, each of which shows one triangle and has one sample in each *lane* of a vector.

mod bins;
mod depth;
mod run;
mod scanline;
mod shader;
mod tiles;

use bins::Bins;
use depth::DepthBuffer;
use gfx::Canvas;
use nalgebra::Vector3;
pub use run::{LANES, Lanes, Run};
pub use scanline::scan;
use shader::FragmentShader;
pub use shader::{SPAN, Shader};
use tiles::Tiles;

use crate::batch::Batch;
use crate::camera::Camera;
use crate::film::Film;
use crate::fragment::Fragment;

/// Draws the batches. Each thread makes its own `shader()`.
pub fn draw<S: Shader>(
    camera: &Camera,
    film: &Film,
    batches: &[Batch],
    shader: impl Fn() -> S + Sync,
) -> Canvas {
    let bins = Bins::new(camera, film, batches);
    let (rows, backdrop) = (bins.band_rows / film.samples, film.backdrop_light().into());
    let mut canvas = Canvas::new(film.width, film.height, film.backdrop);
    gfx::fill_bands(
        canvas.pixels_mut(),
        film.width,
        rows,
        || (DepthBuffer::new(&bins), shader()),
        |(depth, shader), top, pixels| {
            let band = top / rows;
            if bins.in_band(band).next().is_some() {
                gfx::vectorised(
                    #[inline(always)]
                    || depth.find_nearest(band, shader),
                );
                Tiles { bins: &bins, depth, film, backdrop }.draw(shader, pixels);
            }
        },
    );
    canvas
}

/// [`draw`] for a shader that is a function of one fragment, as the plain loop takes.
pub fn draw_with(
    camera: &Camera,
    film: &Film,
    batches: &[Batch],
    shader: &(dyn Fn(&Fragment) -> Vector3<f32> + Sync),
) -> Canvas {
    draw(camera, film, batches, || FragmentShader::new(shader))
}
