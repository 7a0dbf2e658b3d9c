//! The shapes of sprites and decals.

use glam::{Vec2, Vec3, Vec4};

use crate::colour::bytes;
use crate::curves::{hump, mottle, ramp};
use crate::vertices::SpriteVertex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stamp {
    Glow,
    /// A round shadow.
    Blob,
    /// A square one.
    Slab,
    /// A soldier's, with its head at the top.
    Figure,
    Dust,
    /// A lumpy cloud, lit from above.
    Smoke,

    /// A muzzle flash from the front.
    Star,
    Ring,
    /// Brightest near its top.
    Streak,
    /// The same all along.
    Ribbon,
    /// It widens and fades from its foot.
    Shaft,
    Shard,
    Pane,
    Scorch,

    /// The ground of a device's sign, and then what one may show.
    Plate,
    Padlock,
    Chevrons,
    Bar,
    Button,
    Tick,
}

/// How far a point is from a line between two others.
fn stroke(at: Vec2, from: [f32; 2], to: [f32; 2]) -> f32 {
    let (at, span) = (at - Vec2::from(from), Vec2::from(to) - Vec2::from(from));
    at.distance(span * (at.dot(span) / span.length_squared()).clamp(0.0, 1.0))
}

/// The thickness of a cluster of balls.
fn billow(at: Vec2) -> f32 {
    let ball = |index: u8| {
        let (turn, size) = (f32::from(index) * 2.4, 0.52 - 0.03 * f32::from(index));
        let centre = Vec2::from_angle(turn) * 0.22 * f32::from(index).sqrt();
        size - at.distance_squared(centre) / size
    };
    (0..9).map(ball).fold(0.0, f32::max)
}

impl Stamp {
    /// In texels.
    pub(crate) const SIDE: u32 = 128;

    /// In the order of their layers.
    pub(crate) const ALL: [Stamp; 20] = {
        use Stamp::*;
        [
            Glow, Blob, Slab, Figure, Dust, Smoke, Star, Ring, Streak, Ribbon, Shaft, Shard, Pane,
            Scorch, Plate, Padlock, Chevrons, Bar, Button, Tick,
        ]
    };

    /// `at` runs from -1 to 1 across the stamp.
    pub(crate) fn vertex(self, position: Vec3, at: Vec2, colour: Vec4) -> SpriteVertex {
        let uv = (at * 0.5 + 0.5).extend(f32::from(self as u8));
        SpriteVertex { position, uv, colour: bytes(colour) }
    }

    /// Premultiplied, at a point from -1 to 1.
    pub(crate) fn texel(self, at: Vec2) -> Vec4 {
        let shade = match self {
            Stamp::Smoke => {
                0.87 + 0.12 * at.y + 0.55 * (billow(at - Vec2::new(-0.05, 0.12)) - billow(at))
            }
            _ => 1.0,
        };
        Vec3::splat(shade.min(1.0)).extend(1.0) * self.cover(at).min(1.0)
    }

    fn cover(self, at: Vec2) -> f32 {
        let radius = at.length();
        let line = (1.0 - at.x.abs()).powi(2);
        let within = |width: f32, distance: f32| ramp(width + 0.02, width - 0.02, distance);
        let from_box = |centre: f32, half: [f32; 2]| {
            ((at - Vec2::Y * centre).abs() - Vec2::from(half)).max(Vec2::ZERO).length()
        };
        match self {
            Stamp::Glow => ramp(1.0, 0.0, radius) / (1.0 + 7.0 * radius * radius),
            Stamp::Blob => ramp(1.0, 0.25, radius),
            Stamp::Slab => ramp(1.0, 0.6, at.powf(2.0).length().sqrt()),
            Stamp::Figure => {
                let oval = |centre: [f32; 2], half: [f32; 2]| {
                    let from_centre = Vec2::new(at.x.abs(), at.y) - Vec2::from(centre);
                    ramp(1.2, 0.7, (from_centre / Vec2::from(half)).length())
                };
                let (head, trunk) =
                    (oval([0.0, 0.7], [0.3, 0.24]), oval([0.0, 0.27], [0.62, 0.42]));
                head.max(trunk).max(oval([0.26, -0.35], [0.25, 0.53]))
            }
            Stamp::Dust => ramp(0.95, 0.1, radius) * (0.8 + 0.6 * mottle(at / 2.0, 4, 3)),
            Stamp::Smoke => ramp(0.0, 0.36, billow(at)) * (0.9 + 0.4 * mottle(at / 2.0, 4, 3)),
            Stamp::Star => {
                let spike = (at.to_angle() * 2.5).cos().abs().powi(5);
                ramp(0.42 + 0.56 * spike, 0.12, radius)
            }
            Stamp::Ring => hump([0.55, 0.9, 0.9, 0.99], radius).powi(2),
            Stamp::Streak => ramp(1.0, 0.1, at.x.abs()) * hump([-1.0, 0.6, 0.8, 1.0], at.y),
            Stamp::Ribbon => line * 1.3,
            Stamp::Shaft => {
                let width = 0.56 + 0.44 * at.y;
                ramp(width, 0.0, at.x.abs()) * hump([-1.0, -0.95, -0.95, 1.0], at.y).powi(2)
            }
            Stamp::Shard => {
                ramp(0.0, 0.06, (at.y + 0.8).min(0.9 - at.y - 2.6 * (at.x - 0.2).abs()))
            }
            Stamp::Pane => {
                let slant = at.x + 0.7 * at.y;
                let glints = hump([-0.6, -0.55, -0.3, -0.25], slant)
                    + hump([-0.16, -0.12, -0.08, -0.04], slant);
                0.24 + 0.1 * glints + 0.35 * ramp(0.9, 1.0, at.abs().max_element())
            }
            Stamp::Plate => within(0.2, from_box(0.0, [0.76; 2])),
            Stamp::Padlock => {
                let shackle = within(0.08, (stroke(at, [0.0, -0.1], [0.0, 0.3]) - 0.31).abs());
                let keyhole = within(0.08, stroke(at, [0.0, -0.18], [0.0, -0.4]));
                within(0.08, from_box(-0.28, [0.46, 0.3])).max(shackle) - keyhole
            }
            Stamp::Chevrons => {
                let chevron = |y: f32| stroke(at.with_x(at.x.abs()), [0.0, y], [0.55, y - 0.45]);
                within(0.12, chevron(0.52).min(chevron(-0.06)))
            }
            Stamp::Bar => within(0.08, from_box(0.0, [0.58, 0.13])),
            Stamp::Button => within(0.36, radius).max(within(0.09, (radius - 0.66).abs())),
            Stamp::Tick => {
                let foot = [-0.18, -0.42];
                within(0.13, stroke(at, [-0.55, -0.02], foot).min(stroke(at, foot, [0.56, 0.46])))
            }
            Stamp::Scorch => ramp(0.9, 0.25, radius + 0.3 * mottle(at / 2.0, 8, 2) * radius),
        }
    }
}
