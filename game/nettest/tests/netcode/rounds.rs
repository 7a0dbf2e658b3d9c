use redoubt_netcode::{HostOptions, Phase, RoundPlan};
use redoubt_protocol::{GameMode, Outcome, Packet, Team};
use redoubt_world::Rules;

use crate::lab::{Lab, SECOND, arena, link, plan};

#[test]
fn the_round_starts_when_all_are_ready_and_not_if_one_takes_it_back() {
    let mut lab = Lab::lobby(Rules::default());
    let people = ["a", "b"].map(|name| lab.welcome(name));
    let choose = |lab: &mut Lab, who: usize, ready: bool, seconds: u32| {
        lab.client_mut(&people[who]).choose(people[who].id, None, ready);
        lab.run(SECOND * seconds + SECOND / 2);
        lab.client(&people[0]).game().phase
    };
    assert_eq!(choose(&mut lab, 0, true, 20), Phase::Lobby { starts_in_seconds: None });
    assert_eq!(choose(&mut lab, 1, true, 1), Phase::Lobby { starts_in_seconds: Some(2) });
    assert_eq!(choose(&mut lab, 1, false, 9), Phase::Lobby { starts_in_seconds: None });
    assert_eq!(choose(&mut lab, 1, true, 3), Phase::Playing);
}

#[test]
fn the_lobby_waits_for_enough_people_and_then_for_its_time() {
    let options =
        HostOptions { min_players: 2, lobby_wait: Some(5 * SECOND), ..HostOptions::default() };
    let mut lab = Lab::hosting(options, plan(Rules::default()), Vec::new(), link(50, 0));
    lab.welcome("a");
    lab.run(20 * SECOND);
    lab.welcome("b");
    lab.run(4 * SECOND);
    assert!(lab.host.world().is_none());
    lab.run(2 * SECOND);
    assert_eq!(lab.world().scene().units.len(), 2);
}

#[test]
fn a_player_chooses_only_their_own_team_and_only_in_the_lobby() {
    let mut lab = Lab::lobby(Rules { mode: GameMode::TeamDeathmatch, ..Rules::default() });
    let [red, blue] = ["a", "b"].map(|name| lab.welcome(name));
    let teams = |lab: &mut Lab| {
        lab.run(SECOND);
        [red.id, blue.id].map(|it| lab.client(&red).game().team_of(it).unwrap())
    };
    lab.client_mut(&red).choose(blue.id, Some(Team::Red), false);
    assert_eq!(teams(&mut lab), [Team::Red, Team::Blue]);
    lab.client_mut(&blue).choose(blue.id, Some(Team::Red), false);
    assert_eq!(teams(&mut lab), [Team::Red, Team::Red]);
    lab.host.start();
    lab.client_mut(&blue).choose(blue.id, Some(Team::Blue), false);
    assert_eq!(teams(&mut lab), [Team::Red, Team::Red]);
    assert_eq!(lab.shown(&red, &blue).appearance.team, Some(Team::Red));
}

#[test]
fn a_round_is_won_its_scores_are_shown_and_the_next_in_the_rotation_follows() {
    let first = plan(Rules { score_limit: 1, ..Rules::default() });
    let rules = Rules { mode: GameMode::TeamDeathmatch, ..Rules::default() };
    let second =
        RoundPlan { arena: arena("second", "{ from = [0, 0, 0], to = [1, 1, 1] }", ""), rules };
    let mut lab = Lab::hosting(HostOptions::default(), first, vec![second], link(100, 2));
    let (winner, loser) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -9.0]));
    lab.arm(&winner, "longrifle");
    lab.snipe(&winner, &loser);
    lab.run(4 * SECOND);
    let game = lab.client(&loser).game();
    assert_eq!(game.phase, Phase::Ended(Outcome::Player(winner.id)));
    assert_eq!((game.scores[&winner.id].points, game.scores[&loser.id].deaths), (1, 1));
    assert!((100..120).contains(&game.scores[&winner.id].ping_ms), "{:?}", game.scores);

    lab.run(6 * SECOND);
    let game = lab.client(&loser).game();
    assert!(matches!(game.phase, Phase::Lobby { starts_in_seconds: Some(_) }));
    assert_eq!(game.settings.as_ref().unwrap().map.name, "second");

    lab.run(11 * SECOND);
    let game = lab.client(&loser).game();
    assert_eq!(
        (game.phase, game.scores[&winner.id].points, game.team_points),
        (Phase::Playing, 0, Some([0, 0]))
    );
    assert_ne!(
        lab.shown(&loser, &winner).appearance.team,
        lab.shown(&loser, &loser).appearance.team
    );
}

#[test]
fn a_datagram_of_the_round_before_is_void() {
    let mut lab = Lab::playing("", "", link(50, 0));
    let (watcher, leaver) = (lab.enter([0.0; 3]), lab.enter([5.0, 0.0, 0.0]));
    lab.host.next_round();
    lab.host.start();
    let stale = lab.watch(&watcher, |it| matches!(it, Packet::Datagram(_)).then(|| it.clone()));
    lab.run(SECOND);
    let stale = stale.take();
    lab.client_mut(&leaver).leave();
    lab.run(SECOND);
    lab.host.next_round();
    lab.host.start();
    lab.run(SECOND / 2);
    let now = lab.now();
    stale.into_iter().for_each(|it| lab.client_mut(&watcher).received(it, now));
    lab.run(SECOND);
    assert_eq!(lab.scene(&watcher).units.len(), 1);
}
