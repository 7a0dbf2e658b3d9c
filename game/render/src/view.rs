//! The camera as geometry: what is in sight, and how large it looks.

use glam::{EulerRot, Quat, Vec2, Vec3};
use redoubt_protocol::Aim;

use crate::Camera;

/// From a strong scope to a fisheye, in radians.
const FOV_LIMITS: (f32, f32) = (0.01, 3.0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub(crate) eye: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) right: Vec3,
    pub(crate) up: Vec3,
    pub(crate) ahead: Vec3,
    /// Half the width and height of what is seen a metre ahead.
    pub(crate) spread: Vec2,
    /// The height of a pixel a metre ahead.
    pub(crate) pixel: f32,
    /// The inward normals of the four planes through the eye.
    sides: [Vec3; 4],
}

/// It turns -Z to where the aim points.
pub(crate) fn rotation_of(aim: Aim) -> Quat {
    Quat::from_euler(EulerRot::YXZ, aim.yaw, aim.pitch, 0.0)
}

impl View {
    pub(crate) fn new(camera: Camera, [width, height]: [u32; 2]) -> View {
        let rotation = rotation_of(camera.aim);
        let [right, up, ahead] = [Vec3::X, Vec3::Y, Vec3::NEG_Z].map(|it| rotation * it);
        let tall = (camera.vertical_fov.clamp(FOV_LIMITS.0, FOV_LIMITS.1) / 2.0).tan();
        let spread = Vec2::new(tall * width as f32 / height as f32, tall);
        let sides = [(right, spread.x), (-right, spread.x), (up, tall), (-up, tall)]
            .map(|(way, spread)| (ahead * spread - way).normalize());
        let pixel = 2.0 * tall / height as f32;
        View { eye: camera.eye, rotation, right, up, ahead, spread, pixel, sides }
    }

    /// False for a ball that is not made of numbers.
    pub(crate) fn sees(&self, centre: Vec3, radius: f32) -> bool {
        self.sides.iter().all(|side| side.dot(centre - self.eye) > -radius)
    }

    pub(crate) fn sees_box(&self, min: Vec3, max: Vec3) -> bool {
        let (centre, half) = (min.midpoint(max) - self.eye, (max - min) / 2.0);
        self.sides.iter().all(|side| side.dot(centre) > -side.abs().dot(half))
    }

    /// A ball's radius as a share of half the screen's height.
    pub(crate) fn size_of(&self, centre: Vec3, radius: f32) -> f32 {
        radius / (self.eye.distance(centre).max(0.01) * self.spread.y)
    }
}
