//! One speaker's jitter buffer: it puts frames in order, and says what to play when.

use crate::timing::Timing;
use crate::{FRAME, LEAD_IN, MILLISECOND, Parcel};

/// The frames that it holds: over twice the longest wait.
const SLOTS: i64 = 32;
/// Speech has ended when this many frames in a row are missing.
const MOST_CONCEALED: u8 = 5;
/// Speech that begins this far from its expected time has a new clock or route behind it.
const SURPRISE: i64 = 150 * MILLISECOND as i64;
/// A frame that was passed is a straggler if it is less late than this, and else a new beginning.
const STRAGGLING: i64 = 2000 * MILLISECOND as i64;
/// Frames are skipped when this far behind, since hurrying would take too long.
const HOPELESS: i64 = 200 * MILLISECOND as i64;
/// The first frame to come may have overtaken this many.
const OVERTAKEN: i64 = 4;

/// What fills the next frame's time.
pub(crate) enum Step<'a> {
    /// Nothing is due. Ask again soon.
    Rest,
    Play {
        parcel: &'a Parcel,
        is_first: bool,
        /// How many samples later it starts than it needs to.
        behind: usize,
    },
    /// The frame is missing, and this is the one after it.
    Recover(&'a Parcel),
    Conceal {
        is_last: bool,
    },
}

/// Times are in the listener's samples. Frames are counted on from their numbers, with no wrap.
pub(crate) struct JitterBuffer {
    slots: [Option<(i64, Parcel)>; SLOTS as usize],
    timing: Timing,
    /// Where this spell of speech began. None until a frame has come.
    first: Option<i64>,
    /// The last that was decoded, and the one whose turn it is. Those between were concealed.
    played: i64,
    next: i64,
    is_playing: bool,
    concealed: u8,
}

fn start_of(frame: i64) -> i64 {
    frame * FRAME as i64
}

fn slot_of(frame: i64) -> usize {
    frame.rem_euclid(SLOTS) as usize
}

impl JitterBuffer {
    pub(crate) fn new() -> JitterBuffer {
        JitterBuffer {
            slots: [None; SLOTS as usize],
            timing: Timing::guess(0),
            first: None,
            played: 0,
            next: 0,
            is_playing: false,
            concealed: 0,
        }
    }

    pub(crate) fn is_idle(&self) -> bool {
        !self.is_playing && self.earliest().is_none()
    }

    fn get(&self, frame: i64) -> Option<&Parcel> {
        self.slots[slot_of(frame)].as_ref().filter(|it| it.0 == frame).map(|it| &it.1)
    }

    fn waiting(&self) -> impl Iterator<Item = i64> {
        self.slots.iter().flatten().map(|it| it.0).filter(|&it| it >= self.next)
    }

    fn earliest(&self) -> Option<i64> {
        self.waiting().min()
    }

    fn behind(&self, frame: i64, now: i64) -> i64 {
        now - start_of(frame) - self.timing.target()
    }

    pub(crate) fn insert(&mut self, parcel: &Parcel, now: i64) {
        let frame = self.next + i64::from(parcel.number.wrapping_sub(self.next as u16) as i16);
        // It has come before, or is too old to tell.
        let is_stale = self.slots[slot_of(frame)].is_some_and(|it| it.0 >= frame);
        if is_stale && self.behind(frame, now) < STRAGGLING {
            return;
        }
        let is_passed = self.first.is_some() && frame <= self.played;
        let is_straggler = is_passed && self.behind(frame, now).abs() < STRAGGLING;
        if (self.is_idle() && !is_straggler) || frame >= self.next + SLOTS {
            self.begin(frame, now);
        } else if is_passed && !is_straggler {
            return;
        }
        // A lead-in is late on purpose.
        if self.first.is_some_and(|first| frame >= first + LEAD_IN as i64) {
            self.timing.note_lag(now - start_of(frame));
        }
        if frame > self.played {
            self.slots[slot_of(frame)] = Some((frame, *parcel));
            // If its time was filled by concealment, it is better heard late than not at all.
            self.next = self.next.min(frame);
        }
    }

    fn begin(&mut self, frame: i64, now: i64) {
        let is_expected = self.first.is_some() && self.behind(frame, now).abs() < SURPRISE;
        let before = frame - 1 - OVERTAKEN;
        if is_expected {
            self.played = self.played.max(before).min(frame - 1);
        } else {
            (self.timing, self.played) = (Timing::guess(now - start_of(frame)), before);
        }
        self.slots.fill(None);
        (self.first, self.next, self.is_playing) = (Some(frame), frame, false);
    }

    /// For when all that the last step gave has been played.
    pub(crate) fn step(&mut self, now: i64) -> Step<'_> {
        let is_first = !self.is_playing;
        if is_first {
            match self.earliest().filter(|&it| self.behind(it, now) >= 0) {
                Some(frame) => (self.next, self.is_playing) = (frame, true),
                None => return Step::Rest,
            }
        }
        if self.behind(self.next, now) > HOPELESS {
            let due = self.waiting().filter(|&it| self.behind(it, now) >= 0).max();
            self.next = due.unwrap_or(self.next);
        }
        let (frame, behind) = (self.next, self.behind(self.next, now));
        if self.get(frame).is_some() {
            let missing = (frame - self.played - 1).min(self.concealed.into());
            self.timing.note_loss(if is_first { 0 } else { missing as u8 });
            (self.played, self.next, self.concealed) = (frame, frame + 1, 0);
        } else {
            self.concealed += 1;
            self.is_playing = self.concealed < MOST_CONCEALED;
            // One that is not due keeps its turn, which is how the wait grows.
            if behind < -(FRAME as i64) / 2 {
                return Step::Conceal { is_last: !self.is_playing };
            }
            self.next += 1;
        }
        match (self.get(frame), self.get(frame + 1).filter(|_| self.is_playing)) {
            (Some(parcel), _) => Step::Play { parcel, is_first, behind: behind.max(0) as usize },
            (None, Some(following)) => Step::Recover(following),
            (None, None) => Step::Conceal { is_last: !self.is_playing },
        }
    }
}
