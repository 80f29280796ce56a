//! From a document to a [`Model`]: the tree of nodes, and what hangs on it.

use std::sync::Arc;

use nalgebra::{Matrix4, Quaternion, UnitQuaternion, Vector3};
use rayon::prelude::*;
use serde_json::Value;

use super::document::Document;
use super::json::{Fields, whole};
use crate::models::error::ModelError;
use crate::models::error::{Result, find_room, malformed, require, within_limit};
use crate::models::model::Model;
use bumplab_scene::{Instance, Material};

/// A node's place in the scene.
#[derive(Clone, Copy)]
pub struct Pose {
    matrix: Matrix4<f32>,
    /// Whether the file's default scene has it.
    shown: bool,
}

impl Document {
    /// The triangles and materials of the file, placed as its default scene has them at rest.
    pub fn model(&self) -> Result<Model, ModelError> {
        self.read_model().map_err(|problem| problem.in_file(&self.path))
    }

    fn read_model(&self) -> Result<Model> {
        let mut model = Model::default();
        let (places, others): (Vec<_>, Vec<_>) =
            self.places()?.into_iter().partition(|place| place.triangles > 0);
        let holders = || self.json.list("nodes").iter().chain(self.json.list("meshes"));
        let left_out = [
            ("points and lines", !others.is_empty()),
            (
                "morph weights",
                holders().flat_map(|json| json.list("weights")).any(|weight| *weight != 0.0),
            ),
            (
                "GPU instances",
                holders().any(|json| !json["extensions"]["EXT_mesh_gpu_instancing"].is_null()),
            ),
        ];
        let note = |(things, has): (&str, bool)| has.then(|| format!("its {things} are left out"));
        model.notes = left_out.into_iter().filter_map(note).collect();
        let parts_of = |mesh| {
            places.partition_point(|p| p.mesh < mesh)..places.partition_point(|p| p.mesh <= mesh)
        };
        let poses = self.poses()?;
        self.each("nodes", |index, node| {
            if let Some((mesh, _)) =
                self.follow(node, "mesh", "meshes")?.filter(|_| poses[index].shown)
            {
                let matrix = self.skin_matrix(node, &poses)?.unwrap_or(poses[index].matrix);
                require!(
                    matrix.iter().all(|number| number.is_finite()),
                    "its transform is not finite"
                );
                model.instances.push(Instance {
                    name: node.text("name").into(),
                    parts: parts_of(mesh),
                    matrix,
                });
            }
            Ok(())
        })?;
        if poses.is_empty() {
            model.instances.push(Instance::in_place("", 0..places.len()));
        }
        let mut shown = 0;
        for place in model.instances.iter().flat_map(|instance| &places[instance.parts.clone()]) {
            shown += place.triangles;
            within_limit(shown)?;
        }
        find_room(shown)?;

        let parts: Vec<_> = places.par_iter().map(|place| self.primitive(place)).collect();
        model.images = self.each("images", |index, json| self.image(index, json).map(Arc::new))?;
        let materials =
            self.each("materials", |_, json| self.material(json, &model.images).map(Arc::new))?;
        let [grey, white] = [Material::default(), Material::white()].map(Arc::new);
        for (place, read) in places.iter().zip(parts) {
            let mut part = read.map_err(|problem| problem.at(&place.name))?.part;
            let plain = if part.colours.is_empty() { &grey } else { &white };
            part.material = place.json.whole("material")?.map_or(plain, |n| &materials[n]).clone();
            model.parts.push(part);
        }
        Ok(model)
    }

    /// Every node's pose. It fails unless the nodes form trees.
    pub(super) fn poses(&self) -> Result<Vec<Pose>> {
        let nodes_in = |json: &Value, key: &str| -> Result<Vec<usize>> {
            let node =
                |value| whole(value).and_then(|index| self.entry("nodes", index).map(|_| index));
            json.list(key).iter().map(node).collect()
        };
        let children = self.each("nodes", |_, node| nodes_in(node, "children"))?;
        let mut has_parent = vec![false; children.len()];
        for &child in children.iter().flatten() {
            let again = std::mem::replace(&mut has_parent[child], true);
            require!(!again, "nodes[{child}] has two parents, or is part of a cycle of nodes");
        }

        let scene = self
            .follow(&self.json, "scene", "scenes")?
            .map(|found| found.1)
            .or(self.json.list("scenes").first());
        let mut poses = self.each("nodes", |_, node| {
            Ok(Pose { matrix: local_matrix(node)?, shown: scene.is_none() })
        })?;
        for root in nodes_in(scene.unwrap_or(&Value::Null), "nodes")? {
            poses[root].shown = true;
        }
        let mut pending: Vec<usize> = (0..poses.len()).filter(|&node| !has_parent[node]).collect();
        while let Some(node) = pending.pop() {
            let parent = poses[node];
            for &child in &children[node] {
                let Pose { matrix, shown } = poses[child];
                poses[child] =
                    Pose { matrix: parent.matrix * matrix, shown: parent.shown || shown };
                has_parent[child] = false;
                pending.push(child);
            }
        }
        // What no root leads to goes round in a circle.
        match has_parent.iter().position(|&unreached| unreached) {
            Some(node) => Err(malformed!("nodes[{node}] hangs on a cycle of nodes")),
            None => Ok(poses),
        }
    }

    /// A skinned mesh follows its joints and not its node. In the pose that it was bound in, they
    /// all agree, so the first can speak for them.
    fn skin_matrix(&self, node: &Value, poses: &[Pose]) -> Result<Option<Matrix4<f32>>> {
        let Some((_, skin)) = self.follow(node, "skin", "skins")? else { return Ok(None) };
        let joint = whole(&skin["joints"][0])?;
        self.entry("nodes", joint)?;
        let mut matrix = poses[joint].matrix;
        if let Some(accessor) = skin.whole("inverseBindMatrices")? {
            let accessor = self.accessor(accessor)?;
            require!(accessor.count > 0, "its skin has no inverse bind matrices");
            matrix *= Matrix4::from_column_slice(&accessor.floats::<16, [f32; 16]>(&[0])?[0]);
        }
        Ok(Some(matrix))
    }
}

fn local_matrix(node: &Value) -> Result<Matrix4<f32>> {
    if !node["matrix"].is_null() {
        return Ok(Matrix4::from_column_slice(&node.numbers("matrix", [0.0; 16])?));
    }
    let rotation = Quaternion::from(node.numbers("rotation", [0.0, 0.0, 0.0, 1.0])?);
    Ok(Matrix4::new_translation(&Vector3::from(node.numbers("translation", [0.0; 3])?))
        * UnitQuaternion::try_new(rotation, 0.0).unwrap_or_default().to_homogeneous()
        * Matrix4::new_nonuniform_scaling(&Vector3::from(node.numbers("scale", [1.0; 3])?)))
}
