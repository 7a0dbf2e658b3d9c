//! Bots and vehicles.

use glam::Vec3;
use redoubt_bots::Skill;
use redoubt_content::catalog;
use redoubt_protocol::{Cause, PlayerId, SeatRole, Team};
use redoubt_world::Event;

use crate::arena::{Arena, yard};

const BOT: PlayerId = PlayerId(0);
const RED: Option<Team> = Some(Team::Red);
const BLUE: Option<Team> = Some(Team::Blue);
/// It hides the north of the yard from the south.
const WALL: &str = "{ from = [-60, 0, -1], to = [30, 5, 0] }";

/// A bot in the south, near a vehicle that faces north.
fn garage(solids: &str, kind: &str, seed: u64) -> Arena {
    let vehicle = format!("vehicles = [{{ at = [0, 0, 30], kind = \"{kind}\" }}]");
    let mut arena = Arena::new(yard(60, solids, &vehicle), seed);
    arena.puppet(RED, [8.0, 0.0, 36.0], 0.0);
    arena
}

fn role(arena: &Arena, id: PlayerId) -> Option<SeatRole> {
    Some(arena.world.pawn(id)?.1.stance.ride()?.seat.role)
}

fn kills_by(arena: &Arena, cause: Cause) -> usize {
    arena.count(|it| matches!(it, Event::Killed(blow) if blow.cause == cause))
}

#[test]
fn it_drives_round_a_wall_and_runs_an_enemy_over() {
    for (seed, kind) in (0..4).flat_map(|seed| [(seed, "jackal"), (seed, "bulwark")]) {
        let mut arena = garage(WALL, kind, seed);
        arena.puppet(BLUE, [-20.0, 0.0, -30.0], 0.0);
        arena.wake(BOT, Skill::Normal);
        assert!(
            arena.until(40, |it| kills_by(it, Cause::Collision) > 0).is_some(),
            "{kind}, seed {seed}"
        );
    }
}

#[test]
fn it_backs_out_of_a_bay() {
    let bay = "{ from = [-4, 0, 26], to = [4, 3, 27.4] },
               { from = [-4, 0, 27], to = [-3, 3, 32] }, { from = [3, 0, 27], to = [4, 3, 32] }";
    for seed in 0..4 {
        let mut arena = garage(bay, "jackal", seed);
        arena.wake(BOT, Skill::Normal);
        let away = |it: &mut Arena| {
            role(it, BOT).is_some() && it.feet(BOT).distance(Vec3::Z * 30.0) > 20.0
        };
        assert!(arena.until(20, away).is_some(), "seed {seed}");
    }
}

#[test]
fn it_leaves_a_vehicle_that_cannot_get_out() {
    let pen = "{ from = [-6, 0, 24], to = [6, 1, 36], holes = [{ from = [-5, 0, 25], to = [5, 1, 35] }] }";
    let mut arena = garage(pen, "jackal", 1);
    arena.wake(BOT, Skill::Normal);
    arena.until(10, |it| role(it, BOT).is_some()).unwrap();
    arena.until(15, |it| role(it, BOT).is_none()).unwrap();
    assert!(arena.until(10, |it| it.feet(BOT).distance(Vec3::Z * 30.0) > 10.0).is_some());
}

#[test]
fn a_driver_waits_for_a_teammate_who_then_mans_the_gun() {
    let gun = Cause::Shot(catalog().weapon_named("chaingun").unwrap());
    for seed in 0..4 {
        let mut arena =
            garage(&format!("{WALL}, {{ from = [-3, 0, -33], to = [3, 3, -27] }}"), "jackal", seed);
        let mate = arena.puppet(RED, [-14.0, 0.0, 42.0], 0.0);
        arena.puppet(BLUE, [2.0, 3.0, -30.0], 0.0);
        [BOT, mate].into_iter().for_each(|it| arena.wake(it, Skill::Normal));
        let crewed = |it: &mut Arena| role(it, BOT).is_some() && role(it, mate).is_some();
        assert!(arena.until(8, crewed).is_some(), "seed {seed}");
        assert!(arena.until(40, |it| kills_by(it, gun) > 0).is_some(), "seed {seed}");
    }
}

