//! The client: it joins, predicts its own players, shows the rest a moment late, and reports hits.

mod clock;
mod company;
mod coop;
mod download;
mod event;
mod game;
mod local;
mod prediction;
mod receipts;
mod replica;
mod round;

use std::time::Duration;

use redoubt_content::catalog;
use redoubt_protocol::{
    Farewell, Input, JoinRequest, MAX_LOCAL_PLAYERS, Moment, Packet, Player, PlayerId, Profile,
    RoundId, Show, Team, ToClient, ToHost, VoiceKey, ZoneId,
};
use redoubt_share::Swarm;
use redoubt_world::{Level, Pawn, Scene};

pub use self::event::{ClientEvent, Parting};
pub use self::game::{Game, Phase};
use self::round::Round;
use crate::{TIMEOUT, tidy_name};

/// What one of the machine's players has before them as they choose their input.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    /// Their place among the machine's players.
    pub index: usize,
    pub player: PlayerId,
    pub team: Option<Team>,
    /// None while they are dead.
    pub pawn: Option<&'a Pawn>,
    pub level: &'a Level,
    pub scene: &'a Scene,
}

/// What a client has for the transport and for its owner.
#[derive(Default)]
struct Outbox {
    packets: Vec<Packet<ToHost>>,
    events: Vec<ClientEvent>,
}

/// A round that the host has started, and that the machine has yet to enter.
struct Loading {
    round: RoundId,
    zone: ZoneId,
    /// Once it is loaded.
    level: Option<Level>,
}

/// Take its output and events after each call of [`Client::advance`], or they pile up.
pub struct Client {
    game: Game,
    heard_at: Duration,
    loading: Option<Loading>,
    round: Option<Round>,
    voice_key: Option<VoiceKey>,
    listens: bool,
    watched: Option<PlayerId>,
    swarm: Swarm,
    out: Outbox,
}

impl Client {
    /// Make one when the connection is up. It asks for a place for each profile, up to four.
    pub fn new(profiles: &[Profile], now: Duration) -> Client {
        let profiles = profiles.iter().take(MAX_LOCAL_PLAYERS);
        let players =
            profiles.map(|it| Profile { name: tidy_name(&it.name), skin: it.skin }).collect();
        let join = Packet::Stream(ToHost::Join(JoinRequest {
            content: catalog().hash(),
            players,
            shares: false,
        }));
        let out = Outbox { packets: vec![join], events: Vec::new() };
        Client {
            game: Game::default(),
            heard_at: now,
            loading: None,
            round: None,
            voice_key: None,
            listens: false,
            watched: None,
            swarm: Swarm::default(),
            out,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// With what is broken by now. None outside a round.
    pub fn level(&self) -> Option<&Level> {
        self.round.as_ref().map(|it| &it.level)
    }

    /// The world to draw, as of the last [`Client::advance`].
    pub fn scene(&self) -> Option<&Scene> {
        self.round.as_ref().map(|it| &it.scene)
    }

    /// The host's time that the scene shows other players at.
    pub fn showing(&self) -> Option<Moment> {
        self.round.as_ref().map(|it| it.showing)
    }

    /// One of the machine's own players as predicted, if they are alive.
    pub fn pawn(&self, player: PlayerId) -> Option<&Pawn> {
        self.round.as_ref()?.pawn(player)
    }

    /// How long the host has been silent.
    pub fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.heard_at)
    }

    /// When the players' next step is due, in a round.
    pub fn next_step(&self) -> Option<Duration> {
        self.round.as_ref().map(|it| it.next_step)
    }

    pub fn take_output(&mut self) -> Vec<Packet<ToHost>> {
        std::mem::take(&mut self.out.packets)
    }

    pub fn take_events(&mut self) -> Vec<ClientEvent> {
        std::mem::take(&mut self.out.events)
    }

    /// A player's wishes in the lobby. With no team named, they keep theirs.
    pub fn choose(&mut self, player: PlayerId, team: Option<Team>, ready: bool) {
        self.out.packets.push(Packet::Stream(ToHost::Choose { player, team, ready }));
    }

    /// A level of the map that [`ClientEvent::LoadMap`] named, best of [`Client::zone_to_load`]. If the
    /// map is not the host's, the client leaves.
    pub fn load(&mut self, level: Level) {
        let (Some(Loading { round, zone, level: slot @ None }), Some(settings)) =
            (&mut self.loading, &self.game.settings)
        else {
            return;
        };
        let level = match level.zone_id() == *zone {
            true => Some(level.mended()),
            false => Level::of_zone(level.map().clone(), *zone),
        };
        let Some(level) = level.filter(|it| it.map().hash == settings.map.hash) else {
            let parting = Parting::DifferentMap(settings.map.name.clone());
            return self.go(Farewell::MissingMap, parting);
        };
        *slot = Some(level);
        let loaded = Packet::Stream(ToHost::Loaded(*round));
        // The host has to hear first that the download is over.
        self.send_swarms_word();
        self.out.packets.push(loaded);
    }

    pub fn lack_map(&mut self) {
        let name = self.game.settings.as_ref().map(|it| it.map.name.clone());
        self.go(Farewell::MissingMap, Parting::MissingMap(name.unwrap_or_default()));
    }

    pub fn leave(&mut self) {
        self.go(Farewell::Quit, Parting::Left);
    }

    fn go(&mut self, farewell: Farewell, parting: Parting) {
        if self.game.phase != Phase::Parted {
            self.out.packets.push(Packet::Stream(ToHost::Leave(farewell)));
            self.part(parting);
        }
    }

