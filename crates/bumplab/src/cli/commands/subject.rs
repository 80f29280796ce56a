//! The options that `render`, `view` and `displace` share: a shape, and the maps that it wears.

use std::path::PathBuf;

use bumplab::{Amount, Depth, Shape, Subject};
use bumplab_files::images::is_image;
use bumplab_files::models::is_model;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::cli::failure::Failure;
use crate::cli::options::{GreenIn, number_in};

/// A shape and its bumps.
#[derive(clap::Args)]
pub struct ShapeArgs {
    /// plane, sphere, cube, torus, or an OBJ, glTF, GLB, PLY or STL file. With no maps, a built-in shape
    /// wears bricks
    #[arg(value_name = "SHAPE")]
    shape: PathBuf,
    /// A height map, in which white is high
    #[arg(long, value_name = "FILE")]
    height: Option<PathBuf>,
    /// A normal map. Heights are worked out from it where they are needed and not given
    #[arg(long, value_name = "FILE")]
    normal: Option<PathBuf>,
    /// Which way the normal map's green points
    #[arg(long, value_enum, default_value_t)]
    green: GreenIn,
    /// How far black lies below white: 2% of the texture's width, 8px, or 0.8u in the model's
    /// units [default: what fits the normal map, or else 2%]
    #[arg(long)]
    depth: Option<Depth>,
    /// Read the height map as depth, with white low
    #[arg(long, requires = "height")]
    invert: bool,
    /// Tile the maps this many times each way
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = number_in(0.001..=1000.0))]
    repeat: f32,
}

/// The options that only a picture needs.
#[derive(clap::Args, Default)]
pub struct PaintArgs {
    /// A folder of one material's maps, which their names tell apart, or one of those maps
    #[arg(long, value_name = "FOLDER")]
    material: Option<PathBuf>,
    /// A colour map
    #[arg(long, alias = "colour", value_name = "FILE")]
    color: Option<PathBuf>,
    /// A roughness map, or a number from 0, a mirror, to 1, matt
    #[arg(long, value_name = "F", value_parser = amount(), allow_negative_numbers = true)]
    roughness: Option<Amount>,
    /// A map that is white on bare metal, or a number from 0 to 1
    #[arg(long, value_name = "F", value_parser = amount(), allow_negative_numbers = true)]
    metallic: Option<Amount>,
    /// An ambient occlusion map, or a number from 0, shut in, to 1, open
    #[arg(long, value_name = "F", value_parser = amount(), allow_negative_numbers = true)]
    occlusion: Option<Amount>,
    /// Hide the colour and lower the light, to judge the bumps alone
    #[arg(long, conflicts_with_all = FINISH)]
    clay: bool,
    /// Draw only colour and bumps, under the sun alone, with a plain highlight this bright: 0 is
    /// matt, and 0.15 a faint sheen
    #[arg(long, value_name = "F", value_parser = number_in(0.0..=10.0), conflicts_with_all = FINISH)]
    gloss: Option<f32>,
    /// Show texels as sharp squares, for pixel art
    #[arg(long)]
    nearest: bool,
}

/// The options that `--clay` and `--gloss` would hide.
const FINISH: [&str; 3] = ["roughness", "metallic", "occlusion"];

/// What reads as a number is one, and anything else is a file.
fn amount() -> impl TypedValueParser<Value = Amount> {
    PathBufValueParser::new().try_map(|path| match path.to_str() {
        Some(text) if text.trim().parse::<f32>().is_ok() => {
            number_in(0.0..=1.0)(text).map(Amount::Number)
        }
        _ => Ok(Amount::File(path)),
    })
}

impl ShapeArgs {
    /// Takes an image in place of a shape for the plane's colour map, and tells whether it did.
    pub fn put_image_on_plane(&mut self, paint: &mut PaintArgs) -> bool {
        let is_image = is_image(&self.shape) && paint.color.is_none();
        if is_image {
            paint.color = Some(std::mem::replace(&mut self.shape, Shape::Plane.to_string().into()));
        }
        is_image
    }

    pub fn subject(self, paint: PaintArgs) -> Result<Subject, Failure> {
        let Self { shape, height, normal, green, depth, invert, repeat } = self;
        let (shape, green) = (shape_named(shape)?, green.given());
        let PaintArgs { material, color, roughness, metallic, occlusion, clay, gloss, nearest } =
            paint;
        Ok(Subject {
            material,
            colour: color,
            occlusion,
            roughness,
            metallic,
            clay,
            normal,
            height,
            green,
            depth,
            invert,
            repeat,
            gloss,
            nearest,
            ..Subject::new(shape)
        })
    }
}

fn shape_named(name: PathBuf) -> Result<Shape, Failure> {
    let is_named = |shape: &Shape| name.as_os_str().eq_ignore_ascii_case(shape.to_string());
    let help = match Shape::BUILT_IN.into_iter().find(is_named) {
        Some(shape) => return Ok(shape),
        None if is_model(&name) => return Ok(Shape::Model(name)),
        None if name.is_dir() => "name a shape first, and give a folder of maps as its --material",
        None if is_image(&name) => {
            "name a shape first, and give an image as its --height, --normal or --color"
        }
        None => "give plane, sphere, cube, torus, or a file that ends in .obj, .gltf or .glb",
    };
    Err(Failure::usage(format!("{} is neither a built-in shape nor a model", name.display()), help))
}
