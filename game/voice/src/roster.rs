//! Who is heard, and who is talking now.

use std::collections::BTreeMap;

use redoubt_protocol::{PlayerId, Voice};

use crate::Parcel;

/// A speaker is shown for this many seconds after a frame, so that loss does not make them blink.
const AFTERGLOW: f32 = 0.25;

/// It has the seconds for which each speaker is still shown.
#[derive(Default)]
pub struct Roster(BTreeMap<PlayerId, f32>);

impl Roster {
    /// Takes what has come in the seconds since the last call, and returns what is to be played.
    pub fn admit(
        &mut self,
        voices: impl IntoIterator<Item = Voice>,
        muted: &[PlayerId],
        seconds: f32,
    ) -> Vec<Parcel> {
        self.0.retain(|player, left| {
            *left -= seconds;
            *left > 0.0 && !muted.contains(player)
        });
        let wanted = voices.into_iter().filter(|it| !muted.contains(&it.speaker));
        let parcels: Vec<Parcel> = wanted.filter_map(|it| Parcel::new(&it)).collect();
        self.0.extend(parcels.iter().map(|it| (it.speaker, AFTERGLOW)));
        parcels
    }

    /// In order of id.
    pub fn talkers(&self) -> impl Iterator<Item = PlayerId> {
        self.0.keys().copied()
    }
}
