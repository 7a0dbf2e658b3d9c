//! Turns a microphone's samples into the frames to send.

use std::collections::VecDeque;

use opus::{Application, Bitrate, Channels, Encoder, Signal};
use redoubt_protocol::{VoiceFrame, VoiceSettings};

use crate::gate::Gate;
use crate::{Error, FRAME, LEAD_IN, RATE, fade_out, loudness, tame};

/// The frames that follow the key's release, which tends to come early. The last fades out.
const AFTER_KEY: u8 = 4;
/// The frames that follow speech, which bridge the gaps between words.
const AFTER_SPEECH: u8 = 15;
/// Out of ten. It encodes on the window's thread, and more costs much for little.
const COMPLEXITY: i32 = 5;
/// Told of this much loss, Opus adds a rough copy of the frame before wherever its bits allow.
const EXPECTED_LOSS_PERCENT: i32 = 10;
/// The share of each sample that joins the microphone's offset. It takes out what is under 40 Hz.
const OFFSET_EASING: f32 = 0.005;
/// The meter spans this many dB, and falls by this share of them in a frame.
const METER_DB: f32 = 60.0;
const METER_FALL: f32 = 0.03;

/// What decides whether a frame is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Key {
        held: bool,
    },
    /// Whatever stands out from the room's noise.
    Speech,
    /// Nothing is sent, now or later. The meter still moves.
    Never,
}

pub struct Talker {
    encoder: Encoder,
    gate: Gate,
    offset: f32,
    /// The frame being filled, and its number.
    samples: Vec<f32>,
    number: u16,
    /// The frames just before it, if they were held back by the gate.
    unsent: VecDeque<[f32; FRAME]>,
    /// How many more frames are sent if nothing triggers it again.
    to_send: u8,
    level: f32,
}

impl Talker {
    pub fn new() -> Result<Talker, Error> {
        let mut encoder = Encoder::new(RATE, Channels::Mono, Application::Voip)?;
        encoder.set_signal(Signal::Voice)?;
        encoder.set_complexity(COMPLEXITY)?;
        encoder.set_inband_fec(true)?;
        encoder.set_packet_loss_perc(EXPECTED_LOSS_PERCENT)?;
        Ok(Talker {
            encoder,
            gate: Gate::new(),
            offset: 0.0,
            samples: Vec::with_capacity(FRAME),
            number: 0,
            unsent: VecDeque::new(),
            to_send: 0,
            level: 0.0,
        })
    }

    pub fn is_speaking(&self) -> bool {
        self.to_send > 0
    }

    /// For a meter, from 0 to 1.
    pub fn level(&self) -> f32 {
        self.level
    }

    /// For when the microphone closes. Nothing that it heard is kept.
    pub fn stop(&mut self) {
        self.samples.clear();
        self.unsent.clear();
        (self.gate, self.to_send, self.level) = (Gate::new(), 0, 0.0);
    }

    /// Takes any number of mono samples at [`RATE`], and returns the frames that they complete.
    pub fn record(
        &mut self,
        samples: impl IntoIterator<Item = f32>,
        trigger: Trigger,
        settings: VoiceSettings,
    ) -> Vec<VoiceFrame> {
        let mut frames = Vec::new();
        for sample in samples.into_iter().map(tame) {
            // The small term keeps silence from decaying to subnormal numbers, which are slow.
            self.offset += (sample + 1e-15 - self.offset) * OFFSET_EASING;
            self.samples.push(sample - self.offset);
            if let Ok(whole) = <[f32; FRAME]>::try_from(&self.samples[..]) {
                self.samples.clear();
                self.finish(whole, trigger, settings, &mut frames);
                self.number = self.number.wrapping_add(1);
            }
        }
        frames
    }

    fn finish(
        &mut self,
        mut samples: [f32; FRAME],
        trigger: Trigger,
        settings: VoiceSettings,
        frames: &mut Vec<VoiceFrame>,
    ) {
        let loudness = loudness(&samples);
        let level = 1.0 + 20.0 * loudness.log10() / METER_DB;
        self.level = level.max(self.level - METER_FALL).clamp(0.0, 1.0);

        let (was_speaking, is_speech) = (self.is_speaking(), self.gate.is_speech(loudness));
        if trigger != Trigger::Speech {
            self.unsent.clear();
        }
        match trigger {
            Trigger::Key { held: true } => self.to_send = 1 + AFTER_KEY,
            Trigger::Key { held: false } => self.to_send = self.to_send.min(AFTER_KEY),
            Trigger::Speech if is_speech => self.to_send = 1 + AFTER_SPEECH,
            Trigger::Speech => {}
            Trigger::Never => self.to_send = 0,
        }
        if !self.is_speaking() {
            if trigger == Trigger::Speech {
                self.unsent.truncate(LEAD_IN - 1);
                self.unsent.push_front(samples);
            }
            return;
        }
        if !was_speaking {
            // Listeners begin afresh too. It fails only for a request that Opus does not know.
            _ = self.encoder.reset_state();
        }
        while let Some(earlier) = self.unsent.pop_back() {
            let number = self.number.wrapping_sub(1 + self.unsent.len() as u16);
            frames.extend(self.encode(&earlier, number, settings));
        }
        self.to_send -= 1;
        if !self.is_speaking() {
            fade_out(&mut samples);
        }
        frames.extend(self.encode(&samples, self.number, settings));
    }

    /// A frame that Opus refuses is left out, and listeners conceal it as they do a lost one.
    fn encode(
        &mut self,
        samples: &[f32; FRAME],
        number: u16,
        settings: VoiceSettings,
    ) -> Option<VoiceFrame> {
        let bits_a_second = settings.frame_bytes() * 8 * RATE as usize / FRAME;
        self.encoder.set_bitrate(Bitrate::Bits(bits_a_second as i32)).ok()?;
        let opus = self.encoder.encode_vec_float(samples, settings.frame_bytes()).ok()?;
        Some(VoiceFrame { number, opus })
    }
}
