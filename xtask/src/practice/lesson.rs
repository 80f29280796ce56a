//! Copying a lesson into an exercise, with links that work from there.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::paths::way;
use crate::checkout::root;

/// Writes the step's README into `folder`. Its pictures are copied too, since many editors show
/// none from outside the folder that they have open. Its other links lead back to the checkout.
pub fn write_lesson(step: &str, folder: &Path) -> Result<()> {
    let real = root().join("crates").join(step);
    let checkout = as_link(&way(folder, &root())?);
    let lesson = with_links_moved(&fs::read_to_string(real.join("README.md"))?, |link| {
        if let Some(name) = link.strip_prefix("../../out/")
            && name.ends_with(".png")
            && real.join(link).is_file()
        {
            let copy = folder.join("pictures").join(name);
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            fs::copy(real.join(link), copy)?;
            return Ok(format!("pictures/{name}"));
        }
        let was_left_behind = real.join(link).exists() && !folder.join(link).exists();
        let from_top = match (link.strip_prefix("../../"), link.strip_prefix("../")) {
            (Some(rest), _) => rest.into(),
            (_, Some(rest)) => format!("crates/{rest}"),
            _ if was_left_behind => format!("crates/{step}/{link}"),
            _ => return Ok(link.into()),
        };
        // A link to a crate's folder means its lesson.
        let is_lesson = link.ends_with('/') && real.join(link).join("README.md").exists();
        Ok(format!("{checkout}/{from_top}{}", if is_lesson { "README.md" } else { "" }))
    })?;
    Ok(fs::write(folder.join("README.md"), lesson)?)
}

/// Markdown in which each link's path, without its `#anchor` and its title, has gone through
/// `moved`. Code and TeX can look like a link, so `moved` must keep what it does not know.
fn with_links_moved(markdown: &str, moved: impl Fn(&str) -> Result<String>) -> Result<String> {
    let (mut done, mut rest) = (String::new(), markdown);
    let next_link = |text: &str| {
        ["](", "]: "].iter().filter_map(|mark| Some(text.find(mark)? + mark.len())).min()
    };
    while let Some(start) = next_link(rest) {
        let (before, link) = rest.split_at(start);
        let end = link.find([')', '#', ' ', '\n']).unwrap_or(link.len());
        done.extend([before, &moved(&link[..end])?]);
        rest = &link[end..];
    }
    Ok(done + rest)
}

/// A path as a link's target, in which spaces, brackets and the like are written as `%20` and so on.
fn as_link(path: &str) -> String {
    let escape = |byte: u8| match byte {
        b'/' | b'.' | b'-' | b'_' | b':' => char::from(byte).into(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    let link: String = path.bytes().map(escape).collect();
    if Path::new(path).is_absolute() { format!("file:///{link}") } else { link }
}

#[cfg(test)]
mod tests {
    use super::{as_link, with_links_moved};

    #[test]
    fn a_link_keeps_its_anchor_and_its_title() {
        let lesson = "![a](one.png \"pixels\") $[0, 1]$ [b](../x/y.md#term)\n\n[c]: ../z/\n";
        assert_eq!(
            with_links_moved(lesson, |link| Ok(link.to_uppercase())).unwrap(),
            "![a](ONE.PNG \"pixels\") $[0, 1]$ [b](../X/Y.MD#term)\n\n[c]: ../Z/\n"
        );
    }

    #[test]
    fn a_folders_name_cannot_end_a_link() {
        assert_eq!(as_link("../my lab (2)/#é"), "../my%20lab%20%282%29/%23%C3%A9");
    }
}
