//! Checks that each spawn, pickup, pad and vehicle stands on a floor, clear of the solids.

use std::collections::HashMap;
use std::f32::consts::FRAC_1_SQRT_2;

use glam::{IVec3, Quat, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::details::intersection_test_support_map_support_map as intersect;
use parry3d::shape::{Cuboid, Cylinder, SupportMap};

use crate::check::shown;
use crate::error::Fault;
use crate::layout::{Layout, Origin};
use crate::limits::MAX_CORNERS_COMPARED;
use crate::{Pad, Solid};

/// How far a thing may be sunk into its floor, so that a slope's height need not be exact.
const MAX_SUNK: f32 = 0.05;

/// The upward part of the normal of the steepest floor: 45 degrees, and a little for rounding.
const LEAST_UPRIGHT: f32 = FRAC_1_SQRT_2 - 0.001;

/// The space that a thing needs, in metres.
struct Needs {
    what: &'static str,
    /// How far above its floor it may be.
    drop: f32,
    /// The box to keep clear starts this far up, which lets a slope or a step pass under it.
    clearance: f32,
    height: f32,
    half_width: f32,
    /// None for a thing that is round.
    half_length: Option<f32>,
}

/// A standing unit, less a centimetre so that it may touch a wall. It falls 7 m unhurt.
const SPAWN: Needs = Needs {
    what: "spawn",
    drop: 7.0,
    clearance: 0.46,
    height: 1.79,
    half_width: 0.39,
    half_length: None,
};
/// [`Pad::holds`] reaches half a metre down.
const PAD: Needs = Needs { what: "pad", drop: 0.45, ..SPAWN };
const PICKUP: Needs =
    Needs { what: "pickup", drop: 1.0, clearance: 0.25, height: 0.6, half_width: 0.2, ..SPAWN };
/// The body of the smallest one.
const VEHICLE: Needs = Needs {
    what: "vehicle",
    clearance: 1.0,
    height: 2.0,
    half_width: 0.9,
    half_length: Some(1.7),
    ..SPAWN
};

struct Corners<'a>(&'a Solid);

impl SupportMap for Corners<'_> {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        let furthest =
            self.0.corners().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
        furthest.unwrap_or_default()
    }
}

/// Where the upright line through a point is within a solid.
struct Crossing {
    bottom: f32,
    top: f32,
    walkable: bool,
}

fn crossing(solid: &Solid, point: Vec3) -> Option<Crossing> {
    /// A face whose normal has less of Y than this is a wall.
    const UPRIGHT: f32 = 1e-4;
    /// A point on the seam between two floors is over both.
    const SEAM: f32 = 1e-3;
    let mut line = Crossing { bottom: f32::NEG_INFINITY, top: f32::INFINITY, walkable: false };
    for face in &solid.faces {
        let (outside, up) = (face.normal.dot(point - face.corners[0]), face.normal.y);
        if up.abs() < UPRIGHT {
            if outside > SEAM {
                return None;
            }
            continue;
        }
        let height = point.y - outside / up;
        if up < 0.0 {
            line.bottom = line.bottom.max(height);
        } else if height < line.top {
            (line.top, line.walkable) = (height, up >= LEAST_UPRIGHT);
        }
    }
    (line.bottom <= line.top + SEAM).then_some(line)
}

struct Checker<'a> {
    layout: &'a Layout<'a>,
    /// Those that stop things, and whether each lasts to be a floor.
    solids: Vec<(&'a Solid, Origin, bool)>,
    tree: Bvh,
    corners_compared: usize,
}

pub(crate) fn check(layout: &Layout) -> Result<(), Fault> {
    let Layout { zone, origins, .. } = layout;
    let lasting = zone.solids.iter().zip(&origins.solids).map(|(it, &origin)| (it, origin, true));
    let breakable = zone.breakables.iter().zip(&origins.breakables);
    let breakable = breakable.map(|(it, &origin)| (&it.solid, origin, false));
    let solids: Vec<_> = lasting.chain(breakable).filter(|it| it.0.collides).collect();
    let boxes = solids.iter().map(|it| it.0.bounds()).map(|(min, max)| Aabb::new(min, max));
    let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
    let mut checker = Checker { layout, solids, tree, corners_compared: 0 };

    for (it, &origin) in zone.spawns.iter().zip(&origins.spawns) {
        checker.stand(&SPAWN, it.position, it.yaw, origin)?;
    }
    for (it, &origin) in zone.pickups.iter().zip(&origins.pickups) {
        checker.stand(&PICKUP, it.position, 0.0, origin)?;
    }
    for (it, &origin) in zone.vehicles.iter().zip(&origins.vehicles) {
        checker.stand(&VEHICLE, it.position, it.yaw, origin)?;
    }
    for (it, &origin) in zone.teleporters.iter().zip(&origins.teleporters) {
        it.pads.iter().try_for_each(|pad| checker.stand(&PAD, pad.position, pad.yaw, origin))?;
    }
    pads_are_apart(layout)
}

