//! A snapshot of every output that its step crate does not snapshot itself.

use bumplab_course::{OutputData, find_step};
use bumplab_testkit::{checksum, summary, workspace};

/// A diagram's checksum, and its words and numbers.
fn labels(svg: &str) -> String {
    let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    let texts: String = texts.map(|(_, text)| format!("{text}\n")).collect();
    format!("checksum {}\n{texts}", checksum(svg.as_bytes()))
}

fn snapshot_outputs(step: &str) {
    let own_snapshots = workspace().join("crates").join(step).join("tests/snapshots");
    for output in (find_step(step).unwrap().make)() {
        if !own_snapshots.join(format!("snapshots__{}.snap", output.name)).exists() {
            let text = match output.content {
                OutputData::Picture(canvas) => summary(canvas.width(), canvas.pixels()),
                OutputData::Text(svg) if output.name.ends_with(".svg") => labels(&svg),
                OutputData::Text(text) => text,
            };
            insta::assert_snapshot!(output.name, text);
        }
    }
}

macro_rules! one_test_each {
    ($($step:ident)*) => {$(
        #[test]
        fn $step() {
            snapshot_outputs(stringify!($step));
        }
    )*};
}

one_test_each! {
    gfx encode genmap tbn light sweep texture height noise mesh raster shade parallax displace truth
    integrate blend mikk rays bake occlusion roughness inflate gallery
}

/// The pages' words are the lessons', and `course.rs` holds their bytes. This pins their outline.
#[test]
fn page() {
    let entry = |tag: &str| match tag.split_once('"')? {
        ("h1 id=", rest) => Some(format!("    {}", rest.split_once('>')?.1)),
        ("img src=", rest) => Some(format!("        {}", rest.split('"').next()?)),
        _ => None,
    };
    let mut outline = Vec::new();
    for page in bumplab_course::pages() {
        let OutputData::Text(text) = page.content else { panic!("a page is text") };
        outline.push(page.name);
        outline.extend(text.split('<').filter_map(entry));
    }
    insta::assert_snapshot!("index.html", outline.join("\n"));
}
