use std::rc::Rc;

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_netcode::{HostOptions, RoundPlan, TICK};
use redoubt_protocol::{
    Item, MAX_DATAGRAM_BYTES, Packet, Place, Skin, ToClient, ToHost, UnitId, UnitState,
};
use redoubt_world::{Event, Rules};

use crate::lab::{Lab, Person, SECOND, Seen, arena, link, meddle_up, plan};

fn watch_states(lab: &mut Lab, person: &Person) -> Seen<UnitState> {
    lab.watch(person, |packet: &Packet<ToClient>| {
        let snapshots = packet
            .messages()
            .iter()
            .filter_map(|it| if let ToClient::Snapshot(it) = it { Some(it) } else { None });
        snapshots.flat_map(|it| it.units.clone()).collect::<Vec<_>>()
    })
}

fn of(states: &Seen<UnitState>, unit: UnitId) -> Vec<UnitState> {
    states.borrow().iter().filter(|it| it.unit == unit).copied().collect()
}

fn limited_to(kbit: u32) -> Lab {
    let options = HostOptions { bandwidth: Some(kbit), ..HostOptions::default() };
    let mut lab = Lab::hosting(options, plan(Rules::default()), Vec::new(), link(50, 0));
    lab.host.start();
    lab
}

#[test]
fn light_skin_weapon_and_shield_reach_other_machines() {
    let mut lab = Lab::playing("", "", link(100, 10));
    let (watcher, other) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -5.0]));
    lab.arm(&other, "arc");
    lab.press(&other, 2, |it| &mut it.flashlight);
    other.set(|it| (it.buttons.crouch, it.aim.yaw) = (true, 2.0));
    watcher.set(|it| it.aim.pitch = -0.2);
    lab.press(&watcher, 2, |it| &mut it.fire);
    lab.wait_for(|it| {
        it.machines[0]
            .client
            .as_ref()
            .unwrap()
            .scene()
            .unwrap()
            .unit_of(other.id)
            .unwrap()
            .flags
            .flashing
    });
    lab.run(SECOND);
    let shown = lab.shown(&watcher, &other);
    assert_eq!(
        (shown.appearance.skin, shown.appearance.weapon_in_hand),
        (Skin(2), catalog().weapon_named("arc"))
    );
    assert!(
        shown.flags.light_on
            && shown.flags.crouched
            && !shown.flags.flashing
            && (shown.aim.yaw - 2.0).abs() < 0.01
    );
    assert!(shown.vitals.shield < 100 && shown.vitals == lab.truly(&other).vitals);
}

#[test]
fn only_what_has_changed_since_the_acknowledged_state_is_sent() {
    let mut lab = Lab::playing("", "", link(100, 0));
    let [watcher, idle, runner] = [0.0, 5.0, 10.0].map(|x| lab.enter([x, 0.0, 0.0]));
    runner.set(|it| it.movement = [0.0, 1.0]);
    lab.run(SECOND);
    let states = watch_states(&mut lab, &watcher);
    lab.run(3 * SECOND);
    assert!(of(&states, lab.truly(&idle).id).len() <= 4);
    let running = of(&states, lab.truly(&runner).id);
    let is_only_a_move = |it: &&UnitState| {
        matches!(
            it,
            UnitState {
                place: Some(Place::Moved(_)),
                facing: None,
                flags: None,
                vitals: None,
                appearance: None,
                ..
            }
        )
    };
    assert!(running.iter().filter(is_only_a_move).count() >= 88);

    meddle_up(&mut lab, |message, _| !matches!(message, ToHost::Acknowledge(_)));
    lab.run(3 * SECOND);
    states.take();
    lab.run(SECOND);
    assert!(of(&states, lab.truly(&runner).id).iter().all(|it| it.baseline_age == 0));
    assert!(lab.report().view_error_p95_m < 0.02);
}

#[test]
fn when_bandwidth_is_short_the_near_are_sent_more_often_than_the_far() {
    let mut lab = limited_to(38);
    let watcher = lab.enter([0.0; 3]);
    let crowd: Vec<Person> =
        (0..12u8).map(|it| lab.enter([0.0, 0.0, -6.0 - 16.0 * f32::from(it)])).collect();
    let states = watch_states(&mut lab, &watcher);
    for side in [1.0, -1.0].repeat(5) {
        crowd.iter().for_each(|it| it.set(|it| it.movement = [side, 0.0]));
        lab.run(SECOND / 2);
    }
    let [near, far] = [0, 11].map(|it| of(&states, lab.truly(&crowd[it]).id).len());
    assert!(near > 120 && (10..near / 2).contains(&far), "{near} {far}");
    assert!(lab.report().down_kbit_per_client <= 38.0);
}

