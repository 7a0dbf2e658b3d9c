//! Edits by word and by line, which text survives more often than edits by byte.

use fastrand::Rng;

/// Flips a bit, cuts the end off, or replaces a piece with nothing or with a piece of another input.
pub fn mutate(input: &mut Vec<u8>, donor: &[u8], rng: &mut Rng) {
    if input.is_empty() || donor.is_empty() {
        return input.extend(donor);
    }
    let at = rng.usize(..input.len());
    match rng.u8(..8) {
        0 | 1 => input[at] ^= 1 << rng.u8(..8),
        2 => input.truncate(at),
        choice => {
            let is_edge: fn(&u8) -> bool = match rng.u8(..3) {
                0 => |_| true,
                1 => |byte| !byte.is_ascii_alphanumeric(),
                _ => |byte| *byte == b'\n',
            };
            let old = piece(input, at, is_edge);
            let new = &donor[piece(donor, rng.usize(..donor.len()), is_edge)];
            match choice {
                3 => drop(input.drain(old)),
                4 => drop(input.splice(old.start..old.start, new.iter().copied())),
                _ => drop(input.splice(old, new.iter().copied())),
            }
        }
    }
}

/// The byte, word or line around `at`, with the edge that ends it.
fn piece(bytes: &[u8], at: usize, is_edge: fn(&u8) -> bool) -> std::ops::Range<usize> {
    let start = bytes[..at].iter().rposition(is_edge).map_or(0, |edge| edge + 1);
    start..bytes[at..].iter().position(is_edge).map_or(bytes.len(), |edge| at + edge + 1)
}
