//! Reading the fields of a glTF object, with a message for each way that one can be wrong.

use serde_json::Value;

use super::document::Document;
use crate::models::error::{Result, malformed, quoted};

/// The fields of a JSON object. Anything else has none.
pub trait Fields {
    /// A count, an offset, an index or a code, if it is there.
    fn whole(&self, key: &str) -> Result<Option<usize>>;
    /// One that must be there.
    fn needed(&self, key: &str) -> Result<usize>;
    /// A finite number.
    fn number(&self, key: &str, default: f32) -> Result<f32>;
    /// A list of `N` of them.
    fn numbers<const N: usize>(&self, key: &str, default: [f32; N]) -> Result<[f32; N]>;
    /// The same, with every digit that the file gives.
    fn precise<const N: usize>(&self, key: &str, default: [f64; N]) -> Result<[f64; N]>;
    /// A list, empty if it is not there.
    fn list(&self, key: &str) -> &[Value];
    /// A string, empty if it is not there.
    fn text(&self, key: &str) -> &str;
}

impl Fields for Value {
    fn whole(&self, key: &str) -> Result<Option<usize>> {
        let value = Some(&self[key]).filter(|value| !value.is_null());
        value.map(|value| whole(value).map_err(|problem| problem.at(key))).transpose()
    }

    fn needed(&self, key: &str) -> Result<usize> {
        self.whole(key)?.ok_or_else(|| malformed!("it has no {key}"))
    }

    fn number(&self, key: &str, default: f32) -> Result<f32> {
        let number =
            if self[key].is_null() { Some(default) } else { finite(&self[key]).map(|x| x as f32) };
        number.ok_or_else(|| malformed!("{key} is not a finite number"))
    }

    fn numbers<const N: usize>(&self, key: &str, default: [f32; N]) -> Result<[f32; N]> {
        Ok(self.precise(key, default.map(f64::from))?.map(|number| number as f32))
    }

    fn precise<const N: usize>(&self, key: &str, default: [f64; N]) -> Result<[f64; N]> {
        if self[key].is_null() {
            return Ok(default);
        }
        let numbers: Option<Vec<f64>> = self.list(key).iter().map(finite).collect();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| malformed!("{key} is not {N} finite numbers"))
    }

    fn list(&self, key: &str) -> &[Value] {
        self[key].as_array().map_or(&[], Vec::as_slice)
    }

    fn text(&self, key: &str) -> &str {
        self[key].as_str().unwrap_or_default()
    }
}

/// glTF lets 3 be written as 3.0. Nothing in a file that we can read counts past 2³².
pub fn whole(value: &Value) -> Result<usize> {
    let number = value.as_f64().filter(|&number| f64::from(number as u32) == number);
    number.map(|number| number as usize).ok_or_else(|| {
        malformed!("{} is not a whole number from 0 to {}", quoted(&value.to_string()), u32::MAX)
    })
}

/// A number that 32 bits can hold.
fn finite(value: &Value) -> Option<f64> {
    value.as_f64().filter(|&number| (number as f32).is_finite())
}

/// How a message names an entry of a list: by its name if it has one.
pub fn label(kind: &str, index: usize, entry: &Value) -> String {
    match entry.text("name") {
        "" => format!("{kind} {index}"),
        name => format!("{kind} {}", quoted(name)),
    }
}

impl Document {
    /// An entry of one of the top lists.
    pub(super) fn entry(&self, list: &str, index: usize) -> Result<&Value> {
        let entries = self.json.list(list);
        let entry = entries.get(index).filter(|entry| entry.is_object());
        entry.ok_or_else(|| {
            malformed!("{list}[{index}] does not exist: the file has {}", entries.len())
        })
    }

    /// The entry of `list` whose index is the field `key` of `object`, if it has that field.
    pub(super) fn follow(
        &self,
        object: &Value,
        key: &str,
        list: &str,
    ) -> Result<Option<(usize, &Value)>> {
        object.whole(key)?.map(|index| Ok((index, self.entry(list, index)?))).transpose()
    }

    /// Reads every entry of one of the top lists.
    pub(super) fn each<'a, T>(
        &'a self,
        list: &str,
        mut read: impl FnMut(usize, &'a Value) -> Result<T>,
    ) -> Result<Vec<T>> {
        let indices = 0..self.json.list(list).len();
        let at = |index| {
            move |problem: crate::models::error::Problem| problem.at(format!("{list}[{index}]"))
        };
        indices.map(|index| read(index, self.entry(list, index)?).map_err(at(index))).collect()
    }
}
