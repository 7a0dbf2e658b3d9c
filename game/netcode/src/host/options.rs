//! How a host is set up.

use std::sync::Arc;
use std::time::Duration;

use redoubt_bots::Skill;
use redoubt_protocol::{GameSettings, MAX_PLAYERS, VoiceSettings};
use redoubt_share::Sharing;
use redoubt_world::Rules;

use super::{Arena, VoteRules};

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
    /// The most to send each machine, in kbit/s. With None it goes by the number of players.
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
pub(super) fn usual_bandwidth(players: usize) -> u32 {
    90 + players.saturating_sub(16) as u32 * 11 / 8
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
