//! Colours. Paint is in sRGB; light is the square of that, which is near enough linear to add up.

use glam::{Vec3, Vec4};
use redoubt_map::Colour;

pub(crate) const fn hex(rgb: u32) -> Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

pub(crate) fn paint(colour: Colour) -> Vec3 {
    Vec3::from(colour.0)
}

pub(crate) fn light(colour: Colour) -> Vec3 {
    paint(colour) * paint(colour)
}

pub(crate) fn brightness(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.3, 0.55, 0.15))
}

pub(crate) fn bytes(colour: Vec4) -> [u8; 4] {
    (colour * 255.0 + 0.5).to_array().map(|it| it as u8)
}
