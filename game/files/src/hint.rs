//! Hints for what a person has mistyped.

/// No slip of the keys is longer, and the rest of such a word is neither compared nor shown.
const MAX_WORD_BYTES: usize = 80;

/// A word this long is taken for a longer name that holds it, as `time` for `time_limit_seconds`.
const LEAST_PART_CHARS: usize = 4;

/// More choices than this are not listed.
const MAX_LISTED: usize = 32;

/// Says that `word` is none of `known`, and what it might have been.
pub fn unknown<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    let start = &word[..word.floor_char_boundary(MAX_WORD_BYTES)];
    let cut = if start.len() < word.len() { "…" } else { "" };
    let help = match (nearest(&start.trim().to_lowercase(), &known), known.len()) {
        (Some(near), _) => format!("; did you mean `{near}`?"),
        (None, 0) => "; there is none".to_owned(),
        (None, 1..=MAX_LISTED) => format!("; the choices are `{}`", known.join("`, `")),
        (None, _) => String::new(),
    };
    format!("unknown {what} `{start}{cut}`{help}")
}

fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let length = word.chars().count();
    let known = known.iter().copied().filter(|it| it.len() <= MAX_WORD_BYTES);
    let mut longer = known.clone().filter(|it| length >= LEAST_PART_CHARS && it.contains(word));
    if let (Some(only), None) = (longer.next(), longer.next()) {
        return Some(only);
    }
    let slips = known.map(|it| (strsim::osa_distance(word, &it.to_lowercase()), it));
    slips.filter(|it| it.0 <= length.div_ceil(3) && it.0 < length).min().map(|it| it.1)
}

/// The first character that a word processor may have put for a plain space, quote or minus.
pub fn look_alike(text: &str) -> Option<char> {
    text.chars().find(|it| "\u{a0}\u{200b}\u{feff}‘’“”−–".contains(*it))
}
