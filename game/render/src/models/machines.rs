//! The enemy machines: plates in the colour of their rank, on a dark frame that glows red.

use super::figures::{ANKLE_HEIGHT, Limb, MARKSMAN, SENTRY, STALKER, WARDEN};
use super::shaper::{Paint, Shaper};

const PLATE: Paint = Paint::MAIN;
const UNDERPLATE: Paint = Paint::MAIN_DARK;
const ORNAMENT: Paint = Paint::TRIM;
const FRAME: Paint = Paint::metal(0x2a2c33);
const SOCKET: Paint = Paint::matt(0x0e0e12);
const EMBER: Paint = Paint::glowing(0xff3414);
const PUPIL: Paint = Paint::glowing(0xffc078);
const SOLE: f32 = -ANKLE_HEIGHT;

fn strut(it: &mut Shaper, length: f32, radius: f32) {
    it.stack(FRAME, 0.0, &[[-length, radius * 0.8, radius * 0.8, 0.0], [0.0, radius, radius, 0.0]]);
}

fn hinge(it: &mut Shaper, radius: f32) {
    it.fine(|it| {
        it.rod(Paint::STEEL, [[-radius * 1.1, 0.0, 0.0], [radius * 1.1, 0.0, 0.0]], radius)
    });
}

fn spike(it: &mut Shaper, paint: Paint, ends: [[f32; 3]; 2], radius: f32) {
    it.lathe(paint, ends, &[[0.0, radius], [1.0, 0.004]]);
}

/// Broad in the shoulder and thin in the waist, with a head like a searchlight.
#[rustfmt::skip]
pub(super) fn sentry(limb: Limb, it: &mut Shaper) {
    let ([upper, fore], [thigh, shin]) = (SENTRY.arm, SENTRY.leg);
    match limb {
        Limb::Head => {
            it.lathe(PLATE, [[0.0, 0.13, 0.16], [0.0, 0.13, -0.16]], &[[0.0, 0.07], [0.35, 0.14], [1.0, 0.155]]);
            it.barrel(SOCKET, [0.0, 0.13], [-0.1, -0.168], 0.125);
            it.fine(|it| it.side(FRAME, [0.0, 0.22], &[[-0.25, 0.235], [-0.12, 0.295], [0.02, 0.285], [-0.1, 0.24]]));
        }
        Limb::Eye => {
            it.barrel(EMBER, [0.0, 0.13], [-0.16, -0.178], 0.08);
            it.fine(|it| it.barrel(PUPIL, [0.0, 0.13], [-0.17, -0.186], 0.035));
        }
        Limb::Chest => {
            it.stack(FRAME, 0.0, &[[0.0, 0.055, 0.055, 0.0], [0.6, 0.05, 0.05, 0.0]]);
            it.stack(PLATE, 0.0, &[[0.17, 0.08, 0.08, -0.01], [0.42, 0.27, 0.18, -0.01], [0.52, 0.25, 0.13, 0.0]]);
            it.strip(EMBER, [0.0, 0.4, 0.17], [0.2, 0.04, 0.04]);
            it.fine(|it| {
                it.side(FRAME, [0.0, 0.14], &[[-0.08, 0.2], [-0.205, 0.41], [-0.15, 0.51], [0.0, 0.4]]);
                it.strip(EMBER, [0.0, 0.41, -0.2], [0.03, 0.07, 0.02]);
                it.pair(|it| {
                    it.rod(Paint::STEEL, [[0.09, 0.0, 0.0], [0.15, 0.32, 0.02]], 0.018);
                    it.rod(FRAME, [[0.15, 0.22, 0.16], [0.15, 0.56, 0.18]], 0.055);
                });
            });
        }
        Limb::Hips => it.stack(FRAME, 0.0, &[[-0.13, 0.05, 0.06, 0.0], [-0.02, 0.17, 0.1, 0.0], [0.04, 0.14, 0.08, 0.0]]),
        Limb::UpperArm => {
            strut(it, upper, 0.04);
            it.stack(PLATE, 0.0, &[[-0.12, 0.07, 0.08, 0.0], [0.07, 0.11, 0.125, 0.0]]);
        }
        Limb::Forearm => {
            strut(it, fore + 0.03, 0.04);
            it.stack(UNDERPLATE, 0.0, &[[-0.26, 0.045, 0.05, 0.0], [-0.05, 0.06, 0.075, -0.01]]);
            hinge(it, 0.045);
        }
        Limb::Thigh => {
            strut(it, thigh, 0.045);
            it.stack(PLATE, 0.0, &[[-0.31, 0.055, 0.065, -0.01], [-0.02, 0.09, 0.11, -0.01]]);
        }
        Limb::Shin => {
            strut(it, shin, 0.04);
            it.side(UNDERPLATE, [0.0, 0.12], &[[-0.11, 0.09], [-0.055, -0.33], [0.02, -0.3], [0.05, -0.08]]);
            hinge(it, 0.06);
        }
        Limb::Boot => it.side(FRAME, [0.0, 0.14], &[[0.13, SOLE], [0.0, 0.03], [-0.22, SOLE]]),
        Limb::Crest => it.side(ORNAMENT, [0.0, 0.04], &[[-0.14, 0.27], [-0.06, 0.44], [0.24, 0.42], [0.12, 0.2]]),
        Limb::Regalia => it.pair(|it| {
            spike(it, ORNAMENT, [[0.17, 0.48, 0.1], [0.4, 0.92, 0.2]], 0.06);
            spike(it, ORNAMENT, [[0.2, 0.46, 0.12], [0.54, 0.7, 0.2]], 0.05);
            it.rod(ORNAMENT, [[0.06, 0.27, -0.125], [0.21, 0.44, -0.18]], 0.022);
        }),
        Limb::Outline => {
            it.stack(PLATE, 0.0, &[[-0.05, 0.07, 0.07, 0.0], [0.52, 0.42, 0.18, 0.0]]);
            it.strip(UNDERPLATE, [0.0, 0.69, 0.0], [0.27, 0.27, 0.3]);
        }
        Limb::Lantern => {}
    }
}

