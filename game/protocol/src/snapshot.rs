//! The world as the host sends it each tick, and a client's word on what has arrived.

use netfmt::Wire;

use crate::{MAX_BATCH, ObjectId, ObjectState, PlayerId, Sequence, Step, Tick, UnitId, UnitState};

/// One datagram's worth of a tick, nearest things first. A tick may take several.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub sequence: Sequence,
    pub tick: Tick,
    #[wire(max = MAX_BATCH)]
    pub units: Vec<UnitState>,
    #[wire(max = MAX_BATCH)]
    pub objects: Vec<ObjectState>,
    /// Each is repeated until a snapshot that held it is acknowledged.
    #[wire(max = MAX_BATCH)]
    pub removed_units: Vec<UnitId>,
    #[wire(max = MAX_BATCH)]
    pub removed_objects: Vec<ObjectId>,
}

/// The snapshots that a client has.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Acknowledgement {
    pub newest: Sequence,
    /// Bit `n` stands for the snapshot `n + 1` before the newest.
    pub earlier: u32,
}

impl Acknowledgement {
    /// How far before the newest each of them is, that one included.
    #[netfmt::agreed]
    pub fn ages(self) -> impl Iterator<Item = usize> {
        let received = u64::from(self.earlier) << 1 | 1;
        (0..=32).filter(move |bit| received >> bit & 1 == 1)
    }
}

/// Where a player's own commands have really taken them. The client replays later ones from here.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Correction {
    pub player: PlayerId,
    pub unit: UnitId,
    /// Orders the corrections, since the host may move a player between two of their steps.
    pub tick: Tick,
    /// The last command run.
    pub step: Step,
    pub state: Predicted,
}

/// Its floats are exact, since a replay from rounded ones would drift. The receiver checks that
/// they are finite and in range.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub enum Predicted {
    OnFoot {
        position: [f32; 3],
        velocity: [f32; 3],
        grounded: bool,
        crouched: bool,
        /// The steps until a teleporter takes it. It is above zero while the unit is on the far pad.
        #[wire(varint)]
        pad_wait: u8,
        teleport_parity: bool,
    },
    Driving {
        position: [f32; 3],
        rotation: [f32; 4],
        velocity: [f32; 3],
        spin: [f32; 3],
        /// The ticks for which it has hardly moved. Enough of them put it at rest.
        #[wire(varint)]
        calm: u8,
    },
    /// In a gunner's seat, which goes where the vehicle's own states say.
    Riding,
}
