//! The weapons. A carried one has its grip at the origin, and a mounted one its pivot.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::WeaponKind;

use super::shaper::{Paint, Shaper};
use crate::colour::hex;

const IRON: Paint = Paint::IRON;
const STEEL: Paint = Paint::STEEL;
const RUBBER: Paint = Paint::RUBBER;
const BORE: Paint = Paint::matt(0x0c0d10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Gun {
    Carbine,
    Pistol,
    Scatter,
    LongRifle,
    Arc,
    Launcher,
    Chain,
    Cannon,
}

/// How a weapon is held, and what its shot looks like.
pub(crate) struct Handling {
    pub(crate) muzzle: Vec3,
    /// Where the left hand holds it, and where it loads it.
    pub(crate) foregrip: Vec3,
    pub(crate) magazine: Vec3,
    /// In carbine shots.
    pub(crate) kick: f32,
    pub(crate) flash_radius: f32,
    /// Of its flash and its tracer.
    pub(crate) fire: Vec3,
}

impl Gun {
    pub(super) const ALL: [Gun; 8] = {
        use Gun::*;
        [Carbine, Pistol, Scatter, LongRifle, Arc, Launcher, Chain, Cannon]
    };

    pub(crate) fn of(kind: WeaponKind) -> Gun {
        match catalog().weapon(kind).name.as_str() {
            "pistol" => Gun::Pistol,
            "scattergun" => Gun::Scatter,
            "longrifle" => Gun::LongRifle,
            "arc" => Gun::Arc,
            "launcher" => Gun::Launcher,
            "chaingun" => Gun::Chain,
            "cannon" => Gun::Cannon,
            _ => Gun::Carbine,
        }
    }

    #[rustfmt::skip]
    pub(crate) fn handling(self) -> Handling {
        // Places are Y and Z.
        let (muzzle, foregrip, magazine, kick, flash_radius, fire) = match self {
            Gun::Carbine =>   ([0.09, -0.58],  [0.02, -0.3],   [-0.1, -0.14],  1.0, 0.15, 0xffc060),
            Gun::Pistol =>    ([0.085, -0.24], [-0.04, -0.02], [-0.13, 0.02],  2.2, 0.12, 0xffe0a0),
            Gun::Scatter =>   ([0.09, -0.62],  [0.0, -0.32],   [-0.01, -0.12], 4.0, 0.25, 0xffa040),
            Gun::LongRifle => ([0.085, -0.92], [0.02, -0.3],   [-0.06, -0.13], 4.5, 0.2,  0xc8e8ff),
            Gun::Arc =>       ([0.08, -0.52],  [-0.01, -0.26], [0.0, -0.14],   0.3, 0.12, 0x60d8ff),
            Gun::Launcher =>  ([0.15, -0.56],  [0.0, -0.27],   [0.08, -0.5],   4.5, 0.3,  0xff9840),
            Gun::Chain =>     ([0.0, -1.15],   [0.0, 0.2],     [0.0, 0.0],     1.0, 0.38, 0xffb050),
            Gun::Cannon =>    ([0.0, -2.3],    [0.0, 0.2],     [0.0, 0.0],     9.0, 0.9,  0xffa048),
        };
        let [muzzle, foregrip, magazine] = [muzzle, foregrip, magazine].map(|[y, z]| Vec3::new(0.0, y, z));
        Handling { muzzle, foregrip, magazine, kick, flash_radius, fire: hex(fire) }
    }

    pub(super) fn shape(self, it: &mut Shaper) {
        match self {
            Gun::Carbine => carbine(it),
            Gun::Pistol => pistol(it),
            Gun::Scatter => scattergun(it),
            Gun::LongRifle => long_rifle(it),
            Gun::Arc => arc(it),
            Gun::Launcher => launcher(it),
            Gun::Chain => return chain_gun(it),
            Gun::Cannon => return cannon(it),
        }
        it.fine(|it| {
            it.side(
                RUBBER,
                [0.0, 0.034],
                &[[-0.035, 0.05], [0.02, 0.05], [0.05, -0.07], [0.0, -0.075]],
            );
            it.strip(IRON, [0.0, 0.0, -0.05], [0.012, 0.008, 0.07]);
            it.strip(IRON, [0.0, 0.022, -0.083], [0.012, 0.05, 0.008]);
        });
    }
}

#[rustfmt::skip]
fn carbine(it: &mut Shaper) {
    let (shell, lamp) = (Paint::metal(0x6f7c8a), Paint::glowing(0x70e8ff));
    it.side(shell, [0.0, 0.062], &[[0.07, 0.04], [0.07, 0.11], [0.03, 0.135], [-0.2, 0.135], [-0.22, 0.04]]);
    it.side(IRON, [0.0, 0.054], &[[-0.2, 0.04], [-0.2, 0.125], [-0.41, 0.12], [-0.45, 0.095], [-0.43, 0.055]]);
    it.side(IRON, [0.0, 0.036], &[[-0.1, 0.05], [-0.17, 0.05], [-0.2, -0.09], [-0.135, -0.105]]);
    it.side(IRON, [0.0, 0.04], &[[0.06, 0.11], [0.25, 0.1], [0.25, -0.02], [0.21, -0.02], [0.06, 0.055]]);
    it.barrel(STEEL, [0.0, 0.09], [-0.42, -0.55], 0.012);
    it.fine(|it| {
        it.barrel(IRON, [0.0, 0.09], [-0.52, -0.58], 0.019);
        it.strip(RUBBER, [0.0, 0.138, -0.17], [0.022, 0.01, 0.36]);
        it.side(IRON, [0.0, 0.04], &[[0.0, 0.135], [-0.02, 0.178], [-0.07, 0.178], [-0.11, 0.135]]);
        it.side(IRON, [0.0, 0.01], &[[-0.37, 0.12], [-0.4, 0.165], [-0.412, 0.165], [-0.412, 0.12]]);
        it.side(lamp, [0.0, 0.024], &[[-0.002, 0.144], [-0.014, 0.17], [-0.03, 0.16]]);
        it.strip(Paint::metal(0xe08a2c), [0.0, 0.088, -0.205], [0.065, 0.075, 0.016]);
        it.strip(lamp, [0.0, 0.105, -0.1], [0.064, 0.006, 0.1]);
        it.strip(RUBBER, [0.0, 0.07, -0.06], [0.065, 0.022, 0.13]);
        for z in [-0.26, -0.3, -0.34, -0.38] {
            it.strip(BORE, [0.0, 0.095, z], [0.056, 0.016, 0.024]);
        }
    });
}

#[rustfmt::skip]
fn pistol(it: &mut Shaper) {
    let sight = Paint::glowing(0x8cff90);
    it.side(Paint::metal(0xb4bcc6), [0.0, 0.038], &[[0.045, 0.062], [0.035, 0.11], [-0.2, 0.11], [-0.215, 0.062]]);
    it.side(IRON, [0.0, 0.034], &[[0.04, 0.04], [0.04, 0.065], [-0.205, 0.065], [-0.19, 0.025]]);
    it.fine(|it| {
        it.barrel(IRON, [0.0, 0.085], [-0.2, -0.24], 0.014);
        it.barrel(IRON, [0.0, 0.132], [0.0, -0.1], 0.015);
        it.barrel(sight, [0.0, 0.132], [0.002, -0.102], 0.009);
        it.strip(IRON, [0.0, 0.113, -0.05], [0.016, 0.012, 0.06]);
        it.strip(sight, [0.0, 0.114, -0.19], [0.005, 0.01, 0.008]);
        it.strip(Paint::metal(0xc8a050), [0.0, 0.085, -0.12], [0.04, 0.012, 0.08]);
        for z in [0.018, 0.003, -0.012] {
            it.strip(IRON, [0.0, 0.085, z], [0.04, 0.03, 0.006]);
        }
    });
}

#[rustfmt::skip]
fn scattergun(it: &mut Shaper) {
    let wood = Paint::matt(0x9a5c30);
    it.side(IRON, [0.0, 0.072], &[[0.06, 0.035], [0.05, 0.1], [-0.01, 0.125], [-0.2, 0.125], [-0.2, 0.025]]);
    it.side(wood, [0.0, 0.046], &[[0.05, 0.095], [0.27, 0.07], [0.27, -0.05], [0.05, 0.035]]);
    it.side(wood, [0.0, 0.07], &[[-0.23, 0.075], [-0.44, 0.075], [-0.42, 0.02], [-0.25, 0.015]]);
    it.pair(|it| it.barrel(STEEL, [0.019, 0.095], [-0.2, -0.62], 0.02));
    it.fine(|it| {
        it.barrel(IRON, [0.0, 0.052], [-0.2, -0.56], 0.017);
        it.block(IRON, [0.0, 0.083, -0.55], [0.086, 0.075, 0.03]);
        it.strip(Paint::glowing(0xff8040), [0.0, 0.126, -0.55], [0.007, 0.012, 0.012]);
        it.strip(STEEL, [0.0, 0.127, -0.1], [0.02, 0.008, 0.16]);
        for z in [-0.05, -0.078, -0.106, -0.134] {
            it.rod(Paint::matt(0xc83828), [[-0.043, 0.045, z], [-0.043, 0.09, z]], 0.011);
            it.rod(Paint::metal(0xd8b058), [[-0.043, 0.09, z], [-0.043, 0.103, z]], 0.012);
        }
    });
}

#[rustfmt::skip]
fn long_rifle(it: &mut Shaper) {
    let (shell, lens) = (Paint::metal(0xd5d9dc), Paint::glowing(0x58b8ff));
    it.side(shell, [0.0, 0.052], &[[0.08, 0.04], [0.06, 0.115], [-0.42, 0.11], [-0.48, 0.075], [-0.3, 0.04]]);
    it.side(shell, [0.0, 0.036], &[[0.07, 0.1], [0.3, 0.11], [0.3, -0.03], [0.25, -0.03], [0.07, 0.05]]);
    it.barrel(IRON, [0.0, 0.085], [-0.42, -0.86], 0.013);
    let bell = [[0.0, 0.024], [0.15, 0.024], [0.22, 0.017], [0.65, 0.017], [0.8, 0.03], [1.0, 0.03]];
    it.lathe(IRON, [[0.0, 0.158, 0.0], [0.0, 0.158, -0.28]], &bell);
    it.fine(|it| {
        it.barrel(lens, [0.0, 0.158], [0.002, -0.282], 0.016);
        it.block(STEEL, [0.0, 0.085, -0.88], [0.05, 0.032, 0.08]);
        it.block(IRON, [0.0, 0.0, -0.14], [0.034, 0.09, 0.08]);
        it.strip(lens, [0.0, 0.085, -0.3], [0.054, 0.006, 0.16]);
        it.strip(IRON, [0.0, 0.08, -0.08], [0.055, 0.026, 0.18]);
        for z in [-0.08, -0.17] {
            it.strip(STEEL, [0.0, 0.128, z], [0.02, 0.035, 0.02]);
        }
    });
}

#[rustfmt::skip]
fn arc(it: &mut Shaper) {
    let (shell, core) = (Paint::metal(0x6450b4), Paint::glowing(0x60e0ff));
    it.side(shell, [0.0, 0.085], &[[0.16, 0.06], [0.1, 0.125], [-0.08, 0.15], [-0.17, 0.125], [-0.17, 0.03], [0.1, 0.03]]);
    it.barrel(core, [0.0, 0.08], [-0.17, -0.44], 0.022);
    it.side(shell, [0.0, 0.05], &[[-0.15, 0.04], [-0.4, 0.04], [-0.34, 0.01], [-0.15, 0.0]]);
    it.pair(|it| it.side(STEEL, [0.045, 0.014], &[[-0.33, 0.06], [-0.33, 0.1], [-0.44, 0.1], [-0.55, 0.08], [-0.44, 0.06]]));
    it.fine(|it| {
        for z in [-0.2, -0.25, -0.3, -0.35] {
            it.barrel(Paint::metal(0xd08848), [0.0, 0.08], [z, z - 0.02], 0.044);
        }
        it.strip(core, [0.0, 0.095, -0.04], [0.087, 0.012, 0.14]);
        it.side(IRON, [0.0, 0.03], &[[0.09, 0.12], [0.05, 0.15], [-0.09, 0.17], [-0.14, 0.13]]);
    });
}

#[rustfmt::skip]
fn launcher(it: &mut Shaper) {
    let (tube, band) = (Paint::metal(0x5f7048), Paint::matt(0xe8b830));
    it.barrel(tube, [0.0, 0.15], [0.3, -0.46], 0.062);
    it.lathe(IRON, [[0.0, 0.15, -0.42], [0.0, 0.15, -0.56]], &[[0.0, 0.066], [0.4, 0.084], [1.0, 0.084]]);
    it.lathe(IRON, [[0.0, 0.15, 0.26], [0.0, 0.15, 0.4]], &[[0.0, 0.066], [1.0, 0.085]]);
    it.block(IRON, [0.0, 0.07, -0.12], [0.05, 0.06, 0.38]);
    it.fine(|it| {
        it.barrel(BORE, [0.0, 0.15], [-0.5, -0.562], 0.066);
        it.barrel(band, [0.0, 0.15], [-0.35, -0.39], 0.064);
        it.barrel(IRON, [0.0, 0.15], [-0.04, -0.08], 0.067);
        it.block(RUBBER, [0.0, 0.0, -0.27], [0.032, 0.11, 0.04]);
        it.block(IRON, [-0.085, 0.18, -0.22], [0.06, 0.055, 0.1]);
        it.strip(Paint::glowing(0xff6040), [-0.087, 0.18, -0.169], [0.034, 0.028, 0.004]);
    });
}

#[rustfmt::skip]
fn chain_gun(it: &mut Shaper) {
    it.block(IRON, [0.0, 0.0, -0.1], [0.2, 0.2, 0.5]);
    it.barrel(STEEL, [0.0, 0.055], [-0.3, -1.15], 0.028);
    it.pair(|it| {
        it.barrel(STEEL, [0.048, -0.028], [-0.3, -1.15], 0.028);
        it.side(Paint::MAIN, [0.25, 0.26], &[[-0.3, -0.28], [-0.36, -0.28], [-0.38, -0.02], [-0.3, 0.08]]);
    });
    it.fine(|it| {
        for z in [-0.55, -1.0] {
            it.barrel(IRON, [0.0, 0.0], [z, z - 0.06], 0.095);
        }
        it.block(Paint::matt(0x5f7048), [0.2, -0.1, -0.08], [0.2, 0.22, 0.26]);
        it.strip(STEEL, [0.0, 0.105, -0.12], [0.05, 0.02, 0.4]);
        it.strip(Paint::glowing(0xffb050), [0.0, 0.125, -0.3], [0.012, 0.03, 0.012]);
        it.rod(RUBBER, [[-0.17, 0.0, 0.2], [0.17, 0.0, 0.2]], 0.02);
    });
}

#[rustfmt::skip]
fn cannon(it: &mut Shaper) {
    it.block(Paint::MAIN_DARK, [0.0, 0.0, -0.15], [0.5, 0.36, 0.55]);
    it.lathe(IRON, [[0.0, 0.0, -0.4], [0.0, 0.0, -2.1]], &[[0.0, 0.13], [0.35, 0.13], [0.38, 0.09], [1.0, 0.08]]);
    it.block(STEEL, [0.0, 0.0, -2.14], [0.28, 0.19, 0.32]);
    it.fine(|it| {
        it.barrel(BORE, [0.0, 0.0], [-2.2, -2.305], 0.065);
        it.barrel(Paint::TRIM, [0.0, 0.0], [-1.5, -1.62], 0.1);
    });
}
