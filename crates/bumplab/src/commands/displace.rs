//! `bumplab displace`.

use std::path::PathBuf;

use bumplab_files::models::{Container, MAX_TRIANGLES, MeshFormat, write_mesh};
use bumplab_files::output;
use bumplab_render::{Part, Scene};
use displace::{Displaced, Displacement, displace_parts, slab};
use mesh::Mesh;
use nalgebra::Matrix4;
use texture::Mips;

use crate::batch::protect_inputs;
use crate::messages::{error, note, say, timed, usage};
use crate::models::scene_to_gltf;
use crate::options::number_in;
use crate::subject::{Loaded, Needs, Paint, Subject, check_room_for};

/// Give a shape or a model real bumps, as a mesh to print or to import
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab displace sphere --height wall_height.png -o ball.stl
  bumplab displace plane --height wall_height.png --scale 50 --depth 3% -o tile.stl
  bumplab displace model.obj --triangles 50000 -o bumpy.glb")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The mesh to write: STL, OBJ or GLB
    #[arg(long = "out", short, alias = "output", value_name = "OUT")]
    out: PathBuf,
    /// The height that stays on the surface: 1 carves inwards, 0 builds outwards
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = number_in(0.0..=1.0))]
    midlevel: f32,
    /// The most triangles to cut the surface into
    #[arg(long, value_name = "N", default_value_t = 300_000, value_parser = clap::value_parser!(u32).range(1..=MAX_TRIANGLES as i64))]
    triangles: u32,
    /// Multiply the result's size. A built-in shape is 2 wide
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = number_in(1e-6..=1e6))]
    scale: f32,
    /// For the plane: how thick a back to put under its lowest point, as a share of its width.
    /// 0 leaves an open sheet [default: 0.02, or 0 for GLB]
    #[arg(long, value_name = "F", value_parser = number_in(0.0..=10.0))]
    base: Option<f32>,
    /// Allow OUT to replace one of the inputs
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (out, budget) = (args.out.display(), args.triangles as usize);
    let format = MeshFormat::of(&args.out).ok_or_else(|| {
        usage(
            format!("{out} names no mesh format that bumplab writes"),
            "end it in .stl, .obj or .glb",
        )
    })?;
    if args.base.is_some() && !args.subject.is_plane() {
        return Err(usage("only the plane gets a base", "leave out --base"));
    }
    check_room_for(budget)?;
    // A sphere or a torus is made as fine as it may be, so that it is round between the bumps.
    let needs = Needs { heights: true, bricks: 1024, rings: (budget / 4).isqrt() };
    let Loaded { scene, files, depth } = args.subject.load(&Paint::default(), needs)?;
    protect_inputs(&args.out, &files, args.force)?;
    if !scene.parts.iter().any(|part| part.material.relief.is_some() && !part.mesh.uvs.is_empty()) {
        let problem = format!("{} has no bumps to displace it by", args.subject.shape.display());
        return Err(error(problem, "give it a height map with --height"));
    }

    let mut parts = timed("displace", || displaced(scene, budget, args.midlevel));
    if count(&parts) > budget {
        note(format!("the mesh has more than {budget} triangles already, and keeps them"));
    }
    let base = args.base.unwrap_or(if format == MeshFormat::Glb { 0.0 } else { 0.02 });
    if args.subject.is_plane() && base > 0.0 {
        parts[0].mesh = slab(&parts[0].mesh, 2.0 * base);
    }
    if args.scale != 1.0 {
        parts
            .iter_mut()
            .for_each(|part| part.mesh = part.mesh.transformed(&Matrix4::new_scaling(args.scale)));
    }
    let (triangles, scene) = (count(&parts), Scene { parts });
    let size = scene.bounds().map(|(low, high)| high - low).unwrap_or_default();
    if !scene
        .parts
        .iter()
        .flat_map(|part| &part.mesh.positions)
        .all(|p| p.coords.norm_squared().is_finite())
    {
        return Err(error(
            format!("{out} would be too large for a mesh file's numbers"),
            "choose a smaller --depth or --scale",
        ));
    }
    timed("write", || write(scene, format, &args))?;

    let depth = depth.map_or(String::new(), |depth| format!(", depth {depth}"));
    say(format!(
        "{out}: {triangles} triangles, {:.3} × {:.3} × {:.3}{depth}",
        size.x, size.y, size.z
    ));
    Ok(())
}

fn count(parts: &[Part]) -> usize {
    parts.iter().map(|part| part.mesh.triangles.len()).sum()
}

fn displaced(scene: Scene, budget: usize, midlevel: f32) -> Vec<Part> {
    let Scene { parts } = scene;
    let reliefs = parts.iter().map(|part| part.material.relief.as_ref());
    let reliefs: Vec<_> = reliefs
        .map(|relief| relief.map(|r| (Mips::new(&r.heights.grid, r.heights.sampler), r.depth)))
        .collect();
    let coarse = parts.iter().zip(&reliefs).map(|(part, relief)| {
        (
            &part.mesh,
            relief.as_ref().map(|&(ref heights, depth)| Displacement { heights, depth, midlevel }),
        )
    });
    let fine = displace_parts(&coarse.collect::<Vec<_>>(), budget);
    let rebuild = |(part, Displaced { mesh, tessellation }): (Part, _)| Part {
        mesh,
        colour_uvs: tessellation.extend(&part.colour_uvs),
        colours: tessellation.extend(&part.colours),
        material: part.material,
    };
    parts.into_iter().zip(fine).map(rebuild).collect()
}

/// GLB keeps the parts and their colours. The other formats hold one bare mesh.
fn write(scene: Scene, format: MeshFormat, args: &Args) -> anyhow::Result<()> {
    if format == MeshFormat::Glb {
        let document = scene_to_gltf(scene)?;
        return Ok(output::write_with(&args.out, |file| document.write(Container::Glb, file))?);
    }
    let mut whole = Mesh::default();
    for Part { mut mesh, .. } in scene.parts {
        mesh.uvs.resize(mesh.positions.len(), Default::default());
        mesh.tangents.clear();
        whole.append(&mesh);
    }
    Ok(output::write_with(&args.out, |file| write_mesh(&whole, format, file))?)
}
