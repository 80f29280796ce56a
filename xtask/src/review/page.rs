//! The review page: old, new and difference, side by side.

use bumplab_course::{Output, OutputData, PAGE};
use html_escape::encode_text;

use super::Change;

const STYLE: &str = "\
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
body { max-width: 66rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin: 2.5rem 0 0; font-size: 1.15rem; }
div { display: grid; gap: 1rem; grid-template-columns: repeat(3, minmax(0, 1fr)); }
figure { margin: 0; }
img { width: 100%; image-rendering: pixelated; }
pre { overflow-x: auto; }";

/// The page, and the pictures that it shows.
pub fn files(changes: &[Change]) -> Vec<Output> {
    let mut files = Vec::new();
    let mut body = match changes.first() {
        None => "<h1>Nothing differs</h1>".into(),
        Some(first) => format!(
            "<h1>The first change is in {}</h1><p>Changed outputs: {}. If they are what you meant, run <code>cargo xtask review --accept</code>.</p>",
            first.maker,
            changes.len()
        ),
    };
    for change in changes {
        body += &format!(
            "\n<h2>{}</h2><p>{}: {}</p><div>",
            encode_text(&change.name),
            change.maker,
            change.summary()
        );
        let (removed, added) = change.lines();
        let mut panel = |kind: &str, caption: &str, content: &OutputData, lines: &[&str]| {
            let shown = match content {
                OutputData::Text(_) => format!("<pre>{}</pre>", encode_text(&lines.join("\n"))),
                OutputData::Picture(canvas) => {
                    let name = format!("{kind}-{}", change.name);
                    files.push(Output::picture(&name, canvas.clone()));
                    format!("<img src=\"{name}\" alt=\"{caption}\">")
                }
            };
            body += &format!("<figure><figcaption>{caption}</figcaption>{shown}</figure>");
        };
        change.old.iter().for_each(|old| panel("old", "Accepted", old, &removed));
        change.new.iter().for_each(|new| panel("new", "New", new, &added));
        if let Some((difference, gain)) = change.difference() {
            panel(
                "difference",
                &format!("Difference × {gain}"),
                &OutputData::Picture(difference),
                &[],
            );
        }
        body += "</div>";
    }
    let head =
        "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>bumplab review</title>";
    files.push(Output::text(PAGE, format!("{head}\n<style>{STYLE}</style>\n{body}\n")));
    files
}
