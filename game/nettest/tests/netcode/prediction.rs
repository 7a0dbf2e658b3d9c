use std::time::Duration;

use glam::Vec3;
use redoubt_netcode::{ClientEvent, RoundPlan, TICK};
use redoubt_nettest::Conditions;
use redoubt_protocol::{
    ConnectionId, Grant, Grenades, Packet, Predicted, SeatRole, Step, ToClient, ToHost,
};
use redoubt_world::{Cue, Deed, Event, Rules};

use crate::lab::{Lab, Person, SECOND, Seen, arena, link, meddle_down, meddle_up};

const PADS: &str = "teleporters = [{ from = { at = [0, 0, -5] }, to = { at = [50, 0, 0], facing = 90 }, two_way = true }]";
const JACKAL: &str = "vehicles = [{ at = [0, 0, 80], kind = 'jackal' }]";

fn predicted(lab: &Lab, person: &Person) -> Vec3 {
    lab.client(person).pawn(person.id).unwrap().stance.feet()
}

fn own_throws(lab: &Lab, person: &Person) -> usize {
    lab.cues(person, |it| {
        matches!(it, Cue::Attack(attack) if matches!(attack.deed, Deed::Threw(_))).then_some(())
    })
    .len()
}

#[test]
fn a_player_moves_at_once_and_the_host_ends_up_in_exactly_the_same_place_despite_loss() {
    let ramp = "{ from = [-20, 0, -20], to = [20, 5, -4], shape = 'ramp', rises = 'north' }";
    let mut lab =
        Lab::playing(ramp, "", Conditions { jitter: Duration::from_millis(30), ..link(200, 20) });
    let person = lab.enter([0.0; 3]);
    meddle_down(&mut lab, |message, _| !matches!(message, ToClient::Correction(_)));
    person.set(|it| it.movement = [0.3, 1.0]);
    lab.run(2 * TICK);
    assert!(predicted(&lab, &person).z < -0.1 && lab.truly(&person).position.z == 0.0);
    for turn in 0..20u8 {
        person.set(|it| (it.aim.yaw, it.buttons.jump) = (f32::from(turn) * 0.4, turn % 3 == 0));
        lab.run(SECOND / 3);
    }
    person.set(|it| *it = Default::default());
    lab.run(2 * SECOND);
    assert_eq!(predicted(&lab, &person), lab.truly(&person).position);
}

#[test]
fn a_correction_is_taken_at_once_and_shown_gradually() {
    let mut lab = Lab::playing("", "", link(100, 0));
    let person = lab.enter([0.0; 3]);
    // The host loses the commands of a run of about two metres.
    meddle_up(&mut lab, |message, _| {
        if let ToHost::Inputs(run) = message {
            run.commands.iter_mut().for_each(|it| it.input.movement = [0.0; 2]);
        }
        true
    });
    meddle_down(&mut lab, |message, _| !matches!(message, ToClient::Correction(_)));
    person.set(|it| it.movement = [1.0, 0.0]);
    lab.run(9 * TICK);
    person.set(|it| it.movement = [0.0; 2]);
    lab.run(SECOND);
    let strayed = lab.shown(&person, &person).position.x;
    assert!(strayed > 1.5);

    meddle_down(&mut lab, |_, _| true);
    let mut shown = vec![strayed];
    for _ in 0..30 {
        lab.run(TICK);
        shown.push(lab.shown(&person, &person).position.x);
    }
    assert!(
        shown.windows(2).all(|it| (0.0..strayed / 2.5).contains(&(it[0] - it[1]))),
        "{shown:?}"
    );
    assert!(shown[30] < 0.01 && predicted(&lab, &person).x == 0.0);
}

#[test]
fn a_fast_clock_gains_no_ground() {
    let mut lab = Lab::playing("", "", link(0, 0));
    let person = lab.enter([0.0, 0.0, 150.0]);
    meddle_up(&mut lab, |message, _| {
        if let ToHost::Inputs(run) = message {
            run.newest = Step(run.newest.0 * 2);
        }
        true
    });
    person.set(|it| it.movement = [0.0, 1.0]);
    lab.run(20 * SECOND);
    let speed = (150.0 - lab.truly(&person).position.z) / 20.0;
    assert!((6.0..7.4).contains(&speed), "{speed}");
}

