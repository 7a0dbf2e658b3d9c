//! What the director and the chat tell the mixer, over queues on which nobody waits.

use redoubt_protocol::{DeviceId, ObjectId, PlayerId};
use redoubt_voice::{Bearing, Parcel};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::Volumes;
use crate::clip::Clip;
use crate::ear::{Ear, Place};

/// Several frames of the busiest battle. What does not fit is dropped.
const QUEUE_LENGTH: usize = 4096;
/// Several frames of everyone who may talk at once, with their places.
const SPEECH_QUEUE_LENGTH: usize = 512;

pub(crate) fn queue() -> (Producer<Command>, Consumer<Command>) {
    RingBuffer::new(QUEUE_LENGTH)
}

pub(crate) fn speech_queue() -> (Producer<Speech>, Consumer<Speech>) {
    RingBuffer::new(SPEECH_QUEUE_LENGTH)
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Speech {
    Frame(Parcel),
    Place(PlayerId, Option<Bearing>),
    /// As a slider shows it.
    Volume(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    /// Begins a frame. A loop that the last frame did not hold ends.
    Listen(Ear),
    /// Ends the world's sounds.
    Hush,
    Volumes(Volumes),
    Play(Note),
    /// Starts a loop, or keeps it going with new settings.
    Hold(Source, Note),
}

/// What makes a loop. With the clip, it tells one loop from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Object(ObjectId),
    Device(DeviceId),
    Listener,
    AirOnTheLeft,
    AirOnTheRight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Note {
    pub(crate) clip: Clip,
    pub(crate) take: u8,
    pub(crate) place: Place,
    pub(crate) gain: f32,
    /// As a speed: 2 is an octave up.
    pub(crate) pitch: f32,
}

impl Note {
    pub(crate) fn new(clip: Clip, place: Place) -> Note {
        Note { clip, take: 0, place, gain: 1.0, pitch: 1.0 }
    }

    pub(crate) fn gain(self, gain: f32) -> Note {
        Note { gain: self.gain * gain, ..self }
    }

    pub(crate) fn pitch(self, pitch: f32) -> Note {
        Note { pitch: self.pitch * pitch, ..self }
    }
}
