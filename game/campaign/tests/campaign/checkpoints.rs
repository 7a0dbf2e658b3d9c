//! Setbacks, and what the game goes back to.

use redoubt_campaign::News;
use redoubt_protocol::{BreakableId, SeatRole};

use crate::game::{GUEST, Game, HOST, at};

fn until_reverted(game: &mut Game) {
    let before = game.count(&News::Reverted);
    game.until(15, |it| it.count(&News::Reverted) > before);
    game.run(0.5);
}

fn weapons(game: &Game) -> usize {
    game.world.pawn(HOST).unwrap().1.arms.inventory.weapons.iter().flatten().count()
}

#[test]
fn a_team_wipe_shows_a_setback_fades_and_goes_back_to_the_zones_start() {
    let mut game =
        Game::start(2, r#"on_start("yard", || objective("start " + add("starts", 1)));"#);
    game.go(HOST, at(50, 0));
    game.kill(GUEST);
    game.run(1.0);
    assert_eq!(game.show().setback, None);
    game.kill(HOST);
    game.run(3.2);
    assert_eq!(game.show().setback.as_deref(), Some("The team is down"));
    assert_eq!((game.show().fade.map(|it| it.to_black), game.lives(GUEST)), (Some(true), false));
    until_reverted(&mut game);
    assert_eq!(
        (&game.show().setback, game.show().fade.map(|it| it.to_black)),
        (&None, Some(false))
    );
    assert_eq!((game.objective(), game.feet(HOST), game.lives(GUEST)), ("start 1", at(0, 0), true));
}

#[test]
fn a_failed_mission_goes_back_to_all_that_the_checkpoint_had() {
    let mut game = Game::start(
        2,
        r#"on_start("yard", || { bring("guards"); idle("guards"); });
        on_enter("porch", || { objective("porch " + add("n", 1)); open("door"); checkpoint(); start_timer("bell", 4); });
        on_timer("bell", || objective("bell " + add("n", 1)));
        on_broken("mast", || { set("n", 50); close("door"); kill("guards"); fail("The mast fell"); });"#,
    );
    game.kill_enemies(1);
    game.go(HOST, at(0, 28));
    game.go(HOST, at(21, -25));
    assert_eq!((game.checkpoints(), weapons(&game)), (1, 2));
    game.world.smash(BreakableId(2));
    game.go(HOST, at(70, 20));
    assert_eq!(game.show().setback.as_deref(), Some("The mast fell"));
    until_reverted(&mut game);
    assert_eq!((game.feet(HOST), weapons(&game), game.objective()), (at(21, -25), 2, "porch 1"));
    assert!(game.feet(GUEST).distance(at(21, -25)) < 3.0 && game.device("door").state.open);
    assert_eq!((game.enemies().len(), game.world.level().broken().count()), (3, 0));
    game.run(4.0);
    assert_eq!((game.objective(), game.checkpoints()), ("bell 2", 1));
}

#[test]
fn a_checkpoint_waits_until_it_is_safe() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { bring("lookout"); put("lookout", [5, 0, 0]); idle("lookout"); checkpoint(); });"#,
    );
    game.run(15.0);
    assert_eq!(game.checkpoints(), 0);
    game.world.place(HOST, at(0, 0).with_y(5.0));
    game.kill_enemies(1);
    assert_eq!(game.checkpoints(), 0);
    game.run(1.0);
    assert_eq!(game.checkpoints(), 1);
}

#[test]
fn no_checkpoint_is_taken_once_the_mission_is_bound_to_fail() {
    let mut game =
        Game::start(1, r#"on_enter("porch", || { checkpoint(); wait(2); fail("Caught"); });"#);
    game.go(HOST, at(21, -25));
    until_reverted(&mut game);
    assert_eq!((game.checkpoints(), game.feet(HOST)), (0, at(0, 0)));
}

#[test]
fn a_checkpoint_that_keeps_leading_to_death_or_holds_a_countdown_is_given_up() {
    for (steps, dies) in [("", true), (r#"start_timer("doom", 11);"#, false)] {
        let script = format!(
            r#"on_enter("porch", || {{ {steps} checkpoint(); }}); on_timer("doom", || fail("Late"));"#
        );
        let mut game = Game::start(1, &script);
        game.go(HOST, at(21, -25));
        let places = [(); 3].map(|()| {
            if dies {
                game.kill(HOST);
            }
            until_reverted(&mut game);
            game.feet(HOST)
        });
        assert_eq!(places, [at(21, -25), at(21, -25), at(0, 0)]);
    }
}

#[test]
fn one_who_was_seated_at_the_checkpoint_is_seated_again() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || place("car", "jackal", "middle"));
        on_taken("car", || { checkpoint(); start_timer("doom", 1); }); on_timer("doom", || fail("Too late"));"#,
    );
    let car = game.board(HOST, SeatRole::Driver);
    until_reverted(&mut game);
    assert_eq!(game.seat(HOST).map(|it| it.vehicle), Some(car));
}

#[test]
fn one_who_joins_a_deserted_game_starts_at_its_checkpoint() {
    let mut game = Game::start(1, r#"on_enter("porch", || checkpoint());"#);
    game.go(HOST, at(21, -25));
    game.leave(HOST);
    game.run(1.0);
    game.join(GUEST);
    game.run(0.5);
    assert_eq!(game.feet(GUEST), at(21, -25));
}

#[test]
fn an_exit_beside_a_checkpoint_works_straight_after_the_return_to_it() {
    let mut game = Game::start(1, r#"on_start("yard", || { wait(2); checkpoint(); });"#);
    game.go(HOST, at(99, 0));
    game.run(1.0);
    game.kill(HOST);
    until_reverted(&mut game);
    assert!(game.feet(HOST).distance(at(99, 0)) < 2.0);
    game.go(HOST, at(102, 0));
    assert_eq!(game.zone(), "hall");
}

#[test]
fn what_a_script_smashes_just_before_a_checkpoint_is_still_heard_of_after_a_setback() {
    let mut game = Game::start(
        1,
        r#"on_enter("porch", || { smash("mast"); checkpoint(); });
        on_broken("mast", || objective("fallen"));"#,
    );
    game.go(HOST, at(21, -25));
    game.kill(HOST);
    until_reverted(&mut game);
    assert_eq!((game.objective(), game.world.level().broken().count()), ("fallen", 1));
}

#[test]
fn the_team_comes_back_healed_and_with_its_deaths_counted() {
    let mut game = Game::start(1, r#"on_enter("porch", || checkpoint());"#);
    let health = |game: &Game| game.world.scene().unit_of(HOST).unwrap().vitals.health;
    game.go(HOST, at(0, 0).with_y(16.0));
    game.run(2.0);
    game.go(HOST, at(21, -25));
    game.until(5, |it| it.checkpoints() == 1);
    assert!(health(&game) < 100);
    game.kill(HOST);
    until_reverted(&mut game);
    assert_eq!((health(&game), game.world.standing(HOST).unwrap().deaths), (100, 1));
}