/// Stooped on a bird's legs, with a beak, a tail and blades.
#[rustfmt::skip]
pub(super) fn stalker(limb: Limb, it: &mut Shaper) {
    let ([upper, fore], [thigh, shin]) = (STALKER.arm, STALKER.leg);
    match limb {
        Limb::Head => {
            it.lathe(FRAME, [[0.0, 0.17, 0.24], [0.0, 0.04, -0.3]], &[[0.0, 0.02], [0.45, 0.135], [1.0, 0.02]]);
            it.side(PLATE, [0.0, 0.1], &[[-0.3, 0.08], [-0.03, 0.27], [0.3, 0.24], [0.1, 0.12]]);
            it.fine(|it| it.pair(|it| spike(it, FRAME, [[0.08, 0.02, -0.02], [0.04, -0.12, -0.27]], 0.04)));
        }
        Limb::Eye => it.pair(|it| it.lathe(EMBER, [[0.125, 0.15, -0.03], [0.025, 0.07, -0.25]], &[[0.0, 0.02], [0.4, 0.038], [1.0, 0.012]])),
        Limb::Chest => {
            it.stack(FRAME, 0.0, &[[0.0, 0.06, 0.06, 0.0], [0.62, 0.045, 0.045, 0.0]]);
            it.stack(PLATE, 0.0, &[[0.12, 0.07, 0.07, 0.02], [0.38, 0.22, 0.17, 0.01], [0.52, 0.12, 0.09, 0.02]]);
            it.side(EMBER, [0.0, 0.035], &[[0.05, 0.1], [0.23, 0.17], [0.2, 0.42], [0.1, 0.4]]);
            it.fine(|it| it.pair(|it| {
                spike(it, FRAME, [[0.1, 0.4, 0.12], [0.17, 0.36, 0.4]], 0.045);
                spike(it, FRAME, [[0.07, 0.26, 0.09], [0.12, 0.16, 0.33]], 0.04);
            }));
        }
        Limb::Hips => {
            it.stack(FRAME, 0.0, &[[-0.1, 0.07, 0.07, 0.0], [0.05, 0.16, 0.1, 0.0]]);
            spike(it, UNDERPLATE, [[0.0, 0.0, 0.05], [0.0, -0.12, 0.55]], 0.065);
        }
        Limb::UpperArm => {
            strut(it, upper, 0.038);
            it.stack(PLATE, 0.0, &[[-0.15, 0.04, 0.045, 0.0], [0.0, 0.08, 0.09, 0.0], [0.15, 0.008, 0.008, -0.03]]);
        }
        Limb::Forearm => {
            strut(it, fore, 0.036);
            it.side(Paint::metal(0xc4ccd4), [0.0, 0.03], &[[-0.04, 0.2], [-0.14, -0.2], [-0.05, -0.72], [-0.02, -0.2]]);
            hinge(it, 0.04);
        }
        Limb::Thigh => it.stack(PLATE, 0.0, &[[-thigh - 0.04, 0.035, 0.04, 0.0], [-0.12, 0.085, 0.13, 0.0], [0.08, 0.05, 0.07, 0.0]]),
        Limb::Shin => {
            strut(it, shin, 0.036);
            it.side(UNDERPLATE, [0.0, 0.085], &[[-0.05, 0.17], [-0.07, -0.08], [0.0, -0.42], [0.055, -0.05]]);
        }
        Limb::Boot => {
            it.pair(|it| spike(it, FRAME, [[0.0, -0.02, 0.03], [0.1, SOLE, -0.24]], 0.05));
            it.fine(|it| spike(it, FRAME, [[0.0, -0.02, 0.0], [0.0, SOLE, 0.16]], 0.04));
        }
        Limb::Crest => it.pair(|it| spike(it, ORNAMENT, [[0.07, 0.17, 0.0], [0.24, 0.42, 0.2]], 0.045)),
        Limb::Regalia => it.pair(|it| {
            spike(it, ORNAMENT, [[0.12, 0.42, 0.08], [0.5, 0.7, 0.36]], 0.055);
            spike(it, ORNAMENT, [[0.13, 0.34, 0.08], [0.56, 0.4, 0.28]], 0.05);
        }),
        Limb::Outline => {
            it.stack(PLATE, 0.0, &[[-0.45, 0.02, 0.02, 0.25], [0.46, 0.29, 0.17, 0.0]]);
            it.side(UNDERPLATE, [0.0, 0.2], &[[-0.24, 0.78], [0.26, 0.62], [0.0, 0.48]]);
        }
        Limb::Lantern => {}
    }
}

