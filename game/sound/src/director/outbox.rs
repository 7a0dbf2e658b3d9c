//! Sends commands to the mixer. It drops a sound that is said twice, and varies the rest.

use rtrb::Producer;

use crate::clip::Clip;
use crate::command::{Command, Note};
use crate::ear::Place;

/// In one frame, a clip plays once within this many metres: ten pellets are not ten times as loud.
const SAME_PLACE: f32 = 1.0;
/// It is compared with this many of the frame's last notes.
const COMPARED: usize = 32;
/// The most that the pitch and gain of a clip with several takes stray, as shares.
const PITCH_SPREAD: f32 = 0.04;
const GAIN_SPREAD: f32 = 0.1;

pub(super) struct Outbox {
    commands: Producer<Command>,
    rng: fastrand::Rng,
    played: Vec<Note>,
    last_takes: [u8; Clip::ALL.len()],
}

impl Outbox {
    pub(super) fn new(commands: Producer<Command>) -> Outbox {
        let rng = fastrand::Rng::with_seed(1);
        Outbox { commands, rng, played: Vec::new(), last_takes: [0; Clip::ALL.len()] }
    }

    pub(super) fn begin_frame(&mut self) {
        self.played.clear();
    }

    /// The queue is full only if the device has stopped, and then nothing is missed.
    pub(super) fn send(&mut self, command: Command) {
        _ = self.commands.push(command);
    }

    pub(super) fn play(&mut self, mut note: Note) {
        let same_place = |other: Place| match (note.place, other) {
            (Place::World { point, .. }, Place::World { point: other, .. }) => {
                point.distance(other) < SAME_PLACE
            }
            (Place::Head { .. }, Place::Head { .. }) => true,
            (place, other) => place == other,
        };
        let mut recent = self.played.iter().rev().take(COMPARED);
        if recent.any(|it| it.clip == note.clip && same_place(it.place)) {
            return;
        }
        self.played.push(note);
        let takes = note.clip.def().takes;
        if takes > 1 {
            let last = &mut self.last_takes[note.clip as usize];
            *last = (*last + self.rng.u8(1..takes)) % takes;
            note.take = *last;
            let mut stray = |spread: f32| 1.0 + spread * (self.rng.f32() * 2.0 - 1.0);
            note = note.pitch(stray(PITCH_SPREAD)).gain(stray(GAIN_SPREAD));
        }
        self.send(Command::Play(note));
    }
}
