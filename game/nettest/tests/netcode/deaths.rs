use redoubt_netcode::{ClientEvent, TICK};
use redoubt_protocol::{KillingBlow, ObjectKind, Packet, ToClient};
use redoubt_world::Cue;

use crate::lab::{Lab, Person, SECOND, Seen, link, meddle_down};

fn duel() -> (Lab, Person, Person) {
    let mut lab = Lab::playing("", "", link(100, 0));
    let (killer, victim) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -9.0]));
    lab.arm(&killer, "longrifle");
    (lab, killer, victim)
}

fn kill(lab: &mut Lab, killer: &Person, victim: &Person) {
    lab.snipe(killer, victim);
    lab.wait_for(|it| it.host.world().unwrap().pawn(victim.id).is_none());
}

/// Whether each death that was played had its blow, and the number of kill messages.
fn played(lab: &Lab, person: &Person) -> (Vec<bool>, usize) {
    let deaths =
        lab.cues(
            person,
            |it| if let Cue::Died { blow, .. } = it { Some(blow.is_some()) } else { None },
        );
    (deaths, lab.events_of(person.machine).filter(|it| matches!(it, ClientEvent::Kill(_))).count())
}

/// Keeps every blow from the clients.
fn withhold(lab: &mut Lab) -> Seen<KillingBlow> {
    let blows = Seen::default();
    let kept = blows.clone();
    meddle_down(lab, move |message, _| {
        let ToClient::Killed(blow) = message else { return true };
        kept.borrow_mut().push(*blow);
        false
    });
    blows
}

#[test]
fn a_blow_goes_with_its_tick_and_on_the_stream() {
    let (mut lab, killer, victim) = duel();
    let packets = lab.watch(&killer, |it| {
        Some(it.clone())
            .filter(|it| it.messages().iter().any(|it| matches!(it, ToClient::Killed(_))))
    });
    kill(&mut lab, &killer, &victim);
    let tick = lab.world().tick();
    let packets = packets.take();
    let [Packet::Stream(ToClient::Killed(blow)), Packet::Datagram(messages)] = &packets[..] else {
        panic!("{packets:?}")
    };
    assert_eq!((blow.tick, blow.killer, blow.headshot), (tick, Some(killer.id), true));
    assert!(
        messages
            .iter()
            .any(|it| matches!(it, ToClient::Snapshot(snapshot) if snapshot.tick == tick))
    );
}

#[test]
fn a_blow_is_played_once_by_either_road_or_both() {
    for lost in [None, Some(true), Some(false)] {
        let (mut lab, killer, victim) = duel();
        meddle_down(&mut lab, move |message, on_stream| {
            !matches!(message, ToClient::Killed(_)) || lost != Some(on_stream)
        });
        kill(&mut lab, &killer, &victim);
        lab.run(2 * SECOND);
        for person in [&killer, &victim] {
            assert_eq!(played(&lab, person), (vec![true], 1));
            assert!(lab.scene(person).unit_of(victim.id).is_none());
        }
    }
}

#[test]
fn a_unit_stands_while_its_blow_is_late() {
    let (mut lab, killer, victim) = duel();
    let blows = withhold(&mut lab);
    kill(&mut lab, &killer, &victim);
    lab.run(16 * TICK);
    assert!(
        lab.scene(&killer).unit_of(victim.id).is_some()
            && lab.client(&victim).pawn(victim.id).is_none()
    );
    let (blow, now) = (blows.borrow()[0], lab.now());
    for person in [&killer, &victim] {
        lab.client_mut(person).received(Packet::Stream(ToClient::Killed(blow)), now);
    }
    lab.run(2 * TICK);
    assert_eq!(played(&lab, &killer), (vec![true], 1));
    assert_eq!(played(&lab, &victim), (vec![true], 1));
}

#[test]
fn after_half_a_second_it_dies_without_one_and_a_later_blow_is_not_played() {
    let (mut lab, killer, victim) = duel();
    let blows = withhold(&mut lab);
    kill(&mut lab, &killer, &victim);
    lab.run(22 * TICK);
    assert!(lab.scene(&killer).unit_of(victim.id).is_none());
    let (blow, now) = (blows.borrow()[0], lab.now());
    lab.client_mut(&killer).received(Packet::Stream(ToClient::Killed(blow)), now);
    lab.run(SECOND);
    assert_eq!(played(&lab, &killer), (vec![false], 0));
}

#[test]
fn the_blow_alone_starts_the_bodys_fall() {
    let (mut lab, killer, victim) = duel();
    meddle_down(&mut lab, |message, _| {
        if let ToClient::Snapshot(snapshot) = message {
            snapshot.objects.clear();
        }
        true
    });
    kill(&mut lab, &killer, &victim);
    lab.run(8 * TICK);
    let [body] = lab.scene(&killer).objects[..] else { panic!("no body") };
    assert!(matches!(body.kind, ObjectKind::Body { .. }) && body.body.position.z < -9.1);
}
