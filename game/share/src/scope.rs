//! Which addresses may be introduced, and dialled.

use std::net::{IpAddr, SocketAddr};

/// Ports below this are services', and no game is given one.
const LOWEST_PORT: u16 = 1024;

/// How far away an address can be reached from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    Computer,
    Link,
    Private,
    Public,
}

/// None for an address that names no one machine.
fn scope(ip: IpAddr) -> Option<Scope> {
    match ip.to_canonical() {
        ip if ip.is_loopback() => Some(Scope::Computer),
        IpAddr::V4(ip) => match ip.octets() {
            [0 | 224.., ..] => None,
            _ if ip.is_link_local() => Some(Scope::Link),
            _ if ip.is_private() => Some(Scope::Private),
            // The range of providers' own NATs, and of some VPNs.
            [100, 64..128, ..] => Some(Scope::Private),
            _ => Some(Scope::Public),
        },
        IpAddr::V6(ip) => match ip.segments() {
            _ if ip.is_unicast_link_local() => Some(Scope::Link),
            _ if ip.is_unique_local() => Some(Scope::Private),
            // 6to4 wraps an IPv4 address, which may be a private one.
            [0x2002, ..] => None,
            [0x2000..0x4000, ..] => Some(Scope::Public),
            _ => None,
        },
    }
}

/// Whether a machine that is at `near`, or whose host is, may be sent to `far`. So a host on the
/// internet cannot aim a client at its own computer or network, and no stranger is told of either.
pub(crate) fn may_dial(near: IpAddr, far: SocketAddr) -> bool {
    far.port() >= LOWEST_PORT
        && near.to_canonical().is_ipv4() == far.ip().to_canonical().is_ipv4()
        && scope(near).is_some_and(|it| scope(far.ip()) == Some(it))
}