impl Checker<'_> {
    fn stand(&mut self, needs: &Needs, at: Vec3, yaw: f32, origin: Origin) -> Result<(), Fault> {
        let fault = |problem: &str| {
            self.layout.fault(origin, format!("the {} at {} {problem}", needs.what, shown(at)))
        };
        let half_height = (needs.height - needs.clearance) / 2.0;
        let pose = Pose::from_parts(
            at + Vec3::Y * (needs.height - half_height),
            Quat::from_rotation_y(yaw),
        );
        let body: &dyn SupportMap = match needs.half_length {
            Some(half_length) => {
                &Cuboid::new(Vec3::new(needs.half_width, half_height, half_length))
            }
            None => &Cylinder::new(half_height, needs.half_width),
        };
        let reach = needs.half_width + needs.half_length.unwrap_or(0.0);
        let around = Aabb::new(
            at - Vec3::new(reach, needs.drop, reach),
            at + Vec3::new(reach, needs.height, reach),
        );

        let mut floor: Option<Crossing> = None;
        for index in self.tree.intersect_aabb(&around) {
            let (solid, written, lasts) = self.solids[index as usize];
            self.corners_compared += solid.faces.iter().map(|it| it.corners.len()).sum::<usize>();
            if self.corners_compared > MAX_CORNERS_COMPARED {
                return Err(fault("cannot be checked: too many things are heaped on many solids"));
            }
            let blame = |problem: &str| fault(problem).naming(self.layout.path(written));
            if let Some(line) = crossing(solid, at) {
                if line.top > at.y + MAX_SUNK && line.bottom < at.y + needs.clearance {
                    let top = (line.top * 100.0).round() / 100.0;
                    return Err(blame(&format!("is inside a solid whose top is at y = {top}")));
                }
                let below = (at.y - needs.drop..=at.y + MAX_SUNK).contains(&line.top);
                if lasts && below && floor.as_ref().is_none_or(|it| it.top < line.top) {
                    floor = Some(line);
                }
            }
            if intersect(&pose, &Corners(solid), body) {
                return Err(blame("has no room: it would be partly inside a solid"));
            }
        }
        match floor {
            Some(Crossing { walkable: true, .. }) => Ok(()),
            Some(_) => Err(fault("is on a slope of more than 45 degrees")),
            None => Err(fault(&format!("has no floor within {} m below it", needs.drop))),
        }
    }
}

/// A unit on two pads would not know where to go, and one that spawns on a pad would leave at once.
fn pads_are_apart(layout: &Layout) -> Result<(), Fault> {
    /// The height that [`Pad::holds`] covers. It is more than a pad's width, so pads that overlap
    /// are in neighbouring cells.
    const CELL: f32 = 2.0;
    type Grid = HashMap<IVec3, Vec<(Pad, Origin)>>;
    fn cell(point: Vec3) -> IVec3 {
        (point / CELL).floor().as_ivec3()
    }
    fn near(grid: &Grid, point: Vec3) -> impl Iterator<Item = &(Pad, Origin)> {
        let cells = (0..27).map(move |n| cell(point) + IVec3::new(n % 3, n / 3 % 3, n / 9) - 1);
        cells.filter_map(|it| grid.get(&it)).flatten()
    }

    let Layout { zone, origins, .. } = layout;
    let mut grid = Grid::new();
    for (teleporter, &origin) in zone.teleporters.iter().zip(&origins.teleporters) {
        for pad in teleporter.pads {
            let overlaps = |(other, _): &&(Pad, Origin)| {
                let apart = other.position - pad.position;
                apart.with_y(0.0).length() < 2.0 * Pad::RADIUS && apart.y.abs() < CELL
            };
            if let Some(&(other, written)) = near(&grid, pad.position).find(overlaps) {
                let (this, other) = (shown(pad.position), shown(other.position));
                let message = format!("the pad at {this} overlaps the pad at {other}");
                return Err(layout.fault(origin, message).naming(layout.path(written)));
            }
            grid.entry(cell(pad.position)).or_default().push((pad, origin));
        }
    }
    for (spawn, &origin) in zone.spawns.iter().zip(&origins.spawns) {
        let at = spawn.position;
        if let Some(&(_, written)) = near(&grid, at).find(|(pad, _)| pad.holds(at)) {
            let message = format!("the spawn at {} is on a teleporter's pad", shown(at));
            return Err(layout.fault(origin, message).naming(layout.path(written)));
        }
    }
    Ok(())
}
