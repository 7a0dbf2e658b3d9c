//! Easing and noise.

use glam::{IVec2, Vec2};

/// It eases from 0 to 1 as `x` goes from `from` to `to`, which may be the lesser.
pub(crate) fn ramp(from: f32, to: f32, x: f32) -> f32 {
    let share = ((x - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// It rises between the first two marks and falls between the last two.
pub(crate) fn hump([a, b, c, d]: [f32; 4], x: f32) -> f32 {
    ramp(a, b, x) * ramp(d, c, x)
}

/// The share of a gap that closes in a frame, so that the frame rate does not change the motion.
pub(crate) fn settling(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}

/// From 0 to 1, and always the same for a cell.
pub(crate) fn hash(cell: IVec2) -> f32 {
    let mixed =
        (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ (mixed >> 15) ^ 0x5bd1).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth, from -0.5 to 0.5, and the same in every unit square. `cells` are powers of two.
pub(crate) fn noise(at: Vec2, cells: [i32; 2]) -> f32 {
    let cells = IVec2::from(cells);
    let at = at * cells.as_vec2();
    let (cell, within) = (at.floor().as_ivec2(), at - at.floor());
    let eased = within * within * (3.0 - 2.0 * within);
    let corner = |x, y| hash((cell.wrapping_add(IVec2::new(x, y)) & (cells - 1)) + cells * 7);
    let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * eased.x;
    row(0) + (row(1) - row(0)) * eased.y - 0.5
}

/// Layers of [`noise`], each twice as fine and half as strong as the last.
pub(crate) fn mottle(at: Vec2, cells: i32, layers: i32) -> f32 {
    (0..layers).map(|it| noise(at, [cells << it; 2]) / (1 << it) as f32).sum()
}
