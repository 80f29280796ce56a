//! Adding data to a document. What is there keeps its bytes and its indices, so that whatever an
//! unknown extension points to stays true.

use serde_json::{Value, json};

use super::accessor::{Accessor, Component};
use super::document::{Buffer, Document, Home};
use super::extensions::is_fallback;
use super::json::Fields;
use crate::models::error::{Problem, Result, find_bytes};

const VERTEX_BUFFER: usize = 34962;
const INDEX_BUFFER: usize = 34963;

/// An accessor and its buffer view, not yet in any document.
pub struct Column {
    accessor: Value,
    view: Value,
    bytes: Vec<u8>,
}

impl Column {
    /// A vertex attribute of two, three or four floats.
    pub fn floats<const N: usize>(
        values: impl ExactSizeIterator<Item = impl Into<[f32; N]>>,
    ) -> Self {
        let accessor = json!({"componentType": Component::F32 as usize, "count": values.len(), "type": format!("VEC{N}")});
        let bytes: Vec<_> = values.map(|value| value.into().map(f32::to_le_bytes)).collect();
        Self {
            accessor,
            view: json!({"target": VERTEX_BUFFER}),
            bytes: bytes.into_flattened().into_flattened(),
        }
    }

    pub fn indices(triangles: &[[u32; 3]], vertices: usize) -> Self {
        let corners = triangles.as_flattened().iter();
        // The highest value of each type is reserved.
        let (component, bytes) = if vertices <= u16::MAX.into() {
            (
                Component::U16,
                corners
                    .map(|&index| (index as u16).to_le_bytes())
                    .collect::<Vec<_>>()
                    .into_flattened(),
            )
        } else {
            (
                Component::U32,
                corners.map(|index| index.to_le_bytes()).collect::<Vec<_>>().into_flattened(),
            )
        };
        let accessor = json!({"componentType": component as usize, "count": 3 * triangles.len(), "type": "SCALAR"});
        Self { accessor, view: json!({"target": INDEX_BUFFER}), bytes }
    }

    /// The chosen elements of a vertex attribute, byte for byte, with its name, extras and extensions.
    pub fn copy(source: &Accessor, chosen: &[u32]) -> Self {
        let size = source.width * source.component.size();
        let stride = size.next_multiple_of(4);
        let mut bytes = vec![0; chosen.len() * stride];
        for (element, &index) in bytes.chunks_exact_mut(stride).zip(chosen) {
            element[..size].copy_from_slice(source.element(index as usize));
        }
        let mut accessor = source.json.clone();
        if let Some(fields) = accessor.as_object_mut() {
            fields.retain(|key, _| !["byteOffset", "sparse", "min", "max"].contains(&key.as_str()));
        }
        accessor["count"] = chosen.len().into();
        let column =
            Self { accessor, view: json!({"byteStride": stride, "target": VERTEX_BUFFER}), bytes };
        let is_bounded = !source.json["min"].is_null() && source.width <= 4;
        if is_bounded { column.with_bounds(source.component, source.width) } else { column }
    }

    /// The room that it takes in a buffer.
    pub fn size(&self) -> usize {
        self.bytes.len().next_multiple_of(4)
    }

    /// Adds `min` and `max`, which positions must have.
    pub fn with_bounds(mut self, component: Component, width: usize) -> Self {
        let (mut low, mut high) = (vec![f64::INFINITY; width], vec![f64::NEG_INFINITY; width]);
        for element in self.bytes.chunks_exact((width * component.size()).next_multiple_of(4)) {
            for k in 0..width {
                let number = component.read(element, k);
                (low[k], high[k]) = (low[k].min(number), high[k].max(number));
            }
        }
        let exact = |number: f64| {
            if component == Component::F32 { json!(number) } else { json!(number as i64) }
        };
        self.accessor["min"] = low.into_iter().map(exact).collect();
        self.accessor["max"] = high.into_iter().map(exact).collect();
        self
    }
}

impl Document {
    /// Adds an entry to one of the top lists, and returns its index.
    pub(super) fn push(&mut self, list: &str, entry: Value) -> usize {
        let mut entries = match self.json[list].take() {
            Value::Array(entries) => entries,
            _ => Vec::new(),
        };
        let index = entries.len();
        entries.push(entry);
        self.json[list] = Value::Array(entries);
        index
    }

    /// The buffer that new data go to: the first that may change, or else a new one.
    fn open_buffer(&mut self) -> usize {
        let may_change = |(buffer, json): (&Buffer, &Value)| match buffer.home {
            _ if is_fallback(json) => false,
            Home::Chunk | Home::DataUri => true,
            Home::File(_) => !self.is_in_place,
            Home::Nowhere => false,
        };
        let known = self.buffers.iter().zip(self.json.list("buffers")).position(may_change);
        known.unwrap_or_else(|| {
            self.buffers.push(Buffer { bytes: Vec::new(), home: Home::DataUri });
            self.push("buffers", json!({}))
        })
    }

    /// Takes the memory for so many more bytes of views, or refuses.
    pub(super) fn reserve(&mut self, bytes: usize) -> Result<()> {
        if bytes == 0 {
            return Ok(());
        }
        let (buffer, bytes) = (self.open_buffer(), bytes + 4);
        find_bytes(bytes)?;
        self.buffers[buffer].bytes.try_reserve_exact(bytes).map_err(|_| Problem::Memory(bytes))
    }

    /// Adds bytes to a buffer, and makes `view` point to them.
    pub(super) fn append(&mut self, index: usize, view: &mut Value, bytes: &[u8]) {
        let buffer = &mut self.buffers[index].bytes;
        buffer.resize(buffer.len().next_multiple_of(4), 0);
        view["buffer"] = index.into();
        view["byteOffset"] = buffer.len().into();
        view["byteLength"] = bytes.len().into();
        buffer.extend_from_slice(bytes);
    }

    /// Adds bytes, and returns the index of their view.
    pub(super) fn push_view(&mut self, mut view: Value, bytes: &[u8]) -> usize {
        let buffer = self.open_buffer();
        self.append(buffer, &mut view, bytes);
        self.push("bufferViews", view)
    }

    /// Returns the index of the new accessor.
    pub(super) fn push_column(&mut self, Column { mut accessor, view, bytes }: Column) -> Value {
        accessor["bufferView"] = self.push_view(view, &bytes).into();
        self.push("accessors", accessor).into()
    }
}
