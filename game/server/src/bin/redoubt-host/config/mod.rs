//! A host's settings and their defaults.

mod file;
mod keys;
mod rounds;
pub(crate) mod value;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::{Path, PathBuf};

use log::LevelFilter;
use redoubt_files::FileError;
use redoubt_netcode::HostOptions;
use redoubt_protocol::DEFAULT_PORT;
use redoubt_server::{Announce, BanList};

pub(crate) use self::rounds::{Entry, GameType, check_coop};
use crate::maps::Maps;

pub(crate) const SAMPLE: &str = include_str!("sample.toml");

const USUAL_FILE: &str = "redoubt-host.toml";
const USUAL_BAN_FILE: &str = "redoubt-bans.toml";

/// Enough for a lively game on the smallest map.
const USUAL_FILL: usize = 8;

pub(crate) struct Config {
    /// What it was read from.
    pub file: Option<PathBuf>,
    text: String,
    pub bind: IpAddr,
    pub port: u16,
    pub discovery: bool,
    /// [`Config::host_options`] has them with the next two.
    pub options: HostOptions,
    /// With none, these go by whether any round is co-op.
    pub bots: Option<usize>,
    pub min_players: Option<usize>,
    /// With none, bans last until the host stops.
    pub ban_file: Option<PathBuf>,
    pub log_file: Option<PathBuf>,
    pub log_level: LevelFilter,
    pub game: GameType,
    /// If it is empty, the built-in maps are played, or in co-op the built-in campaign.
    pub rotation: Vec<Entry>,
    pub maps: Maps,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            file: None,
            text: String::new(),
            bind: Ipv6Addr::UNSPECIFIED.into(),
            port: DEFAULT_PORT,
            discovery: true,
            options: HostOptions::default(),
            bots: None,
            min_players: None,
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

    /// Unless they are asked to, bots do not play a campaign, and it does not start with nobody there.
    pub(crate) fn host_options(&self) -> HostOptions {
        let (fill_to, min_players) = if self.has_coop() { (0, 1) } else { (USUAL_FILL, 0) };
        HostOptions {
            fill_to: self.bots.unwrap_or(fill_to),
            min_players: self.min_players.unwrap_or(min_players),
            ..self.options.clone()
        }
    }

    pub(crate) fn bans(&self) -> Result<BanList, FileError> {
        self.ban_file.as_deref().map_or_else(|| Ok(BanList::default()), BanList::open)
    }

    pub(crate) fn check_places(&self) -> Result<(), String> {
        let (min_players, max_players) = (self.min_players.unwrap_or(0), self.options.max_players);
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
}
