use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec3;
use redoubt_content::{built_in_map, built_in_maps};
use redoubt_protocol::{Cause, Input};
use redoubt_world::{Event, Level, Obstacles, Surroundings, Walker};

use crate::yard::{SECOND, Yard, assert_near};

#[test]
fn a_unit_runs_at_seven_metres_a_second_in_any_direction_and_stops_dead() {
    let mut yard = Yard::new("", "");
    let player = yard.add([0.0; 3]);
    for movement in [[0.0, 1.0], [1.0, 1.0], [-1.0, 0.0]] {
        yard.input(player).movement = movement;
        yard.run(SECOND / 2);
        let from = yard.unit(player).position;
        yard.run(SECOND);
        let way = yard.unit(player).position - from;
        assert!(
            way.abs_diff_eq(Vec3::new(movement[0], 0.0, -movement[1]).normalize() * 7.0, 0.01),
            "{way}"
        );
    }
    yard.input(player).movement = [0.0; 2];
    yard.run(6);
    assert!(yard.unit(player).flags.still);
}

#[test]
fn a_jump_rises_over_a_metre_and_lands() {
    let mut yard = Yard::new("", "");
    let player = yard.add([0.0; 3]);
    yard.run(2);
    yard.press(player, 1, |it| &mut it.jump);
    let heights = (0..SECOND).map(|_| {
        yard.run(1);
        yard.unit(player).position.y
    });
    assert_near(heights.fold(0.0, f32::max), 1.13, 0.03);
    assert!(!yard.unit(player).flags.airborne && yard.damage().is_empty());
}

#[test]
fn a_step_is_walked_a_ledge_is_jumped_and_a_wall_is_neither() {
    for (height, walked, jumped) in
        [(0.45, true, true), (0.6, false, true), (1.4, false, true), (2.0, false, false)]
    {
        for (jump, climbs) in [(false, walked), (true, jumped)] {
            let mut yard =
                Yard::new(&format!("{{ from = [-5, 0, -60], to = [5, {height}, -3] }}"), "");
            let player = yard.add([0.0; 3]);
            yard.input(player).buttons.jump = jump;
            yard.walk(player, 3 * SECOND);
            assert_eq!(yard.unit(player).position.z < -4.0, climbs, "{height} m, jumping: {jump}");
        }
    }
}

#[test]
fn a_unit_slides_along_a_wall() {
    let mut yard = Yard::new("{ from = [-50, 0, -2], to = [50, 3, -1] }", "");
    let player = yard.add([0.0; 3]);
    yard.input(player).movement = [1.0, 1.0];
    yard.run(2 * SECOND);
    assert_near(yard.unit(player).position.z, -1.0 + Walker::RADIUS, 0.01);
    assert!(yard.unit(player).position.x > 7.0);
}

#[test]
fn a_crouching_unit_is_slow_and_stays_down_under_a_low_roof() {
    let mut yard = Yard::new("{ from = [-5, 1.3, -6], to = [5, 3, -2] }", "");
    let player = yard.add([0.0; 3]);
    yard.walk(player, SECOND);
    assert!(yard.unit(player).position.z > -2.0);
    yard.input(player).buttons.crouch = true;
    yard.walk(player, SECOND);
    assert_near(yard.unit(player).velocity.length(), 3.0, 0.01);
    yard.input(player).buttons.crouch = false;
    yard.run(SECOND);
    assert!(yard.unit(player).flags.crouched);
    yard.walk(player, SECOND);
    assert!(!yard.unit(player).flags.crouched);
}

#[test]
fn a_ramp_is_climbed_stood_on_and_run_down_without_leaving_it() {
    let ramp = "{ from = [-3, 0, -12], to = [3, 10, -2], shape = 'ramp', rises = 'north' }";
    let mut yard = Yard::new(ramp, "");
    let player = yard.add([0.0; 3]);
    yard.walk(player, 40);
    yard.run(SECOND / 2);
    let stood = yard.unit(player).position;
    assert!(stood.y > 6.0);
    yard.run(2 * SECOND);
    assert_eq!(yard.unit(player).position, stood);
    yard.input(player).movement = [0.0, -1.0];
    for _ in 0..2 * SECOND {
        yard.run(1);
        assert!(!yard.unit(player).flags.airborne);
    }
    assert_near(yard.unit(player).position.y, 0.0, 0.001);
}

#[test]
fn stairs_as_steep_as_the_steepest_ramp_are_climbed() {
    for (crouch, seconds) in [(false, 2), (true, 4)] {
        let stairs = "{ from = [-3, 0, -6], to = [3, 4, -2], shape = 'stairs', rises = 'north' }";
        let mut yard =
            Yard::new(&format!("{stairs}, {{ from = [-3, 0, -30], to = [3, 4, -6] }}"), "");
        let player = yard.add([0.0; 3]);
        yard.input(player).buttons.crouch = crouch;
        yard.walk(player, seconds * SECOND);
        assert_near(yard.unit(player).position.y, 4.0, 0.001);
    }
}

