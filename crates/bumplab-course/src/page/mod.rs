//! The course as a site: a front page, a page for each step, the gallery and the glossary. They
//! share their styles and scripts, and need nothing but the files beside them.

mod chapter;
mod code;
mod contents;
mod figures;
mod gallery;
mod layout;
mod markdown;
mod math;
mod plot;

use bumplab_viewer::{script_blocks, shared_script};

use crate::live;
use crate::step::Output;
use contents::Entry;
use figures::Illustration;
use layout::{BRICKS, LIVE, SCRIPT, STYLE};

/// The front page's file name.
pub const PAGE: &str = contents::FRONT;

/// Every version of the front page has had this title, so a folder of the course is known by it.
const TITLE: &str = "bumplab: make a flat surface look bumpy";

/// Every page, with the front page first, and then the files that they share.
pub fn pages() -> Vec<Output> {
    let style = [
        include_str!("styles/layout.css"),
        include_str!("styles/text.css"),
        include_str!("styles/figures.css"),
        bumplab_viewer::STYLE,
    ];
    let shared = [
        (STYLE, style.concat()),
        (SCRIPT, [include_str!("anchors.js"), include_str!("player.js")].join("\n")),
        (BRICKS, shared_script(&live::brick_shapes())),
        (LIVE, shared_script(&script_blocks())),
    ];
    let chapters = Entry::all().into_iter().map(|entry| (entry.file(), chapter::to_html(entry)));
    let pages = [(PAGE.into(), front())].into_iter().chain(chapters);
    let pages = pages.map(|(name, html)| Output::text(name, html));
    pages.chain(shared.map(|(name, text)| Output::text(name, text))).collect()
}

/// Whether a file that begins with these bytes is the front page.
pub fn is_front_page(start: &[u8]) -> bool {
    String::from_utf8_lossy(start).contains(&format!("<title>{TITLE}</title>"))
}

fn front() -> String {
    let frame = |k| {
        let x = sweep::light_at(sweep::Sweep::Horizontal, k).x;
        let caption = format!("The light is at x = {x:.2}").replace('-', "−");
        Illustration::plain(format!("l{k}.png"), &caption)
    };
    let frames: Vec<_> = (0..sweep::LIGHTS).map(frame).collect();
    let body = format!(
        include_str!("front.html"),
        player = figures::player(&frames),
        first = Entry::all()[0].file(),
        contents = contents::in_full(),
    );
    layout::document(TITLE, "front", &body, &[])
}
