//! Since when each object has lain as it does, worked out once for all machines.

use redoubt_protocol::{ObjectFlags, ObjectId, Tick};
use redoubt_world::ObjectView;

/// All that can change in an object at rest.
type Looks = (ObjectId, ObjectFlags, Option<f32>);

/// By slot.
#[derive(Default)]
pub(in crate::host::round) struct Stillness(Vec<Option<(Looks, Tick)>>);

impl Stillness {
    /// The objects are in the order of their slots.
    pub(super) fn note(&mut self, objects: &[ObjectView], now: Tick) {
        let mut all = vec![None; objects.last().map_or(0, |it| usize::from(it.id.slot) + 1)];
        for object in objects.iter().filter(|it| it.body.is_at_rest()) {
            let (slot, looks) =
                (usize::from(object.id.slot), (object.id, object.flags, object.health));
            let same = self.0.get(slot).copied().flatten().filter(|it| it.0 == looks);
            all[slot] = same.or(Some((looks, now)));
        }
        self.0 = all;
    }

    /// Of an object that was last noted. None if it moves.
    pub(super) fn since(&self, object: ObjectId) -> Option<Tick> {
        self.0[usize::from(object.slot)].map(|it| it.1)
    }
}
