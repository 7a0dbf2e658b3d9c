//! What tells an enemy of a player, and what does not.

use std::f32::consts::PI;

use glam::Vec3;
use redoubt_protocol::{PlayerId, TICKS_PER_SECOND, UnitId};

use crate::arena::Arena;
use crate::enemies::graze;
use crate::stage::{field, guard};

const WALL: &str = "{ from = [-8, 0, 7], to = [8, 5, 8] }";

/// A sentry at the origin faces +Z.
fn watch(solids: &str, player: [f32; 3]) -> (Arena, PlayerId, UnitId) {
    let mut arena = Arena::coop(field(60, solids), 1);
    let player = arena.decoy(player);
    let unit = arena.bring("sentry", [0.0; 3], guard([0.0; 3], 50.0));
    (arena, player, unit)
}

/// Into the air.
fn open_fire(arena: &mut Arena, player: PlayerId) {
    let input = &mut arena.player(player).input;
    (input.aim.pitch, input.buttons.fire) = (1.4, true);
    arena.run(1);
    arena.player(player).input.buttons.fire = false;
}

#[test]
fn it_sees_a_player_before_it_and_takes_a_moment_to_fire() {
    let (mut arena, _, unit) = watch("", [0.0, 0.0, 20.0]);
    assert!(arena.until_it_fires(unit, 3).unwrap() > TICKS_PER_SECOND / 2);
}

#[test]
fn it_sees_nobody_behind_it_or_through_a_wall() {
    for (solids, place) in [("", [0.0, 0.0, -8.0]), (WALL, [0.0, 0.0, 12.0])] {
        let (mut arena, _, unit) = watch(solids, place);
        assert_eq!(arena.until_it_fires(unit, 20), None);
        assert!(arena.at(unit).length() < 0.1);
    }
}

#[test]
fn it_hears_a_shot_behind_it_or_a_near_one_through_a_wall() {
    for (solids, z, heard) in [("", -30.0, true), (WALL, 12.0, true), (WALL, 30.0, false)] {
        let (mut arena, player, unit) = watch(solids, [0.0, 0.0, z]);
        arena.run(1);
        open_fire(&mut arena, player);
        assert_eq!(arena.until_it_fires(unit, 12).is_some(), heard, "{z}");
    }
}

#[test]
fn it_turns_on_one_who_hits_it() {
    let (mut arena, player, unit) = watch("", [0.0, 0.0, -50.0]);
    arena.player(player).input.aim.yaw = PI;
    assert_eq!(arena.until_it_fires(unit, 3), None);
    graze(&mut arena, player, unit);
    assert!(arena.until_it_fires(unit, 4).is_some());
}

#[test]
fn it_alerts_a_neighbour_and_not_one_far_off() {
    let walls = "{ from = [3, 0, 2], to = [60, 5, 3] }";
    let (mut arena, _, first) = watch(walls, [0.0, 0.0, 20.0]);
    arena.part(first).orders = guard([0.0; 3], 1.0);
    let [near, far] =
        [10.0, 40.0].map(|x| arena.bring("sentry", [x, 0.0, 0.0], guard([0.0; 3], 60.0)));
    assert!(arena.until_it_fires(near, 12).is_some());
    assert!(arena.at(far).distance(Vec3::X * 40.0) < 0.1);
}

#[test]
fn it_searches_where_it_last_saw_a_player_and_then_gives_up() {
    let cell = "{ from = [40, 0, 40], to = [50, 5, 50], holes = [{ from = [41, 0, 41], to = [49, 4, 49] }] }";
    let seen = Vec3::new(-10.0, 0.0, 25.0);
    let (mut arena, player, unit) = watch(cell, seen.into());
    arena.until_it_fires(unit, 4).unwrap();
    arena.world.place(player, Vec3::new(45.0, 0.0, 45.0));
    assert!(arena.until(14, |it| it.at(unit).distance(seen) < 4.0).is_some());
    arena.run(20);
    let rest = arena.at(unit);
    arena.run(5);
    assert!(rest.distance(seen) < 12.0 && arena.at(unit).distance(rest) < 0.1, "{rest}");
}
