//! From a lesson's Markdown to HTML.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, html};

use super::figures::{self, Illustration};
use super::{code, math, plot};

/// How a lesson reaches `out/`, where the pages themselves lie.
const OUT: &str = "../../out/";

pub fn to_html(markdown: &str) -> String {
    let markdown = without_comments(markdown);
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH;
    let events: Vec<Event> = Parser::new_ext(&markdown, options).collect();
    let (mut converted, mut rest) = (Vec::new(), &events[..]);
    while let [first, ..] = rest {
        let (event, length) = match special_block(rest) {
            Some((html, length)) => (Event::Html(html.into()), length),
            None => (inline(first), 1),
        };
        converted.push(event);
        rest = &rest[length..];
    }
    written(converted)
}

/// Comments are for the tools that keep a lesson's numbers fresh. A line that held nothing else
/// goes too, or it would end its paragraph.
fn without_comments(markdown: &str) -> String {
    let (mut kept, mut rest) = (String::new(), markdown);
    while let Some((before, comment)) = rest.split_once("<!--") {
        kept += before;
        rest = comment.split_once("-->").map_or("", |(_, after)| after);
        if kept.is_empty() || kept.ends_with('\n') {
            rest = rest.strip_prefix('\n').unwrap_or(rest);
        }
    }
    kept + rest
}

/// Pictures, plots, code, headings and tables get markup of their own. Where the events begin with
/// one of those, this is its HTML and the number of events that it stands for.
fn special_block(events: &[Event]) -> Option<(String, usize)> {
    let [Event::Start(tag), rest @ ..] = events else { return None };
    let inside = &rest[..rest.iter().position(|event| *event == Event::End(tag.to_end()))?];
    let html = match (tag, inside) {
        (Tag::Paragraph, [Event::Start(Tag::Image { .. }), ..]) => {
            let images = inside.split_inclusive(|event| *event == Event::End(TagEnd::Image));
            figures::row(&images.filter_map(illustration).collect::<Vec<_>>())
        }
        (Tag::Paragraph, [Event::Start(Tag::Link { title, .. }), ..]) if &**title == "plot" => {
            format!("{}<p>{}</p>\n", plot::sweeps(), phrase(inside))
        }
        (Tag::CodeBlock(CodeBlockKind::Fenced(language)), _) => {
            code::block(language, &plain_text(inside))
        }
        (Tag::CodeBlock(CodeBlockKind::Indented), _) => code::block("", &plain_text(inside)),
        (Tag::Heading { level, .. }, _) => {
            let id = heading_id(&plain_text(inside));
            format!("<{level} id=\"{id}\">{}</{level}>\n", phrase(inside))
        }
        (Tag::Table(_), _) => {
            let table = phrase(&events[..inside.len() + 2]);
            format!("<div class=\"table\">{table}</div>\n")
        }
        _ => return None,
    };
    Some((html, inside.len() + 2))
}

fn illustration(events: &[Event]) -> Option<Illustration> {
    let start = events.iter().position(|event| matches!(event, Event::Start(Tag::Image { .. })))?;
    let [Event::Start(Tag::Image { dest_url, title, .. }), caption @ .., _] = &events[start..]
    else {
        return None;
    };
    Some(Illustration {
        file: address(dest_url),
        caption: phrase(caption),
        description: plain_text(caption),
        title: title.to_string(),
    })
}

fn phrase(events: &[Event]) -> String {
    written(events.iter().map(inline).collect())
}

fn written(events: Vec<Event>) -> String {
    let mut text = String::new();
    html::push_html(&mut text, events.into_iter());
    math::with_punctuation_inside(text)
}

fn plain_text(events: &[Event]) -> String {
    let words = events.iter().map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => text,
        Event::SoftBreak => " ",
        _ => "",
    });
    words.collect()
}

/// As GitHub makes it, so that one link works both there and here.
fn heading_id(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// Typesets formulas, and points links at the site's own pages and files.
fn inline<'a>(event: &Event<'a>) -> Event<'a> {
    match event.clone() {
        Event::InlineMath(tex) => Event::InlineHtml(math::inline(&tex).into()),
        Event::DisplayMath(tex) => Event::InlineHtml(math::display(&tex).into()),
        Event::Start(Tag::Link { link_type, dest_url, id, .. }) => {
            let dest_url = address(&dest_url).into();
            Event::Start(Tag::Link { link_type, dest_url, title: "".into(), id })
        }
        other => other,
    }
}

/// Where a link that works in the checkout leads on the site.
fn address(link: &str) -> String {
    let (path, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
    if let Some(file) = link.strip_prefix(OUT).or(link.strip_prefix("../../../out/")) {
        return file.into();
    }
    // The gallery and the glossary are Markdown files, and a lesson is its crate's folder.
    let name = match path.trim_end_matches("README.md").rsplit_once('/') {
        _ if path.is_empty() || path.contains("://") => return link.into(),
        Some((_, file)) if file.ends_with(".md") => file,
        Some(_) => path.trim_start_matches("../").split('/').next().unwrap_or(path),
        None => path,
    };
    format!("{}.html{anchor}", name.trim_end_matches(".md"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_in_the_checkout_becomes_one_on_the_site() {
        for (link, page) in [
            ("../tbn/", "tbn.html"),
            ("../../tbn/README.md#try-it", "tbn.html#try-it"),
            ("../../out/07-sweep.txt", "07-sweep.txt"),
            ("../bumplab-course/src/glossary.md#texel", "glossary.html#texel"),
            ("gallery.md#green-flipped", "gallery.html#green-flipped"),
            ("#texel", "#texel"),
            ("https://example.org/a.md", "https://example.org/a.md"),
        ] {
            assert_eq!(address(link), page);
        }
    }

    #[test]
    fn comments_leave_no_trace_even_on_a_line_of_their_own() {
        let html = to_html("It is\n<!-- a -->0.15<!-- b -->,\n<!-- c -->\nor so.");
        assert_eq!(html, "<p>It is\n0.15,\nor so.</p>\n");
    }
}
