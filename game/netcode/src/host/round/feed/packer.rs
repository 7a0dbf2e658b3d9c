//! Packs one tick's messages into as few datagrams as hold them.

use redoubt_protocol::{
    MAX_BATCH, MAX_DATAGRAM_BYTES, ObjectId, ObjectState, RoundId, Snapshot, Tick, ToClient,
    UnitId, UnitState,
};

use crate::PACKET_OVERHEAD_BYTES;
use crate::host::machines::size_of;

/// A snapshot's frame, number, tick and four lengths.
const SNAPSHOT_BYTES: usize = 12;
const REMOVAL_BYTES: usize = 2;
/// Of each sort in one tick. The rest wait until these are acknowledged.
const MOST_REMOVALS: usize = 48;
/// A further datagram is opened only if the bandwidth leaves this much for it.
const LEAST_WORTH_A_DATAGRAM: usize = 200;
/// A moving vehicle's.
const LARGEST_STATE_BYTES: usize = 28;
const USUAL_OBJECTS: usize = 24;

pub(super) struct Packer {
    round: RoundId,
    full: Vec<Vec<ToClient>>,
    full_bytes: usize,
    /// The datagram being filled, which ends with `snapshot`.
    open: Vec<ToClient>,
    snapshot: Snapshot,
    /// Never less than its true size.
    open_bytes: usize,
}

impl Packer {
    /// `units` is about how many there will be.
    pub(super) fn new(round: RoundId, tick: Tick, units: usize, first: Vec<ToClient>) -> Packer {
        let mut packer = Packer {
            round,
            full: Vec::new(),
            full_bytes: 0,
            open: Vec::new(),
            snapshot: Snapshot {
                tick,
                units: Vec::with_capacity(units),
                objects: Vec::with_capacity(USUAL_OBJECTS),
                ..Snapshot::default()
            },
            open_bytes: 0,
        };
        packer.begin();
        for message in first {
            packer.make_room(size_of(&message));
            packer.open.push(message);
        }
        packer
    }

    fn begin(&mut self) {
        let stamp = ToClient::Round(self.round);
        self.open_bytes = size_of(&stamp) + SNAPSHOT_BYTES;
        self.open = vec![stamp];
    }

    fn seal(&mut self) {
        // Each state was rounded up to whole bytes, by more than three bits on average.
        let rounding = (self.snapshot.units.len() + self.snapshot.objects.len()) * 3 / 8;
        self.full_bytes += self.open_bytes - rounding + PACKET_OVERHEAD_BYTES;
        let next = Snapshot { tick: self.snapshot.tick, ..Snapshot::default() };
        self.open.push(ToClient::Snapshot(std::mem::replace(&mut self.snapshot, next)));

        self.full.push(std::mem::take(&mut self.open));
    }

    fn make_room(&mut self, bytes: usize) {
        if self.open_bytes + bytes > MAX_DATAGRAM_BYTES || self.snapshot.units.len() == MAX_BATCH {
            self.seal();
            self.begin();
        }
        self.open_bytes += bytes;
    }

    /// Whether another state should go, with `budget` bytes for the whole tick.
    pub(super) fn has_room(&self, budget: usize) -> bool {
        let is_full = self.open_bytes + LARGEST_STATE_BYTES > MAX_DATAGRAM_BYTES;
        let spent = self.full_bytes + self.open_bytes + PACKET_OVERHEAD_BYTES;
        spent + if is_full { LEAST_WORTH_A_DATAGRAM } else { 0 } < budget
    }

    pub(super) fn add_removals(
        &mut self,
        units: impl Iterator<Item = UnitId>,
        objects: impl Iterator<Item = ObjectId>,
    ) {
        for unit in units.take(MOST_REMOVALS) {
            self.make_room(REMOVAL_BYTES);
            self.snapshot.removed_units.push(unit);
        }
        for object in objects.take(MOST_REMOVALS) {
            self.make_room(REMOVAL_BYTES);
            self.snapshot.removed_objects.push(object);
        }
    }

    pub(super) fn add_unit(&mut self, state: UnitState, bytes: usize) {
        self.make_room(bytes);
        self.snapshot.units.push(state);
    }

    pub(super) fn add_object(&mut self, state: ObjectState, bytes: usize) {
        self.make_room(bytes);
        self.snapshot.objects.push(state);
    }

    /// The datagrams, and what they cost in bytes.
    pub(super) fn finish(mut self) -> (Vec<Vec<ToClient>>, usize) {
        self.seal();
        (self.full, self.full_bytes)
    }
}
