//! Votes to kick: who may start one and take part, telling everyone the tally, and what follows.

use std::collections::BTreeMap;
use std::time::Duration;

use redoubt_protocol::{
    Ballot, Bar, ConnectionId, PlayerId, Tally, ToClient, VoteId, VoteRefusal, VoteState,
};

use super::identity::{Waits, seconds_short};
use super::poll::{Party, Poll};
use crate::host::{Host, HostEvent, Immune};

/// Long enough to finish a fight first.
const VOTING_TIME: Duration = Duration::from_secs(30);

/// Time played is time in this host's rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoteRules {
    pub allowed: bool,
    pub played_to_start: Duration,
    pub played_to_vote: Duration,
    /// After a vote that failed, until its starter may start another.
    pub starter_cooldown: Duration,
    /// After a vote that failed, until another may name its target.
    pub target_cooldown: Duration,
    /// After a vote that passed.
    pub kept_out: Duration,
}

impl Default for VoteRules {
    fn default() -> VoteRules {
        VoteRules {
            allowed: true,
            played_to_start: Duration::from_mins(2),
            played_to_vote: Duration::from_mins(1),
            starter_cooldown: Duration::from_mins(5),
            target_cooldown: Duration::from_mins(2),
            kept_out: Duration::from_mins(30),
        }
    }
}

#[derive(Default)]
pub(crate) struct Votes {
    poll: Option<Poll>,
    last: VoteId,
    /// The tally that each machine has of the open vote.
    told: BTreeMap<ConnectionId, Tally>,
    starters: Waits,
    targets: Waits,
}

impl Host {
    pub(crate) fn call_vote(&mut self, from: ConnectionId, starter: PlayerId, target: PlayerId) {
        if !self.machines.all[&from].players.contains(&starter) {
            return;
        }
        match self.open_poll(from, starter, target) {
            Ok(poll) => {
                self.events.push(HostEvent::Vote(poll.tally(&self.machines, self.now)));
                (self.votes.last, self.votes.poll) = (poll.id, Some(poll));
            }
            Err(refusal) => self.machines.send(from, ToClient::VoteRefused(refusal)),
        }
    }

    fn open_poll(
        &self,
        from: ConnectionId,
        starter: PlayerId,
        target: PlayerId,
    ) -> Result<Poll, VoteRefusal> {
        let (rules, votes) = (&self.options.votes, &self.votes);
        if !rules.allowed {
            return Err(VoteRefusal::Off);
        } else if votes.poll.is_some() {
            return Err(VoteRefusal::InProgress);
        } else if self.machines.owner_of(target) == Some(from) {
            return Err(VoteRefusal::OwnMachine);
        }
        let against = self.expellable(target).map_err(|why| match why {
            Immune::NoSuchPlayer => VoteRefusal::NoSuchPlayer,
            Immune::Bot => VoteRefusal::Bot,
            Immune::HostsPlayer => VoteRefusal::HostsPlayer,
        })?;
        let [starter, target] = [(from, starter), (against, target)].map(|(connection, player)| {
            let identity = self.machines.all[&connection].identity;
            Party { connection, identity, player, name: self.roster.name_of(player) }
        });
        // To start a vote is to vote.
        let least_played = rules.played_to_start.max(rules.played_to_vote);
        if let Some(seconds) = seconds_short(self.machines.all[&from].played, least_played) {
            Err(VoteRefusal::TooNew { seconds })
        } else if let Some(seconds) = votes.starters.seconds_left(starter.identity, self.now) {
            Err(VoteRefusal::StarterCoolsDown { seconds })
        } else if let Some(seconds) = votes.targets.seconds_left(target.identity, self.now) {
            Err(VoteRefusal::TargetCoolsDown { seconds })
        } else {
            Ok(Poll {
                id: VoteId(votes.last.0.wrapping_add(1)),
                ballots: vec![(starter.identity, true)],
                closes_at: self.now + VOTING_TIME,
                starter,
                target,
            })
        }
    }

    pub(crate) fn take_ballot(&mut self, from: ConnectionId, vote: VoteId, yes: bool) {
        let machine = &self.machines.all[&from];
        if let Some(poll) = self.votes.poll.as_mut().filter(|it| it.id == vote)
            && machine.played >= self.options.votes.played_to_vote
        {
            poll.cast(machine.identity, yes);
        }
    }

    /// Counts afresh each tick, since anyone may have come or gone.
    pub(crate) fn run_vote(&mut self) {
        let Some(poll) = &self.votes.poll else { return };
        let tally = poll.tally(&self.machines, self.now);
        let mut told = BTreeMap::new();
        for (connection, machine) in self.machines.joined() {
            let ballot = match poll.ballot_of(machine.identity) {
                Some(yes) => Ballot::Cast { yes },
                None if machine.played < self.options.votes.played_to_vote => Ballot::TooNew,
                None => Ballot::Awaited,
            };
            told.insert(connection, Tally { ballot, ..tally.clone() });
        }
        for (to, tally) in told.iter().filter(|(to, it)| self.votes.told.get(to) != Some(it)) {
            self.machines.send(*to, ToClient::Tally(tally.clone()));
        }
        self.votes.told = told;
        if let Some(poll) =
            self.votes.poll.take_if(|_| !matches!(tally.state, VoteState::Open { .. }))
        {
            self.close_poll(&poll, tally);
        }
    }

    fn close_poll(&mut self, Poll { starter, target, closes_at, .. }: &Poll, tally: Tally) {
        let (rules, passed) = (self.options.votes, tally.state == VoteState::Passed);
        self.votes.told.clear();
        self.events.push(HostEvent::Vote(tally));
        if !passed {
            self.votes.starters.add(starter.identity, self.now, rules.starter_cooldown);
            return self.votes.targets.add(target.identity, self.now, rules.target_cooldown);
        }
        self.bars.voted_out.add(target.identity, self.now, rules.kept_out);
        // The target may have left and come back under another name while the vote was open. Others
        // who were at their address all along stay.
        let theirs = self.machines.joined().filter(|&(connection, machine)| {
            let came_since = machine.connected_at + VOTING_TIME >= *closes_at;
            connection == target.connection
                || (came_since && !machine.is_hosts && machine.identity.overlaps(target.identity))
        });
        let seconds = seconds_short(Duration::ZERO, rules.kept_out).unwrap_or(0);
        for connection in theirs.map(|it| it.0).collect::<Vec<_>>() {
            self.expel(connection, Bar::VotedOut { seconds });
        }
    }
}
