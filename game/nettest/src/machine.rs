//! One client, with whoever plays on it and the two links that join it to the network.

use std::sync::Arc;
use std::time::Duration;

use redoubt_bots::{Bot, Duty, Senses};
use redoubt_netcode::{Arena, Client, ClientEvent, Phase, Sight, TICK};
use redoubt_protocol::{Input, PlayerId, Profile, ToClient, ToHost};
use redoubt_transport::ClientEvent as Signal;
use redoubt_world::Level;

use crate::link::{Link, Malformed};
use crate::share::Outlet;
use crate::share::line::Line;
use crate::{Conditions, Meddler, Network};

/// From losing a connection to dialling again.
const REDIAL_AFTER: Duration = Duration::from_millis(500);

/// A machine that redials gives up on a join or a load after this, as a person would.
const PATIENCE: Duration = Duration::from_secs(3);

/// What chooses a player's input.
pub enum Pilot {
    Bot(Box<Bot>),
    Script(Box<dyn FnMut(&Sight) -> Input>),
}

pub struct Machine {
    /// None until it is connected, and once it is not.
    pub client: Option<Client>,
    /// One for each of its players.
    pub pilots: Vec<Pilot>,
    /// It dials again when it has lost its connection.
    pub redials: bool,
    /// It takes as long as this is set to load a map.
    pub is_slow_to_load: bool,
    pub outlet: Outlet,
    pub(crate) up: Link<ToHost>,
    pub(crate) down: Link<ToClient>,
    /// How long it has had a connection.
    pub(crate) connected_for: Duration,
    pub(crate) disconnects: u64,
    index: usize,
    profiles: Vec<Profile>,
    dial_at: Option<Duration>,
    /// The host has closed the connection, which shows once what it sent first has arrived.
    is_closing: bool,
    wanted_map: Option<String>,
    /// Outside a round, when to look at the time again.
    idle_until: Duration,
    last_run: Duration,
    /// How long it has been joining or loading.
    waited: Duration,
}

/// What the machines of a session share.
pub(crate) struct Context<'a> {
    pub(crate) network: &'a mut dyn Network,
    pub(crate) conditions: &'a Conditions,
    pub(crate) line_kbit: Option<u32>,
    pub(crate) host_line: &'a mut Line,
    pub(crate) meddler: &'a mut Meddler,
    pub(crate) arenas: &'a [Arc<Arena>],
    pub(crate) now: Duration,
}

impl Machine {
    pub(crate) fn new(
        index: usize,
        players: Vec<(Profile, Pilot)>,
        seed: u64,
        dial_at: Duration,
    ) -> Machine {
        let (profiles, pilots) = players.into_iter().unzip();
        Machine {
            client: None,
            pilots,
            redials: false,
            is_slow_to_load: false,
            outlet: Outlet::default(),
            up: Link::new(seed.wrapping_mul(2)),
            down: Link::new(seed.wrapping_mul(2) | 1),
            connected_for: Duration::ZERO,
            disconnects: 0,
            index,
            profiles,
            dial_at: Some(dial_at),
            is_closing: false,
            wanted_map: None,
            idle_until: Duration::ZERO,
            last_run: dial_at,
            waited: Duration::ZERO,
        }
    }

    /// Its players, once it has joined.
    pub fn players(&self) -> &[PlayerId] {
        self.client.as_ref().map_or(&[], |it| &it.game().own)
    }

    fn disconnect(&mut self, context: &mut Context) {
        context.network.hang_up(self.index);
        self.up.cut();
        self.down.cut();
        self.outlet.cut();
        (self.client, self.is_closing, self.wanted_map) = (None, false, None);
        self.dial_at = self.redials.then_some(context.now + REDIAL_AFTER);
        (self.waited, self.disconnects) = (Duration::ZERO, self.disconnects + 1);
    }

