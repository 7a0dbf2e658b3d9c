//! What one machine has been told of each slot's occupant, and which are gone without its knowing.

use std::collections::VecDeque;

use redoubt_protocol::Tick;

pub(super) struct Slots<I, R> {
    records: Vec<Option<Record<I, R>>>,
    pub(super) removed: VecDeque<I>,
}

pub(super) struct Record<I, R> {
    id: I,
    /// The last tick that it was in the scene.
    present: Tick,
    /// The last tick that it was sent, and the newest that the machine is known to have.
    pub(super) sent: Option<Tick>,
    pub(super) acknowledged: Option<Tick>,
    /// It grows each tick that the thing is worth sending and is not sent.
    pub(super) priority: f32,
    pub(super) more: R,
}

impl<I, R> Record<I, R> {
    /// What it gains this tick for being unknown to the machine, however far off it is. A first
    /// state that has had time to be acknowledged is taken for lost.
    pub(super) fn novelty(&self, now: Tick) -> f32 {
        const ANSWER_TICKS: u32 = 10;
        let is_awaited = self.sent.is_some_and(|sent| now.since(sent) < ANSWER_TICKS);
        f32::from(self.acknowledged.is_none() && !is_awaited)
    }
}

impl<I, R> Default for Slots<I, R> {
    fn default() -> Self {
        Slots { records: Vec::new(), removed: VecDeque::new() }
    }
}

impl<I: Copy + PartialEq, R: Default> Slots<I, R> {
    /// A machine that acknowledges nothing cannot make the list grow without end. It forgets by
    /// itself what it stops hearing of.
    const MOST_REMOVED: usize = 1024;

    /// The record of something that is in the scene now.
    pub(super) fn visit(&mut self, slot: u16, id: I, now: Tick) -> &mut Record<I, R> {
        let slot = usize::from(slot);
        if self.records.len() <= slot {
            self.records.resize_with(slot + 1, || None);
        }
        let former = self.records[slot].take_if(|it| it.id != id);
        self.removed.extend(former.filter(|it| it.sent.is_some()).map(|it| it.id));
        let record = self.records[slot].get_or_insert_with(|| Record {
            id,
            present: now,
            sent: None,
            acknowledged: None,
            priority: 0.0,
            more: R::default(),
        });
        record.present = now;
        record
    }

    /// Takes all that was not visited this tick to be gone.
    pub(super) fn sweep(&mut self, now: Tick) {
        let gone = self.records.iter_mut().filter_map(|it| it.take_if(|it| it.present != now));
        self.removed.extend(gone.filter(|it| it.sent.is_some()).map(|it| it.id));
        self.removed.drain(..self.removed.len().saturating_sub(Self::MOST_REMOVED));
    }

    pub(super) fn acknowledge(
        &mut self,
        tick: Tick,
        held: impl Iterator<Item = (u16, I)>,
        removed: &[I],
    ) {
        for (slot, id) in held {
            if let Some(record) = self.records[usize::from(slot)].as_mut().filter(|it| it.id == id)
            {
                record.acknowledged = record.acknowledged.max(Some(tick));
            }
        }
        if !removed.is_empty() {
            self.removed.retain(|id| !removed.contains(id));
        }
    }
}
