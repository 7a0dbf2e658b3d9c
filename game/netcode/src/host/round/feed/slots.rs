//! What one machine has been told of each slot's occupant, and which are gone without its knowing.

use std::collections::VecDeque;

use redoubt_protocol::Tick;

pub(super) struct Slots<I, R> {
    records: Vec<Option<Record<I, R>>>,
    /// Apart from the records, since a tick's time goes by how much memory it touches.
    marks: Vec<Mark>,
    pub(super) removed: VecDeque<I>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Empty,
    /// It has a record, and has not been seen since the last sweep.
    Unseen,
    Seen,
}

pub(super) struct Record<I, R> {
    id: I,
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
        Slots { records: Vec::new(), marks: Vec::new(), removed: VecDeque::new() }
    }
}

impl<I: Copy + PartialEq, R: Default> Slots<I, R> {
    /// A machine that acknowledges nothing cannot make the list grow without end. It forgets by
    /// itself what it stops hearing of.
    const MOST_REMOVED: usize = 1024;

    /// The record of something that is in the scene now.
    #[inline]
    pub(super) fn visit(&mut self, slot: u16, id: I) -> &mut Record<I, R> {
        let slot = usize::from(slot);
        if self.records.len() <= slot {
            self.records.resize_with(slot + 1, || None);
            self.marks.resize(slot + 1, Mark::Empty);
        }
        self.marks[slot] = Mark::Seen;
        if let Some(former) = self.records[slot].take_if(|it| it.id != id) {
            self.removed.extend(former.sent.map(|_| former.id));
        }
        self.records[slot].get_or_insert_with(|| Record {
            id,
            sent: None,
            acknowledged: None,
            priority: 0.0,
            more: R::default(),
        })
    }

    /// Notes that what was last visited in a slot is still there.
    pub(super) fn keep(&mut self, slot: u16) {
        self.marks[usize::from(slot)] = Mark::Seen;
    }

    /// The record of something that the last sweep has left.
    pub(super) fn get(&mut self, slot: u16) -> &mut Record<I, R> {
        self.records[usize::from(slot)].as_mut().expect("only what was visited is sent")
    }

    /// Takes all that was neither visited nor kept since the last sweep to be gone.
    pub(super) fn sweep(&mut self) {
        for (mark, record) in self.marks.iter_mut().zip(&mut self.records) {
            if *mark == Mark::Unseen {
                self.removed.extend(record.take().filter(|it| it.sent.is_some()).map(|it| it.id));
            }
            *mark = if *mark == Mark::Seen { Mark::Unseen } else { Mark::Empty };
        }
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
