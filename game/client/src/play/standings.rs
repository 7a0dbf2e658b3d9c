//! The players in the order of their scores, and who has won.

use std::cmp::Reverse;

use redoubt_netcode::Game;
use redoubt_protocol::{Outcome, Player, Score};
use redoubt_server::words;
use redoubt_world::PLAYERS_SIDE;

use super::is_coop;

#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    /// From 1. Equal points share a place.
    pub(crate) place: usize,
    pub(crate) player: &'a Player,
    pub(crate) score: Score,
    pub(crate) is_own: bool,
}

/// Best first.
pub(crate) fn standings(game: &Game) -> Vec<Standing<'_>> {
    let rows = game.players.values().map(|player| {
        let nothing = Score { player: player.id, points: 0, kills: 0, deaths: 0, ping_ms: 0 };
        let score = game.scores.get(&player.id).copied().unwrap_or(nothing);
        Standing { place: 1, player, score, is_own: game.own.contains(&player.id) }
    });
    let mut rows: Vec<Standing> = rows.collect();
    rows.sort_by_key(|it| (Reverse(it.score.points), it.score.deaths, it.player.machine.is_none()));
    for index in 1..rows.len() {
        let is_tied = rows[index].score.points == rows[index - 1].score.points;
        rows[index].place = if is_tied { rows[index - 1].place } else { index + 1 };
    }
    rows
}

/// Whether the player has won, unless it is a draw, and who has in words.
pub(crate) fn verdict(outcome: Outcome, game: &Game) -> (Option<bool>, String) {
    match outcome {
        Outcome::Team(PLAYERS_SIDE) if is_coop(game) => (Some(true), "Mission complete".to_owned()),
        _ if is_coop(game) => (None, "Mission abandoned".to_owned()),
        Outcome::Draw => (None, "Nobody wins".to_owned()),
        Outcome::Player(winner) if game.own.contains(&winner) => (Some(true), "You win".to_owned()),
        Outcome::Player(winner) => {
            let name = game.players.get(&winner).map_or("A player who left", |it| &it.profile.name);
            (Some(false), format!("{name} wins"))
        }
        Outcome::Team(team) => {
            let is_own = game.own.iter().any(|&it| game.team_of(it) == Some(team));
            (Some(is_own), format!("The {} team wins", words::team(team)))
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use redoubt_protocol::{
        ContentHash, GameMode, GameSettings, MapRef, PlayerId, Profile, VehicleSet,
    };

    use super::*;

    /// The first player is the machine's own.
    pub(crate) fn game_of(points: &[i32]) -> Game {
        let mut game = Game { own: vec![PlayerId(0)], ..Game::default() };
        for (id, &points) in (0..).map(PlayerId).zip(points) {
            let profile = Profile { name: format!("P{}", id.0), skin: Default::default() };
            game.players
                .insert(id, Player { id, machine: None, profile, team: None, ready: false });
            game.scores.insert(id, Score { player: id, points, kills: 0, deaths: 0, ping_ms: 0 });
        }
        game
    }

    pub(crate) fn coop_of(points: &[i32]) -> Game {
        let settings = GameSettings {
            map: MapRef { name: String::new(), hash: ContentHash(Default::default()) },
            mode: GameMode::Coop,
            score_limit: 0,
            time_limit_seconds: None,
            starting_grenades: Default::default(),
            vehicles: VehicleSet::All,
            friendly_fire: false,
            difficulty: Default::default(),
        };
        Game { settings: Some(settings), ..game_of(points) }
    }

    #[test]
    fn equal_points_share_a_place() {
        let game = game_of(&[-1, 5, 7, 5]);
        let order: Vec<_> = standings(&game).iter().map(|it| (it.player.id.0, it.place)).collect();
        assert_eq!(order, [(2, 1), (1, 2), (3, 2), (0, 4)]);
    }

    #[test]
    fn the_verdict_is_from_the_players_side() {
        let verdict = |winner| verdict(Outcome::Player(PlayerId(winner)), &game_of(&[0, 0]));
        assert_eq!(verdict(0), (Some(true), "You win".to_owned()));
        assert_eq!(verdict(1), (Some(false), "P1 wins".to_owned()));
    }
}
