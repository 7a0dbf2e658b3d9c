//! Checks that each spawn, pickup, pad, vehicle and squad stands on a floor, clear of the solids.

use std::cell::Cell;
use std::f32::consts::FRAC_1_SQRT_2;
use std::iter::zip;

use glam::{Quat, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::details::intersection_test_support_map_support_map as intersect;
use parry3d::shape::{Cuboid, Cylinder, SupportMap};

use crate::check::shown;
use crate::error::{Fault, Path};
use crate::layout::{Layout, Origin};
use crate::limits::MAX_CORNERS_COMPARED;
use crate::staging::Staging;
use crate::{DeviceKind, Solid, Zone};

/// How far a thing may be sunk into its floor, so that a slope's height need not be exact.
const MAX_SUNK: f32 = 0.05;

/// The upward part of the normal of the steepest floor: 45 degrees, and a little for rounding.
const LEAST_UPRIGHT: f32 = FRAC_1_SQRT_2 - 0.001;

/// The space that a thing needs, in metres.
pub(crate) struct Needs {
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
/// [`crate::Pad::holds`] reaches half a metre down.
const PAD: Needs = Needs { what: "pad", drop: 0.45, ..SPAWN };
const SQUAD: Needs = Needs { what: "squad", drop: 1.0, ..SPAWN };
/// A player who comes from another zone.
pub(crate) const ARRIVAL: Needs = Needs { what: "player", ..SQUAD };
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

/// A solid that stops things.
struct Obstacle<'a> {
    solid: &'a Solid,
    written: Written<'a>,
    /// A breakable or a door may go, so it is no floor.
    lasts: bool,
}

enum Written<'a> {
    Listed(Origin),
    InDevice(&'a Path),
}

pub(crate) struct Checker<'a> {
    layout: &'a Layout<'a>,
    staging: &'a Staging,
    obstacles: Vec<Obstacle<'a>>,
    tree: Bvh,
    corners_compared: Cell<usize>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(layout: &'a Layout<'a>, staging: &'a Staging) -> Checker<'a> {
        let Layout { zone, origins, .. } = layout;
        let listed =
            |solid, &origin, lasts| Obstacle { solid, written: Written::Listed(origin), lasts };
        let mut obstacles: Vec<_> = zip(&zone.solids, &origins.solids)
            .map(|(it, origin)| listed(it, origin, true))
            .chain(
                zip(&zone.breakables, &origins.breakables)
                    .map(|(it, origin)| listed(&it.solid, origin, false)),
            )
            .collect();
        for (device, path) in &staging.devices {
            if device.kind != DeviceKind::Prop && !device.hidden {
                let lasts = device.kind == DeviceKind::Lift;
                let part = |solid| Obstacle { solid, written: Written::InDevice(path), lasts };
                obstacles.extend(device.solids.iter().map(part));
            }
        }
        obstacles.retain(|it| it.solid.collides);
        let boxes =
            obstacles.iter().map(|it| it.solid.bounds()).map(|(min, max)| Aabb::new(min, max));
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
        Checker { layout, staging, obstacles, tree, corners_compared: Cell::new(0) }
    }

    pub(crate) fn zone(&self) -> &Zone {
        &self.layout.zone
    }

    pub(crate) fn check(&self) -> Result<(), Fault> {
        let Layout { zone, origins, .. } = self.layout;
        let say = |needs: &Needs, at, problem: &str| {
            format!("the {} at {} {problem}", needs.what, shown(at))
        };
        let stand = |needs, at, yaw, origin| {
            self.stand(needs, at, yaw, &|problem| {
                self.layout.fault(origin, say(needs, at, problem))
            })
        };
        for (it, &origin) in zip(&zone.spawns, &origins.spawns) {
            stand(&SPAWN, it.position, it.yaw, origin)?;
        }
        for (it, &origin) in zip(&zone.pickups, &origins.pickups) {
            stand(&PICKUP, it.position, 0.0, origin)?;
        }
        for (it, &origin) in zip(&zone.vehicles, &origins.vehicles) {
            stand(&VEHICLE, it.position, it.yaw, origin)?;
        }
        for (it, &origin) in zip(&zone.teleporters, &origins.teleporters) {
            it.pads.iter().try_for_each(|pad| stand(&PAD, pad.position, pad.yaw, origin))?;
        }
        for (it, path) in &self.staging.squads {
            let (needs, at) = (if it.vehicle.is_some() { &VEHICLE } else { &SQUAD }, it.position);
            self.stand(needs, at, it.yaw, &|problem| path.fault(say(needs, at, problem)))?;
        }
        Ok(())
    }

    /// The lowest place above `from`, up to the height `top`, where a unit can stand.
    pub(crate) fn footing(&self, from: Vec3, top: f32, path: &Path) -> Result<Option<Vec3>, Fault> {
        let from = from - Vec3::Y * ARRIVAL.drop;
        let fault = |problem: &str| path.fault(format!("this exit {problem}"));
        let mut heights: Vec<f32> = (self.near(&Aabb::new(from, from.with_y(top)), &fault)?)
            .into_iter()
            .filter_map(|it| crossing(it.solid, from).map(|line| line.top))
            .filter(|height| (from.y..top).contains(height))
            .collect();
        heights.sort_by(f32::total_cmp);
        let mut places = heights.into_iter().map(|it| from.with_y(it));
        Ok(places.find(|&at| self.stand(&ARRIVAL, at, 0.0, &fault).is_ok()))
    }

    fn near(
        &self,
        around: &Aabb,
        fault: &dyn Fn(&str) -> Fault,
    ) -> Result<Vec<&Obstacle<'a>>, Fault> {
        let counted = |index: u32| {
            let it = &self.obstacles[index as usize];
            let corners: usize = it.solid.faces.iter().map(|it| it.corners.len()).sum();
            self.corners_compared.update(|sum| sum + corners);
            match self.corners_compared.get() {
                0..=MAX_CORNERS_COMPARED => Ok(it),
                _ => Err(fault("cannot be checked: too many things are heaped on many solids")),
            }
        };
        self.tree.intersect_aabb(around).map(counted).collect()
    }

    /// `fault` is given the end of a sentence about the thing.
    pub(crate) fn stand(
        &self,
        needs: &Needs,
        at: Vec3,
        yaw: f32,
        fault: &dyn Fn(&str) -> Fault,
    ) -> Result<(), Fault> {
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
        for &Obstacle { solid, ref written, lasts } in self.near(&around, fault)? {
            let blame = |problem: &str| {
                fault(problem).naming(match *written {
                    Written::Listed(origin) => self.layout.path(origin),
                    Written::InDevice(path) => path.clone(),
                })
            };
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
