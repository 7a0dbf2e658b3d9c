//! Throwing: a bot picks an arc, flies it in its head, and throws only if it ends well.

use glam::Vec3;
use redoubt_content::{Contact, catalog};
use redoubt_protocol::{Aim, Buttons, GrenadeKind, MissileKind, TICK_SECONDS, TICKS_PER_SECOND};
use redoubt_world::space::{GRAVITY, aim_along};
use redoubt_world::{Missile, Task};

use crate::armoury::safe_distance;
use crate::awareness::Foe;
use crate::gaze;
use crate::situation::{Situation, either_way};

const NEAREST: f32 = 7.0;
const FARTHEST: f32 = 28.0;
/// Between tries at an arc. Each costs some sixty rays.
const TRY_TICKS: u32 = 7;
/// The least and most time from one throw to the next.
const REST_TICKS: [u32; 2] = [3 * TICKS_PER_SECOND, 9 * TICKS_PER_SECOND];
/// It gives a throw up if it has not turned to it in this long.
const WIND_UP_TICKS: u32 = 15;
/// An arc is good if it ends within this share of the blast's radius from the target.
const NEAR_ENOUGH: f32 = 0.7;

#[derive(Clone, Default)]
pub(crate) struct Grenadier {
    throw: Option<Throw>,
    rest_until: u32,
}

#[derive(Clone, Copy)]
struct Throw {
    kind: GrenadeKind,
    /// Where it first comes down.
    pitch_at: Vec3,
    until: u32,
}

impl Grenadier {
    /// Returns the aim while a throw is under way.
    pub(crate) fn act(
        &mut self,
        now: &Situation,
        foe: &Foe,
        buttons: &mut Buttons,
        rng: &mut fastrand::Rng,
    ) -> Option<Aim> {
        if self.throw.is_none() && now.tick >= self.rest_until && now.every(TRY_TICKS) {
            self.throw = consider(now, foe, rng);
        }
        let throw = self.throw.take().filter(|it| now.tick < it.until)?;
        let missile = catalog().grenade(throw.kind);
        let eye = now.eye + now.pawn.stance.velocity() * TICK_SECONDS;
        let wanted = arc(missile, throw.pitch_at - eye)?;
        let aim = gaze::turn(now, wanted);
        if now.pawn.arms.inventory.next_grenade != throw.kind {
            buttons.switch_grenade = now.every(2);
        } else if gaze::between(aim, wanted) < 0.03 {
            let radius = safe_distance(catalog().missile(missile));
            buttons.throw_grenade = now.is_safe_to_blast(fly(now, missile, eye, aim), radius);
            self.rest_until = now.tick + rng.u32(REST_TICKS[0]..REST_TICKS[1]);
            return Some(aim);
        }
        self.throw = Some(throw);
        Some(aim)
    }
}

fn consider(now: &Situation, foe: &Foe, rng: &mut fastrand::Rng) -> Option<Throw> {
    let distance = foe.unit.position.distance(now.feet);
    // One who has just ducked out of sight is the best target of all.
    let keen = now.tick - foe.seen_at < 2 * TICKS_PER_SECOND && (!foe.in_sight || rng.u8(..3) == 0);
    if !keen || !(NEAREST..FARTHEST).contains(&distance) || now.pawn.arms.task != Task::None {
        return None;
    }
    let kinds = [GrenadeKind::Frag, GrenadeKind::Plasma];
    let first = if foe.unit.seat.is_some() { GrenadeKind::Plasma } else { rng.choice(kinds)? };
    let carried = now.pawn.arms.inventory.grenades;
    let kind = [first, first.other()].into_iter().find(|&it| carried.of(it) > 0)?;
    let missile = catalog().grenade(kind);
    let def = catalog().missile(missile);

    let lead = foe.unit.velocity.with_y(0.0) * now.talent.tracking * distance / def.speed / 2.0;
    let stray =
        Vec3::new(either_way(rng), 0.0, either_way(rng)) * now.talent.aim_error.to_radians();
    let target = foe.unit.position + lead + stray * distance;
    // One that bounces has to come down short.
    let share = if def.contact == Contact::Bounce { 0.5 + 0.4 * rng.f32() } else { 1.0 };
    let pitch_at = now.feet.lerp(target, share).with_y(target.y);
    let end = fly(now, missile, now.eye, arc(missile, pitch_at - now.eye)?);
    (end.distance(target) < def.blast.radius * NEAR_ENOUGH
        && now.is_safe_to_blast(end, safe_distance(def)))
    .then_some(Throw { kind, pitch_at, until: now.tick + WIND_UP_TICKS })
}

/// The aim for the flatter of the two arcs that pass through a point, given from the eye.
fn arc(kind: MissileKind, to: Vec3) -> Option<Aim> {
    let def = catalog().missile(kind);
    let (gravity, square, run) =
        (GRAVITY * def.gravity, def.speed * def.speed, to.with_y(0.0).length());
    let spare = square * square - gravity * (gravity * run * run + 2.0 * to.y * square);
    let pitch = (spare >= 0.0).then(|| (square - spare.sqrt()).atan2(gravity * run))?;
    Some(Aim { pitch: pitch - def.lob.to_radians() * pitch.cos(), ..aim_along(to) })
}

/// Where it would go off.
fn fly(now: &Situation, kind: MissileKind, eye: Vec3, aim: Aim) -> Vec3 {
    let mut missile = Missile::launch(kind, eye, aim);
    while !missile.step(now.level) && !missile.stopped {}
    missile.position
}
