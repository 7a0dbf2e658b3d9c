//! What a host gives back to whoever runs it.

use redoubt_protocol::{
    Bar, ConnectionId, Farewell, HitReport, JoinRefusal, Packet, Player, PlayerId, Tally, ToClient,
    ZoneId,
};

use super::Verdict;

/// Work for the transport, in order.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Send(ConnectionId, Packet<ToClient>),
    /// Once what was sent on its stream has gone.
    Close(ConnectionId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum HostEvent {
    /// A bot of the host's own has no connection.
    Joined {
        player: Player,
        connection: Option<ConnectionId>,
    },
    Left {
        player: Player,
        reason: Farewell,
    },
    Refused {
        connection: ConnectionId,
        reason: JoinRefusal,
    },
    /// A person's machine has loaded the round, and they are in it.
    Entered(PlayerId),
    /// A machine is put out or kept out. Any players that it has leave next.
    Barred {
        connection: ConnectionId,
        bar: Bar,
    },
    /// When it opens, and when it has passed or failed.
    Vote(Tally),
    LobbyOpened,
    RoundStarted,
    /// In co-op, play goes on in this zone: the next, or that of the checkpoint.
    ZoneStarted(ZoneId),
    Campaign(redoubt_campaign::News),
    Judged {
        report: HitReport,
        verdict: Verdict,
    },
    World(redoubt_world::Event),
}
