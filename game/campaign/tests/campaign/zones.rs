//! Who switches the zone, and what comes along.

use redoubt_campaign::News;
use redoubt_map::{Exit, VehicleSpot};
use redoubt_protocol::{Difficulty, Input, Music, SeatRole, ZoneId};
use redoubt_world::ExtraEnemies;

use crate::game::{FIELD, GUEST, Game, HOST, THIRD, at, map, rules};

fn cross(game: &mut Game) {
    game.go(HOST, at(101, 5));
    game.run(1.5);
    assert_eq!(game.zone(), "hall");
}

#[test]
fn a_client_on_an_exit_is_told_to_wait_for_the_host() {
    let mut game = Game::start(2, "");
    game.go(GUEST, at(102, 0));
    game.run(8.0);
    assert_eq!((game.zone(), &game.show().waiting_for_host[..]), ("yard", &[GUEST][..]));
    game.go(GUEST, at(98, 0));
    assert_eq!(game.show().waiting_for_host, []);
}

#[test]
fn the_hosts_player_switches_the_zone_and_the_team_is_brought_there_the_dead_too() {
    let mut game = Game::start(3, "");
    game.go(GUEST, at(0, 28));
    game.kill(THIRD);
    cross(&mut game);
    assert_eq!(game.news, [News::Crossed { by: HOST, to: ZoneId(1) }]);
    assert_eq!(game.feet(HOST), at(101, 5));
    assert!([GUEST, THIRD].iter().all(|&it| game.feet(it).distance(at(101, 5)) < 3.0));
    assert!(game.world.pawn(GUEST).unwrap().1.arms.inventory.weapons[1].is_some());
}

#[test]
fn anyone_switches_while_none_of_the_hosts_players_lives() {
    let mut game = Game::start(2, "");
    game.go(GUEST, at(102, 0));
    game.kill(HOST);
    game.run(0.5);
    assert_eq!(game.news, [News::Crossed { by: GUEST, to: ZoneId(1) }]);
    assert!(game.feet(HOST).distance(at(102, 0)) < 3.0);
}

#[test]
fn anyone_switches_on_a_host_that_has_no_player() {
    let mut game = Game::start(0, "");
    [GUEST, THIRD].into_iter().for_each(|it| game.join(it));
    game.run(1.5);
    game.go(THIRD, at(102, 0));
    assert_eq!((game.zone(), game.feet(THIRD)), ("hall", at(102, 0)));
}

#[test]
fn a_seated_crosser_brings_the_team_to_where_the_vehicle_is_and_its_riders_keep_their_seats() {
    let mut game = Game::start(3, r#"on_start("yard", || place("car", "jackal", "middle"));"#);
    let car = game.board(HOST, SeatRole::Driver);
    game.board(GUEST, SeatRole::Gunner);
    let kind = game.world.scene().vehicles().next().unwrap().1;
    game.world
        .put_vehicle(car, &VehicleSpot { position: at(85, 6), yaw: -90f32.to_radians(), kind });
    game.inputs.insert(HOST, Input { movement: [0.0, 1.0], ..Input::default() });
    game.until(5, |it| it.zone() == "hall");
    game.inputs.clear();
    game.run(1.0);
    let (car, _) = game.world.scene().vehicles().next().unwrap();
    assert!(car.body.position.distance(at(100, 6)) < 2.0, "{}", car.body.position);
    assert!((car.body.rotation * glam::Vec3::NEG_Z).x > 0.99);
    let seats = [HOST, GUEST, THIRD].map(|it| game.seat(it).map(|it| (it.vehicle, it.role)));
    assert_eq!(seats, [Some((car.id, SeatRole::Driver)), Some((car.id, SeatRole::Gunner)), None]);
    assert!(game.feet(THIRD).distance(at(100, 6)) < 5.0);
}

#[test]
fn an_ally_who_drives_the_crosser_comes_along_at_the_wheel() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { bring("taxi"); idle("taxi"); }); on_taken("taxi", || advance("taxi", [130, 0, 0]));
        on_start("hall", || advance("taxi", "altar")); on_arrive("taxi", "altar", || objective("there"));"#,
    );
    game.board(HOST, SeatRole::Gunner);
    game.until(40, |it| it.objective() == "there");
    assert!(game.feet(HOST).distance(at(160, 0)) < 10.0);
}

