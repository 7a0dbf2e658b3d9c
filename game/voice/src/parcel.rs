//! A received frame that has been checked, in a form that an audio thread can keep and drop.

use redoubt_protocol::{MAX_VOICE_FRAME_BYTES, PlayerId, Voice};

use crate::{FRAME, RATE};

#[derive(Clone, Copy, Debug)]
pub struct Parcel {
    pub(crate) speaker: PlayerId,
    pub(crate) near: bool,
    pub(crate) radio: bool,
    pub(crate) number: u16,
    length: usize,
    bytes: [u8; MAX_VOICE_FRAME_BYTES],
}

impl Parcel {
    /// None unless it says that it is one frame's worth of Opus.
    pub fn new(voice: &Voice) -> Option<Parcel> {
        let Voice { speaker, near, radio, ref frame } = *voice;
        let (mut bytes, length) = ([0; MAX_VOICE_FRAME_BYTES], frame.opus.len());
        bytes.get_mut(..length)?.copy_from_slice(&frame.opus);
        let is_whole = opus::packet::get_nb_samples(&frame.opus, RATE).is_ok_and(|it| it == FRAME);
        is_whole.then_some(Parcel { speaker, near, radio, number: frame.number, length, bytes })
    }

    pub(crate) fn opus(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}
