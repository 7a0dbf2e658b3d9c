//! What the world tells whoever runs it.

use glam::Vec3;
use redoubt_map::Pad;
use redoubt_protocol::{
    BreakableId, Damage, DeviceId, DeviceState, Explosion, Grant, KillingBlow, Outcome, PlayerId,
    Step, UnitId,
};

use crate::Attack;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// It takes effect with the player's first command that counts it.
    Granted {
        player: PlayerId,
        grant: Grant,
    },
    Attacked {
        player: PlayerId,
        attack: Attack,
        /// Something that the player could not foresee has lately moved them, so their own machine
        /// may have had them a few metres from here.
        jostled: bool,
    },
    Damaged {
        damage: Damage,
        at: Vec3,
    },
    Killed(KillingBlow),
    Exploded {
        explosion: Explosion,
        thrower: Option<PlayerId>,
    },
    Broke(BreakableId),
    Device(DeviceId, DeviceState),
    Used {
        player: PlayerId,
        switch: DeviceId,
    },
    Teleported {
        player: PlayerId,
        unit: UnitId,
        step: Step,
        pads: [Pad; 2],
    },
    Ended(Outcome),
}
