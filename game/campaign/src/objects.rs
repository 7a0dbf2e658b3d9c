//! The vehicles and items that a script knows by name.

use std::collections::BTreeMap;

use redoubt_map::VehicleSpot;
use redoubt_protocol::ObjectId;
use redoubt_world::World;

use crate::action::{Occasion, Place, Thing};
use crate::stage::{Living, Stage};

const MOST_NAMED: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct Objects(BTreeMap<String, Named>);

#[derive(Clone, Copy)]
struct Named {
    id: ObjectId,
    is_vehicle: bool,
    has_been_boarded: bool,
    /// The scene has it only once the world has stepped.
    is_new: bool,
}

impl Objects {
    pub(crate) fn get(&self, name: &str) -> Option<ObjectId> {
        self.0.get(name).map(|it| it.id)
    }

    pub(crate) fn name(&mut self, name: String, id: ObjectId, is_vehicle: bool) {
        self.0.insert(name, Named { id, is_vehicle, has_been_boarded: false, is_new: true });
    }

    /// It takes the place of any that has the name.
    pub(crate) fn place(
        &mut self,
        stage: &mut Stage,
        name: String,
        (thing, place): (Thing, &Place),
    ) -> Result<(), String> {
        self.remove(stage.world, &name);
        if self.0.len() >= MOST_NAMED {
            return Err(format!("a zone has at most {MOST_NAMED} named objects"));
        }
        let id = match thing {
            Thing::Item(item) => stage.world.add_item(item, place.position),
            Thing::Vehicle(kind) => {
                let yaw = place.yaw().unwrap_or(0.0);
                let spot = VehicleSpot { position: place.position, yaw, kind };
                stage.crowd().park(&spot);
                stage.world.add_vehicle(&spot)
            }
        };
        let id = id.ok_or_else(|| format!("the world has no room for `{name}`"))?;
        self.name(name, id, matches!(thing, Thing::Vehicle(_)));
        Ok(())
    }

    pub(crate) fn remove(&mut self, world: &mut World, name: &str) {
        self.0.remove(name).into_iter().for_each(|it| world.remove_object(it.id));
    }

    /// So that their going is not taken for their being destroyed.
    pub(crate) fn forget(&mut self, ids: &[ObjectId]) {
        self.0.retain(|_, it| !ids.contains(&it.id));
    }

    pub(crate) fn watch(&mut self, stage: &mut Stage) {
        self.0.retain(|name, named| {
            let Named { id, is_vehicle, .. } = *named;
            let is_boarded =
                |it: &Living| it.stance.ride().is_some_and(|ride| ride.seat.vehicle == id);
            if !named.has_been_boarded && stage.living.iter().any(is_boarded) {
                named.has_been_boarded = true;
                stage.occasions.push(Occasion::Taken(name.clone()));
            }
            let is_there = std::mem::take(&mut named.is_new)
                || stage.world.scene().object(id).is_some_and(|it| !it.flags.wrecked);
            if !is_there {
                let occasion = if is_vehicle { Occasion::Destroyed } else { Occasion::Taken };
                stage.occasions.push(occasion(name.clone()));
            }
            is_there
        });
    }

    /// The vehicle that crossed into the next zone keeps its name there.
    pub(crate) fn go_along(&self, crossed: Option<(ObjectId, ObjectId)>) -> Objects {
        let kept = self.0.iter().filter_map(|(name, named)| {
            let (_, id) = crossed.filter(|it| it.0 == named.id)?;
            Some((name.clone(), Named { id, ..*named }))
        });
        Objects(kept.collect())
    }
}