    fn part(&mut self, parting: Parting) {
        (self.game.phase, self.loading, self.round) = (Phase::Parted, None, None);
        self.swarm.follow(None);
        self.out.events.push(ClientEvent::Parted(parting));
    }

    /// Runs the steps that are due, asking `controls` for each player's input to each, and brings
    /// the scene up to `now`. Call it for each frame.
    pub fn advance(&mut self, now: Duration, controls: impl FnMut(&Sight) -> Input) {
        if self.game.phase != Phase::Parted && self.silence(now) > TIMEOUT {
            self.go(Farewell::TimedOut, Parting::HostSilent);
        }
        if let Some(round) = &mut self.round {
            round.advance(now, &self.game, controls, &mut self.out);
        }
        self.keep_watch();
        self.run_swarm(now);
    }

    pub fn received(&mut self, packet: Packet<ToClient>, now: Duration) {
        if self.game.phase == Phase::Parted {
            return;
        }
        self.heard_at = now;
        match packet {
            Packet::Stream(message) => self.on_stream(message, now),
            Packet::Datagram(messages) => {
                let mut stamp = None;
                for message in messages {
                    match (message, self.round.as_mut().filter(|it| Some(it.id) == stamp)) {
                        (ToClient::Round(id), _) => stamp = Some(id),
                        (ToClient::Ping(number), _) => {
                            self.out.packets.push(Packet::Datagram(vec![ToHost::Pong(number)]));
                        }
                        (ToClient::Voice(voice), _) => {
                            let is_wanted =
                                self.listens && self.game.players.contains_key(&voice.speaker);
                            self.out.events.extend(is_wanted.then_some(ClientEvent::Voice(voice)));
                        }
                        (message, Some(round)) => round.on_datagram(message, now, &mut self.out),
                        (_, None) => {}
                    }
                }
            }
        }
    }

    fn on_stream(&mut self, message: ToClient, now: Duration) {
        let (game, events) = (&mut self.game, &mut self.out.events);
        match message {
            ToClient::Welcome(welcome) if game.own.is_empty() => {
                (game.host_name, game.own) = (tidy_name(&welcome.host_name), welcome.players);
                self.swarm.set_machine(welcome.machine);
                events.push(ClientEvent::Joined);
            }
            ToClient::JoinRefused(reason) => self.part(Parting::Refused(reason)),
            ToClient::Goodbye(reason) => self.part(Parting::SentAway(reason)),
            ToClient::Barred(bar) => self.part(Parting::Barred(bar)),
            ToClient::Expelled { player, bar } => {
                let player = game.players.remove(&player);
                events.extend(player.map(|player| ClientEvent::Expelled { player, bar }));
            }
            ToClient::Tally(tally) => self.note_tally(tally),
            ToClient::VoteRefused(refusal) => events.push(ClientEvent::VoteRefused(refusal)),
            ToClient::VoiceTerms { key, settings } => {
                (self.voice_key, game.voice) = (Some(key), Some(settings))
            }
            ToClient::Settings(mut settings) => {
                settings.map.name = tidy_name(&settings.map.name);
                self.swarm.follow(Some(&settings.map));
                game.settings = Some(settings);
            }
            ToClient::MapWithheld(_) | ToClient::Parcel { .. } | ToClient::Introduce { .. } => {
                self.swarm.received(message, now);
            }
            ToClient::Players(players) => players.into_iter().for_each(|it| self.note_player(it)),
            ToClient::PlayerLeft { player, reason } => {
                game.scores.remove(&player);
                events.extend(
                    game.players
                        .remove(&player)
                        .map(|player| ClientEvent::PlayerLeft { player, reason }),
                );
            }
            ToClient::Scores { players, teams } => {
                game.scores.extend(players.into_iter().map(|it| (it.player, it)));
                game.team_points = teams;
            }
            ToClient::Lobby { starts_in_seconds } => {
                (game.phase, self.loading, self.round) =
                    (Phase::Lobby { starts_in_seconds }, None, None);
                game.show = Show::default();
            }
            ToClient::Show(show) => self.note_show(*show),
            ToClient::Happened(happening) => self.note_happening(happening),
            ToClient::RoundStarted { round, zone } => {
                let loading = Loading { round, zone, level: None };
                (game.phase, self.loading, self.round) = (Phase::Loading, Some(loading), None);
                (game.scores, game.team_points, game.show) = Default::default();
                events
                    .extend(game.settings.as_ref().map(|it| ClientEvent::LoadMap(it.map.clone())));
            }
            ToClient::Entered { tick, broken } => {
                if let Some(Loading { round: id, level: Some(mut level), .. }) =
                    self.loading.take_if(|it| it.level.is_some())
                {
                    broken.into_iter().for_each(|it| _ = level.shatter(it));
                    (game.phase, self.round) =
                        (Phase::Playing, Some(Round::new(id, level, &game.own, tick, now)));
                    events.push(ClientEvent::Entered);
                }
            }
            ToClient::RoundEnded(outcome) => {
                game.phase = Phase::Ended(outcome);
                events.push(ClientEvent::RoundEnded(outcome));
            }
            message => {
                if let Some(round) = &mut self.round {
                    round.on_stream(message, game, now, &mut self.out);
                }
            }
        }
    }

    fn note_player(&mut self, mut player: Player) {
        player.profile.name = tidy_name(&player.profile.name);
        let is_new = self.game.players.insert(player.id, player.clone()).is_none();
        if is_new && self.game.phase != Phase::Joining {
            self.out.events.push(ClientEvent::PlayerJoined(player));
        }
    }
}
