//! Players who cannot get back to the team by themselves.

use redoubt_protocol::SeatRole;

use crate::game::{GUEST, Game, HOST, THIRD, at};

fn are_together(game: &Game) -> bool {
    game.feet(GUEST).distance(game.feet(HOST)) < 3.0
}

#[test]
fn one_far_behind_comes_back_beside_the_host_with_what_they_carry_and_one_far_ahead_does_not() {
    let mut game = Game::start(3, r#"on_start("yard", || objective_reach("Go", [255, 0, 0]));"#);
    game.go(GUEST, at(0, 28));
    game.go(THIRD, at(255, 20));
    game.go(HOST, at(125, 20));
    assert!(game.until(7, are_together) > 4.0);
    game.run(6.0);
    assert_eq!((game.feet(HOST), game.feet(THIRD)), (at(125, 20), at(255, 20)));
    assert!(game.world.pawn(GUEST).unwrap().1.arms.inventory.weapons[1].is_some());
}

#[test]
fn a_seated_player_is_brought_back_too() {
    let mut game = Game::start(2, r#"on_start("yard", || place("car", "jackal", "near"));"#);
    game.board(GUEST, SeatRole::Driver);
    game.go(HOST, at(200, 20));
    game.until(7, are_together);
}

#[test]
fn one_who_walks_on_through_an_exit_comes_back() {
    let mut game = Game::start(2, "");
    game.go(HOST, at(80, 0));
    [98, 102, 107].into_iter().for_each(|x| game.go(GUEST, at(x, 0)));
    game.until(7, are_together);
    assert_eq!((game.zone(), game.feet(HOST)), ("yard", at(80, 0)));
}

/// The door shuts and is locked, with the goal behind it.
fn shut_in(player: redoubt_protocol::PlayerId) -> Game {
    let mut game = Game::start(
        3,
        r#"on_start("yard", || { open("door"); objective_reach("Go", "vault"); wait(3); close("door"); lock("door"); });"#,
    );
    game.go(player, at(-50, 10));
    game.run(1.0);
    assert!(game.party.iter().all(|it| (game.feet(it.player).x < -41.0) == (it.player == player)));
    game
}

#[test]
fn those_shut_out_by_a_locked_door_come_back_beside_the_host() {
    let mut game = shut_in(HOST);
    game.until(4, |it| are_together(it) && it.feet(THIRD).x < -41.0);
    assert_eq!(game.feet(HOST), at(-50, 10));
}

#[test]
fn a_host_who_is_shut_out_from_the_goal_is_brought_to_the_others() {
    let mut game = shut_in(GUEST);
    game.run(4.0);
    assert!(game.party.iter().all(|it| game.feet(it.player).x < -41.0));
}
