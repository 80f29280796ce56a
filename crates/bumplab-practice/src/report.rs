//! The learner's report, written from inside the program that runs their code.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use crate::formula::{Blank, Judgement};

/// A formula's place, and the call that judges the learner's version of it.
pub type Attempt<'a> = (Blank, &'a dyn Fn() -> Judgement);

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Judges each attempt up to the first that fails, and says whether none did. The report goes to a
/// file as it grows, so that it names the formula even if that one never returns.
pub fn check(attempts: &[Attempt], report: &Path, picture: &Path) -> io::Result<bool> {
    std::panic::set_hook(Box::new(|panic| {
        let place =
            panic.location().map_or(String::new(), |at| format!(" ({}:{})", at.file(), at.line()));
        let message = panic.payload_as_str().unwrap_or("no message");
        LAST_PANIC.lock().into_iter().for_each(|mut last| *last = format!("{message}{place}"));
    }));
    let mut report = File::create(report)?;
    for (blank, judge) in attempts {
        write!(report, "{}: ", blank.function)?;
        match judge() {
            Judgement::Right => writeln!(report, "right")?,
            failed => return write_failure(&mut report, blank, failed, picture).map(|()| false),
        }
    }
    Ok(true)
}

fn write_failure(
    report: &mut File,
    blank: &Blank,
    judgement: Judgement,
    path: &Path,
) -> io::Result<()> {
    let panic = LAST_PANIC.lock().map(|last| last.clone()).unwrap_or_default();
    let (input, expected, actual, mistake, picture) = match judgement {
        Judgement::Right => return Ok(()),
        Judgement::Panics { .. } if panic.starts_with("not yet implemented") => {
            return writeln!(
                report,
                "not written yet, in src/{}\n\n{}",
                blank.file,
                field("hint", blank.hint)
            );
        }
        Judgement::Panics { input } => {
            return writeln!(
                report,
                "it panics\n\n{}\n{}",
                arguments(blank, &input),
                field("panic", &panic)
            );
        }
        Judgement::Differs { input, expected, actual, mistake, picture } => {
            (input, expected, actual, mistake, picture)
        }
    };
    writeln!(report, "wrong\n\n{}", arguments(blank, &input))?;
    writeln!(report, "  expected  {expected}\n  yours     {actual}\n")?;
    match mistake {
        Some(mistake) => {
            writeln!(report, "  mistake   {}", mistake.name)?;
            for (label, text) in
                [("looks", mistake.symptom), ("cause", mistake.cause), ("cure", mistake.cure)]
            {
                writeln!(report, "{}", field(label, text))?;
            }
        }
        None => {
            let advice = "unknown: your results fit none of the mistakes that we know, or several are at work. Work this input out by hand from the lesson's formula.";
            writeln!(report, "{}\n{}", field("mistake", advice), field("hint", blank.hint))?;
        }
    }
    if let Some(picture) = picture {
        picture.write_png(path)?;
        writeln!(report, "\n  expected, yours and the difference: {}", path.display())?;
    }
    Ok(())
}

/// Each argument under the name that the calling closure gives it.
fn arguments(blank: &Blank, input: &str) -> String {
    let names = blank.call.split('|').nth(1).unwrap_or_default().split(',');
    let names = names.map(|name| name.trim_matches(['(', ')', ' ', '\n']));
    let lines: Vec<_> =
        names.zip(input.lines()).map(|(name, value)| format!("{name} = {value}")).collect();
    format!("  for       {}", lines.join("\n            "))
}

/// A label, and its text in a column beside it.
fn field(label: &str, text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 68 => *line += &format!(" {word}"),
            _ => lines.push(format!(" {word}")),
        }
    }
    format!("  {label:<9}{}", lines.join("\n           "))
}
