//! Opens a connection: QUIC's handshake, then the hello and its reply.
//!
//! Builds of every version meet here, so none of this may change. The client opens one stream in both
//! directions and writes a bare [`Hello`]. The host writes a bare [`HelloReply`]. Neither has a frame,
//! since each shows where it ends. If the host accepts, messages follow on the same stream.

use std::time::Duration;

use netfmt::{DecodeError, Wire};
use quinn::{Connecting, Connection, Incoming, RecvStream, SendStream};
use redoubt_protocol::{Hello, HelloReply};
use tokio::time::timeout;

use crate::outbox::finish;
use crate::reading::read_exact;
use crate::session::{LINGER, Session};
use crate::{Closed, Fault};

/// For the whole exchange. It allows for the first packet being lost five times.
pub(crate) const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

#[netfmt::agreed]
pub(crate) async fn as_client(connecting: Connecting) -> Result<Session, Closed> {
    let exchange = async {
        let connection = connecting.await.map_err(|error| match Closed::lost(error) {
            // It speaks QUIC, for some other program.
            Closed::NotUnderstood => Closed::Malformed(Fault::Foreign),
            Closed::TimedOut => Closed::Unreachable,
            reason => reason,
        })?;
        let (mut send, mut receive) = connection.open_bi().await.map_err(Closed::lost)?;
        write(&connection, &mut send, Hello::CURRENT).await?;
        match read(&mut receive).await? {
            HelloReply::Accepted => Ok(Session { connection, send, receive }),
            HelloReply::Refused(refusal) => Err(Closed::Version(refusal)),
        }
    };
    timeout(HANDSHAKE_TIME, exchange).await.unwrap_or(Err(Closed::Unreachable))
}

#[netfmt::agreed]
pub(crate) async fn as_host(incoming: Incoming) -> Result<Session, Closed> {
    let exchange = async {
        let connection = incoming.await.map_err(Closed::lost)?;
        let (mut send, mut receive) = connection.accept_bi().await.map_err(Closed::lost)?;
        let reply = read::<Hello>(&mut receive).await?.reply();
        write(&connection, &mut send, reply).await?;
        Ok((reply, Session { connection, send, receive }))
    };
    match timeout(HANDSHAKE_TIME, exchange).await.unwrap_or(Err(Closed::TimedOut))? {
        (HelloReply::Accepted, session) => Ok(session),
        (HelloReply::Refused(refusal), mut session) => {
            let _ = timeout(LINGER, finish(&mut session.send)).await;
            Err(Closed::Version(refusal))
        }
    }
}

pub(crate) async fn write(
    connection: &Connection,
    stream: &mut SendStream,
    value: impl Wire,
) -> Result<(), Closed> {
    let bytes = netfmt::to_vec(&value).map_err(Closed::Unsendable)?;
    let written = stream.write_all(&bytes).await;
    written.map_err(|_| connection.close_reason().map_or(Closed::ByPeer, Closed::lost))
}

/// Takes a byte at a time, so as to leave whatever follows. `T` is a few bytes at most.
async fn read<T: Wire>(stream: &mut RecvStream) -> Result<T, Closed> {
    let mut bytes = Vec::new();
    loop {
        read_exact(stream, &mut bytes, 1).await?;
        match netfmt::from_bytes(&bytes) {
            Err(DecodeError::UnexpectedEnd) => {}
            whole => return whole.map_err(Closed::undecodable),
        }
    }
}
