//! The difference between an output or a lesson as it was accepted and as it is now.

use anyhow::{Context, Result};
use bumplab_course::OutputData::{self, Picture, Text};
use bumplab_testkit::{Difference, read_png};
use gfx::Canvas;

use super::diff::line_counts;

pub struct Change {
    /// The step that makes the output.
    pub maker: String,
    pub name: String,
    pub old: Option<OutputData>,
    pub new: Option<OutputData>,
}

/// What a file of `out/` holds.
pub fn content(name: &str, bytes: &[u8]) -> Result<OutputData> {
    if !name.ends_with(".png") {
        return Ok(Text(String::from_utf8_lossy(bytes).into()));
    }
    let (width, pixels) =
        read_png(bytes).with_context(|| format!("cannot read the accepted {name}"))?;
    Ok(Picture(Canvas::from_pixels(width, pixels.len() / width, pixels)))
}

impl Change {
    /// `None` if nothing changed.
    pub fn between(
        maker: &str,
        name: String,
        old: Option<OutputData>,
        new: Option<OutputData>,
    ) -> Option<Self> {
        (old != new).then(|| Self { maker: maker.into(), name, old, new })
    }

    /// How much changed, in a line.
    pub fn summary(&self) -> String {
        match (&self.old, &self.new) {
            (None, _) => "new".into(),
            (_, None) => "no longer made".into(),
            (Some(Picture(old)), Some(Picture(new))) if size(old) == size(new) => {
                let difference = Difference::between(old.pixels(), new.pixels());
                let (changed, all) = (difference.beyond(0), old.pixels().len());
                format!(
                    "{changed} of {all} pixels, by up to {} levels (mean {:.3})",
                    difference.max(),
                    difference.mean
                )
            }
            (Some(Picture(old)), Some(Picture(new))) => {
                format!("was {}, is {}", size(old), size(new))
            }
            _ => {
                let [old, new] = self.texts().unwrap_or_default();
                let [removed, added] = line_counts(old, new);
                format!("{removed} lines out, {added} lines in")
            }
        }
    }

    /// For a text, the old one and the new one. One that is missing is empty.
    pub fn texts(&self) -> Option<[&str; 2]> {
        let [old, new] = [&self.old, &self.new].map(|content| match content {
            Some(Picture(_)) => None,
            Some(Text(text)) => Some(text.as_str()),
            None => Some(""),
        });
        Some([old?, new?])
    }

    /// For two pictures of one size, their difference and the factor by which it is amplified.
    pub fn difference(&self) -> Option<(Canvas, u8)> {
        match (&self.old, &self.new) {
            (Some(Picture(old)), Some(Picture(new))) if size(old) == size(new) => {
                Some(bumplab_practice::amplified_difference(old, new))
            }
            _ => None,
        }
    }
}

fn size(canvas: &Canvas) -> String {
    format!("{}×{}", canvas.width(), canvas.height())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_level_in_one_pixel_is_counted_and_amplified() {
        let old = Canvas::new(4, 2, [9; 3]);
        let mut new = old.clone();
        new.set(3, 1, [9, 10, 9]);
        let accepted = || content("a.png", &old.to_png().unwrap()).ok();
        assert!(
            Change::between("", "a.png".into(), accepted(), Some(Picture(old.clone()))).is_none()
        );
        let change = Change::between("", "a.png".into(), accepted(), Some(Picture(new))).unwrap();
        assert_eq!(change.summary(), "1 of 8 pixels, by up to 1 levels (mean 0.042)");
        assert_eq!(change.difference().unwrap().0.get(3, 1), [0, 255, 0]);
    }
}
