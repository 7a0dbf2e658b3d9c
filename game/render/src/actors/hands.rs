//! The player's own arms and weapon. They are placed from the eye, and drawn through a lens of
//! their own, so that neither a wall nor the field of view changes them.

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use redoubt_protocol::Aim;
use redoubt_world::UnitView;
use redoubt_world::space::wrap;

use super::gesture::Gesture;
use super::motion::Motion;
use super::shots::Shooter;
use super::skeleton::{placed, reach};
use super::{Key, Set};
use crate::FirstPerson;
use crate::curves::settling;

use crate::models::{Detail, Gun, Limb, Make, Model, PERSON};
use crate::picture::Subject;

/// Half the height that the lens takes in a metre ahead.
const LENS_SPREAD: f32 = 0.56;
/// Out of sight, and farther forward than a figure's, so that the hands reach.
const SHOULDERS: [Vec3; 2] = [Vec3::new(-0.16, -0.52, -0.18), Vec3::new(0.36, -0.4, 0.15)];
const UPPER_ARM: f32 = 0.42;
/// How far the weapon trails behind a turn, in radians at the most.
const MOST_SWAY: f32 = 0.07;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hands {
    aim: Option<Aim>,
    sway: Vec2,
    /// It lags behind a jump or a fall.
    rise: f32,
    lowered: f32,
}

/// Of the grip, from the eye.
fn rest(gun: Gun) -> Vec3 {
    match gun {
        Gun::Pistol => Vec3::new(0.17, -0.21, -0.5),
        Gun::Launcher => Vec3::new(0.3, -0.36, -0.48),
        _ => Vec3::new(0.225, -0.27, -0.49),
    }
}

impl Hands {
    fn advance(&mut self, own: FirstPerson, unit: Option<&UnitView>, aim: Aim, seconds: f32) {
        let before = self.aim.replace(aim).unwrap_or(aim);
        let turned = Vec2::new(wrap(aim.yaw - before.yaw), aim.pitch - before.pitch);
        let share = settling(11.0, seconds);
        self.sway = ((self.sway - turned * 0.16) * (1.0 - share)).clamp_length_max(MOST_SWAY);
        let climb = unit.map(|it| it.velocity.y).filter(|it| it.is_finite()).unwrap_or(0.0);
        self.rise += (-climb.clamp(-8.0, 8.0) * 0.003 - self.rise) * share;
        self.lowered += (f32::from(own.zoomed) - self.lowered) * settling(20.0, seconds);
    }

    pub(super) fn draw(
        &mut self,
        own: FirstPerson,
        body: Option<(&UnitView, &Motion)>,
        set: &mut Set,
    ) {
        self.advance(own, body.map(|it| it.0), set.frame.camera.aim, set.frame.seconds);
        let on_foot = own.arms.hands == redoubt_world::Hands::Free;
        let Some(gun) = own.arms.weapon().filter(|_| on_foot).map(Gun::of) else { return };
        let (view, clock) = (set.picture.view, set.picture.clock);
        let (phase, tread) = body.map_or((0.0, 0.0), |(_, it)| (it.phase, it.tread()));
        let bob = Vec3::new(0.009 * phase.sin(), 0.006 * (2.0 * phase).cos() - 0.006, 0.0) * tread;
        let height = self.rise + 0.0015 * (clock * 1.7).sin() - 0.3 * self.lowered;
        let pitch = self.sway.y - 0.25 * self.lowered;
        let sway = Quat::from_euler(EulerRot::YXZ, self.sway.x, pitch, self.sway.x);
        let from_eye = Affine3A::from_quat(view.rotation * sway)
            * Affine3A::from_translation(bob + Vec3::Y * height);
        let resting = placed(Quat::from_rotation_y(0.04), rest(gun));
        let recoil = set.shots.recoil(Some(Shooter::Player(own.player)));
        let gesture = Gesture::new(gun, own.arms.task, own.arms.progress(), recoil);
        let weapon = from_eye * resting * gesture.weapon;

        // The flash and tracers are in the world, so they start where the lens shows the muzzle.
        let lens = view.spread.y / LENS_SPREAD;
        let through_lens = Affine3A::from_translation(view.eye)
            * Affine3A::from_quat(view.rotation)
            * Affine3A::from_scale(Vec3::new(lens, lens, 1.0))
            * Affine3A::from_quat(view.rotation.inverse());
        set.muzzle(Some(Shooter::Player(own.player)), gun, through_lens * weapon);

        let mut coat = body.map(|(unit, motion)| motion.outfit(unit, set).coat).unwrap_or_default();
        coat.aura *= 0.25;
        let centre = view.eye - Vec3::Y * 0.2;
        let probe = set.probe(Key::Hands, centre);
        let subject = Subject { centre, probe, coat, detail: Detail::Fine, lens: Some(lens) };
        let subject = set.picture.subject(subject);
        set.picture.part(subject, Model::Gun(gun), weapon);
        for (shoulder, hand) in SHOULDERS.into_iter().zip(gesture.hands) {
            let (hand, elbow) = (resting.transform_point3(hand), shoulder.with_z(0.0));
            let (arm, _) = reach(shoulder, hand, elbow, [UPPER_ARM, PERSON.arm[1]]);
            set.picture.part(
                subject,
                Model::Limb(Make::Soldier, Limb::UpperArm),
                from_eye * arm[0],
            );
            set.picture.part(subject, Model::Limb(Make::Soldier, Limb::Forearm), from_eye * arm[1]);
        }
    }
}
