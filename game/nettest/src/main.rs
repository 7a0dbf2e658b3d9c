//! `redoubt-nettest`: the command line.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum, value_parser};
use redoubt_content::{built_in_levels, built_in_maps};
use redoubt_nettest::{Conditions, Scenario, coop, share, voice};
use redoubt_protocol::{Difficulty, GameMode, MAX_PLAYERS};
use redoubt_world::{CoopRules, ExtraEnemies};
use serde::Serialize;

/// Has bots play Redoubt, each on a client of its own, and measures the netcode.
#[derive(Parser)]
#[command(name = "redoubt-nettest", version)]
struct Arguments {
    scenario: Kind,
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    players: u8,
    /// The round trip
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = within(0.0..=5000.0))]
    rtt: f64,
    /// The most by which a packet's delay strays, either way
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = within(0.0..=5000.0))]
    jitter: f64,
    /// Of packets, each way
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = within(0.0..=100.0))]
    loss: f64,
    /// Of messages, each way, after decryption
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = within(0.0..=100.0))]
    corrupt: f64,
    /// The length of each game [default: 5; in co-op a level gets up to 30]
    #[arg(long, value_name = "M", value_parser = within(0.01..=1000.0))]
    minutes: Option<f64>,
    /// [default: 1; in co-op, one for each level]
    #[arg(long, value_name = "G", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The same seed gives the same simulated run
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Play every game here [default: in turn, the maps with room for the players]
    #[arg(long, value_parser = PossibleValuesParser::new(built_in_maps().chain(built_in_levels())))]
    map: Option<String>,
    /// The most that the host sends each client [default: by the number of players]
    #[arg(long, value_name = "KBIT")]
    bandwidth: Option<u32>,
    /// In co-op
    #[arg(long, value_enum, default_value = "normal")]
    difficulty: Hardness,
    /// In co-op: 50% more for each player past the first, or a fixed 3x [default: as in the game]
    #[arg(long, value_name = "HOW", value_parser = redoubt_server::extra_enemies::read)]
    extra_enemies: Option<ExtraEnemies>,
    /// Use QUIC on loopback and the wall clock
    #[arg(long)]
    real: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Free-for-all
    Deathmatch,
    /// Team deathmatch
    Teams,
    /// The campaign
    Coop,
    /// Players talk while they fight
    Voice,
    /// Players join a match whose map they lack
    Share,
}

#[derive(Clone, Copy, ValueEnum)]
enum Hardness {
    Easy,
    Normal,
    Hard,
    Merciless,
}

impl Arguments {
    fn coop_rules(&self) -> CoopRules {
        let difficulty = match self.difficulty {
            Hardness::Easy => Difficulty::Easy,
            Hardness::Normal => Difficulty::Normal,
            Hardness::Hard => Difficulty::Hard,
            Hardness::Merciless => Difficulty::Merciless,
        };
        CoopRules { difficulty, extra_enemies: self.extra_enemies.unwrap_or_default() }
    }
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|it| range.contains(it));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let milliseconds = |ms: f64| Duration::from_secs_f64(ms / 1000.0);
    let (rules, levels) = (arguments.coop_rules(), built_in_levels().count() as u32);
    let (minutes, games) = match arguments.scenario {
        Kind::Coop => (30.0, if arguments.map.is_some() { 1 } else { levels }),
        _ => (5.0, 1),
    };
    let scenario = Scenario {
        mode: match arguments.scenario {
            Kind::Deathmatch | Kind::Share => GameMode::FreeForAll,
            Kind::Teams | Kind::Voice => GameMode::TeamDeathmatch,
            Kind::Coop => GameMode::Coop,
        },
        players: arguments.players.into(),
        conditions: Conditions {
            round_trip: milliseconds(arguments.rtt),
            jitter: milliseconds(arguments.jitter),
            loss: arguments.loss / 100.0,
            corruption: arguments.corrupt / 100.0,
        },
        seconds: (arguments.minutes.unwrap_or(minutes) * 60.0).round() as u16,
        games: arguments.games.unwrap_or(games),
        seed: arguments.seed,
        map: arguments.map,
        bandwidth: arguments.bandwidth,
    };
    let Arguments { real, json, .. } = arguments;
    match arguments.scenario {
        Kind::Deathmatch | Kind::Teams => print(&scenario.play(&mut scenario.open(real)?), json),
        Kind::Coop => print(&coop::run(&scenario, rules, real)?, json),
        Kind::Voice => print(&voice::run(&scenario, real)?, json),
        Kind::Share => print(&share::run(&scenario, real)?, json),
    }
}

fn print(report: &(impl Serialize + Display), as_json: bool) -> Result<(), Box<dyn Error>> {
    let text = if as_json { serde_json::to_string_pretty(report)? } else { report.to_string() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// As in `redoubt-host`, so that the tick is timed as it runs there.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
