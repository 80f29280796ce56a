//! Accessors: typed arrays in buffers, which may be interleaved, sparse or quantised.

use std::borrow::Cow;

use serde_json::Value;

use super::document::Document;
use super::extensions::DRACO;
use super::json::Fields;
use crate::models::error::{Problem, Result, find_bytes, malformed, quoted, require};

/// The type of one number, with its code in glTF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    I8 = 5120,
    U8 = 5121,
    I16 = 5122,
    U16 = 5123,
    U32 = 5125,
    F32 = 5126,
}

impl Component {
    fn of(object: &Value) -> Result<Self> {
        let code = object.needed("componentType")?;
        let all = [Self::I8, Self::U8, Self::I16, Self::U16, Self::U32, Self::F32];
        all.into_iter()
            .find(|&known| known as usize == code)
            .ok_or_else(|| malformed!("componentType {code} is unknown"))
    }

    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The `k`-th number of `bytes`, as stored.
    #[inline(always)]
    pub fn read(self, bytes: &[u8], k: usize) -> f64 {
        match self {
            Self::I8 => (bytes[k] as i8).into(),
            Self::U8 => bytes[k].into(),
            Self::I16 => i16::from_le_bytes(bytes.as_chunks().0[k]).into(),
            Self::U16 => u16::from_le_bytes(bytes.as_chunks().0[k]).into(),
            Self::U32 => u32::from_le_bytes(bytes.as_chunks().0[k]).into(),
            Self::F32 => f32::from_le_bytes(bytes.as_chunks().0[k]).into(),
        }
    }

    /// Adds the nearest number of this type to `bytes`.
    fn write(self, number: f64, bytes: &mut Vec<u8>) {
        match self {
            Self::I8 => bytes.push(number as i8 as u8),
            Self::U8 => bytes.push(number as u8),
            Self::I16 => bytes.extend((number as i16).to_le_bytes()),
            Self::U16 => bytes.extend((number as u16).to_le_bytes()),
            Self::U32 => bytes.extend((number as u32).to_le_bytes()),
            Self::F32 => bytes.extend((number as f32).to_le_bytes()),
        }
    }

    /// The stored number that stands for 1 in a normalised accessor.
    fn one(self) -> f32 {
        match self {
            Self::I8 => 127.0,
            Self::U8 => 255.0,
            Self::I16 => 32767.0,
            Self::U16 => 65535.0,
            Self::U32 | Self::F32 => 1.0,
        }
    }

    fn is_index(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32)
    }
}

/// The type of an accessor's numbers, and its [`Accessor::width`].
pub fn shape(json: &Value) -> Result<(Component, usize)> {
    let component = Component::of(json)?;
    let column = |rows: usize| rows.next_multiple_of(4 / component.size());
    let width = match json.text("type") {
        "SCALAR" => 1,
        "VEC2" => 2,
        "VEC3" => 3,
        "VEC4" => 4,
        "MAT2" => 2 * column(2),
        "MAT3" => 3 * column(3),
        "MAT4" => 16,
        other => return Err(malformed!("type {} is unknown", quoted(other))),
    };
    Ok((component, width))
}

/// An accessor whose every element lies within its bytes.
pub struct Accessor<'a> {
    pub json: &'a Value,
    pub count: usize,
    pub component: Component,
    /// The numbers in one element, with any padding between a matrix's columns.
    pub width: usize,
    bytes: Cow<'a, [u8]>,
    stride: usize,
}

impl<'a> Accessor<'a> {
    /// The accessor that `json` describes, with these numbers for its data.
    pub fn of_numbers(json: &'a Value, numbers: &[f64]) -> Result<Self> {
        let (component, width) = shape(json)?;
        let mut bytes = Vec::with_capacity(numbers.len() * component.size());
        numbers.iter().for_each(|&number| component.write(number, &mut bytes));
        let (count, stride) = (numbers.len() / width, width * component.size());
        Ok(Self { json, count, component, width, bytes: bytes.into(), stride })
    }

