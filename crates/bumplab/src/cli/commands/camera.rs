//! The options for the camera and the light.

use bumplab::{Motion, View};
use gfx::Rgb;
use nalgebra::Vector3;

use crate::cli::options::number_in;

#[derive(clap::Args)]
#[command(next_help_heading = "Camera and light")]
pub struct ViewArgs {
    /// Where the camera stands; y is up, and the built-in shapes reach to about 1 [default: where
    /// it sees everything]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = vector)]
    eye: Option<Vector3<f32>>,
    /// The point that it looks at [default: the middle of the shape]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = vector)]
    target: Option<Vector3<f32>>,
    /// Its vertical field of view in degrees; 0 is an orthographic view [default: 40]
    #[arg(long, value_name = "DEGREES", value_parser = number_in(0.0..=170.0))]
    fov: Option<f32>,
    /// The direction towards the light [default: the camera's upper left]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = direction)]
    light: Option<Vector3<f32>>,
    /// Let bumps cast shadows on each other, with parallax mapping
    #[arg(long)]
    shadows: bool,
    /// Samples in each pixel, rounded up to a square: 1 turns anti-aliasing off
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=64))]
    samples: u8,
    /// The colour behind the shape
    #[arg(long, value_name = "RRGGBB", value_parser = colour)]
    background: Option<Rgb>,
    /// What moves in an animation [default: the light for the plane, or else the shape]
    #[arg(long, value_enum, requires = "frames")]
    animate: Option<MotionName>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum MotionName {
    /// The light circles the line of sight
    Light,
    /// The shape turns about y; the plane swings to and fro
    Shape,
}

impl From<ViewArgs> for View {
    fn from(args: ViewArgs) -> Self {
        let ViewArgs { eye, target, fov, light, shadows, samples, background, animate } = args;
        let animate = animate.map(|name| match name {
            MotionName::Light => Motion::Light,
            MotionName::Shape => Motion::Shape,
        });
        Self { eye, target, fov, light, shadows, samples, background, animate }
    }
}

fn vector(text: &str) -> Result<Vector3<f32>, String> {
    let numbers: Result<Vec<_>, _> = text.split(',').map(number_in(-1e15..=1e15)).collect();
    match numbers.as_deref() {
        Ok(&[x, y, z]) => Ok(Vector3::new(x, y, z)),
        _ => Err("give three numbers with commas between them, such as -1,2,3.5".into()),
    }
}

fn direction(text: &str) -> Result<Vector3<f32>, String> {
    tbn::direction(vector(text)?).map(|unit| *unit).ok_or("0,0,0 is no direction".into())
}

fn colour(text: &str) -> Result<Rgb, String> {
    let digits = text.trim_start_matches('#');
    let is_colour = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| is_colour);
    let [_, rgb @ ..] = number.ok_or("give six hexadecimal digits, such as ffffff")?.to_be_bytes();
    Ok(rgb)
}
