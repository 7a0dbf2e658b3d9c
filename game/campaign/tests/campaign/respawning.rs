//! Where players come in, and beside whom.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::{
    Buttons, Cause, Difficulty, Grant, Input, PlayerId, SeatRole, Step, Target,
};
use redoubt_world::space::heading;
use redoubt_world::{Event, ExtraEnemies, Hit, Walker};

use crate::game::{GUEST, Game, HOST, THIRD, at, closest, map, rules};

/// The host's player and the guest stand far apart, and the third player has just died.
fn with_one_dead(steps: &str) -> Game {
    let mut game = Game::start(3, &format!(r#"on_start("yard", || {{ {steps} }});"#));
    game.go(HOST, at(25, 0));
    game.go(GUEST, at(-25, -10));
    game.kill(THIRD);
    game
}

/// Returns who the third player comes back beside, and after how many seconds.
fn comes_back(game: &mut Game, mut each_tick: impl FnMut(&mut Game)) -> Option<(PlayerId, u32)> {
    for tick in 0..30 * 16 {
        each_tick(game);
        game.tick();
        if let Some(place) = game.spawns.get(&THIRD) {
            let is_beside =
                |it: &PlayerId| game.lives(*it) && game.feet(*it).distance(*place) < 5.0;
            return Some(([HOST, GUEST].into_iter().find(is_beside).unwrap(), tick / 30));
        }
    }
    None
}

#[test]
fn sixty_five_players_start_beside_each_other_each_on_free_floor() {
    let game = Game::start(65, "");
    let places: Vec<Vec3> = game.spawns.values().copied().collect();
    assert_eq!((places.len(), game.spawns[&HOST]), (65, Vec3::ZERO));
    assert!(places.iter().all(|it| it.length() < 7.0 && it.y == 0.0) && closest(&places) > 0.8);
}

#[test]
fn sixty_four_come_back_at_once_in_a_corridor_and_none_behind_its_walls() {
    let body = r#"solids = [
          { from = [-30, -1, -9], to = [30, 0, 9] },
          { from = [-30, 0, -2.2], to = [30, 4, -2] },
          { from = [-30, 0, 2], to = [30, 4, 2.2] },
        ]
        spawns = [{ at = [0, 0, 0] }, { at = [0, 0, 5] }]"#;
    let mut game =
        Game::new(map(body, ""), rules(Difficulty::Easy, ExtraEnemies::Times(1))).with(65);
    (1..65).for_each(|it| game.kill(PlayerId(it)));
    game.run(4.0);
    let places: Vec<Vec3> = game.spawns.values().copied().collect();
    assert!(places.len() == 65 && closest(&places) > 0.8);
    let level = game.world.level();
    assert!(
        places
            .iter()
            .all(|&it| it.z.abs() < 2.0 && it.length() < 20.0 && Walker::fits(level, it, false))
    );
}

#[test]
fn the_dead_come_back_beside_the_hosts_player_first() {
    let mut game = with_one_dead("");
    game.party.reverse();
    assert_eq!(comes_back(&mut game, |_| ()), Some((HOST, 3)));
}

#[test]
fn a_late_joiner_comes_in_beside_a_teammate() {
    let mut game = Game::start(2, "");
    game.go(HOST, at(70, 20));
    game.join(THIRD);
    assert_eq!(comes_back(&mut game, |_| ()), Some((HOST, 0)));
}

#[test]
fn a_teammate_with_an_enemy_near_is_passed_over() {
    let mut game = with_one_dead(r#"bring("lookout"); idle("lookout");"#);
    assert_eq!(comes_back(&mut game, |_| ()), Some((GUEST, 3)));
}

#[test]
fn a_teammate_by_a_live_grenade_is_passed_over() {
    let mut game = with_one_dead("");
    game.run(2.2);
    let mut input = Input {
        buttons: Buttons { throw_grenade: true, ..Buttons::default() },
        ..Input::default()
    };
    input.aim.pitch = -1.5;
    game.inputs.insert(HOST, input);
    assert_eq!(comes_back(&mut game, |_| ()), Some((GUEST, 0)));
}

#[test]
fn a_teammate_under_fire_is_passed_over() {
    let mut game = with_one_dead("");
    game.run(2.0);
    let target = Target::Unit { unit: game.world.pawn(HOST).unwrap().0, head: false };
    let cause = Cause::Shot(catalog().first_weapon());
    game.world.strike(
        HOST,
        &Hit {
            target,
            cause,
            step: Step(0),
            flight: 0,
            eye: at(50, 0),
            origin: at(50, 0),
            point: at(25, 0),
        },
    );
    assert_eq!(comes_back(&mut game, |_| ()), Some((GUEST, 1)));
}

#[test]
fn with_nobody_safe_one_in_danger_will_do_after_a_wait() {
    let mut game = with_one_dead(r#"bring("lookout"); idle("lookout");"#);
    game.leave(GUEST);
    assert_eq!(comes_back(&mut game, |_| ()), Some((HOST, 13)));
}

#[test]
fn not_even_the_fallback_picks_one_in_the_air() {
    let mut game = with_one_dead("");
    game.leave(GUEST);
    assert_eq!(comes_back(&mut game, |it| it.world.place(HOST, Vec3::new(25.0, 1.0, 0.0))), None);
    assert_eq!(comes_back(&mut game, |_| ()), Some((HOST, 0)));
}

#[test]
fn not_even_the_fallback_picks_one_in_an_exit_or_beyond_it() {
    for x in [102, 107] {
        let mut game = with_one_dead("");
        [98, 102, x].into_iter().for_each(|x| game.go(GUEST, at(x, 0)));
        assert_eq!(
            comes_back(&mut game, |it| it.world.place(HOST, Vec3::new(25.0, 1.0, 0.0))),
            None
        );
    }
}

#[test]
fn not_even_the_fallback_picks_one_on_a_moving_lift() {
    let mut game = with_one_dead(r#"wait(3); open("lift");"#);
    game.leave(GUEST);
    game.go(HOST, at(-12, -22).with_y(0.2));
    assert_eq!(comes_back(&mut game, |_| ()), None);
    assert!(game.feet(HOST).y > 3.0);
}

#[test]
fn not_even_the_fallback_picks_one_who_rides_an_actors_vehicle() {
    let mut game = with_one_dead(r#"bring("taxi"); idle("taxi"); wait(20); dismiss("taxi");"#);
    game.leave(GUEST);
    game.board(HOST, SeatRole::Gunner);
    assert_eq!(comes_back(&mut game, |_| ()), None);
    assert_eq!(comes_back(&mut game, |_| ()).map(|it| it.0), Some(HOST));
}

#[test]
fn one_comes_back_beside_a_teammates_vehicle_and_not_in_its_hull() {
    let mut game = with_one_dead(r#"place("car", "jackal", "middle");"#);
    game.board(HOST, SeatRole::Driver);
    assert_eq!(comes_back(&mut game, |_| ()).map(|it| it.0), Some(HOST));
    let (vehicle, _) = game.world.scene().vehicles().next().unwrap();
    let hips = game.spawns[&THIRD] + Vec3::Y;
    assert!(vehicle.nearest_point(hips).distance(hips) > Walker::RADIUS);
}

#[test]
fn nobody_appears_in_a_teammates_face_and_a_newcomer_faces_the_objective() {
    let mut game = Game::start(9, r#"on_start("yard", || objective_reach("Go", "vault"));"#);
    let is_ahead = |it: &Vec3| it.length() < 3.5 && it.x > it.z.abs();
    assert_eq!(game.spawns.values().filter(|it| is_ahead(it)).count(), 0, "{:?}", game.spawns);
    game.kill(GUEST);
    game.until(5, |it| it.spawns.contains_key(&GUEST));
    let offered = game.events.iter().find_map(|it| match it {
        &Event::Granted { grant: Grant::Spawn { yaw, .. }, .. } => Some(yaw),
        _ => None,
    });
    assert!(heading(offered.unwrap()).x < -0.9, "the vault is to the west");
}
