//! Where walkers and vehicles can go, worked out from a level's solids, and how they get there.

mod carve;
mod course;
mod gauge;
mod leap;
mod linking;
mod mesh;
mod outline;
mod regions;
mod route;
mod search;
mod traveller;

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::VehicleKind;
use redoubt_world::Level;

pub(crate) use self::course::Course;
pub use self::course::Progress;
use self::gauge::Gauge;
pub(crate) use self::mesh::{Mesh, Spot};
use self::route::Route;
use self::search::{Finding, Search};
pub use self::traveller::{Gait, Traveller};

/// Built once for a map, and shared by all its bots. It holds only what can be reached from a spawn
/// or a vehicle's spot. Breaking things does not put it out of date.
pub struct Navigation {
    pub(crate) on_foot: Mesh,
    /// For each kind of vehicle that the map has.
    roads: Vec<(VehicleKind, Mesh)>,
}

impl Navigation {
    pub fn new(level: &Level) -> Navigation {
        let mended = level.broken().next().map(|_| level.mended());
        let level = mended.as_ref().unwrap_or(level);
        let zone = level.zone();
        let spawns: Vec<Vec3> = zone.spawns.iter().map(|it| it.position).collect();
        let roads = catalog().vehicles().filter_map(|(kind, def)| {
            let spots = zone.vehicles.iter().filter(|it| it.kind == kind);
            let spots: Vec<Vec3> = spots.map(|it| it.position).collect();
            (!spots.is_empty())
                .then(|| (kind, linking::mesh(level, Gauge::of_vehicle(def), &spots)))
        });
        Navigation { roads: roads.collect(), on_foot: linking::mesh(level, Gauge::WALKER, &spawns) }
    }

    /// The points that a walker would head for in turn, or a vehicle if one is named.
    /// It does the whole search at once; a [`Traveller`] spreads that over several ticks.
    pub fn path(
        &self,
        level: &Level,
        vehicle: Option<VehicleKind>,
        from: Vec3,
        to: Vec3,
    ) -> Option<Vec<Vec3>> {
        let mesh = vehicle.map_or(Some(&self.on_foot), |kind| self.roads(kind))?;
        let (from, to) = (mesh.footing(from)?, mesh.destination(to)?);
        let Finding::Way(way) = Search::new(mesh, from, to).advance(mesh, level, usize::MAX) else {
            return None;
        };
        let route = Route::new(mesh, level, from, &way, to);
        Some(route.waypoints.iter().rev().map(|it| it.point).collect())
    }

    pub(crate) fn roads(&self, kind: VehicleKind) -> Option<&Mesh> {
        self.roads.iter().find(|it| it.0 == kind).map(|it| &it.1)
    }

    /// Whether a walker can make this move without meeting a wall, an edge or a pad.
    pub(crate) fn has_room(&self, level: &Level, feet: Vec3, step: Vec3) -> bool {
        self.on_foot.footing(feet).is_some_and(|here| {
            let end = self.on_foot.trace(level, here, here.point + step).point;
            (end - here.point - step).with_y(0.0).length() < 0.05
        })
    }
}
