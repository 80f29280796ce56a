//! The figures of step 1.

use crate::diagram::{Diagram, INK, MUTED, PANEL, at, by};
use crate::quote::Quote;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[1],
    name: "gfx",
    lesson: crate_file!("gfx/README.md"),
    formulas: &[formulas!("gfx/src/lib.rs": "to_byte", "check_pattern")],
    make: || vec![Output::picture("00-check.png", gfx::check_pattern()), pixel_grid()],
};

pub fn quotes() -> Vec<Quote> {
    let byte = |name, level| Quote::number(name, gfx::to_byte(level).into(), 0);
    vec![byte("byte-rounded", 200.7), byte("byte-low", -4.0), byte("byte-high", 300.0)]
}

/// How pixels are numbered.
fn pixel_grid() -> Output {
    let mut diagram = Diagram::new(216.0);
    let corner = |x: usize, y: usize| at(56.0 + 32.0 * x as f32, 52.0 + 32.0 * y as f32);
    for (x, y) in (0..8 * 4).map(|i| (i % 8, i / 8)) {
        let colour = if (x, y) == (4, 1) { [255, 0, 0] } else { PANEL };
        diagram.block(corner(x, y), by(30.0, 30.0), colour);
    }
    (0..8).for_each(|x| diagram.label(corner(x, 0) + by(15.0, -12.0), &x.to_string(), MUTED));
    (0..4).for_each(|y| diagram.label(corner(0, y) + by(-12.0, 15.0), &y.to_string(), MUTED));
    diagram.vector(at(22.0, 20.0), by(280.0, 0.0), "x", INK);
    diagram.vector(at(22.0, 20.0), by(0.0, 150.0), "y", INK);
    diagram.line(&[corner(4, 1) + by(15.0, 15.0), at(199.0, 188.0)], INK);
    diagram.label(at(190.0, 198.0), "pixel (4, 1) has the colour (255, 0, 0)", INK);
    diagram.finish("01-pixels.svg")
}
