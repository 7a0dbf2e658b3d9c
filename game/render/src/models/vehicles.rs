//! The vehicles, about their centres of mass. Their seats and wheels are where the definitions say.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::VehicleKind;

use super::shaper::{Paint, Shaper};

const MAIN: Paint = Paint::MAIN;
const IRON: Paint = Paint::IRON;
const STEEL: Paint = Paint::STEEL;
const HEADLIGHT: Paint = Paint::glowing(0xfff4d8);
const TAIL_LIGHT: Paint = Paint::glowing(0xf03828);
const GLASS: Paint = Paint::metal(0x4f93b0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Chassis {
    Jackal,
    Bulwark,
}

impl Chassis {
    pub(super) const ALL: [Chassis; 2] = [Chassis::Jackal, Chassis::Bulwark];

    pub(crate) fn of(kind: VehicleKind) -> Chassis {
        if catalog().vehicle(kind).light { Chassis::Jackal } else { Chassis::Bulwark }
    }

    /// The right one.
    pub(crate) fn headlight(self) -> Vec3 {
        match self {
            Chassis::Jackal => Vec3::new(0.45, 0.2, -2.0),
            Chassis::Bulwark => Vec3::new(0.75, 0.45, -2.5),
        }
    }

    /// Of the gun, from the gunner's feet, as the turret faces.
    pub(crate) fn pivot(self) -> Vec3 {
        match self {
            Chassis::Jackal => Vec3::new(0.0, 0.76, -0.62),
            Chassis::Bulwark => Vec3::new(0.0, 0.62, -0.75),
        }
    }

    pub(super) fn shape_hull(self, it: &mut Shaper) {
        match self {
            Chassis::Jackal => jackal(it),
            Chassis::Bulwark => bulwark(it),
        }
        let lamp = self.headlight();
        it.pair(|it| {
            it.block(IRON, [lamp.x, lamp.y, lamp.z + 0.14], [0.34, 0.2, 0.26]);
            it.strip(HEADLIGHT, lamp.to_array(), [0.26, 0.11, 0.02]);
        });
    }

    /// About the gunner's feet.
    #[rustfmt::skip]
    pub(super) fn shape_turret(self, it: &mut Shaper) {
        match self {
            Chassis::Jackal => {
                it.rod(IRON, [[0.0, -0.12, 0.0], [0.0, 0.02, 0.0]], 0.6);
                it.rod(STEEL, [[0.0, 0.0, -0.5], [0.0, 0.7, -0.62]], 0.055);
                it.side(IRON, [0.0, 0.4], &[[0.0, 0.0], [0.0, 0.26], [0.4, 0.3], [0.4, 0.0]]);
            }
            Chassis::Bulwark => {
                it.stack(MAIN, 0.0, &[[0.15, 0.7, 0.8, 0.0], [0.4, 0.9, 0.98, 0.0], [0.74, 0.68, 0.76, 0.04]]);
                it.rod(IRON, [[0.0, 0.7, 0.05], [0.0, 0.79, 0.05]], 0.46);
                it.block(Paint::TRIM, [0.0, 0.5, 0.98], [0.9, 0.3, 0.26]);
                it.fine(|it| it.rod(IRON, [[0.5, 0.7, 0.55], [0.54, 1.7, 0.7]], 0.012));
            }
        }
    }
}

#[rustfmt::skip]
fn jackal(it: &mut Shaper) {
    it.side(IRON, [0.0, 1.2], &[[-1.85, 0.1], [-1.5, -0.32], [1.6, -0.32], [1.85, 0.1]]);
    it.side(MAIN, [0.0, 1.36], &[[-1.95, 0.0], [-1.92, 0.3], [-1.4, 0.56], [-0.85, 0.68], [-0.85, 0.0]]);
    it.side(MAIN, [0.0, 1.4], &[[0.2, 0.0], [0.2, 0.46], [1.8, 0.46], [1.95, 0.25], [1.85, 0.0]]);
    it.side(Paint::TRIM, [0.0, 0.36], &[[-1.94, 0.27], [-1.93, 0.32], [-1.4, 0.58], [-0.86, 0.7], [-0.86, 0.6]]);
    it.side(GLASS, [0.0, 1.0], &[[-0.98, 0.64], [-0.76, 0.98], [-0.73, 0.98], [-0.88, 0.64]]);
    it.side(Paint::RUBBER, [0.0, 0.56], &[[-0.5, 0.1], [-0.5, 0.45], [0.2, 0.55], [0.2, 0.1]]);
    it.pair(|it| {
        it.side(MAIN, [0.62, 0.26], &[[-0.9, -0.15], [-0.9, 0.6], [0.3, 0.46], [0.3, -0.15]]);
        for z in [-1.35, 1.35] {
            it.side(Paint::MAIN_DARK, [0.95, 0.56], &[[z - 0.62, 0.28], [z - 0.35, 0.46], [z + 0.35, 0.46], [z + 0.62, 0.28]]);
        }
        it.rod(STEEL, [[0.62, 0.45, 0.2], [0.45, 1.1, 0.12]], 0.04);
        it.strip(TAIL_LIGHT, [0.48, 0.26, 1.93], [0.26, 0.09, 0.05]);
        it.fine(|it| {
            it.rod(STEEL, [[0.6, 0.6, -0.95], [0.45, 1.1, 0.12]], 0.032);
            it.strip(Paint::TRIM, [0.75, 0.25, -0.3], [0.02, 0.1, 0.9]);
            it.barrel(STEEL, [0.4, -0.12], [1.6, 2.0], 0.06);
        });
    });
    it.fine(|it| {
        it.rod(STEEL, [[-0.46, 1.1, 0.12], [0.46, 1.1, 0.12]], 0.04);
        it.rod(STEEL, [[-0.75, -0.02, -2.05], [0.75, -0.02, -2.05]], 0.07);
        it.rod(Paint::RUBBER, [[0.0, 0.8, -0.72], [0.0, 0.82, -0.68]], 0.17);
        for z in [-1.35, 1.35] {
            it.rod(IRON, [[-0.9, -0.22, z], [0.9, -0.22, z]], 0.08);
        }
    });
}

#[rustfmt::skip]
fn bulwark(it: &mut Shaper) {
    it.side(IRON, [0.0, 2.0], &[[-2.35, 0.2], [-1.8, -0.42], [2.0, -0.42], [2.35, 0.2]]);
    it.side(MAIN, [0.0, 2.2], &[[-2.45, 0.15], [-2.42, 0.5], [-1.6, 1.05], [2.0, 1.1], [2.45, 0.7], [2.4, 0.15]]);
    it.side(Paint::TRIM, [0.0, 0.5], &[[-2.45, 0.45], [-2.43, 0.52], [-1.6, 1.08], [-1.6, 0.9]]);
    it.rod(IRON, [[0.0, 1.0, -1.15], [0.0, 1.14, -1.15]], 0.46);
    it.side(GLASS, [0.0, 0.7], &[[-1.72, 1.0], [-1.58, 1.36], [-1.54, 1.36], [-1.58, 1.0]]);
    it.pair(|it| {
        it.side(Paint::MAIN_DARK, [1.4, 0.74], &[[-2.5, 0.42], [-2.1, 0.78], [2.2, 0.78], [2.5, 0.42]]);
        it.side(MAIN, [1.42, 0.62], &[[-1.05, 0.45], [-0.8, -0.35], [0.8, -0.35], [1.05, 0.45]]);
        it.strip(TAIL_LIGHT, [0.8, 0.55, 2.43], [0.34, 0.11, 0.05]);
        it.fine(|it| {
            it.strip(Paint::TRIM, [1.735, 0.2, 0.0], [0.02, 0.14, 1.4]);
            it.block(IRON, [1.38, 0.9, 0.9], [0.45, 0.26, 1.0]);
            it.rod(STEEL, [[0.85, 0.9, 2.1], [0.85, 1.5, 2.25]], 0.08);
        });
    });
    it.fine(|it| {
        it.side(STEEL, [0.0, 1.9], &[[-2.3, 0.2], [-2.62, 0.1], [-2.5, -0.2], [-2.1, -0.2]]);
        for z in [1.65, 1.8, 1.95] {
            it.strip(Paint::RUBBER, [0.0, 1.1, z], [1.2, 0.04, 0.08]);
        }
    });
}
