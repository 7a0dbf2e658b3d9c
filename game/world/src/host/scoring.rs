//! The points, and who has won.

use redoubt_content::catalog;
use redoubt_protocol::{Appearance, GameMode, Outcome, PlayerId, TICKS_PER_SECOND, Team};

use super::{Event, PLAYERS_SIDE, World};

/// Even a round with no time limit ends after five days, before its ticks outgrow their 24 bits.
const LONGEST_ROUND_SECONDS: u32 = 5 * 24 * 60 * 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// A kill is worth one. A suicide or a betrayal costs one.
    pub points: i32,
    pub kills: u16,
    pub deaths: u16,
}

impl World {
    pub fn standing(&self, player: PlayerId) -> Option<Standing> {
        self.players
            .get(&player)
            .map(|it| it.standing)
            .or_else(|| self.inherited.get(&player).copied())
    }

    /// Of red and blue, in a team game. They keep the points of players who have left.
    pub fn team_points(&self) -> Option<[i32; 2]> {
        (self.rules.mode == GameMode::TeamDeathmatch).then_some(self.team_points)
    }

    /// Once there is one, nothing is harmed and nobody spawns.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Ends the round in favour of whoever leads. Nobody leads in co-op.
    pub fn end(&mut self) {
        if self.rules.mode == GameMode::Coop {
            return self.finish(Outcome::Draw);
        }
        let sides: Vec<(Outcome, i32)> = match self.team_points() {
            Some(points) => {
                Team::BOTH.map(|team| (Outcome::Team(team), points[team.index()])).into()
            }
            None => self
                .players
                .iter()
                .map(|(&id, it)| (Outcome::Player(id), it.standing.points))
                .collect(),
        };
        let best = sides.iter().map(|it| it.1).max();
        let mut leaders = sides.iter().filter(|it| Some(it.1) == best);
        let outcome = match (leaders.next(), leaders.next()) {
            (Some(&(leader, _)), None) => leader,
            _ => Outcome::Draw,
        };
        self.finish(outcome);
    }

    /// Does nothing if the round has ended already.
    pub fn finish(&mut self, outcome: Outcome) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            self.events.push(Event::Ended(outcome));
        }
    }

    pub(super) fn score_actor(&mut self, victim: Appearance, killer: PlayerId) {
        let rank = catalog().skin(victim.skin).actor.as_ref().map_or(0, |it| it.rank);
        let Some(Standing { points, kills, .. }) =
            self.players.get_mut(&killer).map(|it| &mut it.standing)
        else {
            return;
        };
        match victim.team {
            Some(PLAYERS_SIDE) => *points -= 1,
            _ => (*points, *kills) = (*points + i32::from(rank), kills.saturating_add(1)),
        }
    }

    pub(super) fn are_teammates(&self, one: PlayerId, team: Option<Team>) -> bool {
        team.is_some() && self.players.get(&one).is_some_and(|it| it.entrant.team == team)
    }

    pub(super) fn score_death(&mut self, victim: PlayerId, killer: Option<PlayerId>) {
        let Some(dead) = self.players.get_mut(&victim) else { return };
        dead.standing.deaths = dead.standing.deaths.saturating_add(1);
        if self.rules.mode == GameMode::Coop {
            let betrayer =
                killer.filter(|&it| it != victim).and_then(|it| self.players.get_mut(&it));
            return betrayer.into_iter().for_each(|it| it.standing.points -= 1);
        }
        let (victims_team, scorer) = (dead.entrant.team, killer.unwrap_or(victim));
        let earned = scorer != victim && !self.are_teammates(scorer, victims_team);
        let Some(scorer) = self.players.get_mut(&scorer) else { return };
        let change = if earned { 1 } else { -1 };
        scorer.standing.points += change;
        scorer.standing.kills = scorer.standing.kills.saturating_add(earned.into());
        let total = match scorer.entrant.team {
            Some(team) => {
                self.team_points[team.index()] += change;
                self.team_points[team.index()]
            }
            None => scorer.standing.points,
        };
        if self.rules.score_limit > 0 && total >= self.rules.score_limit.into() {
            self.end();
        }
    }

    pub(super) fn watch_the_clock(&mut self) {
        let limit = self.rules.time_limit_seconds.filter(|_| self.rules.mode != GameMode::Coop);
        let seconds = limit.map_or(LONGEST_ROUND_SECONDS, u32::from);
        if self.tick.0 >= seconds * TICKS_PER_SECOND {
            self.end();
        }
    }
}
