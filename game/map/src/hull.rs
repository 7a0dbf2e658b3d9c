//! Wraps points in their convex hull, a face at a time.
//!
//! It works in whole millimetres, which makes every comparison exact. Written points often share a
//! plane, and for some of those parry's hull is not convex.

use std::collections::HashSet;

use glam::{I64Vec3, Vec3};

use crate::Face;
use crate::limits::MIN_THICKNESS;

const MILLIMETRES: f64 = 1000.0;

/// Points within `MAX_NUMBER` of zero have cross products that fit an `i64`, and no more.
fn dot(a: I64Vec3, b: I64Vec3) -> i128 {
    (0..3).map(|axis| i128::from(a[axis]) * i128::from(b[axis])).sum()
}

/// The least convex solid around one or more points. There is none if they lie in one plane.
pub(crate) fn hull(points: &[Vec3]) -> Option<Vec<Face>> {
    if !has_volume(points) {
        return None;
    }
    let mut points: Vec<I64Vec3> =
        points.iter().map(|it| (it.as_dvec3() * MILLIMETRES).round().as_i64vec3()).collect();
    points.sort_by_key(I64Vec3::to_array);
    points.dedup();

    // The line along Z through the least point is outside the rest, so it leads to a first edge.
    let (_, rim) = wrap(&points, points[0], points[0] + I64Vec3::Z)?;
    let mut edges = vec![(*rim.first()?, *rim.get(1)?)];
    let (mut faces, mut done) = (Vec::new(), HashSet::new());
    while let Some((from, to)) = edges.pop() {
        if !done.insert((from, to)) {
            continue;
        }
        let (normal, rim) = wrap(&points, from, to)?;
        for (&this, &next) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            done.insert((this, next));
            edges.push((next, this));
        }
        let corners = rim.iter().map(|it| (it.as_dvec3() / MILLIMETRES).as_vec3()).collect();
        faces.push(Face { normal: normal.as_dvec3().normalize().as_vec3(), corners });
    }
    Some(faces)
}

/// Swings a plane about an edge until no point is outside it. Gives its normal, and the outline
/// of the points that it touches.
fn wrap(points: &[I64Vec3], from: I64Vec3, to: I64Vec3) -> Option<(I64Vec3, Vec<I64Vec3>)> {
    let mut normal = I64Vec3::ZERO;
    for &point in points {
        if normal == I64Vec3::ZERO || dot(normal, point - from) > 0 {
            normal = (to - from).cross(point - from);
        }
    }
    let touched = points.iter().copied().filter(|&it| dot(normal, it - from) == 0).collect();
    (normal != I64Vec3::ZERO).then(|| (normal, outline(touched, normal)))
}

/// The corners around sorted points in a plane, anticlockwise. This is Andrew's monotone chain.
fn outline(mut points: Vec<I64Vec3>, normal: I64Vec3) -> Vec<I64Vec3> {
    let mut rim = Vec::new();
    for _ in 0..2 {
        let mut side: Vec<I64Vec3> = Vec::new();
        for &point in &points {
            while let [.., a, b] = side[..]
                && dot((b - a).cross(point - a), normal.signum()) <= 0
            {
                side.pop();
            }
            side.push(point);
        }
        side.pop();
        rim.extend(side);
        points.reverse();
    }
    rim
}

/// Whether the furthest point from a point, then from their line, then from their plane, is far.
fn has_volume(points: &[Vec3]) -> bool {
    let mut offsets: Vec<Vec3> = points.iter().map(|&it| it - points[0]).collect();
    (0..3).all(|_| {
        let further = |a: Vec3, &b: &Vec3| if b.length() > a.length() { b } else { a };
        let furthest = offsets.iter().fold(Vec3::ZERO, further);
        let direction = furthest.normalize_or_zero();
        offsets.iter_mut().for_each(|it| *it -= direction * direction.dot(*it));
        furthest.length() >= MIN_THICKNESS
    })
}
