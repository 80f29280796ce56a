//! The figures of step 16: each technique beside the ray cast, and the table of their errors.

mod comparison;

use comparison::{Comparison, SIZE, Viewpoint, compare};
use gfx::Canvas;
use mesh::shapes;
use nalgebra::{Point3, Vector3};
use texture::{Grid, Mips, Sampler};
use truth::{BaseShape, Pinhole, Surface, error_colour, error_map, mean_error};

use crate::lettering::scale;
use crate::quote::Quote;
use crate::sketch::tiled;
use crate::step::{Output, Step, crate_file, formulas};
use crate::{BACKDROP, bricks};

pub const STEP: Step = Step {
    numbers: &[16],
    name: "truth",
    lesson: crate_file!("truth/README.md"),
    formulas: &[formulas!("truth/src/lib.rs": "clearance", "first_crossing")],
    make,
};

/// Depths, as shares of the texture's width.
const BRICK_DEPTH: f32 = 0.02;
const PLASTER_DEPTH: f32 = 0.0015;
const TEXELS: usize = 512;
const TO_LIGHT: Vector3<f32> = Vector3::new(-0.6, 0.45, 0.65);
/// The techniques, as their files name them.
const NAMES: [&str; 4] = ["texture", "normal", "parallax", "displace"];

fn make() -> Vec<Output> {
    let ((plaster, circling), (plane, sphere)) = rayon::join(
        || (on_plaster(), under_a_circling_light()),
        || (on_the_plane(), on_the_sphere()),
    );
    let frames: Vec<_> = circling.iter().map(four_panels).collect();
    let mut outputs = vec![Output::film("16-moving-light.png", 3, &frames)];
    let mut table = String::from(
        "| View | Texture only | Normal | Parallax | Displaced |\n|---|--:|--:|--:|--:|\n",
    );
    let mut row = |heading: &str, cells: [String; 4]| {
        table += &format!("| {heading} | {} |\n", cells.join(" | "));
    };
    let mean = |index: usize| circling.iter().map(|c| c.errors()[index]).sum::<f64>();
    row("Moving light", [0, 1, 2, 3].map(|i| format!("{:.1}", mean(i) / circling.len() as f64)));
    for (view, heading, comparison, shown) in [
        ("shallow", "Shallow, at 45°", &plaster, 2),
        ("above", "From close above", &plane[0], 4),
        ("45", "At 45°", &plane[1], 4),
        ("grazing", "At 75°", &plane[2], 4),
        ("sphere", "Ball", &sphere, 4),
    ] {
        row(heading, comparison.errors().map(|error| format!("{error:.1}")));
        let Comparison { truth, tricks } = comparison;
        let key = scale(SIZE, &["0", "20", "40", "60"], |share| error_colour(60.0 * share));
        outputs.push(Output::film(format!("16-{view}-truth.png"), 1, &[truth.clone(), key]));
        for (name, (picture, _)) in NAMES.iter().zip(tricks).take(shown) {
            let pair = [picture.clone(), error_map(picture, truth)];
            outputs.push(Output::film(format!("16-{view}-{name}.png"), 1, &pair));
        }
    }
    for (heading, comparison) in [("Triangles, wall", &plane[0]), ("Triangles, ball", &sphere)] {
        row(heading, [0, 1, 2, 3].map(|index| comparison.tricks[index].1.to_string()));
    }
    outputs.push(Output::text("16-errors.md", table));
    outputs
}

pub fn quotes() -> Vec<Quote> {
    let grey = Mips::new(&Grid::from_fn(2, 2, |_, _| 0.5), Sampler::default());
    let floor = Surface { shape: BaseShape::Plane, heights: &grey, depth: 0.2 };
    let [pixel, truth] = [[200, 100, 90], [194, 100, 93]].map(|rgb| Canvas::new(1, 1, rgb));
    vec![
        Quote::number("brick-depth", 100.0 * BRICK_DEPTH, 2),
        Quote::number("plaster-depth", 100.0 * PLASTER_DEPTH, 2),
        Quote::number("clearance", floor.clearance(Point3::new(0.0, 0.0, -0.03)), 3),
        Quote::number("pixel-error", mean_error(&pixel, &truth) as f32, 2),
    ]
}

