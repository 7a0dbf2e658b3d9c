//! Driving: towards enemies and over them, back out when stuck, and out of the seat when it is hopeless.

use glam::{Vec3, Vec3Swizzles};
use redoubt_content::catalog;
use redoubt_protocol::{Buttons, Input, Seat, SeatRole, TICKS_PER_SECOND};
use redoubt_world::Ride;

use crate::Progress;
use crate::awareness::Foe;
use crate::navigation::{Course, Mesh, Spot};
use crate::situation::Situation;

/// It waits this long for a teammate within this distance to take the gun.
const WAIT_TICKS: u32 = 4 * TICKS_PER_SECOND;
const WAIT_RANGE: f32 = 25.0;
/// Slower than this for this long, with the throttle open, is stuck.
const CRAWL: f32 = 1.0;
const STUCK_TICKS: u32 = 20;
const REVERSE_TICKS: u32 = 35;
/// It gets out if it has not got this far from one place in this long.
const HEADWAY: f32 = 15.0;
const HEADWAY_TICKS: u32 = 12 * TICKS_PER_SECOND;
/// Or if it has had no enemy to go for in this long, or the vehicle is about to blow up.
const BOREDOM_TICKS: u32 = 40 * TICKS_PER_SECOND;
const BAIL_OUT_HEALTH: f32 = 0.2;
/// With no gunner it cannot harm another vehicle, so after this long this near one it gets out to shoot.
const STANDOFF_TICKS: u32 = 3 * TICKS_PER_SECOND;
const STANDOFF_RANGE: f32 = 35.0;
/// A little under what the brakes and the tyres can do, in metres a second each second.
const BRAKING: f32 = 12.0;
const CORNER_SPEED: f32 = 6.0;
/// About the radius of its tightest turn.
const TURNING_RADIUS: f32 = 6.5;
/// Under orders it keeps to this share of its top speed, so that its gunner can hit something.
const CRUISE: f32 = 0.65;
/// Having got as near to a place as it could, it tries again after this long.
const RETRY_TICKS: u32 = 3 * TICKS_PER_SECOND;
const ARRIVED: f32 = 4.5;
/// It passes a standing vehicle this wide, and sees to that from this far off.
const PASSING_WIDTH: f32 = 4.5;
const PASSING_RANGE: f32 = 20.0;

#[derive(Clone)]
pub(crate) struct Driver {
    course: Course,
    boarded_at: u32,
    /// Where and when it last made headway.
    milestone: (Vec3, u32),
    last_quarry_at: u32,
    standoff: u32,
    crawled: u32,
    /// The steering to back up with, and until when.
    reversing: (f32, u32),
    /// The place that it was last sent to, and when it was last on its way there.
    sent: Option<(Vec3, u32)>,
}

impl Driver {
    pub(crate) fn new(now: &Situation) -> Driver {
        Driver {
            course: Course::default(),
            boarded_at: now.tick,
            milestone: (now.feet, now.tick),
            last_quarry_at: now.tick,
            standoff: 0,
            crawled: 0,
            reversing: (0.0, 0),
            sent: None,
        }
    }

    /// Steering, throttle and handbrake. None when it is time to get out.
    pub(crate) fn drive(
        &mut self,
        now: &Situation,
        ride: &Ride,
        foe: Option<&Foe>,
        rng: &mut fastrand::Rng,
    ) -> Option<Input> {
        let mesh = now.navigation.roads(ride.kind)?;
        self.note_headway(now);
        let gunner = now.scene.rider(Seat { role: SeatRole::Gunner, ..ride.seat });
        let rival = foe.filter(|it| it.unit.seat.is_some() && gunner.is_none());
        let is_near = rival.is_some_and(|it| it.unit.position.distance(now.feet) < STANDOFF_RANGE);
        self.standoff = if is_near { self.standoff + 1 } else { self.standoff.saturating_sub(1) };
        if self.is_hopeless(now, ride, gunner.is_some() && foe.is_some()) {
            return None;
        }
        let coming = || {
            now.friends().any(|it| it.seat.is_none() && it.position.distance(now.feet) < WAIT_RANGE)
        };
        if gunner.is_none() && foe.is_none() && now.tick < self.boarded_at + WAIT_TICKS && coming()
        {
            return Some(Input::default());
        }
        Some(self.prowl(now, ride, mesh, foe, rng))
    }