    /// Does what is due. Returns the client's events, and whether it has taken a step.
    pub(crate) fn run(&mut self, context: &mut Context) -> (Vec<ClientEvent>, bool) {
        let now = context.now;
        if self.dial_at.take_if(|at| *at <= now).is_some() {
            context.network.dial(self.index);
        }
        let mut is_broken = self.receive(context).is_err();
        let since_last = now.saturating_sub(std::mem::replace(&mut self.last_run, now));
        let (mut events, mut has_stepped) = (Vec::new(), false);
        if let Some(client) = &mut self.client {
            self.connected_for += since_last;
            if now >= client.next_step().unwrap_or(self.idle_until) {
                // Outside a round, a download goes by the frames of a window.
                let pause = if client.swarm().seeks_map() { TICK / 2 } else { TICK };
                (has_stepped, self.idle_until) = (client.next_step().is_some(), now + pause);
                advance(client, &mut self.pilots, context);
            }
            events = client.take_events();
            for event in &events {
                if let ClientEvent::LoadMap(map) = event {
                    self.wanted_map = Some(map.name.clone());
                }
            }
            let is_fetching = self.outlet.keeper.is_some() && client.swarm().seeks_map();
            if let Some(name) = self.wanted_map.take_if(|_| !self.is_slow_to_load && !is_fetching) {
                let fetched = client.swarm().map().cloned().map(Level::new);
                let known = context.arenas.iter().find(|it| it.name() == name);
                match fetched.or_else(|| known.map(|it| it.level().clone())) {
                    Some(level) => client.load(level),
                    None => client.lack_map(),
                }
                events.extend(client.take_events());
            }
            for mut packet in client.take_output() {
                if (context.meddler.up)(self.index, &mut packet) {
                    let gone = self.outlet.up.carry(packet.messages(), context.line_kbit, now);
                    self.up.send(packet, context.conditions, gone);
                }
            }
            self.outlet.send_to_peers(self.index, client, context);
            let phase = client.game().phase;
            let is_waiting =
                self.redials && !is_fetching && matches!(phase, Phase::Joining | Phase::Loading);
            self.waited = if is_waiting { self.waited + since_last } else { Duration::ZERO };
            is_broken |= self.waited > PATIENCE + 10 * context.conditions.round_trip;
            is_broken |= phase == Phase::Parted && self.up.is_empty();
        }
        while let Some(arrival) = self.up.receive(now) {
            match arrival {
                Ok(packet) => context.network.send(self.index, &packet),
                Err(Malformed) => is_broken = true,
            }
        }
        if is_broken || (self.is_closing && self.down.is_empty() && self.outlet.is_empty()) {
            self.disconnect(context);
        }
        (events, has_stepped)
    }

    fn receive(&mut self, context: &mut Context) -> Result<(), Malformed> {
        while let Some(signal) = context.network.poll(self.index) {
            match signal {
                Signal::Connected => self.client = Some(Client::new(&self.profiles, context.now)),
                Signal::Received(mut packet) => {
                    if (context.meddler.down)(self.index, &mut packet) {
                        let (messages, kbit) = (packet.messages(), context.line_kbit);
                        let gone = context.host_line.carry(messages, kbit, context.now);
                        self.down.send(packet, context.conditions, gone);
                    }
                }
                Signal::Closed(_) => self.is_closing = true,
            }
        }
        let Some(client) = &mut self.client else { return Ok(()) };
        let whole = std::iter::from_fn(|| self.down.receive(context.now))
            .try_for_each(|packet| packet.map(|it| self.outlet.take_from_host(it, context)));
        self.outlet.deliver(self.index, client, context);
        whole
    }
}

fn advance(client: &mut Client, pilots: &mut [Pilot], context: &Context) {
    let game = client.game();
    let duty = game.settings.as_ref().map_or(Duty::Match, |it| Duty::of(it.mode, &game.show));
    for pilot in pilots.iter_mut() {
        if let Pilot::Bot(bot) = pilot {
            bot.set_duty(duty);
        }
    }
    client.advance(context.now, |sight| {
        let Sight { index, player, team, pawn, level, scene } = *sight;
        let arena = context.arenas.iter().find(|it| it.level().map().hash == level.map().hash);
        match (pilots.get_mut(index), arena) {
            (Some(Pilot::Bot(bot)), Some(arena)) => bot.think(&Senses {
                player,
                team,
                pawn,
                level,
                scene,
                navigation: arena.navigation_of(level),
            }),
            (Some(Pilot::Script(script)), _) => script(sight),
            _ => Input::default(),
        }
    });
}
