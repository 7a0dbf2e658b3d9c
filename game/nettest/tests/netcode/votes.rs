//! Votes to kick.

use std::time::Duration;

use redoubt_netcode::{Client, ClientEvent, HostOptions, Parting, TICK, VoteRules};
use redoubt_protocol::{
    Ballot, Bar, Packet, PlayerId, Tally, ToHost, VoteId, VoteRefusal, VoteState,
};
use redoubt_world::Rules;

use crate::crowd::Crowd;
use crate::lab::SECOND;

const RULES: VoteRules = VoteRules {
    allowed: true,
    played_to_start: Duration::ZERO,
    played_to_vote: Duration::ZERO,
    starter_cooldown: Duration::from_secs(40),
    target_cooldown: Duration::from_secs(20),
    kept_out: Duration::from_secs(60),
};

fn hosting(votes: VoteRules) -> Crowd {
    Crowd::new(HostOptions { votes, ..HostOptions::default() }, Rules::default())
}

impl Crowd {
    /// Returns the host's refusal, if there is one.
    fn call(&mut self, starter: usize, target: usize) -> Option<VoteRefusal> {
        self.call_on(starter, self.id(target))
    }

    fn call_on(&mut self, starter: usize, target: PlayerId) -> Option<VoteRefusal> {
        self.members[starter].events.clear();
        self.act(starter, |it| it.call_vote(target));
        self.members[starter].events.iter().find_map(|it| match it {
            ClientEvent::VoteRefused(refusal) => Some(*refusal),
            _ => None,
        })
    }

    fn vote(&mut self, voters: &[usize], yes: bool) {
        voters.iter().for_each(|&it| self.act(it, |it| it.vote(yes)));
    }

    /// The last that a member has seen.
    fn tally(&self, member: usize) -> Tally {
        let member = &self.members[member];
        let mut past = member.events.iter().filter_map(|it| match it {
            ClientEvent::Vote(tally) => Some(tally),
            _ => None,
        });
        member.client.game().vote.as_ref().or(past.next_back()).unwrap().clone()
    }

    /// For, against and needed.
    fn count(&self) -> [u8; 3] {
        let Tally { yes, no, needed, .. } = self.tally(0);
        [yes, no, needed]
    }
}

#[test]
fn a_vote_needs_more_than_half_of_everyone_with_the_target_counted() {
    for (people, needed) in [(3, 2), (4, 3), (5, 3), (6, 4), (9, 5)] {
        let (mut crowd, target) = (hosting(RULES).with(people), people - 1);
        assert_eq!(crowd.call(0, target), None);
        for voter in 1..needed {
            assert!(crowd.is_in(target), "{voter} of {people}");
            assert_eq!(crowd.count(), [voter as u8, 0, needed as u8]);
            crowd.vote(&[voter], true);
        }
        assert_eq!(crowd.parting(target), Some(&Parting::Barred(Bar::VotedOut { seconds: 60 })));
        assert_eq!(crowd.host.players().count(), people - 1);
    }
}

#[test]
fn nobody_puts_another_out_alone_and_bots_do_not_count() {
    let mut crowd = hosting(RULES).with(1);
    crowd.host.fill_to(10);
    let housemate = crowd.join("192.0.2.0", Some(9));
    crowd.call(0, housemate);
    assert_eq!(crowd.count(), [1, 0, 2]);
    crowd.run(31 * SECOND);
    assert!(crowd.is_in(housemate) && crowd.tally(0).state == VoteState::Failed);
}

#[test]
fn everyone_sees_the_tally_and_its_end_even_one_who_came_late() {
    let mut crowd = hosting(RULES).with(4);
    crowd.call(0, 3);
    crowd.vote(&[3], false);
    crowd.run(10 * SECOND);
    let mut crowd = crowd.with(1);
    let [awaited, cast] = [Ballot::Awaited, Ballot::Cast { yes: true }];
    for (member, ballot) in
        [cast, awaited, awaited, Ballot::Cast { yes: false }, awaited].into_iter().enumerate()
    {
        let state = VoteState::Open { seconds_left: 20 };
        let (starter_name, target_name) = ("P0".to_owned(), "P3".to_owned());
        let expected = Tally {
            vote: VoteId(1),
            state,
            target: crowd.id(3),
            target_name,
            starter_name,
            yes: 1,
            no: 1,
            needed: 3,
            ballot,
        };
        assert_eq!(crowd.members[member].client.game().vote, Some(expected));
    }
    crowd.vote(&[1, 4], true);
    assert!((0..5).all(|it| crowd.tally(it).state == VoteState::Passed));
    assert!(
        matches!(crowd.members[2].events.last(), Some(ClientEvent::Expelled { player, .. }) if player.profile.name == "P3")
    );
}

