//! What the checker says about right and wrong answers. Each is a closure here, so none needs the
//! compiler. `xtask/tests/practice` goes the whole way, through a learner's crate.

mod honest_lab;
mod honest_later;
mod parts;
mod right_answers;
mod rules;
mod wording;

use bumplab_practice::{Formula, Value};

/// What a learner who wrote `version` would read, on one line.
fn report<I: Value, O: Value>(formula: &Formula<I, O>, version: fn(I) -> O) -> String {
    formula.judge(&version).to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A row of a table: what is wrong with a version, its report, and words that the report must have.
type Row = (&'static str, String, &'static str);

/// `table![FORMULA, "what is wrong", closure => "words of its report"; …]`
macro_rules! table {
    ($($formula:expr, $fault:literal, $version:expr => $words:literal;)*) => {
        [$(($fault, $crate::report(&$formula, $version), $words)),*]
    };
}

pub(crate) use table;

fn assert_each_report_has_its_words(rows: &[Row]) {
    let misses = rows.iter().filter(|(_, report, words)| !report.contains(words));
    let misses: Vec<_> = misses
        .map(|(fault, report, words)| format!("{fault}: no {words:?} in\n{report}"))
        .collect();
    assert!(misses.is_empty(), "\n{}", misses.join("\n\n"));
}
