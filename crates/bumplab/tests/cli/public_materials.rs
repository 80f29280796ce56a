//! Occlusion from the height maps of real materials.

use bumplab_files::images;
use bumplab_testkit::shared;
use nalgebra::Vector3;
use texture::{Grid, Wrap, bilinear};

/// Each material's heights and its published occlusion, and the depth that fits them as a share of
/// the width.
fn materials() -> [(Grid<f32>, Grid<f32>, f32); 2] {
    let read = |name: &str| {
        let image = images::read(&shared(&format!("data/materials/{name}.jpg"))).unwrap();
        image.to_grid(|[grey, ..]| grey).unwrap()
    };
    let bricks = |map: &str| read(&format!("Bricks102/Bricks102_1K-JPG_{map}"));
    [
        (bricks("Displacement"), bricks("AmbientOcclusion"), 0.02),
        (read("Rock058/displacement"), read("Rock058/ao"), 0.05),
    ]
}

fn ours(heights: &Grid<f32>, depth: f32) -> Grid<f32> {
    occlusion::fast::occlusion(heights, depth, [Wrap::Repeat; 2])
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_occlusion_follows_the_published_maps() {
    let centred = |map: &Grid<f32>| {
        let values = || map.texels().iter().map(|&value| f64::from(value));
        let mean = values().sum::<f64>() / map.texels().len() as f64;
        values().map(|value| value - mean).collect::<Vec<_>>()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for (heights, published, share) in materials() {
        let open = ours(&heights, share * heights.width() as f32);
        let (a, b) = (centred(&open), centred(&published));
        let correlation = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();
        println!("correlation {correlation:.3}");
        assert!(correlation >= 0.9, "{correlation}");
    }
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_occlusion_is_the_share_of_rays_that_escape() {
    const POINTS: usize = 200;
    const RAYS: usize = 1500;
    for (heights, _, share) in materials() {
        let (width, height) = (heights.width(), heights.height());
        let depth = share * width as f32;
        let open = ours(&heights, depth);
        let ground = |at: Vector3<f32>| {
            let texel = |right, down| {
                let column = Wrap::Repeat.index(at.x.floor() as isize + right, width);
                heights.get(column, Wrap::Repeat.index(at.y.floor() as isize + down, height))
            };
            let square = [[texel(0, 0), texel(1, 0)], [texel(0, 1), texel(1, 1)]];
            depth * bilinear(square, at.x - at.x.floor(), at.y - at.y.floor())
        };
        let errors = (0..POINTS).map(|point| {
            let (x, y) = (point * 389 % width, point * 613 % height);
            let start = Vector3::new(x as f32, y as f32, depth * heights.get(x, y));
            let escapes = |ray: &usize| {
                let radius = ((*ray as f32 + 0.5) / RAYS as f32).sqrt();
                let (sin, cos) = libm::sincosf(*ray as f32 * 2.399_963);
                let along = Vector3::new(cos, sin, (1.0 - radius * radius).sqrt() / radius);
                let path = (1..).map(|step| start + along * (0.25 * step as f32));
                path.take_while(|at| at.z < depth).all(|at| at.z > ground(at))
            };
            (open.get(x, y) - (0..RAYS).filter(escapes).count() as f32 / RAYS as f32).abs()
        });
        let mean = errors.sum::<f32>() / POINTS as f32;
        println!("{mean:.4} from the rays");
        assert!(mean < 0.005, "{mean}");
    }
}
