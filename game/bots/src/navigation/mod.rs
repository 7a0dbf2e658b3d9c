//! Where walkers and vehicles can go, worked out from a level's solids, and how they get there.

mod carve;
mod course;
mod devices;
mod gait;
mod gauge;
mod ground;
mod leap;
mod linking;
mod mesh;
mod outline;
mod parts;
mod regions;
mod route;
mod search;
mod traveller;

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_map::Exit;
use redoubt_protocol::VehicleKind;
use redoubt_world::Level;

pub(crate) use self::course::Course;
pub use self::course::Progress;
pub use self::gait::Gait;
use self::gauge::Gauge;
pub(crate) use self::mesh::{Mesh, Spot};
use self::route::Route;
use self::search::{Finding, Search};
pub use self::traveller::Traveller;

/// Built once for a zone, and shared by all its bots and actors. It holds only what can be reached
/// from where somebody may start. Breaking things and moving devices do not put it out of date.
pub struct Navigation {
    pub(crate) on_foot: Mesh,
    /// For each kind of vehicle that the zone may have.
    roads: Vec<(VehicleKind, Mesh)>,
}

impl Navigation {
    pub fn new(level: &Level) -> Navigation {
        let (level, zone) = (&level.mended(), level.zone());
        // A script may put anybody, and any vehicle, at a mark.
        let marks = zone.marks.iter().map(|it| it.position);
        let roads = catalog().vehicles().filter_map(|(kind, def)| {
            let spots = zone.vehicles.iter().filter(|it| it.kind == kind).map(|it| it.position);
            let crews =
                zone.squads.iter().filter(|it| it.vehicle == Some(kind)).map(|it| it.position);
            let starts: Vec<Vec3> = spots.chain(crews).chain(marks.clone()).collect();
            (!starts.is_empty())
                .then(|| (kind, linking::mesh(level, Gauge::of_vehicle(def), &starts, &[])))
        });
        let (spawns, squads) =
            (zone.spawns.iter().map(|it| it.position), zone.squads.iter().map(|it| it.position));
        let starts: Vec<Vec3> = spawns.chain(squads).chain(marks.clone()).collect();
        let exits = level.map().zones.iter().flat_map(|it| &it.exits);
        let arrivals: Vec<Exit> =
            exits.filter(|it| it.zone == level.zone_id().0 as usize).copied().collect();
        let on_foot = linking::mesh(level, Gauge::WALKER, &starts, &arrivals);
        Navigation { roads: roads.collect(), on_foot }
    }

    /// Places to stand, `spacing` apart and within `reach` of `from`, that a level path leads to: one
    /// with no jump, drop, pad, lift or closed door. The nearest come first, and those behind a wall
    /// once the way round it is as near. None is in a doorway. They are found as they are asked for.
    pub fn level_ground<'a>(
        &'a self,
        level: &'a Level,
        from: Vec3,
        reach: f32,
        spacing: f32,
    ) -> impl Iterator<Item = Vec3> + 'a {
        let start = self.on_foot.footing(from).into_iter();
        start.flat_map(move |it| self.on_foot.level_ground(level, it, reach, spacing))
    }

    /// What to do, for one whom a lift is carrying.
    pub(crate) fn ride(&self, level: &Level, feet: Vec3) -> Option<Gait> {
        self.on_foot.decks.iter().find(|it| it.carries(level, feet)).map(|it| it.gait(feet))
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
