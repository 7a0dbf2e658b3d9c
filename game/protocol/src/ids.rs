//! The numbers that name things, each a type of its own.

use netfmt::Wire;

/// A connected machine.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MachineId(pub u8);

/// A person or bot, for as long as they stay in the game.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(#[wire(bits = 7)] pub u8);

/// A body that walks and fights. Each spawn makes a new one.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId {
    #[wire(bits = 10)]
    pub slot: u16,
    pub life: Life,
}

/// A vehicle, an item, a missile or a fallen body.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    #[wire(bits = 12)]
    pub slot: u16,
    pub life: Life,
}

/// Counts the uses of a slot, modulo 16, so that late word of one occupant never touches the next.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Life(#[wire(bits = 4)] pub u8);

impl Life {
    pub fn next(self) -> Life {
        Life((self.0 + 1) % 16)
    }
}

/// A pane or piece of scenery, by its order in the map.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BreakableId(#[wire(bits = 10)] pub u16);

/// A zone, by its order in the map.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ZoneId(#[wire(varint)] pub u32);

/// A weapon's definition, by its order in the content.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WeaponKind(#[wire(bits = 5)] pub u8);

/// The definition of a grenade, rocket or shell, by its order in the content.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MissileKind(#[wire(bits = 4)] pub u8);

/// A vehicle's definition, by its order in the content.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VehicleKind(#[wire(bits = 4)] pub u8);

/// A unit's look, by its order in the content.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Skin(#[wire(bits = 5)] pub u8);

/// The BLAKE3 hash of a map, or of the definitions that drive prediction.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ContentHash(pub [u8; 32]);
