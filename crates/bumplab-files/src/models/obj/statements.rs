//! From the text of an OBJ file to its lists, on all threads.

use std::ops::Range;

use nalgebra::{Point2, Point3, Vector3};
use rayon::prelude::*;

use super::flaws::{Flaw, Flaws};
use super::words::{
    ends_word, first_word, join_continued_lines, lines, material_name, numbers, offset_in, pieces,
    plain_numbers, statement, take_integer,
};
use crate::models::error::{Problem, Result, quoted, require, within_limit};

/// A corner's `vt` or `vn` where it has none.
pub const ABSENT: u32 = u32::MAX;

/// Which `v`, `vt` and `vn` a corner uses, counted from zero.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub position: u32,
    pub uv: u32,
    pub normal: u32,
}

/// A statement that bears on the faces after it.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Object(String),
    Group(String),
    Material(String),
    Library(String),
    /// Group 0 is flat.
    Smoothing(u32),
    /// A point, a line or a curve.
    NotFaces,
}

/// The lists of a file, or of a piece of it. Every index is in range.
#[derive(Default)]
pub struct Contents {
    pub positions: Vec<Point3<f32>>,
    /// The positions that have a colour, with that colour as written.
    pub colours: Vec<(u32, Vector3<f32>)>,
    pub uvs: Vec<Point2<f32>>,
    pub normals: Vec<Vector3<f32>>,
    pub corners: Vec<Corner>,
    /// Each face's corners.
    pub faces: Vec<Range<u32>>,
    /// Each with the number of faces before it.
    pub settings: Vec<(usize, Setting)>,
    /// The lines that could not be read as they stand.
    pub flaws: Flaws,
}

/// What a piece of a file must know of the whole.
#[derive(Clone, Copy)]
struct Context {
    /// What precedes it, since a negative index counts back from its own line.
    start: Counts,
    totals: Counts,
    origin: Option<Vector3<f64>>,
}

/// How many `v`, `vt` and `vn` there are.
type Counts = [usize; 3];
const LISTS: [&str; 3] = ["v", "vt", "vn"];

impl Contents {
    /// Positions are measured from `origin`, if there is one.
    pub fn parse(original: &str, origin: Option<Vector3<f64>>) -> Result<Self> {
        let text = join_continued_lines(original);
        let pieces = pieces(&text);
        let mut starts: Vec<Counts> = pieces.par_iter().map(|piece| count(piece)).collect();
        let mut totals = [0; 3];
        for start in &mut starts {
            (*start, totals) = (totals, [0, 1, 2].map(|list| totals[list] + start[list]));
        }
        let parse = |(piece, start): (&&str, Counts)| {
            let (mut contents, context) = (Self::default(), Context { start, totals, origin });
            for line in lines(piece) {
                let (keyword, rest) = statement(line);
                if contents.read(keyword, rest, &context).is_err() {
                    let (flaw, cause) = contents.read_leniently(keyword, rest, &context);
                    contents.flaws.add(flaw, offset_in(&text, line), cause);
                }
            }
            contents
        };
        let parsed: Vec<Self> = pieces.par_iter().zip(starts).map(parse).collect();
        let mut whole = parsed.into_iter().try_fold(Self::default(), Self::followed_by)?;
        if whole.flaws.has(Flaw::Position) {
            whole.drop_faces_with_no_position();
        }
        Ok(whole)
    }

    /// The faces in runs, each after the setting that begins it.
    pub fn runs(&self) -> impl Iterator<Item = (Option<&Setting>, Range<usize>)> {
        let starts = self.settings.iter().map(|(face, setting)| (*face, Some(setting)));
        let ends = self.settings.iter().map(|(face, _)| *face).chain([self.faces.len()]);
        [(0, None)]
            .into_iter()
            .chain(starts)
            .zip(ends)
            .map(|((start, setting), end)| (setting, start..end))
    }

    pub fn corners_of(&self, face: usize) -> Range<usize> {
        self.faces[face].start as usize..self.faces[face].end as usize
    }

    fn followed_by(mut self, piece: Self) -> Result<Self> {
        let (corners, faces) = (self.corners.len(), self.faces.len());
        within_limit(corners + piece.corners.len() - 2 * (faces + piece.faces.len()))?;
        self.positions.extend(piece.positions);
        self.colours.extend(piece.colours);
        self.uvs.extend(piece.uvs);
        self.normals.extend(piece.normals);
        self.flaws.append(piece.flaws);
        self.corners.extend(piece.corners);
        let moved = |face: Range<u32>| face.start + corners as u32..face.end + corners as u32;
        self.faces.extend(piece.faces.into_iter().map(moved));
        self.settings
            .extend(piece.settings.into_iter().map(|(face, setting)| (faces + face, setting)));
        Ok(self)
    }