    /// The same accessor, with no copy of its bytes.
    pub fn borrowed(&self) -> Accessor<'_> {
        Accessor { bytes: Cow::Borrowed(&self.bytes), ..*self }
    }

    #[inline(always)]
    pub fn element(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.stride..][..self.width * self.component.size()]
    }

    /// The chosen elements as floats.
    pub fn floats<const N: usize, T: From<[f32; N]>>(&self, chosen: &[u32]) -> Result<Vec<T>> {
        require!(
            self.width == N,
            "it is {} where {N} numbers belong",
            quoted(self.json.text("type"))
        );
        let normalised = self.json["normalized"] == true && self.component != Component::F32;
        let (one, lowest) = if normalised { (self.component.one(), -1.0) } else { (1.0, f32::MIN) };
        let read = |&index: &u32| {
            let element = self.element(index as usize);
            T::from(std::array::from_fn(|k| match self.component {
                Component::F32 => Component::F32.read(element, k) as f32,
                integer => (integer.read(element, k) as f32 / one).max(lowest),
            }))
        };
        Ok(chosen.iter().map(read).collect())
    }

    /// Every element as an index below `limit`.
    pub fn indices(&self, limit: usize) -> Result<Vec<u32>> {
        require!(self.width == 1 && self.component.is_index(), "indices must be unsigned integers");
        let read = |index| self.component.read(self.element(index), 0) as u32;
        let indices: Vec<u32> = (0..self.count).map(read).collect();
        let highest = indices.iter().copied().max().unwrap_or(0);
        require!(
            indices.is_empty() || (highest as usize) < limit,
            "index {highest} is out of range: there are {limit}"
        );
        Ok(indices)
    }
}

impl Document {
    /// The bytes of a buffer view, and its stride if it has one.
    pub(super) fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = self.entry("bufferViews", index)?;
        let read = || {
            let bytes = match self.decoded_views.get(index) {
                Some(Some(decoded)) => decoded,
                _ => self.range(view)?,
            };
            Ok((bytes, view.whole("byteStride")?.filter(|&stride| stride > 0)))
        };
        read().map_err(|problem: Problem| problem.at(format!("bufferViews[{index}]")))
    }

    /// The bytes that an object with `buffer`, `byteOffset` and `byteLength` points to.
    pub(super) fn range(&self, json: &Value) -> Result<&[u8]> {
        let (buffer, start) = (json.needed("buffer")?, json.whole("byteOffset")?.unwrap_or(0));
        self.entry("buffers", buffer)?;
        let (bytes, end) = (&self.buffers[buffer].bytes, start + json.needed("byteLength")?);
        require!(end <= bytes.len(), "its buffer is too short: {} bytes of {end}", bytes.len());
        Ok(&bytes[start..end])
    }

    pub(super) fn accessor(&self, index: usize) -> Result<Accessor<'_>> {
        let json = self.entry("accessors", index)?;
        self.read_accessor(json).map_err(|problem| problem.at(format!("accessors[{index}]")))
    }

    fn read_accessor<'a>(&'a self, json: &'a Value) -> Result<Accessor<'a>> {
        let (component, width) = shape(json)?;
        let (count, size) = (json.needed("count")?, width * component.size());
        let mut accessor = if json["bufferView"].is_null() {
            // These zeros take no room in the file, but a real mesh spends a byte on each vertex,
            // or a good part of a bit if it is compressed.
            let bytes: usize = self.buffers.iter().map(|buffer| buffer.bytes.len()).sum();
            let is_compressed = self.uses(DRACO) || !self.decoded_views.is_empty();
            let most = (bytes * if is_compressed { 64 } else { 1 }).max(1 << 16);
            require!(count <= most, "a count of {count} is more than the file can describe");
            find_bytes(2 * count * size)?;
            Accessor {
                json,
                count,
                component,
                width,
                bytes: vec![0; count * size].into(),
                stride: size,
            }
        } else {
            self.stored(json, count, component, width)?
        };

        let sparse = &json["sparse"];
        if !sparse.is_null() {
            let changes = sparse.needed("count")?;
            let places =
                self.stored(&sparse["indices"], changes, Component::of(&sparse["indices"])?, 1)?;
            let values = self.stored(&sparse["values"], changes, component, width)?;
            let mut bytes = Vec::with_capacity(count * size);
            (0..count).for_each(|index| bytes.extend(accessor.element(index)));
            for (change, place) in places.indices(count)?.into_iter().enumerate() {
                bytes[place as usize * size..][..size].copy_from_slice(values.element(change));
            }
            (accessor.bytes, accessor.stride) = (bytes.into(), size);
        }
        Ok(accessor)
    }

    /// The elements that an object with `bufferView` and `byteOffset` points to.
    fn stored<'a>(
        &'a self,
        json: &'a Value,
        count: usize,
        component: Component,
        width: usize,
    ) -> Result<Accessor<'a>> {
        let (bytes, stride) = self.view(json.needed("bufferView")?)?;
        let (start, size) = (json.whole("byteOffset")?.unwrap_or(0), width * component.size());
        let stride = stride.unwrap_or(size);
        require!(
            (size..=252).contains(&stride),
            "a byteStride of {stride} does not suit elements of {size} bytes"
        );
        let end = start + (count * stride).saturating_sub(stride - size);
        require!(
            end <= bytes.len(),
            "its bufferView is too short for a count of {count}: {} bytes of {end}",
            bytes.len()
        );
        Ok(Accessor { json, count, component, width, bytes: bytes[start..end].into(), stride })
    }
}
