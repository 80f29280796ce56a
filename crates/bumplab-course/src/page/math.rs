//! From a lesson's TeX to MathML.
//!
//! A browser never breaks one `<math>` element over lines. So a long formula is cut into several,
//! in boxes that wrap like words: at its wide spaces first, then after `=`, and then after `+`.

use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, ParserError, RenderConfig, Storage, push_mathml};

/// TeX of up to this many characters fits on any screen.
const SHORT: usize = 28;
const WIDE_SPACES: &[&str] = &[r"\quad", r"\qquad"];
const RELATIONS: &[&str] = &["=", r"\approx", r"\le", r"\ge", r"\to"];
const OPERATORS: &[&str] = &["+", "-", ",", r"\times", r"\cdot"];
/// The signs after which a line may end, from best to worst, and within how many round brackets.
const BREAKS: [(&[&str], i32); 5] =
    [(WIDE_SPACES, 0), (RELATIONS, 0), (OPERATORS, 0), (OPERATORS, 1), (OPERATORS, 9)];

/// A formula within a sentence. Panics if it cannot be typeset.
pub fn inline(tex: &str) -> String {
    wrapping(tex.trim(), &BREAKS, DisplayMode::Inline)
}

/// A formula on lines of its own. Panics if it cannot be typeset.
pub fn display(tex: &str) -> String {
    let tex = tex.trim();
    let body = tex.strip_prefix(r"\begin{aligned}").and_then(|t| t.strip_suffix(r"\end{aligned}"));
    let html = match body.filter(|_| outer_tokens(tex).len() == 1) {
        Some(body) => {
            let rows = split(body, r"\\").into_iter().filter(|row| !row.trim().is_empty());
            format!(
                "<span class=\"aligned\">\n{}</span>",
                rows.map(|tex| row(&tex)).collect::<String>()
            )
        }
        None => wrapping(tex, &BREAKS, DisplayMode::Block),
    };
    format!("<span class=\"formula\">{html}</span>")
}

/// Moves a mark that follows a formula in some HTML into it, or a line could begin with that mark.
pub fn with_punctuation_inside(mut html: String) -> String {
    for end in (0..=BREAKS.len()).map(|boxes| format!("</math>{}", "</span>".repeat(boxes))) {
        for mark in ['.', ',', ':', ';'] {
            html = html.replace(&format!("{end}{mark}"), &format!("<mtext>{mark}</mtext>{end}"));
        }
    }
    html
}

/// One row of `aligned`, as cells that the style sheet lines up where there is room.
fn row(tex: &str) -> String {
    // `\\[4pt]` asks for a gap, and every row has one anyway.
    let gap = tex.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let cell = |(column, tex): (usize, String)| {
        // As in TeX, an empty group on its left makes the sign after `&` a binary one.
        let tex = match tex.trim().strip_prefix(r"\quad") {
            _ if column % 2 == 0 => tex.trim().into(),
            Some(continued) => format!(r"\quad{{}}{continued}"),
            None => format!("{{}}{}", tex.trim()),
        };
        format!("<span>{}</span>", wrapping(&tex, &BREAKS, DisplayMode::Block))
    };
    let cells = split(gap.map_or(tex, |(_, rest)| rest), "&").into_iter().enumerate();
    format!("<span>{}</span>\n", cells.map(cell).collect::<String>())
}

fn wrapping(tex: &str, breaks: &[(&[&str], i32)], mode: DisplayMode) -> String {
    let Some((&(signs, brackets), worse)) = breaks.split_first().filter(|_| tex.len() > SHORT)
    else {
        return mathml(tex, mode);
    };
    match &pieces(tex, signs, brackets)[..] {
        [_] => wrapping(tex, worse, mode),
        pieces => {
            let boxed =
                |piece| format!("<span class=\"piece\">{}</span>", wrapping(piece, worse, mode));
            pieces.iter().map(|piece| boxed(piece.as_str())).collect()
        }
    }
}

/// Cuts after each of the `signs` that stands between two things, within so many round brackets.
fn pieces(tex: &str, signs: &[&str], most_brackets: i32) -> Vec<String> {
    let tokens = outer_tokens(tex);
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    let (mut brackets, mut last) = (0, "(");
    for (index, &token) in tokens.iter().enumerate() {
        piece += token;
        brackets += i32::from(token == "(") - i32::from(token == ")");
        let awaits_value =
            [&["(", "[", "^", "_", "{}"], RELATIONS, OPERATORS, WIDE_SPACES].concat();
        let is_between = WIDE_SPACES.contains(&token) || !awaits_value.contains(&last);
        let more_follows = || !matches!(tokens[index + 1..].concat().trim(), "" | "{}");
        if signs.contains(&token) && brackets <= most_brackets && is_between && more_follows() {
            // The empty group stands for what follows, so that the sign keeps its spacing.
            pieces.push(std::mem::take(&mut piece) + "{}");
        }
        last = if token.trim().is_empty() { last } else { token };
    }
    pieces.push(piece);
    pieces
}

