//! What `render`, `view` and `displace` work on: a shape or a model, and the maps that it wears.

mod depth;
mod heights;
mod maps;
mod sprite;

use std::path::{Path, PathBuf};

use bumplab_files::models::is_model;
use bumplab_render::{Material, Part, Scene};
use height::Depth;
use mesh::{Mesh, shapes};
use nalgebra::{Matrix4, Vector3};
use texture::Filter;

use crate::messages::{error, usage};
use crate::models::{self, Wanted};
use crate::options::{GreenIn, number_in};
use maps::Maps;

/// A shape and its bumps.
#[derive(clap::Args)]
pub struct Subject {
    /// plane, sphere, cube, torus, or an OBJ, glTF or GLB file. With no maps, a built-in shape
    /// wears bricks
    #[arg(value_name = "SHAPE")]
    pub shape: PathBuf,
    /// A height map, in which white is high
    #[arg(long, value_name = "FILE")]
    pub height: Option<PathBuf>,
    /// A normal map. Heights are worked out from it where they are needed and not given
    #[arg(long, value_name = "FILE")]
    pub normal: Option<PathBuf>,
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
pub struct Paint {
    /// A colour map
    #[arg(long, alias = "colour", value_name = "FILE")]
    pub color: Option<PathBuf>,
    /// The brightness of the highlight: 0 is matt [default: 0.15]
    #[arg(long, value_name = "F", value_parser = number_in(0.0..=10.0))]
    gloss: Option<f32>,
    /// Show texels as sharp squares, for pixel art
    #[arg(long)]
    nearest: bool,
}

/// What a command will do with the scene, so that no more than that is prepared.
#[derive(Clone, Copy)]
pub struct Needs {
    /// Whether to work out heights for a part that has only a normal map.
    pub heights: bool,
    /// The side of the bricks' maps in texels, if it comes to bricks.
    pub bricks: usize,
    /// The bands of the built-in sphere and torus, which have about 4 × rings² triangles.
    pub rings: usize,
}

/// A subject, ready to draw.
pub struct Loaded {
    pub scene: Scene,
    /// Every file that was read, which no output may replace.
    pub files: Vec<PathBuf>,
    /// The depth of the height map, where one was given or chosen for the whole scene.
    pub depth: Option<Depth>,
}

impl Subject {
    /// Whether SHAPE is the built-in plane.
    pub fn is_plane(&self) -> bool {
        self.built_in() == Some("plane")
    }

    fn built_in(&self) -> Option<&'static str> {
        let names = ["plane", "sphere", "cube", "torus"];
        names.into_iter().find(|name| self.shape.as_os_str().eq_ignore_ascii_case(name))
    }

    /// Reads the shape and the maps. Maps that are given replace a model's own.
    pub fn load(&self, paint: &Paint, needs: Needs) -> anyhow::Result<Loaded> {
        let needs = Needs { heights: needs.heights || self.depth.is_some(), ..needs };
        let (mut parts, mut files) = self.parts(paint, needs.rings)?;
        let given = [&paint.color, &self.normal, &self.height].into_iter().flatten();
        let has_maps = given.clone().next().is_some();
        files.extend(given.cloned());
        if has_maps && parts.iter().all(|part| part.mesh.uvs.is_empty()) {
            let problem = format!(
                "{} has no texture coordinates, so it can wear no map",
                self.shape.display()
            );
            return Err(error(problem, "unwrap it in your modelling tool and export it with UVs"));
        }
        let maps = match self.built_in() {
            Some(_) if !has_maps => Maps::bricks(needs.bricks),
            _ => Maps::read(self, paint, needs)?,
        };

        for part in &mut parts {
            part.mesh.uvs.iter_mut().chain(&mut part.colour_uvs).for_each(|uv| *uv *= self.repeat);
            // A model's own bumps shrink with its maps.
            part.material.relief.iter_mut().for_each(|relief| relief.depth /= self.repeat);
        }
        let span = texture_width(&parts);
        if let Some([width, height]) = maps.size().filter(|_| self.is_plane()) {
            let shape = Vector3::new(1.0, height as f32 / width as f32, 1.0);
            parts[0].mesh = parts[0].mesh.transformed(&Matrix4::new_nonuniform_scaling(&shape));
        }
        parts.iter_mut().for_each(|part| maps.dress(part, span));
        let recovered = if needs.heights { heights::add_missing(&mut parts)? } else { None };
        for Part { material, .. } in &mut parts {
            if let (Some(depth), Some(relief)) = (self.depth, &mut material.relief) {
                let length = depth.units(relief.heights.grid.width(), span);
                // Heights that came from a normal map take it along to their new depth.
                if self.height.is_none() && relief.depth != 0.0 {
                    material.normal_scale *= length / relief.depth;
                }
                relief.depth = length;
            }
            paint.finish(material);
        }
        let has_relief = parts.iter().any(|part| part.material.relief.is_some());
        let depth = self.depth.or(maps.depth()).or(recovered).filter(|_| has_relief);
        Ok(Loaded { scene: Scene { parts }, files, depth })
    }

