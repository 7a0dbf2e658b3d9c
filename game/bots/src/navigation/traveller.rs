//! Takes one walker to a goal: along its route, over its leaps, and out of trouble when it is stuck.

use glam::{Vec3, Vec3Swizzles};
use redoubt_protocol::{BreakableId, TICKS_PER_SECOND};
use redoubt_world::{Level, Walker};

use super::Navigation;
use super::course::{Course, Progress};
use super::devices::Need;
use super::gait::Gait;
use super::leap::Leap;
use super::route::{Means, Waypoint};

/// A waypoint this near is reached. A walker runs 0.23 m in a tick.
const REACHED: f32 = 0.25;
/// A walker that gets no nearer for this long is stuck.
const PATIENCE_TICKS: u32 = 20;
/// It then jumps and steps aside for this long.
const WRIGGLE_TICKS: u32 = 10;
/// After this many setbacks it gives the journey up.
const MOST_SETBACKS: u32 = 4;
/// It stops to break what bars its way from this far off, and tries for this long.
const BREAKING_RANGE: f32 = 3.0;
const BREAKING_TICKS: u32 = 240;
/// It stops this far short of a door or a lift that is not ready, and waits this long at most.
const WAITING_RANGE: f32 = 1.3;
const WAITING_TICKS: u32 = 60 * TICKS_PER_SECOND;

#[derive(Clone, Default)]
pub struct Traveller {
    course: Course,
    /// The waypoint that it is heading for, and the nearest that it has been to it.
    nearest: Option<(Vec3, f32)>,
    /// The ticks since it last got nearer.
    waited: u32,
    setbacks: u32,
    /// The ticks that it has stood waiting for a door or a lift.
    held_up: u32,
    /// What for, and where.
    awaited: Option<(Need, Vec3)>,
    wriggle: Option<(Vec3, u32)>,
    barrier: Option<BreakableId>,
    teleport_parity: Option<bool>,
}

impl Traveller {
    /// It may be told each tick of a goal that moves. A goal on a pad is reached by being teleported.
    pub fn head_for(&mut self, walker: &Walker, goal: Vec3) {
        if self.course.progress != Progress::Underway {
            *self = Traveller::default();
        }
        self.course.head_for(walker.position, goal);
        self.course.settles = false;
    }

    /// The same, but with no way to the goal it goes as near as it can, and has then arrived.
    pub fn approach(&mut self, walker: &Walker, goal: Vec3) {
        self.head_for(walker, goal);
        self.course.settles = true;
    }

    pub fn stop(&mut self) {
        *self = Traveller::default();
    }

    pub fn progress(&self) -> Progress {
        self.course.progress
    }

    /// What it is waiting to have broken.
    pub fn barrier(&self) -> Option<BreakableId> {
        self.barrier
    }

    /// Tells it that something else is moving the walker in this tick.
    pub(crate) fn interrupt(&mut self) {
        self.course.start_over();
        (self.nearest, self.barrier, self.held_up, self.awaited) = (None, None, 0, None);
    }

    /// Whether its next waypoint is far enough off that it need not head straight there.
    pub(crate) fn has_leeway(&self, feet: Vec3) -> bool {
        self.course.next().is_some_and(|it| it.point.distance(feet) > 8.0 * REACHED)
    }

    /// Whether it is waiting for a door or a lift.
    pub(crate) fn is_held_up(&self) -> bool {
        self.held_up > 0
    }

    /// Whether its next move leaves no room for a sidestep.
    pub(crate) fn needs_care(&self) -> bool {
        let next = self.course.next().into_iter().chain(self.course.after_next());
        self.course.route.low
            || self.is_held_up()
            || next.into_iter().any(|it| it.by != Means::Ground)
    }

