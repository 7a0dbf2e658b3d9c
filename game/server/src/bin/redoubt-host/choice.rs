//! Settings that are one of a few words.

use log::LevelFilter;
use redoubt_bots::Skill;
use redoubt_files::unknown;
use redoubt_protocol::{Difficulty, GameMode, VehicleSet, VoiceMode};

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
        ("coop", GameMode::Coop),
        ("co-op", GameMode::Coop),
    ];
}

impl Choice for Difficulty {
    const WHAT: &str = "difficulty";
    const NAMES: &[(&str, Self)] = &[
        ("easy", Difficulty::Easy),
        ("normal", Difficulty::Normal),
        ("hard", Difficulty::Hard),
        ("merciless", Difficulty::Merciless),
    ];
}

impl Choice for VehicleSet {
    const WHAT: &str = "vehicle set";
    const NAMES: &[(&str, Self)] =
        &[("none", VehicleSet::None), ("light", VehicleSet::Light), ("all", VehicleSet::All)];
}

impl Choice for VoiceMode {
    const WHAT: &str = "voice mode";
    const NAMES: &[(&str, Self)] = &[
        ("off", VoiceMode::Off),
        ("team-near", VoiceMode::TeamNear),
        ("anyone-near", VoiceMode::AnyoneNear),
        ("team", VoiceMode::Team),
        ("team-and-enemies-near", VoiceMode::TeamAndEnemiesNear),
    ];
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
