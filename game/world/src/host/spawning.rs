//! Where and with what a player comes into the world.

use redoubt_content::catalog;
use redoubt_map::Spawn;
use redoubt_protocol::{Grant, Inventory, PlayerId, TICKS_PER_SECOND, Team};

use super::World;

pub(super) const RESPAWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A full game fills over half a second, which keeps that tick as short as the others.
const SPAWNS_PER_TICK: usize = 8;
/// Taking the best of a few at random keeps spawns safe, yet hard to foresee.
const CANDIDATES: usize = 12;
/// An enemy farther off than this is no danger.
const SAFE_DISTANCE: f32 = 35.0;
/// A point that was given out this lately may have a unit on its way to it.
const BUSY_TICKS: u32 = 2 * TICKS_PER_SECOND;

impl World {
    pub(super) fn spawn_those_due(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        let due = self.players.iter().filter(|(_, player)| {
            player.offers.is_empty() && player.spawn_at.is_some_and(|at| at <= self.tick)
        });
        let due: Vec<(PlayerId, Option<Team>)> =
            due.map(|(&id, player)| (id, player.entrant.team)).take(SPAWNS_PER_TICK).collect();
        for (id, team) in due {
            let Some(spawn) = self.choose_spawn(team) else { return };
            let weapon = catalog().new_weapon(catalog().first_weapon());
            let inventory = Inventory {
                weapons: [Some(weapon), None],
                grenades: self.rules.starting_grenades,
                ..Inventory::default()
            };
            self.offer(id, Grant::Spawn { position: spawn.position.into(), yaw: spawn.yaw });
            self.offer(id, Grant::Inventory(inventory));
            self.players.entry(id).and_modify(|it| it.spawn_at = None);
        }
    }

    fn choose_spawn(&mut self, team: Option<Team>) -> Option<Spawn> {
        let spawns = &self.level.zone().spawns;
        let allowed =
            |&index: &usize| team.is_none() || spawns[index].team.is_none_or(|it| Some(it) == team);
        let mut open: Vec<usize> = (0..spawns.len()).filter(allowed).collect();
        if open.is_empty() {
            open.extend(0..spawns.len());
        }
        self.rng.shuffle(&mut open);
        let safety = |&index: &usize| {
            if self.spawns_used[index].is_some_and(|used| self.tick.since(used) < BUSY_TICKS) {
                return 0.0;
            }
            let threats = self.scene.living().filter_map(|unit| {
                let distance = unit.position.distance(spawns[index].position);
                let in_the_way = distance < 1.5;
                (in_the_way || team.is_none() || unit.appearance.team != team).then_some(distance)
            });
            threats.fold(SAFE_DISTANCE, f32::min)
        };
        let rated = open.iter().take(CANDIDATES).map(|index| (*index, safety(index)));
        let (best, _) = rated.max_by(|a, b| a.1.total_cmp(&b.1))?;
        self.spawns_used[best] = Some(self.tick);
        Some(spawns[best])
    }
}
