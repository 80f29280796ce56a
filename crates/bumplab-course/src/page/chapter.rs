//! The page of one step: its lesson, with its source, its live figure and its exercise.

use bumplab_viewer::figures::Editor;

use super::contents::Entry;
use super::layout::{self, BRICKS, LIVE};
use super::{code, gallery, markdown};
use crate::live::Experiment;
use crate::step::Step;

pub fn to_html(entry: Entry) -> String {
    let step = entry.step;
    let experiment = Experiment::of(step.name);
    let text = if step.name == crate::gallery::STEP.name {
        gallery::to_html(step.lesson)
    } else {
        lesson(step, experiment.as_ref()) + &exercise(step.name).unwrap_or_default()
    };
    let scripts: &[&str] = match experiment {
        Some(experiment) if experiment.figure.needs_scene() => &[BRICKS, LIVE],
        Some(_) => &[LIVE],
        None => &[],
    };
    layout::with_navigation(entry, &text, scripts)
}

/// The source follows "The formula". The live figure follows the words of "Try it", and so comes
/// before the example in Rust that ends a lesson.
fn lesson(step: &Step, experiment: Option<&Experiment>) -> String {
    let starts = step.lesson.match_indices("\n## ").map(|(at, _)| at + 1);
    let bounds: Vec<_> = [0].into_iter().chain(starts).chain([step.lesson.len()]).collect();
    let section = |bounds: &[usize]| match (&step.lesson[bounds[0]..bounds[1]], experiment) {
        (text, _) if text.starts_with("## The formula") => {
            markdown::to_html(text) + &step.formulas.iter().map(code::listing).collect::<String>()
        }
        (text, Some(experiment)) if text.starts_with("## Try it") => {
            let (words, example) = text.split_at(text.find("\n```rust").unwrap_or(text.len()));
            markdown::to_html(words) + &live_figure(experiment, words) + &markdown::to_html(example)
        }
        (text, _) => markdown::to_html(text),
    };
    bounds.windows(2).map(section).collect()
}

/// Its editor opens at the first of its lines that the `instructions` quote, as in "replace `x`".
fn live_figure(experiment: &Experiment, instructions: &str) -> String {
    let path = format!("crates/{0}/src/{0}.wgsl", experiment.step);
    let formula = experiment.formula();
    let mut quoted = instructions.split('`').skip(1).step_by(2);
    let opens_at = quoted.find_map(|code| formula.lines().position(|line| line.contains(code)));
    let lines = code::highlighted(&formula);
    let editor = Editor { path: &path, lines: &lines, opens_at: opens_at.unwrap_or(0) };
    experiment.figure.to_html(experiment.caption, Some(editor))
}

/// How to practise a step, if it has an exercise.
fn exercise(step: &str) -> Option<String> {
    let list: String = crate::gallery::blanks(step)?
        .iter()
        .map(|blank| format!("- `{}`, in `practice/{step}/src/{}`\n", blank.function, blank.file))
        .collect();
    let text = markdown::to_html(&format!(
        "## The exercise

Now write this step yourself, in Rust. Run this in the folder of bumplab's source, and you get the
step with its formulas left out:

```sh
cargo xtask practice {step}
```

Put your own code in place of the `todo!` in:

{list}
Then have it checked. If it is wrong, you are told at which input, and what the mistake may be.

```sh
cargo xtask check {step}
```
"
    ));
    Some(format!("<section class=\"exercise\">\n{text}</section>\n"))
}
