//! The last line of a folder's report.

use super::worded::Worded;

/// Counts of files, and of the notes on them.
#[derive(Default)]
pub struct Totals {
    /// The files that have a fault.
    pub faulty: usize,
    maps: usize,
    models: usize,
    others: usize,
    fixed: usize,
    notes: usize,
}

impl Totals {
    pub fn add(&mut self, file: &Worded) {
        *match file.kind {
            "normal-map" => &mut self.maps,
            "mesh" => &mut self.models,
            _ => &mut self.others,
        } += 1;
        self.faulty += usize::from(file.has_faults());
        self.fixed += usize::from(file.is_fixed());
        self.notes += file.notes();
    }

    pub fn to_text(&self, dry_run: bool, notes_are_shown: bool) -> String {
        let [maps, models, others] =
            [(self.maps, "normal map"), (self.models, "model"), (self.others, "other image")]
                .map(|(number, thing)| count(number, thing));
        let mut text = format!("checked {maps}, {models} and {others}");
        if self.fixed > 0 {
            text += &format!("; {} {}", if dry_run { "would fix" } else { "fixed" }, self.fixed);
        }
        if self.faulty == 0 {
            text += if self.fixed > 0 { "; no fault is left" } else { "; no faults" };
        }
        if self.notes > 0 && !notes_are_shown {
            text += &format!("; --verbose shows {}", count(self.notes, "note"));
        }
        text
    }
}

fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
