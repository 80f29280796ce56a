//! A paragraph of pictures. An image's title says how it is shown:
//!
//! | Title | Shown as |
//! |---|---|
//! | none | a picture with its caption |
//! | `pixels` | the same, magnified with crisp pixels |
//! | `frames 6x4` | a player of the frames in a sheet of 6 columns and 4 rows |
//! | `frames` | on the first image: a player of all the paragraph's images |

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use pulldown_cmark::{Event, Tag, TagEnd};

/// How a lesson reaches `out/`, where the page itself lies.
pub const OUT: &str = "../../out/";

/// A picture in `out/`.
pub struct Illustration<'a> {
    pub file: &'a str,
    pub caption: String,
    pub title: &'a str,
}

pub fn to_html(paragraph: &[Event]) -> String {
    let images = paragraph.split_inclusive(|event| *event == Event::End(TagEnd::Image));
    row(&images.filter_map(image).collect::<Vec<_>>())
}

/// Pictures side by side, or one after another in a player.
pub fn row(images: &[Illustration]) -> String {
    let figures = match images {
        [first, ..] if first.title == "frames" => {
            let frames: String = images.iter().map(img).collect();
            format!(
                "<figure class=\"player pixels\"><div class=\"screen\">{frames}</div><figcaption></figcaption></figure>\n"
            )
        }
        _ => images.iter().map(figure).collect(),
    };
    let count = figures.matches("<figure").count();
    format!("<div class=\"figures of-{count}\">\n{figures}</div>\n")
}

fn image<'a>(events: &'a [Event]) -> Option<Illustration<'a>> {
    let (file, title) = events.iter().find_map(|event| match event {
        Event::Start(Tag::Image { dest_url, title, .. }) => {
            Some((dest_url.trim_start_matches(OUT), &**title))
        }
        _ => None,
    })?;
    let words = events.iter().map(|event| match event {
        Event::Text(text) | Event::Code(text) => text,
        Event::SoftBreak => " ",
        _ => "",
    });
    Some(Illustration { file, title, caption: words.collect::<String>().trim().into() })
}

fn img(image: &Illustration) -> String {
    format!("<img src=\"{}\" alt=\"{}\">", attribute(image.file), attribute(&image.caption))
}

fn figure(image: &Illustration) -> String {
    let (img, caption) = (img(image), encode_text(&image.caption));
    let crisp = if image.title.contains("pixels") { "pixels" } else { "smooth" };
    match image.title.split(' ').find_map(|word| word.split_once('x').filter(|_| word != "pixels"))
    {
        Some((columns, rows)) => format!(
            "<figure class=\"player {crisp}\" data-columns=\"{columns}\" data-rows=\"{rows}\"><div class=\"screen\">{img}</div><figcaption>{caption}</figcaption></figure>\n"
        ),
        None => {
            format!("<figure class=\"{crisp}\">{img}<figcaption>{caption}</figcaption></figure>\n")
        }
    }
}
