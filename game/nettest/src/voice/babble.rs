//! What the bots say, and when: syllables of a buzz through two resonances, no two of them alike.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use redoubt_voice::{RATE, Trigger};

use super::Mouth;

const SECOND: usize = RATE as usize;
const SYLLABLE: usize = SECOND / 5;
/// A turn lasts this many syllables, and the next talker starts half way through it.
const TURN: usize = 14;
/// Everyone talks at once during these syllables of each half minute.
const UPROAR: std::ops::Range<usize> = 25..35;
const HALF_MINUTE: usize = 30 * SECOND / SYLLABLE;
/// The room's noise, about 65 dB under full scale.
const HISS: f32 = 0.002;

/// For one of `cast` talkers. Half of them push to talk, and half have an open microphone.
pub(super) fn mouth(seat: usize, cast: usize, seed: u64) -> Mouth {
    let mut rng = Rng::with_seed(seed.wrapping_shl(8) | seat as u64);
    let round = cast.max(3) * TURN / 2;
    Box::new((0..).flat_map(move |count: usize| {
        let has_turn = (count + round - seat * TURN / 2) % round < TURN;
        let held = has_turn || UPROAR.contains(&(count % HALF_MINUTE));
        let trigger = if seat.is_multiple_of(2) { Trigger::Key { held } } else { Trigger::Speech };
        let mut samples: Vec<f32> = (0..SYLLABLE).map(|_| (rng.f32() - 0.5) * HISS).collect();
        if held {
            add_syllable(&mut samples, &mut rng);
        }
        samples.into_iter().map(move |it| (it, trigger))
    }))
}

fn add_syllable(samples: &mut [f32], rng: &mut Rng) {
    let mut turn_of = |least: f32, most: f32| (least + (most - least) * rng.f32()) / RATE as f32;
    // The glide keeps one wave from being taken for the next.
    let (low, high) = (turn_of(100.0, 140.0), turn_of(170.0, 240.0));
    let formants = [turn_of(300.0, 800.0), turn_of(900.0, 2200.0)].map(|it| (it * TAU).cos());
    let (from, to) = if rng.bool() { (low, high) } else { (high, low) };
    let (mut phase, mut rings) = (0.0_f32, [[0.0; 2]; 2]);
    for (index, sample) in samples.iter_mut().enumerate() {
        let share = index as f32 / SYLLABLE as f32;
        phase += from + (to - from) * share;
        let pulse = phase.floor();
        phase -= pulse;
        for (ring, formant) in rings.iter_mut().zip(formants) {
            *ring = [pulse + 0.992 * (2.0 * formant * ring[0] - 0.992 * ring[1]), ring[0]];
            *sample += 0.015 * ring[0] * (share * PI).sin();
        }
    }
}
