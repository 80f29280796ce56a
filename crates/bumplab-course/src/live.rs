//! The live figures: which step has which, and what its editor holds.

use bumplab_render::Shot;
use bumplab_render::Technique::{Displace, Normal, Parallax, Texture};
use bumplab_scene::{Map, Material, Part, Role, Scene};
use bumplab_viewer::figures::{self, BesideDomes, LiveFigure, Setup};
use bumplab_viewer::{Exhibit, MapNames};
use mesh::{Mesh, shapes};
use nalgebra::Vector3;

use crate::{bricks, source};

const SHAPES: [&str; 5] = ["Plane", "Cube", "Sphere", "Mirrored sphere", "Torus"];
const TEXELS: usize = 320;
/// From the mortar to the proudest brick, as a share of the wall's width.
const DEPTH: f32 = 0.03;

/// A step's live figure, and the formula that the reader edits under it.
pub struct Experiment {
    pub figure: LiveFigure,
    /// In HTML.
    pub caption: &'static str,
    /// The step whose WGSL file holds the formula.
    pub step: &'static str,
    /// The first and the last function in the editor, or `None` for the whole file.
    functions: Option<[&'static str; 2]>,
}

impl Experiment {
    /// The one of a step, if it has one.
    pub fn of(step: &'static str) -> Option<Self> {
        let whole = |figure, caption| Self { figure, caption, step, functions: None };
        let shape = |name, techniques, switches| {
            let shape = SHAPES.iter().position(|&other| other == name).expect("a shape's name");
            figures::shape(Setup { shapes: &SHAPES, shape, techniques, switches })
        };
        let lit_domes = || figures::domes(light::LIGHT, BesideDomes::FlatPlane);
        Some(match step {
            "encode" => whole(
                figures::directions(),
                "Every direction that faces you, in the colour that <code>encode</code> gives it. \
                 x runs to the right, and y down. Drag the ring to read one.",
            )
            .only(["encode", "encode"]),
            "genmap" => whole(
                figures::domes(Vector3::new(0.5, -0.5, 0.8), BesideDomes::NormalMap),
                "Left of the divider is the normal map. Right of it is a flat plane that is lit \
                 with that map. Drag the light or the divider.",
            ),
            "light" => whole(
                lit_domes(),
                "Drag the light. Left of the divider is the same plane with its true normal. With \
                 green flipped, the domes are lit from the wrong side as the light goes up and down.",
            ),
            "sweep" => Self {
                step: "light",
                ..whole(
                    lit_domes(),
                    "Sweep the light by hand, from left to right and then from top to bottom. \
                     Flip green, and only one of the two sweeps goes wrong.",
                )
            },
            "height" => whole(
                figures::slopes(DEPTH),
                "One wall in three bands: its heights, the normals that they give, and those \
                 normals lit. Here y runs up. Drag the light, and change the depth.",
            )
            .only(["gradient", "normal_from_slope"]),
            "noise" => whole(
                figures::disc(),
                "Your GPU works out every pixel afresh, many times a second. With the sine hash its \
                 rock may not be the one above. Choose the integer hash to see \
                 <code>integer_hash</code> and <code>scramble</code> at work: every GPU then draws \
                 the same rock, the one for a seed of 1.",
            ),
            "mesh" => whole(
                shape("Mirrored sphere", [Normal, Normal], &["frames"]),
                "Drag the shape to turn it, and zoom in. Each vertex has a red tangent, a green \
                 bitangent and a blue normal. The left side wears the bricks mirrored, so its \
                 tangents point the other way, and its handedness is −1. Wireframe draws the \
                 triangles' edges, and a torus is a ring. Parallax, displacement and tessellation \
                 come in steps 14 and 15.",
            )
            .only(["bitangent", "bitangent"]),
            "shade" => whole(
                shape("Torus", [Texture, Normal], &["tangent-space"]),
                "Drag the shape, the divider or the light. The right side carries each normal out \
                 with <code>to_world</code>, and the left carries the light in with \
                 <code>to_tangent</code>. Give both the normal map, and they agree. Then ignore the \
                 frame: every brick is lit as if it faced the same way, and the shape goes flat. \
                 Parallax, displacement and tessellation come in the next two steps.",
            ),
            "parallax" => whole(
                shape("Cube", [Normal, Parallax], &["shadows"]),
                "Turn a face until you look along it. On the right the bricks hide the mortar. Add \
                 depth and take away steps, and the rays begin to miss their corners.",
            ),
            "displace" => whole(
                shape("Sphere", [Parallax, Displace], &[]),
                "Look at the outline: only the right one has bricks in it. Turn on the wireframe \
                 and lower the tessellation to see what that costs.",
            ),
            _ => return None,
        })
    }

    fn only(self, functions: [&'static str; 2]) -> Self {
        Self { functions: Some(functions), ..self }
    }

    /// The text in the editor. Panics if the step's file lacks one of its functions.
    pub fn formula(&self) -> String {
        let file = bumplab_viewer::step_wgsl(self.step);
        let Some(names) = self.functions else { return file };
        let [first, last] = names.map(|name| {
            source::function(&file, name).unwrap_or_else(|| {
                panic!("{}.wgsl has no function `{name}`: rename it in crates/bumplab-course/src/live.rs too", self.step)
            })
        });
        file[first.whole.start..last.whole.end].into()
    }
}

/// The brick shapes that the figures share, as blocks of HTML.
pub fn brick_shapes() -> String {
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
    let sphere = |rings, u_of: fn(f32) -> f32| {
        let mut sphere = shapes::sphere(rings);
        sphere.uvs.iter_mut().for_each(|uv| *uv = [2.0 * u_of(uv.x), 2.0 * uv.y].into());
        sphere
    };
    // u is 1 on the meridian that faces +z. Few rings leave room to see each frame.
    let mirrored = sphere(16, |u| (u - 1.0).abs()).with_frames();
    let meshes = [shapes::plane(), shapes::cube(), sphere(24, |u| u), mirrored, shapes::torus(24)];
    let scenes = meshes.map(walled);
    let shapes = scenes.each_ref().map(|scene| Exhibit { scene, shot: Shot::of(scene, [1, 1]) });
    let bricks = || "the course's bricks".to_owned();
    let names =
        MapNames { colour: bricks(), normal: String::new(), height: bricks(), sample: true };
    bumplab_viewer::scene_blocks(&shapes, &names)
        .expect("the bricks are small enough for any browser")
}
