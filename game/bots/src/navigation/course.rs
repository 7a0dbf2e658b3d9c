//! A goal, the search for a way to it, and how much of that way is left. Walkers and drivers share it.

use glam::{Vec3, Vec3Swizzles};
use redoubt_world::Level;

use super::mesh::{Mesh, Spot};
use super::route::{Means, Route, Waypoint};
use super::search::{Finding, Search};

/// The areas that a search looks at in one tick: about ten microseconds' worth.
const SEARCH_SLICE: usize = 64;
/// A goal that moves less than this, and a share of its distance, keeps its route.
const GOAL_DRIFT: f32 = 0.75;
const GOAL_DRIFT_SHARE: f32 = 0.2;
/// Between looks for a straighter way, and at whether it is still on its way at all.
const REVIEW_TICKS: u32 = 8;

/// How a journey stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    /// Also before it has any goal.
    #[default]
    Arrived,
    Underway,
    /// There is no way, or it has been stuck too often.
    Failed,
}

#[derive(Clone, Default)]
pub(crate) struct Course {
    goal: Vec3,
    /// It goes as near as it can, if there is no way to the goal itself.
    pub(crate) settles: bool,
    pub(crate) progress: Progress,
    /// A new search is due.
    stale: bool,
    search: Option<Search>,
    pub(super) route: Route,
    ticks: u32,
    /// At the last review, the next waypoint could not be reached in a line.
    strayed: bool,
}

impl Course {
    /// Returns whether that is a new journey.
    pub(crate) fn head_for(&mut self, from: Vec3, goal: Vec3) -> bool {
        let drift = GOAL_DRIFT + from.distance(goal) * GOAL_DRIFT_SHARE;
        let new = self.progress != Progress::Underway || goal.distance(self.goal) > drift;
        if new {
            (self.goal, self.progress, self.stale) = (goal, Progress::Underway, true);
        }
        new
    }

    /// Drops the route, and finds another from wherever it is next.
    pub(crate) fn start_over(&mut self) {
        (self.stale, self.search, self.route) = (true, None, Route::default());
    }

    pub(crate) fn end(&mut self, progress: Progress) {
        *self = Course { progress, ..Course::default() };
    }

    pub(crate) fn next(&self) -> Option<Waypoint> {
        self.route.waypoints.last().copied()
    }

    pub(crate) fn after_next(&self) -> Option<Waypoint> {
        self.route.waypoints.iter().rev().nth(1).copied()
    }

    /// Ticks off the next waypoint.
    pub(crate) fn pass(&mut self) {
        self.route.waypoints.pop();
        self.strayed = false;
        if self.route.waypoints.is_empty() && self.search.is_none() && !self.stale {
            self.end(Progress::Arrived);
        }
    }

    /// One tick of planning, for one who is on the ground. It keeps to the old route meanwhile.
    pub(crate) fn plan(&mut self, mesh: &Mesh, level: &Level, feet: Vec3) {
        if self.progress != Progress::Underway {
            return;
        }
        if std::mem::take(&mut self.stale) {
            let beside = || self.settles.then(|| mesh.ground_by(self.goal))?;
            let ends = mesh.footing(feet).zip(mesh.destination(self.goal).or_else(beside));
            let Some((from, to)) = ends else { return self.end(Progress::Failed) };
            let search = Search::new(mesh, from, to);
            self.search = Some(if self.settles { search.settling() } else { search });
        }
        if let Some(search) = &mut self.search {
            match search.advance(mesh, level, SEARCH_SLICE) {
                Finding::NotYet => {
                    // The new route will begin where the search did.
                    if search.from.point.xz().distance(feet.xz()) > 4.0 * mesh.gauge.radius {
                        self.route = Route::default();
                    }
                }
                Finding::NoWay => self.end(Progress::Failed),
                Finding::Way(way) => {
                    self.route = Route::new(mesh, level, search.from, &way, search.to);
                    (self.search, self.strayed, self.ticks) = (None, false, 0);
                }
            }
            return;
        }
        self.ticks += 1;
        if self.ticks % REVIEW_TICKS == 1
            && let Some(here) = mesh.footing(feet)
        {
            self.review(mesh, level, here);
        }
    }

    fn review(&mut self, mesh: &Mesh, level: &Level, here: Spot) {
        if !self.route.needs.iter().all(|it| it.will_be_met(level)) {
            self.stale = true;
            return;
        }
        let on_ground = |it: &Waypoint| it.by == Means::Ground;
        let Some(next) = self.next().filter(on_ground) else { return };
        // A near corner is real, and was put wide on purpose.
        let far = here.point.distance(next.point) > 4.0 * mesh.gauge.berth;
        let after = self.after_next().filter(on_ground).filter(|_| far);
        if after.is_some_and(|it| mesh.is_straight(level, here, it.point, 0.01)) {
            return self.pass();
        }
        let plain = !self.route.low && self.route.barriers.iter().all(|it| level.is_broken(it.0));
        let strayed = plain && !mesh.is_straight(level, here, next.point, 2.0 * mesh.gauge.berth);
        self.stale = strayed && self.strayed;
        self.strayed = strayed;
    }
}
