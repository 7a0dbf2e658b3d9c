//! What a client tells whoever runs it.

use std::fmt;

use redoubt_protocol::{
    Bar, Farewell, JoinRefusal, KillingBlow, MapRef, Outcome, Player, PlayerId, Tally, Voice,
    VoteRefusal,
};
use redoubt_share::Trouble;
use redoubt_world::Cue;

#[derive(Clone, Debug, PartialEq)]
pub enum ClientEvent {
    Joined,
    /// Someone else has come, after this machine did.
    PlayerJoined(Player),
    PlayerLeft {
        player: Player,
        reason: Farewell,
    },
    /// In place of [`ClientEvent::PlayerLeft`].
    Expelled {
        player: Player,
        bar: Bar,
    },
    /// When it opens, and when it has passed or failed. [`crate::Game::vote`] has it in between.
    Vote(Tally),
    VoteRefused(VoteRefusal),
    Voice(Voice),
    /// Answer with [`crate::Client::load`], or with [`crate::Client::lack_map`]. In co-op it comes
    /// again for each zone and each return to a checkpoint. A custom map comes from
    /// [`crate::Client::swarm`], in its own time.
    LoadMap(MapRef),
    /// The machine's players are in the round, and will spawn.
    Entered,
    /// One of them has spawned or come out of a teleporter. Turn their view to this.
    Turned {
        player: PlayerId,
        yaw: f32,
    },
    Cue(Cue),
    /// For the kill message. It comes once for each blow, even if the victim was never in sight.
    Kill(KillingBlow),
    /// The host has kept the game as it is now, to go back to.
    Checkpoint,
    RoundEnded(Outcome),
    /// The last event. Send what output is left, and close the connection.
    Parted(Parting),
}

/// Why a client is no longer in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Parting {
    Left,
    Refused(JoinRefusal),
    SentAway(Farewell),
    Barred(Bar),
    HostSilent,
    /// The name of the map.
    MissingMap(String),
    DifferentMap(String),
    NoDownload(String, Trouble),
}

impl fmt::Display for Parting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Parting::Left => write!(f, "You left the game."),
            Parting::Refused(JoinRefusal::Full { free_places: 0 }) => {
                write!(f, "The game is full.")
            }
            Parting::Refused(JoinRefusal::Full { free_places }) => {
                write!(f, "The game has room for only {free_places} more.")
            }
            Parting::Refused(JoinRefusal::DifferentContent) => {
                write!(
                    f,
                    "The host's weapons and vehicles differ from yours. Both need the same release."
                )
            }
            Parting::Refused(JoinRefusal::NoPlayers) => write!(f, "No player asked to join."),
            Parting::Refused(JoinRefusal::BadName) => {
                write!(
                    f,
                    "The host did not accept your name. It needs visible letters, and no control characters."
                )
            }
            Parting::SentAway(Farewell::HostClosing) => write!(f, "The host has closed the game."),
            Parting::SentAway(Farewell::TimedOut) => {
                write!(f, "The host heard nothing from you for too long. Check your connection.")
            }
            Parting::SentAway(Farewell::Misbehaved) => {
                write!(
                    f,
                    "The host could not accept what your game sent, and closed the connection."
                )
            }
            Parting::SentAway(Farewell::Quit | Farewell::MissingMap) => {
                write!(f, "The host has taken you out of the game.")
            }
            Parting::Barred(bar) => bar.fmt(f),
            Parting::HostSilent => write!(f, "The host has stopped answering."),
            Parting::MissingMap(name) => {
                write!(f, "The host plays the map \"{name}\", which you do not have.")
            }
            Parting::NoDownload(name, trouble) => {
                write!(f, "You do not have the map \"{name}\" as the host plays it. {trouble}")
            }
            Parting::DifferentMap(name) => {
                write!(f, "Your copy of the map \"{name}\" differs from the host's.")
            }
        }
    }
}
