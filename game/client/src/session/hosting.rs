//! Starts a host inside the game, and passes the player's orders to it.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use redoubt_content::built_in_maps;
use redoubt_netcode::{Host, HostOptions, RoundPlan, tidy_name};
use redoubt_protocol::{GameMode, Grenades, PlayerId, VehicleSet};
use redoubt_server::{Announce, BanList, Error, Server, Setup, words};
use redoubt_world::Rules;

use crate::maps::Library;
use crate::settings::{Hosting, Reach, Skill, Vehicles, Within};
use crate::text_file::sentence;

/// The port of a game that has just closed can stay busy this long.
const PORT_PATIENCE: Duration = Duration::from_secs(2);
const PORT_RETRY: Duration = Duration::from_millis(100);

/// How many play on each built-in map in quick play, smallest map first.
const QUICK_CROWDS: [i64; 3] = [6, 12, 20];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HostOrder {
    Start,
    End,
    Map(String),
    Bots(usize),
    Kick(PlayerId),
    Ban(PlayerId),
    Bans,
    Unban(String),
}

/// A game to host.
pub(crate) struct Plan {
    pub(crate) hosting: Hosting,
    /// The file that keeps them.
    pub(crate) bans: Option<PathBuf>,
    /// Nobody else is expected, so it takes any free port, is not announced and skips the lobby.
    pub(crate) is_quick: bool,
}

impl Plan {
    /// It takes only the mode and the skill from `last`.
    pub(crate) fn quick(map: &str, last: &Hosting) -> Plan {
        let crowd = Plan::quick_crowd(map);
        let hosting = Hosting {
            map: map.to_owned(),
            teams: last.teams,
            bot_skill: last.bot_skill,
            bots: Within::nearest(crowd),
            // A team scores about as fast as all its players together.
            score_limit: Within::nearest(if last.teams { 5 * crowd } else { 20 }),
            name: "Quick play".to_owned(),
            reach: Reach::ThisComputer,
            ..Hosting::default()
        };
        Plan { hosting, bans: None, is_quick: true }
    }

    pub(crate) fn quick_crowd(map: &str) -> i64 {
        built_in_maps().zip(QUICK_CROWDS).find(|it| it.0 == map).map_or(QUICK_CROWDS[0], |it| it.1)
    }

    /// It blocks.
    pub(super) fn start(&self, library: &Library, player: &str) -> Result<Server, String> {
        let arena = library.arena(&self.hosting.map)?;
        let bans = self.bans.as_deref().map(BanList::open).transpose();
        let bans = bans.map_err(|it| format!("Your list of bans cannot be read. {it}"))?;
        if self.hosting.bots.get() > 0 {
            // The host would do it as it starts, and keep the player waiting with no word.
            arena.navigation();
        }
        let first = RoundPlan { arena, rules: self.rules() };
        let began = Instant::now();
        loop {
            let setup = self.setup(first.clone(), player);
            let started = match bans.clone() {
                Some(bans) => Server::start_with_bans(setup, bans),
                None => Server::start(setup),
            };
            match started {
                Err(Error::PortInUse(_)) if began.elapsed() < PORT_PATIENCE => {
                    thread::sleep(PORT_RETRY);
                }
                started => return started.map_err(|it| it.to_string()),
            }
        }
    }

    fn setup(&self, first: RoundPlan, player: &str) -> Setup {
        let hosting = &self.hosting;
        let (ip, announce): (IpAddr, _) = match hosting.reach {
            _ if self.is_quick => (Ipv4Addr::LOCALHOST.into(), Announce::Off),
            Reach::ThisComputer => (Ipv4Addr::LOCALHOST.into(), Announce::Loopback),
            Reach::ByAddress => (Ipv6Addr::UNSPECIFIED.into(), Announce::Off),
            Reach::Lan => (Ipv6Addr::UNSPECIFIED.into(), Announce::Lan),
        };
        let name = Some(tidy_name(&hosting.name)).filter(|it| !it.is_empty());
        let options = HostOptions {
            name: name.unwrap_or_else(|| tidy_name(&format!("{player}'s game"))),
            max_players: hosting.places.get().into(),
            fill_to: hosting.bots.get().into(),
            bot_skill: match hosting.bot_skill {
                Skill::Easy => redoubt_bots::Skill::Easy,
                Skill::Normal => redoubt_bots::Skill::Normal,
                Skill::Hard => redoubt_bots::Skill::Hard,
            },
            lobby_wait: None,
            has_own_player: true,
            seed: fastrand::u64(..),
            votes: hosting.votes.into(),
            voice: hosting.voice.into(),
            sharing: hosting.sharing.into(),
            ..HostOptions::default()
        };
        let port = if self.is_quick { 0 } else { hosting.port.get() };
        Setup { address: (ip, port).into(), announce, options, first, rest: Vec::new() }
    }

