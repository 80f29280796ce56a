//! What the lessons say of the code, and of each other, is true.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use bumplab_course::{Output, STEPS, Step, quotes, stale_lessons};
use bumplab_practice::EXERCISES;
use bumplab_testkit::workspace;

const GLOSSARY: &str = include_str!("../src/glossary.md");

fn lessons() -> impl Iterator<Item = &'static Step> {
    STEPS.iter().filter(|step| !step.numbers.is_empty())
}

/// Each piece of `text` that stands between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

fn anchor(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

#[test]
fn every_quoted_number_is_the_codes_and_every_value_is_quoted() {
    let outputs: Vec<Output> = lessons().flat_map(|step| (step.make)()).collect();
    let stale: Vec<_> = stale_lessons(&outputs).unwrap().into_iter().map(|l| l.path).collect();
    assert_eq!(stale, [""; 0], "run `cargo xtask review`, and then `cargo xtask review --accept`");

    let tables = outputs.into_iter().map(|output| output.name).filter(|name| name.ends_with(".md"));
    let mut offered: Vec<_> = quotes().into_iter().map(|quote| quote.name).chain(tables).collect();
    offered.sort();
    let quoted = lessons().flat_map(|step| between(step.lesson, "<!--", "-->"));
    let quoted: BTreeSet<_> = quoted.filter(|name| !name.contains(' ')).collect();
    assert_eq!(offered, Vec::from_iter(quoted), "each needs a name of its own, and a lesson");
}

#[test]
fn links_to_the_glossary_and_the_gallery_lead_to_an_entry() {
    let terms: BTreeSet<_> = between(GLOSSARY, "\n## ", "\n").map(anchor).collect();
    let formulas = EXERCISES.iter().flat_map(|(_, formulas)| *formulas);
    let mistakes: BTreeSet<_> =
        formulas.flat_map(|formula| formula.exhibits()).map(|shown| anchor(shown.name)).collect();
    let all: String = lessons().map(|step| step.lesson).collect();
    for (text, start, entries) in [
        (&*all, "/glossary.md#", &terms),
        (&all, "/gallery.md#", &mistakes),
        (GLOSSARY, "](#", &terms),
    ] {
        let links: Vec<_> = between(text, start, ")").collect();
        let dead: Vec<_> = links.iter().filter(|&&link| !entries.contains(link)).collect();
        assert!(!links.is_empty() && dead.is_empty(), "{start} {dead:?}");
    }
}

#[test]
fn what_a_reader_is_told_to_replace_stands_once_in_its_file() {
    let mut checked = 0;
    for step in lessons() {
        let experiment = step.lesson.split("\n## Try it").nth(1).unwrap().replace('\n', " ");
        let Some(expression) = between(&experiment, "replace `", "`").next() else { continue };
        // With no file named, it is done in the page's editor, which holds the step's WGSL.
        let shader = format!("{0}/src/{0}.wgsl", step.name);
        let file = between(&experiment, "In `crates/", "`").next().unwrap_or(&shader);
        let source = fs::read_to_string(workspace().join(Path::new("crates").join(file))).unwrap();
        assert_eq!(source.matches(expression).count(), 1, "`{expression}` in crates/{file}");
        checked += 1;
    }
    // Step 1 swaps two lines instead.
    assert_eq!(checked, lessons().count() - 1);
}