/// A camera that looks at the plane from `degrees` off its normal.
fn tilted(degrees: f32, distance: f32, focal_length: f32) -> Pinhole {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Pinhole { eye: Point3::new(0.0, -sin, cos) * distance, target: Point3::origin(), focal_length }
}

/// From above, at 45° and at 75°. Each lens is long enough that the wall fills the picture.
fn on_the_plane() -> Vec<Comparison> {
    let views = [(0.0, 12.0), (45.0, 14.0), (75.0, 22.0)].map(|(degrees, lens)| Viewpoint {
        camera: tilted(degrees, 4.0, lens),
        to_light: TO_LIGHT,
    });
    compare(BaseShape::Plane, &bricks::scene(shapes::plane(), TEXELS, BRICK_DEPTH), &views)
}

fn on_plaster() -> Comparison {
    let to_light = Vector3::new(-0.6, 0.78, 0.13).normalize();
    let view = Viewpoint { camera: tilted(45.0, 4.0, 14.0), to_light };
    let plaster = bricks::plaster(shapes::plane(), TEXELS, PLASTER_DEPTH);
    compare(BaseShape::Plane, &plaster, &[view]).remove(0)
}

/// The bricks from far above, under six lights.
fn under_a_circling_light() -> Vec<Comparison> {
    let views = [30.0_f32, 90.0, 150.0, 210.0, 270.0, 330.0].map(|degrees| {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        let to_light = Vector3::new(cos, sin, 0.6).normalize();
        Viewpoint { camera: tilted(0.0, 40.0, 120.0), to_light }
    });
    compare(BaseShape::Plane, &bricks::scene(shapes::plane(), TEXELS, BRICK_DEPTH), &views)
}

fn on_the_sphere() -> Comparison {
    let camera = Pinhole {
        eye: Point3::new(-4.0, 0.0, 2.0),
        target: Point3::new(0.0, 0.62, 0.0),
        focal_length: 9.0,
    };
    let ball = bricks::scene(shapes::sphere(48), TEXELS, BRICK_DEPTH);
    compare(BaseShape::Sphere, &ball, &[Viewpoint { camera, to_light: TO_LIGHT }]).remove(0)
}

/// The truth and normal mapping, over the errors of texture only and of normal mapping.
fn four_panels(Comparison { truth, tricks }: &Comparison) -> Canvas {
    let [texture, normal] = [0, 1].map(|index| error_map(&tricks[index].0, truth));
    let panels = tiled(2, &[truth.clone(), tricks[1].0.clone(), texture, normal]);
    Canvas::from_fn(panels.width(), panels.height(), |x, y| {
        if (SIZE[0] - 2..SIZE[0] + 2).contains(&x) { BACKDROP } else { panels.get(x, y) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_45_degrees_parallax_has_under_a_third_of_the_error_of_normal_mapping() {
        let [texture, normal, parallax, _] = on_the_plane()[1].errors();
        assert!(texture > normal && normal > 3.0 * parallax, "{texture} {normal} {parallax}");
    }

    #[test]
    fn normal_mapping_removes_most_error_on_shallow_bumps_and_under_every_light() {
        for comparison in under_a_circling_light().into_iter().chain([on_plaster()]) {
            let [texture, normal, ..] = comparison.errors();
            assert!(normal < texture / 4.0, "{texture} {normal}");
        }
    }

    #[test]
    fn only_displacement_gets_the_outline_of_the_sphere_right() {
        let Comparison { truth, tricks } = on_the_sphere();
        let wrong_side = |picture: &Canvas| {
            let pixels = picture.pixels().iter().zip(truth.pixels());
            pixels.filter(|&(&a, &b)| (a == BACKDROP) != (b == BACKDROP)).count()
        };
        let [texture, normal, parallax, displace] =
            [0, 1, 2, 3].map(|index| wrong_side(&tricks[index].0));
        // The outline crosses each column once, so these are its mean distances from the true one.
        let pixels = |count: usize| count as f32 / SIZE[0] as f32;
        assert!([texture, normal, parallax].iter().all(|&count| pixels(count) > 1.0));
        assert!(pixels(displace) < 0.25, "{displace}");
    }
}
