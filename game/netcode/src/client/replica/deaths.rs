//! When a unit dies on a client. Its killing blow comes several times and is played once; a unit
//! whose states say that it is dead waits a while for it.

use std::collections::BTreeMap;
use std::time::Duration;

use redoubt_protocol::{KillingBlow, MAX_UNITS, Moment, PlayerId, UnitId};

use super::units::Units;
use crate::TIMEOUT;

const WAIT_FOR_BLOW: Duration = Duration::from_millis(500);

pub(super) struct Death {
    pub(super) unit: UnitId,
    pub(super) blow: Option<KillingBlow>,
}

struct Heard {
    blow: KillingBlow,
    at: Duration,
    is_played: bool,
}

#[derive(Default)]
pub(in crate::client) struct Deaths {
    blows: BTreeMap<UnitId, Heard>,
}

impl Deaths {
    /// Returns whether it is news.
    pub(in crate::client) fn note_blow(&mut self, blow: KillingBlow, now: Duration) -> bool {
        let is_new = !self.blows.contains_key(&blow.victim) && self.blows.len() < 4 * MAX_UNITS;
        if is_new {
            self.blows.insert(blow.victim, Heard { blow, at: now, is_played: false });
        }
        is_new
    }

    /// The deaths to play now. Those of the machine's own players do not wait for their moment.
    pub(super) fn due(
        &mut self,
        moment: Moment,
        now: Duration,
        own: &[PlayerId],
        units: &mut Units,
    ) -> Vec<Death> {
        // The copy on the stream is never later than this, or the connection would have gone.
        self.blows.retain(|_, heard| now.saturating_sub(heard.at) < 2 * TIMEOUT);
        let mut deaths = Vec::new();
        for (&unit, heard) in self.blows.iter_mut().filter(|it| !it.1.is_played) {
            let is_own = heard.blow.victim_player.is_some_and(|it| own.contains(&it));
            if is_own || heard.blow.tick <= moment.tick {
                heard.is_played = true;
                let shown = units.tracks.0.get_mut(&unit).map(|it| &mut it.memory);
                if !shown.is_some_and(|it| std::mem::replace(&mut it.is_dead, true)) {
                    deaths.push(Death { unit, blow: Some(heard.blow) });
                }
            }
        }
        for (&unit, track) in units.tracks.0.iter_mut().filter(|it| !it.1.memory.is_dead) {
            let dead_since = track.states().rev().take_while(|it| !it.1.flags.alive).last();
            if dead_since.is_none_or(|it| it.0 > moment.tick) || track.memory.view.is_none() {
                continue;
            }
            let since = *track.memory.waiting_since.get_or_insert(now);
            if now.saturating_sub(since) >= WAIT_FOR_BLOW {
                track.memory.is_dead = true;
                deaths.push(Death { unit, blow: None });
            }
        }
        deaths
    }
}
