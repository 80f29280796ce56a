//! The pixel shader: follow the view ray, read the maps where it lands, and light that point.
//!
//! Each stage is a short loop over a group of samples, around the formulas of the steps.

use bumplab_scene::Role;
use gfx::vectorised;
use nalgebra::{Matrix2, Point2, SVector, Vector2, Vector3};
use parallax::fast::{march, self_shadow};
use parallax::{offset_uv, ray_travel, step_count};
use raster::fast::SPAN;
use shade::{
    Frame, blinn_phong, mapped_normal, stretched_normal, tangent_frame, to_tangent, uv_per_length,
};
use texture::{Colour, Mips, Texel, renormalise};

use crate::attributes::{Attributes, Uvs};
use crate::filter::Place;
use crate::lanes::{GROUP, Vectors, for_all, get};
use crate::mips::Textures;
use crate::prepared::Prepared;
use crate::relief::RayHeights;
use crate::shot::Shot;

/// `count` samples of a span, from its sample `first`.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub prepared: &'a Prepared<'a>,
    /// Its light is a unit vector.
    pub shot: &'a Shot,
    pub attributes: &'a Attributes,
    pub first: usize,
    pub count: usize,
}

/// The points of the surface that a group sees.
pub struct Points {
    pub uvs: Vectors<2>,
    pub colours: Vectors<3>,
    pub normals: Vectors<3>,
    pub to_eye: Vectors<3>,
    /// The share of the sun's light that no bump shadows.
    pub sun: [f32; GROUP],
}

