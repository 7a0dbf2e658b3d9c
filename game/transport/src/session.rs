//! An open connection, from the hello to its end. It is the same at the host and at a client.

use std::time::Duration;

use netfmt::Message;
use quinn::{Connection, RecvStream, SendStream};
use tokio::time::sleep;

use crate::closed::{Closed, DONE};
use crate::inbox::Lane;
use crate::outbox::Outgoing;
use crate::reading::{read_datagrams, read_stream};

/// How long the end of the stream has to arrive: time for several losses on a slow link.
pub(crate) const LINGER: Duration = Duration::from_secs(3);

pub(crate) struct Session {
    pub(crate) connection: Connection,
    pub(crate) send: SendStream,
    pub(crate) receive: RecvStream,
}

impl Session {
    /// Carries packets both ways until either side ends it.
    pub(crate) async fn run<O, M: Message>(mut self, lane: Lane<O, M>, outgoing: Outgoing) {
        let Outgoing { mut stream, mut datagrams, ended } = outgoing;
        let Session { connection, send, receive } = &mut self;
        let let_go = async {
            if let Ok(reason) = ended.await {
                return Some(reason);
            }
            sleep(LINGER).await;
            None
        };
        let failure = tokio::select! {
            biased;
            failure = let_go => failure,
            () = stream.write(send) => None,
            never = datagrams.send(connection) => match never {},
            never = read_datagrams(connection, &lane) => match never {},
            reason = read_stream(receive, &lane) => Some(reason),
        };
        connection.close(failure.map_or(DONE, Closed::code), &[]);
        if let Some(reason) = failure {
            lane.close(reason);
        }
    }
}
