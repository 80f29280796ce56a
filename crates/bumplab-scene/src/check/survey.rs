//! The counts that `check` takes of one part.

use mesh::corners;

use crate::part::Part;
use crate::tangents::is_valid_tangent;

#[derive(Default)]
pub struct Survey {
    /// Triangles whose texture is mirrored.
    pub mirrored: usize,
    /// Triangles that have an area but whose UVs have none, and that area.
    pub blank: usize,
    pub blank_area: f64,
    /// Vertices with a tangent that glTF forbids.
    pub invalid: usize,
    /// Corners that have a valid tangent, on a triangle that has a frame.
    pub compared: usize,
    /// Those of them whose w is not their triangle's handedness.
    pub wrong_handed: usize,
    /// Those of them that are more than 1° from MikkTSpace.
    pub astray: usize,
    /// Their angles from MikkTSpace.
    pub degrees_sum: f64,
    pub degrees_most: f64,
}

impl Survey {
    /// A count of corners, or 0 if it is at most one in a thousand. Sound tangents that were made
    /// on quads differ here and there from those of the triangles that the file now holds.
    pub fn worth_telling(&self, corners: usize) -> usize {
        if 1000 * corners > self.compared { corners } else { 0 }
    }

    pub fn of(Part { mesh, quads, .. }: &Part) -> Self {
        let invalid = mesh.tangents.iter().filter(|tangent| !is_valid_tangent(tangent)).count();
        let mut survey = Self { invalid, ..Self::default() };
        if mesh.uvs.is_empty() {
            return survey;
        }
        let standard =
            if mesh.tangents.is_empty() { Vec::new() } else { mikk::corner_tangents(mesh, quads) };
        for (index, &triangle) in mesh.triangles.iter().enumerate() {
            let area = mesh.triangle_area(triangle);
            let ([along_u, along_v], handedness) =
                mikk::face_axes(corners(&mesh.positions, triangle), corners(&mesh.uvs, triangle));
            if area == 0.0 {
                continue;
            } else if handedness == 0.0 {
                survey.blank += 1;
                survey.blank_area += f64::from(area);
                continue;
            }
            survey.mirrored += usize::from(handedness < 0.0);
            for (vertex, standard) in triangle.into_iter().zip(standard.iter().skip(3 * index)) {
                let own = mesh.tangents[vertex as usize];
                if is_valid_tangent(&own) {
                    let degrees = f64::from(mikk::degrees_between(own.xyz(), standard.xyz()));
                    survey.compared += 1;
                    // The two differ where a triangle is wound against its normals.
                    let by_normal =
                        mesh::handedness(mesh.normals[vertex as usize], along_u, along_v);
                    survey.wrong_handed += usize::from(own.w != handedness && own.w != by_normal);
                    survey.astray += usize::from(degrees > 1.0);
                    survey.degrees_sum += degrees;
                    survey.degrees_most = survey.degrees_most.max(degrees);
                }
            }
        }
        survey
    }
}
