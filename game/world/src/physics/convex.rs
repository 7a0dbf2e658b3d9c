//! Rays and balls against one solid. Both are exact, where an iterative query's noise in the normal
//! would make a standing unit creep.

use glam::Vec3;
use parry3d::query::PointQuery;
use parry3d::shape::Triangle;
use redoubt_map::Solid;

pub(crate) struct Convex {
    sides: Vec<Side>,
}

struct Side {
    normal: Vec3,
    offset: f32,
    triangles: Vec<Triangle>,
}

/// An overlap, which moving `depth` along `normal` undoes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlap {
    pub normal: Vec3,
    pub depth: f32,
}

#[netfmt::agreed]
impl Side {
    fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

#[netfmt::agreed]
impl Convex {
    pub(crate) fn new(solid: &Solid) -> Convex {
        let sides = solid.faces.iter().map(|face| {
            let first = face.corners[0];
            let fan = face.corners[1..].windows(2).map(|it| Triangle::new(first, it[0], it[1]));
            Side { normal: face.normal, offset: face.normal.dot(first), triangles: fan.collect() }
        });
        Convex { sides: sides.collect() }
    }

    /// Where a ray enters the solid with `shrink` taken off each side, and the normal there.
    /// From inside, both are zero.
    pub(crate) fn ray(
        &self,
        from: Vec3,
        way: Vec3,
        reach: f32,
        shrink: f32,
    ) -> Option<(f32, Vec3)> {
        let (mut enters, mut leaves, mut normal) = (0.0, reach, Vec3::ZERO);
        for side in &self.sides {
            let (height, closing) = (side.height(from) + shrink, -side.normal.dot(way));
            if closing > 0.0 {
                if height / closing > enters {
                    (enters, normal) = (height / closing, side.normal);
                }
            } else if height > 0.0 {
                return None;
            } else if closing < 0.0 {
                leaves = leaves.min(height / closing);
            }
        }
        (enters <= leaves).then_some((enters, normal))
    }

    pub(crate) fn overlap(&self, centre: Vec3, radius: f32) -> Option<Overlap> {
        let heights = self.sides.iter().map(|side| (side, side.height(centre)));
        let (top, height) = heights.max_by(|a, b| a.1.total_cmp(&b.1))?;
        if height >= radius {
            return None;
        }
        let below = centre - top.normal * height;
        if height <= 0.0 || self.sides.iter().all(|side| side.height(below) < 1e-3) {
            return Some(Overlap { normal: top.normal, depth: radius - height });
        }
        // It is off an edge or a corner.
        let facing = self.sides.iter().filter(|side| side.height(centre) > 0.0);
        let away = facing
            .flat_map(|side| &side.triangles)
            .map(|triangle| centre - triangle.project_local_point(centre, true).point)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let depth = radius - away.length();
        (depth > 0.0).then(|| Overlap { normal: away.normalize_or(top.normal), depth })
    }
}
