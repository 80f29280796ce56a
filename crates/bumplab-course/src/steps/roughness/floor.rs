//! A bumpy metal floor that runs towards the sun, drawn in three ways and measured against the truth.

use std::fmt::Write;

use gfx::{Canvas, to_rgb};
use nalgebra::{Point2, Vector3};
use noise::{Field, Lattices};
use roughness::{Surface, reflectance, roughened, spread};
use texture::{
    Footprint, Grid, MeanNormal, Sampler, Wrap, anisotropic, linear_to_srgb, mip_chain, sample,
};

use super::GOLD;
use crate::step::Output;

const SIZE: [usize; 2] = [224, 96];
const TEXELS: usize = 256;
const ROUGHNESS: f32 = 0.25;
/// The truth takes this many samples each way in a pixel.
const SAMPLES: usize = 12;
const TO_SUN: Vector3<f32> = Vector3::new(0.0, 0.9, 0.436);

pub fn outputs() -> Vec<Output> {
    let heights = Lattices::new(Field::tiling(5, 8), 0.0).heights(TEXELS, TEXELS, |height| height);
    let normals = height::normals(&Grid::new(TEXELS, TEXELS, heights), 17.0, [Wrap::Repeat; 2]);
    let levels = mip_chain(normals.map(MeanNormal), [Wrap::Repeat; 2]);
    let trilinear = |uv, level| sample(&levels, Sampler::default(), uv, level);
    let unfiltered = |x, y| lit(x, y, trilinear(uv(x, y), 0.0), ROUGHNESS);
    let mean_normal = |x, y| {
        let (across, down) = (uv(x + 1.0, y) - uv(x, y), uv(x, y + 0.5) - uv(x, y - 0.5));
        anisotropic(uv(x, y), Footprint { across, down }, [TEXELS as f32; 2], trilinear)
    };

    let truth = picture(&|x, y| {
        let within = |step: usize| (step as f32 + 0.5) / SAMPLES as f32 - 0.5;
        let samples = (0..SAMPLES * SAMPLES).map(|i| (within(i % SAMPLES), within(i / SAMPLES)));
        let sum: Vector3<f32> = samples.map(|(right, down)| unfiltered(x + right, y + down)).sum();
        sum / (SAMPLES * SAMPLES) as f32
    });
    let polished = picture(&|x, y| lit(x, y, mean_normal(x, y), ROUGHNESS));
    let right = picture(&|x, y| {
        let mean = mean_normal(x, y);
        lit(x, y, mean, roughened(ROUGHNESS, spread(mean.norm())))
    });

    let mut table = "| Floor | Mean error |\n|---|--:|\n".to_owned();
    let mut outputs = Vec::new();
    for (way, floor) in
        [("Sparkling", picture(&unfiltered)), ("Polished", polished), ("Roughened", right)]
    {
        let _ = writeln!(table, "| {way} | {:.1} |", truth::mean_error(&floor, &truth));
        outputs.push(Output::picture(format!("23-{}.png", way.to_lowercase()), floor));
    }
    outputs.extend([Output::picture("23-truth.png", truth), Output::text("23-errors.md", table)]);
    outputs
}

/// The way from an eye that stands 1 above the floor through a point of the picture. z is up.
fn view_ray(x: f32, y: f32) -> Vector3<f32> {
    Vector3::new(x - SIZE[0] as f32 / 2.0, 160.0, -(y + 40.0))
}

fn uv(x: f32, y: f32) -> Point2<f32> {
    let ray = view_ray(x, y);
    Point2::new(ray.x, ray.y) * (4.0 / -ray.z)
}

fn lit(x: f32, y: f32, normal: Vector3<f32>, roughness: f32) -> Vector3<f32> {
    let (surface, normal) =
        (Surface { colour: GOLD, roughness, metallic: 1.0 }, normal.normalize());
    let to_eye = -view_ray(x, y).normalize();
    let sunlight = 0.3 * normal.dot(&TO_SUN).max(0.0);
    reflectance(surface, normal, TO_SUN, to_eye) * sunlight + GOLD * 0.03
}

fn picture(light: &(dyn Fn(f32, f32) -> Vector3<f32> + Sync)) -> Canvas {
    Canvas::from_fn(SIZE[0], SIZE[1], |x, y| {
        to_rgb(light(x as f32 + 0.5, y as f32 + 0.5).map(linear_to_srgb) * 255.0)
    })
}