#[test]
fn a_player_whose_commands_stop_falls_and_is_back_in_step_when_they_return() {
    let mut lab = Lab::playing("", "", link(50, 0));
    let (person, target) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -6.0]));
    lab.meddler.up = Box::new(|machine, _| machine != 0);
    lab.world_mut().place(person.id, Vec3::Y * 3.0);
    lab.press(&person, 60, |it| &mut it.fire);
    assert_eq!(lab.truly(&person).position.y, 0.0);
    lab.meddler.up = Box::new(|_, _| true);
    lab.run(2 * SECOND);
    assert_eq!(
        lab.client(&person).pawn(person.id).unwrap().arms,
        lab.world().pawn(person.id).unwrap().1.arms
    );
    lab.press(&person, 6, |it| &mut it.fire);
    lab.run(SECOND / 2);
    assert!(lab.truly(&target).vitals.shield < 100);
}

#[test]
fn a_held_button_throws_no_phantom_while_the_inventory_is_on_its_way() {
    for starting_grenades in [Grenades::default(), Grenades { frag: 2, plasma: 0 }] {
        let rules = Rules { starting_grenades, ..Rules::default() };
        let mut lab =
            Lab::playing_by(RoundPlan { arena: arena("lab", "", ""), rules }, link(100, 0));
        let held = Seen::default();
        let kept = held.clone();
        meddle_down(&mut lab, move |message, _| {
            let is_inventory =
                matches!(message, ToClient::Grant { grant: Grant::Inventory(_), .. });
            kept.borrow_mut().extend(is_inventory.then(|| message.clone()));
            !is_inventory
        });
        let person = lab.welcome("Kit");
        person.set(|it| (it.buttons.throw_grenade, it.aim.pitch) = (true, 0.6));
        lab.run(3 * SECOND);
        assert!(lab.client(&person).pawn(person.id).is_some());
        assert_eq!(own_throws(&lab, &person), 0);

        let (inventory, now) = (held.take().remove(0), lab.now());
        lab.client_mut(&person).received(Packet::Stream(inventory), now);
        lab.run(3 * SECOND);
        let expected = u64::from(starting_grenades.frag);
        assert_eq!((lab.report().throws_client, lab.report().throws_host), (expected, expected));
    }
}

#[test]
fn with_grenades_that_the_host_did_not_give_it_throws_phantoms_which_deal_nothing() {
    let rules = Rules { starting_grenades: Grenades::default(), ..Rules::default() };
    let mut lab = Lab::playing_by(RoundPlan { arena: arena("lab", "", ""), rules }, link(100, 0));
    meddle_down(&mut lab, |message, _| {
        if let ToClient::Grant { grant: Grant::Inventory(inventory), .. } = message {
            inventory.grenades.frag = 1;
        }
        true
    });
    let (thrower, target) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -11.0]));
    thrower.set(|it| it.aim.pitch = -0.45);
    lab.press(&thrower, 2, |it| &mut it.throw_grenade);
    lab.run(3 * SECOND);
    let report = lab.report();
    assert_eq!(
        (report.throws_client, report.throws_host, report.refusals["no_such_attack"]),
        (1, 0, 2)
    );
    assert_eq!(lab.truly(&target).vitals.shield, 100);
}

#[test]
fn a_grenade_thrown_before_word_of_ones_death_is_thrown_on_the_host_too() {
    let mut lab = Lab::playing("", "", link(200, 0));
    let (killer, victim) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -9.0]));
    lab.arm(&killer, "longrifle");
    lab.snipe(&killer, &victim);
    lab.wait_for(|it| it.host.world().unwrap().pawn(victim.id).is_none());
    lab.press(&victim, 60, |it| &mut it.throw_grenade);
    assert_eq!((lab.report().throws_client, lab.report().throws_host), (1, 1));
}

#[test]
fn a_teleport_is_predicted_once_and_turns_the_view() {
    let mut lab = Lab::playing("", PADS, link(200, 5));
    let (person, watcher) = (lab.enter([0.0; 3]), lab.enter([20.0, 0.0, 0.0]));
    lab.client_events.clear();
    person.set(|it| it.movement = [0.0, 1.0]);
    lab.wait_for(|it| {
        it.client_events
            .iter()
            .any(|it| matches!(it.1, ClientEvent::Turned { yaw, .. } if yaw > 1.5))
    });
    assert!(predicted(&lab, &person).x > 49.0 && lab.truly(&person).position.x == 0.0);
    person.set(|it| it.movement = [0.0; 2]);
    for _ in 0..90 {
        lab.run(TICK);
        let x = lab.shown(&watcher, &person).position.x;
        assert!(!(1.0..48.0).contains(&x), "others do not see the way between the pads");
    }
    for person in [&person, &watcher] {
        assert_eq!(
            lab.cues(person, |it| matches!(it, Cue::Teleported { .. }).then_some(())).len(),
            1
        );
    }
    assert_eq!((lab.report().teleports, lab.report().teleport_bounces), (1, 0));
}

