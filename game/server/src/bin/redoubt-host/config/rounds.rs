//! The rotation that a host's settings come to.

use std::sync::Arc;

use redoubt_content::{built_in_levels, built_in_map, built_in_maps};
use redoubt_files::FileError;
use redoubt_netcode::{Arena, RoundPlan};
use redoubt_protocol::{Difficulty, GameMode, Grenades, VehicleSet};
use redoubt_world::{CoopRules, ExtraEnemies, Rules};

use super::Config;

pub(crate) struct Entry {
    pub arena: Arc<Arena>,
    pub game: GameType,

    /// Where the config's text names the map. None if a flag does.
    pub offset: Option<usize>,
}

/// Those of the rules that have been chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GameType {
    pub mode: Option<GameMode>,
    pub score_limit: Option<u16>,
    /// Zero is no limit.
    pub time_limit_seconds: Option<u16>,
    pub frag_grenades: Option<u8>,
    pub plasma_grenades: Option<u8>,
    pub vehicles: Option<VehicleSet>,
    pub friendly_fire: Option<bool>,
    pub difficulty: Option<Difficulty>,
    pub extra_enemies: Option<ExtraEnemies>,
}

impl GameType {
    pub(crate) fn over(self, rules: Rules) -> Rules {
        Rules {
            mode: self.mode.unwrap_or(rules.mode),
            score_limit: self.score_limit.unwrap_or(rules.score_limit),
            time_limit_seconds: (self.time_limit_seconds.or(rules.time_limit_seconds))
                .filter(|&it| it > 0),
            starting_grenades: Grenades {
                frag: self.frag_grenades.unwrap_or(rules.starting_grenades.frag),
                plasma: self.plasma_grenades.unwrap_or(rules.starting_grenades.plasma),
            },
            vehicles: self.vehicles.unwrap_or(rules.vehicles),
            friendly_fire: self.friendly_fire.unwrap_or(rules.friendly_fire),
            coop: CoopRules {
                difficulty: self.difficulty.unwrap_or(rules.coop.difficulty),
                extra_enemies: self.extra_enemies.unwrap_or(rules.coop.extra_enemies),
            },
        }
    }
}

impl Config {
    /// For a round that has none of its own.
    pub(crate) fn rules(&self) -> Rules {
        self.game.over(Rules::default())
    }

    /// A campaign level is played in co-op unless a mode is chosen.
    fn rules_of(&self, entry: &Entry) -> Rules {
        let is_level = entry.arena.level().map().mission.is_some();
        let mode = entry.game.mode.or(self.game.mode).or(is_level.then_some(GameMode::Coop));
        GameType { mode, ..entry.game }.over(self.rules())
    }

    fn coop_rounds(&self) -> impl Iterator<Item = &Entry> {
        self.rotation.iter().filter(|it| self.rules_of(it).mode == GameMode::Coop)
    }

    pub(super) fn has_coop(&self) -> bool {
        let plays_campaign = self.rotation.is_empty() && self.game.mode == Some(GameMode::Coop);
        plays_campaign || self.coop_rounds().next().is_some()
    }

    /// Comes after the flags, since they can change a round's mode.
    pub(crate) fn check_rounds(&self) -> Result<(), String> {
        for entry in self.coop_rounds() {
            check_coop(&entry.arena).map_err(|message| {
                match self.file.as_ref().zip(entry.offset) {
                    Some((file, at)) => FileError::at(file, &self.text, at, message).to_string(),
                    None => message,
                }
            })?;
        }
        Ok(())
    }

    /// The first round, and the rest.
    pub(crate) fn plans(&self) -> (RoundPlan, Vec<RoundPlan>) {
        let plan = |it: &Entry| RoundPlan { arena: it.arena.clone(), rules: self.rules_of(it) };
        let mut plans: Vec<RoundPlan> = self.rotation.iter().map(plan).collect();
        if plans.is_empty() {
            plans = self.built_in_plans();
        }
        (plans.remove(0), plans)
    }

    /// Each map in both multiplayer modes, changing map and mode from one round to the next, unless
    /// a mode is chosen. In co-op, the campaign in order.
    fn built_in_plans(&self) -> Vec<RoundPlan> {
        let both = vec![GameMode::FreeForAll, GameMode::TeamDeathmatch];
        let modes = self.game.mode.map_or(both, |it| vec![it]);
        let names: Vec<_> =
            if self.has_coop() { built_in_levels().collect() } else { built_in_maps().collect() };
        let arenas: Vec<_> =
            names.iter().filter_map(|it| Some(Arena::new(it, built_in_map(it)?))).collect();
        let mut plans = Vec::new();
        for lap in 0..modes.len() {
            for (arena, &mode) in arenas.iter().zip(modes.iter().cycle().skip(lap)) {
                plans.push(RoundPlan {
                    arena: arena.clone(),
                    rules: Rules { mode, ..self.rules() },
                });
            }
        }
        plans
    }
}

/// Whether co-op can be played on the map.
pub(crate) fn check_coop(arena: &Arena) -> Result<(), String> {
    if arena.level().map().mission.is_none() {
        let levels = built_in_levels().collect::<Vec<_>>().join("`, `");
        return Err(format!(
            "co-op needs a campaign level, and `{}` has no script; the built-in levels are `{levels}`",
            arena.name()
        ));
    }
    Ok(())
}
