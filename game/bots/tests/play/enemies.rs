//! How each kind of enemy fights, and what each order does.

use glam::{Vec3, Vec3Swizzles};
use redoubt_bots::{ActorSenses, Orders};
use redoubt_protocol::{
    Cause, Difficulty, ObjectKind, PlayerId, Step, TICKS_PER_SECOND, Target, UnitId,
};
use redoubt_world::Hit;

use crate::arena::Arena;
use crate::stage::{field, guard};

const CRATES: &str =
    "{ from = [-6, 0, -17], to = [-3, 2.2, -16] }, { from = [3, 0, -15], to = [6, 1.4, -14] }";

/// A player whom nothing harms is at the origin.
fn duel(name: &str, distance: f32, solids: &str, seed: u64) -> (Arena, PlayerId, UnitId) {
    let mut arena = Arena::coop(field(60, solids), seed);
    let player = arena.decoy([0.0; 3]);
    let unit = arena.bring(name, [0.0, 0.0, -distance], guard([0.0; 3], 100.0));
    arena.tick();
    (arena, player, unit)
}

/// A graze from the player.
pub(crate) fn graze(arena: &mut Arena, player: PlayerId, unit: UnitId) {
    let cause = Cause::Shot(arena.pawn(player).arms.weapon().unwrap());
    let (origin, point) = (arena.at(unit) + Vec3::Z * 200.0, arena.at(unit));
    let target = Target::Unit { unit, head: false };
    arena.world.strike(
        player,
        &Hit { step: Step(0), flight: 0, cause, target, eye: origin, origin, point },
    );
}

#[test]
fn a_sentry_comes_to_middle_range_and_stays_there() {
    for (seed, start) in [(1, 40.0), (2, 6.0), (3, 30.0)] {
        let (mut arena, _, unit) = duel("sentry", start, "", seed);
        arena.run(20);
        let strayed = arena.until(10, |it| !(10.0..23.0).contains(&it.at(unit).length()));
        assert_eq!(strayed, None, "{seed}: {}", arena.at(unit));
        assert!(arena.until_it_fires(unit, 4).is_some());
    }
}

#[test]
fn a_sentry_that_is_hit_takes_cover_and_comes_out_again() {
    for seed in 1..=4 {
        let (mut arena, player, unit) = duel("sentry", 16.0, CRATES, seed);
        arena.part(unit).orders = guard([0.0, 0.0, -16.0], 8.0);
        arena.until_it_fires(unit, 5).unwrap();
        graze(&mut arena, player, unit);
        let hidden = arena.until(4, |it| {
            let eye = it.pawn(player).stance.eye();
            it.view(unit).flags.crouched
                && !it.world.level().is_clear(eye, it.view(unit).eye(), 0.0)
        });
        assert!(hidden.is_some(), "{seed}");
        assert!(arena.until_it_fires(unit, 8).is_some(), "{seed}");
    }
}

#[test]
fn a_veteran_sentry_flanks_and_throws_and_a_plain_one_does_not() {
    let play = |name, seed| {
        let (mut arena, _, unit) = duel(name, 16.0, "", seed);
        let mut threw = false;
        arena.until(16, |arena| {
            threw |= arena
                .world
                .scene()
                .objects
                .iter()
                .any(|it| matches!(it.kind, ObjectKind::Missile(_)));
            false
        });
        (arena.at(unit).xz().angle_to(Vec3::NEG_Z.xz()).abs(), u32::from(threw))
    };
    let [plain, veteran] = ["sentry", "sentry-veteran"].map(|name| {
        (1..=4).map(|seed| play(name, seed)).fold((0.0, 0), |a, b| (a.0 + b.0 / 4.0, a.1 + b.1))
    });
    assert!(
        veteran.0 > 1.0 && plain.0 < 0.6 && plain.1 == 0 && veteran.1 >= 3,
        "{plain:?} {veteran:?}"
    );
}

#[test]
fn a_stalker_weaves_as_it_rushes_and_then_strikes() {
    for seed in 1..=3 {
        let (mut arena, _, unit) = duel("stalker", 35.0, "", seed);
        let mut turns = 0;
        let mut side = 0.0;
        let reached = arena.until(11, |it| {
            let drift = it.view(unit).velocity.xz().perp_dot(it.at(unit).xz().normalize());
            if drift.abs() > 2.0 {
                turns += u32::from(std::mem::replace(&mut side, drift.signum()) != drift.signum());
            }
            it.at(unit).length() < 3.0
        });
        assert!(reached.is_some() && turns >= 3, "{seed}: {reached:?} {turns}");
        arena.world.set_truce(false);
        assert!(
            arena.until(4, |it| it.blows(|cause| cause == Cause::Melee) > 0).is_some(),
            "{seed}"
        );
    }
}

#[test]
fn a_warden_walks_slowly_on_under_fire() {
    let (mut arena, player, unit) =
        duel("warden", 35.0, "{ from = [2, 0, -30], to = [5, 3, -29] }", 1);
    let mut shots = 0;
    let reached = arena.until(20, |it| {
        if it.world.tick().0.is_multiple_of(20) {
            graze(it, player, unit);
        }
        shots += u32::from(it.part(unit).input.buttons.fire);
        assert!(it.view(unit).velocity.with_y(0.0).length() < 2.6 && it.at(unit).x.abs() < 1.0);
        it.at(unit).length() < 11.0
    });
    assert!(reached.is_some() && shots > 30, "{reached:?} {shots}");
}

