//! Turns a chain of links into the few points that a traveller heads for.

use glam::{Vec3, Vec3Swizzles};
use redoubt_protocol::BreakableId;
use redoubt_world::Level;

use super::devices::{Deck, Need};
use super::leap::Leap;
use super::mesh::{AreaId, Link, Mesh, Passage, Spot};

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    /// The next is last.
    pub(super) waypoints: Vec<Waypoint>,
    /// What has to be broken on the way, and where the way meets it.
    pub(super) barriers: Vec<(BreakableId, Vec3)>,
    /// The doors and lifts that it may have to wait for.
    pub(super) needs: Vec<Need>,
    /// Some of it has to be done crouching.
    pub(super) low: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waypoint {
    pub(crate) point: Vec3,
    pub(super) by: Means,
}

/// How a waypoint is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Means {
    Ground,
    Leap(Leap),
    /// It is the centre of a pad, and is passed by being teleported.
    Pad,
    /// It is where a lift stops. A rider finds a new route from there.
    Ride(Deck),
}

impl Route {
    pub(super) fn new(
        mesh: &Mesh,
        level: &Level,
        from: Spot,
        way: &[(AreaId, Link)],
        to: Spot,
    ) -> Route {
        let mut route = Route { low: mesh.areas[from.area].terms.low, ..Route::default() };
        route
            .barriers
            .extend(mesh.areas[from.area].terms.barrier(level).map(|it| (it, from.point)));
        let (mut start, mut openings) = (Some(from.point), Vec::new());
        for &(area, link) in way {
            let (end, last, next) = match link.passage {
                Passage::Open(ends) => {
                    openings.push((area, ends));
                    (ends[0].midpoint(ends[1]), None, start)
                }
                Passage::Leap(it) => (it.from, Some((it.to, Means::Leap(it))), Some(it.to)),
                Passage::Pad { from, centre } => (from, Some((centre, Means::Pad)), None),
                Passage::Warp(exit) => (exit, None, Some(exit)),
                Passage::Ride { deck, from, to } => {
                    (from, Some((to, Means::Ride(mesh.decks[deck]))), Some(to))
                }
            };
            if let (Some(start), Some((point, by))) = (start, last) {
                route.walk(mesh, level, start, &std::mem::take(&mut openings), end);
                route.waypoints.push(Waypoint { point, by });
            }
            start = next;
            let terms = mesh.areas[link.to].terms;
            route.low |= terms.low;
            let rides = matches!(link.passage, Passage::Ride { .. });
            route.needs.extend(
                terms.needs.filter(|&it| !rides && Some(it) != mesh.areas[area].terms.needs),
            );
            route.barriers.extend(terms.barrier(level).map(|it| (it, end)));
        }
        if let Some(start) = start {
            route.walk(mesh, level, start, &openings, to.point);
        }
        route.waypoints.reverse();
        route
    }

    /// Whether it needs that device at that end.
    pub(super) fn has_need(&self, need: Need) -> bool {
        self.needs.iter().any(|it| (it.device, it.open) == (need.device, need.open))
    }

    fn walk(
        &mut self,
        mesh: &Mesh,
        level: &Level,
        from: Vec3,
        openings: &[(AreaId, [Vec3; 2])],
        to: Vec3,
    ) {
        let corners = pull_taut(from, openings, to);
        let mut before = from;
        for (index, &corner) in corners.iter().enumerate() {
            let after = corners.get(index + 1).map_or(to, |it| it.point);
            let away = |other: Vec3| (corner.point - other).with_y(0.0).normalize_or_zero();
            let out = (away(before) + away(after)).normalize_or_zero() * 2.0 * mesh.gauge.berth;
            // Half of the room that there is, which is the middle of a doorway.
            let point = corner.point.midpoint(mesh.trace(level, corner, corner.point + out).point);
            self.waypoints.push(Waypoint { point, by: Means::Ground });
            before = corner.point;
        }
        self.waypoints.push(Waypoint { point: to, by: Means::Ground });
    }
}

/// The corners of the shortest line through some openings, by the funnel method.
fn pull_taut(from: Vec3, openings: &[(AreaId, [Vec3; 2])], to: Vec3) -> Vec<Spot> {
    let ends = |index: usize| openings.get(index).map_or([to; 2], |it| it.1);
    let mut corners: Vec<Spot> = Vec::new();
    let (mut apex, mut index) = (from, 0);
    // Each side of the funnel, and the opening that set it.
    let mut sides = [(from, 0); 2];
    while index <= openings.len() {
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let end = ends(index)[side];
            let inwards = |of: Vec3| sign * (of - apex).xz().perp_dot((end - apex).xz());
            let (other, set_by) = sides[1 - side];
            if inwards(sides[side].0) < 0.0 {
                continue;
            }
            if inwards(other) <= 0.0 || set_by == openings.len() {
                sides[side] = (end, index);
                continue;
            }
            if other.xz().distance(apex.xz()) > 0.05 {
                corners.push(Spot { area: openings[set_by].0, point: other });
            }
            (apex, index, sides) = (other, set_by, [(other, set_by); 2]);
            break;
        }
        index += 1;
    }
    corners
}
