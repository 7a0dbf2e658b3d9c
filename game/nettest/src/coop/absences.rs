//! Finds what the host has had for a while and a client does not show.

use std::collections::{BTreeMap, BTreeSet};

use redoubt_netcode::Client;
use redoubt_protocol::{ObjectId, PlayerId, TICKS_PER_SECOND, Tick, UnitId};
use redoubt_world::{Scene, World};

/// How long a thing has been on the host, and a client in the round, before it has to show.
const GRACE_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    Unit(UnitId),
    Object(ObjectId),
}

/// Each living unit and each object, with the player whose own machine has its own copy instead.
fn things(scene: &Scene) -> impl Iterator<Item = (Thing, Option<PlayerId>)> {
    let units = scene.living().map(|it| (Thing::Unit(it.id), it.appearance.player));
    units.chain(scene.objects.iter().map(|it| (Thing::Object(it.id), it.thrower)))
}

/// Of one round.
#[derive(Default)]
pub(super) struct Absences {
    first_seen: BTreeMap<Thing, Tick>,
    entered: BTreeMap<usize, Tick>,
    /// Each counts once for each machine.
    missing: BTreeSet<(usize, Thing)>,
}

impl Absences {
    pub(super) fn count(&self) -> u64 {
        self.missing.len() as u64
    }

    pub(super) fn look<'a>(
        &mut self,
        world: &World,
        clients: impl Iterator<Item = (usize, &'a Client)>,
    ) {
        let now = world.tick();
        let since = |thing| self.first_seen.get(&thing).copied().unwrap_or(now);
        self.first_seen = things(world.scene()).map(|it| (it.0, since(it.0))).collect();
        let due: Vec<_> = things(world.scene())
            .filter(|it| now.since(self.first_seen[&it.0]) >= GRACE_TICKS)
            .collect();
        for (machine, client) in clients {
            let Some(scene) = client.scene() else {
                self.entered.remove(&machine);
                continue;
            };
            if now.since(*self.entered.entry(machine).or_insert(now)) >= GRACE_TICKS {
                let shown: BTreeSet<Thing> = things(scene).map(|it| it.0).collect();
                let others =
                    due.iter().filter(|it| it.1.is_none_or(|it| !client.game().own.contains(&it)));
                self.missing
                    .extend(others.filter(|it| !shown.contains(&it.0)).map(|it| (machine, it.0)));
            }
        }
    }
}
