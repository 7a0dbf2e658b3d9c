//! Every message, by direction. A datagram or a stream is any number of them, one after another.

use netfmt::Wire;

use crate::{
    Acknowledgement, BreakableId, Correction, Damage, Farewell, GameSettings, HitReport, InputRun,
    Inventory, JoinRefusal, JoinRequest, KillingBlow, MAX_BATCH, MAX_BREAKABLES, MAX_PLAYERS,
    Outcome, Player, PlayerId, Score, Snapshot, Team, Tick, Welcome,
};

/// What a client sends. Each goes on the reliable stream unless it says otherwise.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(messages)]
pub enum ToHost {
    #[wire(kind = 1)]
    Join(JoinRequest),
    #[wire(kind = 2)]
    Leave(Farewell),
    /// A player's wishes in the lobby.
    #[wire(kind = 3)]
    Choose { player: PlayerId, team: Option<Team>, ready: bool },
    /// The machine has loaded the map of this round, and its players can spawn.
    #[wire(kind = 4)]
    Loaded { round: u16 },
    /// In a datagram.
    #[wire(kind = 5)]
    Inputs(InputRun),
    /// In a datagram.
    #[wire(kind = 6)]
    Acknowledge(Acknowledgement),
    #[wire(kind = 7)]
    Hits(#[wire(max = MAX_BATCH)] Vec<HitReport>),
}

/// What the host sends. Each goes on the reliable stream unless it says otherwise.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(messages)]
pub enum ToClient {
    #[wire(kind = 1)]
    Welcome(Welcome),
    #[wire(kind = 2)]
    JoinRefused(JoinRefusal),
    #[wire(kind = 3)]
    Goodbye(Farewell),
    #[wire(kind = 4)]
    Settings(GameSettings),
    /// Players who are new to the client, or have changed.
    #[wire(kind = 5)]
    Players(#[wire(max = MAX_PLAYERS)] Vec<Player>),
    #[wire(kind = 6)]
    PlayerLeft { player: PlayerId, reason: Farewell },
    /// Load the map of the latest settings. For a late joiner, `tick` is past zero.
    #[wire(kind = 7)]
    RoundStarted { round: u16, tick: Tick },
    #[wire(kind = 8)]
    RoundEnded(Outcome),
    /// The lines that have changed, and the totals of red and blue in a team game.
    #[wire(kind = 9)]
    Scores {
        #[wire(max = MAX_PLAYERS)]
        players: Vec<Score>,
        #[wire(varint)]
        teams: Option<[i32; 2]>,
    },
    /// In a datagram.
    #[wire(kind = 10)]
    Snapshot(Snapshot),
    /// In a datagram.
    #[wire(kind = 11)]
    Correction(Correction),
    #[wire(kind = 12)]
    Inventory(Inventory),
    /// In a datagram.
    #[wire(kind = 13)]
    Damage {
        tick: Tick,
        #[wire(max = MAX_BATCH)]
        dealt: Vec<Damage>,
    },
    /// In a datagram, and again on the stream.
    #[wire(kind = 14)]
    Killed(KillingBlow),
    /// What has just broken or, for a late joiner, all that has.
    #[wire(kind = 15)]
    Broken(#[wire(max = MAX_BREAKABLES)] Vec<BreakableId>),
}
