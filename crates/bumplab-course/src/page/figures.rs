//! A paragraph of pictures. An image's title says how it is shown:
//!
//! | Title | Shown as |
//! |---|---|
//! | none | a picture with its caption |
//! | `pixels` | the same, magnified with crisp pixels |
//! | `frames 6x4` | a player of the frames in a sheet of 6 columns and 4 rows |
//! | `frames` | on the first image: a player of all the paragraph's images |

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};

/// A picture in `out/`.
pub struct Illustration {
    pub file: String,
    /// In HTML.
    pub caption: String,
    /// The caption as plain text, for a reader who cannot see the picture.
    pub description: String,
    pub title: String,
}

impl Illustration {
    /// One with no title, and a caption of plain text.
    pub fn plain(file: String, text: &str) -> Self {
        let caption = encode_text(text).into();
        Self { file, caption, description: text.into(), title: String::new() }
    }

    fn img(&self) -> String {
        format!("<img src=\"{}\" alt=\"{}\">", attribute(&self.file), attribute(&self.description))
    }
}

/// Pictures side by side, or one after another in a player.
pub fn row(images: &[Illustration]) -> String {
    let (count, figures) = match images {
        [first, ..] if first.title == "frames" => (1, player(images)),
        _ => (images.len(), images.iter().map(figure).collect()),
    };
    format!("<div class=\"figures of-{count}\">\n{figures}</div>\n")
}

/// Separate frames. They lie side by side on paper, and until a script plays them.
pub fn player(frames: &[Illustration]) -> String {
    let frames: String = frames.iter().map(figure).collect();
    format!("<div class=\"player pixels\"><div class=\"screen frames\">\n{frames}</div></div>\n")
}

fn figure(image: &Illustration) -> String {
    let (img, caption) = (image.img(), &image.caption);
    let crisp = if image.title.contains("pixels") { "pixels" } else { "smooth" };
    match image.title.split(' ').find_map(|word| word.split_once('x').filter(|_| word != "pixels"))
    {
        Some((columns, rows)) => format!(
            "<figure class=\"player {crisp}\" data-columns=\"{columns}\" data-rows=\"{rows}\"><div class=\"screen sheet\">{img}</div><figcaption>{caption}</figcaption></figure>\n"
        ),
        None => {
            format!("<figure class=\"{crisp}\">{img}<figcaption>{caption}</figcaption></figure>\n")
        }
    }
}
