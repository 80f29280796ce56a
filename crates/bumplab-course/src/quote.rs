//! Numbers and tables that a lesson takes from the code.
//!
//! In a lesson, an HTML comment names the quote. It stands right after a number or a vector, as in
//! `0.15<!--ambient-->`, or at the end of the paragraph before a table, as `<!--13-ways.md-->`.

use std::ops::Range;

/// A value under the name by which lessons ask for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quote {
    /// What its comment says. A table has the name of its file in `out/`.
    pub name: String,
    /// How it is printed.
    pub text: String,
}

impl Quote {
    /// A number, with at most so many decimals.
    pub fn number(name: &str, value: f32, decimals: usize) -> Self {
        Self { name: name.into(), text: decimal(value, decimals) }
    }

    /// A vector, with at most three decimals.
    pub fn vector(name: &str, components: &[f32]) -> Self {
        Self { name: name.into(), text: tuple(components) }
    }
}

/// A number as prose has it: no zeros at its end, and a real minus sign.
pub fn decimal(value: f32, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.replace('-', "−") }
}

/// A vector as prose has it: `(0.6, 0, −0.8)`.
pub fn tuple(components: &[f32]) -> String {
    let parts: Vec<_> = components.iter().map(|&component| decimal(component, 3)).collect();
    format!("({})", parts.join(", "))
}

/// Why a lesson's comment could not be served.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum QuoteError {
    /// The code has no value of this name.
    #[error("<!--{0}--> names nothing that a module of crates/bumplab-course/src/steps quotes")]
    Unknown(String),
    /// There is nothing beside the comment to replace.
    #[error("<!--{0}--> must stand right after its number or vector, or right before its table")]
    Misplaced(String),
}

/// The lesson with each quoted value as the code now has it.
pub fn requote(lesson: &str, quotes: &[Quote]) -> Result<String, QuoteError> {
    let (mut fresh, mut rest) = (String::new(), lesson);
    while let Some((start, name, end)) = first_comment(rest) {
        let quote = quotes.iter().find(|quote| quote.name == name);
        let quote = quote.ok_or_else(|| QuoteError::Unknown(name.into()))?;
        let old =
            if name.ends_with(".md") { table_after(rest, end) } else { value_before(rest, start) };
        let old = old.ok_or_else(|| QuoteError::Misplaced(name.into()))?;
        let done = end.max(old.end);
        fresh.extend([&rest[..old.start], &quote.text, &rest[old.end..done]]);
        rest = &rest[done..];
    }
    Ok(fresh + rest)
}

/// The start, the name and the end of the first comment that is a name. One with a space in it is
/// a writer's remark.
fn first_comment(text: &str) -> Option<(usize, &str, usize)> {
    text.match_indices("<!--").find_map(|(start, open)| {
        let (name, after) = text[start + open.len()..].split_once("-->")?;
        (!name.contains(' ')).then_some((start, name, text.len() - after.len()))
    })
}

fn value_before(text: &str, end: usize) -> Option<Range<usize>> {
    let in_number = |c: char| c.is_ascii_digit() || ".−".contains(c);
    let before = match text[..end].strip_suffix(')') {
        Some(open) => {
            open.trim_end_matches(|c| in_number(c) || ", \n".contains(c)).strip_suffix('(')?
        }
        None => text[..end].trim_end_matches(in_number),
    };
    (before.len() < end).then_some(before.len()..end)
}

fn table_after(text: &str, from: usize) -> Option<Range<usize>> {
    let table = text[from..].trim_start();
    let rows = table.split_inclusive('\n').take_while(|line| line.starts_with('|'));
    let (start, length) = (text.len() - table.len(), rows.map(str::len).sum::<usize>());
    (length > 0).then_some(start..start + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quotes() -> [Quote; 3] {
        let table = Quote { name: "t.md".into(), text: "| b |\n|---|\n| 2 |\n".into() };
        [Quote::number("a", 0.3, 2), Quote::vector("v", &[-0.0001, -0.5, 200.0]), table]
    }

    #[test]
    fn a_number_a_vector_and_a_table_are_replaced_and_the_words_are_kept() {
        let old = "Is −0.15<!--a-->% (or (1,\n2)<!--v-->)? <!-- 1 --><!--t.md-->\n\n| a |\n\nEnd";
        let new = "Is 0.3<!--a-->% (or (0, −0.5, 200)<!--v-->)? <!-- 1 --><!--t.md-->\n\n\
                   | b |\n|---|\n| 2 |\n\nEnd";
        assert_eq!(requote(old, &quotes()).unwrap(), new);
        assert_eq!(requote(new, &quotes()).unwrap(), new);
    }

    #[test]
    fn a_comment_with_no_value_or_no_place_is_an_error() {
        assert_eq!(requote("1<!--b-->", &quotes()), Err(QuoteError::Unknown("b".into())));
        for (lesson, name) in
            [("1 <!--a-->", "a"), ("(see 1)<!--v-->", "v"), ("<!--t.md-->\n\nwords", "t.md")]
        {
            assert_eq!(requote(lesson, &quotes()), Err(QuoteError::Misplaced(name.into())));
        }
    }
}
