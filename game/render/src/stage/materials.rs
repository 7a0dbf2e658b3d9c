//! The texture of each material, and of the clouds. All of them tile.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};
use redoubt_map::Material;

use crate::colour::hex;
use crate::curves::{hash, mottle, noise, ramp};

/// In texels.
pub(crate) const SIDE: u32 = 512;

/// Each gives the colour at a point of the unit square. On a wall, Y runs down.
/// The sky's shader takes the first.
pub(crate) const LAYERS: [fn(Vec2) -> Vec3; 13] =
    [clouds, concrete, brick, tile, metal, grating, hazard, wood, rock, sand, grass, snow, plain];

pub(super) fn layer(material: Material) -> u8 {
    match material {
        Material::Concrete => 1,
        Material::Brick => 2,
        Material::Tile => 3,
        Material::Metal => 4,
        Material::Grating => 5,
        Material::Hazard => 6,
        Material::Wood => 7,
        Material::Rock => 8,
        Material::Sand => 9,
        Material::Grass => 10,
        Material::Snow => 11,
        Material::Glass | Material::Glow | Material::Invisible => 12,
    }
}

/// The metres that the texture covers.
pub(super) fn repeat(material: Material) -> f32 {
    match material {
        Material::Rock | Material::Sand | Material::Grass | Material::Snow => 10.0,
        _ => 4.0,
    }
}

/// About the colour of a chip of it.
pub(crate) fn chip(material: Material) -> Vec3 {
    let texture = LAYERS[usize::from(layer(material))];
    [0.13, 0.37, 0.61, 0.83].map(|it| texture(Vec2::new(it, it * it))).iter().sum::<Vec3>() / 4.0
}

/// A point of a wall that is laid in courses.
struct Slab {
    /// From -0.5 to 0.5, and the same all over the slab.
    luck: f32,
    /// In texels from the nearer side, and from the nearer of top and bottom.
    inset: Vec2,
    /// 1 if the nearest edge is the top or the left, which catch the light, or else -1.
    bevel: f32,
}

impl Slab {
    fn at(at: Vec2, counts: [f32; 2], stagger: f32) -> Slab {
        let counts = Vec2::from(counts);
        let mut at = at * counts;
        at.x = (at.x + at.y.floor() * stagger) % counts.x;
        let within = at.fract();
        let inset = within.min(1.0 - within) * SIDE as f32 / counts;
        let towards = if inset.x < inset.y { within.x } else { within.y };
        Slab { luck: hash(at.as_ivec2()) - 0.5, inset, bevel: (0.5 - towards).signum() }
    }

    /// 1 in a joint of this half width.
    fn joint(&self, width: f32) -> f32 {
        ramp(width + 0.7, width - 0.7, self.inset.min_element())
    }

    /// The light and shade of its rounded edge.
    fn relief(&self, width: f32) -> f32 {
        self.bevel * ramp(width + 3.0, width + 1.0, self.inset.min_element())
    }

    fn stud(&self, inset: f32, radius: f32) -> f32 {
        ramp(radius + 0.8, radius - 0.8, self.inset.distance(Vec2::splat(inset)))
    }
}

/// The distance to the nearest border between scattered cells, and the luck of the cell.
fn cracks(at: Vec2, cells: [i32; 2]) -> (f32, f32) {
    let cells = IVec2::from(cells);
    let at = at * cells.as_vec2();
    let (mut nearest, mut second, mut luck) = (9.0, 9.0_f32, 0.0);
    for index in 0..9 {
        let cell = at.floor().as_ivec2() + IVec2::new(index % 3, index / 3) - 1;
        let name = cell & (cells - 1);
        let distance = at.distance(cell.as_vec2() + Vec2::new(hash(name), hash(name + 64)));
        if distance < nearest {
            (second, nearest, luck) = (nearest, distance, hash(name + 128) - 0.5);
        } else {
            second = second.min(distance);
        }
    }
    (second - nearest, luck)
}

fn grit(at: Vec2) -> f32 {
    hash((at * SIDE as f32 / 2.0).as_ivec2()) - 0.5
}

fn clouds(at: Vec2) -> Vec3 {
    let thickness = |at| 0.5 + 0.62 * mottle(at, 4, 5);
    Vec3::new(thickness(at), thickness(at + 0.012), 0.0)
}

fn concrete(at: Vec2) -> Vec3 {
    let slab = Slab::at(at, [2.0, 2.0], 0.0);
    let wear = 0.07 * mottle(at, 8, 3) + 0.035 * grit(at) + 0.04 * slab.luck;
    let grime = 0.05 * ramp(26.0, 0.0, slab.inset.min_element());
    let cuts = 0.3 * slab.joint(1.2) + 0.25 * slab.stud(30.0, 3.2) - 0.07 * slab.relief(1.2);
    hex(0xc4c2bc) * (1.0 + wear - grime - cuts)
}

