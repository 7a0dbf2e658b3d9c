//! A talker and a listener with nothing between them but a list of arrival times.

mod buffering;
mod mixing;
mod talking;

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use redoubt_protocol::{PlayerId, Voice, VoiceFrame, VoiceSettings};
use redoubt_voice::{FRAME, Listener, Parcel, RATE, Talker, Trigger};

const HELD: Trigger = Trigger::Key { held: true };
const MILLISECOND: usize = RATE as usize / 1000;
/// A scale has this many notes, one to a frame, so what is heard shows which frame is playing.
const NOTES: usize = 20;

fn quality(kbit: u8) -> VoiceSettings {
    VoiceSettings { kbit, ..VoiceSettings::default() }
}

fn tone(hz: f64, gain: f32, frames: usize) -> impl Iterator<Item = f32> {
    (0..frames * FRAME).map(move |it| (it as f64 * hz * TAU / f64::from(RATE)).sin() as f32 * gain)
}

fn note_hz(frame: usize) -> f64 {
    (400 + frame % NOTES * 200) as f64
}

fn scale(frames: usize) -> Vec<VoiceFrame> {
    let samples = (0..frames).flat_map(|it| tone(note_hz(it), 0.3, 1));
    Talker::new().unwrap().record(samples, HELD, quality(64))
}

/// A tone with overtones, as a voice has. At a voice's usual quality, Opus garbles a pure one.
fn buzz(hz: f64, frames: usize) -> Vec<f32> {
    let mut samples = vec![0.0; frames * FRAME];
    for overtone in 1..=12_u8 {
        let wave = tone(hz * f64::from(overtone), 0.3 / f32::from(overtone), frames);
        samples.iter_mut().zip(wave).for_each(|(sample, it)| *sample += it);
    }
    samples
}

fn hum(hz: f64, frames: usize) -> Vec<VoiceFrame> {
    Talker::new().unwrap().record(buzz(hz, frames), HELD, quality(24))
}

fn voice(speaker: u8, frame: &VoiceFrame) -> Voice {
    Voice { speaker: PlayerId(speaker), near: true, radio: false, frame: frame.clone() }
}

/// By the millisecond at which they come.
#[derive(Default)]
struct Arrivals(BTreeMap<usize, Vec<Voice>>);

impl Arrivals {
    /// `delay` is given each frame's index. It counts from the frame's end, and None loses it.
    fn of(frames: &[VoiceFrame], delay: impl FnMut(usize) -> Option<usize>) -> Arrivals {
        Arrivals::default().and(1, frames, delay)
    }

    fn and(
        mut self,
        speaker: u8,
        frames: &[VoiceFrame],
        mut delay: impl FnMut(usize) -> Option<usize>,
    ) -> Arrivals {
        for (index, frame) in frames.iter().enumerate() {
            if let Some(delay) = delay(index) {
                self.0.entry(20 * (index + 1) + delay).or_default().push(voice(speaker, frame));
            }
        }
        self
    }

    fn play(&self) -> Heard {
        self.play_with(|_, _| {})
    }

    /// `each` is called in every millisecond.
    fn play_with(&self, mut each: impl FnMut(&mut Listener, usize)) -> Heard {
        let mut listener = Listener::new().unwrap();
        let mut heard = vec![[0.0; 2]; (self.0.last_key_value().unwrap().0 + 600) * MILLISECOND];
        for (ms, stretch) in heard.chunks_mut(MILLISECOND).enumerate() {
            let parcels = self.0.get(&ms).into_iter().flatten().filter_map(Parcel::new);
            parcels.for_each(|it| listener.receive(&it));
            each(&mut listener, ms);
            listener.add_to(stretch);
        }
        Heard(heard)
    }
}

#[derive(PartialEq)]
struct Heard(Vec<[f32; 2]>);

impl Heard {
    fn during(&self, from_ms: usize, to_ms: usize) -> &[[f32; 2]] {
        &self.0[from_ms * MILLISECOND..to_ms * MILLISECOND]
    }

    /// The height of a frequency's wave in each ear.
    fn strength(&self, hz: f64, from_ms: usize, to_ms: usize) -> [f32; 2] {
        [0, 1].map(|ear| self.strength_in(ear, hz, from_ms, to_ms))
    }

    fn strength_in(&self, ear: usize, hz: f64, from_ms: usize, to_ms: usize) -> f32 {
        let (turn, samples) =
            (2.0 * (hz * TAU / f64::from(RATE)).cos(), self.during(from_ms, to_ms));
        let (mut a, mut b) = (0.0, 0.0);
        for sample in samples {
            (a, b) = (f64::from(sample[ear]) + turn * a - b, a);
        }
        ((a * a + b * b - turn * a * b).abs().sqrt() * 2.0 / samples.len() as f64) as f32
    }

    /// Each frame of a scale that is heard, in order, with its delay from mouth to ear.
    fn frames(&self) -> Vec<(usize, usize)> {
        let mut frames: Vec<(usize, usize)> = Vec::new();
        for ms in (20..self.0.len() / MILLISECOND - 5).step_by(5) {
            let mut possible = (0..ms / 20).rev().take(NOTES);
            let frame = possible.find(|&it| self.strength_in(0, note_hz(it), ms, ms + 5) > 0.13);
            let is_new = |it: &usize| frames.last().is_none_or(|last| last.0 % NOTES != it % NOTES);
            frames.extend(frame.filter(is_new).map(|it| (it, ms - 20 * it)));
        }
        frames
    }

    /// The greatest change from one sample to the next. A click is one.
    fn steepest(&self) -> f32 {
        self.0.windows(2).map(|it| (it[1][0] - it[0][0]).abs()).fold(0.0, f32::max)
    }
}
