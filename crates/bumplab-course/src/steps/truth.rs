//! The figures of step 16: each technique beside the ray cast, and the table of their errors.

use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::Scene;
use gfx::Canvas;
use mesh::shapes;
use nalgebra::{Point3, UnitVector3, Vector3};
use raster::{Camera, Lens};
use texture::{Mips, Sampler, srgb_to_linear};
use truth::{BaseShape, Pinhole, Surface, error_colour, error_map, mean_error};

use crate::step::{Output, Step, crate_file, formulas};
use crate::{BACKDROP, bricks};

pub const STEP: Step = Step {
    numbers: &[16],
    name: "truth",
    lesson: crate_file!("truth/README.md"),
    formulas: &[formulas!("truth/src/lib.rs": "clearance", "first_crossing")],
    make,
};

const SIZE: [usize; 2] = [208, 120];
const NAMES: [&str; 4] = ["texture", "normal", "parallax", "displace"];
const TO_LIGHT: Vector3<f32> = Vector3::new(-0.6, 0.45, 0.65);

/// A point of view: its file name, its heading in the table, and its camera.
struct Viewpoint(&'static str, &'static str, Pinhole);

/// One view in truth, and by each technique with its number of triangles.
struct Comparison {
    view: Viewpoint,
    truth: Canvas,
    tricks: Vec<(Canvas, usize)>,
}

fn make() -> Vec<Output> {
    let (plane, sphere) = rayon::join(on_the_plane, on_the_sphere);
    let mut outputs = vec![Output::text("16-errors.md", table(&plane, &sphere[0]))];
    for Comparison { view: Viewpoint(view, ..), truth, tricks } in plane.iter().chain(&sphere) {
        outputs.push(Output::film(format!("16-{view}-truth.png"), 1, &[truth.clone(), scale()]));
        for (name, (picture, _)) in NAMES.iter().zip(tricks) {
            let pair = [picture.clone(), error_map(picture, truth)];
            outputs.push(Output::film(format!("16-{view}-{name}.png"), 1, &pair));
        }
    }
    outputs
}

/// Each lens is long enough that the wall fills the picture.
fn on_the_plane() -> Vec<Comparison> {
    let tilted = |degrees: f32, focal_length| {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        Pinhole { eye: Point3::new(0.0, -sin, cos) * 4.0, target: Point3::origin(), focal_length }
    };
    let views = [
        Viewpoint("above", "From above", tilted(0.0, 12.0)),
        Viewpoint("45", "At 45°", tilted(45.0, 14.0)),
        Viewpoint("grazing", "At 75°", tilted(75.0, 22.0)),
    ];
    compare(BaseShape::Plane, &bricks::scene(shapes::plane(), 512, 0.02), views.into())
}

fn on_the_sphere() -> Vec<Comparison> {
    let camera = Pinhole {
        eye: Point3::new(-4.0, 0.0, 2.0),
        target: Point3::new(0.0, 0.62, 0.0),
        focal_length: 9.0,
    };
    compare(
        BaseShape::Sphere,
        &bricks::scene(shapes::sphere(48), 512, 0.02),
        vec![Viewpoint("sphere", "Sphere", camera)],
    )
}

fn compare(shape: BaseShape, scene: &Scene, views: Vec<Viewpoint>) -> Vec<Comparison> {
    let material = &scene.parts[0].material;
    let (relief, colours) =
        material.relief().zip(material.colour_map()).expect("bricks have both maps");
    let linear =
        |srgb: [u8; 3]| Vector3::from(srgb).map(|byte| srgb_to_linear(f32::from(byte) / 255.0));
    let colours = colours.grid.map(|[red, green, blue, _]| linear([red, green, blue]));
    let colours = [0, 1, 2]
        .map(|channel| Mips::new(&colours.map(|colour| colour[channel]), Sampler::default()));
    let heights = Mips::new(relief.heights.grid, Sampler::default());
    let surface = Surface { shape, heights: &heights, depth: relief.depth };
    let renderers = Renderer::for_each(scene, &Technique::ALL, 150_000);
    let compare_view = |view: Viewpoint| {
        let pinhole @ Pinhole { eye, target, focal_length } = view.2;
        let truth = pinhole.photograph(SIZE, 2, |ray| match surface.cast(eye, ray) {
            Some(hit) => {
                let colour = Vector3::from_fn(|channel, _| colours[channel].sample(hit.uv, 0.0));
                colour * light::brightness(UnitVector3::new_unchecked(hit.normal), TO_LIGHT)
            }
            None => linear(BACKDROP),
        });
        let camera =
            Camera { eye, target, up: Vector3::y(), lens: Lens::Perspective { focal_length } };
        let shot = Shot {
            to_light: TO_LIGHT,
            samples: 2,
            backdrop: BACKDROP,
            ..Shot::through(camera, SIZE)
        };
        let tricks =
            renderers.iter().map(|renderer| (renderer.draw(&shot), renderer.triangles())).collect();
        Comparison { view, truth, tricks }
    };
    views.into_iter().map(compare_view).collect()
}

/// The colours of the error maps, from 0 to 60 levels.
fn scale() -> Canvas {
    let [width, height] = SIZE;
    Canvas::from_fn(width, height, |x, y| {
        let on_bar = (8..width - 8).contains(&x) && y.abs_diff(height / 2) < 10;
        if on_bar {
            error_colour((x - 8) as f32 / (width - 16) as f32 * 60.0)
        } else {
            [70, 70, 84]
        }
    })
}

fn table(plane: &[Comparison], sphere: &Comparison) -> String {
    let all = || plane.iter().chain([sphere]);
    let headings: String = all().map(|comparison| format!(" {} |", comparison.view.1)).collect();
    let mut table = format!(
        "| Technique |{headings} Triangles: plane | Triangles: sphere |\n|---|{}\n",
        "--:|".repeat(6)
    );
    for (index, name) in NAMES.iter().enumerate() {
        let errors: String =
            all().map(|c| format!(" {:.1} |", mean_error(&c.tricks[index].0, &c.truth))).collect();
        table += &format!(
            "| {name} |{errors} {} | {} |\n",
            plane[0].tricks[index].1, sphere.tricks[index].1
        );
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_45_degrees_parallax_has_under_a_third_of_the_error_of_normal_mapping() {
        let Comparison { truth, tricks, .. } = &on_the_plane()[1];
        let [texture, normal, parallax] =
            [0, 1, 2].map(|index| mean_error(&tricks[index].0, truth));
        assert!(texture > normal && normal > 3.0 * parallax, "{texture} {normal} {parallax}");
    }

    #[test]
    fn only_displacement_gets_the_outline_of_the_sphere_right() {
        let Comparison { truth, tricks, .. } = &on_the_sphere()[0];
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
