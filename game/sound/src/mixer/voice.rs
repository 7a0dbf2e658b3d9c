//! One sound as it plays. Each of its settings moves smoothly, so that nothing clicks.

use super::{BLOCK, Bus, ease, interpolate, ramp, taper};
use crate::Volumes;
use crate::clip::Clip;
use crate::command::{Note, Source};
use crate::ear::{Arrival, Ear, Place};
use crate::synth::{Filter, RATE, Take};

/// The seconds in which a voice fades when its cause ends, and when another needs its place.
const RELEASE: f32 = 0.12;
const CUT: f32 = 0.01;
/// A loop ends after this many seconds without word, so that a stalled window does not drone.
const PATIENCE: f32 = 1.0;
/// The listener's own sounds keep their voices against those of others this many times as loud.
const OWN_CLAIM: f32 = 30.0;
const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE;

pub(super) struct Voice {
    take: &'static Take,
    note: Note,
    source: Option<Source>,
    /// Whether a loop was held in this frame, and the seconds since it was.
    held: bool,
    neglect: f32,
    /// In the take's samples.
    position: f64,
    pitch: f32,
    arrival: Arrival,
    filter: Filter,
    cutoff: f32,
    /// Left, right and echo, at the end of the last block. None before the first.
    gains: Option<[f32; 3]>,
    fade: f32,
    /// What the fade loses in each block.
    fading: f32,
}

impl Voice {
    pub(super) fn new(take: &'static Take, source: Option<Source>, note: Note, ear: &Ear) -> Voice {
        let arrival = ear.hear(note.place, note.clip.def().reach);
        // Loops start apart, so that two of one clip do not sound as one.
        let start = match source {
            Some(Source::Object(id)) => usize::from(id.slot) * 7919,
            Some(Source::Device(id)) => usize::from(id.0) * 7919,
            Some(Source::AirOnTheRight) => take.samples.len() / 2,
            _ => 0,
        };
        Voice {
            take,
            note,
            source,
            held: true,
            neglect: 0.0,
            position: (start % take.samples.len()) as f64,
            pitch: note.pitch,
            arrival,
            filter: Filter::new(arrival.cutoff, Filter::FLAT),
            cutoff: arrival.cutoff,
            gains: None,
            fade: 1.0,
            fading: 0.0,
        }
    }

    pub(super) fn place(&self) -> Place {
        self.note.place
    }

    pub(super) fn has_begun(&self) -> bool {
        self.gains.is_some()
    }

    pub(super) fn is_ending(&self) -> bool {
        self.fading > 0.0
    }

    pub(super) fn loops(&self, source: Source, clip: Clip) -> bool {
        self.source == Some(source) && self.note.clip == clip && !self.is_ending()
    }

    /// How much would be lost with it.
    pub(super) fn claim(&self) -> f32 {
        let weight = if matches!(self.note.place, Place::World { .. }) { 1.0 } else { OWN_CLAIM };
        self.take.loudness_from(self.position as usize)
            * self.note.gain
            * self.arrival.gain
            * weight
    }

    pub(super) fn hold(&mut self, note: Note) {
        (self.note, self.held, self.neglect) = (note, true, 0.0);
    }

    pub(super) fn begin_frame(&mut self) {
        if self.source.is_some() && !std::mem::take(&mut self.held) {
            self.release();
        }
    }

    pub(super) fn release(&mut self) {
        self.fading = self.fading.max(BLOCK_SECONDS / RELEASE);
    }

    pub(super) fn cut_short(&mut self) {
        self.fading = BLOCK_SECONDS / CUT;
    }

    /// Returns whether there is more of it.
    pub(super) fn add_to(&mut self, bus: &mut Bus, ear: &Ear, volumes: &Volumes) -> bool {
        self.neglect += BLOCK_SECONDS;
        if self.source.is_some() && self.neglect > PATIENCE {
            self.release();
        }
        self.arrival = ear.hear(self.note.place, self.note.clip.def().reach);
        self.pitch = ease(self.pitch, self.note.pitch);
        self.cutoff = ease(self.cutoff, self.arrival.cutoff);
        self.filter.tune(self.cutoff);

        let [left, right, echo] = self.move_gains(volumes).map(|(from, to)| ramp(from, to));
        let outputs = bus.dry.iter_mut().zip(&mut bus.echo);
        for ((dry, wet), ((left, right), echo)) in outputs.zip(left.zip(right).zip(echo)) {
            let sample = self.next_sample();
            let sample = self.filter.step(sample).low;
            *dry = [dry[0] + sample * left, dry[1] + sample * right];
            *wet += sample * echo;
        }
        self.fade > 0.0 && self.position < self.take.samples.len() as f64
    }

    /// Each gain at the start of this block, and at its end.
    fn move_gains(&mut self, volumes: &Volumes) -> [(f32, f32); 3] {
        let volume = match self.note.place {
            Place::Interface => volumes.interface,
            Place::Music => 1.0,
            Place::Head { .. } | Place::World { .. } => volumes.effects,
        };
        let [left, right] = self.arrival.pan();
        let target = [left, right, self.arrival.echo].map(|it| it * self.note.gain * taper(volume));
        // A bang keeps its attack, since its take begins at zero. A loop's does not.
        let from = self.gains.unwrap_or(if self.take.looped { [0.0; 3] } else { target });
        let to = [0, 1, 2].map(|index| ease(from[index], target[index]));
        let fade = self.fade;
        (self.gains, self.fade) = (Some(to), (fade - self.fading).max(0.0));
        [0, 1, 2].map(|index| (from[index] * fade, to[index] * self.fade))
    }

    fn next_sample(&mut self) -> f32 {
        let Take { samples, looped, .. } = self.take;
        let index = self.position as usize;
        let around = match samples.get(index.wrapping_sub(1)..index + 3) {
            Some(&[a, b, c, d]) => [a, b, c, d],
            _ if *looped => {
                [samples.len() - 1, 0, 1, 2].map(|it| samples[(index + it) % samples.len()])
            }
            _ => [0.0; 4],
        };
        let sample = interpolate(around, (self.position - index as f64) as f32);
        self.position += f64::from(self.pitch);
        if *looped && self.position >= samples.len() as f64 {
            self.position -= samples.len() as f64;
        }
        sample
    }
}