/// A boiler on two stumps, with its head sunk between its shoulders.
#[rustfmt::skip]
pub(super) fn warden(limb: Limb, it: &mut Shaper) {
    let ([upper, fore], [thigh, shin]) = (WARDEN.arm, WARDEN.leg);
    match limb {
        Limb::Head => {
            it.stack(PLATE, 0.0, &[[-0.03, 0.17, 0.17, 0.0], [0.17, 0.165, 0.17, 0.0], [0.27, 0.09, 0.1, 0.02]]);
            it.stack(SOCKET, 0.0, &[[0.06, 0.172, 0.1, -0.078], [0.16, 0.172, 0.1, -0.078]]);
        }
        Limb::Eye => {
            it.stack(EMBER, 0.0, &[[0.09, 0.155, 0.08, -0.112], [0.13, 0.165, 0.08, -0.112]]);
            it.fine(|it| it.strip(PUPIL, [0.0, 0.11, -0.19], [0.06, 0.045, 0.02]));
        }
        Limb::Chest => {
            it.stack(FRAME, 0.0, &[[0.0, 0.2, 0.15, 0.0], [0.2, 0.23, 0.17, 0.0]]);
            it.stack(PLATE, 0.0, &[[0.13, 0.25, 0.2, 0.0], [0.4, 0.34, 0.28, 0.0], [0.6, 0.33, 0.26, 0.01], [0.72, 0.24, 0.19, 0.03]]);
            it.barrel(SOCKET, [0.0, 0.48], [-0.2, -0.3], 0.125);
            it.pair(|it| {
                it.rod(FRAME, [[0.17, 0.25, 0.28], [0.19, 0.92, 0.26]], 0.075);
                it.fine(|it| it.rod(EMBER, [[0.186, 0.78, 0.264], [0.188, 0.83, 0.263]], 0.08));
            });
            it.strip(EMBER, [0.0, 0.48, 0.27], [0.1, 0.2, 0.04]);
            it.fine(|it| {
                for y in [0.445, 0.515] {
                    it.strip(FRAME, [0.0, y, -0.32], [0.22, 0.02, 0.02]);
                }
            });
        }
        Limb::Lantern => it.barrel(PUPIL, [0.0, 0.48], [-0.29, -0.312], 0.095),
        Limb::Hips => {
            it.stack(FRAME, 0.0, &[[-0.13, 0.16, 0.13, 0.0], [0.06, 0.25, 0.17, 0.0]]);
            it.side(UNDERPLATE, [0.0, 0.19], &[[-0.2, 0.08], [-0.22, -0.25], [-0.16, -0.27], [-0.12, 0.08]]);
        }
        Limb::UpperArm => {
            strut(it, upper, 0.08);
            it.stack(PLATE, 0.0, &[[-0.17, 0.135, 0.17, 0.0], [0.06, 0.15, 0.19, 0.0], [0.17, 0.08, 0.11, 0.0]]);
        }
        Limb::Forearm => {
            strut(it, fore + 0.05, 0.07);
            it.stack(UNDERPLATE, 0.0, &[[-0.33, 0.095, 0.1, 0.0], [0.03, 0.085, 0.1, -0.01]]);
        }
        Limb::Thigh => {
            strut(it, thigh, 0.095);
            it.stack(PLATE, 0.0, &[[-0.27, 0.115, 0.13, -0.01], [0.0, 0.13, 0.15, 0.0]]);
        }
        Limb::Shin => {
            it.stack(UNDERPLATE, 0.0, &[[-shin + 0.02, 0.14, 0.16, 0.0], [0.0, 0.105, 0.12, -0.01]]);
            it.fine(|it| it.side(PLATE, [0.0, 0.17], &[[-0.08, 0.13], [-0.17, 0.06], [-0.17, -0.1], [-0.08, -0.14]]));
        }
        Limb::Boot => it.side(FRAME, [0.0, 0.29], &[[0.18, SOLE], [0.14, 0.04], [-0.15, 0.04], [-0.26, SOLE]]),
        Limb::Crest => it.pair(|it| {
            it.lathe(ORNAMENT, [[0.12, 0.19, -0.02], [0.29, 0.27, -0.06]], &[[0.0, 0.055], [1.0, 0.042]]);
            spike(it, ORNAMENT, [[0.28, 0.25, -0.06], [0.27, 0.48, -0.14]], 0.045);
        }),
        Limb::Regalia => {
            it.stack(ORNAMENT, 0.0, &[[0.61, 0.335, 0.268, 0.01], [0.66, 0.3, 0.242, 0.02]]);
            spike(it, ORNAMENT, [[0.0, 0.66, 0.22], [0.0, 1.3, 0.3]], 0.07);
            it.pair(|it| spike(it, ORNAMENT, [[0.26, 0.64, 0.16], [0.58, 1.02, 0.24]], 0.07));
        }
        Limb::Outline => {
            it.stack(PLATE, 0.0, &[[-0.1, 0.27, 0.2, 0.0], [0.7, 0.53, 0.3, 0.0]]);
            it.strip(UNDERPLATE, [0.0, 0.82, -0.03], [0.3, 0.26, 0.3]);
        }
    }
}

