//! From a crate's README to its chapter of the page.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use super::figures::{self, OUT};
use super::{code, plot};
use crate::step::Step;

pub fn to_html(step: &Step) -> String {
    let events: Vec<Event> = Parser::new_ext(step.lesson, Options::ENABLE_TABLES).collect();
    let sections = events.chunk_by(|_, next| {
        !matches!(next, Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }))
    });
    let section_html = |section: &[Event]| {
        let ends_block = |event: &Event| {
            matches!(
                event,
                Event::End(
                    TagEnd::Paragraph
                        | TagEnd::CodeBlock
                        | TagEnd::Heading(_)
                        | TagEnd::Table
                        | TagEnd::List(_)
                )
            )
        };
        let mut text = String::new();
        html::push_html(&mut text, section.split_inclusive(ends_block).flat_map(block));
        if matches!(section, [_, Event::Text(heading), ..] if heading.starts_with("The formula")) {
            text.extend(step.formulas.iter().map(code::listing));
        }
        text
    };
    sections.map(section_html).collect()
}

/// Pictures, plots and code get markup of their own. The rest is plain Markdown.
fn block<'a>(events: &[Event<'a>]) -> Vec<Event<'a>> {
    let raw = |html: String| vec![Event::Html(html.into())];
    match events {
        [Event::Start(Tag::Paragraph), Event::Start(Tag::Image { .. }), ..] => {
            raw(figures::to_html(events))
        }
        [Event::Start(Tag::Paragraph), Event::Start(Tag::Link { title, .. }), ..]
            if &**title == "plot" =>
        {
            [raw(plot::sweeps()), events.iter().map(inline).collect()].concat()
        }
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), Event::Text(text), _]
            if language.starts_with("rust") =>
        {
            raw(code::example(text))
        }
        [Event::Start(Tag::Table(_)), ..] => [
            raw("<div class=\"table\">".into()),
            events.iter().map(inline).collect(),
            raw("</div>\n".into()),
        ]
        .concat(),
        _ => events.iter().map(inline).collect(),
    }
}

/// Lowers headings below the page's own, and points links at the page's chapters and files.
fn inline<'a>(event: &Event<'a>) -> Event<'a> {
    let lower = |level: HeadingLevel| HeadingLevel::try_from(level as usize + 1).unwrap_or(level);
    let mut event = event.clone();
    match &mut event {
        Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
            *level = lower(*level);
        }
        Event::Start(Tag::Link { dest_url, title, .. }) => {
            *title = "".into();
            if let Some(file) = dest_url.strip_prefix(OUT) {
                *dest_url = file.to_owned().into();
            } else if let Some(path) = dest_url.strip_prefix("../") {
                *dest_url = format!("#{}", path.split('/').next().unwrap_or(path)).into();
            }
        }
        _ => {}
    }
    event
}