#[test]
fn allies_who_follow_come_along_once_and_no_other_actor_does() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { bring(["escort", "taxi", "reserve"]); follow("reserve"); });"#,
    );
    game.world.kill(game.allies()[1].id);
    cross(&mut game);
    assert_eq!(
        (game.allies().len(), game.enemies().len(), game.campaign.actors_to_come()),
        (2, 0, 0)
    );
    assert!(game.allies().iter().all(|it| it.position.distance(at(101, 5)) < 15.0));
    assert_eq!(game.allies().iter().filter(|it| it.seat.is_some()).count(), 1);
    game.kill(HOST);
    game.run(6.0);
    assert_eq!((game.count(&News::Reverted), game.zone(), game.allies().len()), (1, "hall", 2));
}

#[test]
fn counters_and_music_go_along_and_timers_do_not() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { set("keys", 3); music("calm"); start_timer("doom", 3); });
        on_timer("doom", || fail("Too late"));
        on_start("hall", || objective("keys " + get("keys")));"#,
    );
    cross(&mut game);
    game.run(3.0);
    assert_eq!((game.objective(), game.show().music), ("keys 3", Some(Music::Calm)));
    assert_eq!(game.show().setback, None);
}

#[test]
fn a_slow_machines_player_comes_in_later_with_what_they_carried() {
    let mut game = Game::start(2, "");
    game.go(GUEST, at(0, 28));
    let slow = game.party.pop().unwrap();
    cross(&mut game);
    game.go(HOST, at(170, 0));
    game.join(slow.player);
    game.run(0.5);
    assert!(game.feet(GUEST).distance(at(170, 0)) < 3.0);
    assert!(game.world.pawn(GUEST).unwrap().1.arms.inventory.weapons[1].is_some());
}

#[test]
fn arriving_inside_an_exit_does_not_switch_straight_back() {
    let mut map = map(FIELD, "");
    map.zones[1].exits[0] = Exit { zone: 0, ..map.zones[0].exits[0] };
    let mut game = Game::new(map, rules(Difficulty::Easy, ExtraEnemies::Times(1))).with(2);
    cross(&mut game);
    game.run(5.0);
    assert_eq!((game.news.len(), game.show().waiting_for_host.len()), (1, 0));
    game.go(HOST, at(120, 0));
    game.run(3.0);
    game.go(HOST, at(102, 0));
    assert_eq!(game.zone(), "yard");
}

#[test]
fn nobody_arrives_in_the_way_back_or_behind_it() {
    let mut map = map(FIELD, "");
    (map.zones[1].exits[0].min.x, map.zones[1].exits[0].max.x) = (97.5, 98.0);
    let mut game = Game::new(map, rules(Difficulty::Easy, ExtraEnemies::Times(1))).with(65);
    game.party.iter_mut().for_each(|it| it.is_hosts = false);
    cross(&mut game);
    assert!(game.news.len() == 1 && game.spawns.values().all(|it| it.x > 98.0));
}

#[test]
fn the_vehicle_of_allies_who_follow_keeps_its_name() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || bring("taxi")); on_start("hall", || { wait(3); remove("taxi"); });"#,
    );
    cross(&mut game);
    assert_eq!(game.world.scene().vehicles().count(), 1);
    game.run(3.0);
    assert_eq!(game.world.scene().vehicles().count(), 0);
}

#[test]
fn allies_who_have_died_are_still_dead_in_the_next_zone_and_are_mourned_once() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { bring("escort"); kill("escort"); });
        on_dead("escort", || add("mourned", 1));
        on_start("hall", || start_timer("ask", 0.2));
        on_timer("ask", || objective("" + is_dead("escort") + get("mourned")));"#,
    );
    cross(&mut game);
    assert_eq!(game.objective(), "true1");
}
