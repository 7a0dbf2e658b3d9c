//! The ground of a campaign's zones: doors, lifts, where it starts from, and places to stand.

use std::sync::Arc;

use glam::Vec3;
use redoubt_bots::{Navigation, Orders};
use redoubt_content::catalog;
use redoubt_map::{Device, DeviceKind, Exit, Map, Mark, Squad, Zone};
use redoubt_protocol::{Cause, DeviceId, DeviceState, Goal, Position, ZoneId};
use redoubt_world::{Level, Walker};

use crate::arena::{Arena, map, yard};
use crate::stage::{device, field, gatehouse, level, terrace};

const IT: DeviceId = DeviceId(0);
const SOUTH: Vec3 = Vec3::new(6.0, 0.0, 10.0);
const NORTH: Vec3 = Vec3::new(-6.0, 0.0, -10.0);
const UPSTAIRS: Vec3 = Vec3::new(-6.0, 7.5, -10.0);

fn put(level: &mut Level, open: bool, locked: bool, hidden: bool) {
    level.set_device(
        IT,
        DeviceState { open, from: open.into(), locked, hidden, ..DeviceState::default() },
    );
}

#[test]
fn a_door_is_passable_if_it_is_automatic_and_unlocked_or_open_or_hidden() {
    for automatic in [false, true] {
        let mut level = Level::new(gatehouse(|it| it.automatic = automatic));
        let navigation = Navigation::new(&level);
        for [open, locked, hidden] in (0..8).map(|it| [1, 2, 4].map(|bit| it & bit > 0)) {
            put(&mut level, open, locked, hidden);
            let passable = navigation.path(&level, None, SOUTH, NORTH).is_some();
            assert_eq!(
                passable,
                automatic && !locked || open || hidden,
                "{automatic} {open} {locked} {hidden}"
            );
        }
    }
}

#[test]
fn a_door_that_shuts_at_the_far_end_of_its_travel_bars_the_way_only_then() {
    let shutter = device(DeviceKind::Door, [-1.5, 3.0, -0.2], [1.5, 6.0, 0.2], [0.0, -3.0, 0.0]);
    let mut level = Level::new(gatehouse(|it| *it = Device { automatic: false, ..shutter }));
    let navigation = Navigation::new(&level);
    assert!(navigation.path(&level, None, SOUTH, NORTH).is_some());
    put(&mut level, true, false, false);
    assert!(navigation.path(&level, None, SOUTH, NORTH).is_none());
}

