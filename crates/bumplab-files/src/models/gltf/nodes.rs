//! The tree of nodes, and where it puts each mesh. A survey's nodes lie millions of metres out, so
//! their matrices have 64 bits.

use nalgebra::{Matrix4, Quaternion, UnitQuaternion, Vector3};
use serde_json::Value;

use super::document::Document;
use super::extensions::{INSTANCING, VISIBILITY};
use super::json::{Fields, whole};
use super::vertex_data::VertexData;
use crate::models::error::{Result, find_room, malformed, require, within_limit};

/// A node's place in the scene.
#[derive(Clone, Copy)]
pub struct Pose {
    matrix: Matrix4<f64>,
    /// Whether the file's default scene has it.
    in_scene: bool,
    /// Whether it or a node above it is switched off.
    hidden: bool,
}

impl Document {
    /// The matrix of each copy that the scene shows of the mesh of the node with this `index`.
    pub(super) fn copies(&self, index: usize, poses: &[Pose]) -> Result<Vec<Matrix4<f64>>> {
        let (node, pose) = (self.entry("nodes", index)?, poses[index]);
        if !pose.in_scene || pose.hidden {
            return Ok(Vec::new());
        }
        let matrix = self.skin_matrix(node, poses)?.unwrap_or(pose.matrix);
        let json = &node["extensions"][INSTANCING]["attributes"];
        let Some(any) = json.as_object().and_then(|all| all.values().next()) else {
            return Ok(vec![matrix]);
        };
        let elements = self.accessor(whole(any)?)?.count;
        within_limit(elements)?;
        find_room(elements)?;
        let chosen: Vec<u32> = (0..elements as u32).collect();
        let read = VertexData { document: self, json, draco: None, elements, chosen: &chosen };
        let [moves, scales]: [Vec<[f32; 3]>; 2] =
            [read.floats("TRANSLATION")?, read.floats("SCALE")?];
        let turns: Vec<[f32; 4]> = read.floats("ROTATION")?;
        let copy = |n: usize| {
            matrix
                * composed(
                    moves.get(n).map_or(NO_MOVE, |own| own.map(f64::from)),
                    turns.get(n).map_or(NO_TURN, |own| own.map(f64::from)),
                    scales.get(n).map_or(NO_SCALE, |own| own.map(f64::from)),
                )
        };
        Ok((0..elements).map(copy).collect())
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
            let hidden = node["extensions"][VISIBILITY]["visible"] == false;
            Ok(Pose { matrix: local_matrix(node)?, in_scene: scene.is_none(), hidden })
        })?;
        for root in nodes_in(scene.unwrap_or(&Value::Null), "nodes")? {
            poses[root].in_scene = true;
        }
        let mut pending: Vec<usize> = (0..poses.len()).filter(|&node| !has_parent[node]).collect();
        while let Some(node) = pending.pop() {
            let parent = poses[node];
            for &child in &children[node] {
                let own = &mut poses[child];
                own.matrix = parent.matrix * own.matrix;
                own.in_scene |= parent.in_scene;
                own.hidden |= parent.hidden;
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
    fn skin_matrix(&self, node: &Value, poses: &[Pose]) -> Result<Option<Matrix4<f64>>> {
        let Some((_, skin)) = self.follow(node, "skin", "skins")? else { return Ok(None) };
        let joint = whole(&skin["joints"][0])?;
        self.entry("nodes", joint)?;
        let mut matrix = poses[joint].matrix;
        if let Some(accessor) = skin.whole("inverseBindMatrices")? {
            let accessor = self.accessor(accessor)?;
            require!(accessor.count > 0, "its skin has no inverse bind matrices");
            matrix *= Matrix4::from_column_slice(&accessor.floats::<16, [f32; 16]>(&[0])?[0])
                .cast::<f64>();
        }
        Ok(Some(matrix))
    }
}

const NO_MOVE: [f64; 3] = [0.0; 3];
const NO_TURN: [f64; 4] = [0.0, 0.0, 0.0, 1.0];
const NO_SCALE: [f64; 3] = [1.0; 3];

fn local_matrix(node: &Value) -> Result<Matrix4<f64>> {
    if !node["matrix"].is_null() {
        return Ok(Matrix4::from_column_slice(&node.precise("matrix", [0.0; 16])?));
    }
    Ok(composed(
        node.precise("translation", NO_MOVE)?,
        node.precise("rotation", NO_TURN)?,
        node.precise("scale", NO_SCALE)?,
    ))
}

fn composed(translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) -> Matrix4<f64> {
    let rotation = UnitQuaternion::try_new(Quaternion::from(rotation), 0.0).unwrap_or_default();
    Matrix4::new_translation(&Vector3::from(translation))
        * rotation.to_homogeneous()
        * Matrix4::new_nonuniform_scaling(&Vector3::from(scale))
}
