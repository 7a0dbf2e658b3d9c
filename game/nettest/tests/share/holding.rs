//! What the host does with a machine's players while it downloads, and after.

use redoubt_netcode::{Arena, HostEvent, Parting, Phase, RoundPlan, Sharing};
use redoubt_nettest::share::{Setup, Trial, write_yard};
use redoubt_protocol::{ConnectionId, Farewell, Packet, RoundId, ToClient, ToHost};
use redoubt_share::Trouble;

use crate::support::*;

fn entries(trial: &Trial) -> usize {
    trial.session.host_events.iter().filter(|it| matches!(it, HostEvent::Entered(_))).count()
}

fn get_ready(trial: &mut Trial, machine: usize) {
    let client = trial.session.machines[machine].client.as_mut().unwrap();
    client.choose(client.game().own[0], None, true);
}

#[test]
fn a_downloading_machine_is_held_out_even_if_it_says_it_has_loaded_and_enters_when_it_has() {
    let mut trial = round();
    let mut has_lied = false;
    meddle_up(&mut trial, move |_, message| {
        if matches!(message, ToHost::Headway(_)) && !std::mem::replace(&mut has_lied, true) {
            *message = ToHost::Loaded(RoundId(1));
        }
        true
    });
    let joiner = trial.join(false);
    gets_halfway(&mut trial, joiner);
    let player = trial.session.machines[joiner].players()[0];
    assert!(trial.session.host.download_of(player).is_some_and(|it| (0.3..0.6).contains(&it)));
    assert_eq!((entries(&trial), trial.session.host.world().unwrap().scene().units.len()), (0, 0));
    enters(&mut trial, joiner, 10);
    assert_eq!((entries(&trial), trial.session.host.download_of(player)), (1, None));
}

#[test]
fn a_machine_that_finishes_in_the_lobby_has_no_held_players_and_is_started_with_the_round() {
    let mut trial = lobby();
    let joiner = trial.join(false);
    trial.session.run(15 * SECOND);
    assert!(client(&trial.session, joiner).unwrap().swarm().map().is_some());
    trial.session.host.start();
    enters(&mut trial, joiner, 1);
}

#[test]
fn a_machine_that_finishes_after_the_round_is_over_waits_for_the_next() {
    let mut trial = round();
    let joiner = trial.join(false);
    gets_halfway(&mut trial, joiner);
    trial.session.host.world_mut().unwrap().end();
    trial.session.run(7 * SECOND);
    assert!(client(&trial.session, joiner).unwrap().swarm().map().is_some());
    trial.session.run(3 * SECOND);
    assert_eq!((entries(&trial), trial.session.host.start()), (0, true));
    enters(&mut trial, joiner, 1);
}

#[test]
fn the_lobby_does_not_wait_for_a_download() {
    let mut trial = lobby();
    let (holder, joiner) = (trial.join(true), trial.join(false));
    trial.session.machines[holder].outlet.shares = false;
    trial.session.run(SECOND);
    get_ready(&mut trial, holder);
    enters(&mut trial, holder, 4);
    assert_eq!(client(&trial.session, joiner).unwrap().game().phase, Phase::Loading);
    enters(&mut trial, joiner, 10);
}

#[test]
fn a_download_goes_on_through_new_rounds_on_the_same_map() {
    let mut trial = round();
    let joiner = trial.join(false);
    for _ in 0..3 {
        trial.session.run(2 * SECOND);
        trial.session.host.next_round();
        trial.session.host.start();
    }
    enters(&mut trial, joiner, 5);
    assert!(from_host(&trial, joiner) < 1.02);
}

