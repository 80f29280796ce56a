//! Which fine objects are baked onto which coarse ones.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::joined::Joined;

/// Objects that are baked only onto each other. One of the two lists may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The names of the fine objects.
    pub fine: Vec<String>,
    /// The names of the coarse objects.
    pub coarse: Vec<String>,
    /// Whether their names paired them, and not their nearness.
    pub by_name: bool,
}

/// Pairs the objects, and puts each pair's triangles into a group.
pub fn pair(fine: &mut Joined, coarse: &mut Joined) -> Vec<Pair> {
    let [highs, lows] = [(&*fine, "high"), (&*coarse, "low")]
        .map(|(joined, word)| joined.names.iter().map(|name| stem(name, word)).collect::<Vec<_>>());
    let [high_stems, low_stems] =
        [&highs, &lows].map(|stems| stems.iter().flatten().collect::<BTreeSet<_>>());
    let shared: BTreeSet<_> = high_stems.intersection(&low_stems).collect();
    // The coarse objects are numbered first, and the fine ones after them.
    let stems: Vec<_> = lows
        .iter()
        .chain(&highs)
        .map(|stem| stem.as_ref().filter(|stem| shared.contains(stem)))
        .collect();
    let (mut firsts, offset) = (BTreeMap::new(), lows.len());
    let mut links: Vec<[usize; 2]> = (stems.iter().enumerate())
        .filter_map(|(number, &stem)| Some([*firsts.entry(stem?).or_insert(number), number]))
        .collect();
    let is_free: Vec<bool> = stems.iter().map(Option::is_none).collect();
    let (free_coarse, free_fine) = is_free.split_at(offset);
    if free_coarse.contains(&true) && free_fine.contains(&true) {
        links.extend(
            neighbours(coarse, free_coarse, fine, free_fine)
                .into_iter()
                .map(|[c, f]| [c, offset + f]),
        );
        links.extend(
            neighbours(fine, free_fine, coarse, free_coarse)
                .into_iter()
                .map(|[f, c]| [c, offset + f]),
        );
    }

    let (groups, mut pairs) = (components(stems.len(), &links), BTreeMap::new());
    for (number, name) in coarse.names.iter().chain(&fine.names).enumerate() {
        let new = Pair { fine: Vec::new(), coarse: Vec::new(), by_name: !is_free[number] };
        let pair = pairs.entry(groups[number]).or_insert(new);
        if number < offset { &mut pair.coarse } else { &mut pair.fine }.push(name.clone());
    }
    coarse.set_groups(&groups[..offset]);
    fine.set_groups(&groups[offset..]);
    pairs.into_values().collect()
}

/// What stands before the word in a name such as `Lid_low` or `lid_high.001`.
fn stem(name: &str, word: &str) -> Option<String> {
    let name = name.to_lowercase();
    let (before, after) = name.rsplit_once(word)?;
    let stem = before.strip_suffix(['_', '-', '.', ' '])?;
    (!after.starts_with(char::is_alphabetic)).then(|| stem.into())
}

/// For each free object of one model, the free objects of the other that are nearest to a good
/// share of it.
fn neighbours(
    own: &Joined,
    is_free: &[bool],
    other: &Joined,
    is_other_free: &[bool],
) -> Vec<[usize; 2]> {
    let of_object = |object: usize| {
        let mut votes = BTreeMap::new();
        for spot in own.spots_on(object) {
            let counts = |triangle| is_other_free[other.object_of(triangle)];
            if let Some(nearest) = other.surface.tree.nearest(spot.position(own.mesh()), &counts) {
                *votes.entry(other.object_of(nearest.triangle)).or_insert(0) += 1;
            }
        }
        let most = votes.values().copied().max().unwrap_or(0);
        votes.into_iter().filter(move |&(_, count)| 4 * count > most).map(move |(n, _)| [object, n])
    };
    (0..is_free.len())
        .into_par_iter()
        .filter(|&object| is_free[object])
        .flat_map_iter(of_object)
        .collect()
}

/// For each of so many things, the lowest that it is linked to by any path.
fn components(count: usize, links: &[[usize; 2]]) -> Vec<u32> {
    let mut parents: Vec<usize> = (0..count).collect();
    let root = |parents: &mut [usize], mut thing: usize| {
        while parents[thing] != thing {
            parents[thing] = parents[parents[thing]];
            thing = parents[thing];
        }
        thing
    };
    for link in links {
        let [a, b] = link.map(|thing| root(&mut parents, thing));
        parents[a.max(b)] = a.min(b);
    }
    (0..count).map(|thing| root(&mut parents, thing) as u32).collect()
}
