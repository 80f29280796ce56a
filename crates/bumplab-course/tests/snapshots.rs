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
    integrate blend mikk gallery
}

/// The page's words are the lessons', and `course.rs` holds its bytes. This pins its outline.
#[test]
fn page() {
    let OutputData::Text(html) = bumplab_course::page().content else { panic!("the page is text") };
    let entry = |tag: &str| match tag.split_once(['>', '"'])? {
        ("h2", title) => Some(title.to_owned()),
        ("img src=", rest) => Some(format!("    {}", rest.split('"').next()?)),
        _ => None,
    };
    let outline: Vec<_> = html.split('<').filter_map(entry).collect();
    insta::assert_snapshot!("index.html", outline.join("\n"));
}
