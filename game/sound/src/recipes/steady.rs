//! Sounds that loop for as long as their cause lasts.

use fastrand::Rng;

use super::between;
use crate::synth::{Layer, Recipe, brass, hiss, noise, rumble, tone, warble};

/// Steady layers do not fall, so any time will do.
pub(super) const EVER: f32 = 1.0;

pub(super) fn bed<const N: usize>(seconds: f32, layers: [Layer; N]) -> Recipe {
    Recipe::of(layers.map(Layer::steady)).looped(seconds)
}

fn crackle(rng: &mut Rng, count: usize, [low, high]: [f32; 2], gain: f32) -> Vec<Layer> {
    let one = |_| noise(between(rng, low, high), 2.0, 0.012).at(rng.f32()).gain(gain * rng.f32());
    (0..count).map(one).collect()
}

/// A second of an engine's firing. Every fourth beat is strong, which gives it a lope.
fn pistons(rng: &mut Rng, count: usize, hz: f32, fall: f32) -> Vec<Layer> {
    let beat = |index: usize| {
        let start = (index as f32 + between(rng, 0.0, 0.08)) / count as f32;
        let gain = [1.0, 0.6, 0.8, 0.55][index % 4] * between(rng, 0.85, 1.0);
        [
            tone(hz, fall),
            brass(hz * 2.6, fall * 0.8).gain(0.9),
            noise(hz * 7.0, 1.2, 0.035).gain(0.7),
        ]
        .map(|it| it.rise(0.001).at(start).gain(gain))
    };
    (0..count).flat_map(beat).collect()
}

pub(crate) fn fizz(rng: &mut Rng) -> Recipe {
    let whine = warble(1400.0, 0.25, 1.2, EVER).flutter(9.0, 0.7).gain(0.3);
    bed(1.0, [noise(5500.0, 1.5, EVER).flutter(37.0, 0.6).gain(0.6), whine]).and(crackle(
        rng,
        60,
        [2500.0, 8000.0],
        1.6,
    ))
}

pub(crate) fn rocket(rng: &mut Rng) -> Recipe {
    let jet = noise(1500.0, 1.2, EVER).gain(0.6);
    let whistle = noise(2900.0, 14.0, EVER).gain(0.25);
    bed(1.0, [rumble(420.0, EVER).flutter(29.0, 0.5), jet, whistle]).and(crackle(
        rng,
        70,
        [700.0, 3000.0],
        1.8,
    ))
}

pub(crate) fn light_engine(rng: &mut Rng) -> Recipe {
    bed(1.0, [warble(96.0, 0.5, 2.5, EVER).gain(0.14), noise(1400.0, 1.0, EVER).gain(0.04)])
        .and(pistons(rng, 48, 135.0, 0.06))
        .drive(2.0)
}

/// A slow diesel, with a turbine over it.
pub(crate) fn heavy_engine(rng: &mut Rng) -> Recipe {
    bed(1.0, [rumble(170.0, EVER).gain(0.2), warble(840.0, 0.5, 0.7, EVER).gain(0.025)])
        .and(pistons(rng, 28, 78.0, 0.1))
        .drive(2.5)
}

pub(crate) fn alarm(_: &mut Rng) -> Recipe {
    let beep = |hz, start| warble(hz, 2.0, 0.6, 0.05).rise(0.006).hold(0.07).at(start);
    Recipe::of([beep(988.0, 0.03), beep(784.0, 0.18)]).looped(0.55)
}

pub(crate) fn recharge(_: &mut Rng) -> Recipe {
    let shimmer = noise(2600.0, 6.0, EVER).gain(0.15);
    bed(
        1.0,
        [warble(300.0, 2.0, 0.9, EVER).flutter(14.0, 0.4), tone(452.0, EVER).gain(0.4), shimmer],
    )
}

pub(crate) fn wind(_: &mut Rng) -> Recipe {
    let gust = |hz, resonance, gusts: f32| noise(hz, resonance, EVER).flutter(gusts / 8.0, 0.85);
    let air = hiss(3000.0, EVER).flutter(0.25, 0.7).gain(0.04);
    bed(
        8.0,
        [
            rumble(220.0, EVER).gain(0.55),
            gust(430.0, 3.0, 1.0).gain(0.7),
            gust(760.0, 6.0, 3.0).gain(0.3),
            air,
        ],
    )
}

pub(crate) fn hum(_: &mut Rng) -> Recipe {
    let mains = warble(55.0, 1.0, 1.5, EVER).flutter(0.5, 0.3).gain(0.5);
    bed(4.0, [rumble(160.0, EVER), mains, noise(620.0, 2.0, EVER).gain(0.14)])
}
