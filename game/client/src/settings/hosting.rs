//! The settings of a game that the player hosts. A key that `redoubt-host` has too means the same.

use std::time::Duration;

use redoubt_netcode::{Sharing, VoteRules};
use redoubt_protocol::{DEFAULT_PORT, Difficulty, Grenades, MAX_PLAYERS, VoiceMode, VoiceSettings};
use redoubt_server::extra_enemies;
use redoubt_world::{CoopRules, ExtraEnemies};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Within;

const PLAYERS: u16 = MAX_PLAYERS as u16;
const HOUR_SECONDS: u16 = 60 * 60;
const WEEK_MINUTES: u16 = 7 * 24 * 60;

/// The host screen as it was left. Quick play shares its mode and skill.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hosting {
    pub(crate) map: String,
    pub(crate) mode: Mode,
    /// Zero is no limit, here and in the next.
    pub(crate) score_limit: Within<0, 500>,
    pub(crate) time_limit_minutes: Within<0, 60>,
    pub(crate) frag_grenades: Within<0, { Grenades::MOST as u16 }>,
    pub(crate) plasma_grenades: Within<0, { Grenades::MOST as u16 }>,
    pub(crate) vehicles: Vehicles,
    pub(crate) friendly_fire: bool,
    /// Bots are added until this many are playing.
    pub(crate) bots: Within<0, PLAYERS>,
    pub(crate) bot_skill: Skill,
    /// With none, the game is named after the player.
    pub(crate) server_name: String,
    pub(crate) port: Within<1, { u16::MAX }>,
    pub(crate) max_players: Within<1, PLAYERS>,
    pub(crate) open_to: Reach,
    pub(crate) campaign: Campaign,
    pub(crate) votes: Votes,
    pub(crate) voice: Relay,
    pub(crate) sharing: Uploads,
}

/// What a campaign level goes by, in place of the game type, the limits and the bots.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Campaign {
    #[serde(with = "DifficultyName")]
    pub(crate) difficulty: Difficulty,
    /// Companions are added until this many are playing.
    pub(crate) bots: Within<0, PLAYERS>,
    #[serde(deserialize_with = "read_extras", serialize_with = "write_extras")]
    pub(crate) extra_enemies: ExtraEnemies,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Votes {
    pub(crate) enabled: bool,
    pub(crate) played_to_start_seconds: Within<0, HOUR_SECONDS>,
    pub(crate) played_to_vote_seconds: Within<0, HOUR_SECONDS>,
    pub(crate) starter_cooldown_seconds: Within<0, HOUR_SECONDS>,
    pub(crate) target_cooldown_seconds: Within<0, HOUR_SECONDS>,
    pub(crate) kept_out_minutes: Within<0, WEEK_MINUTES>,
}

/// Whose voice the host passes on to whom.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Relay {
    #[serde(with = "VoiceModeName")]
    pub(crate) mode: VoiceMode,
    pub(crate) near_metres: Within<1, 200>,
    pub(crate) quality_kbit:
        Within<{ *VoiceSettings::KBIT.start() as u16 }, { *VoiceSettings::KBIT.end() as u16 }>,
    pub(crate) in_lobby: bool,
}

/// Of a custom map, to those who join without it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Uploads {
    pub(crate) enabled: bool,
    pub(crate) upload_mbit: Within<1, 1000>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Vehicles {
    None,
    Light,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Skill {
    Easy,
    Normal,
    Hard,
}

/// Who can join a game that the player hosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reach {
    /// It is also in the list of everyone on the local network.
    LocalNetwork,
    AddressOnly,
    ThisComputer,
}

/// Of a map that is not a campaign level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    FreeForAll,
    TeamDeathmatch,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Difficulty", rename_all = "kebab-case")]
enum DifficultyName {
    Easy,
    Normal,
    Hard,
    Merciless,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "VoiceMode", rename_all = "kebab-case")]
enum VoiceModeName {
    Off,
    TeamNear,
    AnyoneNear,
    Team,
    TeamAndEnemiesNear,
}

