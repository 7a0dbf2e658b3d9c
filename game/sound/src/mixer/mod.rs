//! Turns commands into stereo samples. Once made, it never allocates, frees or waits.

mod adapter;
mod limiter;
mod reverb;
mod voice;

use redoubt_voice::Listener;
use rtrb::Consumer;

pub(crate) use adapter::Adapter;
use limiter::Limiter;
use reverb::Reverb;
use voice::Voice;

use crate::Volumes;
use crate::bank::Bank;
use crate::command::{Command, Note, Source, Speech};
use crate::ear::{Ear, Place};

/// The frames that are mixed at a time: under 3 ms.
pub(crate) const BLOCK: usize = 128;
/// More than an ear tells apart. As many again may be fading out.
pub(crate) const MOST_VOICES: usize = 48;
/// The share of the way to a new setting that is gone in each block: most of it in 30 ms.
const EASING: f32 = 0.25;

/// Left and right.
pub(crate) type Frame = [f32; 2];
pub(crate) type Block = [Frame; BLOCK];

/// What voices add themselves to.
struct Bus {
    dry: Block,
    echo: [f32; BLOCK],
}

pub(crate) struct Mixer {
    commands: Consumer<Command>,
    voices: Vec<Voice>,
    speech: Consumer<Speech>,
    /// None if Opus did not start.
    listener: Option<Listener>,
    ear: Ear,
    volumes: Volumes,
    reverb: Reverb,
    limiter: Limiter,
    master: f32,
}

/// A slider's setting, as a gain.
pub(crate) fn taper(volume: f32) -> f32 {
    if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 1.0).powi(2) }
}

fn ease(value: f32, target: f32) -> f32 {
    // It arrives in the end, so that silence is exact.
    if (target - value).abs() < 1e-6 { target } else { value + (target - value) * EASING }
}

/// The values of a block that goes evenly from one setting to another.
fn ramp(from: f32, to: f32) -> impl Iterator<Item = f32> {
    (1..=BLOCK).map(move |index| from + (to - from) * (index as f32 / BLOCK as f32))
}

/// The Catmull-Rom curve between the middle two of four samples.
pub(crate) fn interpolate([a, b, c, d]: [f32; 4], share: f32) -> f32 {
    let cubic = 3.0 * (b - c) + d - a;
    b + 0.5 * share * (c - a + share * (2.0 * a - 5.0 * b + 4.0 * c - d + share * cubic))
}

impl Mixer {
    pub(crate) fn new(commands: Consumer<Command>, speech: Consumer<Speech>) -> Mixer {
        let listener = Listener::new().inspect_err(|it| log::warn!("no voices will play: {it}"));
        Mixer {
            commands,
            voices: Vec::with_capacity(2 * MOST_VOICES),
            speech,
            listener: listener.ok(),
            ear: Ear::default(),
            volumes: Volumes::default(),
            reverb: Reverb::new(),
            limiter: Limiter::new(),
            master: 1.0,
        }
    }

    /// What was asked for while no device played would all come at once.
    fn forget_backlog(&mut self) {
        while self.commands.pop().is_ok() {}
        while self.speech.pop().is_ok() {}
    }

    pub(crate) fn next_block(&mut self) -> Block {
        for _ in 0..self.commands.slots() {
            if let Ok(command) = self.commands.pop() {
                self.obey(command);
            }
        }
        let mut bus = Bus { dry: [[0.0; 2]; BLOCK], echo: [0.0; BLOCK] };
        self.voices.retain_mut(|voice| voice.add_to(&mut bus, &self.ear, &self.volumes));
        self.reverb.add_to(&mut bus, self.ear.indoors);
        self.add_speech(&mut bus.dry);
        let mut block = self.limiter.limit(bus.dry);
        let master = ease(self.master, taper(self.volumes.master));
        for (frame, gain) in block.iter_mut().zip(ramp(self.master, master)) {
            *frame = frame.map(|it| it * gain);
        }
        self.master = master;
        block
    }

    fn add_speech(&mut self, block: &mut Block) {
        let Some(listener) = &mut self.listener else { return };
        for _ in 0..self.speech.slots() {
            match self.speech.pop() {
                Ok(Speech::Frame(parcel)) => listener.receive(&parcel),
                Ok(Speech::Place(speaker, bearing)) => listener.place(speaker, bearing),
                Ok(Speech::Volume(volume)) => listener.set_volume(taper(volume)),
                Err(_) => break,
            }
        }
        listener.add_to(block);
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Listen(ear) => {
                self.ear = ear;
                self.voices.iter_mut().for_each(Voice::begin_frame);
            }
            Command::Hush => {
                let worldly = self
                    .voices
                    .iter_mut()
                    .filter(|it| !matches!(it.place(), Place::Interface | Place::Music));
                worldly.for_each(Voice::release);
            }
            Command::Volumes(volumes) => self.volumes = volumes,
            Command::Play(note) => self.start(None, note),
            Command::Hold(source, note) => {
                match self.voices.iter_mut().find(|it| it.loops(source, note.clip)) {
                    Some(voice) => voice.hold(note),
                    None => self.start(Some(source), note),
                }
            }
        }
    }

    /// With no voice free, the faintest sound gives way, which may be the new one.
    fn start(&mut self, source: Option<Source>, note: Note) {
        let Some(bank) = Bank::ready(note.clip) else { return };
        let new = Voice::new(bank.take(note.clip, note.take), source, note, &self.ear);
        if self.voices.iter().filter(|it| !it.is_ending()).count() >= MOST_VOICES {
            let has_room = self.voices.len() < self.voices.capacity();
            let playing = self.voices.iter_mut().filter(|it| !it.is_ending());
            let faintest = playing.min_by(|a, b| a.claim().total_cmp(&b.claim()));
            match faintest.filter(|it| it.claim() < new.claim()) {
                Some(old) if !old.has_begun() => return *old = new,
                Some(old) if has_room => old.cut_short(),
                _ => return,
            }
        }
        if self.voices.len() < self.voices.capacity() {
            self.voices.push(new);
        }
    }
}
