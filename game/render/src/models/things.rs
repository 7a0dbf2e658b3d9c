//! Items, missiles, wheels, pads and the pieces of effects, each about its middle.

use std::f32::consts::TAU;

use glam::Vec2;
use redoubt_content::{Contact, catalog};
use redoubt_protocol::MissileKind;

use super::shaper::{Paint, Shaper};

const IRON: Paint = Paint::IRON;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Thing {
    Frag,
    Plasma,
    Rocket,
    Shell,
    Health,
    Overshield,
    /// Of radius 1, about X.
    Wheel,
    /// Of radius 1, on the floor.
    Pad,
    /// A ball of fire, of radius 1.
    Flame,
    /// A piece of debris, about 2 long.
    Chunk,
    /// A whole arm or leg from far off. It hangs 1 long.
    Stick,
    /// Any weapon from far off.
    Stub,
}

impl Thing {
    pub(super) const ALL: [Thing; 12] = {
        use Thing::*;
        [Frag, Plasma, Rocket, Shell, Health, Overshield, Wheel, Pad, Flame, Chunk, Stick, Stub]
    };

    pub(crate) fn missile(kind: MissileKind) -> Thing {
        let def = catalog().missile(kind);
        match def.contact {
            Contact::Bounce => Thing::Frag,
            Contact::Stick => Thing::Plasma,
            Contact::Explode if def.gravity > 0.0 => Thing::Shell,
            Contact::Explode => Thing::Rocket,
        }
    }

    #[rustfmt::skip]
    pub(super) fn shape(self, it: &mut Shaper) {
        match self {
            Thing::Frag => {
                let body = [[0.0, 0.04], [0.25, 0.07], [0.75, 0.07], [1.0, 0.04]];
                it.lathe(Paint::metal(0x62763f), [[0.0, -0.085, 0.0], [0.0, 0.085, 0.0]], &body);
                it.rod(Paint::glowing(0xff8a30), [[0.0, -0.01, 0.0], [0.0, 0.01, 0.0]], 0.073);
                it.fine(|it| it.block(Paint::STEEL, [0.0, 0.1, 0.015], [0.04, 0.04, 0.09]));
            }
            Thing::Plasma => {
                it.ball(Paint::glowing(0x58c0ff), [0.0; 3], 0.08);
                it.rod(Paint::metal(0x4a3c90), [[0.0, -0.018, 0.0], [0.0, 0.018, 0.0]], 0.09);
                it.fine(|it| it.rod(IRON, [[0.0, -0.09, 0.0], [0.0, 0.09, 0.0]], 0.03));
            }
            Thing::Rocket => {
                it.barrel(Paint::metal(0xd0d4d8), [0.0, 0.0], [0.25, -0.12], 0.055);
                it.lathe(Paint::metal(0xd84030), [[0.0, 0.0, -0.12], [0.0, 0.0, -0.32]], &[[0.0, 0.066], [0.5, 0.055], [1.0, 0.01]]);
                it.strip(IRON, [0.0, 0.0, 0.2], [0.24, 0.012, 0.11]);
                it.strip(IRON, [0.0, 0.0, 0.2], [0.012, 0.24, 0.11]);
            }
            Thing::Shell => {
                it.lathe(Paint::glowing(0xffd890), [[0.0, 0.0, 0.25], [0.0, 0.0, -0.25]], &[[0.0, 0.06], [0.6, 0.08], [1.0, 0.01]]);
            }
            Thing::Health => {
                let cross = Paint::glowing(0x38e070);
                it.block(Paint::metal(0xeef0f0), [0.0; 3], [0.16, 0.32, 0.42]);
                it.strip(cross, [0.0; 3], [0.17, 0.07, 0.22]);
                it.strip(cross, [0.0; 3], [0.17, 0.22, 0.07]);
                it.block(IRON, [0.0, 0.175, 0.0], [0.04, 0.04, 0.18]);
            }
            Thing::Overshield => {
                let ends = [[0.0, -0.3, 0.0], [0.0, 0.3, 0.0]];
                it.lathe(Paint::glowing(0xe070ff), ends, &[[0.0, 0.01], [0.5, 0.17], [1.0, 0.01]]);
                it.pair(|it| {
                    it.rod(Paint::STEEL, [[0.08, 0.3, 0.0], [0.27, 0.0, 0.0]], 0.022);
                    it.rod(Paint::STEEL, [[0.08, -0.3, 0.0], [0.27, 0.0, 0.0]], 0.022);
                });
            }
            Thing::Wheel => {
                let axle = |half: f32| [[-half, 0.0, 0.0], [half, 0.0, 0.0]];
                it.lathe(Paint::RUBBER, axle(0.42), &[[0.0, 0.8], [0.2, 1.0], [0.8, 1.0], [1.0, 0.8]]);
                it.rod(Paint::MAIN_DARK, axle(0.44), 0.55);
                it.fine(|it| {
                    it.rod(IRON, axle(0.52), 0.2);
                    it.strip(IRON, [0.0; 3], [0.92, 1.0, 0.14]);
                    it.strip(IRON, [0.0; 3], [0.92, 0.14, 1.0]);
                });
            }
            Thing::Pad => {
                it.lathe(IRON, [[0.0; 3], [0.0, 0.08, 0.0]], &[[0.0, 1.12], [1.0, 1.0]]);
                for way in (0..6).map(|post| Vec2::from_angle(post as f32 / 6.0 * TAU)) {
                    let ends = [[way.x, 0.0, way.y], [way.x, 0.2, way.y]];
                    it.lathe(Paint::STEEL, ends, &[[0.0, 0.13], [1.0, 0.07]]);
                }
            }
            Thing::Flame => {
                let slices = [[-1.0, 0.3], [-0.55, 0.85], [0.05, 1.0], [0.62, 0.8], [0.97, 0.3]];
                it.lathe(Paint::MAIN_MATT, [[0.0; 3], [0.0, 1.0, 0.0]], &slices);
            }
            Thing::Stick => it.stack(Paint::MAIN_DARK, 0.0, &[[-1.0, 0.06, 0.07, 0.0], [0.0, 0.1, 0.11, 0.0]]),
            Thing::Stub => it.strip(IRON, [0.0, 0.05, -0.22], [0.07, 0.11, 0.66]),
            Thing::Chunk => {
                it.side(Paint::MAIN_MATT, [0.0, 0.7], &[[-1.0, -0.3], [0.8, -0.45], [1.0, 0.2], [-0.5, 0.45]]);
            }
        }
    }
}
