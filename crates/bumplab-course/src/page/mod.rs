//! The course page: one HTML file that needs nothing but the pictures beside it.

mod code;
mod figures;
mod gallery;
mod lesson;
mod plot;

use crate::live;
use crate::step::{Output, Step};
use crate::steps::STEPS;

/// The page's file name.
pub const PAGE: &str = "index.html";

/// The page.
pub fn page() -> Output {
    let chapters: String = STEPS.iter().map(chapter).collect();
    let contents: String = STEPS.iter().map(contents_entry).collect();
    let html = format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        contents = contents,
        chapters = chapters,
        players = include_str!("player.js"),
        live = live::assets(),
    );
    Output::text(PAGE, html)
}

fn contents_entry(step: &Step) -> String {
    let title = html_escape::encode_text(step.title());
    format!("<li><a href=\"#{}\"><span>{}</span>{title}</a></li>\n", step.name, step.number())
}

fn chapter(step: &Step) -> String {
    let (name, live) = (step.name, || live::figure(step.name).unwrap_or_default());
    let (kicker, appendix) = match step.numbers {
        [] => ("Gallery".into(), gallery::to_html()),
        [number] => (format!("Step {number} · <code>crates/{name}</code>"), live()),
        _ => (format!("Steps {} · <code>crates/{name}</code>", step.number()), live()),
    };
    let lesson = lesson::to_html(step);
    format!(
        "<section id=\"{name}\">\n<p class=\"kicker\">{kicker}</p>\n{lesson}{appendix}</section>\n"
    )
}
