//! Carries out the console's commands.

mod bans;
mod command;
mod input;
mod rotation;
mod views;

use std::path::Path;
use std::time::Instant;

use redoubt_netcode::{Host, RoundPlan};
use redoubt_protocol::{GameMode, VoiceMode, VoiceSettings};
use redoubt_server::{Server, find_paths, words};
use redoubt_world::Rules;

use self::bans::Suspect;
use self::command::Command;
pub(crate) use self::input::Input;
use self::rotation::turned_to;
use crate::config::{Config, GameType, check_coop};
use crate::maps::Maps;
use crate::summary::{self, row};

pub(crate) enum Answer {
    Say(Vec<String>),
    Quit,
}

pub(crate) struct Console<'a> {
    server: &'a Server,
    /// For a map that is not in the rotation.
    rules: Rules,
    maps: Maps,
    /// The operator has said how many, and so they play co-op too.
    bots_are_chosen: bool,
    started: Instant,
    /// Whom the last line asked to ban.
    asked: Option<Suspect>,
}

impl Console<'_> {
    pub(crate) fn new(server: &Server, config: Config) -> Console<'_> {
        let (rules, bots_are_chosen) = (config.rules(), config.bots.is_some());
        Console {
            server,
            rules,
            maps: config.maps,
            bots_are_chosen,
            started: Instant::now(),
            asked: None,
        }
    }

    /// None if the game has crashed.
    pub(crate) fn obey(&mut self, line: &str) -> Option<Answer> {
        let Some(suspect) = self.asked.take() else { return self.carry_out(line) };
        let spared = "nobody was banned".to_owned();
        Some(match line.trim().to_lowercase().as_str() {
            "yes" | "y" => Answer::Say(vec![suspect.ban(self.server)?]),
            "no" | "n" => Answer::Say(vec![spared]),
            _ => match self.carry_out(line)? {
                Answer::Say(lines) => Answer::Say([vec![spared], lines].concat()),
                Answer::Quit => Answer::Quit,
            },
        })
    }

    fn carry_out(&mut self, line: &str) -> Option<Answer> {
        let server = self.server;
        Some(Answer::Say(match command::parse(line) {
            Err(problem) => vec![problem],
            Ok(None) => Vec::new(),
            Ok(Some(command)) => match command {
                Command::Quit => return Some(Answer::Quit),
                Command::Help => command::help(),
                Command::Status => {
                    let (address, uptime) = (server.address(), self.started.elapsed());
                    let mut lines =
                        server.with_host(move |host| views::status(host, address, uptime))?;
                    lines.push(row("bans", server.bans().len().to_string()));
                    lines.extend(server.ban_trouble().map(|it| row("", it)));
                    lines
                }
                Command::Players => server.with_host(|host| views::players(host))?,
                Command::Where => server.with_host(|host| views::places(host))?,
                Command::Downloads => server.with_host(|host| views::downloads(host))?,
                Command::Maps => views::maps(&self.rotation()?, self.maps.names()),
                Command::Map(name, chosen) => self.change_map(name, chosen)?,
                Command::Start => vec![server.with_host(start)?.to_owned()],
                Command::End => vec![server.with_host(end)?.to_owned()],
                Command::Next => vec![server.with_host(next)?],
                Command::Bots(players) => vec![self.fill_to(players)?],
                Command::Kick(who) => vec![bans::kick(server, who)?],
                Command::Ban(who) => match Suspect::find(server, who)? {
                    Ok(suspect) => vec![self.asked.insert(suspect).question()],
                    Err(problem) => vec![problem],
                },
                Command::Unban(which) => vec![bans::unban(server, which)],
                Command::Bans => bans::list(server),
                Command::Voice(mode) => vec![server.with_host(move |host| set_voice(host, mode))?],
            },
        }))
    }

    fn rotation(&self) -> Option<Vec<RoundPlan>> {
        self.server.with_host(|host| host.rotation().to_vec())
    }

    fn change_map(&mut self, name: &str, chosen: GameType) -> Option<Vec<String>> {
        let arena = match self.maps.find(name, Path::new("")) {
            Ok(arena) => arena,
            Err(problem) => return Some(vec![problem]),
        };
        let mut rest = turned_to(self.rotation()?, &arena, chosen, self.rules);
        let is_coop = |plan: &RoundPlan| plan.rules.mode == GameMode::Coop;
        if rest.iter().any(|it| is_coop(it) && it.arena.name() == arena.name())
            && let Err(problem) = check_coop(&arena)
        {
            return Some(vec![problem]);
        }
        self.rules = GameType { mode: None, ..chosen }.over(self.rules);
        let first = rest.remove(0);
        let has_bots = self.server.with_host(|host| host.options().fill_to > 0)?;
        let bots_leave = has_bots && is_coop(&first) && !self.bots_are_chosen;
        // Here and in `fill_to`, paths are worked out where the game need not wait for them.
        find_paths(&first, has_bots);
        self.server.with_host(move |host| {
            if bots_leave {
                host.fill_to(0);
            }
            host.set_rotation(first, rest);
            let bots =
                bots_leave.then(|| "the bots leave for co-op; `bots N` adds them".to_owned());
            [up_next(host)].into_iter().chain(bots).collect()
        })
    }

    fn fill_to(&mut self, players: usize) -> Option<String> {
        self.bots_are_chosen = true;
        self.rotation()?.iter().for_each(|it| find_paths(it, players > 0));
        self.server.with_host(move |host| host.fill_to(players))?;
        Some(if players == 0 {
            "no bots".to_owned()
        } else {
            format!("bots fill the game to {players}")
        })
    }
}

fn start(host: &mut Host) -> &'static str {
    if host.start() { "started" } else { "a round has started already; `end` or `next` leaves it" }
}

fn end(host: &mut Host) -> &'static str {
    match host.world_mut() {
        None => "no round is being played; `start` starts one",
        Some(world) if world.outcome().is_some() => "the round is over already",
        Some(world) => {
            world.end();
            "ended"
        }
    }
}

fn set_voice(host: &mut Host, mode: VoiceMode) -> String {
    host.set_voice(VoiceSettings { mode, ..host.options().voice });
    let answer = format!("voice is now {}", summary::voice(host.options().voice));
    log::info!("{answer}");
    answer
}

fn next(host: &mut Host) -> String {
    host.next_round();
    up_next(host)
}

fn up_next(host: &Host) -> String {
    format!("up next: {}", words::round(&host.rotation()[0]))
}
