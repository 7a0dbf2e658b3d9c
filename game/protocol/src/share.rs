//! Sending a custom map to those who lack it, from the host and between players.
//!
//! A bundle is the map's file and then its packs' files, end to end, cut into pieces.

use std::net::SocketAddr;

use netfmt::Wire;

use crate::{ConnectionId, ContentHash, MAX_NAME_BYTES};

/// Starts the name of every map that comes from a file, so that none can shadow a built-in one.
#[netfmt::agreed]
pub const CUSTOM_MAP_PREFIX: &str = "custom/";

/// Of every piece but the last. One holds up a line of 1 Mbit/s for about a tick.
#[netfmt::agreed]
pub const PIECE_BYTES: usize = 4096;

/// In every page of a manifest's hashes but the last. A page is as large as a piece.
#[netfmt::agreed]
pub const HASHES_PER_PAGE: usize = 128;

/// The most bytes in a map and its packs together.
#[netfmt::agreed]
pub const MAX_BUNDLE_BYTES: usize = 64 << 20;

/// The most parts that a machine may be waiting for from one source.
#[netfmt::agreed]
pub const MAX_ASKED: usize = 128;

/// The most packs in a manifest.
pub const MAX_BUNDLE_PACKS: usize = 128;

/// The most pieces in one [`ToPeer::Have`].
pub const MAX_ANNOUNCED: usize = 2048;

/// Counts the maps that a client has been told of, so that late word of one never touches the next.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attempt(pub u16);

/// A piece, by its place in the bundle.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceId(pub u16);

/// The files of a bundle. The hashes of its pieces follow in pages.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    pub map_bytes: u32,
    /// In the order of their names.
    #[wire(max = MAX_BUNDLE_PACKS)]
    pub packs: Vec<PackEntry>,
}

#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct PackEntry {
    #[wire(max = MAX_NAME_BYTES)]
    pub name: String,
    pub bytes: u32,
}

/// What can be asked for. Only the host is asked for anything but pieces.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Manifest,
    /// A page, by its number.
    Hashes(u16),
    Piece(PieceId),
}

/// The answer to a [`Part`]. A source answers in the order that it was asked.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub enum Parcel {
    Manifest(Manifest),
    /// The BLAKE3 hash of each piece.
    Hashes(#[wire(max = HASHES_PER_PAGE)] Vec<ContentHash>),
    Piece(#[wire(max = PIECE_BYTES)] Vec<u8>),
}

#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct PartRequest {
    /// The parcels that have come since the last request. A source paces itself by how soon it hears.
    pub arrived: u8,
    #[wire(max = MAX_ASKED)]
    pub parts: Vec<Part>,
}

/// How a download stands.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Headway {
    /// The pages and pieces that the machine has.
    pub parts: u16,
    /// The players that it is connected to. None until it is ready to meet any.
    pub peers: Option<u8>,
}

/// A secret that the host makes up for one meeting.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token(pub [u8; 16]);

/// Another player's machine, which gets the same introduction with the tokens changed over.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Introduction {
    /// As the host sees it.
    pub address: SocketAddr,
    pub show: Token,
    pub expect: Token,
}

/// What players' machines send each other, all on the reliable stream. The host has seen to it
/// that both have its network version.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(messages)]
pub enum ToPeer {
    /// The first message each way. The side that dialled goes first.
    #[wire(kind = 1)]
    Hello(Token),
    /// Both sides dial, so there may be two connections. The one that shows the lesser token sends
    /// this on the one to keep.
    #[wire(kind = 2)]
    Chosen,
    #[wire(kind = 3)]
    Have(#[wire(max = MAX_ANNOUNCED)] Vec<PieceId>),
    #[wire(kind = 4)]
    HaveAll,
    #[wire(kind = 5)]
    Request(PartRequest),
    #[wire(kind = 6)]
    Parcel(Parcel),
}

/// Work for whatever carries messages between players. The client numbers the connections.
#[derive(Clone, Debug, PartialEq)]
pub enum PeerOrder {
    Meet(ConnectionId, Introduction),
    Send(ConnectionId, ToPeer),
    /// No event of this connection follows.
    Close(ConnectionId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum PeerEvent {
    /// The other side has shown its token.
    Met(ConnectionId),
    Received(ConnectionId, ToPeer),
    /// A connection's last event. It may also be the first.
    Closed(ConnectionId),
}
