//! Puts a soldier together from where its trunk, hands and feet are.

use glam::{Affine3A, Mat3, Quat, Vec3};
use redoubt_content::catalog;
use redoubt_protocol::{Skin, Team};

use crate::colour::{brightness, hex};
use crate::models::soldier::{FOREARM, SHIN, THIGH, UPPER_ARM};
use crate::models::{Limb, Model};
use crate::picture::{Coat, Picture, SubjectId};

/// The right ones, from the waist.
pub(super) const SHOULDER: Vec3 = Vec3::new(0.26, 0.46, 0.0);
pub(super) const HIP: Vec3 = Vec3::new(0.11, -0.03, 0.0);
const NECK: Vec3 = Vec3::new(0.0, 0.56, -0.01);

/// Left and right.
pub(super) const SIDES: [Vec3; 2] = [Vec3::new(-1.0, 1.0, 1.0), Vec3::ONE];

/// All in the map's space.
pub(super) struct Pose {
    pub(super) waist: Vec3,
    pub(super) hips: Quat,
    pub(super) chest: Quat,
    pub(super) head: Quat,
    pub(super) hands: [Vec3; 2],
    pub(super) ankles: [Vec3; 2],
    /// The ways that the elbows and knees point.
    pub(super) elbows: [Vec3; 2],
    pub(super) knees: [Vec3; 2],
    pub(super) boots: [Quat; 2],
}

pub(super) fn team_colour(team: Team) -> Vec3 {
    hex(match team {
        Team::Red => 0xd8342c,
        Team::Blue => 0x2f6fe4,
    })
}

pub(super) fn uniform(skin: Skin, team: Option<Team>) -> Coat {
    let skin = Vec3::from(catalog().skin(skin).colour);
    let contrast = hex(if brightness(skin) > 0.6 { 0x4a5260 } else { 0xdcdcd0 });
    let (main, trim) = team.map_or((skin, contrast), |team| (team_colour(team), skin));
    Coat { main, trim, ..Coat::default() }
}

pub(super) fn placed(rotation: Quat, at: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(rotation, at)
}

/// Two bones that reach from a root towards a goal and bend towards `bend`, and where they end.
pub(super) fn reach(root: Vec3, goal: Vec3, bend: Vec3, [a, b]: [f32; 2]) -> ([Affine3A; 2], Vec3) {
    let way = (goal - root).normalize_or(Vec3::NEG_Y);
    let length = root.distance(goal).clamp(0.1, (a + b) * 0.999);
    let out = bend.reject_from_normalized(way).normalize_or(way.any_orthonormal_vector());
    let along = (a * a - b * b + length * length) / (2.0 * length);
    let joint = root + way * along + out * (a * a - along * along).max(0.0).sqrt();
    let (end, hinge) = (root + way * length, way.cross(out));
    let bone = |from: Vec3, to: Vec3| {
        let up = (from - to).normalize_or(Vec3::Y);
        Affine3A::from_mat3_translation(Mat3::from_cols(hinge, up, hinge.cross(up)), from)
    };
    ([bone(root, joint), bone(joint, end)], end)
}

impl Pose {
    pub(super) fn draw(&self, subject: SubjectId, picture: &mut Picture) {
        let mut part = |limb, place| picture.part(subject, Model::Limb(limb), place);
        part(Limb::Hips, placed(self.hips, self.waist));
        part(Limb::Chest, placed(self.chest, self.waist));
        part(Limb::Head, placed(self.head, self.waist + self.chest * NECK));
        for (side, mirror) in SIDES.into_iter().enumerate() {
            let shoulder = self.waist + self.chest * (SHOULDER * mirror);
            let (arm, _) =
                reach(shoulder, self.hands[side], self.elbows[side], [UPPER_ARM, FOREARM]);
            part(Limb::UpperArm, arm[0]);
            part(Limb::Forearm, arm[1]);
            let hip = self.waist + self.hips * (HIP * mirror);
            let (leg, ankle) = reach(hip, self.ankles[side], self.knees[side], [THIGH, SHIN]);
            part(Limb::Thigh, leg[0]);
            part(Limb::Shin, leg[1]);
            part(Limb::Boot, placed(self.boots[side], ankle));
        }
    }
}
