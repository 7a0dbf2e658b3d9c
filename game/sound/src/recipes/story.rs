//! The sounds that a level's script plays. Those with a tune are in D, like the interface's.

use fastrand::Rng;

use super::signals::{chime, horns, pitch};
use super::{clack, scatter, thump};
use crate::synth::{Recipe, hiss, noise, rumble, warble};

/// Three whoops of a klaxon.
pub(crate) fn klaxon(_: &mut Rng) -> Recipe {
    let whoop = warble(330.0, 1.0, 1.8, 0.2).glide(620.0, 0.6).rise(0.03).hold(0.55);
    Recipe::of([0.0, 0.9, 1.8].map(|start| whoop.at(start))).drive(1.5)
}

/// A channel opens.
pub(crate) fn radio(_: &mut Rng) -> Recipe {
    let pip = warble(1760.0, 1.0, 0.4, 0.03).rise(0.003).hold(0.035);
    let squelch = noise(1900.0, 1.5, 0.06).hold(0.12).flutter(63.0, 0.6).at(0.14).gain(0.6);
    Recipe::of([pip, pip.at(0.07), squelch]).drive(2.0)
}

pub(crate) fn objective(_: &mut Rng) -> Recipe {
    let run = [(0.0, 7, 0.4), (0.11, 12, 0.4), (0.22, 14, 0.4), (0.33, 19, 1.1)];
    Recipe::of(run.into_iter().flat_map(|(start, note, fall)| chime(start, note, fall)))
}

/// Something heavy gives way far off, and grit comes down.
pub(crate) fn tremor(rng: &mut Rng) -> Recipe {
    Recipe::of([
        thump(42.0, 1.2),
        rumble(260.0, 2.6).glide(90.0, 2.5).rise(0.25).hold(0.9).flutter(6.5, 0.5),
    ])
    .and(scatter(rng, 30, 2.2, [900.0, 4000.0], |hz| noise(hz, 3.0, 0.04).at(0.5).gain(0.12)))
    .drive(1.5)
}

/// A jet comes, and drops in pitch as it goes.
pub(crate) fn flyover(_: &mut Rng) -> Recipe {
    Recipe::of([
        noise(1900.0, 1.0, 0.6).rise(1.7).gain(0.5),
        noise(3300.0, 18.0, 0.3).rise(1.7).gain(0.3),
        noise(3300.0, 18.0, 2.0).glide(1500.0, 0.9).rise(0.15).at(1.55).gain(0.3),
        noise(1900.0, 1.0, 3.0).glide(400.0, 1.8).rise(0.2).at(1.5).gain(0.8),
        rumble(300.0, 3.2).rise(1.0).hold(0.3).at(0.9).flutter(17.0, 0.35),
    ])
}

pub(crate) fn power_up(_: &mut Rng) -> Recipe {
    Recipe::of([
        thump(65.0, 0.3),
        warble(35.0, 1.0, 3.0, 0.9).glide(pitch(-12), 1.5).rise(0.7).hold(0.9).gain(0.6),
        noise(300.0, 12.0, 0.8).glide(pitch(36), 1.8).rise(1.0).hold(0.5).gain(0.2),
    ])
    .and(clack(0.0, 600.0, 0.7))
}

pub(crate) fn power_down(_: &mut Rng) -> Recipe {
    Recipe::of([
        thump(60.0, 0.4),
        hiss(3000.0, 0.2).gain(0.3),
        warble(pitch(-12), 1.0, 3.0, 2.0).glide(30.0, 2.0).rise(0.01).hold(0.5).gain(0.6),
        noise(pitch(36), 12.0, 2.0).glide(200.0, 1.6).hold(0.3).gain(0.2),
    ])
    .and(clack(0.0, 520.0, 0.8))
}

/// B flat, C, and home to D major.
pub(crate) fn mission_won(_: &mut Rng) -> Recipe {
    let chords = [(0.0, [-4, 0, 3], 0.3), (0.5, [-2, 2, 5], 0.3), (1.0, [0, 4, 7], 1.1)];
    let chord = |(start, notes, hold): (f32, [i8; 3], f32)| {
        let voices = notes.into_iter().chain([notes[0] - 12]);
        let drum = thump(pitch(notes[0] - 24), 0.5).at(start).gain(2.5);
        voices.flat_map(move |note| horns(start, note, hold, 0.3 + hold * 1.4)).chain([drum])
    };
    Recipe::of(chords.into_iter().flat_map(chord)).and(chime(1.0, 24, 2.0))
}

/// Two low chords, the second a semitone under the first.
pub(crate) fn mission_failed(_: &mut Rng) -> Recipe {
    let first = [-23, -11, -4].into_iter().flat_map(|note| horns(0.0, note, 0.55, 0.6));
    let second = [-24, -12, -9, -5].into_iter().flat_map(|note| horns(0.8, note, 0.6, 2.2));
    Recipe::of(first.chain(second)).and([0.0, 0.8].map(|it| thump(50.0, 0.8).at(it).gain(3.0)))
}
