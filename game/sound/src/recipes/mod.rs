//! What each sound is made of. The numbers are its score: hertz, seconds and gains.

pub(crate) mod arms;
pub(crate) mod blasts;
pub(crate) mod body;
pub(crate) mod ground;
pub(crate) mod machines;
pub(crate) mod music;
pub(crate) mod signals;
pub(crate) mod steady;
pub(crate) mod story;

use fastrand::Rng;

use crate::synth::{Layer, bell, noise, tone};

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A tone that drops at once to its pitch: the weight of a blow.
fn thump(hz: f32, fall: f32) -> Layer {
    tone(hz * 3.0, fall).glide(hz, (fall * 0.2).min(0.09))
}

/// Two pieces of metal meeting.
fn clack(start: f32, hz: f32, gain: f32) -> [Layer; 3] {
    [noise(hz * 1.8, 1.2, 0.025), noise(hz * 0.4, 3.0, 0.06).gain(0.7), bell(hz, 0.07).gain(0.45)]
        .map(|it| it.at(start).gain(gain))
}

/// Many small pieces over some seconds, ever fewer and fainter. `piece` is given a pitch.
fn scatter(
    rng: &mut Rng,
    count: usize,
    seconds: f32,
    [low, high]: [f32; 2],
    piece: impl Fn(f32) -> Layer,
) -> Vec<Layer> {
    let one = |_| {
        let late = rng.f32().powf(1.7);
        let gain = between(rng, 0.3, 1.0) * (1.0 - 0.85 * late);
        piece(low * (high / low).powf(rng.f32())).at(late * seconds).gain(gain)
    };
    (0..count).map(one).collect()
}
