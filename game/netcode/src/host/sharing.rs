//! Passes word between the machines and the tracker, and holds those that download out of the game.

use std::hash::{BuildHasher, RandomState};

use redoubt_protocol::{ConnectionId, Farewell, Packet, Player, PlayerId, ToHost};
use redoubt_share::{Sharing, Tracker};

use super::machines::Stage;
use super::{Host, Output};

/// Its secret comes from the system's randomness, by way of the keys that std draws for hash maps.
pub(super) fn tracker(sharing: Sharing) -> Tracker {
    let random = RandomState::new();
    Tracker::new(sharing.upload_kbit, std::array::from_fn(|it| random.hash_one(it) as u8))
}

impl Host {
    /// The share of the map that a player's machine has, while it downloads.
    pub fn download_of(&self, player: PlayerId) -> Option<f32> {
        self.tracker.progress(self.machines.owner_of(player)?)
    }

    /// Whether the lobby asks if this person is ready. One who still downloads can join late.
    pub(super) fn counts_in_lobby(&self, person: &Player) -> bool {
        person.ready || self.download_of(person.id).is_none()
    }

    /// Call it before any machine is told of the map.
    pub(super) fn offer_map(&mut self) {
        let arena = &self.rotation[0].arena;
        let bundle = arena.bundle().filter(|_| self.options.sharing.enabled);
        self.tracker.follow(&arena.map_ref(), bundle);
    }

    pub(super) fn on_sharing(&mut self, from: ConnectionId, message: ToHost) {
        if !self.tracker.received(from, message, self.now) {
            self.send_away(from, Farewell::Misbehaved);
        }
        self.hold_or_release(from);
        self.send_shared();
    }

    /// In the lobby there is nothing to hold a machine out of, or to release it into. One that is
    /// released loads the round like any other, and has its full time for that.
    pub(super) fn hold_or_release(&mut self, connection: ConnectionId) {
        let Some(machine) = self.machines.all.get_mut(&connection) else { return };
        match (machine.stage(), self.tracker.progress(connection)) {
            (Stage::Loading, Some(_)) => machine.enter(Stage::Downloading, self.now),
            (Stage::Downloading, None) => machine.enter(Stage::Loading, self.now),
            _ => {}
        }
    }

    /// After the tick's states, so that they are ahead of it on the line.
    pub(super) fn upload(&mut self) {
        self.tracker.upload(self.now);
        self.send_shared();
    }

    /// Downloads have a limit of their own, and are not charged to a machine's bandwidth for play.
    fn send_shared(&mut self) {
        let output = self.tracker.take_output().into_iter();
        self.machines.output.extend(output.map(|(to, it)| Output::Send(to, Packet::Stream(it))));
    }
}
