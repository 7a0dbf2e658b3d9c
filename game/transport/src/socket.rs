//! Opens a UDP socket that behaves the same on every system.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use socket2::{Domain, Socket, Type};

/// A few ticks of packets from a full game. The system may grant less.
const SOCKET_BUFFER: usize = 2 * 1024 * 1024;

/// It never blocks, and `[::]` takes IPv4 too.
pub(crate) fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let dual_stack = address.ip() == Ipv6Addr::UNSPECIFIED;
    let socket = match Socket::new(Domain::for_address(address), Type::DGRAM, None) {
        // The system has no IPv6.
        Err(_) if dual_stack => return bind((Ipv4Addr::UNSPECIFIED, address.port()).into()),
        socket => socket?,
    };
    if dual_stack {
        socket.set_only_v6(false)?;
    }
    let sized = socket.set_recv_buffer_size(SOCKET_BUFFER);
    if let Err(error) = sized.and(socket.set_send_buffer_size(SOCKET_BUFFER)) {
        log::debug!("the socket keeps the system's buffer sizes: {error}");
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}
