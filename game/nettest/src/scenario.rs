//! A run of bots, each on a client of its own.

use std::time::Duration;

use redoubt_bots::{Bot, Skill};
use redoubt_content::{built_in_map, built_in_maps, catalog};
use redoubt_netcode::{Arena, Host, HostOptions, RoundPlan, TICK};
use redoubt_protocol::{GameMode, Grenades, Profile, Skin};
use redoubt_world::Rules;

use crate::{Conditions, Network, Pilot, Report, Session, Simulated, Sockets};

/// The most players for each built-in map but the largest.
const CROWDS: [usize; 2] = [16, 40];
/// For the last commands and reports to arrive.
const SETTLING: Duration = Duration::from_secs(2);
/// A round starts after this even if the link is too bad for everyone to have joined.
pub(crate) const JOINING: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Scenario {
    pub mode: GameMode,
    pub players: usize,
    pub conditions: Conditions,
    /// Of each game.
    pub seconds: u16,
    pub games: u32,
    pub seed: u64,
    /// A built-in one. With None, the games take turns on those that have room for the players.
    pub map: Option<String>,
    /// As in [`HostOptions`].
    pub bandwidth: Option<u32>,
}

impl Scenario {
    /// Its session over QUIC on loopback, or over the simulated network.
    pub fn open(&self, real: bool) -> Result<Session, String> {
        let network: Box<dyn Network> = match real {
            true => Box::new(Sockets::bind().map_err(|it| it.to_string())?),
            false => Box::new(Simulated::default()),
        };
        self.session(network).ok_or_else(|| "there is no such map".to_owned())
    }

    /// None if there is no such map.
    pub fn session(&self, network: Box<dyn Network>) -> Option<Session> {
        let too_small = CROWDS.iter().filter(|&&most| self.players > most).count();
        let names: Vec<&str> = match &self.map {
            Some(name) => vec![name],
            None => built_in_maps().skip(too_small).take(self.games as usize).collect(),
        };
        let rules = Rules {
            mode: self.mode,
            score_limit: 0,
            time_limit_seconds: Some(self.seconds),
            starting_grenades: Grenades { frag: 2, plasma: 1 },
            ..Rules::default()
        };
        let plan = |name| Some(RoundPlan { arena: Arena::new(name, built_in_map(name)?), rules });
        let plans: Vec<RoundPlan> = names.into_iter().map(plan).collect::<Option<_>>()?;
        plans.iter().for_each(|it| _ = it.arena.navigation());
        let (first, rest) = plans.split_first()?;

        let Scenario { seed, bandwidth, .. } = *self;
        let options = HostOptions { lobby_wait: None, seed, bandwidth, ..HostOptions::default() };
        let host = Host::new(options, first.clone(), rest.to_vec(), Duration::ZERO);
        Some(Session::new(host, network, self.conditions))
    }

    pub(crate) fn add_bot(&self, session: &mut Session, skill: Skill) {
        let index = session.machines.len();
        let skin = Skin((index % catalog().skins().count()) as u8);
        let bot = Bot::new(skill, self.seed.wrapping_shl(8) | index as u64);
        let player = (Profile { name: redoubt_bots::name(index), skin }, Pilot::Bot(Box::new(bot)));
        let machine = session.join(vec![player]);
        session.machines[machine].redials = true;
        // Real machines' steps do not all fall at one point of the host's tick.
        session.run(TICK / 7);
    }

    pub fn play(&self, session: &mut Session) -> Report {
        (0..self.players).for_each(|_| self.add_bot(session, Skill::Normal));
        for game in 1..=self.games {
            session.run_until(Duration::MAX / 2, |it| it.host.world().is_none());
            session.run_until(JOINING, |it| it.host.players().count() >= self.players);
            session.host.start();
            session.run_until(Duration::MAX / 2, |it| it.rounds_ended() >= game);
        }
        session.run(SETTLING + 2 * self.conditions.round_trip);
        session.report()
    }
}
