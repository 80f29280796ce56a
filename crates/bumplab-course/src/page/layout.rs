//! What surrounds the text of a page: its head, the way round the course, and its scripts.

use super::contents::{self, Entry, FRONT};

/// The files that every page loads.
pub const STYLE: &str = "course.css";
pub const SCRIPT: &str = "course.js";
/// What a page with a live figure loads, and before that if the figure shows bricks.
pub const LIVE: &str = "live.js";
pub const BRICKS: &str = "live-bricks.js";

/// A whole HTML file. The `title` and the `body` are HTML.
pub fn document(title: &str, class: &str, body: &str, more_scripts: &[&str]) -> String {
    let script = |file| format!("<script defer src=\"{file}\"></script>\n");
    let scripts: String = [SCRIPT].iter().chain(more_scripts).map(script).collect();
    format!(
        r#"<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{STYLE}">
{scripts}</head>
<body class="{class}">
{body}</body>
</html>
"#
    )
}

/// The page of one entry of the contents, around its `text`.
pub fn with_navigation(here: Entry, text: &str, more_scripts: &[&str]) -> String {
    let all = Entry::all();
    let place = all.iter().position(|entry| entry.step.name == here.step.name).unwrap_or(0);
    let front = || (FRONT.to_owned(), "The front page".to_owned());
    let [(previous, previous_title), (next, next_title)] = [place.checked_sub(1), Some(place + 1)]
        .map(|place| all.get(place?))
        .map(|entry| entry.map_or_else(front, |entry| (entry.file(), entry.title())));
    let body = format!(
        r##"<a class="skip" href="#text">Skip to the text</a>
<nav class="bar" aria-label="Course">
<a class="home" href="{FRONT}">bumplab</a>
<a href="{previous}" rel="prev">‹ Previous</a>
<a href="{FRONT}#contents">Contents</a>
<a href="{next}" rel="next">Next ›</a>
</nav>
<nav class="side" aria-label="Contents">
{contents}</nav>
<main id="text">
<p class="kicker">{position}</p>
{text}</main>
<nav class="pager" aria-label="Previous and next">
<a href="{previous}" rel="prev"><span>‹ Previous</span>{previous_title}</a>
<a href="{next}" rel="next"><span>Next ›</span>{next_title}</a>
</nav>
"##,
        contents = contents::beside(here),
        position = position(here, &all),
    );
    document(&format!("{} · bumplab", here.title()), "chapter", &body, more_scripts)
}

/// Where in the course a page is, in words.
fn position(Entry { step, section }: Entry, all: &[Entry]) -> String {
    let last = all.iter().flat_map(|entry| entry.step.numbers).count();
    let steps = match step.numbers {
        [] => return section.title.into(),
        [_] => "Step",
        _ => "Steps",
    };
    let (part, number, name) = (section.title, step.number(), step.name);
    format!("{part} · <span>{steps} {number} of {last}</span> · <code>crates/{name}</code>")
}
