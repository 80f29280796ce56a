//! Turning an object-space normal map into a tangent-space one, with the mesh that it belongs to.

use std::fmt;

use bake::fast::{MapValues, TexelSample, cover};
use bake::{in_texels, stored_normal};
use bumplab_maps::{Encoding, Image, Precision};
use mesh::Mesh;
use nalgebra::{Matrix3, Vector3};
use rays::fast::Packet;
use texture::{Green, Rows, Wrap};

use crate::baked::Baked;
use crate::joined::{Joined, Object};
use crate::kind::MapKind;

/// How a map's red, green and blue lie along the model's x, y and z. Programs differ in which axis
/// is up, and a map does not say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes(Matrix3<f32>);

impl fmt::Display for Axes {
    /// The axis that each channel holds, as in `x, −z, y`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = self.0.column_iter().map(|column| {
            let sign = if column.sum() < 0.0 { "−" } else { "" };
            format!("{sign}{}", ["x", "y", "z"][column.iamax()])
        });
        f.write_str(&names.collect::<Vec<_>>().join(", "))
    }
}

/// The 48 ways to swap and to reverse three axes, with the likeliest first: none, and z up for y up.
pub(crate) fn axis_swaps() -> impl Iterator<Item = Matrix3<f32>> {
    let swap = |order: [usize; 3], signs: usize| {
        let sign = |column: usize| if signs >> column & 1 == 0 { 1.0 } else { -1.0 };
        Matrix3::from_fn(|row, column| if order[column] == row { sign(column) } else { 0.0 })
    };
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
    let likely = [swap(orders[0], 0), swap(orders[1], 2), swap(orders[1], 4)];
    let all = orders.into_iter().flat_map(move |order| (0..8).map(move |signs| swap(order, signs)));
    likely.into_iter().chain(all.filter(move |swap| !likely.contains(swap)))
}

/// The green-up tangent-space map for the one of the `candidates` that the image fits best, and the
/// axes in which it does. Each has UVs and tangents. `None` if it fits none of them.
pub fn to_tangent_space(image: &Image, candidates: Vec<Object>) -> Option<(Image, Axes)> {
    /// The mean cosine between a mesh's normals and its map's is above this, even on rough ground.
    const FITS: f32 = 0.7;
    let fitted = candidates.into_iter().map(|object| {
        let joined = Joined::new(vec![object]);
        (best_axes(image, &joined), joined)
    });
    let ((fit, axes), joined) =
        fitted.reduce(|best, next| if next.0.0 > best.0.0 + 0.01 { next } else { best })?;
    if fit < FITS {
        return None;
    }
    let (mesh, size) = (joined.mesh(), image.size());
    let triangles: Vec<usize> = (0..mesh.triangles.len()).collect();
    let covered = cover(mesh, &triangles, size, 1, &Conversion { image, mesh, axes }, &|_| ());
    let baked = Baked::new(covered, &[MapKind::Normal], size, Wrap::Clamp, 0.0);
    // Bytes would be dithered, on top of the rounding that the map has had already.
    let precision = image.precision().max(Precision::Sixteen);
    let converted = baked.stream(MapKind::Normal, Green::Up, precision).to_image();
    Some((Image { path: image.path.clone(), ..converted }, Axes(axes)))
}

/// The mean cosine between the mesh's normals and the map's, in the axes that make it greatest.
fn best_axes(image: &Image, joined: &Joined) -> (f32, Matrix3<f32>) {
    let (mesh, spots) = (joined.mesh(), joined.surface.spread(4000));
    let product = |spot: &bake::Spot| {
        let place = in_texels(spot.mix(mesh, &mesh.uvs, |uv| uv.coords).into(), image.size());
        let [x, y] = [0, 1].map(|i| Wrap::Repeat.index(place[i].floor() as isize, image.size()[i]));
        Some(spot.normal(mesh) * direction(image, [x, y])?.transpose())
    };
    let mean = spots.iter().filter_map(product).sum::<Matrix3<f32>>() / spots.len().max(1) as f32;
    let fits = axis_swaps().map(|swap| (swap.dot(&mean), swap));
    fits.fold(
        (0.0, Matrix3::identity()),
        |best, next| if next.0 > best.0 + 0.02 { next } else { best },
    )
}

/// The unit vector in a pixel, unless that is a background.
fn direction(image: &Image, [x, y]: [usize; 2]) -> Option<Vector3<f32>> {
    let vector = Encoding::STANDARD.decode(image.at(x, y));
    (0.5..1.5).contains(&vector.norm()).then(|| vector.normalize())
}

struct Conversion<'a> {
    image: &'a Image,
    mesh: &'a Mesh,
    axes: Matrix3<f32>,
}

impl MapValues for Conversion<'_> {
    fn channels(&self) -> usize {
        3
    }

    fn values(&self, samples: &[TexelSample], values: &mut [f32]) -> Packet<bool> {
        let convert = |(&TexelSample { spot, texel, .. }, values): (&TexelSample, &mut [f32])| {
            let stored = direction(self.image, texel)
                .map(|own| stored_normal(spot.frame(self.mesh), self.axes * own));
            values.copy_from_slice(stored.unwrap_or(Vector3::z()).as_slice());
            stored.is_some()
        };
        samples.iter().zip(values.chunks_mut(3)).map(convert).collect()
    }
}
