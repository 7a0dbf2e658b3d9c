//! A bot's weapons: which to hold, where to point it, and when to fire, strike and reload.

use glam::{Vec2, Vec3};
use redoubt_content::{MissileDef, WeaponDef, catalog};
use redoubt_protocol::{Aim, Buttons, TICK_SECONDS, Weapon, WeaponKind};
use redoubt_world::space::{GRAVITY, aim_along, direction};
use redoubt_world::{Attack, Probe, Task};

use crate::armoury::{self, TARGET_RADIUS};
use crate::awareness::Foe;
use crate::gaze::{self, EASING, Gaze};
use crate::situation::Situation;

/// The other weapon has to be this many times as good to be worth the time that a switch takes.
const WORTH_A_SWITCH: f32 = 1.35;
const SWITCH_REST_TICKS: u32 = 40;
/// With no enemy in sight, it holds what is best at this distance.
const USUAL_RANGE: f32 = 15.0;
/// It zooms in on an enemy farther off than this.
const ZOOM_RANGE: f32 = 25.0;
/// A missile's aim is this many times as steady up and down. Sent at the ground, it would otherwise
/// land many metres long.
const RANGE_JUDGING: f32 = 4.0;
/// A shot with less effect than this, in shields a second, is not worth its round.
const LEAST_EFFECT: f32 = 0.04;
/// With more effect than this, it shoots even at arm's length.
const BETTER_THAN_A_BLOW: f32 = 2.0;
/// Within this, an automatic weapon's trigger is just held down.
const POINT_BLANK: f32 = 8.0;
/// A teammate this near the line of fire stops it. They may be about to step into it.
const FRIEND_BERTH: f32 = 1.3;
/// In co-op, where all face the same way, a shot has only to get past them.
const COOP_BERTH: f32 = 0.65;
/// An actor looks this seldom, as there may be hundreds.
const ACTOR_LOOK_TICKS: u32 = 8;

#[derive(Clone, Default)]
pub(crate) struct Gunnery {
    gaze: Gaze,
    burst_until: u32,
    rest_until: u32,
    switch_at: u32,
    /// Whether the line of fire was free, and until when it goes by that.
    line: (bool, u32),
    /// The percentage by which its rests are longer.
    pub(crate) restraint: u32,
}

impl Gunnery {
    /// Aims at an enemy who is in sight, and fires or strikes if it should.
    pub(crate) fn engage(
        &mut self,
        now: &Situation,
        foe: &Foe,
        buttons: &mut Buttons,
        rng: &mut fastrand::Rng,
    ) -> Aim {
        let distance = foe.unit.centre().distance(now.eye);
        let Some(kind) = now.pawn.arms.weapon() else {
            let aim = gaze::turn(now, aim_along(foe.unit.centre() - now.eye));
            buttons.melee = should_strike(now, foe, aim, rng);
            return aim;
        };
        let (def, missile) = (catalog().weapon(kind), armoury::missile_of(kind));
        let point = missile.map_or_else(|| mark(now, foe), |it| lead(now, foe, it));
        // The eye moves before the shot, and the turn lags behind what it follows.
        let (own, lag) = (now.pawn.stance.velocity(), TICK_SECONDS * (1.0 - EASING) / EASING);
        let drift = (foe.unit.velocity * now.talent.tracking - own) * lag;
        let way = point - now.eye - own * TICK_SECONDS;
        buttons.zoom = distance > ZOOM_RANGE;
        let zoom = if buttons.zoom { def.zoom } else { 1.0 };
        let steadiness =
            Vec2::new(1.0, if missile.is_some() { RANGE_JUDGING } else { 1.0 }) * zoom.sqrt();
        let wanted = self.gaze.waver(now, foe, way + drift, steadiness, rng);
        let aim = gaze::turn(now, wanted);

        let effect = armoury::effect(kind, distance);
        let leeway = (TARGET_RADIUS + drift.length()) / distance + def.spread.to_radians() + 0.01;
        if effect > LEAST_EFFECT && gaze::between(aim, wanted) < leeway {
            buttons.fire =
                self.is_ready(now, def, distance, rng) && self.has_a_line(now, kind, aim, distance);
        }
        buttons.melee = (effect < BETTER_THAN_A_BLOW || now.pawn.arms.task != Task::None)
            && should_strike(now, foe, aim, rng);
        aim
    }

    fn has_a_line(&mut self, now: &Situation, kind: WeaponKind, aim: Aim, distance: f32) -> bool {
        if now.tick >= self.line.1 {
            let ticks = if now.is_actor() { ACTOR_LOOK_TICKS } else { 0 };
            self.line = (is_safe(now, kind, aim, distance), now.tick + ticks);
        }
        self.line.0
    }

    /// Attacks a piece of the level.
    pub(crate) fn demolish(&mut self, now: &Situation, point: Vec3, buttons: &mut Buttons) -> Aim {
        let wanted = aim_along(point - now.eye);
        let aim = gaze::turn(now, wanted);
        if gaze::between(aim, wanted) < 0.05 {
            let distance = point.distance(now.eye);
            let surface = now.level.ray(now.eye, direction(aim), distance, Probe::Body);
            let distance = surface.map_or(distance, |it| it.distance);
            let usable = now.pawn.arms.held().filter(armoury::has_rounds);
            let usable = usable.is_some_and(|it| self.has_a_line(now, it.kind, aim, distance));
            (buttons.fire, buttons.melee) =
                (usable && now.every(2), !usable && distance < Attack::MELEE_REACH);
        }
        aim
    }

