//! `bumplab render`.

use gfx::{Canvas, Rgb, to_byte};
use texture::Rows;
use texture::srgb_to_linear;

use crate::sandbox::Sandbox;

pub const BACKDROP: Rgb = [38, 40, 46];

pub fn save(
    sandbox: &Sandbox,
    name: &str,
    size: [usize; 2],
    colour: impl Fn(usize, usize) -> Rgb + Sync,
) {
    sandbox.write(name, Canvas::from_fn(size[0], size[1], colour).to_png().unwrap());
}

/// A square image whose texel number `i` is `texel(i)`.
fn save_rgba(sandbox: &Sandbox, name: &str, side: u32, texel: impl Fn(u32) -> [u8; 4]) {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(png::ColorType::Rgba);
    let texels: Vec<_> = (0..side * side).flat_map(texel).collect();
    encoder.write_header().unwrap().write_image_data(&texels).unwrap();
    sandbox.write(name, file);
}

/// hills.png: smooth heights that tile. dents.png: their inverse.
pub fn with_hills() -> Sandbox {
    let sandbox = Sandbox::new();
    let wave = |texels: usize| libm::sinf(texels as f32 / 64.0 * std::f32::consts::TAU);
    let level = |x, y| to_byte(127.5 + 80.0 * wave(x + y) + 47.0 * wave(2 * x) * wave(y));
    save(&sandbox, "hills.png", [128; 2], |x, y| [level(x, y); 3]);
    save(&sandbox, "dents.png", [128; 2], |x, y| [255 - level(x, y); 3]);
    sandbox
}

/// The pixels of `render LINE`, which is 96 pixels square unless it says otherwise.
pub fn render(sandbox: &Sandbox, line: &str) -> Vec<Rgb> {
    let size = if line.contains("--size") { "" } else { "--size 96" };
    sandbox.ok(&format!("render {line} {size} -o out.png"));
    sandbox.picture("out.png").1
}

pub fn apart(a: &[Rgb], b: &[Rgb]) -> f32 {
    a.iter().zip(b).map(|(a, b)| f32::from(a[0].abs_diff(b[0]))).sum::<f32>() / a.len() as f32
}

#[test]
fn every_shape_is_framed_and_wears_red_bricks() {
    let sandbox = Sandbox::new();
    for shape in ["plane", "sphere", "Cube", "torus"] {
        let pixels = render(&sandbox, shape);
        let on_border = |i: &usize| [i % 96, i / 96].iter().any(|at| [0, 95].contains(at));
        assert!((0..96 * 96).filter(on_border).all(|i| pixels[i] == BACKDROP), "{shape}");
        assert!(
            pixels.iter().filter(|[red, _, blue]| red / 3 > blue / 2).count() > 96 * 96 / 4,
            "{shape}"
        );
    }
}

#[test]
fn the_labs_map_is_found_to_be_green_down_and_lit_as_in_the_lab() {
    let sandbox = Sandbox::new();
    sandbox.write("domes.png", genmap::normal_map().to_png().unwrap());
    save(&sandbox, "white.png", [1; 2], |_, _| [255; 3]);
    // At this distance a 90° lens sees exactly the plane.
    let view = "--eye 0,0,1 --fov 90 --light 0,-0.3,0.8 --gloss 0 --samples 1 --size 128";
    let pixels = render(&sandbox, &format!("plane --normal domes.png --color white.png {view}"));
    for (i, [red, ..]) in pixels.into_iter().enumerate() {
        let normal = genmap::normal_at(i % 128, i / 128);
        let expected = 0.15 + 0.85 * ((0.3 * normal.y + 0.8 * normal.z) / 0.73_f32.sqrt()).max(0.0);
        assert!((srgb_to_linear(f32::from(red) / 255.0) - expected).abs() < 0.01, "pixel {i}");
    }
}

