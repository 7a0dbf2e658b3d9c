//! Doors, lifts and switches, as a client predicts among them.

use glam::Vec3;
use redoubt_netcode::{TICK, Verdict};
use redoubt_protocol::{DeviceId, DeviceState, Tick, ToClient};
use redoubt_world::Event;

use crate::lab::{Lab, Person, SECOND, link, meddle_down};

const FIRST: DeviceId = DeviceId(0);

fn with_device(keys: &str, from: [f32; 3], to: [f32; 3]) -> Lab {
    let device = format!(
        "devices = [{{ name = 'it', {keys}, solids = [{{ from = {from:?}, to = {to:?} }}] }}]"
    );
    Lab::playing("", &device, link(100, 2))
}

/// Across the way north from the origin, 10 m off.
fn door(keys: &str) -> Lab {
    let keys = format!("kind = 'door', travel = [0, 4, 0], seconds = 0.6, {keys}");
    with_device(&keys, [-9.0, 0.0, -10.3], [9.0, 4.0, -10.0])
}

fn feet(lab: &Lab, person: &Person) -> Vec3 {
    lab.client(person).pawn(person.id).unwrap().stance.feet()
}

#[test]
fn an_automatic_door_lets_a_runner_through_and_a_locked_one_does_not() {
    for (keys, gets_to) in
        [("automatic = true", -22.0..-19.0), ("automatic = true, locked = true", -9.7..-9.5)]
    {
        let mut lab = door(keys);
        let runner = lab.enter([0.0; 3]);
        runner.set(|it| it.movement = [0.0, 1.0]);
        lab.run(3 * SECOND);
        runner.set(|it| it.movement = [0.0; 2]);
        lab.run(2 * SECOND);
        assert!(gets_to.contains(&feet(&lab, &runner).z), "{keys}: {}", feet(&lab, &runner));
        assert_eq!(feet(&lab, &runner), lab.truly(&runner).position);
        assert_eq!(
            lab.world().level().device(FIRST).unwrap().1.share,
            0.0,
            "it closes behind them"
        );
    }
}

#[test]
fn a_lift_carries_its_rider_smoothly_and_is_shown_under_their_feet() {
    let mut lab = with_device(
        "kind = 'lift', travel = [0, 8, 0], seconds = 4",
        [-3.0, -0.3, -3.0],
        [3.0, 0.1, 3.0],
    );
    let rider = lab.enter([0.0, 0.1, 0.0]);
    for (open, end) in [(true, 8.1), (false, 0.1)] {
        lab.world_mut().move_device(FIRST, open);
        let mut last = lab.shown(&rider, &rider).position.y;
        for _ in 0..150 {
            lab.run(TICK);
            let (shown, level) = (lab.shown(&rider, &rider), lab.client(&rider).level().unwrap());
            let floor = level.device_bounds(FIRST).unwrap().1.y;
            assert!((shown.position.y - floor).abs() < 0.15, "{} on {floor}", shown.position.y);
            assert!(
                (shown.position.y - std::mem::replace(&mut last, shown.position.y)).abs() < 0.2
            );
            assert!(!shown.flags.airborne);
        }
        assert!((last - end).abs() < 0.01);
    }
}

#[test]
fn a_switch_is_used_once_from_close_by_and_not_while_it_is_locked() {
    let mut lab =
        with_device("kind = 'switch', locked = true", [-0.3, 0.0, -1.5], [0.3, 1.3, -1.0]);
    let (near, far) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, 4.0]));
    let uses_after = |lab: &mut Lab, person: &Person| {
        lab.press(person, 2, |it| &mut it.interact);
        lab.run(SECOND);
        lab.count(|it| matches!(it, Event::Used { .. }))
    };
    assert_eq!(uses_after(&mut lab, &near), 0);
    lab.world_mut().lock_device(FIRST, false);
    assert_eq!([&far, &near, &near].map(|it| uses_after(&mut lab, it)), [0, 1, 1]);
}

#[test]
fn a_shot_through_a_closing_door_counts_and_one_through_a_shut_door_does_not() {
    let mut lab = door("locked = true");
    lab.world_mut().put_device(FIRST, true);
    let (shooter, victim) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -20.0]));
    // The shooter's machine never hears that it has shut.
    meddle_down(&mut lab, |message, _| !matches!(message, ToClient::Devices(_)));
    lab.world_mut().put_device(FIRST, false);
    for _ in 0..2 {
        lab.look_at(&shooter, lab.shown(&shooter, &victim).centre());
        lab.press(&shooter, 2, |it| &mut it.fire);
        lab.run(2 * SECOND);
    }
    assert!(
        matches!(lab.verdicts()[..], [Verdict::Dealt, Verdict::Refused(_)]),
        "{:?}",
        lab.verdicts()
    );
}

#[test]
fn a_state_that_is_out_of_range_or_for_no_device_changes_nothing() {
    let mut lab = door("locked = true");
    let person = lab.enter([0.0; 3]);
    let state =
        DeviceState { open: true, from: f32::NAN, since: Tick(0), ..DeviceState::default() };
    let states = vec![(FIRST, state), (DeviceId(9), DeviceState { from: 1.0, ..state })];
    let now = lab.now();
    lab.client_mut(&person)
        .received(redoubt_protocol::Packet::Stream(ToClient::Devices(states)), now);
    lab.run(SECOND);
    assert_eq!(
        lab.client(&person).level().unwrap().device(FIRST),
        lab.world().level().device(FIRST)
    );
}
