//! Starts a host inside the game.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use redoubt_content::{built_in_levels, built_in_maps};
use redoubt_netcode::{HostOptions, RoundPlan, tidy_name};
use redoubt_protocol::{GameMode, Grenades, VehicleSet, VoiceMode};
use redoubt_server::{Announce, BanList, Error, Server, Setup};
use redoubt_world::Rules;

use crate::maps::Library;
use crate::settings::{Hosting, Reach, Relay, Skill, Vehicles, Within};

/// The port of a game that has just closed can stay busy this long.
const PORT_PATIENCE: Duration = Duration::from_secs(2);
const PORT_RETRY: Duration = Duration::from_millis(100);

/// How many play on each built-in map in quick play, smallest map first.
const QUICK_CROWDS: [i64; 3] = [6, 12, 20];

/// A game to host.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) hosting: Hosting,
    /// The file that keeps them.
    pub(crate) bans: Option<PathBuf>,
    /// Nobody else is expected, so it takes any free port, is not announced and skips the lobby.
    pub(crate) is_quick: bool,
}

/// Where others find a host that listens at `bound`: on the local network, if it listens to one.
pub(super) fn invitation(bound: SocketAddr) -> SocketAddr {
    let all = if_addrs::get_if_addrs().unwrap_or_default();
    let own = all.iter().filter(|it| it.is_oper_up()).map(|it| it.ip());
    let ip = if bound.ip().is_unspecified() { likeliest(own) } else { bound.ip() };
    (ip, bound.port()).into()
}

/// Homes use 192.168, and containers and tunnels mostly the other private ranges.
fn likeliest(own: impl Iterator<Item = IpAddr>) -> IpAddr {
    let best = own.min_by_key(|ip| match ip {
        IpAddr::V4(ip) if ip.is_loopback() || ip.is_link_local() => 4,
        IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]) => 0,
        IpAddr::V4(ip) if ip.octets()[0] != 172 => 1,
        IpAddr::V4(_) => 2,
        IpAddr::V6(ip) if ip.is_loopback() || ip.is_unicast_link_local() => 5,
        IpAddr::V6(_) => 3,
    });
    best.unwrap_or(Ipv4Addr::LOCALHOST.into())
}

impl Plan {
    /// It takes only the mode, the skill and the settings for the campaign from `last`.
    pub(crate) fn quick(map: &str, last: &Hosting) -> Plan {
        let crowd = Plan::quick_crowd(map);
        let hosting = Hosting {
            map: map.to_owned(),
            mode: last.mode,
            bot_skill: last.bot_skill,
            campaign: last.campaign,
            bots: Within::nearest(crowd),
            // A team scores about as fast as all its players together.
            score_limit: Within::nearest(if last.has_teams() { 5 * crowd } else { 20 }),
            server_name: if built_in_levels().any(|it| it == map) {
                "Campaign"
            } else {
                "Quick play"
            }
            .to_owned(),
            open_to: Reach::ThisComputer,
            // With nobody to hear, the microphone stays shut.
            voice: Relay { mode: VoiceMode::Off, ..Relay::default() },
            ..Hosting::default()
        };
        Plan { hosting, bans: None, is_quick: true }
    }

    pub(crate) fn quick_crowd(map: &str) -> i64 {
        built_in_maps().zip(QUICK_CROWDS).find(|it| it.0 == map).map_or(QUICK_CROWDS[0], |it| it.1)
    }

