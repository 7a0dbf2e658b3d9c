//! A host's settings, their defaults, and the rotation that they come to.

mod file;
mod keys;
pub(crate) mod value;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use log::LevelFilter;
use redoubt_content::{built_in_map, built_in_maps};
use redoubt_netcode::{Arena, HostOptions, RoundPlan};
use redoubt_protocol::{DEFAULT_PORT, GameMode, Grenades, VehicleSet};
use redoubt_server::{Announce, BanList};
use redoubt_world::Rules;

use crate::maps::Maps;
use crate::text::FileError;

pub(crate) const SAMPLE: &str = include_str!("sample.toml");

const USUAL_FILE: &str = "redoubt-host.toml";
const USUAL_BAN_FILE: &str = "redoubt-bans.toml";

/// Enough for a lively game on the smallest map.
const USUAL_FILL: usize = 8;

pub(crate) struct Config {
    /// What it was read from.
    pub file: Option<PathBuf>,
    pub bind: IpAddr,
    pub port: u16,
    pub discovery: bool,
    pub options: HostOptions,
    /// With none, bans last until the host stops.
    pub ban_file: Option<PathBuf>,
    pub log_file: Option<PathBuf>,
    pub log_level: LevelFilter,
    pub game: GameType,
    /// If it is empty, the built-in maps are played.
    pub rotation: Vec<Entry>,
    pub maps: Maps,
}

pub(crate) struct Entry {
    pub arena: Arc<Arena>,
    pub game: GameType,
}

/// Those of the rules that have been chosen.
#[derive(Clone, Copy, Default)]
pub(crate) struct GameType {
    pub mode: Option<GameMode>,
    pub score_limit: Option<u16>,
    /// Zero is no limit.
    pub time_limit_seconds: Option<u16>,
    frag_grenades: Option<u8>,
    plasma_grenades: Option<u8>,
    vehicles: Option<VehicleSet>,
    friendly_fire: Option<bool>,
}

impl GameType {
    fn over(self, rules: Rules) -> Rules {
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
            ..rules
        }
    }
}

impl Default for Config {
    fn default() -> Config {
        Config {
            file: None,
            bind: Ipv6Addr::UNSPECIFIED.into(),
            port: DEFAULT_PORT,
            discovery: true,
            options: HostOptions { fill_to: USUAL_FILL, ..HostOptions::default() },
            ban_file: Some(USUAL_BAN_FILE.into()),
            log_file: None,
            log_level: LevelFilter::Info,
            game: GameType::default(),
            rotation: Vec::new(),
            maps: Maps::default(),
        }
    }
}

impl Config {
    /// Reads the file that is named, or else the usual one if it is there.
    pub(crate) fn find(named: Option<&Path>) -> Result<Config, FileError> {
        // A broken link counts as there, so that it is reported and not passed over.
        let usual = Some(Path::new(USUAL_FILE)).filter(|it| it.symlink_metadata().is_ok());
        named.or(usual).map_or_else(|| Ok(Config::default()), file::read)
    }

    /// The defaults for a config at this path.
    fn beside(file: &Path) -> Config {
        let ban_file = Some(file.with_file_name(USUAL_BAN_FILE));
        Config { file: Some(file.to_owned()), ban_file, ..Config::default() }
    }

    /// Where the file's relative paths start.
    fn folder(&self) -> &Path {
        self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub(crate) fn bans(&self) -> Result<BanList, FileError> {
        self.ban_file.as_deref().map_or_else(|| Ok(BanList::default()), BanList::open)
    }

    pub(crate) fn check_places(&self) -> Result<(), String> {
        let HostOptions { min_players, max_players, .. } = self.options;
        if min_players > max_players {
            return Err(format!(
                "no round could start: `min_players` is {min_players}, and only {max_players} may join"
            ));
        }
        Ok(())
    }

    /// Discovery is over IPv4, and a finder dials the address that answered it.
    pub(crate) fn announce(&self) -> Announce {
        match self.bind.to_canonical() {
            _ if !self.discovery => Announce::Off,
            IpAddr::V4(Ipv4Addr::LOCALHOST) => Announce::Loopback,
            ip if ip.is_unspecified() || (ip.is_ipv4() && !ip.is_loopback()) => Announce::Lan,
            _ => Announce::Off,
        }
    }

    /// For a round that has none of its own.
    pub(crate) fn rules(&self) -> Rules {
        self.game.over(Rules::default())
    }

    /// The first round, and the rest.
    pub(crate) fn plans(&self) -> (RoundPlan, Vec<RoundPlan>) {
        let plan =
            |it: &Entry| RoundPlan { arena: it.arena.clone(), rules: it.game.over(self.rules()) };
        let mut plans: Vec<RoundPlan> = self.rotation.iter().map(plan).collect();
        if plans.is_empty() {
            plans = self.built_in_plans();
        }
        (plans.remove(0), plans)
    }

    /// Each map in each mode, changing both from one round to the next, unless a mode is chosen.
    fn built_in_plans(&self) -> Vec<RoundPlan> {
        let both = vec![GameMode::FreeForAll, GameMode::TeamDeathmatch];
        let modes = self.game.mode.map_or(both, |it| vec![it]);
        let arenas: Vec<_> =
            built_in_maps().filter_map(|it| Some(Arena::new(it, built_in_map(it)?))).collect();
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
