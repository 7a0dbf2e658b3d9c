//! Finding hosts on the local network. Builds of every version list each other, so it is frozen.
//!
//! Each of these is a bare UDP datagram, outside any connection.

use netfmt::Wire;

/// The first of the ports that probes go to. Each host on a machine takes one that is free.
#[netfmt::agreed]
pub const DISCOVERY_PORT: u16 = 27_440;

/// How many such ports there are, one after another.
#[netfmt::agreed]
pub const DISCOVERY_PORTS: u16 = 8;

/// Asks whoever hears it for a [`ProbeReply`].
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
#[wire(frozen)]
pub struct Probe {
    pub magic: [u8; 4],
    /// The reply repeats it, which times the round trip.
    pub token: u32,
}

impl Probe {
    #[netfmt::agreed]
    pub const MAGIC: [u8; 4] = *b"RDB?";

    /// Zeros follow a probe up to this length, which holds the longest reply. A host sends no more
    /// than it was sent, so a forged sender gains nothing by asking.
    #[netfmt::agreed]
    pub const PADDED_BYTES: usize = 256;
}

#[derive(Wire, Clone, Debug, PartialEq, Eq)]
#[wire(frozen)]
pub struct ProbeReply {
    pub magic: [u8; 4],
    pub token: u32,
    /// Drawn at random when the host starts, so that one heard at two addresses is listed once.
    pub instance: u64,
    pub beacon: Beacon,
}

impl ProbeReply {
    #[netfmt::agreed]
    pub const MAGIC: [u8; 4] = *b"RDB!";
}

/// What a host says of itself.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
#[wire(frozen)]
pub struct Beacon {
    /// Its [`crate::NETWORK_VERSION`].
    pub version: u16,
    /// Where it takes connections.
    pub port: u16,
    #[wire(max = Beacon::MAX_TEXT_BYTES)]
    pub host_name: String,
    #[wire(max = Beacon::MAX_TEXT_BYTES)]
    pub map_title: String,
    /// In words, since a newer host may have a mode that this build lacks.
    #[wire(max = Beacon::MAX_TEXT_BYTES)]
    pub mode: String,
    pub players: u16,
    /// The most players that it takes.
    pub places: u16,
}

impl Beacon {
    /// It is apart from [`crate::MAX_NAME_BYTES`], which a later version may change.
    pub const MAX_TEXT_BYTES: usize = 63;
}
