//! The game's settings, who is in it, and how they stand.

use netfmt::Wire;

use crate::{ContentHash, Grenades, MAX_NAME_BYTES, MachineId, PlayerId, Profile};

/// What the next or current round is.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct GameSettings {
    pub map: MapRef,
    pub mode: GameMode,
    #[wire(varint)]
    pub score_limit: u16,
    #[wire(varint)]
    pub time_limit_seconds: Option<u16>,
    pub starting_grenades: Grenades,
    pub vehicles: VehicleSet,
    /// Whether teammates can harm each other.
    pub friendly_fire: bool,
    /// It counts only in co-op.
    pub difficulty: Difficulty,
}

/// A map by name, with the hash that tells whether a client's copy is the host's.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct MapRef {
    #[wire(max = MAX_NAME_BYTES)]
    pub name: String,
    pub hash: ContentHash,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameMode {
    FreeForAll,
    TeamDeathmatch,
    /// All play a campaign level together.
    Coop,
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
    Merciless,
}

/// Which of the map's vehicles are placed.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum VehicleSet {
    None,
    Light,
    All,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Team {
    Red,
    Blue,
}

impl Team {
    pub const BOTH: [Team; 2] = [Team::Red, Team::Blue];

    /// Its place in an array that has an entry for each team.
    #[netfmt::agreed]
    pub fn index(self) -> usize {
        self as usize
    }
}

/// One line of the roster.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    /// None for a player that the host runs itself.
    pub machine: Option<MachineId>,
    pub profile: Profile,
    pub team: Option<Team>,
    pub ready: bool,
}

/// One line of the scoreboard.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub player: PlayerId,
    /// Suicides and betrayals can take it below zero.
    #[wire(varint)]
    pub points: i32,
    #[wire(varint)]
    pub kills: u16,
    #[wire(varint)]
    pub deaths: u16,
    #[wire(varint)]
    pub ping_ms: u16,
}

/// Who won a round.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Player(PlayerId),
    Team(Team),
    Draw,
}
