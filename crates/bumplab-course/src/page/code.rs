//! Source code on the page, in colour.

use html_escape::encode_text;

use crate::source;
use crate::step::Formulas;

/// Those of Rust and of WGSL, which are alike enough to share one highlighter.
const KEYWORDS: &str = "as break const continue dyn else enum false fn for if impl in let loop \
    match mod move mut pub ref return self static struct trait true type use var where while";
/// The types that do not begin with a capital, apart from WGSL's vectors and matrices.
const PLAIN_TYPES: &str = "array bool f32 f64 i32 i64 isize str u8 u16 u32 u64 usize";

/// The named functions as they stand in their file. Panics if one is not there.
pub fn listing(formulas: &Formulas) -> String {
    let text = |name: &&str| {
        let function = source::function(formulas.source, name).unwrap_or_else(|| {
            panic!("crates/{} has no function `{name}`: rename it in crates/bumplab-course/src/steps too", formulas.path)
        });
        let lines = formulas.source[function.whole].lines();
        let lines = lines.filter(|line| !line.trim_start().starts_with("#[inline"));
        lines.map(|line| line.get(function.indent..).unwrap_or("")).collect::<Vec<_>>().join("\n")
    };
    let functions: Vec<String> = formulas.functions.iter().map(text).collect();
    captioned(&format!("crates/{}", formulas.path), &functions.join("\n\n"))
}

fn captioned(caption: &str, text: &str) -> String {
    let lines = highlighted(text);
    format!(
        "<figure class=\"source\"><figcaption>{caption}</figcaption><pre><code>{lines}</code></pre></figure>\n"
    )
}

/// A block of a lesson. One in Rust is a doctest, and loses the lines that rustdoc hides.
pub fn block(language: &str, text: &str) -> String {
    let lines: String = match language.split(',').next() {
        Some("rust") => {
            let shown = text.lines().filter(|line| !line.starts_with("# "));
            return captioned("Using this step from Rust", &shown.collect::<Vec<_>>().join("\n"));
        }
        Some("wgsl") => highlighted(text),
        Some("sh") => text.lines().map(|line| line_element(line, &command(line))).collect(),
        _ => text.lines().map(|line| line_element(line, &encode_text(line))).collect(),
    };
    format!("<pre><code>{lines}</code></pre>\n")
}

/// Rust or WGSL, with one element for each line.
pub fn highlighted(text: &str) -> String {
    text.lines().map(|line| line_element(line, &coloured(line))).collect()
}

/// The indent is for the style sheet, which lines up what wraps with it.
fn line_element(line: &str, html: &str) -> String {
    match line.len() - line.trim_start().len() {
        0 => format!("<span>{html}\n</span>"),
        indent => format!("<span style=\"--indent:{indent}\">{html}\n</span>"),
    }
}

fn command(line: &str) -> String {
    let (words, comment) = line.split_at(line.find("# ").unwrap_or(line.len()));
    marked(None, words) + &marked(Some("comment").filter(|_| !comment.is_empty()), comment)
}

fn coloured(line: &str) -> String {
    let (mut html, mut rest) = (String::new(), line);
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        html += &marked(class(token, after), token);
        rest = after;
    }
    html
}

fn marked(class: Option<&str>, text: &str) -> String {
    let text = encode_text(text);
    class.map_or(text.to_string(), |class| format!("<span class=\"{class}\">{text}</span>"))
}

/// The bytes of the comment, string, number, name or other character that `text` begins with.
fn token_length(text: &str) -> usize {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let word = |from: usize| text[from..].find(|c| !is_word(c)).map_or(text.len(), |at| from + at);
    match text.chars().next().unwrap_or(' ') {
        '/' if text.starts_with("//") => text.len(),
        '"' => text[1..].find('"').map_or(text.len(), |at| at + 2),
        '0'..='9' => match text.as_bytes()[word(0)..] {
            [b'.', b'0'..=b'9', ..] => word(word(0) + 1),
            _ => word(0),
        },
        first if is_word(first) => word(0),
        first => first.len_utf8(),
    }
}

fn class(token: &str, after: &str) -> Option<&'static str> {
    let is_in = |words: &str| words.split(' ').any(|word| word == token);
    let is_sized = matches!(
        token.as_bytes(),
        [b'v', b'e', b'c', b'2'..=b'4', ..] | [b'm', b'a', b't', b'2'..=b'4', ..]
    );
    Some(match token.chars().next()? {
        '/' if token.len() > 1 => "comment",
        '"' | '0'..='9' => "literal",
        _ if is_in(KEYWORDS) => "keyword",
        'A'..='Z' if token.contains(char::is_lowercase) => "type",
        _ if is_in(PLAIN_TYPES) || is_sized => "type",
        'a'..='z' if after.starts_with(['(', '<']) || after.starts_with("!(") => "function",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_token_gets_its_colour_and_a_range_is_two_numbers() {
        let plain = |html: String| {
            html.replace("<span class=\"", "[").replace("\">", " ").replace("</span>", "]")
        };
        assert_eq!(
            plain(coloured("fn lit(n: vec3f) { 0..2.5 < MOST } // let é")),
            "[keyword fn] [function lit](n: [type vec3f]) { [literal 0]..[literal 2.5] &lt; MOST } [comment // let é]"
        );
        assert_eq!(plain(coloured("\"a // b\" / c")), "[literal \"a // b\"] / c");
    }
}