    /// Call it once a tick.
    pub fn steer(&mut self, navigation: &Navigation, level: &Level, walker: &Walker) -> Gait {
        self.notice_teleport(walker);
        if let Some(gait) = navigation.ride(level, walker.position) {
            self.interrupt();
            self.wriggle = None;
            return gait;
        }
        let leaping = self.course.next().is_some_and(|it| matches!(it.by, Means::Leap(_)));
        if let Some((way, ticks)) = self.wriggle.take().filter(|it| it.1 > 0) {
            self.wriggle = Some((way, ticks - 1));
            return Gait { way, jump: ticks == WRIGGLE_TICKS, crouch: false };
        }
        if walker.grounded && !leaping {
            self.course.plan(&navigation.on_foot, level, walker.position);
        }
        while self.course.next().is_some_and(|it| has_reached(walker, it)) {
            self.course.pass();
        }
        self.barrier = self.barrier_ahead(level, walker);
        let Some(next) = self.course.next() else { return Gait::default() };
        if let Some(gait) = self.wait_for_device(navigation, level, walker, next) {
            (self.nearest, self.held_up) = (None, self.held_up + 1);
            if self.held_up > WAITING_TICKS {
                self.course.end(Progress::Failed);
            }
            return gait;
        }
        self.held_up = 0;
        if self.is_stuck(walker, next) {
            self.recover(navigation, level, walker, next);
            return Gait::default();
        }
        if self.barrier.is_some() {
            return Gait::default();
        }
        match next.by {
            Means::Leap(leap) => leap.gait(walker),
            // The pad that it came by takes it only after it has stepped off.
            Means::Pad if walker.pad_wait > 0 => Gait::along(walker.position - next.point),
            Means::Pad | Means::Ground | Means::Ride(_) => self.run(level, walker, next.point),
        }
    }

    /// What to do while a door opens, a lift comes, or the lift that it has boarded has yet to leave.
    fn wait_for_device(
        &mut self,
        navigation: &Navigation,
        level: &Level,
        walker: &Walker,
        next: Waypoint,
    ) -> Option<Gait> {
        let feet = walker.position;
        match (next.by, self.course.after_next()) {
            (Means::Ride(deck), _) => {
                if !deck.runs(level) || (next.point.y - feet.y).abs() < Walker::STEP {
                    self.interrupt();
                }
                return Some(deck.gait(feet));
            }
            // There is no room for all in the very middle.
            (_, Some(Waypoint { by: Means::Ride(deck), .. }))
                if deck.covers(feet) && (next.point.y - feet.y).abs() < Walker::HEIGHT =>
            {
                self.course.pass();
                return Some(Gait::default());
            }
            (Means::Leap(_), _) => return None,
            _ => {}
        }
        if let Some((need, place)) = self.awaited {
            if need.is_met(level) || !self.course.route.has_need(need) {
                self.awaited = None;
                return None;
            }
            // Those behind it would shove it down the shaft.
            return Some(
                Gait::along(place - feet).slowed(if place.distance(feet) > 2.0 * REACHED {
                    0.6
                } else {
                    0.0
                }),
            );
        }
        let route = &self.course.route;
        if route.needs.iter().all(|it| it.is_met(level)) {
            return None;
        }
        let mesh = &navigation.on_foot;
        let ahead = feet + Gait::along(next.point - feet).way * WAITING_RANGE;
        let mut awaited = None;
        mesh.trace_past(level, mesh.footing(feet)?, ahead, |met| {
            awaited = awaited.or(Some(met).filter(|&it| !it.is_met(level) && route.has_need(it)));
            awaited.is_none()
        });
        self.awaited = awaited.map(|it| (it, feet));
        awaited.map(|_| Gait::default())
    }

