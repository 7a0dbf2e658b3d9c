//! Where the camera is: in the player's head, behind their vehicle, over their body, or behind a
//! teammate.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::{Aim, SeatRole, UnitId, VehicleKind};
use redoubt_world::space::{aim_along, direction, heading, turn_towards, wrap};
use redoubt_world::{Level, Pawn, Probe, Scene, UnitView, Walker};

use super::approach;
use super::news::Death;

/// How fast the eye catches up with a step, and with a crouch, each second.
const STEP_RATE: f32 = 13.0;
const CROUCH_RATE: f32 = 12.0;
/// A greater move in one frame is a spawn or a teleport.
const LONGEST_STRIDE: f32 = 3.0;

/// The chase camera looks over the rider's head from this far above, so that it hides no target.
const CHASE_RISE: f32 = 1.4;
/// Its distance, in half wheelbases.
const CHASE_LENGTHS: f32 = 5.4;
/// What a camera keeps between itself and a wall.
const CLEARANCE: f32 = 0.3;

/// As far as any gun reaches.
const FARTHEST_TARGET: f32 = 400.0;
/// A nearer point would swing a gunner's aim wildly.
const NEAREST_TARGET: f32 = 2.0;

/// The death camera stands this far behind the body, and looks down on it by this many radians.
const DEATH_DISTANCE: f32 = 3.8;
const DEATH_PITCH: f32 = -0.3;
const DEATH_RATE: f32 = 3.5;

/// A spectator looks over a teammate's right shoulder from this far behind, and turns after them.
const SHOULDER: [f32; 2] = [0.6, 0.35];
const SHADOW_DISTANCE: f32 = 3.0;
const SHADOW_RATE: f32 = 7.0;

#[derive(Default)]
pub(super) struct Rig {
    pose: Option<(Vec3, Aim)>,
    walk: Option<Walk>,
    /// Of the vehicle that the player drove in the last frame.
    heading: Option<f32>,
    /// Whom it followed in the last frame.
    shadowed: Option<UnitId>,
    /// What the death camera looks at, and how far off it has got.
    focus: Vec3,
    distance: f32,
}

#[derive(Clone, Copy)]
struct Walk {
    feet: Vec3,
    /// How far the eye is above where the feet would put it.
    lag: f32,
    height: f32,
}

impl Rig {
    pub(super) fn pose(&self) -> Option<(Vec3, Aim)> {
        self.pose
    }

    /// A driver's aim turns with their vehicle.
    pub(super) fn ride_along(
        &mut self,
        unit: &UnitView,
        aim: &mut Aim,
        (level, scene): (&Level, &Scene),
        seconds: f32,
    ) {
        self.shadowed = None;
        let vehicle = unit.seat.and_then(|it| scene.object(it.vehicle));
        let driven = vehicle.filter(|_| unit.seat.is_some_and(|it| it.role == SeatRole::Driver));
        let heading = driven.map(|it| aim_along(it.body.rotation * Vec3::NEG_Z).yaw);
        if let Some((now, before)) = heading.zip(std::mem::replace(&mut self.heading, heading)) {
            aim.yaw = wrap(aim.yaw + now - before);
        }
        let eye = match vehicle.and_then(|it| it.vehicle_kind()) {
            Some(kind) => {
                self.walk = None;
                chase(unit.eye(), *aim, kind, level)
            }
            None => self.step(unit, seconds),
        };
        (self.pose, self.focus, self.distance) =
            (Some((eye, *aim)), unit.eye(), eye.distance(unit.eye()));
    }

    /// Between two rounds it stays where it is, and turns to `aim`.
    pub(super) fn pause(&mut self, aim: Option<Aim>) {
        self.pose = self.pose.map(|(eye, old)| (eye, aim.unwrap_or(old)));
        self.heading = None;
    }

    /// It cuts to a teammate, and then keeps behind them.
    pub(super) fn shadow(
        &mut self,
        unit: &UnitView,
        (level, scene): (&Level, &Scene),
        seconds: f32,
    ) {
        let is_same = self.shadowed.replace(unit.id) == Some(unit.id);
        let wanted = Aim { pitch: unit.aim.pitch * 0.6 - 0.1, ..unit.aim };
        let aim = self
            .pose
            .filter(|_| is_same)
            .map_or(wanted, |it| turn_towards(it.1, wanted, approach(SHADOW_RATE, seconds)));
        self.focus = self.step(unit, seconds);
        let eye = match unit.seat.and_then(|it| scene.object(it.vehicle)?.vehicle_kind()) {
            Some(kind) => chase(unit.eye(), aim, kind, level),
            None => {
                let aside = heading(aim.yaw).cross(Vec3::Y) * SHOULDER[0] + Vec3::Y * SHOULDER[1];
                reach(level, self.focus, aside - direction(aim) * SHADOW_DISTANCE)
            }
        };
        (self.pose, self.distance, self.heading) =
            (Some((eye, aim)), eye.distance(self.focus), None);
    }