#[test]
fn a_marksman_keeps_far_off_takes_its_time_and_moves_when_approached() {
    let (mut arena, player, unit) = duel("marksman", 40.0, "", 1);
    assert!(arena.until_it_fires(unit, 6).unwrap() > 3 * TICKS_PER_SECOND / 2);
    for _ in 0..3 {
        assert!(arena.until_it_fires(unit, 6).unwrap() > TICKS_PER_SECOND);
    }
    assert!(arena.at(unit).distance(Vec3::NEG_Z * 40.0) < 1.0);
    arena.world.place(player, Vec3::NEG_Z * 32.0);
    assert!(arena.until(8, |it| it.at(unit).distance(it.feet(player)) > 18.0).is_some());
}

#[test]
fn aim_is_never_perfect_and_is_better_with_rank_and_difficulty() {
    // The percentage of its shots that hit a player who is kept alive.
    let score = |name, difficulty| {
        let (mut hits, mut shots) = (0, 0);
        for seed in 1..=6 {
            let mut arena = Arena::coop_on(field(40, ""), difficulty, seed);
            let player = arena.hero([0.0; 3]);
            let unit = arena.bring(name, [0.0, 0.0, -18.0], guard([0.0, 0.0, -18.0], 1.0));
            arena.tick();
            let mut attacks = arena.view(unit).attacks;
            arena.until(12, |it| {
                let now = it.view(unit).attacks;
                shots += usize::from(now.since(std::mem::replace(&mut attacks, now)));
                if it.vitals(player).shield < 50 {
                    it.world.spawn(player, Vec3::ZERO, 0.0, None);
                }
                false
            });
            hits += arena.blows(|it| matches!(it, Cause::Shot(_)));
        }
        hits * 100 / shots
    };
    let (easy, merciless) =
        (score("sentry", Difficulty::Easy), score("sentry", Difficulty::Merciless));
    let veteran = score("sentry-veteran", Difficulty::Easy);
    assert!(
        easy > 0 && easy < veteran && easy * 6 < merciless * 5 && merciless < 90,
        "{easy} {veteran} {merciless}"
    );
}

#[test]
fn a_squad_spreads_out() {
    let mut arena = Arena::coop(field(60, ""), 1);
    arena.decoy([0.0; 3]);
    let squad: Vec<UnitId> = (0..8)
        .map(|it| arena.bring("sentry", [it as f32 * 0.1, 0.0, -40.0], Orders::Hunt))
        .collect();
    arena.run(15);
    let nearest = |unit: &UnitId| {
        squad
            .iter()
            .filter(|it| *it != unit)
            .map(|&it| arena.at(it).distance(arena.at(*unit)))
            .fold(f32::MAX, f32::min)
    };
    let mean = squad.iter().map(nearest).sum::<f32>() / 8.0;
    assert!(mean > 2.5, "{mean}");
}

#[test]
fn a_guard_of_any_kind_keeps_to_its_circle() {
    for name in ["sentry-veteran", "stalker", "warden", "marksman"] {
        let (mut arena, _, unit) = duel(name, 16.0, "", 1);
        let centre = Vec3::NEG_Z * 16.0;
        arena.part(unit).orders = guard(centre.into(), 5.0);
        assert!(arena.until_it_fires(unit, 6).is_some(), "{name}");
        assert_eq!(arena.until(20, |it| it.at(unit).distance(centre) > 8.0), None, "{name}");
    }
}

#[test]
fn a_hunter_finds_a_player_whom_it_cannot_see() {
    for name in ["sentry", "stalker", "warden", "marksman"] {
        let (mut arena, _, unit) =
            duel(name, 20.0, "{ from = [-12, 0, -11], to = [12, 5, -10] }", 1);
        assert_eq!(arena.until_it_fires(unit, 5), None, "{name}");
        arena.part(unit).orders = Orders::Hunt;
        assert!(arena.until_it_fires(unit, 20).is_some(), "{name}");
    }
}

#[test]
fn an_advance_fights_on_the_way_a_walk_does_not_and_the_idle_stand() {
    let (start, end) = (Vec3::new(0.0, 0.0, -30.0), Vec3::new(12.0, 0.0, 30.0));
    for (orders, place, fights) in [
        (Orders::Advance(end), end, true),
        (Orders::Walk(end), end, false),
        (Orders::Idle, start, false),
    ] {
        let (mut arena, _, unit) = duel("sentry", 30.0, "", 1);
        arena.part(unit).orders = orders;
        let (mut fired, mut arrived) = (false, false);
        arena.until(60, |it| {
            fired |= it.part(unit).input.buttons.fire;
            arrived |= it.at(unit).distance(place) < 2.0;
            false
        });
        assert_eq!((arrived, fired), (true, fights), "{orders:?}");
        assert!(arena.at(unit).distance(place) < if fights { 12.0 } else { 1.0 }, "{orders:?}");
    }
}

#[test]
fn a_clone_thinks_as_its_original_does() {
    let (mut arena, _, unit) = duel("sentry-elite", 25.0, CRATES, 1);
    arena.run(3);
    let (mut clone, orders) = (arena.part(unit).actor.clone(), arena.part(unit).orders);
    for _ in 0..300 {
        let (world, navigation) = (&arena.world, &arena.navigation);
        let (pawn, level, scene) = (world.actor(unit).unwrap(), world.level(), world.scene());
        let input = clone.think(&ActorSenses { unit, pawn, level, scene, navigation }, orders);
        arena.tick();
        assert_eq!(input, arena.part(unit).input);
    }
}
