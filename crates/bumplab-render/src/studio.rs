//! Lighting a group of points as step 23 does.

use bumplab_scene::Role;
use gfx::vectorised;
use nalgebra::{Matrix3, Vector3};
use roughness::studio::studio_light;
use roughness::{Surface, area_level, neutral_tone, roughened, spread};
use shade::stretched_normal;
use texture::{MeanNormal, Mips};

use crate::filter::in_levels;
use crate::finish::Finish;
use crate::lanes::{GROUP, Vectors, for_all, get};
use crate::pixels::{Group, Points};

/// The light of each point, tone mapped. `axes` are the camera's, to which the studio is fixed.
#[inline(never)]
pub fn light(group: Group, finish: &Finish, axes: &Matrix3<f32>, points: &Points) -> Vectors<3> {
    let material = &group.prepared.part.material;
    let mut shares = [[1.0; GROUP]; 3];
    for (map, roles) in &finish.orm {
        let texels = group.read_role(map, roles[0], &points.uvs);
        for channel in (0..3).filter(|&channel| roles.contains(&Role::ORM[channel])) {
            shares[channel] = texels[channel];
        }
    }
    let glow = match &finish.emission {
        Some(map) => group.read_role(map, Role::Emission, &points.uvs),
        None => [[1.0; GROUP]; 3],
    };
    let ([black, white], to_light) = (material.orm_range(), axes * group.shot.to_light);
    let emission = material.emission * material.emission_strength;
    vectorised(
        #[inline(always)]
        || {
            let [occlusion, mut roughness, metallic] =
                for_all!(|i| black + (white - black).component_mul(&get(&shares, i)));
            if let Some(means) = &finish.mean_normals {
                roughen(group, means, &points.uvs, &mut roughness);
            }
            let normals = for_all!(|i| in_axes(axes, get(&points.normals, i)));
            let to_eye = for_all!(|i| in_axes(axes, get(&points.to_eye, i)));
            let light = for_all!(|i| {
                let colour = get(&points.colours, i);
                let surface = Surface { colour, roughness: roughness[i], metallic: metallic[i] };
                let (normal, to_eye) = (get(&normals, i), get(&to_eye, i));
                studio_light(surface, normal, to_light, to_eye, points.sun[i], occlusion[i])
            });
            for_all!(|i| neutral_tone(get(&light, i) + get(&glow, i).component_mul(&emission)))
        },
    )
}

#[inline(always)]
fn in_axes(axes: &Matrix3<f32>, world: Vector3<f32>) -> Vector3<f32> {
    axes.column(0) * world.x + axes.column(1) * world.y + axes.column(2) * world.z
}

/// Adds the bumps that the filter has averaged away. They are measured in a square that is as
/// large as the footprint.
#[inline(always)]
fn roughen(group: Group, means: &Mips<MeanNormal>, uvs: &Vectors<2>, roughness: &mut [f32; GROUP]) {
    let (place, [width, height]) = (group.place(uvs, &group.attributes.uvs), means.size(0));
    let [levels] = for_all!(|i| [area_level(place.footprint(i), [width as f32, height as f32])]);
    // Level −1 of the means is the normal map itself, which has lost nothing.
    if levels[..group.count].iter().all(|&level| level <= -1.0) {
        return;
    }
    let means = in_levels(means, uvs, &levels);
    // The slopes of the map are scaled on their way to the surface, and so is their spread.
    let [scales] = match group.prepared.span {
        Some(span) => for_all!(|i| {
            let slope = stretched_normal(Vector3::new(1.0, 1.0, 0.0), span, group.uv_per_length(i));
            [slope.norm_squared() / 2.0]
        }),
        None => [[group.prepared.strength * group.prepared.strength; GROUP]],
    };
    [*roughness] = for_all!(|i| {
        let lost = spread(get(&means, i).norm()) * (levels[i] + 1.0).clamp(0.0, 1.0);
        [roughened(roughness[i], lost * scales[i])]
    });
}