#[test]
fn when_the_map_changes_the_new_one_is_fetched_and_the_old_one_resumes_when_it_is_back() {
    let mut trial = round();
    let first = trial.session.host.rotation()[0].clone();
    let path = write_yard(&trial.folder.path().join("other"), "lot", MIB / 8).unwrap();
    let second = RoundPlan { arena: Arena::read(&path).unwrap(), ..first.clone() };
    let joiners = [trial.join(false), trial.join(false)];
    gets_halfway(&mut trial, joiners[0]);
    for (plan, title, seconds) in [(second, "lot", 4), (first, "yard", 8)] {
        trial.session.host.set_rotation(plan, Vec::new());
        trial.session.host.start();
        trial.session.run(SECOND / 2);
        for joiner in joiners {
            enters(&mut trial, joiner, seconds);
            assert_eq!(client(&trial.session, joiner).unwrap().level().unwrap().map().title, title);
        }
    }
    assert_eq!(leavings(&trial), []);
}

#[test]
fn a_download_that_makes_headway_outlasts_the_limit_on_loading() {
    let sharing = Sharing { enabled: true, upload_kbit: 64 };
    let mut trial = trial_of(Setup { map_bytes: MIB, sharing, ..Setup::default() });
    trial.session.host.start();
    let joiner = trial.join(false);
    enters(&mut trial, joiner, 200);
    assert!(trial.session.now() > 130 * SECOND);
}

#[test]
fn a_machine_that_goes_silent_while_it_downloads_times_out() {
    let mut trial = round();
    let joiner = trial.join(false);
    gets_halfway(&mut trial, joiner);
    trial.session.meddler.up = Box::new(|_, _| false);
    trial.session.run(11 * SECOND);
    assert_eq!(leavings(&trial), [Farewell::TimedOut]);
}

#[test]
fn a_machine_that_makes_no_headway_times_out_however_often_it_asks_for_the_map() {
    let mut trial = round();
    let joiner = trial.join(false);
    trial.session.run(SECOND / 2);
    // From here the test speaks for it, since the client itself would give up first.
    trial.session.machines[joiner].client = None;
    let map = trial.session.arenas[0].map_ref().hash;
    for second in 0..62 {
        assert_eq!(leavings(&trial).is_empty(), second <= 59, "{second}");
        let want = ToHost::WantMap { attempt: Default::default(), map };
        let (from, now) = (ConnectionId(1), trial.session.now());
        trial.session.host.received(from, Packet::Stream(want), now);
        trial.session.run(SECOND);
    }
    assert_eq!(leavings(&trial), [Farewell::TimedOut]);
}

#[test]
fn a_machine_that_says_it_has_the_map_cannot_want_it_again_to_win_time() {
    let mut trial = round();
    let joiner = trial.join(false);
    trial.session.run(SECOND / 2);
    trial.session.machines[joiner].client = None;
    let (map, attempt) = (trial.session.arenas[0].map_ref().hash, Default::default());
    for _ in 0..122 {
        for word in
            [ToHost::WantMap { attempt, map }, ToHost::HaveMap { attempt, map, bundle: map }]
        {
            let now = trial.session.now();
            trial.session.host.received(ConnectionId(1), Packet::Stream(word), now);
        }
        trial.session.run(SECOND);
    }
    assert_eq!(leavings(&trial), [Farewell::TimedOut]);
}

#[test]
fn a_player_whose_download_stops_is_told_so() {
    let mut trial = round();
    let joiner = trial.join(false);
    gets_halfway(&mut trial, joiner);
    meddle_down(&mut trial, |_, it| !matches!(it, ToClient::Parcel { .. }));
    trial.session.run(50 * SECOND);
    let stalled = Parting::NoDownload("custom/yard".to_owned(), Trouble::Stalled);
    assert_eq!(
        (parting(&trial, joiner), leavings(&trial)),
        (Some(stalled), vec![Farewell::MissingMap])
    );
}

#[test]
fn a_host_with_sharing_off_lets_in_only_those_who_have_the_map() {
    let sharing = Sharing { enabled: false, ..Sharing::default() };
    let mut trial = trial_of(Setup { map_bytes: 0, sharing, ..Setup::default() });
    trial.session.host.start();
    let (holder, joiner) = (trial.join(true), trial.join(false));
    enters(&mut trial, holder, 1);
    trial.session.run(SECOND);
    let withheld = Parting::NoDownload("custom/yard".to_owned(), Trouble::Withheld);
    assert_eq!(parting(&trial, joiner), Some(withheld));
}
