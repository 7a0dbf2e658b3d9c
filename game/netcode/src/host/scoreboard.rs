//! The scores as the machines last heard them, and sending what has changed.

use std::collections::BTreeMap;

use redoubt_protocol::{PlayerId, Score, TICKS_PER_SECOND, ToClient};
use redoubt_world::World;

use super::machines::Machines;
use super::roster::Roster;

const SCORES_EVERY: u32 = TICKS_PER_SECOND / 3;
/// Pings change all the time, and nobody needs them fresh.
const PINGS_EVERY: u32 = 3 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Scoreboard {
    lines: BTreeMap<PlayerId, Score>,
    teams: Option<[i32; 2]>,
}

impl Scoreboard {
    pub(super) fn whole(&self) -> ToClient {
        ToClient::Scores { players: self.lines.values().copied().collect(), teams: self.teams }
    }

    pub(super) fn remove(&mut self, player: PlayerId) {
        self.lines.remove(&player);
    }

    pub(super) fn update(
        &mut self,
        world: &World,
        roster: &Roster,
        machines: &mut Machines,
        at_once: bool,
    ) {
        let tick = world.tick().0;
        if !at_once && !tick.is_multiple_of(SCORES_EVERY) {
            return;
        }
        let pings: BTreeMap<PlayerId, u16> = (machines.all.values())
            .flat_map(|machine| {
                let ping = u16::try_from(machine.round_trip.as_millis()).unwrap_or(u16::MAX);
                machine.players.iter().map(move |&player| (player, ping))
            })
            .collect();
        let mut changed = Vec::new();
        for player in roster.all().map(|it| it.id) {
            let standing = world.standing(player).unwrap_or_default();
            let sent = self.lines.get(&player).filter(|_| !tick.is_multiple_of(PINGS_EVERY));
            let ping_ms = sent.map(|it| it.ping_ms).or(pings.get(&player).copied()).unwrap_or(0);
            let (points, kills, deaths) = (standing.points, standing.kills, standing.deaths);
            let line = Score { player, points, kills, deaths, ping_ms };
            if self.lines.insert(player, line) != Some(line) {
                changed.push(line);
            }
        }
        let teams = world.team_points();
        if std::mem::replace(&mut self.teams, teams) != teams || !changed.is_empty() {
            machines.broadcast(&ToClient::Scores { players: changed, teams });
        }
    }
}
