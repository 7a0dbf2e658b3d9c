//! How many extra enemies there are, and where they stand.

use glam::Vec3;
use redoubt_campaign::News;
use redoubt_protocol::{Difficulty, MAX_PLAYERS, PlayerId};
use redoubt_world::{ExtraEnemies, Walker};

use crate::game::{FIELD, Game, HOST, closest, map, rules};

const BRING: &str = r#"on_start("yard", || { bring("guards"); idle("guards"); });
    on_dead("guards", || objective("dead"));"#;

fn game(body: &str, script: &str, extras: ExtraEnemies) -> Game {
    Game::new(map(body, script), rules(Difficulty::Easy, extras))
}

/// A yard with these solids, and two guards at a point.
fn yard(solids: &str, start: &str, times: u8) -> Game {
    let body = format!(
        r#"[[zones]]
        name = "yard"
        solids = [{{ from = [-25, -1, -25], to = [25, 0, 25] }}, {solids}]
        spawns = [{{ at = [-22, 0, -22] }}]
        squads = [{{ name = "guards", at = {start}, members = ["sentry", "marksman"] }}]"#
    );
    game(&body, BRING, ExtraEnemies::Times(times)).with(1)
}

fn places(game: &Game) -> Vec<Vec3> {
    let places: Vec<Vec3> = game.enemies().iter().map(|it| it.position).collect();
    assert!(places.iter().all(|&it| Walker::fits(game.world.level(), it, false)));
    assert!(game.enemies().iter().all(|it| !it.flags.airborne));
    assert!(closest(&places) >= 2.0 * Walker::RADIUS);
    places
}

#[test]
fn a_squad_grows_by_a_percentage_for_each_player_past_the_first_up_to_eight_times() {
    for (percent, players, count) in
        [(50, 1, 4), (50, 2, 6), (25, 4, 7), (0, 9, 4), (100, 8, 32), (100, 65, 32)]
    {
        let game = game(FIELD, BRING, ExtraEnemies::PerPlayer(percent)).with(players);
        assert_eq!(game.news, [News::Ordered { squad: "guards".into(), count }]);
        assert_eq!(places(&game).len(), count);
    }
}

#[test]
fn a_fixed_multiplier_takes_no_notice_of_the_players_and_no_ally_is_multiplied() {
    for players in [1, 5] {
        let script = r#"on_start("yard", || bring(["reserve", "escort"]));"#;
        let game = game(FIELD, script, ExtraEnemies::Times(10)).with(players);
        assert_eq!((game.enemies().len(), game.allies().len()), (20, 2));
    }
}

#[test]
fn extras_stand_where_a_level_path_leads_and_not_across_a_wall() {
    let game = yard("{ from = [1, 0, -25], to = [1.5, 1.2, 25] }", "[0, 0, 0]", 30);
    let places = places(&game);
    assert_eq!(places.len(), 60);
    assert!(places.iter().all(|it| it.x < 1.0 && it.y == 0.0 && it.length() < 14.0));
}

#[test]
fn extras_that_a_tower_has_no_room_for_stand_on_rings_about_it() {
    let game = yard("{ from = [20, 0, -2], to = [24, 5, 2] }", "[22, 5, 0]", 15);
    let places = places(&game);
    let on_top = places.iter().filter(|it| it.y > 4.9).count();
    assert!(places.len() == 30 && (2..=12).contains(&on_top), "{on_top} of {}", places.len());
    assert!(places.iter().all(|it| it.x <= 25.0 && it.x > 12.0));
}

#[test]
fn extras_with_no_ground_left_wait_their_turn_and_the_squad_is_not_dead_meanwhile() {
    let cell = "{ from = [-3, 0, -3], to = [3, 4, 3], holes = [{ from = [-2.5, 0, -2.5], to = [2.5, 3, 2.5] }] }";
    let mut game = yard(cell, "[0, 0, 0]", 15);
    let mut killed = 0;
    for _ in 0..30 {
        let places = places(&game);
        assert!(places.len() < 30 && places.iter().all(|it| it.abs().max_element() < 2.5));
        assert_eq!(game.objective() == "dead", killed == 30);
        killed += places.len();
        game.kill_enemies(30);
        game.run(2.5);
    }
    assert_eq!(killed, 30);
}

#[test]
fn placing_is_spread_over_ticks_and_a_place_found_taken_is_not_tried_again() {
    let mut game = game(FIELD, BRING, ExtraEnemies::Times(20));
    game.join(HOST);
    game.tick();
    let first = game.enemies();
    assert!((5..=20).contains(&first.len()));
    first.iter().for_each(|it| game.world.remove_actor(it.id));
    game.run(1.0);
    let later = places(&game);
    assert_eq!(later.len(), 80 - first.len());
    assert!(later.iter().all(|it| first.iter().all(|gone| gone.position.distance(*it) > 0.5)));
}

#[test]
fn with_the_pool_short_the_levels_own_and_the_players_have_room_and_no_extra_is_left_out() {
    let script = r#"on_start("yard", || { bring("guards"); idle("guards"); });
        on_enter("porch", || { bring("escort"); idle("escort"); });"#;
    let mut game = game(FIELD, script, ExtraEnemies::Times(250)).with(1);
    game.run(1.5);
    let first = game.enemies().len();
    assert!(first > 500 && game.campaign.actors_to_come() == 1000 - first, "{first}");
    (1..MAX_PLAYERS as u8).for_each(|it| game.join(PlayerId(it)));
    game.go(HOST, Vec3::new(21.0, 0.0, -25.0));
    game.run(1.0);
    assert_eq!(game.allies().len(), 2);
    assert!(game.party.iter().all(|it| game.lives(it.player)));
    game.enemies().iter().for_each(|it| game.world.remove_actor(it.id));
    game.until(10, |it| it.campaign.actors_to_come() == 0);
    assert_eq!(game.enemies().len(), 1000 - first);
}

#[test]
fn a_squads_list_of_followers_is_freed_once_used() {
    // Lists that were kept would pass the limit on those that wait.
    let script = r#"on_start("yard", || start_timer("again", 0));
        on_timer("again", || if add("waves", 1) <= 300 { bring("reserve"); start_timer("again", 0); });"#;
    let mut game = game(FIELD, script, ExtraEnemies::Times(3));
    game.join(HOST);
    let mut seen = 0;
    for _ in 0..310 {
        game.tick();
        seen += game.enemies().into_iter().map(|it| game.world.remove_actor(it.id)).count();
    }
    assert_eq!((seen, game.campaign.actors_to_come(), game.errors().len()), (1800, 0, 0));
}
