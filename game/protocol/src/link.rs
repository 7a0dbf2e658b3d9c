//! What passes between the netcode and whatever carries its messages.

use netfmt::{DecodeError, EncodeError, Message, Received};

/// One of a host's connections. A number is never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub enum Packet<M> {
    /// Arrives once, after those sent before it.
    Stream(M),
    /// Arrives whole or not at all, in any order. It fits in [`crate::MAX_DATAGRAM_BYTES`].
    Datagram(Vec<M>),
}

impl<M: Message> Packet<M> {
    pub fn messages(&self) -> &[M] {
        match self {
            Packet::Stream(message) => std::slice::from_ref(message),
            Packet::Datagram(messages) => messages,
        }
    }

    #[netfmt::agreed]
    pub fn encode(&self) -> Result<Vec<u8>, EncodeError> {
        let mut bytes = Vec::new();
        for message in self.messages() {
            bytes.append(&mut netfmt::to_vec(message)?);
        }
        Ok(bytes)
    }
}

/// Reads a datagram, or whole messages of a stream, leaving out the kinds of newer builds.
#[netfmt::agreed]
pub fn decode<M: Message>(bytes: &[u8]) -> Result<Vec<M>, DecodeError> {
    let known = |received| match received {
        Received::Known(message) => Some(message),
        Received::Skipped { .. } => None,
    };
    netfmt::messages(bytes).filter_map(|it| it.map(known).transpose()).collect()
}
