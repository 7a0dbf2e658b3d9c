//! Numbered slots for units or objects, with a life that tells one occupant from the next.

use std::collections::VecDeque;

use redoubt_protocol::{Life, ObjectId, Tick, UnitId};

/// A freed slot waits this many ticks while there is other room, so that its occupant is gone from
/// every client before the next arrives.
const QUARANTINE: u32 = 90;

pub(crate) trait Id: Copy + PartialEq {
    const PLURAL: &str;
    fn new(slot: u16, life: Life) -> Self;
    fn parts(self) -> (u16, Life);
}

impl Id for UnitId {
    const PLURAL: &str = "units";

    fn new(slot: u16, life: Life) -> UnitId {
        UnitId { slot, life }
    }

    fn parts(self) -> (u16, Life) {
        (self.slot, self.life)
    }
}

impl Id for ObjectId {
    const PLURAL: &str = "objects";

    fn new(slot: u16, life: Life) -> ObjectId {
        ObjectId { slot, life }
    }

    fn parts(self) -> (u16, Life) {
        (self.slot, self.life)
    }
}

#[derive(Clone)]
pub(crate) struct Pool<I, T> {
    slots: Vec<(I, Option<T>)>,
    /// Oldest first.
    free: VecDeque<(u16, Tick)>,
    capacity: usize,
    has_run_out: bool,
}

impl<I: Id, T> Pool<I, T> {
    pub(crate) fn new(capacity: usize) -> Self {
        Pool { slots: Vec::new(), free: VecDeque::new(), capacity, has_run_out: false }
    }

    pub(crate) fn insert(&mut self, value: T, now: Tick) -> Option<I> {
        let is_full = self.slots.len() == self.capacity;
        if let Some((slot, _)) =
            self.free.pop_front_if(|it| is_full || now.since(it.1) >= QUARANTINE)
        {
            let entry = &mut self.slots[usize::from(slot)];
            *entry = (I::new(slot, entry.0.parts().1.next()), Some(value));
            return Some(entry.0);
        }
        if is_full {
            if !std::mem::replace(&mut self.has_run_out, true) {
                log::warn!("all {} {} are in use; more are left out", self.capacity, I::PLURAL);
            }
            return None;
        }
        let id = I::new(self.slots.len() as u16, Life::default());
        self.slots.push((id, Some(value)));
        Some(id)
    }

    pub(crate) fn room(&self) -> usize {
        self.capacity - self.slots.len() + self.free.len()
    }

    fn entry(&mut self, id: I) -> Option<&mut Option<T>> {
        self.slots.get_mut(usize::from(id.parts().0)).filter(|it| it.0 == id).map(|it| &mut it.1)
    }

    pub(crate) fn remove(&mut self, id: I, now: Tick) -> Option<T> {
        let value = self.entry(id)?.take()?;
        self.free.push_back((id.parts().0, now));
        Some(value)
    }

    pub(crate) fn get(&self, id: I) -> Option<&T> {
        self.slots.get(usize::from(id.parts().0)).filter(|it| it.0 == id)?.1.as_ref()
    }

    pub(crate) fn get_mut(&mut self, id: I) -> Option<&mut T> {
        self.entry(id)?.as_mut()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.slots.iter().filter_map(|(id, value)| Some((*id, value.as_ref()?)))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        self.slots.iter_mut().filter_map(|(id, value)| Some((*id, value.as_mut()?)))
    }

    /// The ids of those that pass, to go over while the pool changes.
    pub(crate) fn ids(&self, mut wanted: impl FnMut(&T) -> bool) -> Vec<I> {
        self.iter().filter(|(_, value)| wanted(value)).map(|(id, _)| id).collect()
    }
}