    fn is_ready(
        &mut self,
        now: &Situation,
        def: &WeaponDef,
        distance: f32,
        rng: &mut fastrand::Rng,
    ) -> bool {
        if now.pawn.arms.task != Task::None {
            return false;
        }
        if now.tick >= self.rest_until {
            let [least, most] = now.talent.rest_ticks;
            let (interval, rest) =
                (u32::from(def.interval), rng.u32(least..=most) * (100 + self.restraint) / 100);
            (self.burst_until, self.rest_until) = match def.automatic {
                true => {
                    let end = now.tick + rng.u32(12..24);
                    (end, end + rest * u32::from(distance > POINT_BLANK || now.is_actor()))
                }
                false => (now.tick + 1, now.tick + interval + rest),
            };
        }
        now.tick < self.burst_until
    }

    /// Switches and reloads. `to_give_up` is a weapon that has to be in hand for a swap.
    pub(crate) fn tend(
        &mut self,
        now: &Situation,
        foe: Option<&Foe>,
        to_give_up: Option<WeaponKind>,
        buttons: &mut Buttons,
    ) {
        let arms = &now.pawn.arms;
        let Some(held) = arms.held().filter(|_| now.every(4)) else { return };
        let fighting = foe.is_some_and(|it| now.tick - it.seen_at < 30);
        let distance = foe.map_or(USUAL_RANGE, |it| it.unit.centre().distance(now.eye));
        let use_of = |weapon: Weapon| match (weapon.loaded, weapon.spare) {
            (0, 0) => -1.0,
            (0, _) if fighting => armoury::effect(weapon.kind, distance) / 3.0,
            _ => armoury::effect(weapon.kind, distance),
        };
        buttons.switch_weapon = armoury::stowed(arms).is_some_and(|other| match to_give_up {
            Some(kind) => kind == other.kind,
            None => {
                now.tick >= self.switch_at
                    && armoury::has_rounds(&other)
                    && use_of(other) > use_of(held) * WORTH_A_SWITCH
            }
        });
        if buttons.switch_weapon {
            self.switch_at = now.tick + SWITCH_REST_TICKS;
        }
        buttons.reload = !fighting && held.loaded * 4 < catalog().weapon(held.kind).magazine * 3;
    }
}

fn should_strike(now: &Situation, foe: &Foe, aim: Aim, rng: &mut fastrand::Rng) -> bool {
    let towards = (foe.unit.centre() - now.eye).normalize_or_zero();
    foe.unit.distance_to(now.eye) < Attack::MELEE_REACH - 0.2
        && direction(aim).dot(towards) > Attack::MELEE_ARC.midpoint(1.0)
        // On average, it takes its reaction time to see the chance.
        && rng.u32(..now.talent.reaction_ticks) == 0
        && (now.is_actor() || now.friends().all(|it| it.distance_to(now.eye) > Attack::MELEE_REACH + 0.5))
}

/// Where to put a bullet.
fn mark(now: &Situation, foe: &Foe) -> Vec3 {
    let bare = now.talent.aims_high && foe.unit.vitals.shield == 0;
    match foe.behind_cover {
        true => foe.unit.eye(),
        false if bare => foe.unit.eye().lerp(foe.unit.centre(), 0.15),
        false => foe.unit.centre(),
    }
}

/// Where to send a missile: ahead of them, and at their feet if it can, so that a miss still harms.
fn lead(now: &Situation, foe: &Foe, missile: &MissileDef) -> Vec3 {
    let velocity = foe.unit.velocity.with_y(0.0) * now.talent.tracking;
    let after = |seconds: f32| foe.unit.position + velocity * seconds;
    let flight = |to: Vec3| to.distance(now.eye) / missile.speed;
    let seconds = flight(after(flight(foe.unit.position)));
    let low = after(seconds);
    let open = now.eye.y > low.y + 0.5 && now.level.is_clear(now.eye, low, 0.1);
    let point = if open { low } else { after(seconds) + mark(now, foe) - foe.unit.position };
    point + Vec3::Y * GRAVITY * missile.gravity * seconds * seconds / 2.0
}

/// Whether a shot now would spare the bot and its teammates.
fn is_safe(now: &Situation, kind: WeaponKind, aim: Aim, distance: f32) -> bool {
    let (def, way) = (catalog().weapon(kind), direction(aim));
    let from = now.eye + now.pawn.stance.velocity() * TICK_SECONDS;
    // A miss flies on, so teammates a little way behind the target count too.
    let (berth, spread, danger) = match now.is_coop() {
        true => (COOP_BERTH, 0.0, distance),
        false => (FRIEND_BERTH, def.spread.to_radians(), distance * 1.5 + 5.0),
    };
    let in_the_line = |centre: Vec3, reach: f32| {
        let along = (centre - from).dot(way);
        (0.0..reach).contains(&along)
            && centre.distance(from + way * along) < berth + along * spread
    };
    if now.friends().any(|it| in_the_line(it.centre(), danger)) {
        return false;
    }
    armoury::missile_of(kind).is_none_or(|missile| {
        let radius = armoury::safe_distance(missile);
        let reach =
            now.level.ray(from, way, distance, Probe::Shot).map_or(distance, |it| it.distance);
        now.is_safe_to_blast(from + way * reach, radius)
            && !now.enemies().any(|it| in_the_line(it.centre(), radius))
    })
}