#[test]
fn either_kind_of_map_gives_the_same_picture_in_every_technique() {
    let sandbox = with_hills();
    sandbox.ok("normal hills.png --depth 6% -o normals.png");
    let smooth = render(&sandbox, "cube --height hills.png --technique texture");
    // Displaced, one picture is lit by its map and the other by its coarser triangles.
    for (technique, allowed) in [("normal", 1.0), ("parallax", 1.0), ("displace", 2.0)] {
        let with = |maps| {
            render(&sandbox, &format!("cube {maps} --technique {technique} --triangles 60000"))
        };
        let expected = with("--height hills.png --depth 6%");
        assert!(apart(&expected, &smooth) > 5.0, "{technique}");
        for maps in ["--normal normals.png", "--normal normals.png --height hills.png"] {
            assert!(
                apart(&with(maps), &expected) < allowed,
                "{technique} {maps}: {}",
                apart(&with(maps), &expected)
            );
        }
        let halved =
            [with("--normal normals.png --depth 3%"), with("--height hills.png --depth 3%")];
        assert!(apart(&halved[0], &halved[1]) < allowed, "{technique}");
        assert!(apart(&with("--height dents.png --invert --depth 0.12u"), &expected) < 0.05);
    }
}

#[test]
fn repeating_a_map_is_tiling_its_image() {
    let sandbox = with_hills();
    let hills = sandbox.picture("hills.png").1;
    save(&sandbox, "four.png", [256; 2], |x, y| hills[y % 128 * 128 + x % 128]);
    let tiled = render(&sandbox, "plane --height four.png --depth 8px");
    assert!(
        apart(&render(&sandbox, "plane --height hills.png --depth 8px --repeat 2"), &tiled) < 0.05
    );
}

#[test]
fn the_plane_takes_the_proportions_of_its_map() {
    let sandbox = Sandbox::new();
    save(&sandbox, "wide.png", [40, 10], |_, _| [255, 0, 0]);
    let pixels = render(&sandbox, "plane --color wide.png --eye 0,0,2 --fov 90 --samples 1");
    assert_eq!(pixels.iter().filter(|&&pixel| pixel != BACKDROP).count(), 48 * 12);
}

#[test]
fn a_sprite_is_cut_out_and_its_hidden_colour_never_shows() {
    let sandbox = Sandbox::new();
    let pictures = [0, 255].map(|hidden| {
        let texel = |i| if i % 8 < 4 { [200, 0, 0, 255] } else { [hidden, hidden, hidden, 0] };
        save_rgba(&sandbox, "sprite.png", 8, texel);
        render(&sandbox, "plane --color sprite.png --eye 0,0,1 --fov 90 --light 0,0,1 --gloss 0")
    });
    let outcome = sandbox.ok("render plane --height sprite.png --size 8 -o out.png");
    assert!(outcome.stdout.contains("8x8, normal"), "{}", outcome.stdout);
    assert_eq!(pictures[0], pictures[1]);
    assert_eq!([pictures[0][47], pictures[0][48]], [[200, 0, 0], BACKDROP]);
}

#[test]
fn a_logo_of_one_colour_stands_on_its_clear_ground() {
    let sandbox = Sandbox::new();
    for (ink, option) in [([0, 0, 0], ""), ([0, 0, 0], "--invert"), ([200, 30, 30], "")] {
        let texel = |i| [ink[0], ink[1], ink[2], if i % 16 < 8 { 255 } else { 0 }];
        save_rgba(&sandbox, "logo.png", 16, texel);
        let line = format!(
            "displace plane --height logo.png {option} --depth 0.5u --triangles 5000 -o logo.glb"
        );
        let printed = sandbox.ok(&line).stdout;
        assert!(printed.contains("2.000 × 2.000 × 0.500"), "{printed}");
    }
}

