//! Pictures that are easy to misjudge.

use bumplab_maps::Precision::Eight;
use texture::Rows;

use super::fixtures::*;
use super::repair;
use crate::sandbox::Sandbox;

#[test]
fn painted_steep_and_atlas_maps_have_no_fault_and_fix_leaves_them() {
    let maps = [
        "pixel_art.png",
        "steep_bevel.png",
        "gutter_grey.png",
        "gutter_black.jpg",
        "blue255.png",
        "mixed_green.png",
    ];
    let sandbox = cases(&[&maps[..], &["knurl_height.png"]].concat());
    sandbox.ok("normal knurl_height.png");
    let before = sandbox.files();
    for name in maps.into_iter().chain(["knurl_normal.png"]) {
        let report = report(&sandbox, &format!("{name} --green up --fix"));
        assert!(faults(&report).is_empty(), "{report}");
        assert!(report["summary"].as_str().unwrap().contains("tangent-space"), "{report}");
    }
    assert!(sandbox.files() == before);
}

#[test]
fn what_cannot_be_seen_or_settled_is_a_note() {
    let sandbox = cases(&["blue255.png", "mixed_green.png"]);
    assert_eq!(report(&sandbox, "blue255.png")["notes"][0]["code"], "missing-blue");
    let mixed = report(&sandbox, "mixed_green.png");
    assert_eq!(
        (&mixed["green"], &mixed["notes"][0]["code"]),
        (&"unknown".into(), &"mixed-green".into())
    );
}

#[test]
fn occlusion_in_blue_is_found_and_given_up_only_in_a_copy() {
    let sandbox = cases(&["labpbr_n.png", "good.png"]);
    let before = sandbox.files();
    assert_eq!(faults(&report(&sandbox, "labpbr_n.png --fix")), ["missing-blue"]);
    sandbox.exits(1, "convert labpbr_n.png --normalize -o labpbr_n.png --force");
    assert!(sandbox.files() == before);
    let copy = repair(&sandbox, "labpbr_n.png");
    assert!(angles(&load(&sandbox, &copy), &flipped(&load(&sandbox, "good.png"))).0 < 0.3);
}

#[test]
fn a_noisy_gutter_stays_out_of_a_smaller_map() {
    let sandbox = cases(&["gutter_black.jpg"]);
    sandbox.ok("convert gutter_black.jpg --size 32x32 -o small.png");
    assert!(sandbox.picture("small.png").1.iter().all(|&[.., blue]| blue > 128));
}

#[test]
fn maps_named_for_other_things_give_no_normal_map_and_no_fault() {
    let sandbox = cases(&["names"]);
    sandbox.ok("check names");
    assert_eq!(sandbox.ok("normal names -o out").stdout.lines().count(), 1);
}

#[test]
fn heights_in_red_alone_are_heights() {
    let sandbox = cases(&["red_height.exr"]);
    sandbox.ok("normal red_height.exr --depth 16px -o n.png");
    let (width, pixels) = sandbox.picture("n.png");
    let middle = pixels[pixels.len() / 2 + width / 2];
    assert!(
        middle.iter().zip([70, 128, 242]).all(|(got, ramp)| got.abs_diff(ramp) <= 1),
        "{middle:?}"
    );
}

#[test]
fn an_image_that_cannot_be_read_is_mentioned() {
    let sandbox = cases(&["good.png"]);
    sandbox.write("wall_normal.KTX2", "");
    for command in ["check .", "convert . --to-green up"] {
        assert!(sandbox.ok(command).stderr.contains("wall_normal.KTX2 is KTX2"));
    }
}

#[test]
fn the_frames_of_an_animation_share_one_depth() {
    let (sandbox, photo) = (Sandbox::new(), photo());
    // The right half of the second frame is plain, so alone it would get a greater depth.
    let frame = |number, x, y| {
        let [red, green, blue, _] = photo.at(if number == 1 && x > 90 { 90 } else { x }, y);
        [red, green, blue, f32::from(y > 3)]
    };
    save(&sandbox, "sheet.png", &image([256, 128], Eight, |x, y| frame(x / 128, x % 128, y)));
    for number in 0..2 {
        let name = format!("walk/walk_{number}.png");
        save(&sandbox, &name, &image([128, 128], Eight, |x, y| frame(number, x, y)));
    }
    let depths = |command: &str| -> Vec<String> {
        let printed = sandbox.ok(command).stdout;
        printed.split("depth ").skip(1).map(|rest| rest.split(',').next().unwrap().into()).collect()
    };
    assert_ne!(
        depths("normal walk/walk_0.png -o a.png"),
        depths("normal walk/walk_1.png -o a.png")
    );
    let shared = depths("normal sheet.png --cell 128x128").concat();
    assert_eq!(depths("normal walk -o out"), [&*shared; 2]);
}