    /// Adds what a line says. If it fails, the lists are as they were.
    fn read(&mut self, keyword: &str, rest: &str, context: &Context) -> Result<()> {
        let name = || rest.trim().to_owned();
        let setting = match keyword {
            "v" => return self.read_position(rest, context),
            "vt" => {
                let ([u, v], _) = numbers::<2, f32>(rest, 1)?;
                require!(
                    u.is_finite() && v.is_finite(),
                    "a texture coordinate is not a finite number"
                );
                self.uvs.push(Point2::new(u, v));
                return Ok(());
            }
            "vn" => {
                let (normal, _) = numbers::<3, f32>(rest, 3)?;
                require!(normal.iter().all(|x| x.is_finite()), "a normal is not a finite number");
                self.normals.push(normal.into());
                return Ok(());
            }
            "f" => {
                let first = self.corners.len();
                return self.read_face(rest, context).inspect_err(|_| self.corners.truncate(first));
            }
            "o" => Setting::Object(name()),
            "g" => Setting::Group(name()),
            "usemtl" => Setting::Material(material_name(rest)),
            "mtllib" => Setting::Library(name()),
            "s" => Setting::Smoothing(match first_word(rest).0 {
                "on" => 1,
                group => group.parse().unwrap_or(0),
            }),
            "p" | "l" | "curv" | "surf" => Setting::NotFaces,
            _ => return Ok(()),
        };
        self.settings.push((self.faces.len(), setting));
        Ok(())
    }

    /// Makes the best of a line that [`read`](Self::read) refuses, and tells what was wrong. A `v`,
    /// `vt` or `vn` always counts, so that the later ones keep their numbers.
    #[cold]
    fn read_leniently(
        &mut self,
        keyword: &str,
        rest: &str,
        context: &Context,
    ) -> (Flaw, Option<Problem>) {
        let plain = plain_numbers(rest);
        let Err(cause) = self.read(keyword, &plain, context) else { return (Flaw::Spelling, None) };
        let words: Vec<&str> = plain.split(' ').take_while(|word| !word.starts_with('#')).collect();
        let flaw = match keyword {
            "v" if self.read_position(&words[..words.len().min(3)].join(" "), context).is_ok() => {
                Flaw::Colour
            }
            "v" => {
                self.positions.push([f32::NAN; 3].into());
                Flaw::Position
            }
            "vt" => {
                let number = |k: usize| words.get(k)?.parse().ok().filter(|x: &f32| x.is_finite());
                self.uvs.push([0, 1].map(|k| number(k).unwrap_or(0.0)).into());
                Flaw::Uv
            }
            "vn" => {
                self.normals.push(Vector3::zeros());
                Flaw::Normal
            }
            _ if words.len() < 3 => Flaw::ShortFace,
            _ => Flaw::LostFace,
        };
        (flaw, Some(cause))
    }

    fn drop_faces_with_no_position(&mut self) {
        let (old, mut kept_before) = (std::mem::take(&mut self.corners), vec![0]);
        for face in std::mem::take(&mut self.faces) {
            let (corners, first) =
                (&old[face.start as usize..face.end as usize], self.corners.len());
            if corners.iter().all(|corner| !self.positions[corner.position as usize].x.is_nan()) {
                self.corners.extend(corners);
                self.faces.push(first as u32..self.corners.len() as u32);
            } else {
                self.flaws.lose_face_to_a_position();
            }
            kept_before.push(self.faces.len());
        }
        self.settings.iter_mut().for_each(|(face, _)| *face = kept_before[*face]);
    }

    fn read_position(&mut self, text: &str, context: &Context) -> Result<()> {
        let (all @ [x, y, z, r, g, b], count) = match context.origin {
            None => numbers::<6, f32>(text, 3)?,
            Some(origin) => {
                let (mut all, count) = numbers::<6, f64>(text, 3)?;
                all.iter_mut().zip(&origin).for_each(|(number, origin)| *number -= origin);
                (all.map(|number| number as f32), count)
            }
        };
        require!(all.iter().all(|number| number.is_finite()), "a position is not a finite number");
        if count == 6 {
            let position = (context.start[0] + self.positions.len()) as u32;
            self.colours.push((position, Vector3::new(r, g, b)));
        }
        self.positions.push(Point3::new(x, y, z));
        Ok(())
    }

    fn read_face(&mut self, text: &str, Context { start, totals, .. }: &Context) -> Result<()> {
        let so_far = [self.positions.len(), self.uvs.len(), self.normals.len()];
        let first = self.corners.len();
        let mut rest = text.as_bytes().trim_ascii_start();
        while !matches!(rest, [] | [b'#', ..]) {
            let (word, mut indices) = (rest, [ABSENT; 3]);
            for list in 0..3 {
                // Some exporters number UVs or normals that they then leave out.
                if let Some(number) =
                    take_integer(&mut rest).filter(|_| list == 0 || totals[list] > 0)
                {
                    let before = if number < 0 { (start[list] + so_far[list]) as i64 } else { -1 };
                    let (index, name, total) = (before + number, LISTS[list], totals[list]);
                    require!(
                        (0..total as i64).contains(&index),
                        "{name} index {number} is out of range: the file has {total} {name} lines"
                    );
                    indices[list] = index as u32;
                }
                let [b'/', after @ ..] = rest else { break };
                rest = after;
            }
            let [position, uv, normal] = indices;
            require!(
                position != ABSENT && ends_word(rest),
                "{} is not a corner such as 1, 1/2, 1//3 or 1/2/3",
                quoted(first_word(&text[text.len() - word.len()..]).0)
            );
            self.corners.push(Corner { position, uv, normal });
            rest = rest.trim_ascii_start();
        }
        require!(self.corners.len() - first >= 3, "a face needs at least three corners");
        self.faces.push(first as u32..self.corners.len() as u32);
        Ok(())
    }
}

fn count(piece: &str) -> Counts {
    let mut counts = [0; 3];
    for line in lines(piece) {
        match statement(line).0 {
            "v" => counts[0] += 1,
            "vt" => counts[1] += 1,
            "vn" => counts[2] += 1,
            _ => {}
        }
    }
    counts
}