    fn step(&mut self, unit: &UnitView, seconds: f32) -> Vec3 {
        let (feet, height) = (unit.position, Walker::eye_height(unit.flags.crouched));
        let last = self.walk.filter(|it| it.feet.distance(feet) < LONGEST_STRIDE);
        let mut walk = last.unwrap_or(Walk { feet, lag: 0.0, height });
        if !unit.flags.airborne {
            walk.lag = (walk.lag + walk.feet.y - feet.y).clamp(-Walker::STEP, Walker::STEP);
        }
        walk.lag -= walk.lag * approach(STEP_RATE, seconds);
        walk.height += (height - walk.height) * approach(CROUCH_RATE, seconds);
        self.walk = Some(Walk { feet, ..walk });
        feet + Vec3::Y * (walk.lag + walk.height)
    }

    /// While the player is dead, it backs away from their body and turns to their killer.
    pub(super) fn linger(
        &mut self,
        death: Option<&Death>,
        (level, scene): (&Level, &Scene),
        seconds: f32,
    ) {
        let Some((_, aim)) = self.pose else { return };
        let share = approach(DEATH_RATE, seconds);
        if let Some(body) = death.and_then(|it| scene.object(it.body?)) {
            self.focus = self.focus.lerp(
                reach(level, body.body.position, Vec3::Y * 0.6),
                approach(2.0 * DEATH_RATE, seconds),
            );
        }
        let killer = death.and_then(|it| scene.unit_of(it.killer?));
        let yaw = killer.map_or(aim.yaw, |it| aim_along(it.position - self.focus).yaw);
        let aim = turn_towards(aim, Aim { yaw, pitch: DEATH_PITCH }, share);
        self.distance += (DEATH_DISTANCE - self.distance) * share;
        self.pose = Some((reach(level, self.focus, -direction(aim) * self.distance), aim));
        (self.walk, self.heading) = (None, None);
    }
}

/// As far along `offset` as a camera gets before it touches a wall.
pub(super) fn reach(level: &Level, from: Vec3, offset: Vec3) -> Vec3 {
    let Some(way) = offset.try_normalize() else { return from };
    let wall = level.ray(from, way, offset.length() + CLEARANCE, Probe::Shot);
    wall.map_or(from + offset, |wall| {
        // It stays on the line, so a glancing wall stops it sooner.
        let back = CLEARANCE / wall.normal.dot(way).abs().max(CLEARANCE);
        from + way * (wall.distance - back).max(0.0)
    })
}

/// The point that the chase camera turns about, and always has under its crosshair.
fn pivot(eye: Vec3, level: &Level) -> Vec3 {
    reach(level, eye, Vec3::Y * CHASE_RISE)
}

fn chase(eye: Vec3, aim: Aim, kind: VehicleKind, level: &Level) -> Vec3 {
    let distance = catalog().vehicle(kind).wheel.mount.z * CHASE_LENGTHS;
    reach(level, pivot(eye, level), -direction(aim) * distance)
}

/// A gunner's shots leave from their eye, below the camera's line, and have to meet it at the target.
pub(super) fn true_aim(view: Aim, pawn: &Pawn, level: &Level, scene: &Scene) -> Aim {
    let Some(ride) = pawn.stance.ride().filter(|it| it.seat.role == SeatRole::Gunner) else {
        return view;
    };
    /// A line that passes this near a unit or a vehicle is aimed at it.
    const NEAR_MISS: f32 = 0.3;
    let (eye, way) = (pawn.stance.eye(), direction(view));
    let from = pivot(eye, level);
    let abreast = |point: Vec3| from + way * (point - from).dot(way).max(0.0);
    let strangers =
        scene.living().filter(|it| it.seat.is_none_or(|it| it.vehicle != ride.seat.vehicle));
    let units = strangers.map(|it| (abreast(it.centre()), it.distance_to(abreast(it.centre()))));
    let vehicles = scene.vehicles().filter(|it| it.0.id != ride.seat.vehicle).map(|(it, _)| {
        let point = abreast(it.body.position);
        (point, it.nearest_point(point).distance(point))
    });
    let things = units.chain(vehicles).filter(|it| it.1 < NEAR_MISS).map(|it| it.0.distance(from));
    let wall = level.ray(from, way, FARTHEST_TARGET, Probe::Shot).map(|it| it.distance);
    let distance = things.chain(wall).fold(FARTHEST_TARGET, f32::min).max(NEAREST_TARGET);
    aim_along(from + way * distance - eye)
}

