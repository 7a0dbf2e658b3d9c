//! Whether the shooter and the target were where a report has them.

use glam::Vec3;
use redoubt_protocol::{Cause, Effect, HitReport, Target, Tick};
use redoubt_world::{Hit, Level, Scene, UnitView};

use super::{GRAZE, MOST_REWIND, Paid, ROUNDING};
use crate::host::round::history::History;

/// A prediction that nothing has upset is exact.
const EXACT: f32 = 0.1;
/// How far an explosion or a collision moves a player before their machine hears of it.
const JOSTLED: f32 = 2.5;
/// Farther than anyone runs while a client may be behind.
const MOVED: f32 = 8.0;
/// A client that has missed states carries a target on from the last that it had, for a few ticks.
pub(super) const GUESS_TICKS: u32 = 6;
/// How far that guess may stray from every place where the target was.
const UNIT_SLACK: f32 = 0.6;
const VEHICLE_SLACK: f32 = 1.2;

pub(super) fn of_shooter_fits(paid: &Paid, eye: Vec3, level: &Level, history: &History) -> bool {
    let is_beside =
        |truly: Vec3| truly.distance(eye) <= JOSTLED && level.is_clear(truly, eye, GRAZE);
    if !paid.jostled {
        return paid.attack.eye.distance(eye) <= EXACT;
    }
    // A gunner fires from where their machine shows the vehicle, which is where it was. So does one
    // whom the host has moved, until they hear of it.
    let lately = history
        .from(Tick(paid.tick.0.saturating_sub(MOST_REWIND)))
        .take_while(|it| it.tick <= paid.tick);
    let mut shooters = lately.filter_map(|it| it.scene.unit_of(paid.attack.by.player?));
    let was_left_behind = |it: &UnitView| {
        it.seat.is_some()
            || paid.attack.by.vehicle.is_some()
            || it.eye().distance(paid.attack.eye) > MOVED
    };
    is_beside(paid.attack.eye) || shooters.any(|it| was_left_behind(it) && is_beside(it.eye()))
}

/// How far a point is outside a target, with the slack for its sort taken off.
fn gap(scene: &Scene, target: Target, point: Vec3) -> Option<f32> {
    match target {
        Target::Unit { unit, .. } => scene.unit(unit).map(|unit| {
            unit.distance_to(point) - if unit.seat.is_some() { VEHICLE_SLACK } else { UNIT_SLACK }
        }),
        Target::Vehicle(id) => {
            scene.object(id).map(|it| it.nearest_point(point).distance(point) - VEHICLE_SLACK)
        }
        Target::Breakable(_) => None,
    }
}

/// Whether what a missile stuck to was at a point when the thrower saw it go off. One that had died or
/// gone by then left the missile wherever that happened.
pub(super) fn of_holder_fits(
    holder: Target,
    point: Vec3,
    (thrown, seen): (Tick, Tick),
    history: &History,
) -> bool {
    let lasted = history.at(seen).is_some_and(|it| it.scene.centre_of(holder).is_some());
    let first = if lasted {
        seen.0.saturating_sub(GUESS_TICKS)
    } else {
        thrown.0.saturating_sub(MOST_REWIND)
    };
    history
        .from(Tick(first))
        .any(|frame| gap(&frame.scene, holder, point).is_some_and(|it| it <= 0.0))
}

/// The target, if it was at the point when the shooter saw it. A hit that was not near the head
/// comes back as one on the trunk.
pub(super) fn of_target(
    report: &HitReport,
    hit: &Hit,
    level: &Level,
    history: &History,
) -> Option<Target> {
    if let Target::Breakable(id) = hit.target {
        let (min, max) = level.zone().breakables.get(usize::from(id.0))?.solid.bounds();
        return (hit.point.clamp(min, max).distance(hit.point) <= ROUNDING).then_some(hit.target);
    }
    let seen = report.seen.tick;
    let frames = history.from(Tick(seen.0.saturating_sub(GUESS_TICKS)));
    let shown = frames.filter(|it| it.tick <= seen + 1 || is_predicted(&it.scene, report));
    let mut found = None;
    for scene in shown.map(|it| &it.scene) {
        let Target::Unit { unit, head } = hit.target else {
            found = found.or(gap(scene, hit.target, hit.point)
                .filter(|&it| it <= 0.0)
                .and(Some(hit.target)));
            continue;
        };
        let Some(view) = scene.unit(unit) else { continue };
        if view.appearance.player == Some(report.shooter) {
            // Nobody gains by lying about harm to themselves, but no missile sticks to its thrower.
            return (!matches!(hit.cause, Cause::Missile(_, Effect::Stick))).then_some(hit.target);
        }
        // The slack must not reach through a thin wall.
        let is_open =
            || [view.centre(), view.eye()].iter().any(|&it| level.is_clear(hit.point, it, GRAZE));
        if gap(scene, hit.target, hit.point).is_some_and(|it| it <= 0.0) && is_open() {
            let is_high = hit.point.y >= view.eye().y - UnitView::HEAD_RADIUS - UNIT_SLACK / 2.0;
            if !head || is_high {
                return Some(hit.target);
            }
            found = Some(Target::Unit { unit, head: false });
        }
    }
    found
}

/// Whether the shooter's machine shows the target in the present, and not as the host last sent it:
/// the shooter themselves, the vehicle that they ride, or someone else in it.
fn is_predicted(scene: &Scene, report: &HitReport) -> bool {
    let Some(shooter) = scene.unit_of(report.shooter) else { return false };
    let ridden = shooter.seat.map(|it| it.vehicle);
    match report.target {
        Target::Vehicle(id) => ridden == Some(id),
        Target::Unit { unit, .. } => {
            unit == shooter.id
                || (ridden.is_some()
                    && scene.unit(unit).and_then(|it| it.seat).map(|it| it.vehicle) == ridden)
        }
        Target::Breakable(_) => false,
    }
}
