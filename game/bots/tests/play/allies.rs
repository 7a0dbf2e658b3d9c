//! Actors on the players' side.

use glam::Vec3;
use redoubt_bots::Orders;
use redoubt_protocol::{Goal, PlayerId, Position, UnitId};

use crate::arena::Arena;
use crate::stage::{field, guard, terrace};

fn escort(arena: &mut Arena, player: PlayerId, feet: [f32; 3]) -> UnitId {
    let leader = arena.world.pawn(player).unwrap().0;
    arena.bring("trooper", feet, Orders::Follow(leader))
}

#[test]
fn an_ally_keeps_up_with_a_running_player() {
    let mut arena = Arena::coop(field(60, "{ from = [2, 0, 0], to = [9, 3, 2] }"), 1);
    let player = arena.hero([0.0, 0.0, 50.0]);
    let ally = escort(&mut arena, player, [3.0, 0.0, 52.0]);
    arena.player(player).input.movement = [0.0, 1.0];
    assert_eq!(arena.until(13, |it| it.at(ally).distance(it.feet(player)) > 20.0), None);
    arena.player(player).input.movement = [0.0; 2];
    arena.run(4);
    assert!((2.0..9.0).contains(&arena.at(ally).distance(arena.feet(player))));
}

#[test]
fn an_ally_follows_by_a_lift() {
    let mut arena = Arena::coop(terrace(|_| {}), 1);
    let player = arena.companion([0.0, 0.0, 10.0]);
    let ally = escort(&mut arena, player, [10.0, 0.0, 18.0]);
    arena.set_goal(Some(Goal::Reach(Position([0.0, 7.5, -6.0]))));
    assert!(arena.until(45, |it| it.at(ally).y > 7.0 && it.at(ally).z < 0.0).is_some());
}

#[test]
fn an_ally_steps_away_from_a_player_and_out_of_their_line_of_fire() {
    for start in [[0.1, 0.0, -4.0], [0.9, 0.0, 0.5]] {
        let mut arena = Arena::coop(field(30, ""), 1);
        let player = arena.hero([0.0; 3]);
        let ally = escort(&mut arena, player, start);
        arena.run(3);
        let place = arena.at(ally);
        assert!(place.length() > 2.0 && (place.x.abs() > 1.1 || place.z > 0.0), "{place}");
    }
}

#[test]
fn allies_kill_an_enemy_and_stay_with_their_player() {
    let mut arena = Arena::coop(field(40, ""), 1);
    let player = arena.decoy([0.0; 3]);
    let allies = [-3.0, 3.0].map(|x| escort(&mut arena, player, [x, 0.0, 2.0]));
    let enemy = arena.bring("sentry", [0.0, 0.0, 22.0], guard([0.0, 0.0, 22.0], 3.0));
    assert!(arena.until(25, |it| it.is_dead(enemy)).is_some());
    arena.run(5);
    assert!(allies.iter().all(|&it| arena.at(it).distance(Vec3::ZERO) < 9.0));
}
