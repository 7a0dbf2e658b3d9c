//! Hits as clients report them, and damage as the host decides it.

use netfmt::Wire;

use crate::{
    BreakableId, Direction, GrenadeKind, Life, ObjectId, PlayerId, Position, ThrowId, Tick, UnitId,
    Velocity, WeaponKind,
};

/// A client's claim that its player hit something. The host works out the damage, if it agrees.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct HitReport {
    pub shooter: PlayerId,
    /// The shooter's own tick, for the checks of weapon and rate.
    pub tick: Tick,
    /// How many ticks before that the shooter was showing the target, for the check of its place.
    #[wire(range = 0.0..=32.0, bits = 10)]
    pub view_delay: f32,
    pub cause: Cause,
    pub target: Target,
    /// The muzzle, the fist, or the centre of the explosion.
    pub origin: Position,
    pub point: Position,
}

/// What did the harm. Only the host names a collision or a fall.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Shot(WeaponKind),
    Melee,
    /// One throw pays for all the hits of its explosion, of either effect.
    Grenade {
        kind: GrenadeKind,
        throw: ThrowId,
        effect: Effect,
    },
    Collision(ObjectId),
    Fall,
}

/// The two ways in which an explosion harms.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Blast,
    ShockWave,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Unit { unit: UnitId, life: Life, head: bool },
    Object { object: ObjectId, life: Life },
    Breakable(BreakableId),
}

/// Harm that the host dealt, for flashes, sounds and the direction marker.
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

/// A death. It goes with its tick and again reliably; `victim` and `life` tell that the two are one.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct KillingBlow {
    pub tick: Tick,
    pub victim: UnitId,
    pub life: Life,
    pub victim_player: Option<PlayerId>,
    pub killer: Option<PlayerId>,
    pub cause: Cause,
    /// The speed that the blow gives the body.
    pub push: Velocity,
    /// The object that the body becomes, unless the pool has run out.
    pub body: Option<ObjectId>,
}
