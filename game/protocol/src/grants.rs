//! The host's decisions about a player that the player's own steps depend on.
//!
//! A client takes a grant when it arrives and counts it in its next command. The host makes the same
//! change just before it runs that command. So both sides fire, reload and throw on the same steps.

use netfmt::Wire;

use crate::{GrenadeKind, Inventory, Seat, VehicleKind, Weapon};

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub enum Grant {
    /// A new unit, with nothing in its hands. The floats are exact; the receiver checks them.
    Spawn {
        position: [f32; 3],
        yaw: f32,
    },
    /// All that the unit carries: after a spawn, or to bring the two sides back into step.
    Inventory(Inventory),
    /// A weapon picked up. One of a kind already carried gives only its rounds.
    Weapon(Weapon),
    Grenade(GrenadeKind),
    Board {
        seat: Seat,
        kind: VehicleKind,
    },
    Alight,
}

/// Counts one player's grants in a round, modulo 16.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GrantCount(#[wire(bits = 4)] pub u8);

#[netfmt::agreed]
impl GrantCount {
    const LAP: u8 = 16;

    pub fn plus(self, grants: usize) -> GrantCount {
        GrantCount(((usize::from(self.0) + grants) % usize::from(Self::LAP)) as u8)
    }

    /// The grants taken since the count stood at `earlier`.
    pub fn since(self, earlier: GrantCount) -> usize {
        usize::from(self.0.wrapping_sub(earlier.0) % Self::LAP)
    }
}