#[test]
fn the_broad_slopes_of_a_models_normal_map_do_not_bend_it() {
    let sandbox = Sandbox::new();
    sandbox.write("quad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
    // A roof with slopes of 0.75, which would be 0.375 high.
    save(&sandbox, "roof.png", [512; 2], |x, _| [if x < 256 { 51 } else { 204 }, 128, 230]);
    let printed =
        sandbox.ok("displace quad.obj --normal roof.png --triangles 20000 -o quad.stl").stdout;
    let thickness = printed.rsplit(" × ").next().and_then(|rest| rest.split_once(", depth"));
    assert!(thickness.unwrap().0.parse::<f32>().unwrap() < 0.02, "{printed}");
    assert!(
        sandbox
            .ok("render quad.obj --normal roof.png --depth 1% --size 8 -o out.png")
            .stdout
            .contains("8x8, normal")
    );
}

#[test]
fn the_sheet_holds_each_technique_above_a_label() {
    let sandbox = with_hills();
    let line = "torus --height hills.png --triangles 20000 --technique";
    let sheet = render(&sandbox, &format!("{line} all --size 240x208"));
    for (number, technique) in ["texture", "normal", "parallax", "displace"].into_iter().enumerate()
    {
        let rows = sheet.chunks(240).skip(number / 2 * 104).take(104);
        let cell: Vec<_> = rows.flat_map(|row| &row[number % 2 * 120..][..120]).copied().collect();
        let (panel, label) = cell.split_at(120 * 80);
        assert_eq!(panel, render(&sandbox, &format!("{line} {technique} --size 120x80")));
        assert!(label.iter().filter(|[red, ..]| *red > 128).count() > 50);
    }
    assert_eq!(render(&sandbox, &format!("{line} all --size 1x3")).len(), 3);
}

#[test]
fn an_animation_has_its_frames_and_they_differ() {
    let sandbox = Sandbox::new();
    for shape in ["plane", "cube"] {
        sandbox.ok(&format!("render {shape} --frames 3 --size 32 -o film.png"));
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(sandbox.read("film.png"))).read_info().unwrap();
        assert_eq!(reader.info().animation_control.unwrap().num_frames, 3);
        let frames = [(); 3].map(|()| {
            let mut frame = vec![0; 32 * 32 * 3];
            reader.next_frame(&mut frame).unwrap();
            frame
        });
        assert!(frames[0] != frames[1] && frames[1] != frames[2]);
    }
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let with = |threads| {
        render(
            &sandbox,
            &format!(
                "torus --technique all --shadows --samples 9 --size 301x203 --threads {threads}"
            ),
        )
    };
    let alone = with(1);
    assert!(alone == with(2) && alone == with(7));
}

#[test]
fn mistakes_are_named_and_leave_no_file() {
    let sandbox = with_hills();
    sandbox.write("domes.png", genmap::normal_map().to_png().unwrap());
    sandbox.write("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    for (code, line, words) in [
        (2, "teapot", "neither a built-in shape nor a model"),
        (2, "hills.png --color hills.png", "give an image as its --height"),
        (2, "cube --eye 1,2", "three numbers"),
        (2, "cube --eye 0,0,0", "very point"),
        (2, "cube --light 0,0,0", "no direction"),
        (2, "cube --light nan,0,1", "three numbers"),
        (2, "cube --size 40000x1", "at most 32768"),
        (2, "cube --samples 0", "--samples"),
        (2, "cube --background red", "hexadecimal"),
        (1, "cube --height missing.png", "missing.png"),
        (1, "cube --height domes.png", "--normal domes.png"),
        (1, "cube --normal hills.png", "bumplab normal hills.png"),
        (1, "bare.obj --height hills.png", "no texture coordinates"),
    ] {
        let outcome = sandbox.exits(code, &format!("render {line} -o out.png"));
        assert!(outcome.stderr.contains(words), "{line}: {}", outcome.stderr);
        assert!(!sandbox.path("out.png").exists());
    }
    sandbox.exits(2, "render cube -o out.gif");
    sandbox.exits(2, "render cube --frames 2 -o out.tga");
}

#[test]
fn a_map_is_not_replaced_by_its_own_picture() {
    let sandbox = with_hills();
    let before = sandbox.read("hills.png");
    let outcome = sandbox.run(&["render", "plane", "--height", "hills.png", "-o", "./hills.png"]);
    assert!(outcome.code != Some(0) && outcome.stderr.contains("--force"), "{outcome:?}");
    assert_eq!(sandbox.read("hills.png"), before);
}

#[test]
fn an_empty_picture_comes_with_a_warning() {
    let outcome = Sandbox::new().ok("render sphere --eye 0,0,0.5 --size 16 -o out.png");
    assert!(outcome.stderr.contains("inside"), "{}", outcome.stderr);
}

#[test]
fn an_exr_holds_linear_light() {
    let sandbox = Sandbox::new();
    sandbox.ok("render sphere --size 16 --background 808080 -o ball.exr");
    let [red, ..] = bumplab_files::images::read(&sandbox.path("ball.exr")).unwrap().at(0, 0);
    assert!((red - 0.2159).abs() < 1e-4, "{red}");
}
