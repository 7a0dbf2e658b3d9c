//! Players' bots on a mission.

use std::sync::Arc;

use glam::Vec3;
use redoubt_bots::{Navigation, Orders};
use redoubt_content::catalog;
use redoubt_map::{DeviceKind, Exit, Map, VehicleSpot};
use redoubt_protocol::{BreakableId, DeviceId, Goal, Item, Position, ZoneId};
use redoubt_world::{Entrant, Event, Level, PLAYERS_SIDE, World};

use crate::arena::{Arena, NO_GRENADES, yard};
use crate::stage::{device, field, guard, level};

const WALL: &str = "{ from = [-12, 0, -1], to = [12, 5, 0] }";
const START: [f32; 3] = [0.0, 0.0, 20.0];
const END: Vec3 = Vec3::new(0.0, 0.0, -30.0);

fn reach(place: Vec3) -> Option<Goal> {
    Some(Goal::Reach(Position(place.into())))
}

#[test]
fn a_team_goes_to_an_exit_and_stands_in_it_whatever_lies_about() {
    let (min, max) = (END - Vec3::new(3.0, 0.0, 1.2), END + Vec3::new(3.0, 3.0, 1.2));
    let mut arena =
        Arena::coop(level(&yard(40, WALL, ""), |it| it.exits.push(Exit { min, max, zone: 1 })), 1);
    let bots = [0.0, 2.0, 4.0, 6.0, 8.0, 10.0].map(|x| arena.companion([x, 0.0, 20.0]));
    let all_inside = |arena: &Arena| {
        bots.iter().map(|&it| arena.feet(it) + Vec3::Y).all(|it| it == it.clamp(min, max))
    };
    arena.set_goal(reach(END + Vec3::Y * 1.5));
    arena.run(15);
    arena.world.add_item(Item::Overshield, END + Vec3::X * 8.0);
    assert_eq!(arena.until(20, |it| !all_inside(it)), None);
}

#[test]
fn a_bot_takes_the_weapon_or_the_seat_that_it_is_sent_to_and_goes_on_afoot() {
    let mut arena = Arena::coop(field(40, WALL), 1);
    let bot = arena.companion(START);
    arena.arm(bot, &["launcher", "longrifle"], NO_GRENADES);
    let carbine = catalog().first_weapon();
    let weapon = arena.world.add_item(Item::Weapon(carbine), Vec3::new(9.0, 0.0, 9.0)).unwrap();
    let kind = catalog().vehicles().next().unwrap().0;
    let vehicle = arena
        .world
        .add_vehicle(&VehicleSpot { position: Vec3::new(-9.0, 0.0, 9.0), yaw: 0.0, kind })
        .unwrap();
    arena.run(2);
    let [weapon, vehicle] =
        [weapon, vehicle].map(|it| reach(arena.world.scene().object(it).unwrap().body.position));
    arena.set_goal(weapon);
    assert!(arena.until(8, |it| it.pawn(bot).arms.carried(carbine).is_some()).is_some());
    arena.set_goal(vehicle);
    assert!(arena.until(12, |it| it.pawn(bot).stance.ride().is_some()).is_some());
    arena.set_goal(reach(END));
    assert!(arena.until(15, |it| it.feet(bot).distance(END) < 1.0).is_some());
}

#[test]
fn a_bot_uses_a_switch_on_the_far_side_of_a_wall() {
    let switch = device(DeviceKind::Switch, [0.0, 1.0, -1.2], [0.4, 1.5, -1.0], [0.0, -0.1, 0.0]);
    let mut arena = Arena::coop(level(&yard(40, WALL, ""), |it| it.devices.push(switch)), 1);
    arena.companion(START);
    arena.set_goal(Some(Goal::Use(DeviceId(0))));
    assert!(arena.until(12, |it| it.count(|it| matches!(it, Event::Used { .. })) == 1).is_some());
}

#[test]
fn a_bot_destroys_a_breakable_with_any_weapon_or_none() {
    let high =
        "breakables = [{ from = [0, 6, -20], to = [2, 8, -18], kind = \"scenery\", health = 2 }]";
    let low =
        "breakables = [{ from = [0, 0, -22], to = [5, 3, -17], kind = \"scenery\", health = 2 }]";
    for (breakable, weapons) in
        [(high, &["carbine"][..]), (low, &["launcher"]), (low, &["scattergun"]), (low, &[])]
    {
        let mut arena = Arena::coop(level(&yard(40, WALL, breakable), |_| {}), 1);
        let bot = arena.companion(START);
        arena.arm(bot, weapons, NO_GRENADES);
        arena.set_goal(Some(Goal::Destroy(BreakableId(0))));
        assert!(
            arena.until(25, |it| it.world.level().is_broken(BreakableId(0))).is_some(),
            "{weapons:?}"
        );
        assert_eq!(arena.vitals(bot).shield, 100);
    }
}

#[test]
fn a_bot_strikes_a_breakable_that_a_friend_stands_too_near_for_a_rocket() {
    let mast =
        "breakables = [{ from = [0, 0, -22], to = [3, 3, -19], kind = \"scenery\", health = 2 }]";
    let mut arena = Arena::coop(level(&yard(40, "", mast), |_| {}), 1);
    let bot = arena.companion([1.0, 0.0, 0.0]);
    arena.hero([4.5, 0.0, -18.0]);
    arena.arm(bot, &["launcher"], NO_GRENADES);
    arena.set_goal(Some(Goal::Destroy(BreakableId(0))));
    assert!(arena.until(20, |it| it.world.level().is_broken(BreakableId(0))).is_some());
}

