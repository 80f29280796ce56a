//! The maps that only the studio's shading reads.

use std::sync::Arc;

use bumplab_scene::{Part, Role, Texture};
use texture::{Colour, MeanNormal, Mips, Normal};

use crate::mips::MipCache;

pub struct Finish {
    /// Roles that share an image and their UVs are read together.
    pub orm: Vec<(Arc<Mips<Colour>>, Vec<Role>)>,
    pub emission: Option<Arc<Mips<Colour>>>,
    /// See [`MipCache::mean_normals`].
    pub mean_normals: Option<Arc<Mips<MeanNormal>>>,
}

impl Finish {
    /// For a part that is lit with `normals`.
    pub fn new(part: &Part, normals: Option<Texture<Normal>>, mips: &mut MipCache) -> Self {
        let material = &part.material;
        let map = |role| material.maps.get(&role).filter(|_| !part.uvs_for(role).is_empty());
        let mut orm: Vec<(_, Vec<Role>)> = Vec::new();
        for role in Role::ORM {
            let Some(chain) = map(role).and_then(|map| Some(mips.orm(map.orm()?))) else {
                continue;
            };
            let lies_alike = |other| part.finish_uvs.get(&other) == part.finish_uvs.get(&role);
            let mut known = orm.iter_mut();
            match known.find(|(known, roles)| Arc::ptr_eq(known, &chain) && lies_alike(roles[0])) {
                Some((_, roles)) => roles.push(role),
                None => orm.push((chain, vec![role])),
            }
        }
        let can_be_rougher = material.roughness < 1.0 || map(Role::Roughness).is_some();
        Self {
            orm,
            emission: map(Role::Emission).and_then(|map| Some(mips.colours(map.colours()?))),
            mean_normals: normals.filter(|_| can_be_rougher).map(|map| mips.mean_normals(map)),
        }
    }
}
