//! Opens a connection between two players' machines that their host has introduced.
//!
//! Both dial, from the port that each uses for the host. A router lets packets in from where it has
//! lately sent some, so each side's dialling opens the way for the other's.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use quinn::{ClientConfig, Endpoint, Incoming};
use redoubt_protocol::{Introduction, ToPeer, Token};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

use crate::address::canonical;
use crate::greeting::{HANDSHAKE_TIME, write};
use crate::reading::read_message;
use crate::session::Session;
use crate::{Closed, Fault, tls};

/// Calls that have yet to show a token. Others are ignored, and try again.
const MOST_CALLERS: usize = 16;

const STRANGER: Closed = Closed::Malformed(Fault::Foreign);

struct Guest {
    ip: IpAddr,
    show: Token,
    arrived: oneshot::Sender<Session>,
}

/// The machines that may call, by the token that each has to show.
#[derive(Clone, Default)]
pub(crate) struct Expected(Arc<Mutex<HashMap<Token, Guest>>>);

impl Expected {
    /// A meeting that has ended, however it did, expects nobody.
    fn guests(&self) -> MutexGuard<'_, HashMap<Token, Guest>> {
        let mut guests = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        guests.retain(|_, it| !it.arrived.is_closed());
        guests
    }

    /// A call from an address that was not introduced gets no answer at all. Its port is not
    /// compared, since some routers take a new one for each destination.
    pub(crate) async fn answer_calls(self, endpoint: Endpoint) {
        let places = Arc::new(Semaphore::new(MOST_CALLERS));
        while let Some(incoming) = endpoint.accept().await {
            let ip = canonical(incoming.remote_address()).ip();
            let is_expected = self.guests().values().any(|it| it.ip == ip);
            let Some(place) = places.clone().try_acquire_owned().ok().filter(|_| is_expected)
            else {
                incoming.ignore();
                continue;
            };
            let answer = self.clone().answer(incoming, ip);
            tokio::spawn(async move { drop((timeout(HANDSHAKE_TIME, answer).await, place)) });
        }
    }

    #[netfmt::agreed]
    async fn answer(self, incoming: Incoming, ip: IpAddr) -> Result<(), Closed> {
        let connection = incoming.await.map_err(Closed::lost)?;
        let (send, receive) = connection.accept_bi().await.map_err(Closed::lost)?;
        let mut session = Session { connection, send, receive };
        let ToPeer::Hello(token) = hear(&mut session).await? else { return Err(STRANGER) };
        let guest = self.guests().remove(&token).filter(|it| it.ip == ip).ok_or(STRANGER)?;
        say(&mut session, ToPeer::Hello(guest.show)).await?;
        guest.arrived.send(session).map_err(|_| Closed::ByPeer)
    }

    /// Gives whichever of the two connections the sides agree on.
    #[netfmt::agreed]
    pub(crate) async fn meet(
        self,
        endpoint: Endpoint,
        config: ClientConfig,
        introduction: Introduction,
    ) -> Result<Session, Closed> {
        let Introduction { address, show, expect } = introduction;
        let (address, (arrived, called)) = (canonical(address), oneshot::channel());
        self.guests().insert(expect, Guest { ip: address.ip(), show, arrived });
        let chooses = show < expect;
        let dialled = async {
            let connecting = endpoint.connect_with(config, address, tls::HOST_NAME);
            let connecting = connecting.map_err(|_| Closed::Unreachable)?;
            let connection = connecting.await.map_err(Closed::lost)?;
            let (send, receive) = connection.open_bi().await.map_err(Closed::lost)?;
            let mut session = Session { connection, send, receive };
            say(&mut session, ToPeer::Hello(show)).await?;
            if hear(&mut session).await? != ToPeer::Hello(expect) {
                return Err(STRANGER);
            }
            await_choice(session, chooses).await
        };
        let answered = async { await_choice(called.await.map_err(|_| STRANGER)?, chooses).await };
        let first = async {
            let mut session = tokio::select! {
                Ok(session) = dialled => session,
                Ok(session) = answered => session,
                else => return Err(Closed::Unreachable),
            };
            if chooses {
                say(&mut session, ToPeer::Chosen).await?;
            }
            Ok(session)
        };
        timeout(HANDSHAKE_TIME, first).await.unwrap_or(Err(Closed::Unreachable))
    }
}

async fn await_choice(mut session: Session, chooses: bool) -> Result<Session, Closed> {
    if chooses || hear(&mut session).await? == ToPeer::Chosen { Ok(session) } else { Err(STRANGER) }
}

async fn say(session: &mut Session, message: ToPeer) -> Result<(), Closed> {
    write(&session.connection, &mut session.send, message).await
}

async fn hear(session: &mut Session) -> Result<ToPeer, Closed> {
    read_message(&mut session.receive, &mut Vec::new()).await?.ok_or(STRANGER)
}
