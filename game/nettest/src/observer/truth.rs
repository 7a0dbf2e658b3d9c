//! Where the host really had things.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec3;
use redoubt_protocol::{Moment, ObjectId, TICKS_PER_SECOND, Tick, UnitId};
use redoubt_world::{UnitView, World};

const KEPT_TICKS: usize = 5 * TICKS_PER_SECOND as usize;

#[derive(Default)]
pub(super) struct Truth {
    pub(super) now: Tick,
    /// Each tick's units in the order of their ids, newest first.
    units: VecDeque<Vec<UnitView>>,
    /// Each resting object's place, and the tick since which it has lain there.
    resting: BTreeMap<ObjectId, (Vec3, Tick)>,
}

fn find(units: &[UnitView], id: UnitId) -> Option<&UnitView> {
    units.binary_search_by_key(&id, |it| it.id).ok().map(|index| &units[index])
}

impl Truth {
    pub(super) fn record(&mut self, world: &World) {
        self.now = world.tick();
        self.units.truncate(KEPT_TICKS);
        self.units.push_front(world.scene().units.clone());
        let at_rest = world.scene().objects.iter().filter(|it| it.body.is_at_rest());
        self.resting = at_rest
            .map(|object| {
                let same = self.resting.get(&object.id).filter(|it| it.0 == object.body.position);
                (object.id, same.copied().unwrap_or((object.body.position, self.now)))
            })
            .collect();
    }

    fn at(&self, tick: Tick) -> Option<&[UnitView]> {
        self.units.get(self.now.since(tick) as usize).map(Vec::as_slice)
    }

    /// Each living unit, and where it was at a moment.
    pub(super) fn places(&self, moment: Moment) -> impl Iterator<Item = (&UnitView, Vec3)> {
        let after = self.at(moment.tick + 1).unwrap_or_default();
        self.at(moment.tick).unwrap_or_default().iter().filter(|it| it.flags.alive).map(
            move |unit| {
                let next = find(after, unit.id).filter(|next| {
                    (next.flags.teleport_parity, next.seat)
                        == (unit.flags.teleport_parity, unit.seat)
                });
                (
                    unit,
                    next.map_or(unit.position, |it| {
                        unit.position.lerp(it.position, moment.fraction)
                    }),
                )
            },
        )
    }

    /// Where a unit has been since a tick.
    pub(super) fn path(&self, id: UnitId, first: Tick) -> impl Iterator<Item = Vec3> {
        let since = self.units.iter().take(self.now.since(first) as usize + 1);
        since.filter_map(move |units| Some(find(units, id)?.position))
    }

    /// Where an object has lain for a second or more, and since when.
    pub(super) fn settled(&self, id: ObjectId) -> Option<(Vec3, Tick)> {
        self.resting.get(&id).copied().filter(|it| self.now.since(it.1) >= TICKS_PER_SECOND)
    }
}
