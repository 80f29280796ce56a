//! The files that the examples in the docs may use.

use bumplab_course::bricks;
use bumplab_files::images;
use bumplab_maps::Precision::Eight;
use gfx::{Canvas, to_byte, to_rgb};
use texture::{Green, Grid, Wrap};

use crate::sandbox::Sandbox;

const MODEL: &str = "mtllib model.mtl\nusemtl wall\n\
v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

/// A folder that holds them all.
pub fn samples() -> Sandbox {
    let (sandbox, heights) = (Sandbox::new(), bricks::height(128));
    let normals = |heights: &Grid<f32>, green: Green| {
        png(&height::normals(heights, 3.0, [Wrap::Repeat; 2])
            .map(|normal| to_rgb(encode::encode(green.orient(normal)))))
    };
    for name in ["wall_height.png", "textures/floor_height.png"] {
        sandbox.write(name, png(&heights.map(|height| [to_byte(height * 255.0); 3])));
    }
    // An image is known by its content, so a PNG can stand in for the photo.
    for name in ["wall_color.png", "photo.jpg"] {
        sandbox.write(name, png(&bricks::colour(128)));
    }
    sandbox.write("wall_normal.png", normals(&heights, Green::Up));
    sandbox.write("detail_normal.png", normals(&bricks::height(64), Green::Up));
    sandbox.write("textures/wall_normal.png", normals(&heights, Green::Up));
    sandbox.write("textures/roof_NormalDX.png", normals(&heights, Green::Down));
    sandbox.write(
        "sprites.png",
        png(&Grid::from_fn(64, 32, |x, y| [to_byte(genmap::normal_at(x, y).z * 255.0); 3])),
    );
    let hero = crate::pictures::image([256, 256], Eight, |x, y| {
        let (is_inside, brick) =
            (x.abs_diff(128) + y.abs_diff(128) < 120, heights.get(x / 2, y / 2));
        [brick, 0.5, 0.2, f32::from(is_inside)]
    });
    images::write(&sandbox.path("hero.png"), &hero).unwrap();
    for map in ["color", "normal", "height"] {
        sandbox
            .write(&format!("bricks/bricks_{map}.png"), sandbox.read(&format!("wall_{map}.png")));
    }
    for name in ["wall_roughness.png", "bricks/bricks_roughness.png"] {
        sandbox.write(name, png(&heights.map(|height| [to_byte(255.0 - height * 150.0); 3])));
    }
    sandbox.write("model.obj", MODEL);
    sandbox.write("model.mtl", "newmtl wall\nmap_Kd wall_color.png\nmap_Bump wall_height.png\n");
    sandbox.write("rock_high.ply", crate::bake::ply(&crate::bake::rock(24)));
    sandbox.write("rock_low.obj", crate::bake::obj(&[("", &crate::bake::ball(6))]));
    sandbox.ok("tangents model.obj -o model.glb");
    sandbox
}

fn png(grid: &Grid<gfx::Rgb>) -> Vec<u8> {
    Canvas::from_pixels(grid.width(), grid.height(), grid.texels().into()).to_png().unwrap()
}