#[test]
fn a_bot_finds_a_shot_at_an_enemy_on_a_tower_that_it_cannot_climb() {
    for seed in 1..=4 {
        let mut arena = Arena::coop(
            field(40, &format!("{WALL}, {{ from = [-3, 0, -23], to = [3, 5, -17] }}")),
            seed,
        );
        arena.companion(START);
        let enemy = arena.bring("marksman", [0.0, 5.0, -20.0], Orders::Idle);
        arena.set_goal(Some(Goal::Fight(Position([0.0, 5.0, -20.0]))));
        assert!(arena.until(45, |it| it.is_dead(enemy)).is_some(), "{seed}");
    }
}

#[test]
fn a_team_beats_a_squad_of_every_kind_on_its_way() {
    for seed in 1..=3 {
        let mut arena = Arena::coop(field(40, WALL), seed);
        let bots = [0.0, 2.0, 4.0, 6.0].map(|x| arena.companion([x, 0.0, 30.0]));
        let squad =
            ["sentry", "sentry", "sentry-veteran", "stalker", "stalker", "warden", "marksman"];
        let squad: Vec<_> = (0..)
            .zip(squad)
            .map(|(x, name)| {
                arena.bring(
                    name,
                    [x as f32 * 3.0 - 9.0, 0.0, -20.0],
                    guard([0.0, 0.0, -20.0], 25.0),
                )
            })
            .collect();
        let won = arena.until(90, |arena| {
            let left = squad.iter().find(|&&it| !arena.is_dead(it)).map(|&it| arena.at(it));
            arena.set_goal(left.map(|it| Goal::Fight(Position(it.into()))));
            left.is_none()
        });
        let living = bots.iter().filter(|&&it| arena.world.pawn(it).is_some()).count();

        assert!(won.is_some() && living >= 3, "{seed}: {won:?}, {living} left");
    }
}

#[test]
fn endless_enemies_do_not_keep_a_bot_from_its_goal() {
    let mut arena = Arena::coop(field(40, ""), 1);
    let bot = arena.companion(START);
    arena.world.set_truce(true);
    arena.set_goal(reach(END));
    let (mut enemy, mut kills) = (arena.bring("sentry", [0.0, 0.0, 10.0], Orders::Idle), 0);
    let arrived = arena.until(60, |it| {
        if it.is_dead(enemy) {
            (enemy, kills) = (it.bring("sentry", [0.0, 0.0, 10.0], Orders::Idle), kills + 1);
        }
        it.feet(bot).distance(END) < 1.5
    });
    assert!(arrived.is_some() && kills > 0, "{arrived:?} {kills}");
}

#[test]
fn a_bot_turns_aside_for_ammunition_nearby_and_not_for_a_prize_far_off() {
    let mut arena = Arena::coop(field(60, ""), 1);
    let bot = arena.companion(START);
    let pistol = Item::Weapon(catalog().weapon_named("pistol").unwrap());
    let near = arena.world.add_item(pistol, Vec3::new(8.0, 0.0, 0.0)).unwrap();
    let far = arena.world.add_item(Item::Overshield, Vec3::new(-35.0, 0.0, 0.0)).unwrap();
    arena.set_goal(reach(END));
    assert!(arena.until(15, |it| it.feet(bot).distance(END) < 1.0).is_some());
    assert_eq!([near, far].map(|it| arena.world.scene().object(it).is_some()), [false, true]);
}

#[test]
fn a_bot_waits_for_its_team_but_not_for_ever() {
    let end = Vec3::NEG_Z * 55.0;
    let time = |is_alone: bool| {
        let mut arena = Arena::coop(field(60, ""), 1);
        let bot = arena.companion([0.0, 0.0, 50.0]);
        if !is_alone {
            arena.hero([2.0, 0.0, 50.0]);
        }
        arena.set_goal(reach(end));
        arena.until(60, |it| it.feet(bot).distance(end) < 1.0).unwrap()
    };
    assert!(time(false) > time(true) * 3 / 2);
}

#[test]
fn with_no_goal_a_bot_keeps_with_its_team() {
    let mut arena = Arena::coop(field(40, WALL), 1);
    arena.hero(END.into());
    let bot = arena.companion(START);
    arena.run(12);
    assert_eq!(arena.until(20, |it| it.feet(bot).distance(END) > 7.0), None);
}

#[test]
fn a_bot_carries_on_after_a_checkpoint_and_in_another_zone_with_no_tick_dead() {
    let pane =
        "breakables = [{ from = [-40, 0, 0], to = [40, 5, 0.1], kind = \"glass\", health = 3 }]";
    let mut map = Map::clone(&level(&yard(40, "", pane), |_| {}));
    map.zones.push(field(40, WALL).zones[0].clone());
    let map = Arc::new(map);
    let mut arena = Arena::coop(map.clone(), 1);
    let bot = arena.companion(START);
    arena.set_goal(reach(END));
    for (zone, until) in [(0, -10.0), (0, 2.5), (1, -29.0)] {
        let level = Level::of_zone(map.clone(), ZoneId(zone)).unwrap();
        let feet = if zone == 0 { START.into() } else { arena.feet(bot) };
        arena.navigation = Navigation::new(&level);
        arena.world = World::new(level, *arena.world.rules(), 1);
        arena.world.add_player(
            bot,
            Entrant { skin: Default::default(), team: Some(PLAYERS_SIDE), hosted: true },
        );
        arena.world.spawn(bot, feet, 0.0, None);
        let mind = arena.player(bot).bot.take();
        arena.tick();
        arena.player(bot).bot = mind;
        assert!(
            arena.until(20, |it| it.feet(bot).z < until + 1.0).is_some(),
            "{zone}: {}",
            arena.feet(bot)
        );
    }
}
