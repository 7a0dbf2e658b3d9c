//! The level's visible solids, arranged to be searched and to have rays and distances measured.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use redoubt_map::{Device, Material, Solid, Zone};
use redoubt_protocol::BreakableId;

use crate::colour::paint;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub(crate) normal: Vec3,
    offset: f32,
}

impl Plane {
    pub(crate) fn through(point: Vec3, normal: Vec3) -> Plane {
        Plane { normal, offset: normal.dot(point) }
    }

    pub(crate) fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// Cuts off the part of a convex polygon that is above the plane.
    pub(super) fn clip(&self, polygon: &mut Vec<Vec3>) {
        if polygon.iter().all(|&it| self.height(it) <= 0.0) {
            return;
        }
        let count = polygon.len();
        for index in 0..count {
            let (from, to) = (polygon[index], polygon[(index + 1) % count]);
            let (start, end) = (self.height(from), self.height(to));
            if start <= 0.0 {
                polygon.push(from);
            }
            if (start <= 0.0) != (end <= 0.0) {
                polygon.push(from.lerp(to, start / (start - end)));
            }
        }
        polygon.drain(..count);
    }
}

pub(super) struct Block {
    pub(super) min: Vec3,
    pub(super) max: Vec3,
    /// Those of its faces that are not sides of its bounds. Most blocks have none.
    slants: Vec<Plane>,
    pub(super) material: Material,
    pub(super) tint: Vec3,
    pub(super) breakable: Option<BreakableId>,
}

impl Block {
    fn new(solid: &Solid, breakable: Option<BreakableId>) -> Block {
        let (min, max) = solid.bounds();
        let slants = (solid.faces.iter())
            .filter(|face| face.normal.abs().max_element() < 0.999_999)
            .filter_map(|face| Some(Plane::through(*face.corners.first()?, face.normal)))
            .collect();
        Block { min, max, slants, material: solid.material, tint: paint(solid.tint), breakable }
    }

    /// What can break would leave its shadow behind, and a lamp is often inside what glows.
    pub(super) fn casts_shadow(&self) -> bool {
        self.breakable.is_none() && !matches!(self.material, Material::Glass | Material::Glow)
    }

    /// It glows, and is small enough to have a halo, which is round and does not suit a strip.
    pub(super) fn is_fitting(&self) -> bool {
        const LARGEST: f32 = 2.5;
        self.material == Material::Glow && (self.max - self.min).max_element() < LARGEST
    }

    /// Zero inside it, and never more than the truth.
    pub(super) fn distance(&self, point: Vec3) -> f32 {
        let from_bounds = (self.min - point).max(point - self.max).max(Vec3::ZERO).length();
        self.slants.iter().fold(from_bounds, |most, it| most.max(it.height(point)))
    }

    /// Whether the line from `from` to `from + span` meets it, once it has grown by `margin`.
    pub(super) fn stops(&self, from: Vec3, span: Vec3, margin: f32) -> bool {
        let Some((mut enter, mut leave)) = cross(self.min - margin, self.max + margin, from, span)
        else {
            return false;
        };
        for plane in &self.slants {
            let (height, climb) = (plane.height(from) - margin, plane.normal.dot(span));
            if climb < 0.0 {
                enter = enter.max(-height / climb);
            } else if height > 0.0 {
                return false;
            } else if climb > 0.0 {
                leave = leave.min(-height / climb);
            }
        }
        enter < leave
    }
}

/// The shares of a line at which it enters and leaves a box.
fn cross(min: Vec3, max: Vec3, from: Vec3, span: Vec3) -> Option<(f32, f32)> {
    let [min, max, from, span] = [min, max, from, span].map(glam::Vec3A::from);
    let (a, b) = ((min - from) / span, (max - from) / span);
    let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
    (enter < leave && min.cmplt(max).all()).then_some((enter, leave))
}

/// Those of devices come last. They move, so no search finds them.
pub(super) struct Blocks {
    all: Vec<Block>,
    tree: Bvh,
}

/// In the order of [`Blocks`]' indices.
pub(super) fn visible_solids(zone: &Zone) -> impl Iterator<Item = (&Solid, Option<BreakableId>)> {
    let breakables = (0..=u16::MAX).map(BreakableId).zip(&zone.breakables);
    (zone.solids.iter().map(|solid| (solid, None)))
        .chain(breakables.map(|(id, it)| (&it.solid, Some(id))))
        .filter(|(solid, _)| solid.material != Material::Invisible)
}

pub(super) fn visible_parts(device: &Device) -> impl Iterator<Item = &Solid> {
    device.solids.iter().filter(|it| it.material != Material::Invisible)
}

impl Blocks {
    pub(super) fn new(zone: &Zone) -> Blocks {
        let mut all: Vec<_> =
            visible_solids(zone).map(|(solid, id)| Block::new(solid, id)).collect();
        let boxes: Vec<_> = all.iter().map(|it| Aabb::new(it.min, it.max)).collect();
        all.extend(zone.devices.iter().flat_map(visible_parts).map(|it| Block::new(it, None)));
        Blocks { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), all }
    }

    pub(super) fn get(&self, index: usize) -> &Block {
        &self.all[index]
    }

    /// Those whose bounds pass a test, which must also pass any box around such bounds.
    pub(super) fn search(
        &self,
        wanted: impl Fn(Vec3, Vec3) -> bool,
    ) -> impl Iterator<Item = (usize, &Block)> {
        let found = self.tree.leaves(move |node| wanted(node.mins(), node.maxs()));
        found.map(|index| (index as usize, self.get(index as usize)))
    }

    pub(super) fn touching(&self, low: Vec3, high: Vec3) -> impl Iterator<Item = (usize, &Block)> {
        self.search(move |min, max| min.cmple(high).all() && max.cmpge(low).all())
    }

    /// Those that cast a shadow, and whose bounds come within `margin` of a line.
    pub(super) fn along(
        &self,
        from: Vec3,
        span: Vec3,
        margin: f32,
    ) -> impl Iterator<Item = &Block> {
        self.search(move |min, max| cross(min - margin, max + margin, from, span).is_some())
            .map(|(_, block)| block)
            .filter(|block| block.casts_shadow())
    }

    pub(super) fn is_clear(&self, from: Vec3, span: Vec3) -> bool {
        !self.along(from, span, 0.0).any(|block| block.stops(from, span, 0.0))
    }
}
