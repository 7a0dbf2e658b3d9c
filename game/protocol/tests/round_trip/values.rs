//! The arithmetic of places, counters and clocks, at the edges of their ranges.

use std::f32::consts::{FRAC_PI_2, PI};

use netfmt::encoded_len;
use redoubt_protocol::*;

#[test]
fn a_cell_is_the_nearest_to_its_point_and_does_not_drift() {
    let cell = Cell::at([1.0, -0.005, 300.003]);
    assert_eq!(cell, Cell([128, -1, 38_400]));
    assert_eq!(cell.point(), [1.0, -1.0 / CELLS_PER_METRE, 300.0]);
    assert_eq!(Cell::at(cell.point()), cell);
}

#[test]
fn any_point_has_a_cell_that_can_be_sent() {
    let cell = Cell::at([f32::INFINITY, -1e9, f32::NAN]);
    assert_eq!(cell.point(), [WORLD_EDGE, -WORLD_EDGE, 0.0]);
    assert!(encoded_len(&cell).is_ok());
}

#[test]
fn a_facing_is_within_a_fifth_of_a_degree_of_its_aim() {
    for step in -1000..=1000 {
        let share = step as f32 / 1000.0;
        let aim = Aim { yaw: share * PI, pitch: -share * FRAC_PI_2 };
        let shown = Facing::of(aim).aim();
        let error = (shown.yaw - aim.yaw).abs().max((shown.pitch - aim.pitch).abs());
        assert!(error.to_degrees() < 0.2, "{aim:?} is shown as {shown:?}");
    }
}

#[test]
fn any_aim_has_a_facing_that_can_be_sent() {
    for angle in [100.0, -100.0, f32::NAN] {
        assert!(encoded_len(&Facing::of(Aim { yaw: angle, pitch: angle })).is_ok());
    }
}

#[test]
fn grants_are_counted_across_the_wrap() {
    for start in (0..16).map(GrantCount) {
        for taken in 0..16 {
            assert_eq!(start.plus(taken).since(start), taken);
            assert!(encoded_len(&start.plus(taken)).is_ok());
        }
        assert_eq!(start.plus(16), start);
    }
}

#[test]
fn attacks_and_lives_wrap_within_their_bits() {
    assert_eq!([Attacks(0).next(), Attacks(7).next()], [Attacks(1), Attacks(0)]);
    assert_eq!([Attacks(1).since(Attacks(6)), Attacks(6).since(Attacks(6))], [3, 0]);
    assert_eq!([Life(0).next(), Life(15).next()], [Life(1), Life(0)]);
}

#[test]
fn a_moment_splits_into_its_tick_and_fraction_and_is_never_before_the_start() {
    let moment = Moment::from_ticks(21_600.25);
    assert_eq!(moment, Moment { tick: Tick(21_600), fraction: 0.25 });
    assert_eq!(moment.ticks(), 21_600.25);
    assert!(Moment::from(Tick(21_600)) < moment && moment < Moment::from(Tick(21_601)));
    assert_eq!([-1.5, f64::NAN].map(Moment::from_ticks), [Moment::default(); 2]);
}

#[test]
fn no_time_has_passed_since_a_later_tick_or_step() {
    assert_eq!([(Tick(5) + 3).since(Tick(5)), Tick(5).since(Tick(8))], [3, 0]);
    assert_eq!([(Step(5) + 3).since(Step(5)), Step(5).since(Step(8))], [3, 0]);
}

#[test]
fn an_acknowledgement_covers_its_newest_snapshot_and_one_for_each_bit() {
    let ages = |earlier| Vec::from_iter(Acknowledgement { newest: Sequence(9), earlier }.ages());
    assert_eq!(ages(0), [0]);
    assert_eq!(ages(1 << 31 | 0b101), [0, 1, 3, 32]);
}

#[test]
fn each_kind_of_grenade_and_each_team_has_its_own_entry() {
    let mut grenades = Grenades::default();
    *grenades.of_mut(GrenadeKind::Frag) = 1;
    *grenades.of_mut(GrenadeKind::Frag.other()) = 2;
    assert_eq!(grenades, Grenades { frag: 1, plasma: 2 });
    assert_eq!(
        [GrenadeKind::Plasma.other(), GrenadeKind::Plasma].map(|it| grenades.of(it)),
        [1, 2]
    );
    assert_eq!(Team::BOTH.map(Team::index), [0, 1]);
}