/// How many of a runner's states reach a machine in its first seconds on a map with pickups.
fn states_on_entering(kbit: u32, pickups: u16) -> (usize, Lab, Person) {
    let pickup =
        |it| format!("{{ at = [{}, 0, {}], item = 'health' }},", it % 50 * 2, 20 + it / 50 * 2);
    let more = format!("pickups = [{}]", (0..pickups).map(pickup).collect::<String>());
    let plan = RoundPlan { arena: arena("lab", "", &more), rules: Rules::default() };
    let options = HostOptions { bandwidth: Some(kbit), ..HostOptions::default() };
    let mut lab = Lab::hosting(options, plan, Vec::new(), link(50, 0));
    lab.host.start();
    let (runner, watcher) = (lab.enter([0.0, 0.0, -6.0]), lab.enter([0.0; 3]));
    let states = watch_states(&mut lab, &watcher);
    for side in [1.0, -1.0].repeat(3) {
        runner.set(|it| it.movement = [side, 0.0]);
        lab.run(SECOND / 2);
    }
    (of(&states, lab.truly(&runner).id).len(), lab, watcher)
}

#[test]
fn a_thousand_pickups_do_not_hold_up_the_units_and_all_come_in_time() {
    let (states, mut lab, watcher) = states_on_entering(90, 1000);
    assert!(states > 80, "{states} in 90 ticks");
    lab.run(3 * SECOND);
    assert_eq!(lab.client(&watcher).scene().unwrap().objects.len(), 1000);
}

#[test]
fn units_still_move_on_a_line_that_the_rest_would_fill() {
    let (states, ..) = states_on_entering(24, 8);
    assert!(states > 40, "{states} in 90 ticks");
}

#[test]
fn a_busy_tick_fills_each_datagram_before_it_opens_another() {
    let mut lab = limited_to(2000);
    let watcher = lab.enter([0.0; 3]);
    for x in 0..150u8 {
        lab.world_mut().drop_item(Item::Health, Vec3::new(f32::from(x), 30.0, 9.0), Vec3::ZERO);
    }
    let sizes = lab.watch(&watcher, |it| {
        matches!(it, Packet::Datagram(_)).then(|| it.encode().unwrap().len())
    });
    lab.wait_for(|_| !sizes.borrow().is_empty());
    let sizes = sizes.take();
    let (_, full) = sizes.split_last().unwrap();
    assert!(
        full.len() >= 2 && full.iter().all(|it| (1080..=MAX_DATAGRAM_BYTES).contains(it)),
        "{sizes:?}"
    );
}

#[test]
fn late_datagrams_undo_nothing_newer() {
    let mut lab =
        Lab::playing("", "pickups = [{ at = [9, 0, -3], item = 'overshield' }]", link(50, 0));
    let [watcher, mover, leaver] = [0.0, 9.0, 20.0].map(|x| lab.enter([x, 0.0, 0.0]));
    let late = lab.watch(&watcher, |it| matches!(it, Packet::Datagram(_)).then(|| it.clone()));
    mover.set(|it| it.movement = [0.0, 1.0]);
    leaver.set(|it| it.movement = [0.0, 1.0]);
    lab.run(8 * TICK);
    let late = late.take();
    lab.client_mut(&leaver).leave();
    lab.world_mut().place(watcher.id, Vec3::X * -9.0);
    lab.press(&mover, 10, |it| &mut it.flashlight);
    mover.set(|it| it.movement = [0.0; 2]);
    lab.run(15 * TICK);

    let (before, now) = (lab.scene(&watcher).clone(), lab.now());
    assert_eq!((before.units.len(), before.objects.len()), (2, 0));
    lab.meddler.down = Box::new(|_, _| false);
    late.into_iter().rev().for_each(|it| lab.client_mut(&watcher).received(it, now));
    for _ in 0..10 {
        lab.run(TICK);
        let places = |scene: &redoubt_world::Scene| {
            scene.units.iter().map(|it| (it.position, it.flags.light_on)).collect::<Vec<_>>()
        };
        assert_eq!(
            (places(lab.scene(&watcher)), lab.scene(&watcher).objects.len()),
            (places(&before), 0)
        );
    }
}

#[test]
fn a_client_recovers_from_a_long_silence() {
    let mut lab = Lab::playing("", "", link(50, 0));
    let (watcher, other) = (lab.enter([0.0; 3]), lab.enter([9.0, 0.0, 0.0]));
    lab.meddler.down =
        Box::new(|machine, packet| machine != 0 || matches!(packet, Packet::Stream(_)));
    lab.world_mut().place(other.id, Vec3::X * 30.0);
    lab.run(9 * SECOND);
    lab.meddler.down = Box::new(|_, _| true);
    lab.run(SECOND);
    assert_eq!(lab.shown(&watcher, &other).position, Vec3::X * 30.0);
}

#[test]
fn the_hosts_own_bots_fight_a_client() {
    let mut lab = Lab::playing("", "", link(50, 0));
    lab.dial(&["Kit"], &Rc::default());
    lab.host.fill_to(4);
    lab.run(60 * SECOND);
    assert!(lab.count(|it| matches!(it, Event::Killed(blow) if blow.killer.is_some())) > 2);
    assert_eq!((lab.report().hit_reports, lab.report().deaths_without_blow), (0, 0));
}
