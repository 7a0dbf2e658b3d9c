//! Noticing, shooting, striking, throwing and dodging. A yaw of zero faces -Z.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec3;
use redoubt_bots::Skill;
use redoubt_content::catalog;
use redoubt_protocol::{Cause, Effect, GrenadeKind, Grenades, PlayerId, Target, Team};
use redoubt_world::space::{aim_along, wrap};
use redoubt_world::{Deed, Event, Task};

use crate::arena::{Arena, NO_GRENADES, map, yard};

const SEEDS: Range<u64> = 0..8;
const BOT: PlayerId = PlayerId(0);
const FOE: PlayerId = PlayerId(1);

/// A bot in the middle of a yard, facing a puppet who is some way to the north.
fn duel(solids: &str, weapons: &[&str], distance: f32, skill: Skill, seed: u64) -> Arena {
    let mut arena = Arena::new(yard(70, solids, ""), seed);
    arena.puppet(Some(Team::Red), [0.0; 3], 0.0);
    arena.puppet(Some(Team::Blue), [0.0, 0.0, -distance], PI);
    arena.arm(BOT, weapons, NO_GRENADES);
    arena.run(1);
    arena.wake(BOT, skill);
    arena
}

fn deeds(arena: &Arena) -> impl Iterator<Item = Deed> {
    arena.events.iter().filter_map(|it| match it {
        Event::Attacked { player: BOT, attack, .. } => Some(attack.deed),
        _ => None,
    })
}

fn fires(arena: &mut Arena) -> bool {
    deeds(arena).next().is_some()
}

fn wins(arena: &mut Arena) -> bool {
    arena.world.pawn(FOE).is_none()
}

fn is_unharmed(arena: &Arena, player: PlayerId) -> bool {
    let unit = arena.world.pawn(player).map(|it| it.0);
    let on_it = |target| matches!(target, Target::Unit { unit: hit, .. } if Some(hit) == unit);
    arena.world.standing(player).unwrap().deaths == 0
        && arena.count(|it| matches!(it, Event::Damaged { damage, .. } if on_it(damage.target) && damage.amount > 0.1)) == 0
}

/// Turns the puppet on a point.
fn point_at(arena: &mut Arena, point: Vec3) {
    arena.player(FOE).input.aim = aim_along(point - arena.pawn(FOE).stance.eye());
}

#[test]
fn a_better_bot_fires_sooner_and_misses_less_but_none_is_instant() {
    let [easy, hard] = [Skill::Easy, Skill::Hard].map(|skill| {
        let (mut waits, mut shots) = (Vec::new(), 0);
        for seed in SEEDS {
            let mut arena = duel("", &["carbine"], 20.0, skill, seed);
            waits.push(arena.until(10, fires).unwrap());
            arena.until(40, wins).unwrap();
            shots += deeds(&arena).count();
        }
        (waits.into_iter().min().unwrap(), shots)
    });
    assert!(hard.0 >= 6 && easy.0 >= 20 && hard.1 * 3 < easy.1 * 2, "{easy:?} {hard:?}");
}

