//! Checks that teleporters' pads keep clear of each other and of spawns.

use std::collections::HashMap;

use glam::{IVec3, Vec3};

use crate::Pad;
use crate::check::shown;
use crate::error::Fault;
use crate::layout::{Layout, Origin};

/// A unit on two pads would not know where to go, and one that spawns on a pad would leave at once.
pub(crate) fn check(layout: &Layout) -> Result<(), Fault> {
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
