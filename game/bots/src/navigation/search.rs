//! A* over a mesh, done a slice at a time so that no tick pays for a whole search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec3, Vec3Swizzles};
use redoubt_world::Level;
use rustc_hash::FxHashMap;

use super::mesh::{AreaId, Link, Mesh, Passage, Spot};
use super::outline::share_along;

/// Above one, it looks at far fewer areas for a slightly longer way.
const GREED: f32 = 1.2;
/// The most promising teleporters, which the estimate takes into account.
const SHORT_CUTS: usize = 3;
/// What each of these is as bad as, in metres of running.
const JUMP_COST: f32 = 4.0;
const DROP_COST: f32 = 1.5;
const TELEPORT_COST: f32 = 2.0;
const BREAKING_COST: f32 = 25.0;
const LIFT_COST: f32 = 15.0;
/// A crouching walker takes this many times as long.
const CROUCHING: f32 = 2.5;
/// Of two places short of the goal, the later has to be this much nearer to it.
const WORTH_A_MOVE: f32 = 0.5;

#[derive(Clone)]
pub(super) struct Search {
    pub(super) from: Spot,
    pub(super) to: Spot,
    /// Each a pad, and the estimate from there on.
    short_cuts: Vec<(Vec3, f32)>,
    /// Only looked up, never iterated.
    visits: FxHashMap<AreaId, Visit>,
    /// By the bits of the estimate, which sort as a positive float does.
    open: BinaryHeap<Reverse<(u32, AreaId)>>,
    /// For one who settles for the nearest that there is a way to: that, so far.
    nearest: Option<Spot>,
}

#[derive(Clone, Copy)]
struct Visit {
    /// Where the best way so far comes into the area.
    entry: Vec3,
    cost: f32,
    /// The area before, and the index of its link.
    by: Option<(AreaId, usize)>,
    closed: bool,
}

pub(super) enum Finding {
    NotYet,
    NoWay,
    /// Each link with the area that it leaves.
    Way(Vec<(AreaId, Link)>),
}

impl Search {
    pub(super) fn new(mesh: &Mesh, from: Spot, to: Spot) -> Search {
        let by_pad = |&(pad, rest): &(Vec3, f32)| from.point.distance(pad) + rest;
        let mut short_cuts: Vec<(Vec3, f32)> = (mesh.gates.iter())
            .map(|it| (it.pad, it.exit.distance(to.point) + TELEPORT_COST))
            .filter(|&(pad, rest)| rest < pad.distance(to.point))
            .collect();
        short_cuts.sort_by(|a, b| by_pad(a).total_cmp(&by_pad(b)));
        short_cuts.truncate(SHORT_CUTS);
        let start = Visit { entry: from.point, cost: 0.0, by: None, closed: false };
        let visits = FxHashMap::from_iter([(from.area, start)]);
        Search {
            from,
            to,
            short_cuts,
            visits,
            open: BinaryHeap::from([Reverse((0, from.area))]),
            nearest: None,
        }
    }

    /// With no way to the goal, it finds one to the nearest place that it can.
    pub(super) fn settling(self) -> Search {
        Search { nearest: Some(self.from), ..self }
    }

    /// Looks at no more than this many areas.
    pub(super) fn advance(&mut self, mesh: &Mesh, level: &Level, areas: usize) -> Finding {
        for _ in 0..areas {
            let Some(Reverse((_, id))) = self.open.pop() else {
                let Some(nearest) = self.nearest else { return Finding::NoWay };
                self.to = nearest;
                return Finding::Way(self.way_back(mesh));
            };
            if id == self.to.area {
                return Finding::Way(self.way_back(mesh));
            }
            if let Some(visit) = self.visits.get_mut(&id).filter(|it| !it.closed) {
                visit.closed = true;
                let visit = *visit;
                self.expand(mesh, level, id, visit);
            }
        }
        Finding::NotYet
    }

    fn expand(&mut self, mesh: &Mesh, level: &Level, id: AreaId, visit: Visit) {
        let area = &mesh.areas[id];
        if let Some(nearest) = self.nearest.as_mut().filter(|_| {
            area.terms.needs.is_none()
                && area.terms.barrier(level).is_none()
                && area.outline.corners().next().is_some()
        }) {
            let point = area.plane.lift(area.outline.nearest(self.to.point.xz()));
            if point.distance(self.to.point) < nearest.point.distance(self.to.point) - WORTH_A_MOVE
            {
                *nearest = Spot { area: id, point };
            }
        }
        let pace = if area.terms.low { CROUCHING } else { 1.0 };
        for (index, link) in area.links.iter().enumerate() {
            let (known, terms) = (self.visits.get(&link.to), mesh.areas[link.to].terms);
            if known.is_some_and(|it| it.closed) || terms.is_gone(level) {
                continue;
            }
            let (exit, entry, mut toll) = match link.passage {
                Passage::Open(ends) => {
                    let crossing = crossing(ends, visit.entry, self.to.point);
                    (crossing, crossing, 0.0)
                }
                Passage::Leap(leap) => {
                    let toll = if leap.jump { JUMP_COST } else { DROP_COST };
                    (leap.from, leap.to, toll + leap.from.distance(leap.to))
                }
                Passage::Pad { from, centre } => (from, centre, TELEPORT_COST),
                Passage::Warp(exit) => (visit.entry, exit, 0.0),
                Passage::Ride { deck, .. } if !mesh.decks[deck].runs(level) => continue,
                Passage::Ride { from, to, .. } => (from, to, from.distance(to)),
            };
            let rides = matches!(link.passage, Passage::Ride { .. });
            if let Some(need) = terms.needs.filter(|&it| !rides && Some(it) != area.terms.needs) {
                if !need.will_be_met(level) {
                    continue;
                }
                toll += if need.is_of_a_lift(level) { LIFT_COST } else { 0.0 };
            }
            if terms.barrier(level).is_some_and(|it| Some(it) != area.terms.barred_by) {
                if !mesh.gauge.on_foot {
                    continue;
                }
                toll += BREAKING_COST;
            }
            let cost = visit.cost + visit.entry.distance(exit) * pace + toll;
            let estimate = cost + self.estimate(entry) * GREED;
            if known.is_none_or(|it| estimate < it.cost + self.estimate(it.entry) * GREED) {
                self.visits
                    .insert(link.to, Visit { entry, cost, by: Some((id, index)), closed: false });
                self.open.push(Reverse((estimate.to_bits(), link.to)));
            }
        }
    }

    fn estimate(&self, from: Vec3) -> f32 {
        let by_pads = self.short_cuts.iter().map(|&(pad, rest)| from.distance(pad) + rest);
        by_pads.fold(from.distance(self.to.point), f32::min)
    }

    fn way_back(&self, mesh: &Mesh) -> Vec<(AreaId, Link)> {
        let by = |id: AreaId| self.visits.get(&id)?.by;
        let steps = std::iter::successors(by(self.to.area), |&(id, _)| by(id));
        let mut way: Vec<_> = steps.map(|(id, index)| (id, mesh.areas[id].links[index])).collect();
        way.reverse();
        way
    }
}

/// The point of an opening that makes the shortest way between two others.
fn crossing([a, b]: [Vec3; 2], from: Vec3, to: Vec3) -> Vec3 {
    let off = |point: Vec3| (b - a).xz().perp_dot((point - a).xz()).abs();
    let between = from.lerp(to, off(from) / (off(from) + off(to)).max(1e-6));
    a.lerp(b, share_along(a.xz(), b.xz(), between.xz()))
}
