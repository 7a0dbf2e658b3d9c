//! The parts of a player's figure.

use super::figures::{ANKLE_HEIGHT, Limb, PERSON};
use super::shaper::{Paint, Shaper};

const THIGH: f32 = PERSON.leg[0];
const SHIN: f32 = PERSON.leg[1];
const UPPER_ARM: f32 = PERSON.arm[0];
const FOREARM: f32 = PERSON.arm[1];

const SUIT: Paint = Paint::matt(0x353941);
const VISOR: Paint = Paint::glowing(0x78dcf0);
const SIGNAL: Paint = Paint::glowing(0x9ff0ff);

pub(super) fn shape(limb: Limb, it: &mut Shaper) {
    match limb {
        Limb::Head => head(it),
        Limb::Chest => chest(it),
        Limb::Hips => hips(it),
        Limb::UpperArm => upper_arm(it),
        Limb::Forearm => forearm(it),
        Limb::Thigh => thigh(it),
        Limb::Shin => shin(it),
        Limb::Boot => boot(it),
        Limb::Lantern => {
            it.rod(Paint::IRON, [[-0.13, 0.4, 0.24], [-0.13, 0.82, 0.24]], 0.016);
            it.ball(Paint::glowing(0xfff2c0), [-0.13, 0.86, 0.24], 0.06);
        }
        Limb::Outline => {
            it.stack(Paint::MAIN, 0.0, &[[-0.1, 0.17, 0.12, 0.0], [0.54, 0.34, 0.21, 0.04]]);
            it.strip(Paint::MAIN, [0.0, 0.68, 0.0], [0.24, 0.26, 0.26]);
            it.strip(Paint::TRIM, [0.0, 0.4, 0.03], [0.16, 0.24, 0.42]);
        }
        Limb::Eye | Limb::Crest | Limb::Regalia => {}
    }
}

#[rustfmt::skip]
fn head(it: &mut Shaper) {
    it.stack(Paint::MAIN, 0.0, &[
        [0.01, 0.095, 0.11, -0.005], [0.08, 0.128, 0.14, 0.0], [0.2, 0.128, 0.145, 0.0], [0.265, 0.08, 0.1, 0.01],
    ]);
    it.stack(Paint::RUBBER, 0.0, &[[0.0, 0.06, 0.07, -0.075], [0.09, 0.108, 0.09, -0.068], [0.185, 0.116, 0.09, -0.066]]);
    it.stack(VISOR, 0.0, &[[0.108, 0.098, 0.08, -0.084], [0.135, 0.116, 0.08, -0.086], [0.168, 0.119, 0.08, -0.082]]);
    it.side(Paint::TRIM, [0.0, 0.06], &[[-0.155, 0.2], [-0.09, 0.28], [0.1, 0.28], [0.16, 0.19]]);
    it.fine(|it| {
        it.barrel(Paint::STEEL, [0.0, 0.048], [-0.1, -0.178], 0.034);
        it.rod(Paint::IRON, [[0.14, 0.12, 0.04], [0.14, 0.33, 0.1]], 0.007);
        it.pair(|it| it.side(Paint::MAIN, [0.085, 0.06], &[[-0.15, -0.005], [-0.145, 0.07], [-0.03, 0.11], [-0.03, 0.01]]));
        it.rod(Paint::IRON, [[-0.145, 0.115, 0.025], [0.145, 0.115, 0.025]], 0.05);
    });
}

#[rustfmt::skip]
fn chest(it: &mut Shaper) {
    it.stack(SUIT, 0.0, &[[0.02, 0.14, 0.1, 0.0], [0.26, 0.16, 0.11, 0.0]]);
    it.stack(Paint::MAIN, 0.0, &[
        [0.2, 0.155, 0.12, -0.005], [0.34, 0.215, 0.165, -0.015], [0.47, 0.22, 0.15, -0.005], [0.545, 0.15, 0.1, 0.01],
    ]);
    it.side(Paint::MAIN_DARK, [0.0, 0.3], &[[0.1, 0.18], [0.1, 0.55], [0.22, 0.55], [0.28, 0.48], [0.28, 0.24]]);
    it.side(Paint::TRIM, [0.0, 0.15], &[[-0.1, 0.29], [-0.195, 0.34], [-0.18, 0.46], [-0.1, 0.5]]);
    it.fine(|it| {
        it.stack(SUIT, 0.0, &[[0.53, 0.095, 0.085, 0.005], [0.6, 0.07, 0.07, 0.0]]);
        it.strip(SIGNAL, [0.0, 0.42, -0.187], [0.07, 0.016, 0.012]);
        it.strip(Paint::TRIM, [0.0, 0.37, 0.28], [0.1, 0.2, 0.03]);
        it.strip(Paint::MAIN_DARK, [0.0, 0.16, -0.105], [0.17, 0.05, 0.04]);
        it.pair(|it| {
            it.strip(SIGNAL, [0.095, 0.4, 0.28], [0.018, 0.11, 0.012]);
            it.lathe(Paint::IRON, [[0.09, 0.24, 0.21], [0.09, 0.11, 0.23]], &[[0.0, 0.035], [1.0, 0.05]]);
        });
    });
}