pub(crate) fn forget_the_far_pad(message: &mut ToClient, _: bool) -> bool {
    if let ToClient::Correction(correction) = message
        && let Predicted::OnFoot { pad_wait, .. } = &mut correction.state
    {
        *pad_wait = 0;
    }
    true
}

#[test]
fn a_player_whom_the_host_puts_on_a_far_pad_is_not_sent_back_by_the_client() {
    for is_defeated in [false, true] {
        let mut lab = Lab::playing("", PADS, link(100, 0));
        let person = lab.enter([20.0, 0.0, 20.0]);
        if is_defeated {
            meddle_down(&mut lab, forget_the_far_pad);
        }
        lab.world_mut().place(person.id, Vec3::X * 50.0);
        let was_sent_back = lab.run_until(3 * SECOND, |it| {
            it.machines[0].client.as_ref().unwrap().pawn(person.id).unwrap().stance.feet().x < 5.0
        });
        assert_eq!(was_sent_back, is_defeated);
        assert_eq!(lab.count(|it| matches!(it, Event::Teleported { .. })), 0);
    }
}

pub(crate) fn board(lab: &mut Lab, role: SeatRole) -> Person {
    let person = lab.enter([-2.3, 0.0, if role == SeatRole::Driver { 78.5 } else { 81.5 }]);
    lab.press(&person, 2, |it| &mut it.interact);
    lab.run(SECOND);
    assert_eq!(lab.shown(&person, &person).seat.map(|it| it.role), Some(role));
    person
}

pub(crate) fn garage(link: Conditions) -> Lab {
    Lab::playing("", JACKAL, link)
}

#[test]
fn a_driver_predicts_the_vehicle_exactly_and_the_gunner_rides_it() {
    let mut lab = garage(link(200, 5));
    let (driver, gunner) = (board(&mut lab, SeatRole::Driver), board(&mut lab, SeatRole::Gunner));
    meddle_down(&mut lab, |message, _| !matches!(message, ToClient::Correction(_)));
    driver.set(|it| it.movement = [0.2, 1.0]);
    lab.run(4 * SECOND);
    let vehicle = |lab: &Lab, person| lab.scene(person).objects[0].body;
    let truly = lab.world().scene().objects[0].body;
    let lead =
        |person| (vehicle(&lab, person).position - truly.position).dot(truly.velocity.normalize());
    assert!(lead(&driver) > 1.0 && lead(&gunner) < -1.0);
    for person in [&driver, &gunner] {
        assert!(lab.shown(person, &gunner).position.distance(vehicle(&lab, person).position) < 1.5);
    }
    driver.set(|it| (it.movement, it.buttons.jump) = ([0.0; 2], true));
    lab.run(4 * SECOND);
    assert_eq!(vehicle(&lab, &driver).position, lab.world().scene().objects[0].body.position);

    meddle_down(&mut lab, |_, _| true);
    lab.press(&gunner, 2, |it| &mut it.interact);
    lab.run(2 * SECOND);
    assert_eq!(
        (lab.truly(&gunner).seat, predicted(&lab, &gunner)),
        (None, lab.truly(&gunner).position)
    );
}

#[test]
fn a_grenade_thrown_in_a_loss_that_began_with_the_spawn_is_given_back() {
    let mut lab = Lab::playing("", "", link(50, 0));
    lab.meddler.up = Box::new(|_, packet| matches!(packet, Packet::Stream(_)));
    let person = lab.welcome("Kit");
    person.set(|it| it.aim.pitch = 0.6);
    lab.press(&person, 15, |it| &mut it.throw_grenade);
    lab.run(SECOND);
    lab.meddler.up = Box::new(|_, _| true);
    lab.run(SECOND / 2);
    assert_eq!((own_throws(&lab, &person), lab.verdicts().len()), (1, 0));
    assert_eq!(lab.client(&person).pawn(person.id).unwrap().arms.inventory.grenades.frag, 2);
}

#[test]
fn holding_commands_back_gains_a_vehicle_no_ground() {
    let distances = [false, true].map(|holds_back| {
        let mut lab = garage(link(0, 0));
        let driver = board(&mut lab, SeatRole::Driver);
        driver.set(|it| it.movement = [0.0, 1.0]);
        let held = Seen::default();
        let kept = held.clone();
        lab.meddler.up = Box::new(move |_, packet| {
            kept.borrow_mut().extend(holds_back.then(|| packet.clone()));
            !holds_back
        });
        for _ in 0..13 {
            lab.run(24 * TICK);
            let now = lab.now();
            held.take().into_iter().for_each(|it| lab.host.received(ConnectionId(1), it, now));
        }
        80.0 - lab.truly(&driver).position.z
    });
    assert!(distances[1] <= distances[0] * 1.02, "{distances:?}");
}
