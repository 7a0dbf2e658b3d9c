//! Settings that are one of a few words, and hints for a word that is none of them.

use log::LevelFilter;
use redoubt_bots::Skill;
use redoubt_protocol::{GameMode, VehicleSet};

pub(crate) trait Choice: Copy + PartialEq + 'static {
    const WHAT: &str;
    /// A value's first name is its usual one.
    const NAMES: &[(&str, Self)];

    /// Case is ignored, and a space or an underscore is a dash.
    fn named(word: &str) -> Result<Self, String> {
        let plain = word.trim().to_lowercase().replace([' ', '_'], "-");
        let found = Self::NAMES.iter().find(|it| it.0 == plain);
        found
            .map(|it| it.1)
            .ok_or_else(|| unknown(Self::WHAT, word, Self::NAMES.iter().map(|it| it.0)))
    }

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|it| it.1 == self).expect("each value in use has a name").0
    }
}

impl Choice for GameMode {
    const WHAT: &str = "mode";
    const NAMES: &[(&str, Self)] = &[
        ("free-for-all", GameMode::FreeForAll),
        ("ffa", GameMode::FreeForAll),
        ("team-deathmatch", GameMode::TeamDeathmatch),
        ("teams", GameMode::TeamDeathmatch),
    ];
}

impl Choice for VehicleSet {
    const WHAT: &str = "vehicle set";
    const NAMES: &[(&str, Self)] =
        &[("none", VehicleSet::None), ("light", VehicleSet::Light), ("all", VehicleSet::All)];
}

impl Choice for Skill {
    const WHAT: &str = "skill";
    const NAMES: &[(&str, Self)] =
        &[("easy", Skill::Easy), ("normal", Skill::Normal), ("hard", Skill::Hard)];
}

impl Choice for LevelFilter {
    const WHAT: &str = "log level";
    const NAMES: &[(&str, Self)] = &[
        ("error", LevelFilter::Error),
        ("warn", LevelFilter::Warn),
        ("info", LevelFilter::Info),
        ("debug", LevelFilter::Debug),
    ];
}

/// No slip of the keys is longer, and the rest of such a word is neither compared nor shown.
const MAX_WORD_BYTES: usize = 80;

/// A word this long is taken for a longer name that holds it, as `time` for `time_limit_seconds`.
const LEAST_PART_BYTES: usize = 4;

/// Says that `word` is none of `known`, and what it might have been.
pub(crate) fn unknown<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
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
