//! How long a speaker's frames should wait, judged from when the last ones came.
//!
//! A frame's lag is the listener's time at its arrival, less the speaker's at its start, in samples.
//! The clocks have no common zero, so only differences between lags mean anything.

use crate::{FRAME, MILLISECOND};

/// The lags that are kept: about two and a half seconds of speech.
const MEMORY: usize = 128;
/// One frame in this many may come too late.
const LATE_ONE_IN: usize = 50;
/// Added to the lag that was seen, and while few have been.
const MARGIN: i64 = 2 * MILLISECOND as i64;
const FIRST_MARGIN: i64 = 15 * MILLISECOND as i64;
const FEW: usize = 16;
/// The quickest frame waits no longer than this. Talk is no use with more.
const LONGEST_WAIT: i64 = 300 * MILLISECOND as i64;
/// With more loss than this, it is worth waiting for the copy of a frame that the next one holds.
const HEAVY_LOSS: f32 = 0.08;

pub(crate) struct Timing {
    lags: [i64; MEMORY],
    seen: usize,
    /// The lag within which nearly all frames come.
    usual: i64,
    /// A running share of frames.
    loss: f32,
}

impl Timing {
    /// With one lag to go by, which is forgotten when another is noted.
    pub(crate) fn guess(lag: i64) -> Timing {
        Timing { lags: [0; MEMORY], seen: 0, usual: lag, loss: 0.0 }
    }

    pub(crate) fn note_lag(&mut self, lag: i64) {
        self.lags[self.seen % MEMORY] = lag;
        self.seen += 1;
        let mut lags = self.lags;
        let lags = &mut lags[..self.seen.min(MEMORY)];
        let rank = lags.len() - 1 - lags.len() / LATE_ONE_IN;
        let (quicker, &mut usual, _) = lags.select_nth_unstable(rank);
        self.usual = quicker.iter().fold(usual, |least, it| least.min(it + LONGEST_WAIT));
    }

    /// For each frame that is played, with how many were missing before it.
    pub(crate) fn note_loss(&mut self, missing: u8) {
        self.loss += (f32::from(missing) * (1.0 - self.loss) - self.loss) / MEMORY as f32;
    }

    /// The lag at which a frame should start to play.
    pub(crate) fn target(&self) -> i64 {
        let margin = if self.seen < FEW { FIRST_MARGIN } else { MARGIN };
        self.usual + margin + if self.loss > HEAVY_LOSS { FRAME as i64 } else { 0 }
    }
}
