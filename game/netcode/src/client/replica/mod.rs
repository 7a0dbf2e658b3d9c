//! The client's copy of the host's world: recent states by tick, and the scene between them.

mod deaths;
mod objects;
mod track;
mod units;

use std::time::Duration;

use redoubt_protocol::{Explosion, Moment, PlayerId, Snapshot, TICKS_PER_SECOND, Tick};
use redoubt_world::{Cue, Scene};

use self::deaths::Deaths;
use self::objects::Objects;
use self::units::Units;
use super::ClientEvent;

/// More than a faulty host can have a reason for.
const MOST_EXPLOSIONS: usize = 256;

#[derive(Default)]
pub(super) struct Replica {
    pub(super) units: Units,
    pub(super) objects: Objects,
    pub(super) deaths: Deaths,
    /// They wait until the scene reaches their tick.
    explosions: Vec<(Tick, Explosion)>,
    pruned_at: Tick,
}

impl Replica {
    pub(super) fn read(&mut self, snapshot: &Snapshot) {
        if snapshot.tick.0.abs_diff(self.pruned_at.0) >= TICKS_PER_SECOND {
            self.pruned_at = snapshot.tick;
            self.units.tracks.prune(snapshot.tick);
            self.objects.tracks.prune(snapshot.tick);
        }
        self.units.read(snapshot);
        self.objects.read(snapshot);
    }

    pub(super) fn schedule(&mut self, tick: Tick, explosion: Explosion) {
        if self.explosions.len() < MOST_EXPLOSIONS {
            self.explosions.push((tick, explosion));
        }
    }

    /// Drops whatever claims to be from later than this.
    pub(super) fn forget_after(&mut self, tick: Tick) {
        self.units.tracks.forget_after(tick);
        self.objects.tracks.forget_after(tick);
        self.explosions.retain(|it| it.0 <= tick);
    }

    /// Sets the scene to a moment, and plays what has happened up to it. A seated unit is left for
    /// the caller to put in its seat.
    pub(super) fn show(
        &mut self,
        moment: Moment,
        now: Duration,
        own: &[PlayerId],
        scene: &mut Scene,
        events: &mut Vec<ClientEvent>,
    ) {
        let shown_before = std::mem::take(&mut scene.units);
        for death in self.deaths.due(moment, now, own, &mut self.units) {
            // One's own unit has left the scene already, if its blow was late.
            let last_alive = self.units.tracks.0.get(&death.unit).and_then(|it| it.memory.view);
            let unit = shown_before.iter().find(|it| it.id == death.unit).copied().or(last_alive);
            if let Some((blow, unit)) = death.blow.zip(unit) {
                self.objects.fell(&blow, &unit);
            }
            events.extend(unit.map(|unit| ClientEvent::Cue(Cue::Died { unit, blow: death.blow })));
            events.extend(death.blow.map(ClientEvent::Kill));
        }
        self.objects.show(moment, &mut scene.objects);
        self.units.show(moment, own, scene, events);
        let due = self.explosions.extract_if(.., |it| it.0 <= moment.tick);
        events.extend(due.map(|it| ClientEvent::Cue(Cue::Explosion(it.1))));
    }
}
