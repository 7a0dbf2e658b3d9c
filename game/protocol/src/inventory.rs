//! What a unit carries.

use netfmt::Wire;

use crate::{WEAPON_SLOTS, WeaponKind};

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inventory {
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

impl Grenades {
    /// The most of each kind that a unit carries.
    #[netfmt::agreed]
    pub const MOST: u8 = 4;

    pub fn of(self, kind: GrenadeKind) -> u8 {
        match kind {
            GrenadeKind::Frag => self.frag,
            GrenadeKind::Plasma => self.plasma,
        }
    }

    pub fn of_mut(&mut self, kind: GrenadeKind) -> &mut u8 {
        match kind {
            GrenadeKind::Frag => &mut self.frag,
            GrenadeKind::Plasma => &mut self.plasma,
        }
    }
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GrenadeKind {
    #[default]
    Frag,
    Plasma,
}

impl GrenadeKind {
    pub fn other(self) -> GrenadeKind {
        match self {
            GrenadeKind::Frag => GrenadeKind::Plasma,
            GrenadeKind::Plasma => GrenadeKind::Frag,
        }
    }
}
