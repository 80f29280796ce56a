//! This step's own results, pinned.

use encode::{decode, encode};
use gfx::{Canvas, to_rgb};
use nalgebra::Vector3;

#[test]
fn colours() {
    let normals = [
        [0.0, 0.0, 1.0],
        [1.0, 0.0, 0.0],
        [0.0, -1.0, 0.0],
        [0.6, 0.0, 0.8],
        [-0.36, 0.48, 0.8],
        [0.8, -0.48, 0.36],
    ];
    let line = |normal: [f32; 3]| {
        let colour = to_rgb(encode(normal.into()));
        let back = decode(Vector3::from(colour).cast());
        format!("{normal:?} -> {colour:?} -> {:?}", back.as_slice())
    };
    insta::assert_snapshot!("colours.txt", normals.map(line).join("\n"));
}

/// Every red and green beside one blue, as the colour of the unit normal that it stands for.
#[test]
fn normalised_colours() {
    let picture = Canvas::from_fn(256, 256, |red, green| {
        to_rgb(encode(*decode(Vector3::new(red as f32, green as f32, 200.0))))
    });
    insta::assert_snapshot!(
        "normalised-colours.png",
        bumplab_testkit::summary(picture.width(), picture.pixels())
    );
}
