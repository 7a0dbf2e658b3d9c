//! Addresses as players type them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use redoubt_protocol::DEFAULT_PORT;

use crate::Error;

/// Reads `host`, `host:port`, `::1`, `[::1]` or `[::1]:port`.
///
/// A name is looked up by the system, which can block for seconds: keep it off a frame loop.
pub fn resolve(text: &str) -> Result<SocketAddr, Error> {
    let text = text.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
    let bad = |problem| Error::BadAddress { text: text.to_owned(), problem };
    let (host, port) = split(text).map_err(bad)?;
    let port = match port.map(str::parse) {
        None => DEFAULT_PORT,
        Some(Ok(port @ 1..)) => port,
        Some(_) => return Err(bad("the port must be a number from 1 to 65535")),
    };
    if host.is_empty() {
        Err(bad("it names no host"))
    } else if host.contains(':') || text.starts_with('[') {
        // Only the form with a port takes a zone, as in `fe80::1%2`.
        format!("[{host}]:{port}").parse().map_err(|_| bad("it is not valid IPv6"))
    } else if host.chars().all(|it| it.is_ascii_digit() || it == '.') {
        // The system would read `192.168.1` as 192.168.0.1, and dial a stranger.
        format!("{host}:{port}").parse().map_err(|_| bad("IPv4 has four numbers from 0 to 255"))
    } else if host.chars().all(|it| it.is_alphanumeric() || "-._".contains(it)) {
        look_up(host, port).map_err(|cause| Error::UnknownName { name: host.to_owned(), cause })
    } else {
        Err(bad("a name has only letters, digits, dots and dashes"))
    }
}

fn split(text: &str) -> Result<(&str, Option<&str>), &'static str> {
    if let Some(bracketed) = text.strip_prefix('[') {
        let (host, rest) = bracketed.split_once(']').ok_or("the bracket is not closed")?;
        return match rest.strip_prefix(':') {
            None if !rest.is_empty() => Err("only a colon and a port may follow the bracket"),
            port => Ok((host, port)),
        };
    }
    Ok(match text.split_once(':') {
        Some((host, port)) if !port.contains(':') => (host.trim_end(), Some(port.trim_start())),
        _ => (text, None),
    })
}

/// IPv4 comes first, since a host that has both kinds is more often reachable by it.
fn look_up(name: &str, port: u16) -> io::Result<SocketAddr> {
    let found = (name, port).to_socket_addrs()?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::ErrorKind::NotFound.into())
}

/// A dual-stack socket shows IPv4 peers as IPv6. This gives each peer one spelling.
pub(crate) fn canonical(mut address: SocketAddr) -> SocketAddr {
    address.set_ip(address.ip().to_canonical());
    address
}

/// Where to bind in order to reach `remote`. Play on one machine opens no port to the network.
pub(crate) fn facing(remote: SocketAddr) -> SocketAddr {
    let ip: IpAddr = match remote.ip() {
        IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    SocketAddr::new(ip, 0)
}
