//! A line of an MTL file that names an image.

use std::ops::Range;

use texture::{Sampler, Wrap};

use super::words::{first_word, offset_in, plain_numbers};
use crate::models::uv_layout::UvLayout;

pub struct MapLine<'a> {
    /// A piece of the line itself.
    pub name: &'a str,
    pub layout: UvLayout,
    pub sampler: Sampler,
    pub strength: f32,
}

impl<'a> MapLine<'a> {
    /// Reads options and a file's name, in either order. The name may have spaces in it.
    pub fn parse(line: &'a str) -> Option<Self> {
        let (mut layout, mut wrap, mut strength) = (UvLayout::default(), Wrap::Repeat, 1.0);
        let (mut rest, mut name) = (line, None::<Range<usize>>);
        loop {
            let (word, after) = first_word(rest);
            rest = after;
            let mut take_numbers = |most: usize| {
                let next = || {
                    let (word, after) = first_word(rest);
                    let number = plain_numbers(word).parse::<f32>().ok();
                    number.filter(|number| number.is_finite()).inspect(|_| rest = after)
                };
                std::iter::from_fn(next).take(most).collect::<Vec<_>>()
            };
            match word {
                "" => break,
                "#" if name.is_some() => break,
                "-bm" => strength = take_numbers(1).pop().unwrap_or(strength),
                "-s" | "-o" => {
                    for (axis, number) in take_numbers(3).into_iter().take(2).enumerate() {
                        layout.transform[(axis, if word == "-s" { axis } else { 2 })] = number;
                    }
                }
                "-t" | "-mm" | "-boost" | "-texres" => drop(take_numbers(3)),
                "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => {
                    let value;
                    (value, rest) = first_word(rest);
                    if (word, value) == ("-clamp", "on") {
                        wrap = Wrap::Clamp;
                    }
                }
                _ => {
                    let start = offset_in(line, word);
                    name.get_or_insert(start..start).end = start + word.len();
                }
            }
        }
        let sampler = Sampler { wrap: [wrap; 2], ..Sampler::default() };
        Some(Self { name: line[name?].trim_matches('"'), layout, sampler, strength })
    }
}
