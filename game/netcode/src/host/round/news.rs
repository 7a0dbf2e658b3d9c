//! What goes to a machine ahead of its snapshot: corrections, killing blows, damage and explosions.

use glam::Vec3;
use redoubt_protocol::{
    Correction, Cutscene, Damage, Explosion, KillingBlow, PlayerId, Predicted, SeatRole, Target,
    Tick, ToClient, UnitId,
};
use redoubt_world::space::direction;
use redoubt_world::{Event, Scene, Stance, World};

use super::commands::Commands;

/// The ages, in ticks, at which a blow goes in a datagram. Under heavy loss the stream alone can take
/// longer than a client waits.
const BLOW_REPEATS: [u32; 3] = [0, 3, 6];
/// Other people's damage is only sparks, so it is sent from no farther than this, and only so much.
const DAMAGE_REACH: f32 = 25.0;
const MOST_DAMAGE_OF_OTHERS: usize = 3;
const MOST_DAMAGE: usize = 32;
const EXPLOSION_REACH: f32 = 200.0;
const MOST_EXPLOSIONS: usize = 16;

/// A machine's players, and where they look from.
pub(super) struct Audience {
    pub(super) players: Vec<PlayerId>,
    /// The unit, eye and line of sight of each who has one, living or lately dead, and of the
    /// teammate whom they watch.
    eyes: Vec<(UnitId, Vec3, Vec3)>,
    /// The centre and radius of each part of the level that a cutscene shows.
    stages: Vec<(Vec3, f32)>,
}

impl Audience {
    pub(super) fn of(players: &[PlayerId], watched: Option<PlayerId>, scene: &Scene) -> Audience {
        let own = scene.units.iter().filter(|it| {
            it.appearance.player.is_some_and(|it| players.contains(&it) || Some(it) == watched)
        });
        Audience {
            players: players.to_vec(),
            eyes: own.map(|it| (it.id, it.eye(), direction(it.aim))).collect(),
            stages: Vec::new(),
        }
    }

    pub(super) fn at(mut self, cutscene: Option<Cutscene>) -> Audience {
        /// About what a camera looks at.
        const IN_SHOT: f32 = 25.0;
        let Some(Cutscene { shot, active, .. }) = cutscene else { return self };
        self.stages.extend(active.map(|it| (it.centre.0.into(), it.metres.into())));
        let ends = shot.into_iter().flat_map(|it| [it.from, it.to]);
        self.stages.extend(ends.map(|it| (it.looks_at.0.into(), IN_SHOT)));
        self
    }

    fn is_on_stage(&self, point: Vec3) -> bool {
        self.stages.iter().any(|&(centre, radius)| centre.distance_squared(point) < radius * radius)
    }

    fn is_within(&self, reach: f32, point: Vec3) -> bool {
        self.eyes.is_empty()
            || self.is_on_stage(point)
            || self.eyes.iter().any(|it| it.1.distance_squared(point) < reach * reach)
    }

    /// How much a thing here matters, from 1 close by down to a twentieth.
    #[inline]
    pub(super) fn interest_in(&self, point: Vec3) -> f32 {
        /// Nearer than this, everything matters fully.
        const CLOSE: f32 = 12.0;
        /// What is behind a player counts as this much farther off.
        const BEHIND: f32 = 2.5;
        if self.is_on_stage(point) {
            return 1.0;
        }
        let distances = self.eyes.iter().map(|&(_, eye, ahead)| {
            let apart = point - eye;
            // No branch, since the processor would guess half of them wrong.
            apart.length() * [1.0, BEHIND][usize::from(apart.dot(ahead) < 0.0)]
        });
        distances.reduce(f32::min).map_or(0.5, |distance| (CLOSE / distance).clamp(0.05, 1.0))
    }

    fn is_party_to(&self, damage: &Damage) -> bool {
        damage.attacker.is_some_and(|it| self.players.contains(&it))
            || matches!(damage.target, Target::Unit { unit, .. } if self.eyes.iter().any(|it| it.0 == unit))
    }
}

#[derive(Default)]
pub(super) struct News {
    tick: Tick,
    damage: Vec<(Damage, Vec3)>,
    explosions: Vec<(Explosion, Option<PlayerId>)>,
    blows: Vec<KillingBlow>,
}

impl News {
    pub(super) fn next_tick(&mut self, tick: Tick) {
        self.tick = tick;
        self.damage.clear();
        self.explosions.clear();
        self.blows.retain(|blow| BLOW_REPEATS.iter().any(|&age| tick.since(blow.tick) <= age));
    }

    pub(super) fn note(&mut self, event: &Event) {
        match *event {
            Event::Damaged { damage, at } => match self.damage.last_mut() {
                // The pellets of one shot are one hit to whoever watches.
                Some((last, _))
                    if (last.target, last.attacker) == (damage.target, damage.attacker) =>
                {
                    let mut flags = damage.flags;
                    flags.hit_shield |= last.flags.hit_shield;
                    flags.broke_shield |= last.flags.broke_shield;
                    *last = Damage { amount: last.amount + damage.amount, flags, ..damage };
                }
                _ => self.damage.push((damage, at)),
            },
            Event::Exploded { explosion, thrower } => self.explosions.push((explosion, thrower)),
            Event::Killed(blow) => self.blows.push(blow),
            _ => {}
        }
    }

    pub(super) fn for_audience(&self, audience: &Audience) -> impl Iterator<Item = ToClient> {
        let own = self.damage.iter().filter(|it| audience.is_party_to(&it.0));
        let others = (self.damage.iter())
            .filter(|it| !audience.is_party_to(&it.0) && audience.is_within(DAMAGE_REACH, it.1))
            .take(MOST_DAMAGE_OF_OTHERS);
        let damage: Vec<Damage> = own.chain(others).map(|it| it.0).take(MOST_DAMAGE).collect();
        // A thrower's machine has shown its own.
        let explosions: Vec<Explosion> = (self.explosions.iter())
            .filter(|(_, thrower)| thrower.is_none_or(|it| !audience.players.contains(&it)))
            .map(|it| it.0)
            .filter(|it| audience.is_within(EXPLOSION_REACH, it.centre.0.into()))
            .take(MOST_EXPLOSIONS)
            .collect();
        let any = !damage.is_empty() || !explosions.is_empty();
        let blows = self.blows.iter().filter(|it| BLOW_REPEATS.contains(&self.tick.since(it.tick)));
        blows.map(|&it| ToClient::Killed(it)).chain(any.then_some(ToClient::Effects {
            tick: self.tick,
            damage,
            explosions,
        }))
    }
}

pub(super) fn correction(world: &World, commands: &Commands) -> Option<ToClient> {
    let (unit, pawn) = world.pawn(commands.player)?;
    let state = match pawn.stance {
        Stance::OnFoot(walker) => Predicted::OnFoot {
            position: walker.position.into(),
            velocity: walker.velocity.into(),
            grounded: walker.grounded,
            crouched: walker.crouched,
            pad_wait: walker.pad_wait,
            teleport_parity: walker.teleport_parity,
        },
        Stance::Seated(ride) if ride.seat.role == SeatRole::Driver => Predicted::Driving {
            position: ride.body.position.into(),
            rotation: ride.body.rotation.into(),
            velocity: ride.body.velocity.into(),
            spin: ride.body.spin.into(),
            calm: ride.body.calm,
        },
        Stance::Seated(_) => Predicted::Riding,
    };
    let Commands { player, step, .. } = *commands;
    Some(ToClient::Correction(Correction { player, unit, tick: world.tick(), step, state }))
}
