//! The page's live figures.

use bumplab_render::Shot;
use bumplab_render::Technique::{Displace, Normal, Parallax, Texture};
use bumplab_scene::{Map, Material, Part, Role, Scene};
use bumplab_viewer::figures::{self, Setup};
use bumplab_viewer::{Exhibit, MapNames};
use mesh::{Mesh, shapes};

use crate::bricks;

const SHAPES: [&str; 4] = ["Plane", "Cube", "Sphere", "Torus"];
const TEXELS: usize = 320;
/// From the mortar to the proudest brick, as a share of the wall's width.
const DEPTH: f32 = 0.03;

/// The HTML of the live figure that follows a step's lesson, if it has one.
pub fn figure(step: &str) -> Option<String> {
    let shape = |name, techniques, switches, caption| {
        let shape = SHAPES.iter().position(|&other| other == name)?;
        Some(figures::shape(Setup { shapes: &SHAPES, shape, techniques, switches }, caption))
    };
    match step {
        "light" => Some(figures::domes(
            light::LIGHT,
            "Drag the light. Left of the divider is the same plane with its true normal. \
             With green flipped, the domes are lit from the wrong side as the light goes up and down.",
        )),
        "noise" => Some(figures::disc(
            "Your GPU works out every pixel afresh, many times a second. With the sine hash its \
             rock may not be the one above. With the integer hash, every GPU draws the same rock: \
             the one for a seed of 1.",
        )),
        "mesh" => shape(
            "Sphere",
            [Texture, Normal],
            &["frames"],
            "Drag the shape to turn it, and zoom in. Each vertex has a red tangent, a green \
             bitangent and a blue normal. The tangents follow the rows of bricks. Wireframe draws \
             the triangles' edges, and a torus is a ring. Parallax, displacement and tessellation \
             come in steps 14 and 15.",
        ),
        "shade" => shape(
            "Torus",
            [Texture, Normal],
            &[],
            "Drag the shape, the divider or the light. Then ignore the frame: every brick is lit \
             as if it faced the same way, and the shape goes flat. Parallax, displacement and \
             tessellation come in the next two steps.",
        ),
        "parallax" => shape(
            "Cube",
            [Normal, Parallax],
            &["shadows"],
            "Turn a face until you look along it. On the right the bricks hide the mortar. Add \
             depth and take away steps, and the rays begin to miss their corners.",
        ),
        "displace" => shape(
            "Sphere",
            [Parallax, Displace],
            &[],
            "Look at the outline: only the right one has bricks in it. Turn on the wireframe and \
             lower the tessellation to see what that costs.",
        ),
        _ => None,
    }
}

/// What the live figures need once in the page: styles, data and scripts.
pub fn assets() -> String {
    let colour = Map::new(bricks::colour(TEXELS));
    // Heights that fit in 16 bits take half the room.
    let heights =
        Map::new(bricks::height(TEXELS).map(|height| (height * 65535.0).round() / 65535.0));
    let walled = |mesh: Mesh| {
        let depth = DEPTH * mesh::texture_width([&mesh]).unwrap_or(1.0);
        let material = Material { depth, double_sided: mesh.open_edges() > 0, ..Material::white() }
            .with(Role::Colour, colour.clone())
            .with(Role::Height, heights.clone());
        Scene { parts: vec![Part::new(mesh, material)] }
    };
    let mut sphere = shapes::sphere(24);
    sphere.uvs.iter_mut().for_each(|uv| *uv *= 2.0);
    let scenes = [shapes::plane(), shapes::cube(), sphere, shapes::torus(24)].map(walled);
    let shapes = scenes.each_ref().map(|scene| Exhibit { scene, shot: Shot::of(scene, [1, 1]) });
    let bricks = || "the course's bricks".to_owned();
    let names =
        MapNames { colour: bricks(), normal: String::new(), height: bricks(), sample: true };
    bumplab_viewer::assets(&shapes, &names).expect("the bricks are small enough for any browser")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn six_steps_have_a_live_figure_and_all_of_them_fit_in_700_kb() {
        let figures: Vec<_> =
            crate::steps::STEPS.iter().filter_map(|step| figure(step.name)).collect();
        assert_eq!(figures.len(), 6);
        assert!(figures.concat().len() + assets().len() < 700_000);
    }
}
