//! The ground that one kind of traveller can use, as convex areas and the links between them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use redoubt_map::{Face, Pad};
use redoubt_protocol::BreakableId;
use redoubt_world::Level;

use super::devices::{Deck, Need};
use super::gauge::Gauge;
use super::leap::Leap;
use super::outline::Outline;

/// An index into a mesh's areas.
pub(super) type AreaId = usize;

/// A straight line is followed through this many areas at most.
const LONGEST_TRACE: usize = 96;

pub(crate) struct Mesh {
    pub(super) gauge: Gauge,
    pub(super) areas: Vec<Area>,
    /// For each pad that leads somewhere, the area that stands for being taken by it.
    pub(super) gates: Vec<Gate>,
    pub(super) decks: Vec<Deck>,
    /// For each area, the number of its region: a set of areas that all lead to each other.
    pub(super) regions: Vec<usize>,
    /// The region with the most ground.
    pub(super) mainland: usize,
    tree: Bvh,
}

#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub(super) area: Option<AreaId>,
    pub(super) pad: Vec3,
    pub(super) exit: Vec3,
}

pub(super) struct Area {
    /// Empty for a gate.
    pub(super) outline: Outline,
    pub(super) plane: Plane,
    pub(super) terms: Terms,
    pub(super) links: Vec<Link>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Plane {
    origin: Vec3,
    /// Its rise for each metre along X and Z.
    slope: Vec2,
}

/// What it takes to use an area.
#[derive(Clone, Copy, Default)]
pub(super) struct Terms {
    /// This has to be broken first.
    pub(super) barred_by: Option<BreakableId>,
    /// It is the top of this, and goes with it.
    pub(super) rests_on: Option<BreakableId>,
    /// A walker has to crouch.
    pub(super) low: bool,
    /// It is on this pad, so only a teleporter leads to it.
    pub(super) pad: Option<usize>,
    pub(super) needs: Option<Need>,
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) to: AreaId,
    pub(super) passage: Passage,
}

#[derive(Clone, Copy)]
pub(super) enum Passage {
    /// A stretch of the area's edge, in the outline's order.
    Open([Vec3; 2]),
    Leap(Leap),
    /// From beside a pad to its gate.
    Pad {
        from: Vec3,
        centre: Vec3,
    },
    /// From a gate to the far pad.
    Warp(Vec3),
    /// From the middle of a lift at one end of its travel to the other. It has an index into the decks.
    Ride {
        deck: usize,
        from: Vec3,
        to: Vec3,
    },
}

/// A point on a mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub(super) area: AreaId,
    pub(crate) point: Vec3,
}

impl Plane {
    pub(super) fn of(face: &Face) -> Plane {
        Plane { origin: face.corners[0], slope: -face.normal.xz() / face.normal.y }
    }

    pub(super) fn lift(self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.origin.y + self.slope.dot(at - self.origin.xz()), at.y)
    }

    /// How far a point is above it.
    pub(super) fn height_of(self, point: Vec3) -> f32 {
        point.y - self.lift(point.xz()).y
    }
}

impl Terms {
    pub(super) fn barrier(self, level: &Level) -> Option<BreakableId> {
        self.barred_by.filter(|&it| !level.is_broken(it))
    }

    pub(super) fn is_gone(self, level: &Level) -> bool {
        self.rests_on.is_some_and(|it| level.is_broken(it))
    }

    /// Whether one can walk on upright from an area with the other terms, devices aside.
    pub(super) fn follow_from(self, before: Terms, level: &Level) -> bool {
        self.barrier(level).is_none_or(|it| before.barred_by == Some(it))
            && !self.is_gone(level)
            && (!self.low || before.low)
    }
}

impl Mesh {
    /// Its areas have yet to be put in regions. Gates come last among them.
    pub(super) fn new(gauge: Gauge, areas: Vec<Area>, gates: Vec<Gate>) -> Mesh {
        let ground = areas.iter().take_while(|it| it.outline.corners().next().is_some());
        let boxes: Vec<Aabb> = ground
            .map(|area| Aabb::from_points(area.outline.corners().map(|it| area.plane.lift(it))))
            .collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        Mesh { gauge, areas, gates, decks: Vec::new(), regions: Vec::new(), mainland: 0, tree }
    }

    pub(super) fn within(&self, min: Vec3, max: Vec3) -> Vec<AreaId> {
        self.tree.intersect_aabb(&Aabb::new(min, max)).map(|it| it as AreaId).collect()
    }

