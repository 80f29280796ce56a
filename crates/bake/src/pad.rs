//! Filling the space between the islands, so that no filter mixes a background into their rims.

/// Gives every texel that is not `filled` the value of the nearest one that is. It spreads outwards
/// from them one ring of neighbours at a time, and calls `copy(from, to)` with texels' numbers.
pub fn pad(mut filled: Vec<bool>, width: usize, mut copy: impl FnMut(usize, usize)) {
    let count = filled.len();
    let neighbours = move |texel: usize| {
        let x = texel % width;
        let beside = [(x > 0).then(|| texel - 1), (x + 1 < width).then_some(texel + 1)];
        let over = [texel.checked_sub(width), Some(texel + width).filter(|&below| below < count)];
        [beside[0], beside[1], over[0], over[1]].into_iter().flatten()
    };
    let empty = (0..count).filter(|&texel| !filled[texel]);
    let mut ring: Vec<usize> = empty.flat_map(neighbours).filter(|&rim| filled[rim]).collect();
    while !ring.is_empty() {
        for from in std::mem::take(&mut ring) {
            for to in neighbours(from) {
                if !std::mem::replace(&mut filled[to], true) {
                    copy(from, to);
                    ring.push(to);
                }
            }
        }
    }
}
