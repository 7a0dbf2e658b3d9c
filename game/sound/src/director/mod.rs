//! Decides what is heard, and tells the mixer.

mod choice;
mod cues;
mod devices;
mod music;
mod objects;
mod outbox;
mod stage;
mod surroundings;
mod units;

use redoubt_protocol::Music;
use redoubt_world::Cue;
use rtrb::Producer;

use devices::Devices;
use music::Band;
use objects::Objects;
use outbox::Outbox;
use stage::Stage;
use surroundings::Surroundings;
use units::Units;

use crate::clip::Clip;
use crate::command::{Command, Note};
use crate::ear::Place;
use crate::{Hearing, Signal, Volumes};

/// A longer frame counts as this many seconds.
const LONGEST_FRAME: f32 = 0.25;
/// A joiner is told of all that opened before they came. For this many seconds, that makes no noise.
const SETTLING: f32 = 0.5;

pub(crate) struct Director {
    outbox: Outbox,
    volumes: Volumes,
    band: Band,
    memory: Memory,
}

/// What is kept of the world from one frame to the next.
#[derive(Default)]
struct Memory {
    round: Option<u32>,
    seconds: f32,
    surroundings: Surroundings,
    units: Units,
    objects: Objects,
    devices: Devices,
}

impl Director {
    pub(crate) fn new(commands: Producer<Command>) -> Director {
        let outbox = Outbox::new(commands);
        Director {
            outbox,
            volumes: Volumes::default(),
            band: Band::default(),
            memory: Memory::default(),
        }
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
        self.outbox.send(Command::Volumes(volumes));
    }

    pub(crate) fn set_music(&mut self, music: Option<Music>, volume: f32) {
        self.band.set(music, volume);
    }

    pub(crate) fn update(&mut self, world: Option<Hearing>, seconds: f32) {
        self.outbox.begin_frame();
        // Again in each frame, in case the queue was full.
        self.outbox.send(Command::Volumes(self.volumes));
        let seconds = if seconds > 0.0 { seconds.min(LONGEST_FRAME) } else { 0.0 };
        self.band.update(&mut self.outbox, seconds);
        let Some(mut stage) = world.and_then(|it| Stage::new(&mut self.outbox, it)) else {
            self.memory = Memory::default();
            return self.outbox.send(Command::Hush);
        };
        let round = stage.hearing.round;
        if round.is_some() && round != self.memory.round {
            self.memory = Memory { round, ..Memory::default() };
        }
        self.memory.seconds += seconds;
        self.memory.surroundings.update(&mut stage, seconds);
        self.memory.units.update(&mut stage, seconds);
        self.memory.objects.update(&mut stage, seconds);
        self.memory.devices.update(&mut stage, self.memory.seconds >= SETTLING);
    }

    pub(crate) fn cue(&mut self, cue: &Cue, hearing: Hearing) {
        if let Some(mut stage) =
            Stage::new(&mut self.outbox, hearing).filter(|_| hearing.round.is_some())
        {
            cues::sound(cue, &mut stage);
        }
    }

    pub(crate) fn signal(&mut self, signal: Signal) {
        let clip = match signal {
            Signal::Click => Clip::Click,
            Signal::Countdown => Clip::Countdown,
            Signal::RoundStart => Clip::RoundStart,
            Signal::Victory => Clip::Victory,
            Signal::Defeat => Clip::Defeat,
            Signal::Kill => Clip::Kill,
            Signal::Notice => Clip::Notice,
        };
        self.outbox.play(Note::new(clip, Place::Interface));
    }
}
