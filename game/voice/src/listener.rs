//! Mixes the voices that a player hears. Once made, it never allocates, frees or waits.

use redoubt_protocol::{MAX_TALKERS, PlayerId};

use crate::jitter::JitterBuffer;
use crate::playout::Playout;
use crate::{Bearing, Error, Parcel, placing, tame};

/// As many as talk at once, and as many again whose last words are still playing.
const LANES: usize = 2 * MAX_TALKERS;
/// The share of the way to a new gain that is gone in each sample: most of it in 30 ms.
const EASING: f32 = 0.002;

pub struct Listener {
    lanes: Vec<Lane>,
    volume: f32,
    /// The samples that it has mixed.
    now: i64,
}

/// A speaker keeps theirs between sentences, with what it has learnt of their link.
struct Lane {
    speaker: Option<PlayerId>,
    last_heard: i64,
    playout: Playout,
    near: bool,
    radio: bool,
    bearing: Option<Bearing>,
    /// None while it is idle.
    gains: Option<[f32; 2]>,
}

impl Listener {
    pub fn new() -> Result<Listener, Error> {
        let lane = |_| {
            Ok(Lane {
                speaker: None,
                last_heard: i64::MIN,
                playout: Playout::new()?,
                near: false,
                radio: false,
                bearing: None,
                gains: None,
            })
        };
        Ok(Listener { lanes: (0..LANES).map(lane).collect::<Result<_, _>>()?, volume: 1.0, now: 0 })
    }

    /// As a gain, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = tame(volume).max(0.0);
    }

    /// The frame is dropped if too many others are being heard.
    pub fn receive(&mut self, parcel: &Parcel) {
        let speaker = Some(parcel.speaker);
        let usable = |lane: &&mut Lane| lane.speaker == speaker || lane.playout.is_idle();
        let lanes = self.lanes.iter_mut().filter(usable);
        let Some(lane) = lanes.min_by_key(|it| (it.speaker != speaker, it.last_heard)) else {
            return;
        };
        if lane.speaker != speaker {
            (lane.speaker, lane.bearing) = (speaker, None);
            lane.playout.buffer = JitterBuffer::new();
        }
        (lane.last_heard, lane.near, lane.radio) = (self.now, parcel.near, parcel.radio);
        lane.playout.buffer.insert(parcel, self.now);
    }

    /// For a speaker who has been received. It counts while their frames say that they are near.
    pub fn place(&mut self, speaker: PlayerId, bearing: Option<Bearing>) {
        if let Some(lane) = self.lanes.iter_mut().find(|it| it.speaker == Some(speaker)) {
            lane.bearing = bearing;
        }
    }

    /// Adds the voices to the next stretch of left and right samples, at [`crate::RATE`].
    pub fn add_to(&mut self, output: &mut [[f32; 2]]) {
        for lane in &mut self.lanes {
            if lane.playout.is_idle() {
                lane.gains = None;
                continue;
            }
            let wanted = placing::gains(lane.bearing.filter(|_| lane.near), lane.radio);
            let wanted = wanted.map(|it| it * self.volume);
            // What is left of the way is eased, so that it ends in an exact zero.
            let mut left = lane.gains.map_or([0.0; 2], |it| [it[0] - wanted[0], it[1] - wanted[1]]);
            for (now, frame) in (self.now..).zip(output.iter_mut()) {
                let sample = lane.playout.next_sample(now);
                left = left.map(|it| if it.abs() < 1e-4 { 0.0 } else { it * (1.0 - EASING) });
                *frame = [0, 1].map(|ear| frame[ear] + sample * (wanted[ear] + left[ear]));
            }
            lane.gains = Some([0, 1].map(|ear| wanted[ear] + left[ear]));
        }
        self.now += output.len() as i64;
    }
}
