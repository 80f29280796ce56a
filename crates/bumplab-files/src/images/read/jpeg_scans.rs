//! Telling from a JPEG's markers whether all its scans are there (ITU-T T.81, annex B).

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;

/// Whether a file has no end marker, and yet begins every scan that its picture needs. A progressive
/// file that is cut between two scans would otherwise pass for a blurred whole one.
pub fn stops_in_its_last_scan(bytes: &[u8]) -> bool {
    // The id of each component, and a bit for each of its 64 coefficients that is still to come.
    let mut missing: Vec<(u8, u64)> = Vec::new();
    let mut rest = bytes;
    while let Some(at) = memchr::memchr(0xff, rest) {
        rest = &rest[at + 1..];
        let (marker, length) = match *rest {
            [END_OF_IMAGE, ..] => return false,
            // Filling, a 0xff among the pixels, and the markers that stand alone.
            [] | [0xff | 0 | 1 | 0xd0..=0xd8, ..] => continue,
            [marker, high, low, ..] => (marker, usize::from(u16::from_be_bytes([high, low]))),
            _ => return false,
        };
        let Some(segment) = rest.get(3..1 + length) else { return false };
        rest = &rest[1 + length..];
        match (marker, segment) {
            (0xc0..=0xc2, [_, _, _, _, _, _, components @ ..]) => {
                missing = components.iter().step_by(3).map(|&id| (id, u64::MAX)).collect();
            }
            // The low half of the last byte counts the bits that a later scan adds.
            (START_OF_SCAN, [_, components @ .., first, last, bits]) if bits & 0x0f == 0 => {
                let sent = (*first..=63.min(*last)).fold(0, |sent, i| sent | 1 << i);
                let is_in_scan = |id: &u8| components.iter().step_by(2).any(|own| own == id);
                missing.iter_mut().filter(|(id, _)| is_in_scan(id)).for_each(|(_, m)| *m &= !sent);
            }
            _ => {}
        }
    }
    !missing.is_empty() && missing.iter().all(|&(_, coefficients)| coefficients == 0)
}