    /// It blocks.
    pub(super) fn start(&self, library: &Library, player: &str) -> Result<Server, String> {
        let (first, rest) = self.rotation(&self.hosting.map, library)?;
        let bans = self.bans.as_deref().map(BanList::open).transpose();
        let bans = bans.map_err(|it| format!("Your list of bans cannot be read. {it}"))?;
        if self.crowd(&first) > 0 || first.rules.mode == GameMode::Coop {
            // The host would do it as it starts, and keep the player waiting with no word.
            first.arena.navigation();
        }
        let began = Instant::now();
        loop {
            let setup = Setup { rest: rest.clone(), ..self.setup(first.clone(), player) };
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

    /// It blocks. A built-in level is followed by the others, in the order of the campaign.
    pub(super) fn rotation(
        &self,
        map: &str,
        library: &Library,
    ) -> Result<(RoundPlan, Vec<RoundPlan>), String> {
        let round = |name| {
            let arena = library.arena(name)?;
            let rules = match arena.level().map().mission {
                Some(_) => self.coop_rules(),
                None => self.rules(),
            };
            Ok(RoundPlan { arena, rules })
        };
        let levels: Vec<&str> = built_in_levels().collect();
        let place = levels.iter().position(|&it| it == map);
        let rest = place.into_iter().flat_map(|it| levels[it + 1..].iter().chain(&levels[..it]));
        Ok((round(map)?, rest.map(|it| round(it)).collect::<Result<_, String>>()?))
    }

    /// How many the bots fill the game to.
    pub(super) fn crowd(&self, round: &RoundPlan) -> usize {
        let is_coop = round.rules.mode == GameMode::Coop;
        if is_coop { self.hosting.campaign.bots } else { self.hosting.bots }.get().into()
    }

    fn coop_rules(&self) -> Rules {
        Rules {
            mode: GameMode::Coop,
            score_limit: 0,
            time_limit_seconds: None,
            friendly_fire: self.hosting.friendly_fire,
            coop: self.hosting.campaign.into(),
            ..Rules::default()
        }
    }

    fn setup(&self, first: RoundPlan, player: &str) -> Setup {
        let hosting = &self.hosting;
        let (ip, announce): (IpAddr, _) = match hosting.open_to {
            _ if self.is_quick => (Ipv4Addr::LOCALHOST.into(), Announce::Off),
            Reach::ThisComputer => (Ipv4Addr::LOCALHOST.into(), Announce::Loopback),
            Reach::AddressOnly => (Ipv6Addr::UNSPECIFIED.into(), Announce::Off),
            Reach::LocalNetwork => (Ipv6Addr::UNSPECIFIED.into(), Announce::Lan),
        };
        let name = Some(tidy_name(&hosting.server_name)).filter(|it| !it.is_empty());
        let options = HostOptions {
            name: name.unwrap_or_else(|| tidy_name(&format!("{player}'s game"))),
            max_players: hosting.max_players.get().into(),
            fill_to: self.crowd(&first),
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
            mode: if hosting.has_teams() { GameMode::TeamDeathmatch } else { GameMode::FreeForAll },
            score_limit: hosting.score_limit.get(),
            time_limit_seconds: Some(hosting.time_limit_minutes.get() * 60).filter(|&it| it > 0),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_setup_of_a_saved_file_reaches_the_host() {
        let settings: crate::settings::Settings =
            toml::from_str(include_str!("../../tests/samples/settings-1.toml")).unwrap();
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
            (VoiceMode::AnyoneNear, 35, 48, false)
        );
        assert_eq!((sharing.enabled, sharing.upload_kbit), (false, 20_000));
    }

    #[test]
    fn a_level_is_hosted_as_coop_by_the_campaigns_settings_and_the_others_follow() {
        let settings: crate::settings::Settings =
            toml::from_str(include_str!("../../tests/samples/settings-1.toml")).unwrap();
        let (levels, data): (Vec<_>, _) =
            (built_in_levels().collect(), tempfile::tempdir().unwrap());
        let (plan, library) =
            (Plan::quick(levels[0], &settings.hosting), Library::new(data.path()));
        let (first, rest) = plan.rotation(levels[0], &library).unwrap();
        assert_eq!(rest.iter().map(|it| it.arena.name()).collect::<Vec<_>>(), levels[1..]);
        for round in rest.iter().chain([&first]) {
            let Rules { mode, coop, .. } = round.rules;
            assert_eq!(
                (mode, coop.difficulty, plan.crowd(round)),
                (GameMode::Coop, redoubt_protocol::Difficulty::Merciless, 4)
            );
            assert_eq!(coop.extra_enemies, redoubt_world::ExtraEnemies::Times(3));
        }
        let (arena, rest) = plan.rotation("cistern", &library).unwrap();
        assert_eq!((arena.rules.mode, rest.len()), (GameMode::TeamDeathmatch, 0));
    }

    #[test]
    fn guests_are_given_the_address_of_the_home_network() {
        let all = ["::1", "127.0.0.1", "2001:db8::1", "172.17.0.1", "10.0.0.4", "192.168.1.20"];
        let all = all.map(|it| it.parse::<IpAddr>().unwrap());
        (0..all.len()).for_each(|it| assert_eq!(likeliest(all[..=it].iter().copied()), all[it]));
        let only_here = SocketAddr::from((Ipv4Addr::LOCALHOST, 27_451));
        assert_eq!(invitation(only_here), only_here);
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
        let with = |open_to| Plan {
            hosting: Hosting { open_to, ..Hosting::default() },
            bans: None,
            is_quick: false,
        };
        let quick = Plan::quick("cistern", &Hosting::default());
        assert_eq!(setup(quick), ("127.0.0.1:0".into(), Announce::Off));
        assert_eq!(
            setup(with(Reach::ThisComputer)),
            ("127.0.0.1:27450".into(), Announce::Loopback)
        );
        assert_eq!(setup(with(Reach::AddressOnly)), ("[::]:27450".into(), Announce::Off));
        assert_eq!(setup(with(Reach::LocalNetwork)), ("[::]:27450".into(), Announce::Lan));
    }
}
