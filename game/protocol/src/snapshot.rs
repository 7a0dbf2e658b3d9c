//! The world as the host sends it each tick, and a client's word on what has arrived.

use netfmt::Wire;

use crate::{Life, MAX_BATCH, ObjectId, ObjectState, PlayerId, Sequence, Tick, UnitId, UnitState};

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
    pub removed_units: Vec<(UnitId, Life)>,
    #[wire(max = MAX_BATCH)]
    pub removed_objects: Vec<(ObjectId, Life)>,
}

/// The snapshots that a client has.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Acknowledgement {
    pub newest: Sequence,
    /// Bit `n` stands for the snapshot `n + 1` before the newest.
    pub earlier: u32,
}

/// Where a player's own inputs have really taken them. The client replays later inputs from here.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Correction {
    pub player: PlayerId,
    pub life: Life,
    /// The tick of the last input applied.
    pub tick: Tick,
    pub state: Predicted,
}

/// Its floats are exact, since a replay from rounded ones would drift. The receiver checks that
/// they are finite.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub enum Predicted {
    OnFoot {
        position: [f32; 3],
        velocity: [f32; 3],
        grounded: bool,
        crouched: bool,
        /// The unit arrived on a teleporter's pad, which stays inert until it steps off.
        on_far_pad: bool,
    },
    Driving {
        vehicle: ObjectId,
        position: [f32; 3],
        rotation: [f32; 4],
        velocity: [f32; 3],
        spin: [f32; 3],
        at_rest: bool,
    },
}
