//! Entering and leaving a game, once the versions are known to match.

use netfmt::Wire;

use crate::{ContentHash, MAX_LOCAL_PLAYERS, MAX_NAME_BYTES, MachineId, PlayerId, Skin};

/// A machine asks for a place for each of its players.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct JoinRequest {
    /// Of the weapon and unit definitions, which prediction depends on.
    pub content: ContentHash,
    #[wire(max = MAX_LOCAL_PLAYERS)]
    pub players: Vec<Profile>,
    /// Whether the machine trades pieces of maps with other players, who then learn its address.
    pub shares: bool,
}

/// What a player chooses about themselves.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    #[wire(max = MAX_NAME_BYTES)]
    pub name: String,
    pub skin: Skin,
}

/// The host has taken a machine in.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct Welcome {
    #[wire(max = MAX_NAME_BYTES)]
    pub host_name: String,
    pub machine: MachineId,
    /// In the order of the request.
    #[wire(max = MAX_LOCAL_PLAYERS)]
    pub players: Vec<PlayerId>,
}

/// Why the host has not.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinRefusal {
    Full { free_places: u8 },
    DifferentContent,
    NoPlayers,
    BadName,
}

/// Why a machine's time in the game ends.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Farewell {
    Quit,
    TimedOut,
    HostClosing,
    /// The client lacks the map, or has another by that name.
    MissingMap,
    /// It sent what no honest build sends, or too much of it.
    Misbehaved,
}
