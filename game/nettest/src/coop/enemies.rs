//! Sets the actors that come into the world against those that the level ordered.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::Vec3;
use redoubt_protocol::{TICKS_PER_SECOND, Tick, UnitId};
use redoubt_world::{ENEMY_SIDE, Level, Probe, UnitView, Walker, World};

use super::Report;

/// An order may take this long to fill.
const ORDER_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// An enemy that has no footing within this long of being placed was placed badly.
const SETTLING_TICKS: u32 = TICKS_PER_SECOND / 2;

/// Whether a unit with its feet here stands on something, and in nothing.
pub(super) fn has_footing(level: &Level, feet: Vec3) -> bool {
    let legs = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|it| feet + it * 0.3);
    let floor = |leg: &Vec3| level.ray(leg + Vec3::Y * Walker::STEP, Vec3::NEG_Y, 1.0, Probe::Body);
    !level.is_lost(feet)
        && Walker::fits(level, feet, false)
        && legs.iter().any(|it| floor(it).is_some())
}

/// Of one round.
#[derive(Default)]
pub(super) struct Enemies {
    /// None until the round's first look, at which a checkpoint's actors are there already.
    known: Option<BTreeSet<UnitId>>,
    /// One for each actor that is ordered and has yet to come.
    awaited: VecDeque<Tick>,
    /// Each with when it came.
    unsettled: BTreeMap<UnitId, Tick>,
    now: Tick,
}

impl Enemies {
    pub(super) fn order(&mut self, count: usize) {
        self.awaited.extend(std::iter::repeat_n(self.now, count));
    }

    pub(super) fn left_out(&self) -> u64 {
        self.awaited.iter().filter(|&&it| self.now.since(it) > ORDER_TICKS).count() as u64
    }

    pub(super) fn look(&mut self, world: &World, report: &mut Report) {
        self.now = world.tick();
        let actors = || world.scene().units.iter().filter(|it| it.appearance.player.is_none());
        let is_enemy = |unit: &UnitView| unit.appearance.team == Some(ENEMY_SIDE);
        let ids: BTreeSet<UnitId> = actors().map(|it| it.id).collect();
        let known = self.known.replace(ids.clone()).unwrap_or(ids);
        for actor in actors() {
            if !known.contains(&actor.id) {
                self.awaited.pop_front();
                report.enemies_placed += u64::from(is_enemy(actor));
                self.unsettled.extend(is_enemy(actor).then_some((actor.id, self.now)));
            }
            if self.unsettled.contains_key(&actor.id)
                && (actor.seat.is_some() || has_footing(world.level(), actor.position))
            {
                self.unsettled.remove(&actor.id);
            }
        }
        let overdue =
            self.unsettled.extract_if(.., |_, came| self.now.since(*came) > SETTLING_TICKS);
        report.enemies_off_map += overdue.count() as u64;
        let living = actors().filter(|it| it.flags.alive && is_enemy(it)).count();
        report.most_enemies = report.most_enemies.max(living as u64);
    }
}
