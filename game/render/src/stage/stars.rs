//! The stars of a night sky.

use glam::{IVec2, Vec2, Vec3};

use super::Daylight;
use crate::curves::{hash, ramp};
use crate::effects::Stamp;
use crate::picture::Picture;

const COUNT: i32 = 700;
/// Beyond any map.
const DISTANCE: f32 = 20_000.0;

pub(super) fn draw(daylight: &Daylight, picture: &mut Picture) {
    if daylight.night <= 0.0 {
        return;
    }
    for star in 0..COUNT {
        let [height, bearing, size, warmth] = [0, 1, 2, 3].map(|it| hash(IVec2::new(star, it)));
        let level =
            Vec2::from_angle(bearing * std::f32::consts::TAU) * (1.0 - height * height).sqrt();
        let at = picture.view.eye + Vec3::new(level.x, height, level.y) * DISTANCE;
        let twinkle = 0.85 + 0.15 * (picture.clock * 3.0 + bearing * 90.0).sin();
        let strength = daylight.night * ramp(0.03, 0.35, height) * (0.35 + 0.65 * size) * twinkle;
        let colour = Vec3::new(0.7, 0.8, 1.0).lerp(Vec3::new(1.0, 0.92, 0.8), warmth) * strength;
        let radius = DISTANCE * picture.view.pixel.max(0.0018) * (1.6 + 1.6 * size.powi(6));
        picture.sprite(Stamp::Glow, at, radius, 0.0, colour.extend(0.0));
    }
}
