//! The figures of step 23: materials in the studio, and a floor whose bumps grow too small to see.

mod floor;

use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::{Map, Material, Part, Role, Scene, Shading, Texels};
use gfx::{Canvas, to_byte};
use mesh::shapes;
use nalgebra::Vector3;
use roughness::{DIELECTRIC, alpha, distribution, fresnel, roughened, spread, visibility};
use texture::{Grid, Wrap, lerp};

use crate::diagram::{AMBER, Diagram, INK, MUTED, SOLID, at, by, leaning};
use crate::quote::Quote;
use crate::sketch::{NORMAL, tiled};
use crate::step::{Output, Step, crate_file, formulas};
use crate::{BACKDROP, bricks};

pub const STEP: Step = Step {
    numbers: &[23],
    name: "roughness",
    lesson: crate_file!("roughness/README.md"),
    formulas: &[
        formulas!("roughness/src/lib.rs": "distribution", "visibility", "fresnel", "reflectance"),
        formulas!("roughness/src/toksvig.rs": "spread", "roughened"),
    ],
    make: || [vec![facets(), balls()], floor::outputs(), brick_balls()].concat(),
};

/// In linear light.
const GOLD: Vector3<f32> = Vector3::new(1.0, 0.766, 0.336);

pub fn quotes() -> Vec<Quote> {
    let (density, seen) = (distribution(1.0, alpha(0.5)), visibility(1.0, 1.0, alpha(0.5)));
    vec![
        Quote::number("facet-density", density, 2),
        Quote::number("facet-visibility", seen, 2),
        Quote::number("facet-highlight", density * seen * fresnel(DIELECTRIC, 1.0), 3),
        Quote::number("normal-spread", spread(0.96), 3),
        Quote::number("roughened", roughened(0.3, spread(0.96)), 2),
    ]
}

/// A surface under a microscope. Only the facets that face along the half vector glint.
fn facets() -> Output {
    const TILTS: [f32; 10] = [-25.0, 10.0, 30.0, -35.0, -10.0, 10.0, -30.0, 35.0, 10.0, 0.0];
    let mut diagram = Diagram::new(190.0);
    let mut corners = vec![at(10.0, 146.0)];
    for (facet, degrees) in TILTS.into_iter().enumerate() {
        corners.push(corners[facet] + by(32.0, 32.0 * libm::tanf(degrees.to_radians())));
    }
    diagram.fill(&[&corners[..], &[at(330.0, 182.0), at(10.0, 182.0)]].concat(), SOLID);
    for (facet, degrees) in TILTS.into_iter().enumerate() {
        let middle = corners[facet] + (corners[facet + 1] - corners[facet]) / 2.0;
        let glints = degrees == 10.0;
        diagram.line(&corners[facet..facet + 2], if glints { AMBER } else { MUTED });
        diagram.arrow(middle, middle + leaning(degrees, 22.0), if glints { AMBER } else { MUTED });
        if facet == 5 {
            diagram.vector(middle, leaning(-35.0, 100.0), "l", INK);
            diagram.vector(middle, leaning(55.0, 100.0), "eye", INK);
            diagram.vector(middle, leaning(degrees, 100.0), "half", AMBER);
        }
    }
    diagram.vector(at(26.0, 90.0), leaning(0.0, 56.0), "n", NORMAL);
    diagram.finish("23-facets.svg")
}

fn photograph(scene: &Scene, side: usize, technique: Technique) -> Canvas {
    Renderer::new(scene, technique).draw(&Shot { backdrop: BACKDROP, ..Shot::of(scene, [side; 2]) })
}

/// Red plastic above gold, from polished to matt.
fn balls() -> Output {
    let ball = |(colour, metallic), roughness| {
        let lit = Material { shading: Shading::Studio, colour, ..Material::default() };
        let parts = vec![Part::new(shapes::sphere(20), Material { metallic, roughness, ..lit })];
        photograph(&Scene { parts }, 104, Technique::Texture)
    };
    let rows = [(Vector3::new(0.4, 0.03, 0.02), 0.0), (GOLD, 1.0)]
        .map(|matter| [0.1, 0.3, 0.5, 0.7, 0.9].map(|roughness| ball(matter, roughness)));
    Output::picture("23-balls.png", tiled(5, rows.as_flattened()))
}

/// The course's bricks with a glaze and with gold leaf, and matt mortar between them.
fn brick_balls() -> Vec<Output> {
    const TEXELS: usize = 256;
    const DEPTH: f32 = 0.025;
    let (heights, colours) = (bricks::height(TEXELS), bricks::colour(TEXELS));
    let open = occlusion::fast::occlusion(&heights, DEPTH * TEXELS as f32, [Wrap::Repeat; 2]);
    let face = |x, y| (4.0 * heights.get(x, y) - 1.2).clamp(0.0, 1.0);
    let orm = Grid::from_fn(TEXELS, TEXELS, |x, y| {
        [open.get(x, y), lerp(1.0, 0.3, face(x, y)), face(x, y)].map(|share| to_byte(255.0 * share))
    });
    let orm = Map::new(Texels::Orm(orm.into()));
    let gilt = Grid::from_fn(TEXELS, TEXELS, |x, y| {
        if heights.get(x, y) > 0.2 { [255, 226, 157] } else { colours.get(x, y) }
    });

    let mut scene = bricks::scene(shapes::sphere(32), TEXELS, DEPTH);
    let material = scene.parts[0].material_mut();
    material.shading = Shading::Studio;
    material.maps.extend(Role::ORM.map(|role| (role, orm.clone())));
    let glazed = photograph(&scene, 224, Technique::Parallax);
    let material = scene.parts[0].material_mut();
    material.metallic = 1.0;
    material.maps.insert(Role::Colour, Map::new(gilt));
    let gilded = photograph(&scene, 224, Technique::Parallax);
    vec![Output::picture("23-glazed.png", glazed), Output::picture("23-gilded.png", gilded)]
}
