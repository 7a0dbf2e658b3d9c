//! Turns what a peer sends into messages, at a bounded rate.

use std::convert::Infallible;
use std::future;
use std::time::Instant;

use netfmt::Message;
use quinn::{Connection, ReadError, ReadExactError, RecvStream};
use redoubt_protocol::{MAX_DATAGRAM_BYTES, MAX_MESSAGE_BYTES, decode};

use crate::inbox::Lane;
use crate::rate::Rate;
use crate::{Closed, Fault};

/// Each is many times what a game sends, and far less than a game loop can take. So a loop that
/// polls until nothing is left comes to an end, whatever a peer does.
const DATAGRAMS_PER_SECOND: u32 = 1000;
const STREAM_MESSAGES_PER_SECOND: u32 = 2000;

/// Reads until the stream ends or is at fault. What came before a close is still read.
pub(crate) async fn read_stream<O, M: Message>(
    stream: &mut RecvStream,
    lane: &Lane<O, M>,
) -> Closed {
    let mut rate = Rate::per_second(STREAM_MESSAGES_PER_SECOND, Instant::now());
    let mut bytes = Vec::new();
    loop {
        rate.pace().await;
        match read_message(stream, &mut bytes).await {
            Ok(Some(message)) => lane.stream(message, bytes.len()).await,
            Ok(None) => {}
            Err(reason) => return reason,
        }
    }
}

/// Gives None for a kind that this build lacks.
#[netfmt::agreed]
pub(crate) async fn read_message<M: Message>(
    stream: &mut RecvStream,
    bytes: &mut Vec<u8>,
) -> Result<Option<M>, Closed> {
    bytes.clear();
    let length = loop {
        read_exact(stream, bytes, 1).await?;
        if let Some(length) = netfmt::message_len(bytes).map_err(Closed::undecodable)? {
            break length;
        }
    };
    if length > MAX_MESSAGE_BYTES {
        return Err(Closed::Malformed(Fault::TooLong(length)));
    }
    read_exact(stream, bytes, length - bytes.len()).await?;
    Ok(decode(bytes).map_err(Closed::undecodable)?.pop())
}

/// Appends `count` bytes.
pub(crate) async fn read_exact(
    stream: &mut RecvStream,
    bytes: &mut Vec<u8>,
    count: usize,
) -> Result<(), Closed> {
    let start = bytes.len();
    bytes.resize(start + count, 0);
    stream.read_exact(&mut bytes[start..]).await.map_err(|error| match error {
        ReadExactError::ReadError(ReadError::ConnectionLost(error)) => Closed::lost(error),
        _ => Closed::ByPeer,
    })
}

/// Never ends: it is the stream's reader that reports a close, once it has read everything.
pub(crate) async fn read_datagrams<O, M: Message>(
    connection: &Connection,
    lane: &Lane<O, M>,
) -> Infallible {
    let mut rate = Rate::per_second(DATAGRAMS_PER_SECOND, Instant::now());
    while let Ok(bytes) = connection.read_datagram().await {
        if bytes.len() <= MAX_DATAGRAM_BYTES
            && rate.allows(Instant::now())
            && let Ok(messages) = decode(&bytes)
            && !messages.is_empty()
        {
            lane.datagram(messages, bytes.len());
        }
    }
    future::pending().await
}