    /// Goes for enemies, and over them.
    pub(crate) fn prowl(
        &mut self,
        now: &Situation,
        ride: &Ride,
        mesh: &Mesh,
        foe: Option<&Foe>,
        rng: &mut fastrand::Rng,
    ) -> Input {
        let here = match self.bearings(now, ride, mesh) {
            Ok(here) => here,
            Err(input) => return input,
        };
        let top_speed = catalog().vehicle(ride.kind).top_speed;
        if let Some(point) =
            foe.filter(|it| it.in_sight).and_then(|it| ramming_point(now, mesh, here, it))
        {
            self.last_quarry_at = now.tick;
            self.course.end(Progress::Arrived);
            let limit =
                speed_limit(now, ride, mesh, here, point.distance(under(ride))).min(top_speed);
            return self.steer(now, ride, point, limit);
        }
        self.choose_goal(now, mesh, here, rng);
        self.follow_course(now, ride, (mesh, here), top_speed)
            .map_or_else(Input::default, |(to, limit)| self.steer(now, ride, to, limit))
    }

    /// Drives to a place, or as near as it can, and stands there.
    pub(crate) fn go_to(
        &mut self,
        now: &Situation,
        ride: &Ride,
        mesh: &Mesh,
        place: Vec3,
    ) -> Input {
        let is_new = self
            .sent
            .is_none_or(|(sent, at)| sent.distance(place) > 1.0 || now.tick - at > RETRY_TICKS);
        let is_there = under(ride).xz().distance(place.xz()) < ARRIVED;
        if self.course.progress != Progress::Underway && (is_there || !is_new) {
            return self.halt();
        }
        self.course.head_for(under(ride), place);
        (self.course.settles, self.sent) = (true, Some((place, now.tick)));
        let here = match self.bearings(now, ride, mesh) {
            Ok(here) => here,
            Err(input) => return input,
        };
        let cruise = catalog().vehicle(ride.kind).top_speed * CRUISE;
        let Some((to, limit)) = self.follow_course(now, ride, (mesh, here), cruise) else {
            return brakes();
        };
        let to_stop = (CORNER_SPEED * CORNER_SPEED
            + BRAKING * (place.distance(here.point) - ARRIVED).max(0.0))
        .sqrt();
        self.steer(
            now,
            ride,
            way_past(now, ride, (mesh, here), to).unwrap_or(to),
            limit.min(cruise).min(to_stop),
        )
    }

    pub(crate) fn halt(&mut self) -> Input {
        self.course.end(Progress::Arrived);
        brakes()
    }

    /// Where it is on the mesh, or else the input that backs it out or brings it back there.
    fn bearings(&mut self, now: &Situation, ride: &Ride, mesh: &Mesh) -> Result<Spot, Input> {
        self.note_headway(now);
        if now.tick < self.reversing.1 {
            return Err(Input { movement: [self.reversing.0, -1.0], ..Input::default() });
        }
        mesh.footing(under(ride))
            .ok_or_else(|| self.steer(now, ride, self.milestone.0, CORNER_SPEED))
    }

    /// The point to steer for, and how fast.
    fn follow_course(
        &mut self,
        now: &Situation,
        ride: &Ride,
        (mesh, here): (&Mesh, Spot),
        top_speed: f32,
    ) -> Option<(Vec3, f32)> {
        let ground = under(ride);
        self.course.plan(mesh, now.level, ground);
        let near = 2.5 + ride.body.velocity.length() * 0.2;
        while self.course.next().is_some_and(|it| it.point.xz().distance(ground.xz()) < near) {
            self.course.pass();
        }
        let next = self.course.next()?.point;
        let bend = self
            .course
            .after_next()
            .map_or(0.0, |it| (next - ground).xz().angle_to((it.point - next).xz()).abs());
        let at_corner = (top_speed * (1.0 - bend)).max(CORNER_SPEED);
        let limit = (at_corner * at_corner
            + 2.0 * BRAKING * (next.distance(ground) - near).max(0.0))
        .sqrt();
        Some((next, limit.min(speed_limit(now, ride, mesh, here, 0.0))))
    }

    fn note_headway(&mut self, now: &Situation) {
        if now.feet.distance(self.milestone.0) > HEADWAY {
            self.milestone = (now.feet, now.tick);
        }
    }

    fn is_hopeless(&mut self, now: &Situation, ride: &Ride, gun_in_use: bool) -> bool {
        if gun_in_use {
            self.last_quarry_at = now.tick;
        }
        let health = || now.scene.object(ride.seat.vehicle)?.health;
        now.tick - self.milestone.1 > HEADWAY_TICKS
            || now.tick - self.last_quarry_at > BOREDOM_TICKS
            || self.standoff > STANDOFF_TICKS
            || health().is_some_and(|it| it < BAIL_OUT_HEALTH)
    }

    fn choose_goal(&mut self, now: &Situation, mesh: &Mesh, here: Spot, rng: &mut fastrand::Rng) {
        let idle = self.course.progress != Progress::Underway;
        if !idle && !now.every(5 * TICKS_PER_SECOND) {
            return;
        }
        let useful =
            |it: &Spot| mesh.is_worth_trying(here, *it) && it.point.distance(here.point) > HEADWAY;
        let quarry = now.rumour(rng).and_then(|it| mesh.locate(it.position, 6.0)).filter(useful);
        if let Some(goal) = quarry.or_else(|| mesh.anywhere(rng).filter(|it| idle && useful(it))) {
            self.course.head_for(here.point, goal.point);
        }
    }

