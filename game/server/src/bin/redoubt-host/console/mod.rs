//! Carries out the console's commands.

mod bans;
mod command;
mod input;
mod views;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use redoubt_netcode::{Arena, Host, RoundPlan};
use redoubt_protocol::{GameMode, VoiceMode, VoiceSettings};
use redoubt_server::{Server, words};
use redoubt_world::Rules;

use self::bans::Suspect;
use self::command::Command;
pub(crate) use self::input::Input;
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
    started: Instant,
    /// Whom the last line asked to ban.
    asked: Option<Suspect>,
}

impl Console<'_> {
    pub(crate) fn new(server: &Server, rules: Rules, maps: Maps) -> Console<'_> {
        Console { server, rules, maps, started: Instant::now(), asked: None }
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
                Command::Maps => views::maps(&self.rotation()?, self.maps.names()),
                Command::Map(name, mode) => vec![self.change_map(name, mode)?],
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

    fn change_map(&mut self, name: &str, mode: Option<GameMode>) -> Option<String> {
        let arena = match self.maps.find(name, Path::new("")) {
            Ok(arena) => arena,
            Err(problem) => return Some(problem),
        };
        // Here and in `fill_to`, the bots' paths are worked out where the game need not wait for them.
        if self.server.with_host(|host| host.options().fill_to > 0)? {
            arena.navigation();
        }
        let rules = self.rules;
        self.server.with_host(move |host| {
            let mut rest = turned_to(host.rotation().to_vec(), arena, mode, rules);
            host.set_rotation(rest.remove(0), rest);
            up_next(host)
        })
    }

    fn fill_to(&self, players: usize) -> Option<String> {
        if players > 0 {
            self.rotation()?.iter().for_each(|it| _ = it.arena.navigation());
        }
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

/// The rotation with this map first. If no round of it has the map and mode, one is added.
fn turned_to(
    mut rotation: Vec<RoundPlan>,
    arena: Arc<Arena>,
    mode: Option<GameMode>,
    usual: Rules,
) -> Vec<RoundPlan> {
    let is_on_map = |plan: &RoundPlan| plan.arena.name() == arena.name();
    // Its file may have been edited since.
    rotation.iter_mut().filter(|it| is_on_map(it)).for_each(|it| it.arena = arena.clone());
    let fits = |plan: &RoundPlan| is_on_map(plan) && mode.is_none_or(|it| it == plan.rules.mode);
    if let Some(index) = rotation.iter().position(fits) {
        rotation.rotate_left(index);
    } else {
        rotation.rotate_left(1);
        let rules = Rules { mode: mode.unwrap_or(usual.mode), ..usual };
        rotation.insert(0, RoundPlan { arena, rules });
    }
    rotation
}