    fn parts(&self, paint: &Paint, rings: usize) -> anyhow::Result<(Vec<Part>, Vec<PathBuf>)> {
        let mesh = match self.built_in() {
            Some("plane") => shapes::plane(),
            Some("sphere") => shapes::sphere(rings),
            Some("cube") => shapes::cube(),
            Some(_) => shapes::torus(rings),
            None if is_model(&self.shape) => {
                let (colour, bumps) =
                    (paint.color.is_none(), self.normal.is_none() && self.height.is_none());
                let wanted = Wanted { colour, bumps, green: self.green };
                return models::load(&self.shape, wanted)
                    .map(|(scene, files)| (scene.parts, files));
            }
            None => return Err(no_shape(&self.shape)),
        };
        let material = Material { double_sided: self.is_plane(), ..Material::default() };
        Ok((vec![Part::new(mesh, material)], Vec::new()))
    }
}

impl Paint {
    fn finish(&self, material: &mut Material) {
        material.gloss = self.gloss.unwrap_or(material.gloss);
        if self.nearest {
            let colour = material.colour_map.iter_mut().map(|map| &mut map.sampler);
            let normal = material.normal_map.iter_mut().map(|map| &mut map.sampler);
            let height = material.relief.iter_mut().map(|relief| &mut relief.heights.sampler);
            colour.chain(normal).chain(height).for_each(|sampler| sampler.filter = Filter::Nearest);
        }
    }
}

/// Refuses to displace with more triangles than the memory can hold.
pub fn check_room_for(triangles: usize) -> anyhow::Result<()> {
    const BYTES_PER_TRIANGLE: usize = 220;
    Vec::<[u8; BYTES_PER_TRIANGLE]>::new().try_reserve_exact(triangles).map_err(|_| {
        let problem = format!("there is not enough memory for {triangles} triangles");
        error(problem, "ask for fewer with --triangles")
    })
}

/// [`mesh::texture_width`] of all parts with UVs together, or 1 if their UVs cover nothing.
fn texture_width(parts: &[Part]) -> f32 {
    let meshes = parts.iter().map(|part| &part.mesh).filter(|mesh| !mesh.uvs.is_empty());
    let (area, uv_area): (f64, f64) =
        (meshes.clone().map(Mesh::area).sum(), meshes.map(Mesh::uv_area).sum());
    Some((area / uv_area).sqrt() as f32).filter(|width| width.is_normal()).unwrap_or(1.0)
}

fn no_shape(shape: &Path) -> anyhow::Error {
    let problem = format!("{} is neither a built-in shape nor a model", shape.display());
    if bumplab_files::images::is_image(shape) {
        usage(problem, "name a shape first, and give an image as its --height, --normal or --color")
    } else {
        usage(
            problem,
            "give plane, sphere, cube, torus, or a file that ends in .obj, .gltf or .glb",
        )
    }
}