/// The bot stands on a pillar with nowhere to go, so it only looks slowly about.
fn with_a_foe_behind(seed: u64) -> Arena {
    let mut arena = Arena::new(map(
        "solids = [{ from = [-0.5, -1, -0.5], to = [0.5, 0, 0.5] }, { from = [-1, -1, 14], to = [1, 0, 16] }]
         spawns = [{ at = [0, 0, 0] }, { at = [0, 0, 15] }]"), seed);
    arena.puppet(None, [0.0; 3], 0.0);
    arena.puppet(None, [0.0, 0.0, 15.0], 0.0);
    arena.run(1);
    arena.wake(BOT, Skill::Hard);
    arena
}

#[test]
fn an_enemy_behind_is_not_seen_until_they_shoot_and_the_turn_takes_time() {
    for seed in SEEDS {
        assert_eq!(with_a_foe_behind(seed).until(1, fires), None);

        let mut arena = with_a_foe_behind(seed);
        point_at(&mut arena, Vec3::Y);
        arena.player(FOE).input.buttons.fire = true;
        let mut yaw = 0.0;
        let answer = arena.until(1, |arena| {
            let before = std::mem::replace(&mut yaw, arena.pawn(BOT).aim.yaw);
            assert!(wrap(yaw - before).abs() < 20f32.to_radians());
            fires(arena)
        });
        assert!(answer.is_some(), "seed {seed}");
    }
}

#[test]
fn an_enemy_behind_a_wall_is_hunted_down_and_not_shot_at_through_it() {
    for seed in SEEDS {
        let mut arena = duel(
            "{ from = [-25, 0, -11], to = [25, 5, -10] }",
            &["carbine"],
            20.0,
            Skill::Normal,
            seed,
        );
        assert_eq!(arena.until(2, fires), None);
        assert!(arena.until(90, wins).is_some(), "seed {seed}");
    }
}

#[test]
fn it_strafes_and_jumps_and_fires_in_bursts() {
    let (mut turns, mut jumps, mut rests) = (0, 0, 0);
    for seed in SEEDS {
        let mut arena = duel("", &["carbine"], 18.0, Skill::Normal, seed);
        let mut before = arena.player(BOT).input;
        arena.until(10, |arena| {
            let input = arena.player(BOT).input;
            turns += u32::from(input.movement[0] * before.movement[0] < -0.3);
            jumps += u32::from(input.buttons.jump);
            rests += u32::from(before.buttons.fire && !input.buttons.fire);
            before = input;
            wins(arena)
        });
    }
    assert!(turns >= 16 && jumps >= 1 && rests >= 16, "{turns} {jumps} {rests}");
}

#[test]
fn it_fights_on_a_narrow_bridge_without_falling_off() {
    let bridge = map("solids = [{ from = [-1, -1, -20], to = [1, 0, 20] }]
         spawns = [{ at = [0, 0, 15] }, { at = [0, 0, -15] }]");
    let mut arena = Arena::new(bridge, 1);
    for _ in 0..2 {
        let id = arena.join(None);
        arena.wake(id, Skill::Hard);
    }
    arena.run(180);
    assert!(arena.count(|it| matches!(it, Event::Killed(_))) > 10);
    assert_eq!(arena.count(|it| matches!(it, Event::Killed(blow) if blow.cause == Cause::Fall)), 0);
}

#[test]
fn it_takes_the_weapon_that_suits_the_range_and_the_range_that_suits_the_weapon() {
    for (weapons, distance) in
        [(["scattergun", "longrifle"], 55.0), (["longrifle", "scattergun"], 5.0)]
    {
        let mut arena = duel("", &weapons, distance, Skill::Normal, 1);
        let suited = catalog().weapon_named(weapons[1]);
        assert!(
            arena.until(1, |it| it.pawn(BOT).arms.weapon() == suited).is_some(),
            "{distance} m"
        );
    }
    let [near, far] = ["scattergun", "pistol"].map(|weapon| {
        let mut arena = duel("", &[weapon], 35.0, Skill::Normal, 1);
        arena.until(30, wins).unwrap();
        arena.feet(BOT).distance(Vec3::Z * -35.0)
    });
    assert!(near < 12.0 && far > 18.0, "{near} {far}");
}

#[test]
fn it_reloads_when_the_fight_is_over() {
    let mut arena = duel("", &["carbine"], 7.0, Skill::Hard, 1);
    arena.until(10, wins).unwrap();
    assert!(arena.pawn(BOT).arms.held().unwrap().loaded > 0);
    assert!(arena.until(1, |it| it.pawn(BOT).arms.task == Task::Reloading).is_some());
}

#[test]
fn it_strikes_up_close_and_when_it_has_nothing_to_shoot() {
    for (weapons, distance) in [(&["carbine"][..], 2.0), (&[], 15.0)] {
        let mut arena = duel("", weapons, distance, Skill::Normal, 1);
        arena.until(10, wins).unwrap();
        assert!(deeds(&arena).any(|it| it == Deed::Struck));
    }
}

#[test]
fn a_rocket_is_sent_ahead_of_a_runner() {
    let harmed = SEEDS.filter(|&seed| {
        let mut arena = duel("", &["launcher"], 25.0, Skill::Hard, seed);
        arena.player(FOE).input.movement = [1.0, 0.0];
        // Time for one rocket, which would land five metres behind if it were not led.
        arena.run(2);
        !is_unharmed(&arena, FOE)
    });
    assert!(harmed.count() >= 6);
}

#[test]
fn a_rocket_is_never_fired_where_it_would_harm_the_bot() {
    let pillars =
        "{ from = [1, 0, -3], to = [3, 4, -2] }, { from = [-3, 0, -3], to = [-1, 4, -2] }";
    for (seed, distance) in SEEDS.flat_map(|seed| [(seed, 4.0), (seed, 14.0)]) {
        let mut arena = duel(pillars, &["launcher"], distance, Skill::Normal, seed);
        arena.until(20, wins).unwrap();
        assert!(is_unharmed(&arena, BOT), "seed {seed} at {distance} m");
    }
}

#[test]
fn with_no_shield_it_backs_off() {
    let backed_off = SEEDS.filter(|&seed| {
        let mut arena = duel(
            "{ from = [3, 0, 2], to = [8, 4, 3] }",
            &["scattergun"],
            12.0,
            Skill::Normal,
            seed,
        );
        let bot = arena.player(BOT).bot.take();
        point_at(&mut arena, Vec3::Y);
        arena.player(FOE).input.buttons.fire = true;
        arena.until(3, |it| it.vitals(BOT).shield == 0).unwrap();
        (arena.player(FOE).input.buttons.fire, arena.player(BOT).bot) = (false, bot);
        arena.run(2);
        arena.feet(BOT).distance(Vec3::Z * -12.0) > 14.0
    });
    assert!(backed_off.count() >= 7);
}

#[test]
fn a_teammate_in_the_line_of_fire_is_not_shot() {
    for (seed, weapon) in SEEDS.flat_map(|seed| [(seed, "carbine"), (seed, "launcher")]) {
        let mut arena = duel("", &[weapon], 20.0, Skill::Normal, seed);
        let friend = arena.puppet(Some(Team::Red), [0.0, 0.0, -10.0], 0.0);
        arena.until(60, wins).unwrap();
        assert!(is_unharmed(&arena, friend), "seed {seed} with {weapon}");
    }
}

#[test]
fn both_kinds_of_grenade_land_on_the_enemy_and_not_on_the_thrower() {
    for kind in [GrenadeKind::Frag, GrenadeKind::Plasma] {
        let (missile, mut thrown, mut harmed) = (catalog().grenade(kind), 0, 0);
        for seed in SEEDS {
            // It has no gun, and a moat keeps it from brawling.
            let mut arena = Arena::new(map(
                "solids = [{ from = [-6, -1, -2], to = [6, 0, 4] }, { from = [-9, -1, -24], to = [9, 0, -8] }]
                 spawns = [{ at = [0, 0, 0] }, { at = [0, 0, -17] }]"), seed);
            arena.puppet(None, [0.0; 3], 0.0);
            arena.puppet(None, [0.0, 0.0, -17.0], PI);
            arena.arm(BOT, &[], Grenades { frag: 1, plasma: 1 });
            arena.wake(BOT, Skill::Normal);
            let blast = Cause::Missile(missile, Effect::Blast);
            arena.until(20, wins);
            thrown += deeds(&arena).filter(|it| *it == Deed::Threw(missile)).count();
            harmed += arena
                .count(|it| matches!(it, Event::Damaged { damage, .. } if damage.cause == blast));
            assert!(is_unharmed(&arena, BOT), "seed {seed}");
        }
        assert!(thrown >= 3 && harmed * 4 >= thrown * 3, "{kind:?}: {harmed} of {thrown}");
    }
}

#[test]
fn a_grenade_on_its_way_to_an_item_is_kept_clear_of() {
    for seed in SEEDS {
        let mut arena =
            Arena::new(yard(20, "", "pickups = [{ at = [0, 0, 0], item = \"pistol\" }]"), seed);
        arena.puppet(Some(Team::Red), [0.0, 0.0, 9.0], 0.0);
        arena.puppet(Some(Team::Red), [0.0, 0.0, -9.0], PI);
        arena.arm(FOE, &[], Grenades { frag: 0, plasma: 1 });
        point_at(&mut arena, Vec3::Y * 0.6);
        arena.player(FOE).input.buttons.throw_grenade = true;
        arena.run(1);
        // A straight run would get it to the item as the grenade goes off.
        arena.wake(BOT, Skill::Hard);
        arena.until(2, |it| it.count(|it| matches!(it, Event::Exploded { .. })) > 0).unwrap();
        assert!(is_unharmed(&arena, BOT), "seed {seed}");
        let fetched = arena.until(4, |it| !it.pawn(BOT).arms.inventory.weapons.contains(&None));
        assert!(fetched.is_some(), "seed {seed}");
    }
}