#[test]
fn an_address_has_one_vote_however_it_is_written() {
    for [first, second] in [
        ["198.51.100.7", "198.51.100.7"],
        ["198.51.100.7", "::ffff:198.51.100.7"],
        ["2001:db8:0:1::1", "2001:db8:0:1:ffff::2"],
    ] {
        let mut crowd = hosting(RULES).with(4);
        let pair = [crowd.join(first, Some(50)), crowd.join(second, Some(51))];
        crowd.call(0, 3);
        crowd.vote(&pair, true);
        assert_eq!(crowd.count(), [2, 0, 3], "{second}");
        assert_eq!(crowd.tally(pair[1]).ballot, Ballot::Cast { yes: true });
    }
}

#[test]
fn neighbours_on_a_local_ipv6_network_each_have_a_vote() {
    let mut crowd = hosting(RULES);
    for address in ["fe80::1", "fe80::2", "fd00::1", "fd00::2"] {
        crowd.join(address, None);
    }
    crowd.call(0, 3);
    crowd.vote(&[1], true);
    assert_eq!(crowd.count(), [2, 0, 3]);
}

#[test]
fn equal_hardware_ids_merge_votes_and_never_lower_the_number_needed() {
    let mut crowd = hosting(RULES).with(2);
    let tunnels = [1, 2, 3].map(|it| crowd.join(&format!("203.0.113.{it}"), Some(0)));
    crowd.call(0, 1);
    crowd.vote(&tunnels, true);
    assert_eq!(crowd.count(), [1, 0, 3]);
    assert!(crowd.is_in(1));
}

#[test]
fn a_ballot_counts_once_and_only_on_its_voters_stream_for_the_open_vote() {
    let mut crowd = hosting(RULES).with(7);
    let call = ToHost::CallVote { starter: crowd.id(0), target: crowd.id(6) };
    crowd.forge(0, &Packet::Datagram(vec![call.clone()]));
    crowd.forge(1, &Packet::Stream(call));
    crowd.run(SECOND);
    assert_eq!(crowd.members[0].client.game().vote, None);

    crowd.call(0, 6);
    crowd.forge(1, &Packet::Datagram(vec![ToHost::Vote { vote: VoteId(1), yes: true }]));
    crowd.forge(2, &Packet::Stream(ToHost::Vote { vote: VoteId(0), yes: true }));
    crowd.vote(&[0, 3, 3], true);
    crowd.vote(&[3], false);
    assert_eq!(crowd.count(), [2, 0, 4]);
}

#[test]
fn the_ballot_of_one_who_leaves_goes_with_them() {
    let mut crowd = hosting(RULES).with(6);
    crowd.call(0, 5);
    crowd.vote(&[1, 2], true);
    crowd.act(2, Client::leave);
    assert_eq!(crowd.count(), [2, 0, 3]);
}

#[test]
fn starting_and_voting_each_need_their_time_played_and_the_lobby_is_not_play() {
    let rules = VoteRules { played_to_start: 10 * SECOND, played_to_vote: 5 * SECOND, ..RULES };
    let mut crowd = hosting(rules).with(4);
    crowd.run(12 * SECOND);
    assert_eq!(crowd.call(0, 3), Some(VoteRefusal::TooNew { seconds: 10 }));
    let mut crowd = crowd.playing();
    crowd.run(6 * SECOND);
    assert_eq!(crowd.call(0, 3), Some(VoteRefusal::TooNew { seconds: 4 }));
    crowd.run(4 * SECOND);
    let mut crowd = crowd.with(1);
    assert_eq!(crowd.call(0, 3), None);
    crowd.vote(&[4], true);
    assert_eq!((crowd.count(), crowd.tally(4).ballot), ([1, 0, 3], Ballot::TooNew));
    crowd.run(5 * SECOND);
    assert_eq!(crowd.tally(4).ballot, Ballot::Awaited);
    crowd.vote(&[4], true);
    assert_eq!(crowd.count(), [2, 0, 3]);
}