    fn run(&self, level: &Level, walker: &Walker, to: Vec3) -> Gait {
        let mut gait = Gait::along(to - walker.position);
        let low = |feet| !Walker::fits(level, feet, false) && Walker::fits(level, feet, true);
        gait.crouch = self.course.route.low && low(walker.position + gait.way * 0.3);
        // Most snags are a step that is a little too high.
        gait.jump = self.waited == PATIENCE_TICKS / 2;
        // At full speed it would overshoot the start of a leap, or the end of its journey.
        if self.course.after_next().is_none_or(|it| it.by != Means::Ground) {
            gait.way *= (to.xz().distance(walker.position.xz()) / 0.9).clamp(0.4, 1.0);
        }
        gait
    }

    fn notice_teleport(&mut self, walker: &Walker) {
        if self.teleport_parity.replace(walker.teleport_parity) != Some(!walker.teleport_parity) {
            return;
        }
        let mut coming = self.course.route.waypoints.iter().rev().take(2);
        match coming.position(|it| it.by == Means::Pad) {
            Some(index) => (0..=index).for_each(|_| self.course.pass()),
            None => self.course.start_over(),
        }
    }

    fn barrier_ahead(&self, level: &Level, walker: &Walker) -> Option<BreakableId> {
        let &(id, at) = self.course.route.barriers.iter().find(|it| !level.is_broken(it.0))?;
        let eye = Vec3::Y * Walker::eye_height(true);
        let near = at.distance(walker.position) < BREAKING_RANGE
            && level.is_clear(walker.position + eye, at + eye, 0.0);
        (near || self.waited > PATIENCE_TICKS / 2 && self.is_beside(level, walker, id))
            .then_some(id)
    }

    fn is_beside(&self, level: &Level, walker: &Walker, id: BreakableId) -> bool {
        let (min, max) = level.zone().breakables[usize::from(id.0)].solid.bounds();
        walker.position.clamp(min, max).distance(walker.position) < BREAKING_RANGE
    }

    fn is_stuck(&mut self, walker: &Walker, next: Waypoint) -> bool {
        let distance = next.point.xz().distance(walker.position.xz());
        let same = self.nearest.filter(|it| it.0.distance(next.point) < REACHED);
        let leaping = matches!(next.by, Means::Leap(_));
        if same.is_none_or(|(_, nearest)| distance < nearest - REACHED && !leaping) {
            (self.nearest, self.waited) = (Some((next.point, distance)), 0);
        }
        self.waited += 1;
        let missed = |leap: Leap| {
            walker.grounded && walker.position.y < leap.from.y.min(leap.to.y) - 2.0 * Walker::STEP
        };
        match next.by {
            _ if self.barrier.is_some() => self.waited > BREAKING_TICKS,
            Means::Leap(leap) => self.waited > Leap::MOST_TICKS || missed(leap),
            // It cannot step aside in the air.
            Means::Ground | Means::Pad | Means::Ride(_) => {
                self.waited > PATIENCE_TICKS * if walker.grounded { 1 } else { 3 }
            }
        }
    }

    fn recover(&mut self, navigation: &Navigation, level: &Level, walker: &Walker, next: Waypoint) {
        self.setbacks += 1;
        if self.setbacks > MOST_SETBACKS || self.barrier.is_some() {
            self.barrier = None;
            return self.course.end(Progress::Failed);
        }
        self.interrupt();
        let side = if self.setbacks.is_multiple_of(2) { 1.0 } else { -1.0 };
        let aside = Gait::along(next.point - walker.position).way.cross(Vec3::Y) * side;
        let safe = |way: &Vec3| navigation.has_room(level, walker.position, *way * 2.5);
        self.wriggle = [aside, -aside].into_iter().find(safe).map(|way| (way, WRIGGLE_TICKS));
    }
}

fn has_reached(walker: &Walker, waypoint: Waypoint) -> bool {
    let short = waypoint.point - walker.position;
    match waypoint.by {
        Means::Ground => short.xz().length() < REACHED && short.y.abs() < Walker::HEIGHT,
        Means::Leap(leap) => leap.is_done(walker),
        Means::Pad | Means::Ride(_) => false,
    }
}
