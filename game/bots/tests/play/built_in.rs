//! Every built-in multiplayer map, walked and played.

use glam::Vec3;
use redoubt_bots::{Navigation, Skill};
use redoubt_content::{built_in_map, built_in_maps};
use redoubt_protocol::{Cause, GameMode, Grant, PlayerId, SeatRole, TICKS_PER_SECOND, Team};
use redoubt_world::{Deed, Event, Level, Rules};

use crate::arena::Arena;
use crate::ways::journey;

fn round(name: &str, mode: GameMode, skills: &[Skill], seed: u64) -> Arena {
    let mut arena =
        Arena::with_rules(built_in_map(name).unwrap(), Rules { mode, ..Rules::default() }, seed);
    for (index, &skill) in skills.iter().enumerate() {
        let id = arena.join((mode == GameMode::TeamDeathmatch).then_some(Team::BOTH[index % 2]));
        arena.wake(id, skill);
    }
    arena
}

#[test]
fn every_spawn_reaches_every_pickup_pad_and_vehicle() {
    let mut faults = Vec::new();
    for name in built_in_maps() {
        let level = Level::new(built_in_map(name).unwrap());
        let (navigation, zone) = (Navigation::new(&level), level.zone());
        let pads = zone.teleporters.iter().flat_map(|it| it.pads).map(|it| it.position);
        let things = zone.pickups.iter().map(|it| it.position).chain(pads);
        for (index, goal) in things.chain(zone.vehicles.iter().map(|it| it.position)).enumerate() {
            let starts: Vec<Vec3> = zone.spawns.iter().map(|it| it.position).collect();
            if let Some(from) =
                starts.iter().find(|&&it| navigation.path(&level, None, it, goal).is_none())
            {
                faults.push(format!("{name}: no path from {from} to {goal}"));
                continue;
            }
            if navigation.path(&level, None, goal, starts[0]).is_none() {
                faults.push(format!("{name}: no way back from {goal}"));
            }
            // Each is really walked to, from a different few of the spawns.
            for &from in starts.iter().skip(index % 8).step_by(8) {
                let journey = journey(&navigation, level.clone(), from, goal);
                if !journey.arrived {
                    faults.push(format!("{name}: from {from} to {goal}: {journey:?}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Plays for some minutes, and returns the ticks that were spent driving at speed.
fn play_with_nobody_stuck(arena: &mut Arena, minutes: u32) -> usize {
    const STUCK_TICKS: u32 = 15 * TICKS_PER_SECOND;
    let (min, max) = arena.world.level().bounds();
    let mut anchors = vec![(Vec3::MAX, 0); arena.players.len()];
    let mut driven = 0;
    arena.until(minutes * 60, |arena| {
        let (now, title) = (arena.world.tick().0, &arena.world.level().map().title);
        for (player, anchor) in arena.players.iter().zip(&mut anchors) {
            let Some((_, pawn)) = arena.world.pawn(player.id) else { continue };
            let (feet, role) = (pawn.stance.feet(), pawn.stance.ride().map(|it| it.seat.role));
            assert!(
                feet == feet.clamp(min, max.with_y(f32::MAX)),
                "{title}: out of the map at {feet}"
            );
            if feet.distance(anchor.0) > 2.0
                || player.input.buttons.fire
                || role == Some(SeatRole::Gunner)
            {
                *anchor = (feet, now);
            }
            assert!(
                now - anchor.1 < STUCK_TICKS,
                "{title}: {:?} stuck at {feet} as {role:?}, tick {now}",
                player.id
            );
            driven += usize::from(
                role == Some(SeatRole::Driver) && pawn.stance.velocity().length() > 8.0,
            );
        }
        false
    });
    driven
}

fn throws(arena: &Arena) -> usize {
    arena.count(
        |it| matches!(it, Event::Attacked { attack, .. } if matches!(attack.deed, Deed::Threw(_))),
    )
}

fn teleports(arena: &Arena) -> usize {
    arena.count(|it| matches!(it, Event::Teleported { .. }))
}

#[test]
fn a_match_on_each_map_has_all_that_the_map_offers_and_nobody_stuck() {
    for name in built_in_maps() {
        for mode in [GameMode::FreeForAll, GameMode::TeamDeathmatch] {
            let mut arena = round(name, mode, &[Skill::Normal; 16], 1);
            let driven = play_with_nobody_stuck(&mut arena, 3);
            let kills = arena
                .count(|it| matches!(it, Event::Killed(blow) if blow.killer != blow.victim_player));
            let suicides = arena.count(|it| {
                matches!(it, Event::Killed(blow) if blow.killer.is_none() || blow.killer == blow.victim_player)
            });
            let pickups =
                arena.count(|it| matches!(it, Event::Granted { grant: Grant::Weapon(_), .. }));
            let (throws, teleports) = (throws(&arena), teleports(&arena));
            let figures = format!(
                "{name}, {mode:?}: {kills} kills, {suicides} suicides, {throws} throws, {pickups} pickups, \
                 {teleports} teleports, {driven} ticks of driving"
            );
            println!("{figures}");
            let zone = arena.world.level().zone();
            assert!(
                kills >= 20 && suicides * 10 < kills && throws >= 10 && pickups >= 20,
                "{figures}"
            );
            assert!(zone.teleporters.is_empty() || teleports >= 3, "{figures}");
            assert!(zone.vehicles.is_empty() || driven > 300, "{figures}");
        }
    }
}

#[test]
fn sixteen_bots_on_cistern_give_the_network_test_plenty_to_measure() {
    let mut arena = round("cistern", GameMode::FreeForAll, &[Skill::Normal; 16], 2);
    arena.run(5 * 60);
    let hits = arena
        .count(|it| matches!(it, Event::Damaged { damage, .. } if damage.cause != Cause::Fall));
    let figures = (hits, throws(&arena), teleports(&arena));
    println!("{figures:?}");
    assert!(figures.0 > 3500 && figures.1 > 100 && figures.2 > 100, "{figures:?}");
}

#[test]
fn each_skill_beats_the_one_below() {
    for skills in
        [[Skill::Hard, Skill::Easy], [Skill::Hard, Skill::Normal], [Skill::Normal, Skill::Easy]]
    {
        let mut arena = round("cistern", GameMode::TeamDeathmatch, &skills.repeat(4), 3);
        arena.run(3 * 60);
        let kills = |first: u8| -> u16 {
            (first..8).step_by(2).map(|it| arena.world.standing(PlayerId(it)).unwrap().kills).sum()
        };
        println!("{skills:?}: {} to {}", kills(0), kills(1));
        assert!(kills(0) * 2 > kills(1) * 3, "{skills:?}: {} to {}", kills(0), kills(1));
    }
}

#[test]
fn the_same_seed_gives_the_same_match() {
    let events = |seed| {
        let mut arena = round("saltflat", GameMode::TeamDeathmatch, &[Skill::Hard; 12], seed);
        arena.run(40);
        arena.events
    };
    let first = events(4);
    assert!(first == events(4) && first != events(5));
}

#[test]
fn in_a_match_on_a_campaign_level_bots_roam_and_fight() {
    let mut arena = Arena::new(built_in_map("breakwater").unwrap(), 1);
    let bots = [[-30.0, 0.0, 60.0], [0.0, 0.0, 110.0]].map(|it| arena.puppet(None, it, 0.0));
    bots.into_iter().for_each(|it| arena.wake(it, Skill::Normal));
    let is_kill = |it: &Event| matches!(it, Event::Killed(_));
    assert!(arena.until(120, |it| it.events.iter().any(is_kill)).is_some());
}
