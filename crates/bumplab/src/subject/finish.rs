//! The occlusion, roughness, metal and emission maps that the user names.

use std::collections::BTreeMap;
use std::path::Path;

use bumplab_maps::{Channel, Content, Image, Role};
use bumplab_scene::{Map, MapSet, Texels};
use gfx::to_byte;
use texture::{Grid, Rows, Sampler};

use super::options::Subject;
use crate::error::Result;
use crate::observer::{Observer, Remark};
use crate::open;

/// The bytes that a texel may come to take, with the copies and mip levels that are made of it.
const ROOM: usize = 12;

/// Adds them to a set. They tile where its first map does.
pub fn add_to(set: &mut MapSet, subject: &Subject, observer: &dyn Observer) -> Result<()> {
    let known = set.maps.values().next().map(|map| map.sampler);
    let sampler = |image: &Image| {
        known.unwrap_or_else(|| Sampler { wrap: image.tiling(), ..Sampler::default() })
    };
    let mut files = BTreeMap::<&Path, Vec<Role>>::new();
    subject.orm_files().for_each(|(role, path)| files.entry(path).or_default().push(role));

    // Maps of one size become the channels of one image, which is then read once for all.
    let mut packed = BTreeMap::new();
    for (path, roles) in files {
        let image = open::image(path, observer)?;
        image.check_room(ROOM)?;
        let blank =
            || Grid::new(image.width, image.height, vec![[0; 3]; image.width * image.height]);
        let (grid, _, held) =
            packed.entry(image.size()).or_insert_with(|| (blank(), sampler(&image), Vec::new()));
        for (slot, role) in Role::ORM.into_iter().enumerate().filter(|(_, r)| roles.contains(r)) {
            copy_channel(&image, channel(&image, role, slot, observer), grid, slot);
            held.push(role);
        }
    }
    for (grid, sampler, roles) in packed.into_values() {
        let map = Map { sampler, ..Map::new(Texels::Orm(grid.into())) };
        set.maps.extend(roles.into_iter().map(|role| (role, map.clone())));
    }
    if let Some(path) = &subject.emission {
        let image = open::image(path, observer)?;
        image.check_room(ROOM)?;
        let map = Map { sampler: sampler(&image), ..Map::new(image.colours()?) };
        set.maps.insert(Role::Emission, map);
    }
    Ok(())
}

/// Where an image holds a role. Unless its name says otherwise, that is glTF's `usual` channel.
fn channel(image: &Image, role: Role, usual: usize, observer: &dyn Observer) -> Channel {
    let plain = |index| Channel { index, is_inverted: false };
    let channel = match Channel::named(&image.path, role) {
        Some(channel) => channel,
        None if !image.channels.has_colour() => return plain(usual),
        None if open::content(image, observer) == Content::Grey => {
            return plain(image.lone_channel().unwrap_or(usual));
        }
        None => plain(usual),
    };
    observer.remark(Remark::ChannelTaken(image.path.clone(), role.name(), channel));
    channel
}

fn copy_channel(image: &Image, channel: Channel, grid: &mut Grid<[u8; 3]>, slot: usize) {
    let flip = if channel.is_inverted { 255 } else { 0 };
    gfx::fill_rows(grid.texels_mut(), image.width, |y, row| {
        let mut pixels = [[0.0_f32; 4]; 256];
        for (x, run) in (0..).step_by(pixels.len()).zip(row.chunks_mut(pixels.len())) {
            image.read(x, y, &mut pixels[..run.len()]);
            for (texel, pixel) in run.iter_mut().zip(&pixels) {
                texel[slot] = to_byte(pixel[channel.index] * 255.0) ^ flip;
            }
        }
    });
}
