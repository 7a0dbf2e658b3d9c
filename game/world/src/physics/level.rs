//! The loaded part of a map, as something to run into and shoot at.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::Ray;
use redoubt_map::{BreakableKind, Map, Material, Zone};
use redoubt_protocol::BreakableId;

use super::convex::{Convex, Overlap};

/// How far under the lowest solid a thing has fallen out of the world.
const DROP_TO_OBLIVION: f32 = 20.0;

/// A clone shares the geometry, and has its own record of what is broken.
#[derive(Clone)]
pub struct Level {
    map: Arc<Map>,
    geometry: Arc<Geometry>,
    broken: Vec<bool>,
}

struct Geometry {
    pieces: Vec<Piece>,
    tree: Bvh,
    bounds: Aabb,
}

struct Piece {
    shape: Convex,
    material: Material,
    breakable: Option<(BreakableId, BreakableKind)>,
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
        let zone = &map.zones[0];
        let fixed = zone.solids.iter().filter(|it| it.collides).map(|solid| (solid, None));
        let breakables = (0..).map(BreakableId).zip(&zone.breakables);
        let all = fixed.chain(breakables.map(|(id, it)| (&it.solid, Some((id, it.kind)))));
        let (pieces, boxes): (Vec<Piece>, Vec<Aabb>) = all
            .map(|(solid, breakable)| {
                let (min, max) = solid.bounds();
                let piece =
                    Piece { shape: Convex::new(solid), material: solid.material, breakable };
                (piece, Aabb::new(min, max))
            })
            .unzip();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        let bounds = tree.root_aabb();
        let broken = vec![false; zone.breakables.len()];
        Level { map, geometry: Arc::new(Geometry { pieces, tree, bounds }), broken }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn zone(&self) -> &Zone {
        &self.map.zones[0]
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
    pub fn shatter(&mut self, id: BreakableId) -> bool {
        self.broken.get_mut(usize::from(id.0)).is_some_and(|it| !std::mem::replace(it, true))
    }
}

#[netfmt::agreed]
impl Level {
    fn standing(&self, index: u32) -> Option<&Piece> {
        let piece = &self.geometry.pieces[index as usize];
        piece.breakable.is_none_or(|(id, _)| !self.is_broken(id)).then_some(piece)
    }

    fn cast(&self, ray: &Ray, reach: f32, probe: Probe, shrink: f32) -> Option<Surface> {
        let meet = |index: u32, reach: f32| {
            let piece = self.standing(index)?;
            if probe == Probe::Shot && (piece.material == Material::Invisible || piece.is_glass()) {
                return None;
            }
            let (distance, normal) = piece.shape.ray(ray.origin, ray.dir, reach, shrink)?;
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
    pub fn panes(&self, from: Vec3, way: Vec3, reach: f32) -> Vec<(BreakableId, Vec3)> {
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
    pub fn expel(&self, centre: Vec3, radius: f32, mut met: impl FnMut(Overlap) -> Vec3) -> Vec3 {
        let around = Aabb::from_half_extents(centre, Vec3::splat(radius));
        let mut moved = Vec3::ZERO;
        for piece in self.geometry.tree.intersect_aabb(&around).filter_map(|it| self.standing(it)) {
            if let Some(overlap) = piece.shape.overlap(centre + moved, radius) {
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
