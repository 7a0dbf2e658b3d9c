//! Votes to kick, and keeping a machine out of the game.

use std::fmt;

use netfmt::Wire;

use crate::{MAX_NAME_BYTES, PlayerId};

/// A keyed hash of the id that a computer's system gives it. A machine can send any that it likes,
/// so a host may hold one against whoever sends it, and never in anyone's favour.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HardwareId(pub [u8; 16]);

/// Counts a host's votes, so that a late ballot is not taken for the next one. It wraps.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VoteId(pub u8);

/// How a vote stands.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub vote: VoteId,
    pub state: VoteState,
    pub target: PlayerId,
    /// By name, since a vote goes on when either has left.
    #[wire(max = MAX_NAME_BYTES)]
    pub target_name: String,
    #[wire(max = MAX_NAME_BYTES)]
    pub starter_name: String,
    pub yes: u8,
    pub no: u8,
    pub needed: u8,
    /// Of the machine that it is sent to.
    pub ballot: Ballot,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoteState {
    Open { seconds_left: u8 },
    Passed,
    Failed,
}

/// A machine's part in a vote.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ballot {
    Awaited,
    /// By this machine, or by another at its address.
    Cast {
        yes: bool,
    },
    /// It has not played here for long enough.
    TooNew,
}

/// Why the host starts no vote. Each wait is how long it will go on refusing for that reason.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoteRefusal {
    Off,
    InProgress,
    NoSuchPlayer,
    Bot,
    OwnMachine,
    HostsPlayer,
    TooNew { seconds: u32 },
    StarterCoolsDown { seconds: u32 },
    TargetCoolsDown { seconds: u32 },
}

/// Why the host puts a machine out, or keeps it out.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    Kicked,
    VotedOut { seconds: u32 },
    Banned,
}

/// A wait in words, rounded up.
struct Wait(u32);

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            0..=1 => write!(f, "a second"),
            seconds @ 2..=90 => write!(f, "{seconds} seconds"),
            seconds @ 91..=7200 => write!(f, "{} minutes", seconds.div_ceil(60)),
            seconds => write!(f, "{} hours", seconds.div_ceil(3600)),
        }
    }
}

impl fmt::Display for VoteRefusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            VoteRefusal::Off => write!(f, "This host does not allow votes."),
            VoteRefusal::InProgress => write!(f, "A vote is already under way."),
            VoteRefusal::NoSuchPlayer => write!(f, "That player has left."),
            VoteRefusal::Bot => write!(f, "A bot cannot be voted out."),
            VoteRefusal::OwnMachine => write!(f, "You cannot start a vote against yourself."),
            VoteRefusal::HostsPlayer => write!(f, "The host cannot be voted out."),
            VoteRefusal::TooNew { seconds } => {
                write!(f, "Play here for another {} before you start a vote.", Wait(seconds.max(2)))
            }
            VoteRefusal::StarterCoolsDown { seconds } => {
                write!(f, "Your last vote failed. You can start another in {}.", Wait(seconds))
            }
            VoteRefusal::TargetCoolsDown { seconds } => {
                write!(f, "A vote against them failed. Another can start in {}.", Wait(seconds))
            }
        }
    }
}

/// As the one who is barred reads it.
impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Bar::Kicked => write!(f, "The host has kicked you from the game."),
            Bar::VotedOut { seconds } => {
                write!(f, "The players have voted you out. You can come back in {}.", Wait(seconds))
            }
            Bar::Banned => write!(f, "You are banned from this host."),
        }
    }
}
