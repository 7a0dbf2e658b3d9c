//! The replicated state of a unit: a body that walks and fights.

use netfmt::Wire;

use crate::{Cell, Facing, ObjectId, PlayerId, Skin, Team, UnitId, WeaponKind};

/// A unit at a snapshot's tick, as its differences from a state that the client has acknowledged.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitState {
    pub unit: UnitId,
    /// How many ticks older that baseline is. With zero there is none, and every part is here.
    #[wire(varint)]
    pub baseline_age: u8,
    pub place: Option<Place>,
    pub facing: Option<Facing>,
    pub flags: Option<UnitFlags>,
    pub attacks: Option<Attacks>,
    pub vitals: Option<Vitals>,
    pub appearance: Option<Appearance>,
}

/// Where a unit's feet are.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Cells from the baseline's place.
    Moved(#[wire(varint)] [i32; 3]),
    At(Cell),
    Seated(Seat),
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[wire(flags = u16, retired(3))]
pub struct UnitFlags {
    #[wire(bit = 0)]
    pub alive: bool,
    #[wire(bit = 1)]
    pub crouched: bool,
    #[wire(bit = 2)]
    pub airborne: bool,
    #[wire(bit = 4)]
    pub reloading: bool,
    #[wire(bit = 5)]
    pub striking: bool,
    /// Its flashlight, or its built-in light.
    #[wire(bit = 6)]
    pub light_on: bool,
    /// Flips at each teleport, so that a client does not draw the way between the pads.
    #[wire(bit = 7)]
    pub teleport_parity: bool,
    #[wire(bit = 8)]
    pub throwing: bool,
    /// Its shield flashes from a hit.
    #[wire(bit = 9)]
    pub flashing: bool,
    /// It does not move, so a client that hears no more of it leaves it where it is.
    #[wire(bit = 10)]
    pub still: bool,
}

/// Counts a unit's shots modulo 8, so that a lost state loses no tracer.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attacks(#[wire(bits = 3)] pub u8);

#[netfmt::agreed]
impl Attacks {
    const LAP: u8 = 8;

    pub fn next(self) -> Attacks {
        Attacks((self.0 + 1) % Self::LAP)
    }

    pub fn since(self, earlier: Attacks) -> u8 {
        self.0.wrapping_sub(earlier.0) % Self::LAP
    }
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seat {
    pub vehicle: ObjectId,
    pub role: SeatRole,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SeatRole {
    Driver,
    Gunner,
}

/// Each in hundredths of the unit's full amount, rounded up.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vitals {
    #[wire(bits = 7)]
    pub health: u8,
    #[wire(bits = 7)]
    pub shield: u8,
    /// It is apart from `shield`, so that its drain never looks like a hit.
    #[wire(varint)]
    pub overshield: u8,
}

/// What seldom changes.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    pub player: Option<PlayerId>,
    pub team: Option<Team>,
    pub skin: Skin,
    /// For a gunner, the vehicle's gun.
    pub weapon_in_hand: Option<WeaponKind>,
    pub pose: Option<Pose>,
}

/// An animation that a script has an actor keep up.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pose {
    Salute,
    Point,
    Wave,
    Kneel,
    /// At a console, or on a machine.
    Work,
    Cheer,
}