impl Group<'_> {
    /// The linear light of each sample, which `light` makes of the points.
    #[inline(never)]
    pub fn shade(self, light: impl FnOnce(&Points) -> Vectors<3>) -> Vectors<3> {
        vectorised(
            #[inline(always)]
            || {
                let Self { prepared, attributes, .. } = self;
                let Shot { camera, shadows, .. } = *self.shot;
                let position = |i| attributes.position.at(self.sample(i));
                let to_eye = for_all!(|i| renormalise(camera.to_eye(position(i).into())));
                let mut uvs = for_all!(|i| attributes.uvs.here.at(self.sample(i)));
                let mut sun = [1.0; GROUP];
                if let Some(field) = &prepared.field {
                    let heights = self.follow_view(field, &to_eye, &mut uvs);
                    if shadows {
                        sun = self.follow_light(field, &uvs, &heights);
                    }
                }
                let [red, green, blue, x, y, z] = self.texels(&uvs);
                let (colours, normals) =
                    (self.tinted([red, green, blue]), self.normals(&[x, y, z]));
                light(&Points { uvs, colours, normals, to_eye, sun })
            },
        )
    }

    /// Lights the points as step 13 does.
    #[inline(always)]
    pub fn blinn_phong(self, points: &Points) -> Vectors<3> {
        let (gloss, to_light) = (self.prepared.part.material.gloss, self.shot.to_light);
        for_all!(|i| {
            let (colour, normal) = (get(&points.colours, i), get(&points.normals, i));
            blinn_phong(colour, gloss, normal, to_light, get(&points.to_eye, i), points.sun[i])
        })
    }

    /// Moves `uvs` to where the view rays meet the height field, and gives the heights there.
    #[inline(always)]
    fn follow_view(
        self,
        field: &RayHeights,
        to_eye: &Vectors<3>,
        uvs: &mut Vectors<2>,
    ) -> [f32; GROUP] {
        let [bottom, top] = field.range;
        let (travel, steps) = self.rays(field, to_eye, &[top - bottom; GROUP], 1.0);
        let entry = *uvs;
        let heights = march(
            field.range,
            &steps,
            #[inline(always)]
            |heights| field.heights(&under(&entry, &travel, heights)),
        );
        *uvs = under(&entry, &travel, &heights);
        heights
    }

    /// The share of the light that reaches the points at `uvs` and `heights`.
    #[inline(always)]
    fn follow_light(
        self,
        field: &RayHeights,
        uvs: &Vectors<2>,
        heights: &[f32; GROUP],
    ) -> [f32; GROUP] {
        let (top, to_light) = (field.range[1], self.shot.to_light);
        let [climb] = for_all!(|i| [top - heights[i]]);
        // The edge of a shadow is not refined, so this ray takes a step for every pixel.
        let (travel, steps) = self.rays(field, &for_all!(|_i| to_light), &climb, 3.0);
        let entry = for_all!(|i| get(uvs, i) - get(&travel, i) * (1.0 - heights[i]));
        // A ray that starts a hair under the surface would shadow itself.
        let start = field.heights(uvs);
        let [error] = for_all!(|i| [start[i] - heights[i]]);
        let sun = self_shadow(
            heights,
            top,
            &steps,
            #[inline(always)]
            |heights| {
                let surface = field.heights(&under(&entry, &travel, heights));
                let [lowered] = for_all!(|i| [surface[i] - error[i].max(0.0)]);
                lowered
            },
        );
        let [sun] =
            for_all!(|i| [if self.frame(i).normal.dot(&to_light) > 0.0 { sun[i] } else { 0.0 }]);
        sun
    }

    /// For rays from the directions `from`: their travel in UV from white to black, and the steps
    /// in which to cover a difference in height of `fall`, with each pixel counted `fineness` times.
    #[inline(always)]
    fn rays(
        self,
        field: &RayHeights,
        from: &Vectors<3>,
        fall: &[f32; GROUP],
        fineness: f32,
    ) -> (Vectors<2>, [f32; GROUP]) {
        let (depth, size) = (self.prepared.depth, Vector2::from(field.size()).cast::<f32>());
        let travel = for_all!(|i| {
            self.uv_per_length(i) * ray_travel(to_tangent(self.frame(i), get(from, i)), depth)
        });
        let [steps] = for_all!(|i| {
            let way = get(&travel, i) * fall[i];
            let steps = step_count(
                way.component_mul(&size).norm(),
                (self.samples_per_uv(i) * way).norm() * fineness,
            );
            [if i < self.count { steps } else { 1.0 }]
        });
        (travel, steps)
    }

    /// The colour and the normal that the maps hold at `uvs`.
    #[inline(always)]
    fn texels(self, uvs: &Vectors<2>) -> Vectors<6> {
        let place = self.place(uvs, &self.attributes.uvs);
        let (colour, normal) = match &self.prepared.textures {
            Textures::Together(both) => return self.read(both, place),
            Textures::Apart(colour, normal) => (colour, normal),
        };
        let [red, green, blue] = match colour {
            None => [[1.0; GROUP]; 3],
            Some(map) => self.read_role(map, Role::Colour, uvs),
        };
        let [x, y, z] = match normal {
            None => [[0.0; GROUP]; 3],
            Some(map) => self.read(map, place),
        };
        [red, green, blue, x, y, z]
    }

    /// Colours times those of the vertices and of the material.
    #[inline(always)]
    fn tinted(self, mut colours: Vectors<3>) -> Vectors<3> {
        let (part, attributes) = (&*self.prepared.part, self.attributes);
        if !part.colours.is_empty() {
            colours =
                for_all!(|i| get(&colours, i).component_mul(&attributes.colour.at(self.sample(i))));
        }
        let factor = part.material.colour;
        for_all!(|i| get(&colours, i).component_mul(&factor))
    }

    /// Reads the map of a role at the points whose bumps lie at `uvs`. Its own UVs move as far
    /// across the picture as parallax moved those.
    #[inline(never)]
    pub fn read_role(self, map: &Mips<Colour>, role: Role, uvs: &Vectors<2>) -> Vectors<3> {
        let (part, attributes) = (&self.prepared.part, self.attributes);
        let own = match part.finish_uvs.keys().position(|&other| other == role) {
            Some(number) => Some(&attributes.finish_uvs[number]),
            None => (!part.colour_uvs.is_empty()).then_some(&attributes.colour_uvs),
        };
        vectorised(
            #[inline(always)]
            || {
                let own_uvs = own.map(
                    #[inline(always)]
                    |own| self.moved(own, uvs),
                );
                let uvs = own_uvs.as_ref().unwrap_or(uvs);
                self.read(map, self.place(uvs, own.unwrap_or(&attributes.uvs)))
            },
        )
    }

    #[inline(always)]
    fn moved(self, own: &Uvs, uvs: &Vectors<2>) -> Vectors<2> {
        if self.prepared.field.is_none() {
            return for_all!(|i| own.here.at(self.sample(i)));
        }
        for_all!(|i| {
            let (sample, entry) = (self.sample(i), &self.attributes.uvs.here);
            let moved = self.samples_per_uv(i) * (get(uvs, i) - entry.at(sample));
            own.here.at(sample) + own.across.at(sample) * moved.x + own.down.at(sample) * moved.y
        })
    }

    #[inline(always)]
    fn normals(self, texels: &Vectors<3>) -> Vectors<3> {
        if !self.prepared.has_bumps {
            return for_all!(|i| renormalise(self.attributes.normal.at(self.sample(i))));
        }
        let local = match self.prepared.span {
            Some(span) => {
                for_all!(|i| stretched_normal(get(texels, i), span, self.uv_per_length(i)))
            }
            None => {
                let scale = self.prepared.strength;
                for_all!(|i| get(texels, i).component_mul(&Vector3::new(scale, scale, 1.0)))
            }
        };
        for_all!(|i| mapped_normal(self.frame(i), get(&local, i)))
    }

    #[inline(always)]
    pub fn place<'a>(self, uvs: &'a Vectors<2>, smooth: &'a Uvs) -> Place<'a> {
        Place { uvs, smooth, first: self.first, count: self.count }
    }

    #[inline(always)]
    fn read<const D: usize, T: Texel<Value = SVector<f32, D>>>(
        self,
        map: &Mips<T>,
        place: Place,
    ) -> Vectors<D> {
        if self.prepared.finish.is_some() { place.anisotropic(map) } else { place.trilinear(map) }
    }

    #[inline(always)]
    fn frame(self, i: usize) -> Frame {
        let tangent = self.attributes.tangent.at(self.sample(i));
        tangent_frame(self.attributes.normal.at(self.sample(i)), tangent.xyz(), tangent.w)
    }

    #[inline(always)]
    pub fn uv_per_length(self, i: usize) -> Matrix2<f32> {
        let columns = self.attributes.stretch.at(self.sample(i));
        uv_per_length(Vector2::new(columns.x, columns.y), Vector2::new(columns.z, columns.w))
    }

    /// Turns a step in UV into a step in the picture, by the same inverse.
    #[inline(always)]
    fn samples_per_uv(self, i: usize) -> Matrix2<f32> {
        let uvs = &self.attributes.uvs;
        uv_per_length(uvs.across.at(self.sample(i)), uvs.down.at(self.sample(i)))
    }

    /// The place in the span of the group's sample `i`. The `min` spares the bounds checks.
    #[inline(always)]
    fn sample(self, i: usize) -> usize {
        self.first.min(SPAN - GROUP) + i
    }
}

/// The UVs that rays are over when they have these heights.
#[inline(always)]
fn under(entry: &Vectors<2>, travel: &Vectors<2>, heights: &[f32; GROUP]) -> Vectors<2> {
    for_all!(|i| offset_uv(Point2::from(get(entry, i)), get(travel, i), heights[i]))
}