    fn steer(&mut self, now: &Situation, ride: &Ride, to: Vec3, limit: f32) -> Input {
        let local = ride.body.rotation.inverse() * (to - ride.body.position);
        let (angle, speed) = (local.x.atan2(-local.z), ride.body.velocity.length());
        // A point inside its turning circle can only be circled, so it drives on and comes round.
        let too_near = local.xz().length() < 2.0 * TURNING_RADIUS * angle.sin().abs();
        let steering = if too_near && speed > CORNER_SPEED + 1.0 {
            0.0
        } else {
            (angle * 2.5).clamp(-1.0, 1.0)
        };
        let limit = limit.min((24.0 * (1.2 - angle.abs())).max(CORNER_SPEED + 3.0));
        let brakes = speed > limit + 1.0;
        self.crawled = if speed < CRAWL && limit > 0.0 { self.crawled + 1 } else { 0 };
        let circling = too_near && angle.abs() > 1.0 && speed <= CORNER_SPEED + 1.0;
        if self.crawled > STUCK_TICKS || circling && now.tick > self.reversing.1 + REVERSE_TICKS {
            self.reversing = (-angle.signum(), now.tick + REVERSE_TICKS);
            self.crawled = 0;
            self.course.start_over();
        }
        let mut input =
            Input { movement: [steering, f32::from(speed < limit)], ..Input::default() };
        input.buttons.jump = brakes;
        input
    }
}

fn under(ride: &Ride) -> Vec3 {
    ride.body.position - Vec3::Y * 0.7
}

fn brakes() -> Input {
    Input { buttons: Buttons { jump: true, ..Buttons::default() }, ..Input::default() }
}

/// A point beside a vehicle that stands on the way to another point. The mesh knows nothing of it.
fn way_past(now: &Situation, ride: &Ride, (mesh, here): (&Mesh, Spot), to: Vec3) -> Option<Vec3> {
    let (way, distance) = (to - here.point).with_y(0.0).normalize_and_length();
    let side = way.cross(Vec3::Y);
    let standing = now.scene.vehicles().filter(|it| {
        it.0.id != ride.seat.vehicle && it.0.body.velocity.length() < CORNER_SPEED / 2.0
    });
    let in_the_way = standing.map(|it| it.0.body.position - here.point).filter(|it| {
        (0.0..distance.min(PASSING_RANGE)).contains(&it.dot(way))
            && it.dot(side).abs() < PASSING_WIDTH - 0.5
            && it.y.abs() < 3.0
    });
    let apart = in_the_way.min_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))?;
    let wide = side * PASSING_WIDTH * -apart.dot(side).signum();
    [wide, -wide]
        .map(|it| here.point + apart + it)
        .into_iter()
        .find(|&it| mesh.is_straight(now.level, here, it, 1.0))
}

/// Where an enemy will be met, if there is a clear run at them.
fn ramming_point(now: &Situation, mesh: &Mesh, here: Spot, foe: &Foe) -> Option<Vec3> {
    let seconds =
        foe.unit.position.distance(here.point) / now.pawn.stance.velocity().length().max(10.0);
    let point =
        foe.unit.position + foe.unit.velocity.with_y(0.0) * seconds.min(1.0) * now.talent.tracking;
    // To ram a vehicle is to be stuck against it.
    let fair_game = foe.unit.seat.is_none() || seconds > 1.5;
    (fair_game && mesh.is_straight(now.level, here, point, 1.0)).then_some(point)
}

/// The speed from which it can still stop for a teammate, or for a wall that is past `clear` metres.
fn speed_limit(now: &Situation, ride: &Ride, mesh: &Mesh, here: Spot, clear: f32) -> f32 {
    const LOOK: f32 = 25.0;
    let ahead = (ride.body.rotation * Vec3::NEG_Z).with_y(0.0).normalize_or_zero();
    let stopping = (ride.body.velocity.length_squared() / (2.0 * BRAKING) + 6.0).min(LOOK);
    let in_the_way = now.friends().any(|it| {
        let apart = it.position - here.point;
        (0.0..stopping).contains(&apart.dot(ahead))
            && apart.reject_from_normalized(ahead).length() < 3.0
    });
    if in_the_way {
        // Slow enough only to nudge them.
        return 3.0;
    }
    let room = mesh.trace(now.level, here, here.point + ahead * LOOK).point.distance(here.point);
    (CORNER_SPEED * CORNER_SPEED + 2.0 * BRAKING * room.max(clear)).sqrt()
}