    fn rules(&self) -> Rules {
        let hosting = &self.hosting;
        Rules {
            mode: if hosting.teams { GameMode::TeamDeathmatch } else { GameMode::FreeForAll },
            score_limit: hosting.score_limit.get(),
            time_limit_seconds: Some(hosting.minutes.get() * 60).filter(|&it| it > 0),
            starting_grenades: Grenades {
                frag: hosting.frag_grenades.get() as u8,
                plasma: hosting.plasma_grenades.get() as u8,
            },
            vehicles: match hosting.vehicles {
                Vehicles::None => VehicleSet::None,
                Vehicles::Light => VehicleSet::Light,
                Vehicles::All => VehicleSet::All,
            },
            friendly_fire: hosting.friendly_fire,
            ..Rules::default()
        }
    }
}

impl HostOrder {
    /// It blocks, and returns what came of it.
    pub(super) fn carry_out(self, server: &Server, library: &Library) -> Result<String, String> {
        let answer = match self {
            HostOrder::Start => server.with_host(|host| {
                if host.start() { "The round starts." } else { "A round is being played." }.into()
            }),
            HostOrder::End => server.with_host(|host| {
                let ended = host.world_mut().map(|it| it.end());
                ended.map_or("No round is being played.", |()| "The round is over.").into()
            }),
            HostOrder::Bots(count) => server.with_host(move |host| {
                host.fill_to(count);
                format!("Bots fill the game to {count}.")
            }),
            HostOrder::Kick(player) => {
                server.kick(player).map_err(sentence)?;
                Some("They can join again. A ban would keep them out.".to_owned())
            }
            HostOrder::Ban(player) => {
                Some(format!("Banned {}.", words::ban(&server.ban(player).map_err(sentence)?)))
            }
            HostOrder::Unban(name) => Some(format!(
                "Lifted {}.",
                words::count(server.unban(&name).map_err(sentence)?, "ban")
            )),
            HostOrder::Bans => Some(list_bans(server)),
            HostOrder::Map(name) => {
                let known = library.names().into_iter().find(|it| {
                    let stem = it.rsplit('/').next().unwrap_or(it);
                    it.eq_ignore_ascii_case(&name) || stem.eq_ignore_ascii_case(&name)
                });
                let name = known.unwrap_or(name);
                let arena = library.arena(&name)?;
                arena.navigation();
                server.with_host(move |host: &mut Host| {
                    let rules = host.rotation()[0].rules;
                    host.set_rotation(RoundPlan { arena, rules }, Vec::new());
                    format!("The map is now {name}.")
                })
            }
        };
        answer.ok_or_else(|| "The host has stopped.".to_owned())
    }
}

fn list_bans(server: &Server) -> String {
    let bans =
        (1..).zip(server.bans()).map(|(number, it)| format!("#{number} {}", words::ban(&it)));
    let lines: Vec<String> = bans.chain(server.ban_trouble().map(sentence)).collect();
    if lines.is_empty() { "Nobody is banned.".to_owned() } else { lines.join("\n") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_setup_of_a_saved_file_reaches_the_host() {
        let settings: crate::settings::Settings =
            toml::from_str(include_str!("../../tests/samples/format-2.toml")).unwrap();
        let plan = Plan { hosting: settings.hosting, bans: None, is_quick: false };
        let arena = redoubt_netcode::Arena::new(
            "cistern",
            redoubt_content::built_in_map("cistern").unwrap(),
        );
        let HostOptions { votes, voice, sharing, .. } =
            plan.setup(RoundPlan { arena, rules: plan.rules() }, "Wren").options;
        let times = [
            votes.played_to_start,
            votes.played_to_vote,
            votes.starter_cooldown,
            votes.target_cooldown,
            votes.kept_out,
        ];
        assert_eq!(
            (votes.allowed, times.map(|it| it.as_secs())),
            (false, [600, 30, 900, 60, 86_400])
        );
        assert_eq!(
            (voice.mode, voice.near_metres, voice.kbit, voice.in_lobby),
            (redoubt_protocol::VoiceMode::AnyoneNear, 35, 48, false)
        );
        assert_eq!((sharing.enabled, sharing.upload_kbit), (false, 20_000));
    }

    #[test]
    fn only_a_game_that_is_meant_for_others_listens_to_the_network() {
        let arena = redoubt_netcode::Arena::new(
            "cistern",
            redoubt_content::built_in_map("cistern").unwrap(),
        );
        let setup = |plan: Plan| {
            let setup = plan.setup(RoundPlan { arena: arena.clone(), rules: plan.rules() }, "Wren");
            (setup.address.to_string(), setup.announce)
        };
        let with = |reach| Plan {
            hosting: Hosting { reach, ..Hosting::default() },
            bans: None,
            is_quick: false,
        };
        let quick = Plan::quick("cistern", &Hosting::default());
        assert_eq!(setup(quick), ("127.0.0.1:0".into(), Announce::Off));
        assert_eq!(
            setup(with(Reach::ThisComputer)),
            ("127.0.0.1:27450".into(), Announce::Loopback)
        );
        assert_eq!(setup(with(Reach::ByAddress)), ("[::]:27450".into(), Announce::Off));
        assert_eq!(setup(with(Reach::Lan)), ("[::]:27450".into(), Announce::Lan));
    }
}