#[cfg(test)]
mod tests {
    use redoubt_content::built_in_map;
    use redoubt_protocol::{Grant, ObjectId, Seat};
    use redoubt_world::Body;

    use super::*;

    fn level(name: &str) -> Level {
        Level::new(built_in_map(name).unwrap())
    }

    fn standing_at(feet: Vec3) -> UnitView {
        let id = UnitId { slot: 1, life: Default::default() };
        let mut unit = Pawn::spawn(feet, 0.0, Default::default()).view(
            id,
            Default::default(),
            Default::default(),
        );
        unit.flags.airborne = false;
        unit
    }

    #[test]
    fn the_eye_glides_up_a_step_but_jumps_with_a_teleport() {
        let (mut rig, eye) = (Rig::default(), Walker::eye_height(false));
        let mut rise = |feet| rig.step(&standing_at(feet), 1.0 / 60.0).y - eye;
        assert_eq!(rise(Vec3::ZERO), 0.0);
        assert!((0.01..0.1).contains(&rise(Vec3::Y * 0.3)));
        assert!((0..60).map(|_| rise(Vec3::Y * 0.3)).fold(0.0, f32::max) > 0.299);
        assert!((rise(Vec3::splat(20.0)) - 20.0).abs() < 1e-4);
    }

    #[test]
    fn a_spectator_has_the_teammate_in_front_and_no_wall_between() {
        let (level, mut rig) = (level("cistern"), Rig::default());
        for (spawn, turn) in
            level.zone().spawns.iter().flat_map(|it| (0..12).map(move |turn| (it, turn)))
        {
            let unit = UnitView {
                aim: Aim { yaw: turn as f32, pitch: 0.0 },
                ..standing_at(spawn.position)
            };
            rig.shadow(&unit, (&level, &Scene::default()), 10.0);
            let (eye, aim) = rig.pose().unwrap();
            assert!(
                level.is_clear(unit.eye(), eye, 0.0)
                    && direction(aim).dot(unit.eye() - eye) > -0.01,
                "{spawn:?} {turn}"
            );
        }
    }

    #[test]
    fn the_chase_camera_is_never_behind_a_wall() {
        let level = level("cistern");
        for (spawn, turn) in
            level.zone().spawns.iter().flat_map(|it| (0..24).map(move |turn| (it, turn)))
        {
            let aim = Aim { yaw: turn as f32, pitch: (turn % 5 - 2) as f32 * 0.6 };
            let eye = spawn.position + Vec3::Y;
            let camera = chase(eye, aim, VehicleKind(1), &level);
            assert!(level.is_clear(pivot(eye, &level), camera, 0.0), "{spawn:?} {aim:?}");
        }
    }

    #[test]
    fn a_gunner_hits_what_the_chase_camera_has_under_its_crosshair() {
        let level = level("saltflat");
        let vehicle = ObjectId { slot: 0, life: Default::default() };
        let (seat, kind) = (Seat { vehicle, role: SeatRole::Gunner }, VehicleKind(0));
        let mut pawn = Pawn::spawn(Vec3::ZERO, 0.0, Default::default());
        let body = Body::at(Vec3::new(60.0, 60.0, 0.0), 0.0);
        pawn.take(Grant::Board { seat, kind }, &level, |_| Some(body));
        let eye = pawn.stance.eye();
        for range in [6.0, 20.0, 70.0] {
            let target = standing_at(body.position + Vec3::new(2.0, -1.0, -range));
            let view = aim_along(target.centre() - pivot(eye, &level));
            let camera = chase(eye, view, kind, &level);
            assert!(direction(view).dot((target.centre() - camera).normalize()) > 0.99999);
            let scene = Scene { units: vec![target], objects: Vec::new() };
            let shot = direction(true_aim(view, &pawn, &level, &scene));
            assert!((eye + shot * eye.distance(target.centre())).distance(target.centre()) < 0.02);
        }
    }
}