#[test]
fn a_steep_slope_is_not_climbed() {
    let cliff = "{ from = [-9, 0, -8], to = [9, 12, -2], shape = 'ramp', rises = 'north' }";
    let mut yard = Yard::new(cliff, "");
    let player = yard.add([0.0; 3]);
    yard.input(player).buttons.jump = true;
    yard.walk(player, 6 * SECOND);
    assert!(yard.unit(player).position.y < 3.0);
}

#[test]
fn a_short_fall_is_harmless_a_long_one_hurts_and_a_longer_one_kills() {
    for (height, hurts, kills) in [(6.0, false, false), (12.0, true, false), (25.0, true, true)] {
        let mut yard = Yard::new("", "");
        yard.add([0.0, height, 0.0]);
        yard.run(2 * SECOND);
        let causes = yard.blows().iter().map(|it| it.cause).collect::<Vec<_>>();
        assert_eq!(
            (!yard.damage().is_empty(), causes == [Cause::Fall]),
            (hurts, kills),
            "{height} m"
        );
    }
}

#[test]
fn a_unit_that_falls_off_the_map_dies_and_spawns_again() {
    let mut yard = Yard::new("", "");
    let player = yard.add([0.0, 0.0, -99.0]);
    yard.walk(player, 3 * SECOND);
    assert_eq!(yard.blows()[0].cause, Cause::Fall);
    yard.run(3 * SECOND);
    assert!(yard.is_alive(player));
}

#[test]
fn two_units_do_not_stay_in_one_place() {
    let mut yard = Yard::new("", "");
    let (one, other) = (yard.add([0.0; 3]), yard.add([0.1, 0.0, 0.0]));
    yard.run(SECOND);
    assert!(yard.unit(one).position.distance(yard.unit(other).position) > 0.75);
}

#[test]
fn a_teleporter_takes_a_unit_once_and_back_only_if_it_is_two_way() {
    for two_way in [true, false] {
        let pads = "from = { at = [0, 0, -3] }, to = { at = [40, 0, 40], facing = 90 }";
        let mut yard = Yard::new("", &format!("teleporters = [{{ {pads}, two_way = {two_way} }}]"));
        let player = yard.add([0.0; 3]);
        let trips = |yard: &Yard| {
            yard.gather(|it| matches!(it, Event::Teleported { .. }).then_some(())).len()
        };
        yard.run(2 * SECOND);
        yard.walk_until(player, |it| trips(it) > 0);
        assert!(yard.unit(player).velocity.x < -6.0, "it comes out the way that the pad faces");
        yard.run(3 * SECOND);
        assert_eq!(trips(&yard), 1);
        yard.input(player).aim.yaw = FRAC_PI_2;
        yard.walk(player, 10);
        yard.input(player).aim.yaw = -FRAC_PI_2;
        yard.walk(player, 20);
        assert_eq!(trips(&yard), 1 + usize::from(two_way));
    }
}

#[test]
fn a_unit_that_is_pushed_off_the_far_pad_and_straight_back_on_stays() {
    let pads =
        "teleporters = [{ from = { at = [0, 0, -3] }, to = { at = [40, 0, 40] }, two_way = true }]";
    let mut yard = Yard::new("", pads);
    let player = yard.add([40.0, 0.0, 40.0]);
    yard.walk(player, 8);
    yard.input(player).movement = [0.0, -1.0];
    yard.run(12);
    yard.input(player).movement = [0.0; 2];
    yard.run(3 * SECOND);
    assert!(yard.unit(player).position.distance(Vec3::new(40.0, 0.0, 40.0)) < 0.9);
}

#[test]
fn no_running_and_jumping_gets_into_a_wall_or_out_of_a_built_in_map() {
    let (mut rng, obstacles) = (fastrand::Rng::with_seed(1), Obstacles::default());
    for name in built_in_maps() {
        let level = Level::new(built_in_map(name).unwrap());
        for spawn in level.zone().spawns.iter().take(24) {
            let (mut walker, mut input) = (Walker::at(spawn.position), Input::default());
            for tick in 0..60 * SECOND {
                if tick % 20 == 0 {
                    input.movement = [0.0, 1.0];
                    input.aim.yaw = rng.f32() * TAU;
                    (input.buttons.jump, input.buttons.crouch) = (rng.bool(), rng.u8(..5) == 0);
                }
                walker.step(
                    &input,
                    Surroundings { level: &level, obstacles: &obstacles, unit: None },
                );
                let chest = walker.position + Vec3::Y * 0.85;
                assert!(level.has_room(chest, 0.1) && !level.is_lost(chest), "{name}: {walker:?}");
            }
        }
    }
}

#[test]
fn two_on_the_very_same_spot_step_apart() {
    let mut yard = Yard::new("", "");
    let players = [yard.add([5.0, 0.0, 0.0]), yard.add([-5.0, 0.0, 0.0])];
    players.iter().for_each(|&it| yard.world.place(it, Vec3::ZERO));
    yard.run(SECOND);
    let [one, other] = players.map(|it| yard.unit(it).position);
    assert!(one.distance(other) > 0.7 && one.midpoint(other).length() < 0.1, "{one} {other}");
}
