//! The numbers of a PLY file, a row at a time.

use super::header::{Element, Encoding, Scalar};
use crate::models::error::{Result, malformed, quoted, require};

/// What is left to read.
pub struct Body<'a> {
    pub bytes: &'a [u8],
    pub encoding: Encoding,
}

/// The numbers of one row, and where each property's end.
#[derive(Default)]
pub struct Row {
    numbers: Vec<f64>,
    ends: Vec<usize>,
}

impl Row {
    /// The list, or the one number, of a property.
    pub fn list(&self, property: usize) -> &[f64] {
        &self.numbers[property.checked_sub(1).map_or(0, |i| self.ends[i])..self.ends[property]]
    }

    pub fn number(&self, property: usize) -> f64 {
        self.list(property).first().copied().unwrap_or(f64::NAN)
    }
}

impl Body<'_> {
    /// Hands each row of an element to `take`.
    pub fn rows(
        &mut self,
        element: &Element,
        mut take: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        let mut row = Row::default();
        for number in (0..element.rows).take_while(|_| !element.properties.is_empty()) {
            let place = || format!("{} {number}", quoted(&element.name).trim_matches('"'));
            self.read(element, &mut row).map_err(|problem| problem.at(place()))?;
            take(&row)?;
        }
        Ok(())
    }

    fn read(&mut self, element: &Element, Row { numbers, ends }: &mut Row) -> Result<()> {
        numbers.clear();
        ends.clear();
        for property in &element.properties {
            let length = property.length.map_or(Ok(1.0), |scalar| self.number(scalar))?;
            require!((0.0..=1e6).contains(&length), "a list has the length {length}");
            for _ in 0..length as usize {
                numbers.push(self.number(property.scalar)?);
            }
            ends.push(numbers.len());
        }
        Ok(())
    }

    #[inline(always)]
    fn number(&mut self, scalar: Scalar) -> Result<f64> {
        Ok(match scalar {
            _ if self.encoding == Encoding::Text => self.word()?,
            Scalar::I8 => i8::from_le_bytes(self.take()?).into(),
            Scalar::U8 => u8::from_le_bytes(self.take()?).into(),
            Scalar::I16 => i16::from_le_bytes(self.take()?).into(),
            Scalar::U16 => u16::from_le_bytes(self.take()?).into(),
            Scalar::I32 => i32::from_le_bytes(self.take()?).into(),
            Scalar::U32 => u32::from_le_bytes(self.take()?).into(),
            Scalar::F32 => f32::from_le_bytes(self.take()?).into(),
            Scalar::F64 => f64::from_le_bytes(self.take()?),
        })
    }

    /// The next bytes, with the least significant first.
    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (&(mut bytes), rest) = self.bytes.split_first_chunk().ok_or_else(cut_short)?;
        if self.encoding == Encoding::BigEndian {
            bytes.reverse();
        }
        self.bytes = rest;
        Ok(bytes)
    }

    fn word(&mut self) -> Result<f64> {
        let text = Some(self.bytes.trim_ascii_start()).filter(|text| !text.is_empty());
        let text = text.ok_or_else(cut_short)?;
        let word;
        (word, self.bytes) =
            text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
        fast_float2::parse(word).or_else(|_| {
            let word = String::from_utf8_lossy(word);
            let with_point = word.replacen(',', ".", 1).parse();
            with_point.map_err(|_| malformed!("{} is not a number", quoted(&word)))
        })
    }
}

fn cut_short() -> crate::models::error::Problem {
    malformed!("the file is cut short")
}
