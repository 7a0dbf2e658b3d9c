//! How a host is set up.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use redoubt_bots::{Navigation, Skill};
use redoubt_map::Map;
use redoubt_protocol::{
    CUSTOM_MAP_PREFIX, GameSettings, MAX_NAME_BYTES, MAX_PLAYERS, MapRef, VoiceSettings, ZoneId,
};
use redoubt_share::{Bundle, CustomMap, FileError, Sharing, read_map};
use redoubt_world::{Level, Rules};

use super::VoteRules;
use crate::tidy_name;

#[derive(Clone)]
pub struct HostOptions {
    pub name: String,
    /// For people. Bots give up their places to them.
    pub max_players: usize,
    /// Bots are added until the game has this many players.
    pub fill_to: usize,
    pub bot_skill: Skill,
    /// How long the lobby lasts, unless everyone is ready sooner. With None it lasts until they are.
    pub lobby_wait: Option<Duration>,
    /// The lobby lasts at least until this many people have joined.
    pub min_players: usize,
    /// The most to send each machine, in kbit/s. None is [`usual_bandwidth`].
    pub bandwidth: Option<u32>,
    pub seed: u64,
    /// The first machine to join from loopback is the host's own, which nothing bars or puts out.
    pub has_own_player: bool,
    pub votes: VoteRules,
    pub voice: VoiceSettings,
    pub sharing: Sharing,
}

impl Default for HostOptions {
    fn default() -> HostOptions {
        HostOptions {
            name: "Redoubt".to_owned(),
            max_players: MAX_PLAYERS,
            fill_to: 0,
            bot_skill: Skill::default(),
            lobby_wait: Some(Duration::from_secs(10)),
            min_players: 0,
            bandwidth: None,
            seed: 0,
            has_own_player: false,
            votes: VoteRules::default(),
            voice: VoiceSettings::default(),
            sharing: Sharing::default(),
        }
    }
}

/// In kbit/s for each machine, headers included: 90 up to 16 players, rising to 244 with 128.
/// In co-op, enemies and allies count as players.
pub fn usual_bandwidth(players: usize) -> u32 {
    90 + players.saturating_sub(16) as u32 * 11 / 8
}

/// A map that is ready to play on.
pub struct Arena {
    name: String,
    level: Level,
    /// One for each zone. Each part is made on first use, which takes a moment on a large map.
    zones: Vec<(OnceLock<Level>, OnceLock<Navigation>)>,
    bundle: Option<Arc<Bundle>>,
}

impl Arena {
    /// For a map that clients have already, such as a built-in one. They look it up by `name`.
    pub fn new(name: &str, map: Arc<Map>) -> Arc<Arena> {
        Arena::with(tidy_name(name), map, None)
    }

    /// Reads a custom map and its packs, and keeps their text for clients that lack it. It blocks.
    pub fn read(path: &Path) -> Result<Arc<Arena>, FileError> {
        let name = Arena::name_of(path);
        if tidy_name(&name) != name {
            let most = MAX_NAME_BYTES - CUSTOM_MAP_PREFIX.len();
            let message = format!(
                "a map goes by its file's name, which may have {most} bytes before the extension, \
                 with no control characters and no space at the end"
            );
            return Err(FileError::whole(path, message));
        }
        let CustomMap { map, bundle } = read_map(path)?;
        Ok(Arena::with(name, map, Some(bundle)))
    }

    /// What the map in a file is called on the wire.
    pub fn name_of(path: &Path) -> String {
        format!("{CUSTOM_MAP_PREFIX}{}", path.file_stem().unwrap_or_default().to_string_lossy())
    }

    fn with(name: String, map: Arc<Map>, bundle: Option<Arc<Bundle>>) -> Arc<Arena> {
        let zones = map.zones.iter().map(|_| Default::default()).collect();
        Arc::new(Arena { name, level: Level::new(map), zones, bundle })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn map_ref(&self) -> MapRef {
        MapRef { name: self.name.clone(), hash: self.level.map().hash }
    }

    /// The files of a map that was read from some.
    pub fn bundle(&self) -> Option<&Arc<Bundle>> {
        self.bundle.as_ref()
    }

    /// The first zone, with nothing broken.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Of the first zone.
    pub fn navigation(&self) -> &Navigation {
        self.navigation_of(&self.level)
    }

    /// With nothing broken. None if the map has no such zone.
    pub fn zone(&self, id: ZoneId) -> Option<&Level> {
        let slot = &self.zones.get(id.0 as usize)?.0;
        if id == self.level.zone_id() {
            return Some(&self.level);
        }
        slot.get().or_else(|| {
            Level::of_zone(Arc::clone(self.level.map()), id).map(|it| slot.get_or_init(|| it))
        })
    }

    /// `level` is a zone of this map.
    pub fn navigation_of(&self, level: &Level) -> &Navigation {
        self.zones[level.zone_id().0 as usize].1.get_or_init(|| Navigation::new(&level.mended()))
    }
}

/// One entry of the rotation.
#[derive(Clone)]
pub struct RoundPlan {
    pub arena: Arc<Arena>,
    pub rules: Rules,
}

impl RoundPlan {
    pub(super) fn settings(&self) -> GameSettings {
        let Rules {
            mode,
            score_limit,
            time_limit_seconds,
            starting_grenades,
            vehicles,
            friendly_fire,
            coop,
        } = self.rules;
        let map = self.arena.map_ref();
        GameSettings {
            map,
            mode,
            score_limit,
            time_limit_seconds,
            starting_grenades,
            vehicles,
            friendly_fire,
            difficulty: coop.difficulty,
        }
    }
}
