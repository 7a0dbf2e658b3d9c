//! Why a connection ended, in words that read the same at either end.

use netfmt::{DecodeError, EncodeError};
use quinn::{ConnectionError, TransportErrorCode, VarInt};
use redoubt_protocol::{MAX_MESSAGE_BYTES, VersionRefusal};

/// QUIC's application codes. A build takes any that it does not know for an ordinary end.
#[netfmt::agreed]
pub(crate) const DONE: VarInt = VarInt::from_u32(0);
#[netfmt::agreed]
const NOT_UNDERSTOOD: VarInt = VarInt::from_u32(1);
#[netfmt::agreed]
const OVERLOADED: VarInt = VarInt::from_u32(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Closed {
    #[error("{0}")]
    Version(VersionRefusal),
    #[error("No host answered. Check the address, and that the host's port is open.")]
    Unreachable,
    #[error("The host is taking no more connections.")]
    Refused,
    #[error("The connection was lost: the other side stopped answering.")]
    TimedOut,
    #[error("The other side closed the connection.")]
    ByPeer,
    #[error("The other side sent something that this game cannot read: {0}.")]
    Malformed(Fault),
    /// The peer's end of [`Closed::Malformed`].
    #[error("The other side could not read what this game sent.")]
    NotUnderstood,
    /// One side left too much of the stream unread.
    #[error("The connection could not keep up with the game.")]
    Overloaded,
    /// A fault of the caller's. The stream cannot go on with a message missing.
    #[error("This game made a message that it cannot send: {0}.")]
    Unsendable(EncodeError),
}

/// What was wrong with a peer's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Undecodable(DecodeError),
    #[error("a message of {0} bytes is over the limit of {MAX_MESSAGE_BYTES}")]
    TooLong(usize),
    #[error("it does not follow Redoubt's protocol")]
    Foreign,
}

impl Closed {
    /// What the peer is told.
    pub(crate) fn code(self) -> VarInt {
        match self {
            Closed::Malformed(_) => NOT_UNDERSTOOD,
            Closed::Overloaded => OVERLOADED,
            _ => DONE,
        }
    }

    pub(crate) fn undecodable(error: DecodeError) -> Closed {
        Closed::Malformed(Fault::Undecodable(error))
    }

    pub(crate) fn lost(error: ConnectionError) -> Closed {
        match error {
            ConnectionError::TimedOut => Closed::TimedOut,
            ConnectionError::ApplicationClosed(close) => match close.error_code {
                NOT_UNDERSTOOD => Closed::NotUnderstood,
                OVERLOADED => Closed::Overloaded,
                _ => Closed::ByPeer,
            },
            ConnectionError::ConnectionClosed(close) => match close.error_code {
                TransportErrorCode::CONNECTION_REFUSED => Closed::Refused,
                TransportErrorCode::NO_ERROR | TransportErrorCode::APPLICATION_ERROR => {
                    Closed::ByPeer
                }
                _ => Closed::NotUnderstood,
            },
            ConnectionError::Reset | ConnectionError::LocallyClosed => Closed::ByPeer,
            ConnectionError::CidsExhausted => Closed::Refused,
            ConnectionError::VersionMismatch | ConnectionError::TransportError(_) => {
                Closed::Malformed(Fault::Foreign)
            }
        }
    }
}