fn brick(at: Vec2) -> Vec3 {
    let slab = Slab::at(at, [8.0, 16.0], 0.5);
    let clay = hex(0xb08474).lerp(hex(0xc49c86), 0.5 + slab.luck);
    let face = clay * (1.0 + 0.12 * mottle(at, 16, 3) + 0.05 * grit(at) + 0.09 * slab.relief(1.4));
    face.lerp(hex(0x7c7570), slab.joint(1.4))
}

fn tile(at: Vec2) -> Vec3 {
    let slab = Slab::at(at, [8.0, 8.0], 0.0);
    let glaze = 1.0 + 0.09 * slab.luck + 0.05 * mottle(at, 8, 2) + 0.06 * slab.relief(1.1);
    hex(0xdadedd) * glaze * (1.0 - 0.32 * slab.joint(1.1))
}

fn metal(at: Vec2) -> Vec3 {
    let slab = Slab::at(at, [2.0, 4.0], 0.5);
    let brushed = 0.04 * noise(at, [8, 256]) + 0.07 * mottle(at, 4, 3) + 0.08 * slab.luck;
    let rivets = 0.2 * slab.stud(11.0, 2.2) - 0.25 * slab.stud(11.0, 3.8);
    let border = 0.04 * ramp(21.0, 19.0, slab.inset.min_element());
    let edges = 0.14 * slab.relief(1.2) - 0.45 * slab.joint(1.2) - border;
    hex(0xaab2bb) * (1.0 + brushed + rivets + edges)
}

fn grating(at: Vec2) -> Vec3 {
    let (hole, panel) = (Slab::at(at, [32.0, 32.0], 0.0), Slab::at(at, [4.0, 4.0], 0.0));
    let bars = hole.joint(2.6).max(panel.joint(8.0));
    let steel = hex(0xa3aab0) * (1.0 + 0.1 * mottle(at, 8, 2) - 0.4 * panel.joint(1.0));
    (hex(0x3c4147) * (1.0 - 0.3 * hole.relief(2.6))).lerp(steel, bars)
}

fn hazard(at: Vec2) -> Vec3 {
    let stripe = ramp(-0.06, 0.06, ((at.x + at.y) * 8.0 * TAU).sin());
    let paint = hex(0x2c2c30).lerp(hex(0xf0bd2c), stripe);
    paint.lerp(hex(0x8a8578), 0.35 * ramp(0.2, 0.5, mottle(at, 32, 3)))
}

fn wood(at: Vec2) -> Vec3 {
    let slab = Slab::at(at, [2.0, 16.0], 0.375);
    let along = at + Vec2::X * slab.luck;
    let grain = 0.14 * noise(along, [8, 256]) + 0.1 * noise(along, [4, 64]) + 0.16 * slab.luck;
    let cuts = 0.45 * slab.joint(0.9) + 0.35 * slab.stud(8.0, 1.4) - 0.06 * slab.relief(0.9);
    hex(0xbb9262) * (1.0 + grain - cuts)
}

fn rock(at: Vec2) -> Vec3 {
    let bent = at + 0.02 * noise(at, [8, 8]);
    let (border, luck) = cracks(bent, [4, 8]);
    let strata = 0.12 * noise(bent, [2, 32]) + 0.1 * mottle(at, 16, 3) + 0.04 * grit(at);
    hex(0xaca59b) * (1.0 + 0.14 * luck + strata - 0.2 * ramp(0.04, 0.0, border))
}

fn sand(at: Vec2) -> Vec3 {
    let ripple = ((at.y * 22.0 + at.x * 6.0 + 2.2 * mottle(at, 4, 2)) * TAU).sin();
    let drift = ramp(-0.3, 0.4, noise(at, [4, 4]));
    hex(0xdccdb0) * (1.0 + 0.03 * ripple * drift + 0.05 * mottle(at, 8, 3) + 0.045 * grit(at))
}

fn grass(at: Vec2) -> Vec3 {
    let green = hex(0x5f9147).lerp(hex(0x8fae55), 0.5 + 0.8 * mottle(at, 8, 3));
    green * (1.0 + 0.16 * noise(at, [256, 128]) + 0.08 * grit(at))
}

fn snow(at: Vec2) -> Vec3 {
    let (border, luck) = cracks(at + 0.008 * noise(at, [32, 32]), [8, 8]);
    let crust = 0.025 * luck + 0.03 * grit(at) - 0.07 * ramp(0.06, 0.0, border);
    hex(0xe2e7ee).lerp(hex(0xf1f2f3), 0.5 + mottle(at, 8, 3)) * (1.0 + crust)
}

fn plain(_: Vec2) -> Vec3 {
    Vec3::ONE
}
