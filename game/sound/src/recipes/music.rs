//! The campaign's three loops, in D minor. Notes are semitones from the D above middle C.

use fastrand::Rng;

use super::signals::{chime, horns, pitch};
use super::thump;
use crate::synth::{Layer, Recipe, brass, hiss, noise, tone, warble};

/// A chord that swells for half of its time, and dies away under the next.
fn pad(start: f32, seconds: f32, notes: [i8; 3]) -> [Layer; 3] {
    notes.map(|note| {
        let layer = warble(pitch(note), 1.0, 0.6, seconds * 0.7);
        layer.rise(seconds * 0.4).hold(seconds * 0.6).at(start)
    })
}

/// The times at which a pattern has an `x`.
fn beats(pattern: &'static str, start: f32, step: f32) -> impl Iterator<Item = f32> {
    pattern.match_indices('x').map(move |it| start + it.0 as f32 * step)
}

/// Slow chords, with a few bells over them.
pub(crate) fn calm(_: &mut Rng) -> Recipe {
    const BAR: f32 = 6.0;
    let bars = [
        ([-12, -5, 3], [7, 14, 15]),
        ([-16, -4, 0], [12, 10, 7]),
        ([-9, -2, 7], [10, 15, 14]),
        ([-14, -2, 2], [12, 5, 7]),
    ];
    let mut layers = Vec::new();
    for (index, (chord, tune)) in bars.into_iter().enumerate() {
        let start = index as f32 * BAR;
        layers.extend(pad(start, BAR, chord).map(|it| it.gain(0.5)));
        for (at, note) in beats(".x.xx...", start, BAR / 8.0).zip(tune) {
            layers.extend(chime(at, note, 2.2).map(|it| it.gain(0.6)));
        }
    }
    Recipe::of(layers).looped(4.0 * BAR)
}

/// A heartbeat under chords that will not settle.
pub(crate) fn tension(_: &mut Rng) -> Recipe {
    const BAR: f32 = 4.8;
    const STEP: f32 = BAR / 32.0;
    let chords = [[-12, 0, 7], [-12, 1, 7], [-12, 0, 6], [-13, 1, 8]];
    let mut layers = Vec::new();
    for (index, chord) in chords.into_iter().enumerate() {
        let start = index as f32 * BAR;
        layers.extend(pad(start, BAR, chord).map(|it| it.flutter(1.0 / STEP, 0.4).gain(0.22)));
        let heart = beats("x.x.....x.x.....x.x.....x.x.....", start, STEP);
        layers.extend(heart.map(|at| thump(pitch(-24), 0.3).at(at)));
        let pulse = beats("....x..x....x.......x..x....x.x.", start, STEP);
        layers.extend(pulse.map(|at| brass(pitch(chord[0]), 0.35).rise(0.005).at(at).gain(0.4)));
        layers.push(tone(pitch(chord[2] + 12), 2.0).rise(0.4).at(start + BAR / 2.0).gain(0.12));
    }
    Recipe::of(layers).looped(4.0 * BAR)
}

/// Drums and a driving bass, with horns that answer every other bar.
pub(crate) fn battle(_: &mut Rng) -> Recipe {
    const STEP: f32 = 0.11;
    const BAR: f32 = 16.0 * STEP;
    let bars: [(i8, &[i8]); 8] = [
        (0, &[0, 3, 7]),
        (0, &[]),
        (-4, &[8, 7, 3]),
        (-2, &[5]),
        (0, &[0, 3, 7]),
        (3, &[10]),
        (-4, &[12, 8, 7]),
        (-5, &[2, 7, 11]),
    ];
    let mut layers = Vec::new();
    for (index, (root, tune)) in bars.into_iter().enumerate() {
        let at = |pattern| beats(pattern, index as f32 * BAR, STEP);
        let snare = if index % 4 == 3 { "....x.....x.xxxx" } else { "....x.......x..." };
        layers.extend(at("x..x..x.x.x.....").map(|it| thump(58.0, 0.22).at(it).gain(1.3)));
        layers.extend(at(snare).map(|it| noise(1500.0, 0.8, 0.17).at(it).gain(0.6)));
        layers.extend(at("x.x.x.xxx.x.x.xx").map(|it| hiss(7000.0, 0.04).at(it).gain(0.14)));
        let bass = brass(pitch(root - 24), 0.22).rise(0.004).hold(0.04).gain(0.8);
        layers.extend(at("x.xx.xx.x.xx.x.x").map(|it| bass.at(it)));
        for (start, &note) in at("x.....x.....x...").zip(tune) {
            layers.extend(horns(start, note, 0.3, 0.7).map(|it| it.gain(0.4)));
        }
    }
    Recipe::of(layers).drive(1.2).looped(8.0 * BAR)
}
