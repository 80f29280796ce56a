//! The gallery of mistakes, after its index by symptom.

use html_escape::encode_text;

use super::contents::Entry;
use super::figures::{Illustration, row};
use super::markdown;
use crate::gallery::Exhibit;

/// The `opening` is Markdown that ends in the index. A mistake that it leaves out gets a row there
/// from its own symptom.
pub fn to_html(opening: &str) -> String {
    let exhibits = Exhibit::all();
    let mut opening = format!("{}\n", opening.trim_end());
    for exhibit in &exhibits {
        let (mistake, target) = (exhibit.mistake, format!("(#{})", exhibit.anchor()));
        if !opening.contains(&target) {
            opening += &format!("| {} | [{}]{target} |\n", mistake.symptom, mistake.name);
        }
    }
    let entries: String = exhibits.iter().map(entry).collect();
    markdown::to_html(&format!("{opening}\n## The mistakes")) + &entries
}

fn entry(exhibit: &Exhibit) -> String {
    let pictures = row(&[
        Illustration::plain(exhibit.wrong_file(), "Wrong"),
        Illustration::plain(exhibit.right_file(), "Right"),
    ]);
    let (mistake, lesson) = (exhibit.mistake, Entry::named(exhibit.step));
    let [name, symptom, cause, cure] =
        [mistake.name, mistake.symptom, mistake.cause, mistake.cure].map(encode_text);
    format!(
        "<div class=\"mistake\" id=\"{anchor}\"><h3>{name}</h3>\n{pictures}<dl><dt>Symptom.</dt><dd>{symptom}</dd>\n\
         <dt>Cause.</dt><dd>{cause}</dd>\n<dt>Cure.</dt><dd>{cure} See <a href=\"{file}\">{step}</a>.</dd></dl></div>\n",
        anchor = exhibit.anchor(),
        file = lesson.file(),
        step = lesson.step.label(),
    )
}
