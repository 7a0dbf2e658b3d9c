use std::collections::BTreeMap;

use glam::Vec3;
use redoubt_netcode::TICK;
use redoubt_protocol::{Item, ObjectId, ObjectState, Packet, Predicted, SeatRole, Tick, ToClient};
use redoubt_world::Body;

use crate::lab::{Lab, Person, SECOND, Seen, link, meddle_down};
use crate::prediction::{board, garage};

fn watch_states(lab: &mut Lab, person: &Person) -> Seen<(Tick, ObjectState)> {
    lab.watch(person, |packet: &Packet<ToClient>| {
        let snapshots = packet
            .messages()
            .iter()
            .filter_map(|it| if let ToClient::Snapshot(it) = it { Some(it) } else { None });
        snapshots
            .flat_map(|it| it.objects.iter().map(|&state| (it.tick, state)))
            .collect::<Vec<_>>()
    })
}

/// So many lie about that the rotation takes two seconds to come round.
fn littered() -> (Lab, Person) {
    let mut lab = Lab::playing("", "", link(100, 0));
    let person = lab.enter([0.0; 3]);
    for index in 0..240u8 {
        lab.world_mut().drop_item(
            Item::Health,
            Vec3::new(f32::from(index) - 120.0, 0.3, 20.0),
            Vec3::ZERO,
        );
    }
    lab.run(8 * SECOND);
    (lab, person)
}

fn toss(lab: &mut Lab) -> ObjectId {
    lab.world_mut().drop_item(Item::Overshield, Vec3::new(0.0, 4.0, -5.0), Vec3::X * 3.0).unwrap()
}

#[test]
fn an_object_that_comes_to_rest_is_sent_three_times_over_half_a_second() {
    let (mut lab, person) = littered();
    let (id, states) = (toss(&mut lab), watch_states(&mut lab, &person));
    lab.wait_for(|it| {
        it.host.world().unwrap().scene().object(id).is_some_and(|it| it.body.is_at_rest())
    });
    let rested = lab.world().tick();
    lab.run(SECOND / 2);
    let at_rest =
        states.take().into_iter().filter(|it| it.1.object == id && it.1.movement.is_none());
    assert_eq!(at_rest.map(|it| it.0.since(rested)).collect::<Vec<_>>(), [0, 7, 14]);
    assert!(lab.scene(&person).object(id).unwrap().body.is_at_rest());
}

#[test]
fn resting_objects_are_refreshed_in_rotation_four_a_tick() {
    let (mut lab, person) = littered();
    let states = watch_states(&mut lab, &person);
    lab.wait_for(|_| states.borrow().len() >= 240);
    let (mut per_tick, mut per_object) = (BTreeMap::new(), BTreeMap::new());
    for (tick, state) in states.take() {
        *per_tick.entry(tick).or_insert(0) += 1;
        *per_object.entry(state.object).or_insert(0) += 1;
    }
    assert!(per_tick.values().all(|&it| it == 4) && per_object.values().all(|&it| it == 1));
    assert_eq!(per_object.len(), 240);
}

#[test]
fn the_rotation_mends_an_object_whose_rest_was_missed() {
    let (mut lab, person) = littered();
    let id = toss(&mut lab);
    lab.run(5 * TICK);
    meddle_down(&mut lab, move |message, _| {
        if let ToClient::Snapshot(snapshot) = message {
            snapshot.objects.retain(|it| it.object != id);
        }
        true
    });
    lab.run(5 * SECOND);
    assert_eq!(lab.report().hanging_bodies, 1);
    meddle_down(&mut lab, |_, _| true);
    lab.run(SECOND * 5 / 2);
    let [shown, truly] =
        [lab.scene(&person), lab.world().scene()].map(|it| it.object(id).unwrap().body);
    assert!(shown.is_at_rest() && shown.position.distance(truly.position) < 0.01);
}

#[test]
fn a_removal_outlasts_loss() {
    let mut lab =
        Lab::playing("", "pickups = [{ at = [0, 0, -20], item = 'overshield' }]", link(100, 0));
    let (watcher, taker) = (lab.enter([0.0; 3]), lab.enter([9.0, 0.0, 0.0]));
    lab.meddler.down = Box::new(|machine, _| machine != 0);
    lab.world_mut().place(taker.id, Vec3::Z * -20.0);
    lab.run(2 * SECOND);
    assert_eq!(lab.scene(&watcher).objects.len(), 1);
    lab.meddler.down = Box::new(|_, _| true);
    lab.run(SECOND / 3);
    assert_eq!(
        (lab.scene(&watcher).objects.len(), lab.shown(&watcher, &taker).vitals.overshield > 150),
        (0, true)
    );
}

fn vehicle(lab: &Lab, person: &Person) -> Body {
    lab.scene(person).objects[0].body
}

#[test]
fn a_state_puts_a_vehicle_at_rest_for_all_but_its_driver() {
    let mut lab = garage(link(100, 0));
    let (driver, gunner) = (board(&mut lab, SeatRole::Driver), board(&mut lab, SeatRole::Gunner));
    driver.set(|it| it.movement = [0.0, 1.0]);
    lab.run(SECOND);
    meddle_down(&mut lab, |message, _| {
        if let ToClient::Snapshot(snapshot) = message {
            snapshot.objects.iter_mut().for_each(|it| it.movement = None);
        }
        true
    });
    lab.run(SECOND);
    assert!(vehicle(&lab, &gunner).is_at_rest());
    assert!(vehicle(&lab, &driver).velocity.length() > 15.0);
}

#[test]
fn a_correction_puts_it_at_rest_for_its_driver() {
    let mut lab = garage(link(100, 0));
    let driver = board(&mut lab, SeatRole::Driver);
    driver.set(|it| it.movement = [0.0, 1.0]);
    lab.run(2 * SECOND);
    driver.set(|it| it.movement = [0.0; 2]);
    meddle_down(&mut lab, |message, _| {
        if let ToClient::Correction(correction) = message
            && let Predicted::Driving { calm, .. } = &mut correction.state
        {
            *calm = Body::CALM_TO_REST;
        }
        true
    });
    lab.run(SECOND / 2);
    assert!(
        vehicle(&lab, &driver).is_at_rest() && !lab.world().scene().objects[0].body.is_at_rest()
    );
}