fn read_extras<'de, D: Deserializer<'de>>(file: D) -> Result<ExtraEnemies, D::Error> {
    extra_enemies::read(&String::deserialize(file)?).map_err(de::Error::custom)
}

fn write_extras<S: Serializer>(extras: &ExtraEnemies, file: S) -> Result<S::Ok, S::Error> {
    file.serialize_str(&extra_enemies::write(*extras))
}

impl Hosting {
    pub(crate) fn has_teams(&self) -> bool {
        self.mode == Mode::TeamDeathmatch
    }
}

impl From<Campaign> for CoopRules {
    fn from(Campaign { difficulty, extra_enemies, .. }: Campaign) -> CoopRules {
        CoopRules { difficulty, extra_enemies }
    }
}

impl From<Votes> for VoteRules {
    fn from(votes: Votes) -> VoteRules {
        let seconds = |it: Within<0, HOUR_SECONDS>| Duration::from_secs(it.get().into());
        VoteRules {
            allowed: votes.enabled,
            played_to_start: seconds(votes.played_to_start_seconds),
            played_to_vote: seconds(votes.played_to_vote_seconds),
            starter_cooldown: seconds(votes.starter_cooldown_seconds),
            target_cooldown: seconds(votes.target_cooldown_seconds),
            kept_out: Duration::from_mins(votes.kept_out_minutes.get().into()),
        }
    }
}

impl From<Relay> for VoiceSettings {
    fn from(Relay { mode, near_metres, quality_kbit, in_lobby }: Relay) -> VoiceSettings {
        VoiceSettings {
            mode,
            near_metres: near_metres.get(),
            kbit: quality_kbit.get() as u8,
            in_lobby,
        }
    }
}

impl From<Uploads> for Sharing {
    fn from(Uploads { enabled, upload_mbit }: Uploads) -> Sharing {
        Sharing { enabled, upload_kbit: u32::from(upload_mbit.get()) * 1000 }
    }
}

impl Default for Hosting {
    fn default() -> Hosting {
        Hosting {
            map: "cistern".to_owned(),
            mode: Mode::FreeForAll,
            score_limit: Within(25),
            time_limit_minutes: Within(12),
            frag_grenades: Within(2),
            plasma_grenades: Within(0),
            vehicles: Vehicles::All,
            friendly_fire: false,
            bots: Within(8),
            bot_skill: Skill::Normal,
            server_name: String::new(),
            port: Within(DEFAULT_PORT),
            max_players: Within(16),
            open_to: Reach::LocalNetwork,
            campaign: Campaign::default(),
            votes: Votes::default(),
            voice: Relay::default(),
            sharing: Uploads::default(),
        }
    }
}

impl Default for Campaign {
    fn default() -> Campaign {
        Campaign {
            difficulty: Difficulty::default(),
            bots: Within(2),
            extra_enemies: ExtraEnemies::default(),
        }
    }
}

impl Default for Votes {
    fn default() -> Votes {
        let usual = VoteRules::default();
        let seconds = |it: Duration| Within::nearest(it.as_secs() as i64);
        Votes {
            enabled: usual.allowed,
            played_to_start_seconds: seconds(usual.played_to_start),
            played_to_vote_seconds: seconds(usual.played_to_vote),
            starter_cooldown_seconds: seconds(usual.starter_cooldown),
            target_cooldown_seconds: seconds(usual.target_cooldown),
            kept_out_minutes: Within::nearest(usual.kept_out.as_secs() as i64 / 60),
        }
    }
}

impl Default for Relay {
    fn default() -> Relay {
        let VoiceSettings { mode, near_metres, kbit, in_lobby } = VoiceSettings::default();
        Relay {
            mode,
            near_metres: Within::nearest(near_metres.into()),
            quality_kbit: Within::nearest(kbit.into()),
            in_lobby,
        }
    }
}

impl Default for Uploads {
    fn default() -> Uploads {
        let Sharing { enabled, upload_kbit } = Sharing::default();
        Uploads { enabled, upload_mbit: Within::nearest((upload_kbit / 1000).into()) }
    }
}
