//! What `map` makes of the rotation.

use std::sync::Arc;

use redoubt_netcode::{Arena, RoundPlan};
use redoubt_protocol::GameMode;
use redoubt_world::Rules;

use crate::config::GameType;

/// The rotation with this map first. If no round of it has the map and mode, one is added.
pub(super) fn turned_to(
    mut rotation: Vec<RoundPlan>,
    arena: &Arc<Arena>,
    chosen: GameType,
    usual: Rules,
) -> Vec<RoundPlan> {
    let is_on_map = |plan: &RoundPlan| plan.arena.name() == arena.name();
    // Its file may have been edited since.
    rotation.iter_mut().filter(|it| is_on_map(it)).for_each(|it| it.arena = arena.clone());
    let fits =
        |plan: &RoundPlan| is_on_map(plan) && chosen.mode.is_none_or(|it| it == plan.rules.mode);
    if let Some(index) = rotation.iter().position(fits) {
        rotation.rotate_left(index);
    } else {
        rotation.rotate_left(1);
        let mode = chosen.mode.unwrap_or(match usual.mode {
            _ if arena.level().map().mission.is_some() => GameMode::Coop,
            GameMode::Coop => GameMode::FreeForAll,
            multiplayer => multiplayer,
        });
        rotation.insert(0, RoundPlan { arena: arena.clone(), rules: Rules { mode, ..usual } });
    }
    // A campaign keeps its difficulty from one level to the next.
    for plan in &mut rotation {
        plan.rules = GameType { mode: None, ..chosen }.over(plan.rules);
    }
    rotation
}
