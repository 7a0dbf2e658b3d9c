//! The command line, which has the last word over the config.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clap::Parser;
use log::LevelFilter;
use redoubt_bots::Skill;
use redoubt_protocol::{Difficulty, GameMode, NETWORK_VERSION, VoiceMode};
use redoubt_server::extra_enemies;
use redoubt_world::ExtraEnemies;

use crate::choice::Choice;
use crate::config::{Config, Entry, value};

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} (network version {NETWORK_VERSION})", env!("CARGO_PKG_VERSION")));

const ABOUT: &str = "\
Hosts games of Redoubt, without a window.

With no arguments it plays each built-in map in free-for-all and teams, fills the game to 8 with
bots, and can be found on the local network. Flags override the config.";

const AFTER_HELP: &str = "\
Examples:
  redoubt-host                                      every built-in map, with bots
  redoubt-host --map foundry --mode teams --bots 16
  redoubt-host --mode coop --difficulty hard        the campaign, from its first level
  redoubt-host --print-config > redoubt-host.toml   a config to edit

While it runs, type `help` for the console's commands. Ctrl-C stops it.";

#[derive(Parser)]
#[command(name = "redoubt-host", version = VERSION.as_str(), after_help = AFTER_HELP)]
#[command(about = ABOUT, allow_negative_numbers = true)]
pub(crate) struct Args {
    /// The config to read [default: redoubt-host.toml, if it is there]
    #[arg(long, short, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Print a commented config, and exit
    #[arg(long, exclusive = true)]
    pub print_config: bool,
    /// Check the config, its maps and the ban file, print the settings, and exit
    #[arg(long)]
    pub check_config: bool,
    /// Check a map file, print what it holds, and exit
    #[arg(long, value_name = "FILE", exclusive = true)]
    pub check_map: Option<PathBuf>,

    /// The name that players see
    #[arg(long, value_parser = value::name, help_heading = "Host")]
    name: Option<String>,
    /// The IP address to listen on [default: all of this machine's]
    #[arg(long, value_name = "IP", value_parser = value::ip, help_heading = "Host")]
    bind: Option<IpAddr>,
    /// The UDP port; 0 picks a free one [default: 27450]
    #[arg(long, short, value_name = "N", value_parser = |it: &str| value::PORT.parse(it))]
    #[arg(help_heading = "Host")]
    port: Option<u16>,
    /// Stay out of the list of games on the local network
    #[arg(long, help_heading = "Host")]
    no_discovery: bool,
    /// The most players, not counting bots [default: 128]
    #[arg(long, value_name = "N", value_parser = |it: &str| value::PLACES.parse(it))]
    #[arg(help_heading = "Host")]
    max_players: Option<u16>,
    /// Where bans are kept [default: redoubt-bans.toml, beside the config]
    #[arg(long, value_name = "FILE", help_heading = "Host")]
    ban_file: Option<PathBuf>,
    /// Allow no votes to kick
    #[arg(long, help_heading = "Host")]
    no_votes: bool,
    /// off, team-near, anyone-near or team [default: team-and-enemies-near]
    #[arg(long, value_name = "MODE", value_parser = VoiceMode::named, help_heading = "Host")]
    voice: Option<VoiceMode>,
    /// Send no maps to players who lack them
    #[arg(long, help_heading = "Host")]
    no_sharing: bool,
    /// Add the log to this file too
    #[arg(long, value_name = "FILE", help_heading = "Host")]
    log_file: Option<PathBuf>,
    /// error, warn, info or debug [default: info]
    #[arg(long, value_name = "LEVEL", value_parser = LevelFilter::named, help_heading = "Host")]
    log_level: Option<LevelFilter>,

