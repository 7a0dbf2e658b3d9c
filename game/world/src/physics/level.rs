//! The loaded part of a map, as something to run into and shoot at.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::Ray;
use redoubt_map::{BreakableKind, DeviceKind, Map, Material, Zone};
use redoubt_protocol::{BreakableId, DeviceId, ZoneId};

use super::convex::{Convex, Overlap};
use super::devices::Placing;

/// How far under the lowest solid a thing has fallen out of the world.
const DROP_TO_OBLIVION: f32 = 20.0;

/// A clone shares the geometry, and has its own record of what is broken and where the devices are.
#[derive(Clone)]
pub struct Level {
    pub(super) map: Arc<Map>,
    pub(super) zone: usize,
    pub(super) geometry: Arc<Geometry>,
    broken: Vec<bool>,
    pub(super) placings: Vec<Placing>,
    /// The time that the devices are placed for.
    pub(super) ticks: f64,
}

pub(super) struct Geometry {
    pub(super) device_bounds: Vec<(Vec3, Vec3)>,
    pieces: Vec<Piece>,
    tree: Bvh,
    bounds: Aabb,
}

struct Piece {
    shape: Convex,
    material: Material,
    breakable: Option<(BreakableId, BreakableKind)>,
    /// The tree has it over all of its travel.
    device: Option<DeviceId>,
}

/// What a ray stands for, which decides what stops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// A unit or a vehicle, which everything stops.
    Body,
    /// A shot, a missile or a look. It passes through glass and invisible walls.
    Shot,
}

/// Where a ray meets the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub distance: f32,
    pub point: Vec3,
    /// Zero if the ray began inside a solid.
    pub normal: Vec3,
    pub material: Material,
    pub breakable: Option<BreakableId>,
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Level({:?})", self.map.title)
    }
}

impl Piece {
    fn is_glass(&self) -> bool {
        matches!(self.breakable, Some((_, BreakableKind::Glass)))
    }
}

impl Level {
    /// The map's first zone, which a multiplayer game never leaves.
    pub fn new(map: Arc<Map>) -> Level {
        Level::build(map, 0)
    }

    /// With nothing broken and no device moved. None if the map has no such zone.
    #[netfmt::agreed]
    pub fn of_zone(map: Arc<Map>, zone: ZoneId) -> Option<Level> {
        let index = usize::try_from(zone.0).ok().filter(|&it| it < map.zones.len())?;
        Some(Level::build(map, index))
    }

    fn build(map: Arc<Map>, index: usize) -> Level {
        let zone = &map.zones[index];
        let fixed = zone.solids.iter().filter(|it| it.collides).map(|solid| (solid, None, None));
        let breakables = (0..).map(BreakableId).zip(&zone.breakables);
        let breakables = breakables.map(|(id, it)| (&it.solid, Some((id, it.kind)), None));
        let devices = (0..=u8::MAX).map(DeviceId).zip(&zone.devices);
        let moving = devices.filter(|it| it.1.kind != DeviceKind::Prop).flat_map(|(id, it)| {
            it.solids
                .iter()
                .filter(|it| it.collides)
                .map(move |solid| (solid, None, Some((id, it.travel))))
        });
        let (pieces, boxes): (Vec<Piece>, Vec<Aabb>) = (fixed.chain(breakables).chain(moving))
            .map(|(solid, breakable, device)| {
                let ((min, max), travel) = (solid.bounds(), device.map_or(Vec3::ZERO, |it| it.1));
                let (shape, device) = (Convex::new(solid), device.map(|it| it.0));
                let piece = Piece { shape, material: solid.material, breakable, device };
                (piece, Aabb::new(min.min(min + travel), max.max(max + travel)))
            })
            .unzip();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        let device_bounds = zone.devices.iter().map(|it| it.bounds()).collect();
        let geometry = Arc::new(Geometry { device_bounds, pieces, bounds: tree.root_aabb(), tree });
        let broken = vec![false; zone.breakables.len()];
        let placings = zone.devices.iter().map(Placing::at_first).collect();
        Level { map, zone: index, geometry, broken, placings, ticks: 0.0 }
    }

    /// The same zone as it is at first.
    pub fn mended(&self) -> Level {
        let placings = self.zone().devices.iter().map(Placing::at_first).collect();
        Level { broken: vec![false; self.broken.len()], placings, ticks: 0.0, ..self.clone() }
    }

    pub fn zone_id(&self) -> ZoneId {
        ZoneId(self.zone as u32)
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn zone(&self) -> &Zone {
        &self.map.zones[self.zone]
    }

    /// The least and greatest corner of the box around all that collides.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        (self.geometry.bounds.mins, self.geometry.bounds.maxs)
    }

