//! `bumplab bake`. Apart from a small `--size`, these bakes have no option that bears on the rays.

mod files;
mod maps;
mod normals;
mod shapes;

use bumplab_maps::Image;
use mesh::Mesh;
use nalgebra::{Point2, Vector3};
use serde_json::Value;
use texture::Rows;

use crate::sandbox::Sandbox;
pub use shapes::{ball, obj, ply, rock};

const SIZE: usize = 128;

/// A bake that is done.
struct Bake {
    sandbox: Sandbox,
    report: Value,
    stderr: String,
}

impl Bake {
    /// The models are given as for [`obj`].
    fn new(fine: &[(&str, &Mesh)], coarse: &[(&str, &Mesh)], options: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("a_high.obj", obj(fine));
        sandbox.write("a_low.obj", obj(coarse));
        Self::run(sandbox, &format!("a_high.obj --onto a_low.obj {options}"))
    }

    fn of(fine: &Mesh, coarse: &Mesh, options: &str) -> Self {
        Self::new(&[("", fine)], &[("", coarse)], options)
    }

    fn run(sandbox: Sandbox, arguments: &str) -> Self {
        let outcome = sandbox.ok(format!("bake --size {SIZE} --json {arguments}").trim());
        Self {
            sandbox,
            report: serde_json::from_str(&outcome.stdout).unwrap(),
            stderr: outcome.stderr,
        }
    }

    fn map(&self, word: &str) -> Image {
        bumplab_files::images::read(&self.sandbox.path(&format!("a_{word}.png"))).unwrap()
    }

    fn number(&self, pointer: &str) -> f32 {
        self.report.pointer(pointer).and_then(Value::as_f64).unwrap() as f32
    }
}

/// Each pixel of the part of a map from one UV to another, with its place there from −1 to 1.
fn pixels(
    map: &Image,
    [low, high]: [[f32; 2]; 2],
) -> impl Iterator<Item = (Point2<f32>, [f32; 4])> {
    let all = (0..SIZE * SIZE).map(move |i| {
        let uv = [(i % SIZE) as f32 + 0.5, (SIZE - i / SIZE) as f32 - 0.5]
            .map(|texel| texel / SIZE as f32);
        let place =
            [0, 1].map(|axis| 2.0 * (uv[axis] - low[axis]) / (high[axis] - low[axis]) - 1.0);
        (Point2::from(place), map.at(i % SIZE, i / SIZE))
    });
    all.filter(|(place, _)| place.coords.amax() < 1.0)
}

const WHOLE: [[f32; 2]; 2] = [[0.0; 2], [1.0; 2]];

fn direction([red, green, blue, _]: [f32; 4]) -> Vector3<f32> {
    Vector3::new(red, green, blue).map(encode::component)
}

/// The greatest angle between a part of a normal map and what is expected at each place that has an answer.
fn worst_degrees(
    map: &Image,
    part: [[f32; 2]; 2],
    expected: impl Fn(Point2<f32>) -> Option<Vector3<f32>>,
) -> f32 {
    let angle = |(place, rgba)| Some(mikk::degrees_between(direction(rgba), expected(place)?));
    pixels(map, part).filter_map(angle).reduce(f32::max).unwrap()
}
