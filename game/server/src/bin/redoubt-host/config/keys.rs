//! The config's keys, and the setting that each stands for.

use std::path::PathBuf;
use std::time::Duration;

use redoubt_netcode::{Sharing, VoteRules};
use redoubt_protocol::VoiceSettings;
use redoubt_server::extra_enemies;
use toml::de::DeValue;

use super::value::{
    self, GRENADES, KILOBITS, LIMIT, LOBBY_SECONDS, NEAR_METRES, PLACES, PLAYERS, PORT,
    UPLOAD_KILOBITS, VOICE_KILOBITS,
};
use super::{Config, GameType};

pub(super) type Key<T> = (&'static str, fn(&mut T, &DeValue) -> Result<(), String>);

pub(super) const HOST_KEYS: &[Key<Config>] = &[
    ("name", |to, it| value::name(value::text(it)?).map(|it| to.options.name = it)),
    ("bind", |to, it| value::ip(value::text(it)?).map(|it| to.bind = it)),
    ("port", |to, it| PORT.read(it).map(|it| to.port = it)),
    ("discovery", |to, it| value::switch(it).map(|it| to.discovery = it)),
    ("max_players", |to, it| PLACES.read(it).map(|it| to.options.max_players = it.into())),
    ("min_players", |to, it| {
        PLAYERS.read_or("auto", it).map(|it| to.min_players = it.map(usize::from))
    }),
    ("lobby_seconds", |to, it| {
        let seconds = LOBBY_SECONDS.read_or("ready", it)?;
        to.options.lobby_wait = seconds.map(|it| Duration::from_secs(it.into()));
        Ok(())
    }),
    ("bots", |to, it| PLAYERS.read_or("auto", it).map(|it| to.bots = it.map(usize::from))),
    ("bot_skill", |to, it| value::choice(it).map(|it| to.options.bot_skill = it)),
    ("bandwidth_kbit", |to, it| KILOBITS.read_or("auto", it).map(|it| to.options.bandwidth = it)),
    ("ban_file", |to, it| path(to, it).map(|it| to.ban_file = it)),
    ("log_file", |to, it| path(to, it).map(|it| to.log_file = it)),
    ("log_level", |to, it| value::choice(it).map(|it| to.log_level = it)),
];

pub(super) const GAME_KEYS: &[Key<GameType>] = &[
    ("mode", |to, it| value::choice(it).map(|it| to.mode = Some(it))),
    ("score_limit", |to, it| LIMIT.read(it).map(|it| to.score_limit = Some(it))),
    ("time_limit_seconds", |to, it| LIMIT.read(it).map(|it| to.time_limit_seconds = Some(it))),
    ("frag_grenades", |to, it| GRENADES.read(it).map(|it| to.frag_grenades = Some(it))),
    ("plasma_grenades", |to, it| GRENADES.read(it).map(|it| to.plasma_grenades = Some(it))),
    ("vehicles", |to, it| value::choice(it).map(|it| to.vehicles = Some(it))),
    ("friendly_fire", |to, it| value::switch(it).map(|it| to.friendly_fire = Some(it))),
    ("difficulty", |to, it| value::choice(it).map(|it| to.difficulty = Some(it))),
    ("extra_enemies", |to, it| {
        // Whatever is not text gets the words on how to write it.
        extra_enemies::read(it.as_str().unwrap_or_default()).map(|it| to.extra_enemies = Some(it))
    }),
];

pub(super) const VOTE_KEYS: &[Key<VoteRules>] = &[
    ("enabled", |to, it| value::switch(it).map(|it| to.allowed = it)),
    ("played_to_start_seconds", |to, it| value::seconds(it).map(|it| to.played_to_start = it)),
    ("played_to_vote_seconds", |to, it| value::seconds(it).map(|it| to.played_to_vote = it)),
    ("starter_cooldown_seconds", |to, it| value::seconds(it).map(|it| to.starter_cooldown = it)),
    ("target_cooldown_seconds", |to, it| value::seconds(it).map(|it| to.target_cooldown = it)),
    ("kept_out_seconds", |to, it| value::seconds(it).map(|it| to.kept_out = it)),
];

pub(super) const VOICE_KEYS: &[Key<VoiceSettings>] = &[
    ("mode", |to, it| value::choice(it).map(|it| to.mode = it)),
    ("near_metres", |to, it| NEAR_METRES.read(it).map(|it| to.near_metres = it)),
    ("quality_kbit", |to, it| VOICE_KILOBITS.read(it).map(|it| to.kbit = it)),
    ("in_lobby", |to, it| value::switch(it).map(|it| to.in_lobby = it)),
];

pub(super) const SHARING_KEYS: &[Key<Sharing>] = &[
    ("enabled", |to, it| value::switch(it).map(|it| to.enabled = it)),
    ("upload_kbit", |to, it| UPLOAD_KILOBITS.read(it).map(|it| to.upload_kbit = it)),
];

/// Every key's name, with where in the file it goes.
pub(super) fn homes() -> impl Iterator<Item = (&'static str, &'static str)> {
    fn at<T>(home: &'static str, keys: &[Key<T>]) -> Vec<(&'static str, &'static str)> {
        keys.iter().map(|it| (it.0, home)).collect()
    }
    let all = [
        at(TOP, HOST_KEYS),
        at("under [game] or [[rotation]]", GAME_KEYS),
        at("under [votes]", VOTE_KEYS),
        at("under [voice]", VOICE_KEYS),
        at("under [sharing]", SHARING_KEYS),
    ];
    all.into_iter().flatten()
}

pub(super) const TOP: &str = "above the first [heading]";

/// An empty one is none.
fn path(config: &Config, value: &DeValue) -> Result<Option<PathBuf>, String> {
    let path = Some(value::text(value)?.trim()).filter(|it| !it.is_empty());
    Ok(path.map(|it| config.folder().join(it)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::SAMPLE;

    #[test]
    fn the_sample_and_the_manual_have_every_key() {
        let manual = include_str!("../../../../../../docs/game/hosting.md");
        for (key, _) in homes() {
            assert!(SAMPLE.replace("\n# ", "\n").contains(&format!("\n{key} = ")), "{key}");
            assert!(manual.contains(&format!("| `{key}` |")), "{key}");
        }
    }
}
