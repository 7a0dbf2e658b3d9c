//! The numbers that name things, each a type of its own.

use netfmt::Wire;

/// A step of the host's world, counted from the start of the round. 24 bits last six days.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tick(#[wire(bits = 24)] pub u32);

/// Numbers the snapshots sent to one machine. It wraps.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sequence(pub u16);

impl Sequence {
    /// Whether this number was taken after `other`, given that they are under half a lap apart.
    pub fn is_after(self, other: Sequence) -> bool {
        self.0.wrapping_sub(other.0).cast_signed() > 0
    }
}

/// A connected machine.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MachineId(pub u8);

/// A person or bot, for as long as they stay in the game.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(#[wire(bits = 7)] pub u8);

/// A slot for a body that walks and fights.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(#[wire(bits = 10)] pub u16);

/// A slot for a vehicle, an item, a grenade or a fallen body.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(#[wire(bits = 12)] pub u16);

/// Counts the uses of a slot, modulo 16, so that late word of one occupant never touches the next.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Life(#[wire(bits = 4)] pub u8);

/// A pane or piece of scenery, by its order in the map.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BreakableId(#[wire(bits = 10)] pub u16);

/// Counts one player's grenade throws. It wraps.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ThrowId(pub u8);

/// A weapon's definition, by its order in the content.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WeaponKind(#[wire(bits = 5)] pub u8);

/// An object's definition, by its order in the content.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectKind(pub u8);

/// A unit's look, by its order in the content.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Skin(#[wire(bits = 5)] pub u8);

/// The BLAKE3 hash of a map, or of the definitions that drive prediction.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ContentHash(pub [u8; 32]);