#[test]
fn alone_it_takes_a_heavy_gun_that_has_a_target_and_leaves_it_afterwards() {
    let mut arena = garage("", "bulwark", 1);
    let enemy = arena.puppet(BLUE, [0.0, 0.0, -10.0], 0.0);
    arena.arm(BOT, &["scattergun"], crate::arena::NO_GRENADES);
    arena.wake(BOT, Skill::Normal);
    arena.until(6, |it| role(it, BOT) == Some(SeatRole::Gunner)).unwrap();
    arena.until(15, |it| it.world.pawn(enemy).is_none()).unwrap();
    arena.world.remove_player(enemy);
    assert!(arena.until(6, |it| role(it, BOT).is_none()).is_some());
}

#[test]
fn a_teammate_on_the_road_is_not_run_over() {
    for seed in 0..4 {
        let mut arena = garage("", "jackal", seed);
        let mate = arena.puppet(RED, [0.0, 0.0, -5.0], 0.0);
        arena.wake(BOT, Skill::Normal);
        arena.until(6, |it| role(it, BOT).is_some()).unwrap();
        let enemy = arena.puppet(BLUE, [0.0, 0.0, -35.0], 0.0);
        arena.until(30, |it| it.world.pawn(enemy).is_none()).unwrap();
        assert_eq!(arena.vitals(mate).health, 100, "seed {seed}");
    }
}

#[test]
fn a_parked_vehicle_is_walked_round() {
    let things = "vehicles = [{ at = [0, 0, 0], kind = \"bulwark\", facing = 90 }]
                  pickups = [{ at = [0, 0, -4], item = \"overshield\" }]";
    let mut arena = Arena::new(yard(30, "", things), 1);
    arena.puppet(RED, [0.0, 0.0, 4.0], 0.0);
    // Teammates fill both seats, so that it has no wish to board.
    for x in [-1.2, 0.8] {
        let mate = arena.puppet(RED, [x, 0.0, 2.2], 0.0);
        arena.player(mate).input.buttons.interact = true;
        arena.until(1, |it| role(it, mate).is_some()).unwrap();
    }
    arena.wake(BOT, Skill::Normal);
    assert!(arena.until(3, |it| it.vitals(BOT).overshield > 0).is_some());
}

#[test]
fn it_leaves_a_vehicle_that_is_parked_where_no_road_goes() {
    let slot = "{ from = [-2.4, 0, 26], to = [2.4, 1, 34], holes = [{ from = [-1.3, 0, 27.8], to = [1.3, 1, 32.2] }] }";
    let mut arena = garage(slot, "jackal", 1);
    arena.wake(BOT, Skill::Normal);
    arena.until(10, |it| role(it, BOT).is_some()).unwrap();
    assert!(arena.until(15, |it| role(it, BOT).is_none()).is_some());
}

#[test]
fn two_lone_drivers_do_not_circle_each_other_for_ever() {
    let jackals = "vehicles = [{ at = [0, 0, 30], kind = \"jackal\" }, { at = [0, 0, -30], kind = \"jackal\" }]";
    for seed in 0..4 {
        let mut arena = Arena::new(yard(60, WALL, jackals), seed);
        let both = [30.0, -30.0].map(|z| arena.puppet(None, [5.0, 0.0, z], 0.0));
        both.into_iter().for_each(|it| arena.wake(it, Skill::Normal));
        arena
            .until(3, |it| both.into_iter().all(|id| role(it, id) == Some(SeatRole::Driver)))
            .unwrap();
        let killed = |it: &mut Arena| both.into_iter().any(|id| it.world.pawn(id).is_none());
        assert!(arena.until(45, killed).is_some(), "seed {seed}");
    }
}
