//! Runs the session for a frame, and acts on what its client tells.

use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use redoubt_files::printable;
use redoubt_map::Map;
use redoubt_netcode::{ClientEvent, Phase};
use redoubt_protocol::{ContentHash, MapRef, ZoneId};
use redoubt_sound::Signal;
use redoubt_world::{Level, Scene};

use super::{App, FIRST_BACKDROP, Lobby, Page};
use crate::controls::Action;
use crate::play::{is_coop, own_player, verdict};
use crate::session::{HostOrder, Session, sentence};

/// The lobby counts aloud from this many seconds.
const COUNTED_ALOUD: u8 = 3;

/// The map that the window should get ready.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wanted {
    pub(crate) name: String,
    /// That of the host's copy, in a game.
    pub(crate) hash: Option<ContentHash>,
    pub(crate) zone: ZoneId,
}

impl Wanted {
    pub(crate) fn level_of(&self, map: Arc<Map>) -> Result<Level, String> {
        Level::of_zone(map, self.zone)
            .ok_or_else(|| "Your copy lacks the zone that the host is in.".to_owned())
    }
}

impl App {
    /// None while it is still to be found or downloaded.
    fn hosts_map(&self) -> Option<&MapRef> {
        let session = self.session.as_ref().filter(|it| !it.seeks_map())?;
        Some(&session.client()?.game().settings.as_ref()?.map)
    }

    /// Gets the wanted map on any thread. It can take a moment.
    pub(crate) fn map_loader(&self) -> impl FnOnce() -> Result<Arc<Map>, String> + Send + use<> {
        let (library, name) = (self.library.clone(), self.wanted_map().name);
        let had = self.hosts_map().and(self.session()).and_then(Session::custom_map).cloned();
        move || had.map_or_else(|| library.load(&name), Ok)
    }

    pub(crate) fn wanted_map(&self) -> Wanted {
        let map = self.hosts_map();
        let zone = map
            .and(self.client())
            .and_then(|it| it.zone_to_load().or(it.level().map(Level::zone_id)));
        Wanted {
            name: map.map_or(&self.backdrop, |it| &it.name).clone(),
            hash: map.map(|it| it.hash),
            zone: zone.unwrap_or_default(),
        }
    }

    /// For each frame in which the wanted map is ready, or is known not to load.
    pub(crate) fn offer_map(&mut self, level: Result<&Level, &str>) {
        if level.is_err() && self.hosts_map().is_none() {
            // A map that was downloaded in the last game is not in the library.
            FIRST_BACKDROP.clone_into(&mut self.backdrop);
        }
        let Some(session) = self.session.as_mut().filter(|it| !it.seeks_map()) else { return };
        if self.lobby == Lobby::Skip && matches!(session.phase(), Phase::Lobby { .. }) {
            // Not sooner, or the bots would play while the player still waits for the map.
            session.order(HostOrder::Start);
            self.lobby = Lobby::Skipping;
        }
        let is_awaited = std::mem::take(&mut self.awaits_map) && session.phase() == Phase::Loading;
        let Some(client) = session.client_mut().filter(|_| is_awaited) else { return };
        match level {
            Ok(level) => client.load(level.clone()),
            Err(problem) => {
                client.lack_map();
                self.fail(format!("You cannot play the host's map. {problem}"));
            }
        }
    }

    /// What arrives is acted on before the steps, so that the first after a spawn has its aim.
    fn exchange(&mut self, now: Duration) -> Result<(), String> {
        let Some(session) = &mut self.session else { return Ok(()) };
        session.share(&self.library, self.settings.share_maps);
        let (answer, events) = (session.run_orders(&self.library), session.receive(now)?);
        for error in session.take_script_errors() {
            self.announce(sentence(printable(&error)));
        }
        events.into_iter().for_each(|it| self.act_on(it));
        match answer {
            Some(Ok(answer)) => answer.lines().for_each(|it| self.console.print(it)),
            Some(Err(problem)) => self.announce(problem),
            None => {}
        }

        let App { session: Some(session), play, controls, .. } = self else { return Ok(()) };
        let events = session.step(now, |sight| controls.take_input(play.aim_for(sight)))?;
        events.into_iter().for_each(|it| self.act_on(it));
        Ok(())
    }

    pub(super) fn advance(&mut self, now: Duration, seconds: f32) {
        let Some(before) = self.session.as_ref().map(Session::phase) else { return };
        self.play.turn(self.controls.take_turn(self.settings.aiming, seconds));
        if let Err(reason) = self.exchange(now) {
            return self.fail(reason);
        }
        let Some(client) = self.session.as_ref().and_then(Session::client) else { return };
        self.play.follow(client, self.controls.holds(Action::Zoom), seconds);

        let phase = client.game().phase;
        self.backdrop = self.wanted_map().name;
        if phase != before {
            if let Phase::Lobby { starts_in_seconds: Some(1..=COUNTED_ALOUD) } = phase {
                self.signals.push(Signal::Countdown);
            }
            let is_same_game =
                self.play.passage().is_some() || discriminant(&phase) == discriminant(&before);
            if !is_same_game {
                self.page.take_if(|it| *it == Page::Players);
            }
        }
    }

    fn fail(&mut self, reason: String) {
        let title = match &self.session {
            Some(session) if session.client().and_then(own_player).is_some() => "Disconnected",
            Some(session) if session.is_host() => "Could not host",
            _ => "Could not join",
        };
        self.leave();
        self.notify(title, reason);
    }

    fn act_on(&mut self, event: ClientEvent) {
        self.note_company(&event);
        let Some(client) = self.session.as_ref().and_then(Session::client) else { return };
        let game = client.game();
        self.play.news.note(&event, game, client.scene().unwrap_or(&Scene::default()));
        match event {
            ClientEvent::Joined => {
                log::info!("joined {}", game.host_name);
                self.console.print(&format!("Joined {}.", game.host_name));
                self.origin = None;
            }
            ClientEvent::LoadMap(map) => {
                (self.awaits_map, self.lobby) = (true, Lobby::Show);
                self.play.begin_loading(map.hash);
                self.cues.clear();
            }
            ClientEvent::Entered => {
                self.play.begin_round();
                self.signals.extend((!is_coop(game)).then_some(Signal::RoundStart));
            }
            ClientEvent::Turned { yaw, .. } => self.play.face(yaw),
            ClientEvent::Cue(cue) => self.cues.push(cue),
            ClientEvent::Kill(blow) => {
                let is_own = |player: Option<_>| player.is_some_and(|it| game.own.contains(&it));
                if is_own(blow.killer) && !is_own(blow.victim_player) {
                    self.signals.push(Signal::Kill);
                }
            }
            ClientEvent::RoundEnded(outcome) => {
                let (has_won, words) = verdict(outcome, game);
                self.console.print(&format!("{words}."));
                self.signals.push(match has_won {
                    Some(true) => Signal::Victory,
                    Some(false) => Signal::Defeat,
                    None => Signal::Notice,
                });
            }
            ClientEvent::PlayerJoined(_)
            | ClientEvent::Checkpoint
            | ClientEvent::Expelled { .. }
            | ClientEvent::Vote(_)
            | ClientEvent::VoteRefused(_)
            | ClientEvent::Voice(_)
            | ClientEvent::PlayerLeft { .. }
            | ClientEvent::Parted(_) => {}
        }
    }
}
