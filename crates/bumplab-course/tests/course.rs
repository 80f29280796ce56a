//! `out/` is what the code makes, and the lessons and the page show all of it.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use bumplab_course::{Output, OutputData, STEPS, Step, page};
use bumplab_testkit::{read_png, workspace};

static MADE: LazyLock<Vec<(&Step, Vec<Output>)>> =
    LazyLock::new(|| STEPS.iter().map(|step| (step, (step.make)())).collect());

fn html() -> String {
    String::from_utf8(page().bytes().unwrap()).unwrap()
}

/// Whatever stands between `start` and the next quotation mark.
fn quoted<'a>(html: &'a str, start: &str) -> BTreeSet<&'a str> {
    html.split(start).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
fn out_is_fresh_and_small() {
    const MEND: &str = "run `cargo xtask review`, and then `cargo xtask review --accept`";
    let (out, page) = (workspace().join("out"), page());
    let outputs: Vec<_> = MADE.iter().flat_map(|(_, outputs)| outputs).chain([&page]).collect();
    let mut size = 0;
    for Output { name, content } in &outputs {
        let file =
            fs::read(out.join(name)).unwrap_or_else(|_| panic!("out/{name} is missing: {MEND}"));
        let fresh = match content {
            OutputData::Picture(canvas) => {
                read_png(&file).unwrap() == (canvas.width(), canvas.pixels().into())
            }
            OutputData::Text(text) => file == text.as_bytes(),
        };
        assert!(fresh, "out/{name} is stale: {MEND}");
        size += file.len();
    }
    assert!(size < 4_000_000, "out/ holds {size} bytes");
    for file in fs::read_dir(out).unwrap().flatten() {
        // File managers leave hidden files of their own.
        let name = file.file_name().into_string().unwrap();
        let makers = outputs.iter().filter(|output| output.name == name).count();
        assert!(makers == 1 || name.starts_with('.'), "{makers} steps make out/{name}");
    }
}

#[test]
fn the_page_shows_every_output_and_has_no_dead_link() {
    let html = html();
    let outputs = || MADE.iter().flat_map(|(_, outputs)| outputs);
    let made: BTreeSet<_> = outputs()
        .map(|output| output.name.as_str())
        .filter(|name| !name.ends_with(".md"))
        .collect();
    let (anchors, links): (BTreeSet<_>, BTreeSet<_>) =
        quoted(&html, "<a href=\"").into_iter().partition(|link| link.starts_with('#'));
    let files = &quoted(&html, "<img src=\"")
        | &links.into_iter().filter(|link| !link.starts_with("https://")).collect();
    assert_eq!(files.symmetric_difference(&made).collect::<Vec<_>>(), Vec::<&&str>::new());
    assert_eq!(
        anchors.iter().map(|link| &link[1..]).collect::<BTreeSet<_>>(),
        quoted(&html, "<section id=\"")
    );
}

#[test]
fn every_lesson_has_its_parts_and_quotes_its_tables() {
    for (step, outputs) in MADE.iter().filter(|(step, _)| !step.numbers.is_empty()) {
        for part in
            ["](../../out/", "\n## The formula", "\n## The mistake", "\n## Try it", "\n```rust\n"]
        {
            assert!(step.lesson.contains(part), "the lesson of {} lacks {part:?}", step.name);
        }
        assert!(!step.formulas.is_empty(), "{} shows no source", step.name);
        for output in outputs.iter().filter(|output| output.name.ends_with(".md")) {
            let OutputData::Text(table) = &output.content else {
                panic!("{} is no text", output.name)
            };
            assert!(
                step.lesson.contains(table),
                "crates/{}/README.md must quote out/{}:\n{table}",
                step.name,
                output.name
            );
        }
    }
}
