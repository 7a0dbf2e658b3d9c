//! Machines and bots coming and going.

use redoubt_content::catalog;
use redoubt_protocol::{
    ConnectionId, Farewell, JoinRefusal, JoinRequest, MAX_PLAYERS, PlayerId, Profile, RoundId,
    Skin, ToClient, Welcome,
};

use super::machines::Stage;
use super::{Host, HostEvent, Output};
use crate::is_good_name;

/// A crowd that has loaded together enters over a few ticks, so that no one tick is long.
const ADMISSIONS_PER_TICK: usize = 4;

impl Host {
    fn refusal_of(&self, request: &JoinRequest) -> Option<JoinRefusal> {
        let places = self.options.max_players.min(MAX_PLAYERS);
        let free = places.saturating_sub(self.roster.people().count());
        if request.content != catalog().hash() {
            Some(JoinRefusal::DifferentContent)
        } else if request.players.is_empty() {
            Some(JoinRefusal::NoPlayers)
        } else if !request.players.iter().all(|it| is_good_name(&it.name)) {
            Some(JoinRefusal::BadName)
        } else if request.players.len() > free {
            Some(JoinRefusal::Full { free_places: free as u8 })
        } else {
            None
        }
    }

    pub(super) fn join(&mut self, connection: ConnectionId, request: JoinRequest) {
        let identity = self.machines.all[&connection].identity;
        let is_hosts = self.options.has_own_player
            && identity.address.is_loopback()
            && !self.machines.joined().any(|it| it.1.is_hosts);
        if let Some(bar) = self.bar_on(identity).filter(|_| !is_hosts) {
            return self.expel(connection, bar);
        }
        let place = self.machines.free_id().ok_or(JoinRefusal::Full { free_places: 0 });
        let id = match self.refusal_of(&request).map_or(place, Err) {
            Ok(id) => id,
            Err(reason) => {
                self.machines.send(connection, ToClient::JoinRefused(reason));
                self.machines.output.push(Output::Close(connection));
                self.machines.all.remove(&connection);
                return self.events.push(HostEvent::Refused { connection, reason });
            }
        };
        self.tracker.join(connection, self.machines.all[&connection].address, request.shares);
        let mut players = Vec::new();
        for mut profile in request.players {
            if catalog().skin(profile.skin).actor.is_some() {
                profile.skin = Skin::default();
            }
            if self.roster.len() == MAX_PLAYERS {
                self.retire_a_bot();
            }
            let Some(player) = self.roster.add(Some(id), profile) else { break };
            players.push(player.id);
            self.events.push(HostEvent::Joined { player, connection: Some(connection) });
        }
        let host_name = self.options.name.clone();
        let welcome = Welcome { host_name, machine: id, players: players.clone() };
        self.machines.all.entry(connection).and_modify(|it| {
            (it.id, it.players, it.is_hosts) = (Some(id), players, is_hosts);
            it.played = self.absent.recall(identity);
        });
        self.machines.send(connection, ToClient::Welcome(welcome));
        self.machines.send(connection, ToClient::Players(self.roster.all().cloned().collect()));
        self.send_voice_terms(connection);
        self.brief(connection);
    }

    /// Tells a machine what the game is at: the lobby, or a round for it to load.
    pub(super) fn brief(&mut self, connection: ConnectionId) {
        self.offer_map();
        self.machines.send(connection, ToClient::Settings(self.rotation[0].settings()));
        let stage = match &self.round {
            None => {
                self.machines.send(connection, self.lobby.message());
                Stage::InLobby
            }
            Some(round) => {
                self.machines.send(
                    connection,
                    ToClient::RoundStarted { round: round.id, zone: round.world.level().zone_id() },
                );
                self.machines.send(connection, self.scoreboard.whole());
                if let Some(outcome) = round.world.outcome().filter(|_| round.is_over()) {
                    self.machines.send(connection, ToClient::RoundEnded(outcome));
                }
                Stage::Loading
            }
        };
        self.machines.all.entry(connection).and_modify(|it| it.enter(stage, self.now));
        self.hold_or_release(connection);
    }