fn split(tex: &str, separator: &str) -> Vec<String> {
    outer_tokens(tex).split(|token| *token == separator).map(<[_]>::concat).collect()
}

/// The commands and characters of some TeX. All that lies in braces, between `\left` and `\right`
/// or in an environment counts as one.
fn outer_tokens(tex: &str) -> Vec<&str> {
    let (mut tokens, mut start, mut end, mut depth) = (Vec::new(), 0, 0, 0);
    while end < tex.len() {
        let token = first_token(&tex[end..]);
        end += token.len();
        match token {
            "{" | r"\left" | r"\begin" => depth += 1,
            "}" => depth -= 1,
            r"\right" => {
                depth -= 1;
                end += first_token(&tex[end..]).len();
            }
            r"\end" => {
                depth -= 1;
                end += tex[end..].find('}').map_or(0, |at| at + 1);
            }
            _ => {}
        }
        if depth <= 0 || end == tex.len() {
            tokens.push(&tex[start..end]);
            start = end;
        }
    }
    tokens
}

fn first_token(tex: &str) -> &str {
    let first = |text: &str| text.chars().next().map_or(0, char::len_utf8);
    let Some(name) = tex.strip_prefix('\\') else { return &tex[..first(tex)] };
    let letters = name.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(name.len());
    &tex[..1 + letters.max(first(name))]
}

/// One `<math>` element, which always lies in a line like a word, whatever its `display_mode`.
fn mathml(tex: &str, display_mode: DisplayMode) -> String {
    let storage = Storage::new();
    let events: Result<Vec<_>, _> = Parser::new(tex, &storage).collect();
    let events = events.unwrap_or_else(|error| panic!("a lesson's `{tex}` is not TeX: {error}"));
    let (mut html, config) = (String::new(), RenderConfig { display_mode, ..Default::default() });
    let written = push_mathml(&mut html, events.into_iter().map(Ok::<_, ParserError>), config);
    assert!(written.is_ok() && !html.contains("<merror"), "a lesson's `{tex}` cannot be typeset");
    html.replace(" display=\"inline\"", "")
        .replace("<mi>∇", "<mi mathvariant=\"normal\">∇")
        .replace(" display=\"block\"", " displaystyle=\"true\"")
        .replace("<mo><</mo>", "<mo>&lt;</mo>")
        // A hat is to sit on its letter, and not to float over it like the limit of a sum.
        .replace("<mover>", "<mover accent=\"true\">")
        .replace("<mi>^</mi></mover>", "<mo stretchy=\"false\">\u{2c6}</mo></mover>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_breaks_after_a_binary_sign_and_never_inside_a_group() {
        let cut = |tex, brackets| pieces(tex, OPERATORS, brackets);
        assert_eq!(cut(r"-a + \frac{b - c}{2}", 0), ["-a +{}", r" \frac{b - c}{2}"]);
        assert_eq!(cut(r"\left(a + b\right) - c", 0), [r"\left(a + b\right) -{}", " c"]);
        assert_eq!(cut("f(a, -b)", 0), ["f(a, -b)"]);
        assert_eq!(cut("f(a, -b)", 1), ["f(a,{}", " -b)"]);
    }

    #[test]
    fn the_rows_of_a_matrix_are_not_those_of_the_aligned_round_it() {
        let tex = r"\begin{aligned} a &= \begin{pmatrix} 1 \\ 2 \end{pmatrix} \\[4pt] b &= 3 \end{aligned}";
        let html = display(tex);
        assert_eq!([html.matches("\n<span>").count(), html.matches("<mtr>").count()], [2, 2]);
        assert!(!html.contains("<mn>4</mn>"));
    }

    #[test]
    #[should_panic(expected = r"`\frca{1}{2}` is not TeX")]
    fn an_unknown_command_is_refused() {
        inline(r"\frca{1}{2}");
    }

    #[test]
    #[should_panic(expected = "is not TeX")]
    fn an_open_brace_is_refused() {
        display(r"\text{brightness} = a + \frac{b + c}{2");
    }
}
