//! Voice chat: Opus frames, which the host passes on unopened.

use std::ops::RangeInclusive;

use netfmt::Wire;

use crate::PlayerId;

/// The length of the sound in one frame.
#[netfmt::agreed]
pub const VOICE_FRAME_MS: u32 = 20;

/// The most machines whose voices a host passes on at once.
#[netfmt::agreed]
pub const MAX_TALKERS: usize = 8;

/// A frame at the highest quality.
pub const MAX_VOICE_FRAME_BYTES: usize = 160;

/// Who hears a player in a round. Where there are no teams, everyone else is an enemy.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VoiceMode {
    Off,
    TeamNear,
    AnyoneNear,
    Team,
    #[default]
    TeamAndEnemiesNear,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoiceSettings {
    pub mode: VoiceMode,
    #[wire(varint)]
    pub near_metres: u16,
    /// In kbit/s. One outside [`VoiceSettings::KBIT`] stands for the nearest within it.
    pub kbit: u8,
    /// Whether everyone hears everyone between rounds, unless the mode is off.
    pub in_lobby: bool,
}

impl Default for VoiceSettings {
    fn default() -> VoiceSettings {
        VoiceSettings { mode: VoiceMode::default(), near_metres: 20, kbit: 24, in_lobby: true }
    }
}

#[netfmt::agreed]
impl VoiceSettings {
    pub const KBIT: RangeInclusive<u8> = 8..=64;

    /// The longest frame that the host takes.
    pub fn frame_bytes(self) -> usize {
        let kbit = self.kbit.clamp(*Self::KBIT.start(), *Self::KBIT.end());
        usize::from(kbit) * VOICE_FRAME_MS as usize / 8
    }
}

/// What the host gives one machine, on its stream, to put on each of its frames.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoiceKey(pub u64);

#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct VoiceFrame {
    /// Counts the speaker's frames, and the silent ones that are not sent. It wraps.
    pub number: u16,
    #[wire(max = MAX_VOICE_FRAME_BYTES)]
    pub opus: Vec<u8>,
}

/// A frame as one listener gets it.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct Voice {
    /// The first player of the machine that speaks.
    pub speaker: PlayerId,
    /// The speaker is within the near distance, so the voice comes from where they are.
    pub near: bool,
    /// The listener would hear it at any distance, so it does not fade.
    pub radio: bool,
    pub frame: VoiceFrame,
}