    /// A built-in map or level, or a map file; repeat it for a rotation
    #[arg(long, short, help_heading = "Game")]
    map: Vec<String>,
    /// free-for-all (ffa), team-deathmatch (teams) or coop
    #[arg(long, value_parser = GameMode::named, help_heading = "Game")]
    mode: Option<GameMode>,
    /// The score that wins; 0 is no limit [default: 25]
    #[arg(long, value_name = "N", value_parser = |it: &str| value::LIMIT.parse(it))]
    #[arg(help_heading = "Game")]
    score_limit: Option<u16>,
    /// The length of a round; 0 is no limit [default: 720]
    #[arg(long, value_name = "SECONDS", value_parser = |it: &str| value::LIMIT.parse(it))]
    #[arg(help_heading = "Game")]
    time_limit: Option<u16>,
    /// Add bots until this many are playing; with co-op, only if this is given [default: 8]
    #[arg(long, value_name = "N", value_parser = |it: &str| value::PLAYERS.parse(it))]
    #[arg(help_heading = "Game")]
    bots: Option<u16>,
    /// easy, normal or hard [default: normal]
    #[arg(long, value_name = "SKILL", value_parser = Skill::named, help_heading = "Game")]
    bot_skill: Option<Skill>,

    /// easy, normal, hard or merciless [default: normal]
    #[arg(long, value_parser = Difficulty::named, help_heading = "Co-op")]
    difficulty: Option<Difficulty>,
    /// A percentage more for each player past the first, or a multiplier such as 3x [default: 25%]
    #[arg(long, value_name = "HOW", value_parser = extra_enemies::read, help_heading = "Co-op")]
    extra_enemies: Option<ExtraEnemies>,
}

impl Args {
    pub(crate) fn apply(&self, config: &mut Config) -> Result<(), String> {
        let options = &mut config.options;
        options.name = self.name.as_ref().unwrap_or(&options.name).clone();
        options.max_players = self.max_players.map_or(options.max_players, usize::from);
        options.bot_skill = self.bot_skill.unwrap_or(options.bot_skill);
        options.votes.allowed &= !self.no_votes;
        options.sharing.enabled &= !self.no_sharing;
        options.voice.mode = self.voice.unwrap_or(options.voice.mode);
        config.ban_file = self.ban_file.clone().or(config.ban_file.take());
        config.bots = self.bots.map(usize::from).or(config.bots);
        config.bind = self.bind.unwrap_or(config.bind);
        config.port = self.port.unwrap_or(config.port);
        config.discovery &= !self.no_discovery;
        config.log_file = self.log_file.clone().or(config.log_file.take());
        config.log_level = self.log_level.unwrap_or(config.log_level);

        if !self.map.is_empty() {
            config.rotation.clear();
            config.maps.clear();
        }
        for map in &self.map {
            let arena = config.maps.find(map, Path::new(""))?;
            config.rotation.push(Entry { arena, game: Default::default(), offset: None });
        }
        let games = config.rotation.iter_mut().map(|it| &mut it.game);
        for game in games.chain([&mut config.game]) {
            game.mode = self.mode.or(game.mode);
            game.score_limit = self.score_limit.or(game.score_limit);
            game.time_limit_seconds = self.time_limit.or(game.time_limit_seconds);
            game.difficulty = self.difficulty.or(game.difficulty);
            game.extra_enemies = self.extra_enemies.or(game.extra_enemies);
        }
        config.check_places()?;
        config.check_rounds()
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_help_gives_the_real_defaults() {
        let config = Config::default();
        let rules = config.plans().0.rules;
        let ExtraEnemies::PerPlayer(percent) = rules.coop.extra_enemies else { panic!() };
        let command = Args::command();
        for (flag, default) in [
            ("port", config.port.to_string()),
            ("max_players", config.options.max_players.to_string()),
            ("voice", config.options.voice.mode.name().to_owned()),
            ("log_level", config.log_level.name().to_owned()),
            ("score_limit", rules.score_limit.to_string()),
            ("time_limit", rules.time_limit_seconds.unwrap().to_string()),
            ("bots", config.host_options().fill_to.to_string()),
            ("difficulty", rules.coop.difficulty.name().to_owned()),
            ("extra_enemies", format!("{percent}%")),
            ("bot_skill", config.options.bot_skill.name().to_owned()),
        ] {
            let argument = command.get_arguments().find(|it| it.get_id() == flag).unwrap();
            let help = argument.get_help().unwrap().to_string();
            assert!(help.ends_with(&format!("[default: {default}]")), "{help}");
        }
    }
}
