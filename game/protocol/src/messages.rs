//! Every message, by direction. A datagram or a stream is any number of them, one after another.

use netfmt::Wire;

use crate::{
    Acknowledgement, Attempt, Bar, BreakableId, ContentHash, Correction, CutsceneId, Damage,
    DeviceId, DeviceState, Explosion, Farewell, GameSettings, Grant, Happening, HardwareId,
    Headway, HitReport, InputRun, Introduction, JoinRefusal, JoinRequest, KillingBlow, MAX_BATCH,
    MAX_BREAKABLES, MAX_DEVICES, MAX_PLAYERS, Outcome, Parcel, PartRequest, Player, PlayerId,
    RoundId, Score, Show, Snapshot, Tally, Team, Tick, Voice, VoiceFrame, VoiceKey, VoiceSettings,
    VoteId, VoteRefusal, Welcome, ZoneId,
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
    /// The machine has loaded the map of this round, and its players can enter.
    #[wire(kind = 4)]
    Loaded(RoundId),
    /// In a datagram.
    #[wire(kind = 5)]
    Inputs(InputRun),
    /// In a datagram.
    #[wire(kind = 6)]
    Acknowledge(Acknowledgement),
    #[wire(kind = 7)]
    Hits(#[wire(max = MAX_BATCH)] Vec<HitReport>),
    /// Opens a datagram: the rest of it is about this round, and void in any other.
    #[wire(kind = 8)]
    Round(RoundId),
    /// In a datagram: the answer to a [`ToClient::Ping`].
    #[wire(kind = 9)]
    Pong(u16),
    /// Before [`ToHost::Join`], or not at all.
    #[wire(kind = 10)]
    Identify(HardwareId),
    /// Starts a vote to kick, and is the first vote for it.
    #[wire(kind = 11)]
    CallVote { starter: PlayerId, target: PlayerId },
    #[wire(kind = 12)]
    Vote { vote: VoteId, yes: bool },
    /// Whether the machine wants voices. At first it does not.
    #[wire(kind = 13)]
    Listen(bool),
    /// In a datagram.
    #[wire(kind = 14)]
    Speak { key: VoiceKey, frame: VoiceFrame },
    #[wire(kind = 15)]
    Skip(CutsceneId),
    /// The teammate whose view the machine shows while it has no living player.
    #[wire(kind = 16)]
    Watch(Option<PlayerId>),
    /// The machine lacks the custom map of the latest settings. Its players wait outside the round.
    #[wire(kind = 20)]
    WantMap { attempt: Attempt, map: ContentHash },
    /// It has that map, in pieces whose hashes have the hash `bundle`.
    #[wire(kind = 21)]
    HaveMap { attempt: Attempt, map: ContentHash, bundle: ContentHash },
    #[wire(kind = 22)]
    Request(PartRequest),
    /// Each second of a download.
    #[wire(kind = 23)]
    Headway(Headway),
    /// A change of [`JoinRequest::shares`].
    #[wire(kind = 24)]
    Shares(bool),
}

/// What the host sends. Each goes on the reliable stream unless it says otherwise.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(messages, retired(12))]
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
    /// Load this zone of the map of the latest settings. In co-op, each switch of zone and each
    /// return to a checkpoint starts a round.
    #[wire(kind = 7)]
    RoundStarted { round: RoundId, zone: ZoneId },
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
    /// In a datagram.
    #[wire(kind = 13)]
    Effects {
        tick: Tick,
        #[wire(max = MAX_BATCH)]
        damage: Vec<Damage>,
        #[wire(max = MAX_BATCH)]
        explosions: Vec<Explosion>,
    },
    /// In datagrams, and again on the stream.
    #[wire(kind = 14)]
    Killed(KillingBlow),
    /// What has just broken.
    #[wire(kind = 15)]
    Broken(#[wire(max = MAX_BREAKABLES)] Vec<BreakableId>),
    /// Opens a datagram: the rest of it is about this round, and void in any other.
    #[wire(kind = 16)]
    Round(RoundId),
    #[wire(kind = 17)]
    Grant { player: PlayerId, grant: Grant },
    /// The machine's players are in the round, which has got this far.
    #[wire(kind = 18)]
    Entered {
        tick: Tick,
        #[wire(max = MAX_BREAKABLES)]
        broken: Vec<BreakableId>,
    },
    /// The game waits in the lobby. Once a start is set, this says how far off it is.
    #[wire(kind = 19)]
    Lobby { starts_in_seconds: Option<u8> },
    /// In a datagram, each second: it measures the round trip, and shows both sides to be alive.
    #[wire(kind = 20)]
    Ping(u16),
    /// Whenever it changes, and so at least each second while a vote is open.
    #[wire(kind = 21)]
    Tally(Tally),
    #[wire(kind = 22)]
    VoteRefused(VoteRefusal),
    /// Why the [`ToClient::Goodbye`] after it comes.
    #[wire(kind = 23)]
    Barred(Bar),
    /// Why the [`ToClient::PlayerLeft`] after it comes.
    #[wire(kind = 24)]
    Expelled { player: PlayerId, bar: Bar },
    /// On joining, and when the settings change.
    #[wire(kind = 25)]
    VoiceTerms { key: VoiceKey, settings: VoiceSettings },
    /// In a datagram.
    #[wire(kind = 26)]
    Voice(Voice),
    /// On entering a round all of the zone's, and after that those that change.
    #[wire(kind = 27)]
    Devices(#[wire(max = MAX_DEVICES)] Vec<(DeviceId, DeviceState)>),
    /// On entering a round of co-op, and whenever it changes.
    #[wire(kind = 28)]
    Show(Box<Show>),
    #[wire(kind = 29)]
    Happened(Happening),
    /// The host does not share the map that was wanted.
    #[wire(kind = 30)]
    MapWithheld(Attempt),
    #[wire(kind = 31)]
    Parcel { attempt: Attempt, parcel: Parcel },
    #[wire(kind = 32)]
    Introduce { attempt: Attempt, introduction: Introduction },
}
