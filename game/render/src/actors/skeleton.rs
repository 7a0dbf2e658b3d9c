//! Puts a figure together from where its trunk, hands and feet are.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::outfit::Outfit;
use crate::models::{ANKLE_HEIGHT, Build, Gun, Limb, Make, Model, Thing};
use crate::picture::{Picture, SubjectId};

/// Left and right.
pub(super) const SIDES: [Vec3; 2] = [Vec3::new(-1.0, 1.0, 1.0), Vec3::ONE];

/// All in the map's space.
#[derive(Clone, Copy)]
pub(super) struct Posture {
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
    /// Of the grip, if it holds one.
    pub(super) weapon: Affine3A,
}

/// A figure that is in sight.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) subject: SubjectId,
    pub(super) form: Form,
}

/// How much of a figure is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Jointed,
    /// One piece, with sticks for its limbs and weapon.
    Outline,
    /// That piece and its legs.
    Armless,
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

impl Posture {
    pub(super) fn blend(&self, to: &Posture, share: f32) -> Posture {
        let pair = |from: [Vec3; 2], to: [Vec3; 2]| [0, 1].map(|it| from[it].lerp(to[it], share));
        let turn = |it: &Posture| Quat::from_mat3a(&it.weapon.matrix3).normalize();
        let grip = self.weapon.translation.lerp(to.weapon.translation, share);
        Posture {
            waist: self.waist.lerp(to.waist, share),
            hips: self.hips.slerp(to.hips, share),
            chest: self.chest.slerp(to.chest, share),
            head: self.head.slerp(to.head, share),
            hands: pair(self.hands, to.hands),
            ankles: pair(self.ankles, to.ankles),
            elbows: pair(self.elbows, to.elbows),
            knees: pair(self.knees, to.knees),
            boots: [0, 1].map(|it| self.boots[it].slerp(to.boots[it], share)),
            weapon: placed(turn(self).slerp(turn(to), share), grip.into()),
        }
    }

    pub(super) fn head(&self, build: &Build) -> Affine3A {
        placed(self.head, self.waist + self.chest * build.neck)
    }

    /// A shoulder and a hip.
    fn roots(&self, build: &Build, side: usize) -> [Vec3; 2] {
        [(self.chest, build.shoulder), (self.hips, build.hip)]
            .map(|(turn, at)| self.waist + turn * (at * SIDES[side]))
    }

    pub(super) fn draw(
        &self,
        outfit: Outfit,
        gun: Option<Gun>,
        seen: Sighting,
        picture: &mut Picture,
    ) {
        let mut part = |model, place| picture.part(seen.subject, model, place);
        match seen.form {
            Form::Jointed => {
                self.draw_jointed(outfit, |limb, place| part(Model::Limb(outfit.make, limb), place))
            }
            form => self.draw_outline(outfit.make, form, &mut part),
        }
        match (gun, seen.form) {
            (Some(gun), Form::Jointed) => part(Model::Gun(gun), self.weapon),
            (Some(_), Form::Outline) => part(Model::Thing(Thing::Stub), self.weapon),
            _ => {}
        }
    }

    fn draw_jointed(&self, outfit: Outfit, mut part: impl FnMut(Limb, Affine3A)) {
        let build = outfit.make.build();
        let (chest, head) = (placed(self.chest, self.waist), self.head(build));
        part(Limb::Hips, placed(self.hips, self.waist));
        part(Limb::Chest, chest);
        part(Limb::Head, head);
        let extras = [
            (outfit.lantern, Limb::Lantern, chest),
            (outfit.rank >= 2, Limb::Crest, head),
            (outfit.rank >= 3, Limb::Regalia, chest),
        ];
        extras.into_iter().filter(|it| it.0).for_each(|(_, limb, place)| part(limb, place));
        for side in 0..2 {
            let [shoulder, hip] = self.roots(build, side);
            let (arm, _) = reach(shoulder, self.hands[side], self.elbows[side], build.arm);
            part(Limb::UpperArm, arm[0]);
            part(Limb::Forearm, arm[1]);
            let (leg, ankle) = reach(hip, self.ankles[side], self.knees[side], build.leg);
            part(Limb::Thigh, leg[0]);
            part(Limb::Shin, leg[1]);
            part(Limb::Boot, placed(self.boots[side], ankle));
        }
    }

    fn draw_outline(&self, make: Make, form: Form, mut part: impl FnMut(Model, Affine3A)) {
        let build = make.build();
        part(Model::Limb(make, Limb::Outline), placed(self.chest, self.waist));
        for side in 0..2 {
            let [shoulder, hip] = self.roots(build, side);
            let sole = self.ankles[side] - self.boots[side] * Vec3::Y * ANKLE_HEIGHT;
            let arm =
                (form == Form::Outline).then_some((shoulder, self.hands[side], 0.7 * build.girth));
            for (from, to, girth) in arm.into_iter().chain([(hip, sole, build.girth)]) {
                let (way, length) = (to - from).normalize_and_length();
                let (size, turn) =
                    (Vec3::new(girth, length, girth), Quat::from_rotation_arc(Vec3::NEG_Y, way));
                part(
                    Model::Thing(Thing::Stick),
                    Affine3A::from_scale_rotation_translation(size, turn, from),
                );
            }
        }
    }
}