    /// The one way into a round, at its start or later.
    pub(super) fn queue_for_round(&mut self, connection: ConnectionId, loaded: RoundId) {
        let machine =
            self.machines.all.get_mut(&connection).filter(|it| it.stage() == Stage::Loading);
        if let Some((round, machine)) =
            self.round.as_mut().filter(|it| it.id == loaded).zip(machine)
        {
            machine.enter(Stage::Loaded, self.now);
            round.queue.push_back(connection);
        }
    }

    /// The checks are made here, at the head of the queue, since all may have changed during the wait.
    pub(super) fn admit_from_queue(&mut self) {
        let Some(round) = self.round.as_mut().filter(|it| !it.is_over() && !it.is_waiting()) else {
            return;
        };
        for _ in 0..ADMISSIONS_PER_TICK {
            let Some(connection) = round.queue.pop_front() else { return };
            let Some(machine) = self.machines.all.get(&connection) else { continue };
            let players: Vec<_> =
                machine.players.iter().filter_map(|&id| self.roster.get(id)).collect();
            self.events.extend(players.iter().map(|it| HostEvent::Entered(it.id)));
            for message in round.admit(connection, &players) {
                self.machines.send(connection, message);
            }
        }
    }

    pub(super) fn drop_the_silent(&mut self) {
        let silent = self.machines.all.iter().filter(|&(&connection, machine)| {
            let ignores_grants = |id| self.round.as_ref().is_some_and(|it| it.has_waited_out(id));
            machine.has_timed_out(self.now)
                || self.tracker.has_stalled(connection, self.now)
                || machine.players.iter().copied().any(ignores_grants)
        });
        for connection in silent.map(|it| *it.0).collect::<Vec<_>>() {
            self.send_away(connection, Farewell::TimedOut);
        }
    }

    pub(super) fn send_away(&mut self, connection: ConnectionId, reason: Farewell) {
        self.machines.send(connection, ToClient::Goodbye(reason));
        self.machines.output.push(Output::Close(connection));
        self.forget(connection, reason);
    }

    pub(super) fn forget(&mut self, connection: ConnectionId, reason: Farewell) {
        let Some(machine) = self.machines.all.remove(&connection) else { return };
        self.absent.remember(machine.identity, machine.played);
        self.tracker.leave(connection);
        if let Some(round) = &mut self.round {
            round.dismiss(connection);
        }
        machine.players.into_iter().for_each(|id| self.remove_player(id, reason));
    }

    fn remove_player(&mut self, id: PlayerId, reason: Farewell) {
        let Some(player) = self.roster.remove(id) else { return };
        if let Some(round) = &mut self.round {
            round.remove_player(id);
        }
        self.scoreboard.remove(id);
        self.machines.broadcast(&ToClient::PlayerLeft { player: id, reason });
        self.events.push(HostEvent::Left { player, reason });
    }

    fn retire_a_bot(&mut self) -> Option<()> {
        self.roster.spare_bot().map(|id| self.remove_player(id, Farewell::Quit))
    }

    /// Adds and removes bots until the game is as full as it should be, with even teams.
    pub(super) fn balance_bots(&mut self) {
        let wanted = self.options.fill_to.min(MAX_PLAYERS);
        while (self.roster.len() > wanted || self.roster.is_lopsided())
            && self.retire_a_bot().is_some()
        {}
        while self.roster.len() < wanted {
            let is_free = |name: &String| self.roster.all().all(|it| it.profile.name != *name);
            let mut names = (0..MAX_PLAYERS).map(redoubt_bots::name).enumerate();
            let Some((number, name)) = names.find(|it| is_free(&it.1)) else { return };
            let skin = Skin((number % catalog().skins().count()) as u8);
            let Some(player) = self.roster.add(None, Profile { name, skin }) else { return };
            if let Some(round) = &mut self.round {
                round.add_bot(&player, self.options.bot_skill);
            }
            self.events.push(HostEvent::Joined { player, connection: None });
        }
    }
}
