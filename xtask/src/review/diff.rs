//! The difference between two texts, as HTML.

use html_escape::encode_text;
use similar::{ChangeTag, TextDiff};

/// How many unchanged lines are shown before and after a change.
const CONTEXT: usize = 2;
/// How many characters are kept at each end of a long run. A page may hold a picture in one line.
const KEPT: usize = 60;

/// How many lines only the old text has, and how many only the new one.
pub fn line_counts(old: &str, new: &str) -> [usize; 2] {
    let diff = TextDiff::from_lines(old, new);
    [ChangeTag::Delete, ChangeTag::Insert]
        .map(|tag| diff.iter_all_changes().filter(|change| change.tag() == tag).count())
}

/// The changed lines among their neighbours, with the changed words marked.
pub fn to_html(old: &str, new: &str) -> String {
    let (diff, mut html) = (TextDiff::from_lines(old, new), String::new());
    for group in diff.grouped_ops(CONTEXT) {
        html += &format!("<b>line {}</b>", group[0].new_range().start + 1);
        for line in group.iter().flat_map(|operation| diff.iter_inline_changes(operation)) {
            let (element, sign) = match line.tag() {
                ChangeTag::Delete => ("del", '−'),
                ChangeTag::Insert => ("ins", '+'),
                ChangeTag::Equal => ("span", ' '),
            };
            let runs = line.iter_strings_lossy().map(|(changed, run)| {
                let run = encode_text(&shortened(run.trim_end_matches('\n'))).into_owned();
                if changed { format!("<mark>{run}</mark>") } else { run }
            });
            html += &format!("<{element}>{sign} {}</{element}>", runs.collect::<String>());
        }
    }
    format!("<pre>{html}</pre>")
}

fn shortened(run: &str) -> String {
    let characters: Vec<_> = run.chars().collect();
    match characters.len() {
        length if length <= 4 * KEPT => run.into(),
        length => {
            let [start, end] = [&characters[..KEPT], &characters[length - KEPT..]];
            format!("{} … {}", String::from_iter(start), String::from_iter(end))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_word_is_marked_with_two_lines_on_either_side() {
        let text = |value| format!("1\n2\n3\n<p>ambient is {value} here\n5\n6\n7\n");
        assert_eq!(
            to_html(&text("0.15"), &text("0.3")),
            "<pre><b>line 2</b><span>  2</span><span>  3</span>\
             <del>− &lt;p&gt;ambient is <mark>0.15</mark> here</del>\
             <ins>+ &lt;p&gt;ambient is <mark>0.3</mark> here</ins>\
             <span>  5</span><span>  6</span></pre>"
        );
    }

    #[test]
    fn a_change_in_the_middle_of_a_long_line_is_kept_and_the_rest_is_cut() {
        let text = |value| format!("{0} {value} {0}\n", "é".repeat(5000));
        let html = to_html(&text("old"), &text("new"));
        assert!(html.contains("<mark>new</mark>") && html.len() < 2000, "{html}");
    }

    #[test]
    fn a_line_that_also_stands_elsewhere_still_counts() {
        assert_eq!(line_counts("a\nb\n", "a\nb\na\n"), [0, 1]);
    }
}