fn hips(it: &mut Shaper) {
    it.stack(
        SUIT,
        0.0,
        &[[-0.12, 0.11, 0.09, 0.0], [0.0, 0.18, 0.125, 0.0], [0.08, 0.16, 0.12, 0.0]],
    );
    it.fine(|it| {
        it.stack(Paint::IRON, 0.0, &[[0.02, 0.185, 0.135, 0.0], [0.08, 0.175, 0.13, 0.0]]);
        it.side(
            Paint::MAIN,
            [0.0, 0.11],
            &[[-0.15, 0.08], [-0.14, -0.07], [-0.08, -0.14], [-0.05, 0.08]],
        );
        it.pair(|it| it.strip(Paint::MAIN_DARK, [0.09, 0.02, 0.14], [0.1, 0.1, 0.06]));
    });
}

#[rustfmt::skip]
fn upper_arm(it: &mut Shaper) {
    it.stack(SUIT, 0.0, &[[-UPPER_ARM - 0.02, 0.05, 0.05, 0.0], [-0.05, 0.062, 0.065, 0.0]]);
    it.stack(Paint::MAIN, 0.0, &[[-0.12, 0.085, 0.09, 0.0], [0.02, 0.105, 0.11, 0.0], [0.09, 0.06, 0.07, 0.0]]);
    it.fine(|it| it.stack(Paint::TRIM, 0.0, &[[-0.165, 0.072, 0.076, 0.0], [-0.12, 0.082, 0.087, 0.0]]));
}

#[rustfmt::skip]
fn forearm(it: &mut Shaper) {
    it.stack(Paint::MAIN, 0.0, &[[-0.25, 0.043, 0.045, 0.0], [-0.06, 0.06, 0.068, -0.005], [0.03, 0.045, 0.05, -0.01]]);
    it.stack(SUIT, 0.0, &[[-FOREARM - 0.012, 0.036, 0.026, 0.004], [-FOREARM + 0.04, 0.04, 0.032, 0.004], [-0.25, 0.028, 0.03, 0.0]]);
    it.fine(|it| {
        it.stack(Paint::TRIM, 0.0, &[[-0.262, 0.046, 0.048, 0.0], [-0.228, 0.05, 0.052, 0.0]]);
        it.strip(Paint::IRON, [0.0, -0.14, 0.05], [0.045, 0.1, 0.022]);
        it.strip(SIGNAL, [0.0, -0.14, 0.06], [0.012, 0.06, 0.006]);
        it.strip(Paint::MAIN_DARK, [0.0, -FOREARM + 0.025, 0.034], [0.05, 0.045, 0.012]);
        for x in [-0.03, -0.01, 0.01, 0.03] {
            it.strip(Paint::IRON, [x, -FOREARM - 0.022, 0.0], [0.017, 0.036, 0.058]);
        }
    });
}

#[rustfmt::skip]
fn thigh(it: &mut Shaper) {
    it.stack(Paint::MAIN, 0.0, &[[-0.35, 0.075, 0.085, -0.005], [-0.13, 0.1, 0.112, -0.008], [-0.05, 0.088, 0.1, 0.0]]);
    it.stack(SUIT, 0.0, &[[-THIGH - 0.03, 0.06, 0.065, 0.0], [0.04, 0.08, 0.085, 0.0]]);
}

#[rustfmt::skip]
fn shin(it: &mut Shaper) {
    it.stack(Paint::MAIN_DARK, 0.0, &[[-SHIN + 0.02, 0.062, 0.068, 0.0], [-0.15, 0.082, 0.098, 0.012], [-0.02, 0.066, 0.072, 0.0]]);
    it.side(Paint::TRIM, [0.0, 0.11], &[[-0.02, 0.09], [-0.085, 0.07], [-0.11, -0.01], [-0.08, -0.11], [-0.02, -0.08]]);
}

#[rustfmt::skip]
fn boot(it: &mut Shaper) {
    let sole = -ANKLE_HEIGHT;
    it.side(Paint::IRON, [0.0, 0.135], &[[0.09, sole], [0.08, 0.04], [-0.06, 0.04], [-0.19, -0.045], [-0.2, sole]]);
}