    pub fn is_lost(&self, point: Vec3) -> bool {
        point.y < self.geometry.bounds.mins.y - DROP_TO_OBLIVION
            || point.abs().max_element() >= redoubt_protocol::WORLD_EDGE
    }

    pub fn is_broken(&self, id: BreakableId) -> bool {
        self.broken.get(usize::from(id.0)).is_some_and(|&it| it)
    }

    pub fn broken(&self) -> impl Iterator<Item = BreakableId> {
        (0..).map(BreakableId).zip(&self.broken).filter(|it| *it.1).map(|it| it.0)
    }

    /// Returns whether it was there to break.
    #[netfmt::agreed]
    pub fn shatter(&mut self, id: BreakableId) -> bool {
        self.broken.get_mut(usize::from(id.0)).is_some_and(|it| !std::mem::replace(it, true))
    }
}

#[netfmt::agreed]
impl Level {
    fn standing(&self, index: u32) -> Option<&Piece> {
        let piece = &self.geometry.pieces[index as usize];
        let is_hidden =
            piece.device.is_some_and(|id| self.placings[usize::from(id.0)].state.hidden);
        (!is_hidden && piece.breakable.is_none_or(|(id, _)| !self.is_broken(id))).then_some(piece)
    }

    /// How far a device has moved.
    pub(super) fn shift_of(&self, id: DeviceId) -> Vec3 {
        let index = usize::from(id.0);
        self.zone().devices[index].travel * self.placings[index].share
    }

    /// A point as a piece's shape has it.
    fn beside(&self, piece: &Piece, point: Vec3) -> Vec3 {
        piece.device.map_or(point, |id| point - self.shift_of(id))
    }

    fn cast(&self, ray: &Ray, reach: f32, probe: Probe, shrink: f32) -> Option<Surface> {
        let meet = |index: u32, reach: f32| {
            let piece = self.standing(index)?;
            if probe == Probe::Shot && (piece.material == Material::Invisible || piece.is_glass()) {
                return None;
            }
            let (distance, normal) =
                piece.shape.ray(self.beside(piece, ray.origin), ray.dir, reach, shrink)?;
            let (point, breakable) = (ray.point_at(distance), piece.breakable.map(|it| it.0));
            Some(Surface { distance, point, normal, material: piece.material, breakable })
        };
        let nearest = |index, reach| Some(meet(index, reach)?.distance);
        meet(self.geometry.tree.cast_ray(ray, reach, nearest)?.0, reach)
    }

    /// The first surface within `reach` along the unit vector `way`.
    pub fn ray(&self, from: Vec3, way: Vec3, reach: f32, probe: Probe) -> Option<Surface> {
        self.cast(&Ray::new(from, way), reach, probe, 0.0)
    }

    /// Whether a shot gets from one point to the other, if it may cut `graze` metres into solids.
    pub fn is_clear(&self, from: Vec3, to: Vec3, graze: f32) -> bool {
        let (way, reach) = (to - from).normalize_and_length();
        self.cast(&Ray::new(from, way), reach, Probe::Shot, graze).is_none()
    }

    /// The panes that a shot goes through, and where.
    pub(crate) fn panes(&self, from: Vec3, way: Vec3, reach: f32) -> Vec<(BreakableId, Vec3)> {
        let ray = Ray::new(from, way);
        let along = self.geometry.tree.leaves(|node| node.cast_ray(&ray, reach) <= reach);
        along
            .filter_map(|index| {
                let piece = self.standing(index).filter(|piece| piece.is_glass())?;
                let (distance, _) = piece.shape.ray(from, way, reach, 0.0)?;
                Some((piece.breakable?.0, ray.point_at(distance)))
            })
            .collect()
    }

    /// Moves a ball out of each solid that it is in, and tells `met` of each. That returns the move
    /// to make, which is usually the overlap's normal times its depth.
    pub(crate) fn expel(
        &self,
        centre: Vec3,
        radius: f32,
        mut met: impl FnMut(Overlap) -> Vec3,
    ) -> Vec3 {
        let around = Aabb::from_half_extents(centre, Vec3::splat(radius));
        let mut moved = Vec3::ZERO;
        for piece in self.geometry.tree.intersect_aabb(&around).filter_map(|it| self.standing(it)) {
            if let Some(overlap) = piece.shape.overlap(self.beside(piece, centre + moved), radius) {
                moved += met(overlap);
            }
        }
        moved
    }

    /// Whether a ball here touches nothing.
    pub fn has_room(&self, centre: Vec3, radius: f32) -> bool {
        let mut free = true;
        self.expel(centre, radius, |_| {
            free = false;
            Vec3::ZERO
        });
        free
    }
}
