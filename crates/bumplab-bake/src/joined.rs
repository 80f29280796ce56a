//! The objects of a model, and all of them as one mesh that rays can be cast at.

use std::ops::Range;
use std::sync::Arc;

use bake::Target;
use bumplab_scene::{Instance, Material, Part, Scene};
use mesh::Mesh;
use nalgebra::{Matrix4, Point2, Vector3, Vector4};

/// Some parts that have one name, where they stand in the scene.
#[derive(Clone, Debug)]
pub struct Object {
    /// Its name in its file, which may be empty.
    pub name: String,
    /// Each has triangles.
    pub parts: Vec<Part>,
}

impl Object {
    /// One object for each instance. Parts that stand where they are are not copied.
    pub fn of_instances(mut parts: Vec<Part>, instances: &[Instance]) -> Vec<Self> {
        parts.iter_mut().for_each(Part::apply_uv_transform);
        let are_apart = instances.windows(2).all(|pair| pair[0].parts.end <= pair[1].parts.start);
        let object = |instance: &Instance| {
            let mut own: Vec<Part> = if are_apart && instance.matrix == Matrix4::identity() {
                parts[instance.parts.clone()].iter_mut().map(std::mem::take).collect()
            } else {
                Scene::of_instances(&parts, std::slice::from_ref(instance)).parts
            };
            own.retain(|part| !part.mesh.triangles.is_empty());
            (!own.is_empty()).then(|| Self { name: instance.name.clone(), parts: own })
        };
        instances.iter().filter_map(object).collect()
    }
}

/// The triangles that came from one part.
pub struct Piece {
    pub object: usize,
    pub triangles: Range<usize>,
    pub vertices: Range<usize>,
    pub material: Arc<Material>,
    /// The side of one copy of its textures, if it has UVs.
    pub texture_width: Option<f32>,
}

/// Objects as one mesh. An attribute that any part has is filled in for the others.
pub struct Joined {
    pub surface: Target,
    pub names: Vec<String>,
    pub pieces: Vec<Piece>,
    /// Empty where they are the mesh's own.
    pub colour_uvs: Vec<Point2<f32>>,
    /// Empty for white.
    pub colours: Vec<Vector3<f32>>,
}

impl Joined {
    pub fn new(objects: Vec<Object>) -> Self {
        let names = objects.iter().map(|object| object.name.clone()).collect();
        let numbered = objects.into_iter().enumerate();
        let parts: Vec<_> = numbered
            .flat_map(|(n, object)| object.parts.into_iter().map(move |p| (n, p)))
            .collect();
        let any = |count: fn(&Part) -> usize| parts.iter().any(|(_, part)| count(part) > 0);
        let [has_uvs, has_tangents] = [any(|p| p.mesh.uvs.len()), any(|p| p.mesh.tangents.len())];
        let [has_colour_uvs, has_colours] = [any(|p| p.colour_uvs.len()), any(|p| p.colours.len())];

        let (mut whole, mut pieces) = (Mesh::default(), Vec::new());
        let (mut all_colour_uvs, mut all_colours) = (Vec::new(), Vec::new());
        for (object, Part { mut mesh, mut colour_uvs, mut colours, material, .. }) in parts {
            let (vertex, triangle, count) =
                (whole.positions.len(), whole.triangles.len(), mesh.positions.len());
            let texture_width = mesh::texture_width([&mesh]);
            let (triangles, vertices) =
                (triangle..triangle + mesh.triangles.len(), vertex..vertex + count);
            pieces.push(Piece { object, triangles, vertices, material, texture_width });
            let length = |is_there: bool| if is_there { count } else { 0 };
            if has_colour_uvs && colour_uvs.is_empty() {
                colour_uvs.clone_from(&mesh.uvs);
            }
            mesh.uvs.resize(length(has_uvs), Point2::origin());
            mesh.tangents.resize(length(has_tangents), Vector4::zeros());
            colour_uvs.resize(length(has_colour_uvs), Point2::origin());
            colours.resize(length(has_colours), Vector3::repeat(1.0));
            all_colour_uvs.append(&mut colour_uvs);
            all_colours.append(&mut colours);
            if vertex == 0 { whole = mesh } else { whole.append(&mesh) }
        }
        let (colour_uvs, colours) = (all_colour_uvs, all_colours);
        Self { surface: Target::new(whole), names, pieces, colour_uvs, colours }
    }

    pub fn mesh(&self) -> &Mesh {
        &self.surface.mesh
    }

    /// The number of the piece that a triangle belongs to.
    #[inline]
    pub fn piece_of(&self, triangle: usize) -> usize {
        self.pieces.partition_point(|piece| piece.triangles.end <= triangle)
    }

    pub fn object_of(&self, triangle: usize) -> usize {
        self.pieces[self.piece_of(triangle)].object
    }

    /// The triangles and the vertices of an object.
    pub fn ranges_of(&self, object: usize) -> [Range<usize>; 2] {
        let first = &self.pieces[self.pieces.partition_point(|piece| piece.object < object)];
        let last = &self.pieces[self.pieces.partition_point(|piece| piece.object <= object) - 1];
        [first.triangles.start..last.triangles.end, first.vertices.start..last.vertices.end]
    }

    /// A few spots from all over an object.
    pub fn spots_on(&self, object: usize) -> impl Iterator<Item = bake::Spot> {
        let [triangles, _] = self.ranges_of(object);
        let (step, few) = ((triangles.len() / 200) | 1, if triangles.len() < 50 { 4 } else { 1 });
        const WEIGHTS: [[f32; 3]; 4] =
            [[1.0 / 3.0; 3], [0.7, 0.15, 0.15], [0.15, 0.7, 0.15], [0.15, 0.15, 0.7]];
        let on = move |triangle| {
            WEIGHTS.map(|weights| bake::Spot { triangle, weights }).into_iter().take(few)
        };
        triangles.step_by(step).flat_map(on)
    }

    /// Puts the triangles of each object into its group.
    pub fn set_groups(&mut self, of_object: &[u32]) {
        let of_piece =
            |piece: &Piece| std::iter::repeat_n(of_object[piece.object], piece.triangles.len());
        let has_groups = of_object.iter().any(|&group| group != 0);
        self.surface.groups =
            self.pieces.iter().filter(|_| has_groups).flat_map(of_piece).collect();
    }
}
