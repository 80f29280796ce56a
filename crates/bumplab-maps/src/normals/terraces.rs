//! Finding the terraces that an 8-bit height map leaves in its normals.
//!
//! A gentle slope that was rounded to levels is a staircase: flat treads, and thin risers that are
//! all one level high. Grooves and panels have flat parts and thin edges too, but theirs go down and
//! up by turns. So what counts is one riser after another, the same way and the same height.

use integrate::slope;
use nalgebra::Vector3;
use texture::Rows;

/// The lines that are followed in each direction.
const LINES: usize = 24;
/// A difference kernel spreads a step over two texels, or four where it runs aslant.
const WIDEST_RISER: usize = 4;
/// Half a level of a byte, and a little more.
const FLAT: f32 = 0.005;
/// Two heights within this ratio are the same.
const ALIKE: f32 = 1.2;

/// The height of one terrace in texel widths, if the map has terraces.
pub fn terrace_step(map: &dyn Rows<Vector3<f32>>) -> Option<f32> {
    let [width, height] = map.size();
    let spread = |length: usize| (length / LINES / 2..length).step_by(length.div_ceil(LINES));
    let mut row = vec![Vector3::z(); width];
    let mut lines: Vec<Vec<f32>> = Vec::new();
    for y in spread(height) {
        map.read(0, y, &mut row);
        lines.push(row.iter().map(|&normal| slope(normal).x).collect());
    }
    // Downwards, shorter lines must do: each texel of them is far from the last in memory.
    lines.extend(
        spread(width).map(|x| (0..height.min(1024)).map(|y| slope(map.at(x, y)).y).collect()),
    );
    // JPEG leaves ripples of two levels on a tread.
    let stairs = [FLAT, 0.021].into_iter().find_map(|flat| {
        let mut stairs = Stairs::default();
        lines.iter().for_each(|line| stairs.follow(line, flat));
        stairs.common_step(width)
    });
    // With taller steps, the 255 levels of a height map would be deeper than the map is wide.
    let is_one_level = |step: &f32| 255.0 * step < 2.0 * width.max(height) as f32;
    stairs.or_else(|| counted_step(&lines)).filter(is_one_level)
}

/// On rough ground the treads are too short to follow. But a difference of whole levels is a whole
/// number of levels, so the slopes take only a few values, evenly spaced.
fn counted_step(lines: &[Vec<f32>]) -> Option<f32> {
    const TEETH: usize = 4;
    let all = lines.iter().flatten().map(|slope| slope.abs());
    let mut slopes: Vec<f32> = all.clone().filter(|&slope| slope > FLAT).collect();
    let (count, sloping) = (all.count(), slopes.len());
    if sloping < 256 || count - sloping < count / 32 {
        return None;
    }
    let least = *slopes.select_nth_unstable_by(sloping / 50, f32::total_cmp).1;
    if least < 5.0 * FLAT || !are_rough(lines) {
        return None;
    }
    let fits = |spacing: &f32| {
        let (mut on_tooth, mut between) = ([0; TEETH + 1], 0);
        for count in
            slopes.iter().map(|slope| slope / spacing).filter(|&count| count < TEETH as f32 + 0.5)
        {
            let tooth = (count + 0.5) as usize;
            *(if (count - tooth as f32).abs() < 0.2 {
                &mut on_tooth[tooth]
            } else {
                &mut between
            }) += 1;
        }
        // A few facets have a few slopes too, but not ever fewer of each larger one.
        let thins_out = on_tooth[1..].is_sorted_by(|a, b| a > b) && on_tooth[TEETH] > 0;
        thins_out && 10 * between < on_tooth.iter().sum::<usize>()
    };
    // A central difference gives half of a step to each of two texels.
    (0..16)
        .map(|tried| least * (0.95 + 0.02 * tried as f32))
        .find(fits)
        .map(|spacing| 2.0 * spacing)
}

/// Whether the slopes often turn from growing to shrinking. Those of a small painted ball are evenly
/// spaced too, but they grow all the way across it.
fn are_rough(lines: &[Vec<f32>]) -> bool {
    let changes = lines.iter().flat_map(|line| line.array_windows().map(|[a, b]| b - a));
    let grows: Vec<bool> = changes.filter(|c| c.abs() > 2.0 * FLAT).map(|c| c > 0.0).collect();
    5 * grows.array_windows().filter(|[a, b]| a != b).count() > 2 * grows.len()
}

#[derive(Default)]
struct Stairs {
    /// Each flight, as the rises of the risers that repeat the one before them.
    flights: Vec<Vec<f32>>,
    /// How many stretches of slope there were of any kind.
    slopes: usize,
}

impl Stairs {
    fn follow(&mut self, line: &[f32], flat: f32) {
        let way = |slope: &f32| i8::from(*slope > flat) - i8::from(*slope < -flat);
        let stretches: Vec<&[f32]> = line.chunk_by(|a, b| way(a) == way(b)).collect();
        let (mut last_rise, mut flight) = (0.0, Vec::new());
        for [before, stretch, after] in stretches.array_windows() {
            if way(&stretch[0]) == 0 {
                continue;
            }
            self.slopes += 1;
            let rise: f32 = stretch.iter().sum();
            // A lower step cannot be told from the rounding of the normals themselves.
            let is_riser = stretch.len() <= WIDEST_RISER
                && stretch.iter().any(|slope| slope.abs() > 5.0 * flat)
                && way(&before[0]) == 0
                && way(&after[0]) == 0;
            if is_riser && (1.0 / ALIKE..ALIKE).contains(&(last_rise / rise)) {
                flight.push(rise);
            } else if !flight.is_empty() {
                self.flights.push(std::mem::take(&mut flight));
            }
            last_rise = if is_riser { rise } else { 0.0 };
        }
        self.flights.push(flight);
    }

    fn common_step(self, width: usize) -> Option<f32> {
        let mut repeats = self.flights.concat();
        // A painted frame or a panel has two or three steps in a row, but a slope has many.
        let lengths = self.flights.iter().map(Vec::len);
        let in_long_flights: usize = lengths.clone().filter(|&length| length >= 3).sum();
        if lengths.max() < Some(7) || 3 * in_long_flights < repeats.len() {
            return None;
        }
        repeats.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
        let alike_from = |start: usize| {
            let rest = &repeats[start..];
            &rest[..rest.partition_point(|rise| rise.abs() < ALIKE * rest[0].abs())]
        };
        let alike = (0..repeats.len()).map(alike_from).max_by_key(|alike| alike.len())?;
        let step = alike[alike.len() / 2].abs();
        let is_common = alike.len() >= 24
            && alike.len() >= self.slopes / 128
            && alike.len() >= repeats.len() / 3;
        // Tall steps that all go one way are meant: they are shingles or weatherboards.
        let upwards = alike.iter().filter(|&&rise| rise > 0.0).count();
        let goes_both_ways = upwards.min(alike.len() - upwards) > alike.len() / 10;
        (is_common && (goes_both_ways || step < width as f32 / 1000.0)).then_some(step)
    }
}
