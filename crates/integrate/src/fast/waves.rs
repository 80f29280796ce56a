//! Rows taken apart into waves, and put together again.
//!
//! A row that repeats is a sum of sines and cosines (the Hartley transform). A row that goes on in a
//! mirror is a sum of cosines, which Makhoul (1980) finds from the same transform of the shuffled row.

use std::f64::consts::{FRAC_PI_4, PI};
use std::sync::Arc;

use gfx::vectorised;
use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlannerScalar};
use texture::Wrap;

/// The transform for rows of one length.
pub struct Waves {
    fft: Arc<dyn Fft<f32>>,
    /// For mirrored rows, the sine and cosine by which to turn each pair of opposite frequencies.
    turns: Option<Vec<(f32, f32)>>,
}

impl Waves {
    pub fn new(length: usize, wrap: Wrap) -> Self {
        // The scalar planner does the same arithmetic on every processor.
        let fft = FftPlannerScalar::new().plan_fft_forward(length);
        let turn = |k| libm::sincos(FRAC_PI_4 + PI * k as f64 / (2 * length) as f64);
        let turns = (1..length.div_ceil(2)).map(turn).map(|(sin, cos)| (sin as f32, cos as f32));
        Self { fft, turns: (wrap != Wrap::Repeat).then(|| turns.collect()) }
    }

    /// For each wave w, the number c for which `w[x - 1] - 2 w[x] + w[x + 1] = -c w[x]`.
    pub fn curvatures(&self) -> Vec<f64> {
        let period = self.fft.len() * if self.turns.is_some() { 2 } else { 1 };
        let sines = (0..self.fft.len()).map(|k| libm::sin(PI * k as f64 / period as f64));
        sines.map(|sine| 4.0 * sine * sine).collect()
    }

    /// Replaces each row by the amounts of its waves.
    pub fn analyse(&self, rows: &mut [f32]) {
        self.each_mirrored(rows, |row, spare, _| shuffle(row, spare));
        self.hartley(rows);
        self.each_mirrored(rows, |row, _, turns| reflect_pairs(row, turns));
    }

    /// Undoes `analyse`.
    pub fn synthesise(&self, rows: &mut [f32]) {
        self.each_mirrored(rows, |row, _, turns| reflect_pairs(row, turns));
        self.hartley(rows);
        self.each_mirrored(rows, |row, spare, _| unshuffle(row, spare));
    }

    fn each_mirrored(
        &self,
        rows: &mut [f32],
        work: impl Fn(&mut [f32], &mut [f32], &[(f32, f32)]),
    ) {
        if let Some(turns) = &self.turns {
            let mut spare = vec![0.0; self.fft.len()];
            rows.chunks_mut(self.fft.len()).for_each(|row| work(row, &mut spare, turns));
        }
    }

    /// It is its own inverse. Rows are real, so two go through each complex transform.
    fn hartley(&self, rows: &mut [f32]) {
        let length = self.fft.len();
        let mut pair = vec![Complex32::ZERO; length];
        let mut spectrum = vec![Complex32::ZERO; length];
        let mut scratch = vec![Complex32::ZERO; self.fft.get_outofplace_scratch_len()];
        let mut no_row = vec![0.0; length];
        let scale = 0.5 / (length as f32).sqrt();
        let separate = |ahead: Complex32, behind: Complex32| {
            let (even, odd) = (ahead + behind, ahead - behind);
            ((even.re - odd.im) * scale, (even.im + odd.re) * scale)
        };
        for two_rows in rows.chunks_mut(2 * length) {
            let (first, second) = two_rows.split_at_mut(length);
            let second = if second.is_empty() { &mut no_row } else { second };
            for (z, (&re, &im)) in pair.iter_mut().zip(first.iter().zip(&*second)) {
                *z = Complex32::new(re, im);
            }
            self.fft.process_outofplace_with_scratch(&mut pair, &mut spectrum, &mut scratch);
            (first[0], second[0]) = separate(spectrum[0], spectrum[0]);
            let opposites = spectrum[1..].iter().zip(spectrum[1..].iter().rev());
            vectorised(
                #[inline(always)]
                || {
                    let both = first[1..].iter_mut().zip(&mut second[1..]);
                    for ((first, second), (&ahead, &behind)) in both.zip(opposites) {
                        (*first, *second) = separate(ahead, behind);
                    }
                },
            );
        }
    }
}

/// 0 1 2 3 4 5 becomes 0 2 4 5 3 1.
fn shuffle(row: &mut [f32], spare: &mut [f32]) {
    spare.copy_from_slice(row);
    let (evens, odds) = row.split_at_mut(spare.len().div_ceil(2));
    evens.iter_mut().zip(spare.iter().step_by(2)).for_each(|(to, from)| *to = *from);
    odds.iter_mut().rev().zip(spare.as_chunks::<2>().0).for_each(|(to, from)| *to = from[1]);
}

fn unshuffle(row: &mut [f32], spare: &mut [f32]) {
    spare.copy_from_slice(row);
    let (evens, odds) = spare.split_at(row.len().div_ceil(2));
    row.iter_mut().step_by(2).zip(evens).for_each(|(to, from)| *to = *from);
    row.as_chunks_mut::<2>()
        .0
        .iter_mut()
        .zip(odds.iter().rev())
        .for_each(|(to, from)| to[1] = *from);
}

/// Mixes wave k with wave `length - k`. Like any reflection, it undoes itself.
fn reflect_pairs(row: &mut [f32], turns: &[(f32, f32)]) {
    let (low, high) = row[1..].split_at_mut(turns.len());
    for ((low, high), (sin, cos)) in low.iter_mut().zip(high.iter_mut().rev()).zip(turns) {
        (*low, *high) = (cos * *low + sin * *high, sin * *low - cos * *high);
    }
}
