//! Hits as clients report them, and damage as the host decides it.

use netfmt::Wire;

use crate::{
    BreakableId, Cell, Direction, MissileKind, Moment, ObjectId, PlayerId, Position, Step, Tick,
    UnitId, Velocity, WeaponKind,
};

/// A client's claim that its player hit something. The host works out the damage, if it agrees.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct HitReport {
    pub shooter: PlayerId,
    /// The command that fired, struck or threw. It pays for the hit.
    pub step: Step,
    /// The steps that a missile flew before this hit.
    #[wire(varint)]
    pub flight: u16,
    /// The time at which the shooter was showing the target.
    pub seen: Moment,
    pub cause: Cause,
    pub target: Target,
    /// Where the shooter's eye was at `step`. A missile starts from exactly this cell, so the host
    /// can fly it again.
    pub eye: Cell,
    /// Where the missile was, if it is one.
    pub centre: Option<Position>,
    pub point: Position,
}

/// What did the harm. Only the host names a collision, a wreck or a fall.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Shot(WeaponKind),
    Melee,
    Missile(MissileKind, Effect),
    /// Run over by a vehicle.
    Collision,
    /// In a vehicle when it blew up.
    Wreck,
    Fall,
}

/// What a missile does to a target. One throw pays for all of them.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// The explosion's inner, harmful part.
    Blast,
    /// Its outer part, which mostly pushes.
    ShockWave,
    /// It has stuck to the target, and has yet to explode.
    Stick,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Unit { unit: UnitId, head: bool },
    Vehicle(ObjectId),
    Breakable(BreakableId),
}

/// Harm that the host dealt, for sparks, sounds and the direction marker.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    pub target: Target,
    pub attacker: Option<PlayerId>,
    pub cause: Cause,
    /// In full shields.
    #[wire(range = 0.0..=4.0, bits = 10)]
    pub amount: f32,
    /// The way that the blow travelled.
    pub direction: Direction,
    pub flags: DamageFlags,
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[wire(flags = u8)]
pub struct DamageFlags {
    #[wire(bit = 0)]
    pub hit_shield: bool,
    #[wire(bit = 1)]
    pub broke_shield: bool,
    #[wire(bit = 2)]
    pub hit_health: bool,
}

/// An explosion to show. Its harm comes apart from it, as [`Damage`].
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Explosion {
    /// None for a vehicle that blew up.
    pub missile: Option<MissileKind>,
    pub centre: Position,
}

/// A death. It goes with its tick and again reliably; `victim` tells that the two are one.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct KillingBlow {
    pub tick: Tick,
    pub victim: UnitId,
    pub victim_player: Option<PlayerId>,
    pub killer: Option<PlayerId>,
    pub cause: Cause,
    pub headshot: bool,
    /// The speed that the blow gives the body.
    pub push: Velocity,
    /// The object that the body becomes, unless the pool has run out.
    pub body: Option<ObjectId>,
}