#[test]
fn a_bridge_is_crossed_only_once_it_is_out() {
    let banks = map("solids = [{ from = [-20, -1, 4], to = [20, 0, 20] }, { from = [-20, -1, -20], to = [20, 0, -4] }]
         spawns = [{ at = [0, 0, 15] }]");
    let mut bridge =
        device(DeviceKind::Door, [-1.0, -0.5, 4.0], [1.0, 0.0, 12.0], [0.0, 0.0, -8.0]);
    bridge.automatic = false;
    let mut arena = Arena::coop(level(&banks, |it| it.devices.push(bridge)), 1);
    let unit = arena.bring("trooper", SOUTH.into(), Orders::Walk(NORTH));
    arena.run(6);
    assert!(arena.at(unit).z > 3.5);
    arena.world.move_device(IT, true);
    assert!(arena.until(12, |it| it.at(unit).distance(NORTH) < 1.0).is_some());
}

#[test]
fn a_slow_door_is_waited_for_with_no_jumping_about() {
    let mut arena = Arena::coop(gatehouse(|it| it.seconds = 8.0), 1);
    let unit = arena.bring("trooper", SOUTH.into(), Orders::Walk(NORTH));
    let arrived = arena.until(14, |it| {
        assert!(!it.part(unit).input.buttons.jump);
        it.at(unit).distance(NORTH) < 1.0
    });
    assert!(arrived.is_some());
}

#[test]
fn a_bot_waits_at_a_locked_door_and_goes_on_once_it_is_unlocked() {
    let mut arena = Arena::coop(gatehouse(|it| it.locked = true), 1);
    let bot = arena.companion(SOUTH.into());
    arena.set_goal(Some(Goal::Reach(Position(NORTH.into()))));
    arena.run(20);
    assert!((0.0..6.0).contains(&arena.feet(bot).z), "{}", arena.feet(bot));
    arena.world.lock_device(IT, false);
    assert!(arena.until(12, |it| it.feet(bot).distance(NORTH) < 1.0).is_some());
}

#[test]
fn a_team_waits_for_a_lift_rides_it_and_leaves_it_both_ways() {
    let pillar = device(DeviceKind::Lift, [-2.0, -8.0, 0.0], [2.0, 0.0, 4.0], [0.0, 7.5, 0.0]);
    let from_above = device(DeviceKind::Lift, [-1.3, 7.3, 0.1], [1.3, 7.5, 2.7], [0.0, -7.3, 0.0]);
    let maps = [terrace(|_| {}), terrace(|it| *it = pillar), terrace(|it| *it = from_above)];
    for (seed, map) in (1..).zip(maps.iter().cycle().take(9)) {
        let mut arena = Arena::coop(map.clone(), seed);
        let bots = [0.0, 1.0, 2.0, 3.0]
            .map(|it| arena.companion([it * 4.0, 0.0, 8.0 + it * seed as f32 / 3.0]));
        for goal in [UPSTAIRS, SOUTH] {
            arena.set_goal(Some(Goal::Reach(Position(goal.into()))));
            let ticks =
                arena.until(45, |arena| bots.iter().all(|&it| arena.feet(it).distance(goal) < 4.0));
            assert!(ticks.is_some(), "{seed}: {:?}", bots.map(|it| arena.feet(it)));
        }
        assert_eq!(arena.blows(|it| it == Cause::Fall), 0, "{seed}");
    }
}

#[test]
fn a_locked_lift_is_no_way_up() {
    let mut level = Level::new(terrace(|it| it.locked = true));
    let navigation = Navigation::new(&level);
    assert!(navigation.path(&level, None, SOUTH, UPSTAIRS).is_none());
    put(&mut level, false, false, false);
    assert!(navigation.path(&level, None, SOUTH, UPSTAIRS).is_some());
}

#[test]
fn a_zone_has_the_ground_about_its_arrivals_squads_and_marks() {
    let islands = map("solids = [{ from = [-9, -1, -9], to = [9, 0, 9] }, { from = [30, -1, -15], to = [60, 0, 15] }]
         spawns = [{ at = [0, 0, 0] }]");
    let (here, there) = (Vec3::new(38.0, 0.0, 0.0), Vec3::new(52.0, 0.0, 0.0));
    let jackal = catalog().vehicles().next().map(|it| it.0);
    // On foot, and by road.
    let has_ways = |change: &dyn Fn(&mut [Zone])| {
        let mut map = Map { zones: vec![islands.zones[0].clone(); 2], ..Map::clone(&islands) };
        change(&mut map.zones);
        let level = Level::of_zone(Arc::new(map), ZoneId(1)).unwrap();
        let navigation = Navigation::new(&level);
        [None, jackal].map(|it| navigation.path(&level, it, here, there).is_some())
    };
    let exit = |zone| Exit { min: here - 2.0, max: here + 2.0, zone };
    let squad = |vehicle| Squad {
        name: "it".into(),
        position: here,
        yaw: 0.0,
        members: Vec::new(),
        vehicle,
    };
    assert_eq!(has_ways(&|zones| zones[1].exits.push(exit(0))), [false, false]);
    assert_eq!(has_ways(&|zones| zones[0].exits.push(exit(1))), [true, false]);
    assert_eq!(has_ways(&|zones| zones[1].squads.push(squad(None))), [true, false]);
    assert_eq!(has_ways(&|zones| zones[1].squads.push(squad(jackal))), [true, true]);
    assert_eq!(
        has_ways(&|zones| zones[1].marks.push(Mark {
            name: "it".into(),
            position: here,
            yaw: 0.0
        })),
        [true, true]
    );
}

fn ground(level: &Level, from: Vec3, reach: f32) -> Vec<Vec3> {
    Navigation::new(level).level_ground(level, from, reach, 1.5).collect()
}

#[test]
fn level_ground_comes_nearest_first_spaced_out_and_clear_of_walls() {
    let level = Level::new(field(30, "{ from = [3, 0, 3], to = [5, 3, 5], turn = 20 }"));
    let places = ground(&level, Vec3::ZERO, 15.0);
    assert!((290..320).contains(&places.len()), "{}", places.len());
    assert!(places.windows(2).all(|it| it[0].length() <= it[1].length() + 0.5));
    for (index, &place) in places.iter().enumerate() {
        assert!(place.length() <= 15.0 && Walker::fits(&level, place, false), "{place}");
        assert!(places[..index].iter().all(|it| it.distance(place) > 1.49), "{place}");
    }
}

#[test]
fn level_ground_goes_up_steps_and_takes_no_jump_drop_pad_or_lift() {
    let ledge = "{ from = [-20, 0, -20], to = [20, 1, 0] }";
    let pads = "teleporters = [{ from = { at = [6, 0, 14] }, to = { at = [6, 1, -14] } }]";
    let level = Level::new(yard(20, ledge, pads));
    let low = ground(&level, SOUTH, 60.0);
    assert!(
        low.len() > 200
            && low.iter().all(|it| it.y < 0.1 && it.distance(Vec3::new(6.0, 0.0, 14.0)) > 0.9)
    );
    let high = ground(&level, NORTH + Vec3::Y, 60.0);
    assert!(high.len() > 200 && high.iter().all(|it| it.y > 0.9));

    let steps = format!(
        "{ledge}, {{ from = [0, 0, 0], to = [3, 0.66, 1] }}, {{ from = [0, 0, 1], to = [3, 0.33, 2] }}"
    );
    assert!(ground(&Level::new(yard(20, &steps, "")), SOUTH, 60.0).iter().any(|it| it.y > 0.9));
    assert!(ground(&Level::new(terrace(|_| {})), SOUTH, 60.0).iter().all(|it| it.y < 0.1));
}

#[test]
fn level_ground_passes_a_door_only_while_it_is_open() {
    let mut level = Level::new(gatehouse(|_| {}));
    assert!(ground(&level, SOUTH, 30.0).iter().all(|it| it.z > 0.0));
    put(&mut level, true, false, false);
    let places = ground(&level, SOUTH.with_z(9.0), 30.0);
    assert!(places.iter().any(|it| it.z < 0.0) && places.iter().all(|it| it.z.abs() > 0.5));
}