#[test]
fn time_played_outlasts_a_connection_and_is_not_lent_to_a_second() {
    let mut crowd = hosting(VoteRules { played_to_start: 5 * SECOND, ..RULES }).with(3).playing();
    crowd.run(5 * SECOND);
    crowd.act(0, Client::leave);
    let [back, twin] = [(); 2].map(|()| crowd.join("192.0.2.0", Some(0)));
    assert!(matches!(crowd.call(twin, 2), Some(VoteRefusal::TooNew { .. })));
    assert_eq!(crowd.call(back, 2), None);
}

#[test]
fn there_is_one_vote_at_a_time_and_a_failed_one_cools_its_starter_and_its_target() {
    let mut crowd = hosting(RULES).with(4);
    crowd.call(0, 3);
    assert_eq!(crowd.call(1, 2), Some(VoteRefusal::InProgress));
    crowd.vote(&[3, 2], false);
    assert_eq!(crowd.tally(1).state, VoteState::Failed);
    assert_eq!(crowd.call(1, 3), Some(VoteRefusal::TargetCoolsDown { seconds: 20 }));

    crowd.act(0, Client::leave);
    let back = crowd.join("192.0.2.0", None);
    assert_eq!(crowd.call(back, 2), Some(VoteRefusal::StarterCoolsDown { seconds: 40 }));
    crowd.run(20 * SECOND);
    assert!(crowd.call(back, 3).is_some());
    crowd.run(20 * SECOND);
    assert_eq!(crowd.call(back, 3), None);
}

#[test]
fn one_who_is_voted_out_stays_out_for_the_time_set_by_address_and_by_computer() {
    let mut crowd = hosting(RULES).with(3);
    crowd.call(0, 2);
    crowd.vote(&[1], true);
    crowd.run(30 * SECOND);
    for (address, hardware) in [("192.0.2.2", None), ("203.0.113.1", Some(2))] {
        let again = crowd.join(address, hardware);
        assert_eq!(crowd.parting(again), Some(&Parting::Barred(Bar::VotedOut { seconds: 30 })));
    }
    crowd.run(30 * SECOND);
    let again = crowd.join("192.0.2.2", Some(2));
    assert!(crowd.is_in(again));
    assert_eq!(crowd.call(0, 1), None, "a vote that passes cools nobody");
}

#[test]
fn leaving_and_coming_back_dodges_no_vote_and_a_housemate_stays() {
    let mut crowd = hosting(RULES).with(4);
    let housemate = crowd.join("192.0.2.3", Some(9));
    crowd.call(0, 3);
    crowd.act(3, Client::leave);
    let back = crowd.join("203.0.113.1", Some(3));
    crowd.vote(&[1, 2], true);
    assert!(matches!(crowd.parting(back), Some(Parting::Barred(_))));
    assert!(crowd.is_in(housemate));
}

#[test]
fn no_vote_starts_against_oneself_a_bot_the_host_or_nobody() {
    let options =
        HostOptions { votes: RULES, has_own_player: true, fill_to: 3, ..HostOptions::default() };
    let mut crowd = Crowd::new(options, Rules::default()).with(1);
    let host = crowd.join("127.0.0.1", None);
    crowd.run(TICK);
    let bot = crowd.host.players().find(|it| it.machine.is_none()).unwrap().id;
    assert_eq!(crowd.call(0, 0), Some(VoteRefusal::OwnMachine));
    assert_eq!(crowd.call(0, host), Some(VoteRefusal::HostsPlayer));
    assert_eq!(crowd.call_on(0, bot), Some(VoteRefusal::Bot));
    assert_eq!(crowd.call_on(0, PlayerId(99)), Some(VoteRefusal::NoSuchPlayer));
    assert_eq!(
        hosting(VoteRules { allowed: false, ..RULES }).with(3).call(0, 1),
        Some(VoteRefusal::Off)
    );
}
