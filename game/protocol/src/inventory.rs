//! What a unit carries.

use netfmt::Wire;

use crate::{Life, Tick, UnitId, WEAPON_SLOTS, WeaponKind};

/// The host's word on a unit's weapons and grenades. Until it comes, a new unit has neither.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inventory {
    pub unit: UnitId,
    pub life: Life,
    /// The last tick whose shots, throws and pickups it includes.
    pub tick: Tick,
    pub weapons: [Option<Weapon>; WEAPON_SLOTS],
    /// An index into `weapons`.
    #[wire(bits = 1)]
    pub in_hand: u8,
    pub grenades: Grenades,
    pub next_grenade: GrenadeKind,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weapon {
    pub kind: WeaponKind,
    /// Rounds in the magazine.
    #[wire(varint)]
    pub loaded: u16,
    #[wire(varint)]
    pub spare: u16,
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grenades {
    #[wire(bits = 3)]
    pub frag: u8,
    #[wire(bits = 3)]
    pub plasma: u8,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrenadeKind {
    Frag,
    Plasma,
}
