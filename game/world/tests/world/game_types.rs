use glam::Vec3;
use redoubt_protocol::{GameMode, Grenades, Outcome, Skin, Team, VehicleSet};
use redoubt_world::Rules;

use crate::yard::{SECOND, Yard};

fn teams(friendly_fire: bool) -> Rules {
    Rules { mode: GameMode::TeamDeathmatch, score_limit: 2, friendly_fire, ..Rules::default() }
}

#[test]
fn the_first_player_to_the_score_limit_wins_and_then_nothing_is_harmed() {
    let mut yard = Yard::with_rules("", "", Rules { score_limit: 2, ..Rules::default() });
    let [winner, first, second, third] =
        [[0.0; 3], [9.0, 0.0, 0.0], [-9.0, 0.0, 0.0], [0.0, 0.0, 9.0]].map(|it| yard.add(it));
    yard.kill(winner, first);
    assert_eq!(yard.world.outcome(), None);
    yard.kill(winner, second);
    assert_eq!(yard.world.outcome(), Some(Outcome::Player(winner)));
    yard.kill(winner, third);
    let standing = yard.world.standing(winner).unwrap();
    assert_eq!(
        (standing.points, standing.kills, yard.world.standing(first).unwrap().deaths),
        (2, 2, 1)
    );
    assert!(yard.is_alive(third));
}

#[test]
fn a_team_wins_by_the_kills_of_all_its_players() {
    let mut yard = Yard::with_rules("", "", teams(false));
    let [red, blue, other_red, other_blue] =
        [0.0, 10.0, 20.0, 30.0].map(|x| yard.add([x, 0.0, x * x / 20.0]));
    yard.kill(blue, red);
    assert_eq!((yard.world.team_points(), yard.world.outcome()), (Some([0, 1]), None));
    yard.kill(other_blue, other_red);
    assert_eq!(yard.world.outcome(), Some(Outcome::Team(Team::Blue)));
}

#[test]
fn teammates_harm_each_other_only_with_friendly_fire_and_it_costs_a_point() {
    for friendly_fire in [false, true] {
        let mut yard = Yard::with_rules("", "", teams(friendly_fire));
        let [red, _, other_red] =
            [[0.0; 3], [50.0, 0.0, 50.0], [9.0, 0.0, 0.0]].map(|it| yard.add(it));
        yard.kill(red, other_red);
        assert_eq!(yard.is_alive(other_red), !friendly_fire);
        assert_eq!(yard.world.team_points(), Some([-i32::from(friendly_fire), 0]));
    }
}

#[test]
fn when_time_is_up_the_leader_wins_or_it_is_a_draw() {
    for has_leader in [false, true] {
        let mut yard =
            Yard::with_rules("", "", Rules { time_limit_seconds: Some(8), ..Rules::default() });
        let (one, other) = (yard.add([0.0; 3]), yard.add([9.0, 0.0, 0.0]));
        if has_leader {
            yard.kill(one, other);
        }
        yard.run(8 * SECOND - yard.world.tick().0 - 1);
        assert_eq!(yard.world.outcome(), None);
        yard.run(1);
        assert_eq!(
            yard.world.outcome(),
            Some(if has_leader { Outcome::Player(one) } else { Outcome::Draw })
        );
    }
}

#[test]
fn a_fall_soon_after_a_hit_is_the_attackers_kill() {
    let mut yard = Yard::new("", "");
    let (shooter, victim) = (yard.add([0.0; 3]), yard.add([0.0, 0.0, -4.0]));
    yard.press(shooter, 1, |it| &mut it.fire);
    yard.world.place(victim, Vec3::X * 150.0);
    yard.run(3 * SECOND);
    assert_eq!(yard.blows()[0].killer, Some(shooter));
}

#[test]
fn the_game_type_sets_the_starting_grenades_even_to_none() {
    for starting_grenades in [Grenades::default(), Grenades { frag: 0, plasma: 3 }] {
        let mut yard = Yard::with_rules("", "", Rules { starting_grenades, ..Rules::default() });
        let player = yard.add([0.0; 3]);
        yard.input(player).aim.pitch = 0.5;
        yard.press(player, 5 * SECOND, |it| &mut it.throw_grenade);
        assert_eq!(yard.deeds().len(), starting_grenades.plasma.into());
    }
}

#[test]
fn the_game_type_sets_which_vehicles_there_are() {
    let spots =
        "vehicles = [{ at = [0, 0, 0], kind = 'jackal' }, { at = [9, 0, 0], kind = 'bulwark' }]";
    for (vehicles, count) in [(VehicleSet::None, 0), (VehicleSet::Light, 1), (VehicleSet::All, 2)] {
        let yard = Yard::with_rules("", spots, Rules { vehicles, ..Rules::default() });
        assert_eq!(yard.world.scene().vehicles().count(), count);
    }
}

#[test]
fn teams_spawn_at_their_own_points_and_others_away_from_enemies() {
    let mut yard = Yard::with_rules("", "", teams(false));
    for side in [1.0, -1.0, 1.0, -1.0] {
        let player = yard.spawn(Skin(0));
        assert!(yard.unit(player).position.x * side > 80.0);
    }
    let mut yard = Yard::new("", "");
    let camper = yard.add([0.0; 3]);
    for side in [1.0, -1.0, -1.0, 1.0] {
        yard.world.place(camper, Vec3::new(85.0 * side, 0.0, 85.0));
        yard.run(3 * SECOND);
        let player = yard.spawn(Skin(0));
        assert!(yard.unit(player).position.x * side < -80.0);
        yard.world.remove_player(player);
    }
}

#[test]
fn no_spawn_point_is_given_out_twice_while_another_is_free() {
    let spawns = (0..126).map(|it| format!("{{ at = [{}, 0, {}] }}", it % 12 * 4, it / 12 * 4));
    let spawns = Vec::from_iter(spawns).join(",");
    let mut yard =
        Yard::new("", &format!("place = [{{ piece = 'a' }}]\npieces.a.spawns = [{spawns}]"));
    for player in (0..128).map(redoubt_protocol::PlayerId) {
        let entrant = redoubt_world::Entrant { skin: Skin(0), team: None, hosted: false };
        yard.world.add_player(player, entrant);
    }
    (0..20).for_each(|_| yard.world.step());
    let places = (0..128).filter_map(|it| yard.world.spawning_at(redoubt_protocol::PlayerId(it)));
    let places: std::collections::HashSet<_> = places.map(Vec3::as_ivec3).collect();
    assert_eq!(places.len(), 128);
}
