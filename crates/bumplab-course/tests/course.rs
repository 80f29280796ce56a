//! `out/` is what the code makes, and the lessons and the pages show all of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::LazyLock;

use bumplab_course::{Output, OutputData, STEPS, Step, pages};
use bumplab_testkit::{read_png, workspace};

static MADE: LazyLock<Vec<(&Step, Vec<Output>)>> =
    LazyLock::new(|| STEPS.iter().map(|step| (step, (step.make)())).collect());

/// The text of each page, and of each file that the pages share.
static SITE: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let text = |page: &Output| String::from_utf8(page.bytes().unwrap()).unwrap();
    pages().iter().map(|page| (page.name.clone(), text(page))).collect()
});

fn html_pages() -> impl Iterator<Item = (&'static str, &'static str)> {
    let all = SITE.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    all.filter(|(name, _)| name.ends_with(".html"))
}

/// Whatever stands between `start` and the next quotation mark.
fn quoted<'a>(html: &'a str, start: &str) -> BTreeSet<&'a str> {
    html.split(start).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
fn out_is_fresh_and_small() {
    const MEND: &str = "run `cargo xtask review`, and then `cargo xtask review --accept`";
    let (out, pages) = (workspace().join("out"), pages());
    let outputs: Vec<_> = MADE.iter().flat_map(|(_, outputs)| outputs).chain(&pages).collect();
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
    assert!(size < 8_000_000, "out/ holds {size} bytes");
    for file in fs::read_dir(out).unwrap().flatten() {
        // File managers leave hidden files of their own.
        let name = file.file_name().into_string().unwrap();
        let makers = outputs.iter().filter(|output| output.name == name).count();
        assert!(makers == 1 || name.starts_with('.'), "{makers} steps make out/{name}");
    }
}

#[test]
fn the_pages_use_every_output_and_have_no_dead_link() {
    let outputs = MADE.iter().flat_map(|(_, outputs)| outputs).map(|output| output.name.as_str());
    let made: BTreeSet<_> = outputs.chain(SITE.keys().map(String::as_str)).collect();
    let (mut used, mut dead) = (BTreeSet::new(), Vec::new());
    for (name, html) in html_pages() {
        for link in &quoted(html, " href=\"") | &quoted(html, " src=\"") {
            let (file, id) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { name } else { file };
            let has_id = |html: &String| quoted(html, " id=\"").contains(id);
            let works =
                made.contains(file) && (id.is_empty() || SITE.get(file).is_some_and(has_id));
            if !works && !link.starts_with("https://") && link != "data:," {
                dead.push(format!("{name}: {link}"));
            }
            used.insert(file);
        }
    }
    assert_eq!(dead, [""; 0]);
    let unused = made.difference(&used).filter(|name| !name.ends_with(".md"));
    assert_eq!(unused.copied().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_page_has_an_id_twice() {
    for (name, html) in html_pages() {
        assert_eq!(quoted(html, " id=\"").len(), html.matches(" id=\"").count(), "{name}");
    }
}

#[test]
fn no_tex_or_comment_shows_as_text() {
    for (name, html) in html_pages() {
        let outside_code = html.split("</code>").filter_map(|part| part.split("<code>").next());
        for text in outside_code {
            let junk = text.lines().find(|line| line.contains(['$', '\\']) || line.contains("!--"));
            assert_eq!(junk, None, "in {name}");
        }
    }
}

#[test]
fn next_leads_from_step_1_through_every_page_and_previous_leads_back() {
    let neighbour = |page: &str, relation: &str| {
        let (before, _) = SITE[page].split_once(&format!("\" rel=\"{relation}\"")).unwrap();
        before.rsplit('"').next().unwrap()
    };
    let names = STEPS.iter().map(|step| step.name).chain(["glossary"]);
    let order: Vec<_> = names.map(|name| format!("{name}.html")).collect();
    for pair in order.windows(2) {
        assert_eq!(neighbour(&pair[0], "next"), pair[1]);
        assert_eq!(neighbour(&pair[1], "prev"), pair[0]);
    }
}

#[test]
fn a_steps_page_names_its_place_and_its_exercise() {
    let page = &SITE["tbn.html"];
    assert!(page.contains("Part 1: The lab · <span>Step 4 of "));
    assert!(page.contains("<a href=\"tbn.html\" aria-current=\"page\">"));
    let (_, exercise) = page.split_once("class=\"exercise\"").unwrap();
    for words in ["cargo xtask practice tbn", "derivatives", "build_tbn", "cargo xtask check tbn"] {
        assert!(exercise.contains(words), "{words}");
    }
}

#[test]
fn ten_steps_have_an_editor() {
    let with_editor = html_pages().filter(|(_, html)| html.contains("class=\"live-editor\""));
    let steps: Vec<_> = with_editor.map(|(name, _)| name.trim_end_matches(".html")).collect();
    assert_eq!(
        steps.join(" "),
        "displace encode genmap height light mesh noise parallax shade sweep"
    );
}

#[test]
fn the_gallerys_index_has_every_mistake_and_dents_lead_first_to_flipped_green() {
    let (index, entries) = SITE["gallery.html"].split_once("</table>").unwrap();
    let (linked, mistakes) = (quoted(index, "href=\"#"), quoted(entries, "\"mistake\" id=\""));
    assert!(mistakes.contains("no-remap-to-0-255") && mistakes.is_subset(&linked));
    let (_, after_dents) = index.split_once("looks like dents").unwrap();
    assert!(after_dents.split("href=").nth(1).unwrap().starts_with("\"#green-flipped\""));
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
