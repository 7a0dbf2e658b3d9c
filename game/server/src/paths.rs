//! Works out the paths of bots and a level's actors before they are needed. The host would otherwise
//! do it as a lobby opens or a zone is entered, and not tick meanwhile.

use std::sync::Arc;
use std::thread;

use redoubt_netcode::{Arena, RoundPlan};
use redoubt_protocol::{GameMode, ZoneId};

/// For every zone that the round can reach. It blocks, for a moment on a large map.
pub fn find_paths(plan: &RoundPlan, has_bots: bool) {
    zones_needed(plan, has_bots).for_each(|zone| find_in(&plan.arena, zone));
}

/// The host still does it as it goes if this thread cannot start. The thread ends early once the
/// maps have been let go of.
pub(crate) fn find_paths_ahead<'a>(plans: impl Iterator<Item = &'a RoundPlan>, has_bots: bool) {
    let zones_of = |plan: &'a RoundPlan| {
        zones_needed(plan, has_bots).map(|zone| (Arc::downgrade(&plan.arena), zone))
    };
    let zones: Vec<_> = plans.flat_map(zones_of).collect();
    _ = thread::Builder::new().name("paths".to_owned()).spawn(move || {
        let kept = zones.iter().filter_map(|(arena, zone)| Some((arena.upgrade()?, *zone)));
        kept.for_each(|(arena, zone)| find_in(&arena, zone));
    });
}

/// A multiplayer game stays in the first.
fn zones_needed(plan: &RoundPlan, has_bots: bool) -> impl Iterator<Item = ZoneId> {
    let zones = match plan.rules.mode {
        GameMode::Coop => plan.arena.level().map().zones.len(),
        _ => usize::from(has_bots),
    };
    (0..zones).map(|it| ZoneId(it as _))
}

fn find_in(arena: &Arena, zone: ZoneId) {
    if let Some(level) = arena.zone(zone) {
        arena.navigation_of(level);
    }
}
