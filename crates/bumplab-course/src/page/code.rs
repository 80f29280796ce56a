//! Source code on the page.

use html_escape::encode_text;

use crate::source;
use crate::step::Formulas;

/// The named functions as they stand in their file. Panics if one is not there.
pub fn listing(formulas: &Formulas) -> String {
    let text = |name: &&str| {
        let function = source::function(formulas.source, name).unwrap_or_else(|| {
            panic!("crates/{} has no function `{name}`: rename it in crates/bumplab-course/src/steps too", formulas.path)
        });
        let lines = formulas.source[function.whole].lines();
        let lines = lines.filter(|line| !line.trim_start().starts_with("#[inline"));
        lines.map(|line| highlight(line.get(function.indent..).unwrap_or(""))).collect::<String>()
    };
    let functions: Vec<String> = formulas.functions.iter().map(text).collect();
    format!(
        "<figure class=\"source\"><figcaption>crates/{}</figcaption><pre tabindex=\"0\"><code>{}</code></pre></figure>\n",
        formulas.path,
        functions.join("\n")
    )
}

/// A doctest, without the lines that rustdoc hides.
pub fn example(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.starts_with("# "));
    format!("<pre tabindex=\"0\"><code>{}</code></pre>\n", lines.map(highlight).collect::<String>())
}

/// Sets comments and the name of a function apart, which is all that a short formula needs.
fn highlight(line: &str) -> String {
    let (code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
    let name = code.find("fn ").and_then(|at| Some((at + 3, at + code[at..].find(['(', '<'])?)));
    let (start, end) = name.unwrap_or_default();
    let parts =
        [(&code[..start], ""), (&code[start..end], "b"), (&code[end..], ""), (comment, "i")];
    let wrap = |(text, tag): (&str, &str)| match encode_text(text) {
        text if text.is_empty() || tag.is_empty() => text.into_owned(),
        text => format!("<{tag}>{text}</{tag}>"),
    };
    parts.map(wrap).concat() + "\n"
}
