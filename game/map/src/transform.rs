//! Where a copy of a piece goes: moved, turned, scaled or mirrored, and perhaps with teams swapped.

use glam::{Affine3A, Mat3, Vec3};

use crate::Face;
use crate::file::Symmetry;

#[derive(Clone, Copy)]
pub(crate) struct Transform {
    affine: Affine3A,
    /// What it makes of a facing of zero, in degrees. Kept apart so that facings stay exact.
    turn: f32,
    mirrored: bool,
    pub swaps_teams: bool,
}

/// The sine and cosine, exact at right angles so that turned walls still meet.
pub(crate) fn sin_cos(degrees: f32) -> (f32, f32) {
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    if degrees % 90.0 == 0.0 {
        (sin.round() as f32, cos.round() as f32)
    } else {
        (sin as f32, cos as f32)
    }
}

impl Transform {
    pub(crate) const NONE: Transform =
        Transform { affine: Affine3A::IDENTITY, turn: 0.0, mirrored: false, swaps_teams: false };

    pub(crate) fn moving(offset: Vec3) -> Transform {
        Transform { affine: Affine3A::from_translation(offset), ..Transform::NONE }
    }

    /// To the left, about Y.
    pub(crate) fn turning(degrees: f32) -> Transform {
        let (sin, cos) = sin_cos(degrees);
        let matrix = Mat3::from_cols(Vec3::new(cos, 0.0, -sin), Vec3::Y, Vec3::new(sin, 0.0, cos));
        Transform { affine: Affine3A::from_mat3(matrix), turn: degrees, ..Transform::NONE }
    }

    /// X and Z may be negative, and Y may not.
    pub(crate) fn scaling(scale: Vec3) -> Transform {
        Transform {
            affine: Affine3A::from_scale(scale),
            turn: if scale.z < 0.0 { 180.0 } else { 0.0 },
            mirrored: (scale.x < 0.0) != (scale.z < 0.0),
            swaps_teams: false,
        }
    }

    pub(crate) fn of(symmetry: Symmetry) -> Transform {
        Transform::scaling(match symmetry {
            Symmetry::MirrorX => Vec3::new(-1.0, 1.0, 1.0),
            Symmetry::MirrorZ => Vec3::new(1.0, 1.0, -1.0),
            Symmetry::HalfTurn => Vec3::new(-1.0, 1.0, -1.0),
        })
    }

    pub(crate) fn then(self, outer: Transform) -> Transform {
        Transform {
            affine: outer.affine * self.affine,
            turn: outer.facing(self.turn),
            mirrored: self.mirrored != outer.mirrored,
            swaps_teams: self.swaps_teams != outer.swaps_teams,
        }
    }

    pub(crate) fn point(&self, point: Vec3) -> Vec3 {
        self.affine.transform_point3(point)
    }

    fn facing(&self, degrees: f32) -> f32 {
        self.turn + if self.mirrored { -degrees } else { degrees }
    }

    /// In radians, above -π and up to π.
    pub(crate) fn yaw(&self, degrees: f32) -> f32 {
        (180.0 - (180.0 - self.facing(degrees)).rem_euclid(360.0)).to_radians()
    }

    pub(crate) fn faces(&self, faces: &[Face]) -> Vec<Face> {
        let for_normals = self.affine.matrix3.inverse().transpose();
        let moved = |face: &Face| {
            let mut corners: Vec<Vec3> = face.corners.iter().map(|&it| self.point(it)).collect();
            if self.mirrored {
                corners.reverse();
            }
            Face { normal: for_normals.mul_vec3(face.normal).normalize_or_zero(), corners }
        };
        faces.iter().map(moved).collect()
    }
}
