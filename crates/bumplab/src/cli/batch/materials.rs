//! Leaving out the files in a folder that another map of their material makes needless.

use bumplab_maps::{Rank, Role, rank_sources};

use super::inputs::Entry;
use crate::cli::messages::note;

/// Keeps the files that the user named, and of those in folders each material's best source for a
/// map of the role `wanted`.
pub fn best_sources(entries: &[Entry], wanted: Role) -> Vec<Entry> {
    let paths: Vec<_> = entries.iter().map(Entry::path).collect();
    let mut chosen = Vec::new();
    for (entry, rank) in entries.iter().zip(rank_sources(&paths, wanted)) {
        let file = entry.path().display();
        match rank {
            _ if entry.input.named => chosen.push(entry.clone()),
            Rank::Best => chosen.push(entry.clone()),
            Rank::Below(better) => {
                let source = paths[better].file_name().unwrap_or_default().display();
                note(format!("skipped: {file}, since its material has {source}"));
            }
            Rank::Useless => note(format!("skipped: {file} is by its name no height map or photo")),
        }
    }
    chosen
}
