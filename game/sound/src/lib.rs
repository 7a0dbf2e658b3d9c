//! Redoubt's sound.
//!
//! The `director` turns the game into commands on the window's thread, and the `mixer` turns those
//! into samples on the device's. `chat` adds the players' voices. Only `device` knows of hardware.

mod bank;
mod chat;
mod clip;
mod command;
mod device;
mod director;
mod ear;
mod mixer;
mod recipes;
mod recorder;
mod synth;
#[cfg(test)]
mod tests;

use glam::Vec3;
use redoubt_protocol::{Aim, Music, PlayerId};
use redoubt_world::{Cue, Level, Scene};
use rtrb::Producer;

pub use chat::{Chat, ChatSettings, Talk};
use command::Speech;
use device::{Line, Way};
use director::Director;
use mixer::Mixer;

/// Who listens, from where, and to what.
#[derive(Clone, Copy, Debug)]
pub struct Hearing<'a> {
    pub eye: Vec3,
    pub aim: Aim,
    /// None for an onlooker.
    pub player: Option<PlayerId>,
    pub level: &'a Level,
    pub scene: &'a Scene,
    /// Another number is another world, and no change to it is heard. None while a picture stands still.
    pub round: Option<u32>,
}

/// Each from 0 to 1, as a slider shows it: a half is 12 dB down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    /// All that happens in the world.
    pub effects: f32,
    /// Each [`Signal`].
    pub interface: f32,
}

impl Default for Volumes {
    fn default() -> Volumes {
        Volumes { master: 1.0, effects: 1.0, interface: 1.0 }
    }
}

/// A sound that comes from no place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Click,
    Countdown,
    RoundStart,
    Victory,
    Defeat,
    Kill,
    Notice,
}

pub struct Sound {
    director: Director,
    speech: Producer<Speech>,
    output: Line,
}

impl Sound {
    /// Takes the system's default if no device is named, or if the named one does not open. With
    /// neither it is silent until one opens, and logs so once. It waits half a second at most.
    pub fn open(device: Option<&str>) -> Sound {
        let (sender, receiver) = command::queue();
        let (speech, spoken) = command::speech_queue();
        Sound {
            director: Director::new(sender),
            speech,
            output: device::open_output(device, Mixer::new(receiver, spoken)),
        }
    }

    /// The names that [`Sound::open`] takes. It asks the system, which is too slow for each frame.
    pub fn devices() -> Vec<String> {
        device::names(Way::Out)
    }

    /// Whether no device has opened, or none since the last was lost.
    pub fn is_silent(&self) -> bool {
        self.output.is_silent()
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.director.set_volumes(volumes);
    }

    /// It fades to this music over the next updates. The volume is as in [`Volumes`].
    pub fn set_music(&mut self, music: Option<Music>, volume: f32) {
        self.director.set_music(music, volume);
    }

    /// For each frame, with the time since the last. `None` stops the world's sounds.
    pub fn update(&mut self, world: Option<Hearing>, seconds: f32) {
        if !self.is_silent() {
            self.director.update(world, seconds);
        }
    }

    pub fn cue(&mut self, cue: &Cue, hearing: Hearing) {
        if !self.is_silent() {
            self.director.cue(cue, hearing);
        }
    }

    pub fn signal(&mut self, signal: Signal) {
        if !self.is_silent() {
            self.director.signal(signal);
        }
    }
}

impl Drop for Sound {
    /// The device plays on for a moment, so this fades out.
    fn drop(&mut self) {
        self.set_volumes(Volumes { master: 0.0, ..Volumes::default() });
    }
}
