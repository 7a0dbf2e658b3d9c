//! Sources that lie, stall, leave or cannot be reached, and players who would rather not share.

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

use redoubt_netcode::Parting;
use redoubt_nettest::share::Trial;
use redoubt_protocol::{
    Farewell, MAX_ASKED, Parcel, Part, PieceId, ToClient, ToHost, ToPeer, Token,
};
use redoubt_share::Trouble;

use crate::support::*;

/// A round with one machine in it that has the map, and one that has just dialled and has not.
fn holder_and_joiner() -> (Trial, usize, usize) {
    let mut trial = round();
    let holder = trial.join(true);
    enters(&mut trial, holder, 1);
    let joiner = trial.join(false);
    (trial, holder, joiner)
}

fn sources(trial: &Trial, machine: usize) -> usize {
    client(&trial.session, machine).unwrap().swarm().progress().unwrap().sources
}

/// Spoils the twentieth piece that it is given.
fn spoiler() -> impl FnMut(&mut Parcel) {
    let mut count = 0;
    move |parcel| {
        if let Parcel::Piece(bytes) = parcel {
            count += 1;
            bytes[0] ^= u8::from(count == 20);
        }
    }
}

fn spoil_one_from_the_host(trial: &mut Trial) {
    let mut spoil = spoiler();
    meddle_down(trial, move |_, message| {
        if let ToClient::Parcel { parcel, .. } = message {
            spoil(parcel);
        }
        true
    });
}

#[test]
fn a_bad_piece_is_fetched_again_and_the_player_who_sent_it_is_dropped_as_a_source() {
    let ((mut trial, holder, joiner), mut spoil) = (holder_and_joiner(), spoiler());
    meddle_across(&mut trial, move |_, message| {
        if let ToPeer::Parcel(parcel) = message {
            spoil(parcel);
        }
        true
    });
    gets_halfway(&mut trial, joiner);
    assert_eq!(sources(&trial, joiner), 1);
    enters(&mut trial, joiner, 10);
    assert!((0.07..0.12).contains(&to_peers(&trial, holder)));
}

#[test]
fn a_host_that_sends_a_bad_piece_is_dropped_as_a_source_too() {
    let (mut trial, _, joiner) = holder_and_joiner();
    spoil_one_from_the_host(&mut trial);
    enters(&mut trial, joiner, 15);
    assert!(from_host(&trial, joiner) < 0.2);

    let mut trial = round();
    spoil_one_from_the_host(&mut trial);
    let alone = trial.join(false);
    trial.session.run(3 * SECOND);
    assert!(matches!(parting(&trial, alone), Some(Parting::NoDownload(_, Trouble::BadPiece))));
}

#[test]
fn the_host_serves_what_a_peer_promises_and_never_sends() {
    let (mut trial, _, joiner) = holder_and_joiner();
    meddle_across(&mut trial, |_, it| !matches!(it, ToPeer::Parcel(_)));
    enters(&mut trial, joiner, 11);
}

#[test]
fn the_host_serves_what_a_peer_that_leaves_was_sending() {
    let (mut trial, holder, joiner) = holder_and_joiner();
    gets_halfway(&mut trial, joiner);
    assert_eq!(sources(&trial, joiner), 2);
    trial.session.machines[holder].client.as_mut().unwrap().leave();
    enters(&mut trial, joiner, 6);
}

#[test]
fn the_host_serves_a_machine_that_cannot_reach_its_peers() {
    let (mut trial, holder, joiner) = holder_and_joiner();
    meddle_down(&mut trial, |_, message| {
        if let ToClient::Introduce { introduction, .. } = message {
            introduction.show = Token([0; 16]);
        }
        true
    });
    enters(&mut trial, joiner, 11);
    assert_eq!(to_peers(&trial, holder), 0.0);
}

#[test]
fn a_player_with_sharing_off_downloads_from_the_host_and_is_introduced_to_nobody() {
    let (mut trial, introduced) = (round(), Rc::new(RefCell::new(Vec::new())));
    let seen = introduced.clone();
    meddle_down(&mut trial, move |machine, message| {
        seen.borrow_mut().extend(matches!(message, ToClient::Introduce { .. }).then_some(machine));
        true
    });
    let [private_holder, private_joiner, holder, joiner] =
        [true, false, true, false].map(|has_map| trial.join(has_map));
    for machine in [private_holder, private_joiner] {
        trial.session.machines[machine].outlet.shares = false;
    }
    enters(&mut trial, private_joiner, 30);
    enters(&mut trial, joiner, 1);
    assert_eq!(*introduced.borrow(), [holder, joiner]);
    assert_eq!(to_peers(&trial, private_holder) + to_peers(&trial, private_joiner), 0.0);
    assert!(from_host(&trial, private_joiner) > 1.0 && to_peers(&trial, holder) > 0.5);
}

#[test]
fn turning_sharing_off_stops_an_upload_at_once_and_on_again_allows_the_next() {
    let (mut trial, holder, joiner) = holder_and_joiner();
    gets_halfway(&mut trial, joiner);
    trial.session.machines[holder].outlet.shares = false;
    let sent = to_peers(&trial, holder);
    enters(&mut trial, joiner, 6);
    assert_eq!(to_peers(&trial, holder), sent);
    trial.session.machines[holder].outlet.shares = true;
    let next = trial.join(false);
    enters(&mut trial, next, 10);
    assert!(to_peers(&trial, holder) > sent);
}

#[test]
fn a_copy_with_other_comments_is_played_on_and_not_served() {
    let mut trial = round();
    let path = trial.folder.path().join("yard.toml");
    fs::write(&path, format!("# Mine.\n{}", fs::read_to_string(&path).unwrap())).unwrap();
    let (holder, joiner) = (trial.join(true), trial.join(false));
    enters(&mut trial, holder, 1);
    enters(&mut trial, joiner, 11);
    assert_eq!((from_host(&trial, holder), to_peers(&trial, holder)), (0.0, 0.0));
}

#[test]
fn a_download_resumes_after_a_restart() {
    let mut trial = round();
    let first = trial.join(false);
    gets_halfway(&mut trial, first);
    trial.session.machines[first].client.as_mut().unwrap().leave();
    trial.session.run(SECOND);
    fs::rename(trial.store_of(first), trial.store_of(first + 1)).unwrap();
    let second = trial.join(false);
    enters(&mut trial, second, 6);
    assert!((0.45..0.52).contains(&from_host(&trial, second)));
}

#[test]
fn a_machine_that_asks_for_too_much_or_for_what_is_not_there_is_sent_away() {
    let first = Part::Piece(PieceId(0));
    for parts in [vec![Part::Piece(PieceId(9999))], vec![Part::Hashes(9)], vec![first; MAX_ASKED]] {
        let mut trial = round();
        let joiner = trial.join(false);
        gets_halfway(&mut trial, joiner);
        meddle_up(&mut trial, move |_, message| {
            if let ToHost::Request(request) = message {
                request.parts.clone_from(&parts);
            }
            true
        });
        trial.session.run(SECOND);
        assert_eq!(leavings(&trial), [Farewell::Misbehaved]);
    }
}

#[test]
fn a_peer_that_names_a_piece_which_is_not_there_is_dropped() {
    for (liar, lie) in [(0, ToPeer::Have(vec![PieceId(9999)])), (1, ToPeer::Chosen)] {
        let (mut trial, holder, joiner) = holder_and_joiner();
        meddle_across(&mut trial, move |machine, message| {
            if machine == liar {
                *message = lie.clone();
            }
            true
        });
        enters(&mut trial, joiner, 11);
        assert_eq!(to_peers(&trial, holder), 0.0);
    }
}
