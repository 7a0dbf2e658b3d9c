//! Where and with what a player comes into the world.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_map::Spawn;
use redoubt_protocol::{GameMode, Grant, Inventory, PlayerId, TICKS_PER_SECOND, Team};

use super::World;
use super::health::Health;
use super::players::MOST_OFFERS;

pub(super) const RESPAWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A full game fills over half a second, which keeps that tick as short as the others.
const SPAWNS_PER_TICK: usize = 8;
/// Taking the best of a few at random keeps spawns safe, yet hard to foresee.
const CANDIDATES: usize = 12;
/// An enemy farther off than this is no danger.
const SAFE_DISTANCE: f32 = 35.0;
/// A point that was given out this lately may have a unit on its way to it.
const BUSY_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// What a player takes along to another unit: all that they carry, and their health.
#[derive(Clone, Copy, Debug)]
pub struct Kit {
    inventory: Inventory,
    health: Health,
}

impl Kit {
    pub fn heal(&mut self) {
        self.health.heal();
    }
}

impl World {
    /// Those who have no unit and are due one. In co-op they wait for [`World::spawn`].
    pub fn awaiting_spawn(&self) -> impl Iterator<Item = PlayerId> {
        let due = self.players.iter().filter(|(_, player)| {
            player.offers.is_empty() && player.spawn_at.is_some_and(|at| at <= self.tick)
        });
        due.map(|it| *it.0)
    }

    /// Where a player will be, from [`World::spawn`] until their machine has taken the new unit.
    pub fn spawning_at(&self, player: PlayerId) -> Option<Vec3> {
        self.players.get(&player)?.offers.iter().rev().find_map(|it| match it.0 {
            Grant::Spawn { position, .. } => Some(position.into()),
            _ => None,
        })
    }

    /// None while they are dead.
    pub fn kit(&self, player: PlayerId) -> Option<Kit> {
        let (_, unit) = self.living_unit(player)?;
        Some(Kit { inventory: unit.pawn.arms.inventory, health: unit.health })
    }

    /// Offers a player a new unit, on foot. It takes the place of any that they have, seated or not.
    /// Returns false, and does nothing, if they have let too many grants wait.
    pub fn spawn(&mut self, id: PlayerId, feet: Vec3, yaw: f32, kit: Option<Kit>) -> bool {
        let Kit { inventory, health } = kit.unwrap_or_else(|| {
            let weapons = [Some(catalog().new_weapon(catalog().first_weapon())), None];
            let grenades = self.rules.starting_grenades;
            Kit {
                inventory: Inventory { weapons, grenades, ..Inventory::default() },
                health: Health::FULL,
            }
        });
        let Some(player) =
            self.players.get_mut(&id).filter(|it| it.offers.len() + 2 <= MOST_OFFERS)
        else {
            return false;
        };
        (player.spawn_at, player.next_health) = (None, health);
        self.offer(id, Grant::Spawn { position: feet.into(), yaw });
        self.offer(id, Grant::Inventory(inventory));
        true
    }

    pub(super) fn spawn_those_due(&mut self) {
        if self.outcome.is_some() || self.rules.mode == GameMode::Coop {
            return;
        }
        for id in self.awaiting_spawn().take(SPAWNS_PER_TICK).collect::<Vec<PlayerId>>() {
            let Some(spawn) = self.choose_spawn(self.players[&id].entrant.team) else { return };
            self.spawn(id, spawn.position, spawn.yaw, None);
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
        let is_busy = |&index: &usize| {
            self.spawns_used[index].is_some_and(|used| self.tick.since(used) < BUSY_TICKS)
        };
        open.sort_by_key(is_busy);
        let safety = |&index: &usize| {
            if is_busy(&index) {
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
