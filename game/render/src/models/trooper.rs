//! An allied soldier: fatigues, a vest and a face, where a player has armour and a visor.

use super::figures::{Limb, PERSON};
use super::shaper::{Paint, Shaper};
use super::soldier;

const CLOTH: Paint = Paint::MAIN_MATT;
const WEBBING: Paint = Paint::matt(0x9a8c68);
const FACE: Paint = Paint::matt(0xc08e6a);
const BRAID: Paint = Paint::metal(0xf0d890);
/// The colour of a player's visor, so that a friend is known in the dark.
const SIGNAL: Paint = Paint::glowing(0x78dcf0);

#[rustfmt::skip]
pub(super) fn shape(limb: Limb, it: &mut Shaper) {
    let ([upper, fore], [thigh, shin]) = (PERSON.arm, PERSON.leg);
    match limb {
        Limb::Head => {
            it.stack(FACE, 0.0, &[[-0.02, 0.05, 0.055, -0.01], [0.05, 0.082, 0.095, -0.015], [0.18, 0.09, 0.1, -0.01]]);
            it.stack(Paint::MAIN, 0.0, &[[0.155, 0.14, 0.16, 0.0], [0.18, 0.12, 0.135, 0.0], [0.24, 0.105, 0.12, 0.0], [0.28, 0.06, 0.07, 0.0]]);
            it.stack(Paint::TRIM, 0.0, &[[0.18, 0.124, 0.139, 0.0], [0.215, 0.115, 0.13, 0.0]]);
            it.fine(|it| {
                it.strip(FACE, [0.0, 0.09, -0.115], [0.026, 0.04, 0.025]);
                it.strip(Paint::matt(0x7a4c3c), [0.0, 0.048, -0.108], [0.045, 0.008, 0.01]);
                it.strip(Paint::MAIN, [0.0, 0.11, 0.075], [0.21, 0.11, 0.11]);
                it.pair(|it| {
                    it.strip(Paint::RUBBER, [0.036, 0.122, -0.11], [0.03, 0.016, 0.012]);
                    it.strip(Paint::RUBBER, [0.092, 0.1, 0.0], [0.03, 0.08, 0.06]);
                });
            });
        }
        Limb::Chest => {
            it.stack(CLOTH, 0.0, &[[0.02, 0.15, 0.105, 0.0], [0.46, 0.21, 0.12, 0.0], [0.55, 0.09, 0.075, 0.0]]);
            it.stack(WEBBING, 0.0, &[[0.12, 0.175, 0.135, 0.0], [0.42, 0.18, 0.15, 0.0]]);
            it.block(Paint::MAIN_DARK, [0.0, 0.34, 0.2], [0.27, 0.34, 0.14]);
            it.strip(SIGNAL, [-0.1, 0.44, 0.07], [0.05, 0.04, 0.43]);
            it.fine(|it| {
                it.stack(Paint::TRIM, 0.0, &[[0.5, 0.125, 0.115, -0.005], [0.565, 0.085, 0.085, -0.005]]);
                it.rod(Paint::IRON, [[0.1, 0.5, 0.22], [0.13, 0.98, 0.26]], 0.007);
                for x in [-0.1, 0.0, 0.1] {
                    it.block(Paint::MAIN_DARK, [x, 0.21, -0.15], [0.08, 0.12, 0.05]);
                }
            });
        }
        Limb::Hips => it.stack(CLOTH, 0.0, &[[-0.12, 0.13, 0.1, 0.0], [0.0, 0.18, 0.125, 0.0], [0.08, 0.155, 0.11, 0.0]]),
        Limb::UpperArm => {
            it.stack(CLOTH, 0.0, &[[-upper - 0.03, 0.055, 0.058, 0.0], [0.0, 0.07, 0.075, 0.0], [0.05, 0.045, 0.05, 0.0]]);
            it.stack(Paint::TRIM, 0.0, &[[-0.17, 0.068, 0.072, 0.0], [-0.07, 0.073, 0.078, 0.0]]);
        }
        Limb::Forearm => {
            it.stack(FACE, 0.0, &[[-0.27, 0.03, 0.033, 0.0], [0.0, 0.046, 0.05, 0.0]]);
            it.stack(Paint::RUBBER, 0.0, &[[-fore - 0.035, 0.038, 0.032, 0.0], [-0.26, 0.036, 0.038, 0.0]]);
        }
        Limb::Thigh => it.stack(CLOTH, 0.0, &[[-thigh - 0.03, 0.068, 0.072, 0.0], [-0.15, 0.092, 0.1, 0.0], [0.03, 0.085, 0.095, 0.0]]),
        Limb::Shin => {
            it.stack(CLOTH, 0.0, &[[-0.26, 0.068, 0.075, 0.005], [0.02, 0.068, 0.072, 0.0]]);
            it.stack(Paint::IRON, 0.0, &[[-shin, 0.055, 0.062, 0.0], [-0.25, 0.058, 0.066, 0.005]]);
            it.fine(|it| it.block(WEBBING, [0.0, -0.02, -0.07], [0.1, 0.13, 0.05]));
        }
        Limb::Crest => it.side(BRAID, [0.0, 0.06], &[[-0.15, 0.19], [-0.1, 0.295], [0.09, 0.305], [0.145, 0.19]]),
        Limb::Regalia => it.pair(|it| it.block(BRAID, [0.19, 0.52, 0.0], [0.14, 0.03, 0.09])),
        Limb::Outline => {
            it.stack(CLOTH, 0.0, &[[-0.1, 0.18, 0.12, 0.0], [0.53, 0.25, 0.17, 0.03]]);
            it.strip(FACE, [0.0, 0.63, -0.01], [0.17, 0.18, 0.18]);
            it.strip(Paint::TRIM, [0.0, 0.77, 0.0], [0.24, 0.12, 0.26]);
        }
        Limb::Boot | Limb::Lantern | Limb::Eye => soldier::shape(limb, it),
    }
}
