//! What a host gives back to whoever runs it.

use redoubt_protocol::{
    ConnectionId, Farewell, HitReport, JoinRefusal, Packet, Player, PlayerId, ToClient,
};

use super::referee::Verdict;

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
    LobbyOpened,
    RoundStarted,
    Judged {
        report: HitReport,
        verdict: Verdict,
    },
    World(redoubt_world::Event),
}
