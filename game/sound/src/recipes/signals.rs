//! The interface's sounds. They are all in D, so that any two go together.

use fastrand::Rng;

use super::thump;
use crate::synth::{Layer, Recipe, brass, noise, tone};

/// The frequency this many semitones over the D above middle C.
pub(super) fn pitch(semitones: i8) -> f32 {
    293.66 * (f32::from(semitones) / 12.0).exp2()
}

/// Two horns, a little out of tune with each other.
pub(super) fn horns(start: f32, semitones: i8, hold: f32, fall: f32) -> [Layer; 2] {
    [(1.0, 1.0), (1.004, 0.5)].map(|(detune, gain)| {
        brass(pitch(semitones) * detune, fall).rise(0.02).hold(hold).at(start).gain(gain)
    })
}

pub(super) fn chime(start: f32, semitones: i8, fall: f32) -> [Layer; 2] {
    let hz = pitch(semitones);
    [tone(hz, fall), tone(hz * 3.0, fall * 0.4).gain(0.2)].map(|it| it.rise(0.003).at(start))
}

pub(crate) fn click(_: &mut Rng) -> Recipe {
    Recipe::of([tone(pitch(31), 0.05).glide(pitch(24), 0.02), noise(3500.0, 2.0, 0.01).gain(0.4)])
}

pub(crate) fn countdown(_: &mut Rng) -> Recipe {
    Recipe::of(chime(0.0, 12, 0.2).map(|it| it.hold(0.08)))
}

pub(crate) fn round_start(_: &mut Rng) -> Recipe {
    Recipe::of([0, 7, 12].into_iter().flat_map(|note| horns(0.0, note, 0.25, 0.9)))
        .and(chime(0.0, 24, 0.9))
        .and([thump(pitch(-24), 0.6).gain(2.5)])
}

pub(crate) fn victory(_: &mut Rng) -> Recipe {
    let run = [(0.0, 0), (0.14, 7), (0.28, 9), (0.42, 11)];
    Recipe::of(run.into_iter().flat_map(|(start, note)| horns(start, note, 0.07, 0.25)))
        .and(
            [-12, 4, 7, 12]
                .into_iter()
                .flat_map(|note| horns(0.6, note, 0.45, 1.5))
                .map(|it| it.gain(0.7)),
        )
        .and(chime(0.6, 24, 1.6))
        .and([thump(pitch(-24), 0.6).at(0.6).gain(2.0)])
}

pub(crate) fn defeat(_: &mut Rng) -> Recipe {
    let run = [(0.0, 3), (0.32, 1), (0.64, -2)];
    Recipe::of(run.into_iter().flat_map(|(start, note)| horns(start, note, 0.16, 0.45))).and(
        [-24, -12, -9, -5]
            .into_iter()
            .flat_map(|note| horns(1.0, note, 0.35, 1.7))
            .map(|it| it.gain(0.6)),
    )
}

pub(crate) fn kill(_: &mut Rng) -> Recipe {
    Recipe::of([thump(pitch(-12), 0.14)]).and(chime(0.0, 19, 0.2)).and(chime(0.075, 24, 0.5))
}

pub(crate) fn notice(_: &mut Rng) -> Recipe {
    Recipe::of(chime(0.0, 16, 0.3)).and(chime(0.12, 12, 0.45))
}
