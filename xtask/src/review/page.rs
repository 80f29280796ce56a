//! The review page: an index by step, and then each change, with old, new and difference.

use bumplab_course::{Output, OutputData, PAGE};
use html_escape::{encode_double_quoted_attribute as attribute, encode_text};

use super::change::Change;
use super::diff;

/// The page, and the pictures that it shows. The changes of one step must follow each other.
pub fn files(changes: &[Change], warnings: &[String]) -> Vec<Output> {
    let mut body = match changes.first() {
        None => "<h1>Nothing differs</h1>\n".into(),
        Some(first) => format!(
            "<h1>The first change is in {}</h1>\n<p>Changed files: {}. If they are what you meant, \
             run <code>cargo xtask review --accept</code>.</p>\n",
            first.maker,
            changes.len()
        ),
    };
    for warning in warnings {
        body += &format!("<p class=\"warning\">{}</p>\n", encode_text(warning));
    }
    let steps = || changes.chunk_by(|one, next| one.maker == next.maker).enumerate();
    let index: String = steps().map(|(number, step)| index_entry(number, step)).collect();
    body += &format!("<nav id=\"index\"><ul>\n{index}</ul></nav>\n");

    let mut files = Vec::new();
    for (number, step) in steps() {
        body += &format!("<h2 id=\"part-{number}\">{}</h2>\n", step[0].maker);
        body.extend(step.iter().map(|change| section(change, &mut files)));
        body += "<p><a href=\"#index\">Back to the index</a></p>\n";
    }
    let head = "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">\
                <meta name=\"viewport\" content=\"width=device-width\"><title>bumplab review</title>";
    let style = include_str!("page.css");
    files.push(Output::text(PAGE, format!("{head}\n<style>\n{style}</style>\n{body}")));
    files
}

fn index_entry(number: usize, step: &[Change]) -> String {
    let link = |change: &Change| {
        format!(" <a href=\"#{}\">{}</a>", attribute(&change.name), encode_text(&change.name))
    };
    let (maker, links) = (&step[0].maker, step.iter().map(link).collect::<String>());
    format!("<li><a href=\"#part-{number}\"><b>{maker}</b></a><span>{links}</span></li>\n")
}

/// One change. The pictures that it shows are added to `files`.
fn section(change: &Change, files: &mut Vec<Output>) -> String {
    let difference = change.difference();
    let gain = difference.as_ref().map_or(1, |&(_, gain)| gain);
    let panels = [
        ("old", "Accepted".into(), change.old.clone()),
        ("new", "New".into(), change.new.clone()),
        (
            "difference",
            format!("Difference × {gain}"),
            difference.map(|(canvas, _)| OutputData::Picture(canvas)),
        ),
    ];
    let mut pictures = String::new();
    for (kind, caption, content) in panels {
        let is_picture = |content: &OutputData| {
            matches!(content, OutputData::Picture(_)) || change.name.ends_with(".svg")
        };
        let Some(content) = content.filter(is_picture) else { continue };
        let name = format!("{kind}-{}", change.name);
        pictures += &format!(
            "<figure><figcaption>{caption}</figcaption><img src=\"{}\" alt=\"{caption}\"></figure>",
            attribute(&name)
        );
        files.push(Output { name, content });
    }
    let lines = match change.texts() {
        Some([old, new]) => diff::to_html(old, new),
        None => String::new(),
    };
    format!(
        "<h3 id=\"{}\">{}</h3><p>{}</p>\n<div class=\"pictures\">{pictures}</div>{lines}\n",
        attribute(&change.name),
        encode_text(&change.name),
        change.summary()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_leads_to_each_step_and_a_diagram_is_both_shown_and_compared() {
        let change = |maker, name: &str| {
            let [old, new] = ["old\n", "new\n"].map(|text| Some(OutputData::Text(text.into())));
            Change::between(maker, name.into(), old, new).unwrap()
        };
        let changes = [change("one", "a.svg"), change("one", "b.html"), change("two", "c.txt")];
        let mut files = files(&changes, &[]);
        let html = String::from_utf8(files.pop().unwrap().bytes().unwrap()).unwrap();
        let names: Vec<_> = files.iter().map(|file| &file.name).collect();
        assert_eq!(names, ["old-a.svg", "new-a.svg"]);
        assert_eq!([html.matches("<li>").count(), html.matches("<ins>").count()], [2, 3]);
        for target in ["part-0", "part-1", "a.svg", "b.html", "c.txt"] {
            let [link, anchor] = [format!("href=\"#{target}\""), format!("id=\"{target}\"")];
            assert!(html.contains(&link) && html.contains(&anchor), "{target}");
        }
    }
}
