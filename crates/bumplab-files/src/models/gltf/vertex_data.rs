//! Reading the attributes of a primitive.

use nalgebra::{Point2, Vector3, Vector4};
use serde_json::Value;

use super::accessor::Accessor;
use super::document::Document;
use super::draco::Decoded;
use super::json::Fields;
use crate::models::error::{Result, require};
use crate::models::uv_layout::UvLayout;

/// The attributes of a primitive or of a morph target, at some of its vertices.
pub struct VertexData<'a> {
    pub document: &'a Document,
    pub json: &'a Value,
    /// The attributes that are compressed.
    pub draco: Option<&'a Decoded<'a>>,
    pub elements: usize,
    pub chosen: &'a [u32],
}

impl<'a> VertexData<'a> {
    pub fn accessor(&self, name: &str) -> Result<Accessor<'a>> {
        let accessor = match self.draco.and_then(|decoded| decoded.attributes.get(name)) {
            Some(decoded) => decoded.borrowed(),
            None => self.document.accessor(self.json.needed(name)?)?,
        };
        let (count, elements) = (accessor.count, self.elements);
        require!(count == elements, "{name} has {count} values for {elements} positions");
        Ok(accessor)
    }

    /// Empty if there is no such attribute.
    pub fn floats<const N: usize, T: From<[f32; N]>>(&self, name: &str) -> Result<Vec<T>> {
        if self.json[name].is_null() {
            return Ok(Vec::new());
        }
        self.accessor(name)?.floats(self.chosen).map_err(|problem| problem.at(name))
    }

    /// The vertices' colours, and their alphas if any is below 1.
    pub fn colours(&self) -> Result<(Vec<Vector3<f32>>, Vec<f32>)> {
        if self.json["COLOR_0"].is_null() || self.accessor("COLOR_0")?.width == 3 {
            return Ok((self.floats("COLOR_0")?, Vec::new()));
        }
        let colours: Vec<Vector4<f32>> = self.floats("COLOR_0")?;
        let has_alpha = colours.iter().any(|colour| colour.w < 1.0);
        let alpha = |colour: &Vector4<f32>| if colour.w < 1.0 { colour.w.max(0.0) } else { 1.0 };
        let alphas = colours.iter().filter(|_| has_alpha).map(alpha).collect();
        Ok((colours.iter().map(Vector4::xyz).collect(), alphas))
    }

    /// The UVs of a layout as they are stored, and how many coordinates had to be read as 0.
    pub fn uvs(&self, layout: UvLayout) -> Result<(Vec<Point2<f32>>, usize)> {
        let mut uvs: Vec<Point2<f32>> = self.floats(&format!("TEXCOORD_{}", layout.set))?;
        let odd = uvs.iter_mut().flat_map(|uv| uv.iter_mut()).filter(|x| !x.is_finite());
        let odd = odd.map(|x| *x = 0.0).count();
        // Half the range, so that the sums of a transform cannot overflow in another order.
        let fits = |uv: &Point2<f32>| layout.apply(*uv).iter().all(|x| (2.0 * x).is_finite());
        require!(uvs.iter().all(fits), "a texture coordinate is not a finite number");
        Ok((uvs, odd))
    }
}