    /// The nearest ground that is within `reach` to the side of a point, and up to twice as far below.
    pub(crate) fn locate(&self, point: Vec3, reach: f32) -> Option<Spot> {
        let (above, below) = (self.gauge.step + reach / 4.0, 2.0 * reach + self.gauge.step);
        let reach = Vec3::splat(reach);
        let around = Aabb::new(point - reach.with_y(below), point + reach.with_y(above));
        let spots = self.tree.intersect_aabb(&around).map(|index| {
            let area = &self.areas[index as AreaId];
            Spot { area: index as AreaId, point: area.plane.lift(area.outline.nearest(point.xz())) }
        });
        let near = spots.filter(|it| {
            (-below..=above).contains(&(it.point.y - point.y))
                && it.point.xz().distance(point.xz()) <= reach.x
        });
        let apart = |it: &Spot| it.point.distance_squared(point);
        near.min_by(|a, b| apart(a).total_cmp(&apart(b)))
    }

    /// The ground under one who stands, or nearly stands, at a point.
    pub(crate) fn footing(&self, feet: Vec3) -> Option<Spot> {
        self.locate(feet, 0.1).or_else(|| self.locate(feet, self.gauge.radius + 1.0))
    }

    /// Where a journey to a point ends. To go to a pad is to be taken by it.
    pub(crate) fn destination(&self, goal: Vec3) -> Option<Spot> {
        let gate = self.gates.iter().find(|it| it.pad.distance(goal) < Pad::RADIUS);
        gate.and_then(|it| Some(Spot { area: it.area?, point: it.pad }))
            .or_else(|| self.footing(goal))
    }

    /// The ground that is nearest to a point, which may be far off it.
    pub(crate) fn ground_by(&self, point: Vec3) -> Option<Spot> {
        [4.0, 16.0].into_iter().find_map(|reach| self.locate(point, reach))
    }

    /// Whether each leads to the other, with every door open.
    pub(crate) fn is_round_trip(&self, from: Spot, to: Spot) -> bool {
        self.regions[from.area] == self.regions[to.area]
    }

    /// Whether there is a way from one to the other that is no trap: there is a way back, or it
    /// leads to the bulk of the map.
    pub(crate) fn is_worth_trying(&self, from: Spot, to: Spot) -> bool {
        [self.regions[from.area], self.mainland].contains(&self.regions[to.area])
    }

    /// The middle of an area, taken at random.
    pub(crate) fn anywhere(&self, rng: &mut fastrand::Rng) -> Option<Spot> {
        // The larger of two, since most areas are scraps along walls.
        let mut any = || rng.choice(0..self.areas.len());
        let size = |id: &AreaId| self.areas[*id].outline.size();
        let id = std::cmp::max_by(any()?, any()?, |a, b| size(a).total_cmp(&size(b)));
        let Area { outline, plane, terms, .. } = &self.areas[id];
        (size(&id) > 0.0
            && terms.barred_by.is_none()
            && terms.pad.is_none()
            && terms.needs.is_none())
        .then(|| Spot { area: id, point: plane.lift(outline.centre()) })
    }

    /// How far it gets in a straight line towards a point, with no jump, drop, crouch or teleport.
    pub(crate) fn trace(&self, level: &Level, from: Spot, to: Vec3) -> Spot {
        self.trace_past(level, from, to, |need| need.is_met(level))
    }

    /// The same, past the devices that `passes` allows.
    pub(super) fn trace_past(
        &self,
        level: &Level,
        from: Spot,
        to: Vec3,
        mut passes: impl FnMut(Need) -> bool,
    ) -> Spot {
        let (start, span) = (from.point.xz(), (to - from.point).xz());
        let (mut id, mut before) = (from.area, from.area);
        for _ in 0..LONGEST_TRACE {
            let area = &self.areas[id];
            if area.outline.contains(to.xz()) {
                return Spot { area: id, point: area.plane.lift(to.xz()) };
            }
            let crossed = area.links.iter().find(|link| {
                let Passage::Open([a, b]) = link.passage else { return false };
                let slack = 0.01 * span.length();
                let terms = self.areas[link.to].terms;
                span.perp_dot(a.xz() - start) <= slack
                    && span.perp_dot(b.xz() - start) >= -slack
                    && span.perp_dot((b - a).xz()) > 0.0
                    && link.to != before
                    && terms.follow_from(area.terms, level)
                    && terms.needs.is_none_or(|it| area.terms.needs == Some(it) || passes(it))
            });
            let Some(link) = crossed else { break };
            (id, before) = (link.to, id);
        }
        let area = &self.areas[id];
        let end = start + span * area.outline.exit(start, span).max(0.0);
        Spot { area: id, point: area.plane.lift(end) }
    }

    /// Whether a straight line gets to within `slack` of a point, and to the same floor. It may have to
    /// wait for a device.
    pub(crate) fn is_straight(&self, level: &Level, from: Spot, to: Vec3, slack: f32) -> bool {
        let short = self.trace_past(level, from, to, |need| need.will_be_met(level)).point - to;
        short.xz().length() <= slack && short.y.abs() <= slack + 1.0
    }
}
