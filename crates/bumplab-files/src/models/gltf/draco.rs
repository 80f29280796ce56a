//! Primitives that are compressed with Draco.

use std::collections::BTreeMap;

use bytemuck::pod_read_unaligned as read;
use draco_core::{
    DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointAttribute, PointIndex,
};
use serde_json::Value;

use super::accessor::{Accessor, shape};
use super::document::Document;
use super::extensions::DRACO;
use super::json::Fields;
use crate::models::error::{Result, contained, find_bytes, malformed, require};

/// What a primitive's Draco data hold, in the types that its accessors state.
pub struct Decoded<'a> {
    pub triangles: Vec<[u32; 3]>,
    pub attributes: BTreeMap<&'a str, Accessor<'a>>,
    pub vertices: usize,
}

impl Document {
    /// The data of a primitive that states so many `triangles`. `None` if it has plain data.
    pub(super) fn decode_draco<'a>(
        &'a self,
        primitive: &'a Value,
        triangles: usize,
    ) -> Result<Option<Decoded<'a>>> {
        let extension = &primitive["extensions"][DRACO];
        let accessor = |name| self.entry("accessors", primitive["attributes"].needed(name)?);
        if extension.is_null() || !accessor("POSITION")?["bufferView"].is_null() {
            return Ok(None);
        }
        let ids = &extension["attributes"];
        let names = ids.as_object().into_iter().flat_map(|ids| ids.keys()).map(String::as_str);
        let names: Vec<_> = names.filter(|name| !primitive["attributes"][name].is_null()).collect();

        // Some exporters state the vertices from before Draco split them along seams.
        let most = accessor("POSITION")?.needed("count")?.saturating_mul(2) + 1024;
        let bytes = most.saturating_mul(16 * (names.len() + 2));
        find_bytes(bytes.saturating_mul(2))?;
        let limits = DecodeLimits::default()
            .with_max_faces(triangles as u64)
            .with_max_points(most as u64)
            .with_max_decoded_bytes(bytes as u64);
        let (data, _) = self.view(extension.needed("bufferView")?)?;
        contained("Draco", || {
            let mut mesh = Mesh::new();
            let outcome = MeshDecoder::new()
                .decode(&mut DecoderBuffer::new(data).with_limits(limits), &mut mesh);
            outcome.map_err(|error| malformed!("its Draco data cannot be decoded: {error}"))?;
            let vertices = mesh.num_points();
            let triangles: Vec<_> =
                mesh.faces().iter().map(|face| face.map(|point| point.0)).collect();
            let in_range =
                triangles.as_flattened().iter().all(|&vertex| (vertex as usize) < vertices);
            require!(
                vertices <= most && in_range && !triangles.is_empty(),
                "its Draco data do not match its accessors"
            );

            let mut values = BTreeMap::new();
            for &name in &names {
                let attribute = mesh.attribute_by_unique_id(ids.needed(name)? as u32);
                let numbers = attribute.and_then(|attribute| numbers(attribute, vertices));
                let numbers = numbers.ok_or_else(|| malformed!("its Draco data lack {name}"))?;
                let (_, width) = shape(accessor(name)?)?;
                require!(
                    numbers.len() == vertices * width,
                    "{name} has another type in its Draco data"
                );
                values.insert(name, numbers);
            }
            undo_rounding(
                &mut values,
                |name| accessor(name).is_ok_and(|json| json["componentType"] == 5126),
                vertices,
            );
            let stored = |(name, numbers): (&'a str, Vec<f64>)| {
                Ok((name, Accessor::of_numbers(accessor(name)?, &numbers)?))
            };
            let attributes = values.into_iter().map(stored).collect::<Result<_>>()?;
            Ok(Some(Decoded { triangles, attributes, vertices }))
        })
    }
}

/// All the numbers of an attribute, vertex by vertex.
fn numbers(attribute: &PointAttribute, vertices: usize) -> Option<Vec<f64>> {
    let number: fn(&[u8]) -> f64 = match attribute.data_type() {
        DataType::Int8 => |bytes| read::<i8>(bytes).into(),
        DataType::Uint8 => |bytes| read::<u8>(bytes).into(),
        DataType::Int16 => |bytes| read::<i16>(bytes).into(),
        DataType::Uint16 => |bytes| read::<u16>(bytes).into(),
        DataType::Int32 => |bytes| read::<i32>(bytes).into(),
        DataType::Uint32 => |bytes| read::<u32>(bytes).into(),
        DataType::Float32 => |bytes| read::<f32>(bytes).into(),
        _ => return None,
    };
    let (size, width) =
        (attribute.data_type().byte_length(), usize::from(attribute.num_components()));
    let (data, stride) = (attribute.buffer().data(), attribute.byte_stride() as usize);
    let mut numbers = Vec::with_capacity(vertices * width.min(16));
    for vertex in 0..vertices as u32 {
        let start = attribute.mapped_index(PointIndex(vertex)).0 as usize * stride;
        numbers.extend(data.get(start..start + size * width.min(17))?.chunks(size).map(number));
    }
    Some(numbers)
}

/// Draco rounds each float by itself. That breaks glTF's rules that tangents are unit vectors, that
/// colours lie from 0 to 1, and that a vertex's weights add up to 1.
fn undo_rounding<'a>(
    values: &mut BTreeMap<&'a str, Vec<f64>>,
    is_float: impl Fn(&'a str) -> bool,
    vertices: usize,
) {
    let nearly_one = |number: f64| (number.abs() - 1.0).abs() < 0.05;
    let mut weights = Vec::new();
    for (&name, numbers) in values.iter_mut().filter(|(name, _)| is_float(name)) {
        if name.starts_with("COLOR_") {
            numbers.iter_mut().for_each(|number| *number = number.clamp(0.0, 1.0));
        } else if name.starts_with("WEIGHTS_") && numbers.len() == 4 * vertices {
            weights.push(numbers.as_chunks_mut::<4>().0);
        } else if name == "TANGENT" {
            for [x, y, z, w] in numbers.as_chunks_mut().0 {
                let length = (*x * *x + *y * *y + *z * *z).sqrt();
                if nearly_one(length) && nearly_one(*w) {
                    (*x, *y, *z, *w) = (*x / length, *y / length, *z / length, w.signum());
                }
            }
        }
    }
    for vertex in 0..vertices {
        let sum: f64 = weights.iter().flat_map(|set| set[vertex]).sum();
        let own = weights.iter_mut().flat_map(|set| &mut set[vertex]);
        own.filter(|_| nearly_one(sum)).for_each(|weight| *weight /= sum);
    }
}
