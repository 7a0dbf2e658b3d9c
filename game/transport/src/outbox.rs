//! What the game loop has sent on one connection, until QUIC takes it.

use std::convert::Infallible;
use std::future;
use std::sync::Arc;
use std::time::Duration;

use netfmt::{EncodeError, Message};
use quinn::{Connection, SendStream};
use redoubt_protocol::{MAX_DATAGRAM_BYTES, MAX_MESSAGE_BYTES, Packet};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use crate::Closed;

/// The bytes of stream that may wait for a peer, beyond QUIC's window. Over this it is given up on.
const MAX_BACKLOG: usize = 1024 * 1024;

/// What a waiting message takes besides its bytes.
const MESSAGE_OVERHEAD: usize = 64;

/// A datagram that could not leave in six ticks has been overtaken by newer word.
const DATAGRAM_LIFE: Duration = Duration::from_millis(200);

/// Far more than a game sends in that time.
const MAX_WAITING_DATAGRAMS: usize = 128;

/// The game loop's end. Dropping it closes the connection, after what is on the stream.
pub(crate) struct Outbox {
    stream: mpsc::UnboundedSender<(Vec<u8>, OwnedSemaphorePermit)>,
    backlog: Arc<Semaphore>,
    datagrams: mpsc::Sender<(Vec<u8>, Instant)>,
    /// None once it has been used.
    abort: Option<oneshot::Sender<Closed>>,
    /// A fault that comes each tick is logged once.
    logged_unsendable: bool,
}

/// The network thread's end.
pub(crate) struct Outgoing {
    pub(crate) stream: StreamQueue,
    pub(crate) datagrams: DatagramQueue,
    /// Gives a reason to stop at once, or fails when the outbox is dropped.
    pub(crate) ended: oneshot::Receiver<Closed>,
}

pub(crate) struct StreamQueue(mpsc::UnboundedReceiver<(Vec<u8>, OwnedSemaphorePermit)>);

pub(crate) struct DatagramQueue(mpsc::Receiver<(Vec<u8>, Instant)>);

pub(crate) fn outbox() -> (Outbox, Outgoing) {
    let (stream, stream_queue) = mpsc::unbounded_channel();
    let (datagrams, datagram_queue) = mpsc::channel(MAX_WAITING_DATAGRAMS);
    let (abort, ended) = oneshot::channel();
    let backlog = Arc::new(Semaphore::new(MAX_BACKLOG));
    (
        Outbox { stream, backlog, datagrams, abort: Some(abort), logged_unsendable: false },
        Outgoing {
            stream: StreamQueue(stream_queue),
            datagrams: DatagramQueue(datagram_queue),
            ended,
        },
    )
}

impl Outbox {
    /// A channel that refuses is full of datagrams, or its connection has ended and the inbox says
    /// so. Neither is news to the sender.
    pub(crate) fn send<M: Message>(&mut self, packet: &Packet<M>) {
        if self.abort.is_none() {
            return;
        }
        match packet {
            Packet::Stream(_) => {
                if let Err(reason) = self.send_reliably(packet)
                    && let Some(abort) = self.abort.take()
                {
                    let _ = abort.send(reason);
                }
            }
            Packet::Datagram(_) => match encode(packet, MAX_DATAGRAM_BYTES) {
                Ok(bytes) => drop(self.datagrams.try_send((bytes, Instant::now() + DATAGRAM_LIFE))),
                Err(_) if self.logged_unsendable => {}
                Err(error) => {
                    self.logged_unsendable = true;
                    let kinds: Vec<_> = packet.messages().iter().map(M::kind).collect();
                    log::error!("dropped a datagram of message kinds {kinds:?}: {error}");
                }
            },
        }
    }

    fn send_reliably<M: Message>(&self, packet: &Packet<M>) -> Result<(), Closed> {
        let bytes = encode(packet, MAX_MESSAGE_BYTES).map_err(Closed::Unsendable)?;
        let weight = (bytes.len() + MESSAGE_OVERHEAD) as u32;
        let room = self.backlog.clone().try_acquire_many_owned(weight);
        let _ = self.stream.send((bytes, room.map_err(|_| Closed::Overloaded)?));
        Ok(())
    }
}

fn encode<M: Message>(packet: &Packet<M>, limit: usize) -> Result<Vec<u8>, EncodeError> {
    let bytes = packet.encode()?;
    if bytes.len() <= limit { Ok(bytes) } else { Err(EncodeError::TooLong) }
}

impl StreamQueue {
    /// Ends only when the outbox is gone, and all of it has arrived or never will.
    pub(crate) async fn write(&mut self, stream: &mut SendStream) {
        while let Some((bytes, _room)) = self.0.recv().await {
            // It fails when the peer has gone, which the stream's reader reports.
            let _ = stream.write_all(&bytes).await;
        }
        finish(stream).await;
    }
}

/// Ends the stream, and waits until the peer has all of it or has gone.
pub(crate) async fn finish(stream: &mut SendStream) {
    if stream.finish().is_ok() {
        let _ = stream.stopped().await;
    }
}

impl DatagramQueue {
    pub(crate) async fn send(&mut self, connection: &Connection) -> Infallible {
        while let Some((bytes, stale_at)) = self.0.recv().await {
            if Instant::now() < stale_at {
                // However it fails, the datagram is one more that was lost.
                let _ = timeout_at(stale_at, connection.send_datagram_wait(bytes.into())).await;
            }
        }
        future::pending().await
    }
}
