//! The count of one vote to kick.

use std::collections::BTreeSet;
use std::time::Duration;

use redoubt_protocol::{Ballot, ConnectionId, PlayerId, Tally, VoteId, VoteState};

use super::identity::{Identity, seconds_short};
use crate::host::machines::Machines;

/// Nobody can put another out alone.
const LEAST_NEEDED: usize = 2;

/// The starter or the target, who may leave before the end.
pub(super) struct Party {
    pub(super) connection: ConnectionId,
    pub(super) identity: Identity,
    pub(super) player: PlayerId,
    pub(super) name: String,
}

pub(super) struct Poll {
    pub(super) id: VoteId,
    pub(super) starter: Party,
    pub(super) target: Party,
    pub(super) closes_at: Duration,
    /// At most one for each address, in the order that they came.
    pub(super) ballots: Vec<(Identity, bool)>,
}

impl Poll {
    pub(super) fn ballot_of(&self, voter: Identity) -> Option<bool> {
        self.ballots.iter().find(|it| it.0.address == voter.address).map(|it| it.1)
    }

    /// The first from an address stands.
    pub(super) fn cast(&mut self, voter: Identity, yes: bool) {
        if self.ballot_of(voter).is_none() {
            self.ballots.push((voter, yes));
        }
    }

    /// Its `ballot` is for the caller to fill in.
    pub(super) fn tally(&self, machines: &Machines, now: Duration) -> Tally {
        // Addresses alone make up everyone, so that no claim of a hardware id lowers the number needed.
        let present = machines.joined().map(|it| it.1.identity.address);
        let everyone: BTreeSet<_> = present.chain([self.target.identity.address]).collect();
        let needed = (everyone.len() / 2 + 1).max(LEAST_NEEDED);

        let ballots = self.ballots.iter().filter(|it| everyone.contains(&it.0.address));
        let mut computers = BTreeSet::new();
        let counted =
            ballots.clone().filter(|it| it.0.hardware.is_none_or(|id| computers.insert(id)));
        let (yes, no): (Vec<&(Identity, bool)>, Vec<_>) = counted.partition(|it| it.1);
        let (yes, no, undecided) = (yes.len(), no.len(), everyone.len() - ballots.count());

        let state = match seconds_short(now, self.closes_at) {
            _ if yes >= needed => VoteState::Passed,
            Some(seconds) if no == 0 || yes + undecided >= needed => {
                VoteState::Open { seconds_left: seconds as u8 }
            }
            _ => VoteState::Failed,
        };
        Tally {
            vote: self.id,
            state,
            target: self.target.player,
            target_name: self.target.name.clone(),
            starter_name: self.starter.name.clone(),
            yes: yes as u8,
            no: no as u8,
            needed: needed as u8,
            ballot: Ballot::Awaited,
        }
    }
}
