//! Squads' orders, ranks and sleep.

use redoubt_content::catalog;
use redoubt_protocol::{Difficulty, Pose, SeatRole};
use redoubt_world::ExtraEnemies;

use crate::game::{FIELD, Game, HOST, at, map, rules};

fn begin(steps: &str) -> Game {
    Game::start(1, &format!(r#"on_start("yard", || {{ {steps} }});"#))
}

#[test]
fn a_squad_goes_along_its_route_and_the_script_hears_of_each_mark() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { bring("escort"); walk("escort", ["middle", "near"]); });
        on_arrive("escort", "middle", || objective("halfway"));
        on_arrive("escort", "near", || objective("there"));"#,
    );
    game.until(20, |it| it.objective() == "halfway");
    assert!(game.allies().iter().any(|it| it.position.distance(at(40, 12)) < 4.0));
    game.until(20, |it| it.objective() == "there");
    game.run(3.0);
    assert!(game.allies().iter().all(|it| it.position.distance(at(12, 12)) < 3.0));
}

#[test]
fn an_actor_drives_its_squads_vehicle_and_leaves_it_when_told() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { bring("taxi"); advance("taxi", "middle"); });
        on_arrive("taxi", "middle", || unload("taxi"));"#,
    );
    assert_eq!(game.allies()[0].seat.map(|it| it.role), Some(SeatRole::Driver));
    game.until(30, |it| it.allies()[0].seat.is_none());
    assert!(game.allies()[0].position.distance(at(40, 12)) < 12.0);
}

#[test]
fn allies_follow_a_player_unless_they_are_told_otherwise() {
    let mut game = begin(r#"bring("escort");"#);
    game.go(HOST, at(60, 20));
    game.until(20, |it| it.allies().iter().all(|it| it.position.distance(at(60, 20)) < 12.0));
}

#[test]
fn a_pose_lasts_until_the_next_order() {
    let mut game = begin(
        r#"bring("lookout"); put("lookout", "near"); pose("lookout", "salute"); wait(2); hunt("lookout");"#,
    );
    let unit = game.enemies()[0];
    assert_eq!((unit.appearance.pose, unit.position), (Some(Pose::Salute), at(12, 12)));
    assert_eq!(unit.aim.yaw, 90f32.to_radians());
    game.run(1.0);
    assert_eq!(game.enemies()[0].appearance.pose, None);
}

#[test]
fn a_dismissed_squad_vanishes_with_its_vehicle_and_is_not_dead() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { bring("taxi"); wait(2); dismiss("taxi"); });
        on_dead("taxi", || objective("dead")); on_destroyed("taxi", || objective("wrecked"));"#,
    );
    assert_eq!(game.world.scene().vehicles().count(), 1);
    game.run(1.0);
    assert_eq!(
        (game.world.scene().vehicles().count(), game.allies().len(), game.objective()),
        (0, 0, "")
    );
}

#[test]
fn higher_difficulties_promote_some_enemies_fewer_for_a_lone_player_and_no_ally() {
    let promoted = |difficulty, players| {
        let script = r#"on_start("yard", || { bring(["reserve", "taxi"]); });"#;
        let game =
            Game::new(map(FIELD, script), rules(difficulty, ExtraEnemies::Times(30))).with(players);
        let rank = |skin| catalog().skin(skin).actor.as_ref().unwrap().rank;
        assert_eq!(rank(game.allies()[0].appearance.skin), 1);
        game.enemies().iter().filter(|it| rank(it.appearance.skin) == 2).count()
    };
    let [normal, hard, merciless] =
        [Difficulty::Normal, Difficulty::Hard, Difficulty::Merciless].map(|it| promoted(it, 4));
    assert!(normal == 0 && 0 < hard && hard < merciless && merciless < 60, "{hard} {merciless}");
    assert!((1..merciless / 2).contains(&promoted(Difficulty::Merciless, 1)));
}

#[test]
fn actors_far_from_every_player_sleep_until_one_comes_near() {
    let mut game = begin(r#"bring("reserve"); guard("reserve", [200, 0, 0], 2);"#);
    let before = game.enemies();
    game.run(3.0);
    assert_eq!(game.enemies(), before);
    game.go(HOST, at(125, 20));
    game.until(10, |it| it.enemies().iter().all(|it| it.position.x < 210.0));
}

#[test]
fn a_cutscenes_active_region_keeps_far_actors_awake() {
    for (region, is_awake) in [("far", true), ("near", false)] {
        let steps = format!(
            r#"bring("reserve"); cutscene("a", || {{ keep_active("{region}", 40); walk("reserve", "far"); wait(9); }});"#
        );
        assert_eq!(begin(&steps).enemies()[0].position.x < 218.0, is_awake);
    }
}
