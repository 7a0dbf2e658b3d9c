//! Hints for a word that is none of those that it could be.

/// No slip of the keys is longer, and the rest of such a word is neither compared nor shown.
const MAX_WORD_BYTES: usize = 80;

/// A word this long is taken for a longer name that holds it, as `time` for `time_limit_seconds`.
const LEAST_PART_BYTES: usize = 4;

/// Says that `word` is none of `known`, and what it might have been.
pub fn unknown<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    let start = &word[..word.floor_char_boundary(MAX_WORD_BYTES)];
    let cut = if start.len() < word.len() { "…" } else { "" };
    match nearest(&start.trim().to_lowercase(), &known) {
        Some(near) => format!("unknown {what} `{start}{cut}`; did you mean `{near}`?"),
        None => format!("unknown {what} `{start}{cut}`; the choices are `{}`", known.join("`, `")),
    }
}

fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let length = word.chars().count();
    let mut longer = known.iter().filter(|it| length >= LEAST_PART_BYTES && it.contains(word));
    if let (Some(only), None) = (longer.next(), longer.next()) {
        return Some(only);
    }
    let slips = known.iter().map(|it| (strsim::osa_distance(word, it), *it));
    slips.filter(|it| it.0 <= length.div_ceil(3) && it.0 < length).min().map(|it| it.1)
}
