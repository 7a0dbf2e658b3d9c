//! Which units a machine needs to hear of, and each one's difference from what it has.

use redoubt_protocol::{MAX_BASELINE_AGE, TICKS_PER_SECOND, Tick, UnitId, UnitState};

use super::slots::Slots;
use super::{Candidate, Source};
use crate::host::machines::size_of;
use crate::host::round::news::Audience;
use crate::picture::Picture;

/// A unit that does not change is still sent this often, which keeps its baseline young.
const REFRESH_TICKS: u32 = TICKS_PER_SECOND;
/// A whole state goes this often, so that a client's wrong baseline is not built on for ever.
const WHOLE_TICKS: u32 = 4 * TICKS_PER_SECOND;

/// Each record also has the tick at which a whole state is next due.
#[derive(Default)]
pub(super) struct UnitLedger(Slots<UnitId, Tick>);

impl UnitLedger {
    pub(super) fn removed(&self) -> impl Iterator<Item = UnitId> {
        self.0.removed.iter().copied()
    }

    pub(super) fn acknowledge(&mut self, tick: Tick, held: &[UnitId], removed: &[UnitId]) {
        self.0.acknowledge(tick, held.iter().map(|&id| (id.slot, id)), removed);
    }

    pub(super) fn survey(
        &mut self,
        source: &Source,
        audience: &Audience,
        out: &mut Vec<(f32, Candidate)>,
    ) {
        let now = source.frame.tick;
        for (index, unit) in (0..).zip(&source.scene.units) {
            let record = self.0.visit(unit.id.slot, unit.id);
            let changed = source.frame.picture(unit.id).map(|it| it.1);
            let is_fresh = record.sent.is_some_and(|sent| now.since(sent) < REFRESH_TICKS);
            let is_known = record.acknowledged >= changed;
            // A machine that never knew a unit has no use for news of its death.
            if (is_known && (is_fresh || !unit.flags.alive))
                || (record.sent.is_none() && !unit.flags.alive)
            {
                continue;
            }
            record.priority += audience.interest_in(unit.position) + record.novelty(now);
            out.push((record.priority, Candidate::Unit(index)));
        }
        self.0.sweep();
    }

    /// A unit's state for this machine, and its size.
    pub(super) fn send(&mut self, source: &mut Source, index: usize) -> (UnitState, usize) {
        let (now, unit) = (source.frame.tick, &source.scene.units[index]);
        let record = self.0.get(unit.id.slot);
        let age = record.acknowledged.map_or(0, |tick| now.since(tick));
        let age = if age <= MAX_BASELINE_AGE && now < record.more { age } else { 0 };
        if age == 0 {
            // Spread by slot, so that they do not all fall due on one tick.
            record.more = now + WHOLE_TICKS + u32::from(unit.id.slot) % TICKS_PER_SECOND;
        }
        (record.sent, record.priority) = (Some(now), 0.0);

        let made = &mut source.unit_states[index];
        if let Some(&known) = made.iter().find(|it| u32::from(it.0.baseline_age) == age) {
            return known;
        }
        let baseline = source.history.at(Tick(now.0 - age)).and_then(|it| it.picture(unit.id));
        let state =
            Picture::of(unit).state(baseline.filter(|_| age > 0).map(|it| (&it.0, age as u8)));
        *made.push_mut((state, size_of(&state)))
    }
}