/// A cloak on stilts, under a wide hat, with a telescope for an eye.
#[rustfmt::skip]
pub(super) fn marksman(limb: Limb, it: &mut Shaper) {
    let ([upper, fore], [thigh, shin]) = (MARKSMAN.arm, MARKSMAN.leg);
    match limb {
        Limb::Head => {
            it.stack(SOCKET, 0.0, &[[-0.04, 0.05, 0.05, 0.0], [0.18, 0.12, 0.12, 0.0]]);
            it.lathe(PLATE, [[0.0, 0.16, 0.0], [0.0, 0.31, 0.0]], &[[0.0, 0.37], [1.0, 0.03]]);
            it.barrel(FRAME, [0.04, 0.09], [0.0, -0.25], 0.058);
        }
        Limb::Eye => {
            it.barrel(EMBER, [0.04, 0.09], [-0.24, -0.262], 0.048);
            it.fine(|it| {
                it.barrel(PUPIL, [0.04, 0.09], [-0.25, -0.268], 0.02);
                it.barrel(EMBER, [-0.06, 0.11], [-0.05, -0.12], 0.022);
            });
        }
        Limb::Chest => {
            it.stack(FRAME, 0.0, &[[0.0, 0.07, 0.06, 0.0], [0.3, 0.13, 0.1, 0.0]]);
            it.stack(PLATE, 0.0, &[[0.22, 0.25, 0.16, 0.02], [0.44, 0.11, 0.09, 0.01]]);
            it.stack(UNDERPLATE, 0.0, &[[-0.62, 0.33, 0.035, 0.27], [0.3, 0.2, 0.05, 0.12]]);
            it.strip(EMBER, [0.0, 0.2, 0.19], [0.035, 0.2, 0.04]);
            it.fine(|it| it.strip(EMBER, [0.0, 0.15, -0.08], [0.03, 0.09, 0.03]));
        }
        Limb::Hips => it.stack(PLATE, 0.0, &[[-0.26, 0.22, 0.15, 0.02], [0.03, 0.1, 0.08, 0.0]]),
        Limb::UpperArm => strut(it, upper, 0.036),
        Limb::Forearm => {
            strut(it, fore + 0.02, 0.03);
            it.fine(|it| it.stack(UNDERPLATE, 0.0, &[[-0.27, 0.048, 0.048, 0.0], [-0.04, 0.032, 0.036, 0.0]]));
            hinge(it, 0.035);
        }
        Limb::Thigh => strut(it, thigh, 0.045),
        Limb::Shin => {
            it.stack(PLATE, 0.0, &[[-shin, 0.022, 0.022, 0.0], [-0.04, 0.05, 0.065, -0.01], [0.08, 0.02, 0.02, -0.04]]);
            hinge(it, 0.045);
        }
        Limb::Boot => it.side(FRAME, [0.0, 0.06], &[[0.1, SOLE], [0.0, 0.02], [-0.2, SOLE]]),
        Limb::Crest => {
            spike(it, ORNAMENT, [[0.0, 0.27, 0.0], [0.0, 0.56, 0.03]], 0.055);
            it.lathe(ORNAMENT, [[0.0, 0.145, 0.0], [0.0, 0.185, 0.0]], &[[0.0, 0.39], [1.0, 0.33]]);
        }
        Limb::Regalia => it.pair(|it| {
            it.rod(FRAME, [[0.17, 0.2, 0.17], [0.42, 1.0, 0.28]], 0.012);
            it.stack(ORNAMENT, 0.43, &[[0.55, 0.01, 0.01, 0.24], [0.98, 0.09, 0.03, 0.28]]);
        }),
        Limb::Outline => {
            it.stack(UNDERPLATE, 0.0, &[[-0.5, 0.32, 0.16, 0.1], [0.6, 0.12, 0.1, 0.0]]);
            it.stack(PLATE, 0.0, &[[0.6, 0.36, 0.36, 0.0], [0.77, 0.03, 0.03, 0.0]]);
        }
        Limb::Lantern => {}
    }
}
