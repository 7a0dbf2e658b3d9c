//! QUIC as it is tuned for a game.

use std::net::SocketAddr;
use std::sync::{Arc, Weak};
use std::time::Duration;

use quinn::{
    AsyncUdpSocket, ClientConfig, Endpoint, EndpointConfig, Runtime, ServerConfig, TokioRuntime,
    TransportConfig, VarInt,
};
use redoubt_protocol::MAX_DATAGRAM_BYTES;

use crate::congestion::FlooredCubic;
use crate::{Error, socket, tls};

/// In milliseconds. It is a little over the netcode's ten seconds, so that the netcode speaks first.
const IDLE_TIMEOUT: VarInt = VarInt::from_u32(12_000);

/// Several fit in the timeout, and routers keep their mappings.
const KEEP_ALIVE: Duration = Duration::from_secs(2);

/// The guess before any is measured. With QUIC's own, a lost first packet costs a second.
const FIRST_ROUND_TRIP: Duration = Duration::from_millis(100);

/// The stream's bytes that are unread at one end, or unacknowledged at the other: 20 Mbit/s at 100 ms.
const STREAM_WINDOW: u32 = 256 * 1024;

/// One full datagram and quinn's bookkeeping. Others wait in the outbox, where they can go stale.
const DATAGRAM_SEND_BUFFER: usize = MAX_DATAGRAM_BYTES + 64;

/// It is emptied as soon as it is filled, so it need only hold one burst.
const DATAGRAM_RECEIVE_BUFFER: usize = 64 * 1024;

/// Attempts to connect that have yet to be looked at, and the bytes that each may send meanwhile.
const MAX_INCOMING: usize = 512;
const INCOMING_BUFFER: u64 = 8 * 1024;

/// `peer_streams` is how many streams the other end may open.
fn transport(peer_streams: u8) -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(peer_streams.into())
        .max_concurrent_uni_streams(0u8.into())
        .max_idle_timeout(Some(IDLE_TIMEOUT.into()))
        .keep_alive_interval(Some(KEEP_ALIVE))
        .initial_rtt(FIRST_ROUND_TRIP)
        .stream_receive_window(STREAM_WINDOW.into())
        .receive_window(STREAM_WINDOW.into())
        .send_window(STREAM_WINDOW.into())
        .datagram_send_buffer_size(DATAGRAM_SEND_BUFFER)
        .datagram_receive_buffer_size(Some(DATAGRAM_RECEIVE_BUFFER))
        // Every datagram fits the smallest packet that QUIC allows.
        .mtu_discovery_config(None)
        .congestion_controller_factory(Arc::new(FlooredCubic));
    Arc::new(config)
}

pub(crate) fn host_config() -> Result<ServerConfig, Error> {
    let mut config = ServerConfig::with_crypto(Arc::new(tls::host()?));
    config
        .transport_config(transport(1))
        .max_incoming(MAX_INCOMING)
        .incoming_buffer_size(INCOMING_BUFFER);
    Ok(config)
}

pub(crate) fn client_config() -> Result<ClientConfig, Error> {
    let mut config = ClientConfig::new(Arc::new(tls::client()?));
    config.transport_config(transport(0));
    Ok(config)
}

/// For calls from other players' machines. One that has shown its address stays there, so that it
/// cannot turn a download on somebody else.
pub(crate) fn peer_answering_config() -> Result<ServerConfig, Error> {
    let mut config = host_config()?;
    config.migration(false);
    Ok(config)
}

/// A bound port with QUIC on it.
pub(crate) struct Port {
    pub(crate) endpoint: Endpoint,
    pub(crate) address: SocketAddr,
    socket: Weak<dyn AsyncUdpSocket>,
}

impl Port {
    /// The caller has entered the runtime.
    pub(crate) fn bind(address: SocketAddr, host: Option<ServerConfig>) -> Result<Port, Error> {
        let open = || {
            let runtime = Arc::new(TokioRuntime);
            let socket = runtime.wrap_udp_socket(socket::bind(address)?)?;
            let (address, weak) = (socket.local_addr()?, Arc::downgrade(&socket));
            let config = EndpointConfig::default();
            let endpoint = Endpoint::new_with_abstract_socket(config, host, socket, runtime)?;
            Ok(Port { endpoint, address, socket: weak })
        };
        open().map_err(|cause| Error::socket(address, cause))
    }

    /// Ends once the port can be bound again. quinn keeps it until its last connection has drained,
    /// and gives no sign of letting go.
    pub(crate) async fn release(self) {
        drop(self.endpoint);
        while self.socket.strong_count() > 0 {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    }
}
