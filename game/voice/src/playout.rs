//! Turns one speaker's frames into an unbroken run of samples.

use opus::{Channels, Decoder};

use crate::hurry::Hurry;
use crate::jitter::{JitterBuffer, Step};
use crate::{Error, FRAME, MILLISECOND, RATE, fade_out, tame};

/// Between spells of speech, the buffer is asked this often.
const REST: usize = MILLISECOND;

pub(crate) struct Playout {
    pub(crate) buffer: JitterBuffer,
    decoder: Decoder,
    samples: [f32; FRAME],
    used: usize,
    hurry: Hurry,
}

impl Playout {
    pub(crate) fn new() -> Result<Playout, Error> {
        Ok(Playout {
            buffer: JitterBuffer::new(),
            decoder: Decoder::new(RATE, Channels::Mono)?,
            samples: [0.0; FRAME],
            used: FRAME,
            hurry: Hurry::default(),
        })
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.used == FRAME && self.buffer.is_idle()
    }

    pub(crate) fn next_sample(&mut self, now: i64) -> f32 {
        if self.used == FRAME {
            self.refill(now);
        }
        self.used += 1;
        self.samples[self.used - 1]
    }

    fn refill(&mut self, now: i64) {
        let Playout { buffer, decoder, samples, .. } = self;
        self.used = 0;
        match buffer.step(now) {
            Step::Rest => {
                self.used = FRAME - REST;
                samples[self.used..].fill(0.0);
            }
            Step::Play { parcel, is_first, behind } => {
                if is_first {
                    _ = decoder.reset_state();
                }
                decode(decoder, parcel.opus(), false, samples);
                self.used = self.hurry.shorten(samples, behind);
            }
            Step::Recover(following) => decode(decoder, following.opus(), true, samples),
            Step::Conceal { is_last } => {
                decode(decoder, &[], false, samples);
                if is_last {
                    fade_out(samples);
                }
            }
        }
    }
}

/// Given no bytes, Opus carries on from what came before. That also stands in for a broken frame.
fn decode(decoder: &mut Decoder, opus: &[u8], is_copy: bool, samples: &mut [f32; FRAME]) {
    let decoded = decoder.decode_float(opus, samples, is_copy);
    if decoded.or_else(|_| decoder.decode_float(&[], samples, false)).is_err() {
        samples.fill(0.0);
    }
    *samples = samples.map(tame);
}
