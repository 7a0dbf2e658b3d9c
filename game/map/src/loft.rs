//! Makes the faces of a convex solid from the outlines of its two ends.

use glam::{DVec3, Vec3};

use crate::Face;

fn mean(points: &[Vec3]) -> Vec3 {
    (points.iter().map(|it| it.as_dvec3()).sum::<DVec3>() / points.len() as f64).as_vec3()
}

/// Along the normal of an anticlockwise polygon, and twice its area in length.
fn area(corners: &[Vec3]) -> DVec3 {
    let arm = |corner: Vec3| corner.as_dvec3() - corners[0].as_dvec3();
    corners.windows(2).map(|pair| arm(pair[0]).cross(arm(pair[1]))).sum()
}

/// Faces away from `inside`. There is none where the corners have shrunk to a line.
fn face(mut corners: Vec<Vec3>, inside: Vec3) -> Option<Face> {
    corners.dedup();
    let mut normal = area(&corners).try_normalize()?.as_vec3();
    if normal.dot(corners[0] - inside) < 0.0 {
        corners.reverse();
        normal = -normal;
    }
    Some(Face { normal, corners })
}

/// The solid between two rings of as many corners. The far one may be a single point, repeated.
pub(crate) fn loft(near: &[Vec3], far: &[Vec3]) -> Vec<Face> {
    let inside = mean(near).midpoint(mean(far));
    let sides = (0..near.len()).map(|this| {
        let next = (this + 1) % near.len();
        vec![near[this], near[next], far[next], far[this]]
    });
    [near.to_vec(), far.to_vec()]
        .into_iter()
        .chain(sides)
        .filter_map(|it| face(it, inside))
        .collect()
}
