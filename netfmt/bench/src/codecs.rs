//! Each codec by its fastest public route: its own derive, and buffers that are used again.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{ToClient, ToHost};

/// A message that all four codecs can send.
pub trait Packet:
    netfmt::Wire
    + Serialize
    + DeserializeOwned
    + bincode::Encode
    + bincode::Decode<()>
    + bitcode::Encode
    + bitcode::DecodeOwned
{
}

impl Packet for ToHost {}
impl Packet for ToClient {}

/// Its methods are never inlined, so that each codec is compiled once for each direction's enum.
pub trait Codec: Default {
    fn encode<T: Packet>(&mut self, packet: &T) -> &[u8];

    /// Gives `take` the packet where the codec left it, or `None` after an error.
    fn decode<T: Packet>(&mut self, bytes: &[u8], take: impl FnOnce(Option<&T>));
}

/// Room for the largest packet in the least compact codec.
struct Buffer([u8; 8192]);

impl Default for Buffer {
    fn default() -> Self {
        Buffer([0; _])
    }
}

#[derive(Default)]
pub struct Wire(Buffer);

impl Codec for Wire {
    #[inline(never)]
    fn encode<T: Packet>(&mut self, packet: &T) -> &[u8] {
        let length = netfmt::to_slice(packet, &mut self.0.0).unwrap();
        &self.0.0[..length]
    }

    #[inline(never)]
    fn decode<T: Packet>(&mut self, bytes: &[u8], take: impl FnOnce(Option<&T>)) {
        take(netfmt::from_bytes(bytes).as_ref().ok());
    }
}

#[derive(Default)]
pub struct Postcard(Buffer);

impl Codec for Postcard {
    #[inline(never)]
    fn encode<T: Packet>(&mut self, packet: &T) -> &[u8] {
        postcard::to_slice(packet, &mut self.0.0).unwrap()
    }

    #[inline(never)]
    fn decode<T: Packet>(&mut self, bytes: &[u8], take: impl FnOnce(Option<&T>)) {
        take(postcard::from_bytes(bytes).as_ref().ok());
    }
}

/// With varints, its standard and smaller form.
#[derive(Default)]
pub struct Bincode(Buffer);

impl Codec for Bincode {
    #[inline(never)]
    fn encode<T: Packet>(&mut self, packet: &T) -> &[u8] {
        let length = bincode::encode_into_slice(packet, &mut self.0.0, bincode::config::standard());
        &self.0.0[..length.unwrap()]
    }

    #[inline(never)]
    fn decode<T: Packet>(&mut self, bytes: &[u8], take: impl FnOnce(Option<&T>)) {
        let decoded = bincode::decode_from_slice(bytes, bincode::config::standard());
        take(decoded.as_ref().ok().map(|(packet, _)| packet));
    }
}

#[derive(Default)]
pub struct Bitcode(bitcode::Buffer);

impl Codec for Bitcode {
    #[inline(never)]
    fn encode<T: Packet>(&mut self, packet: &T) -> &[u8] {
        self.0.encode(packet)
    }

    #[inline(never)]
    fn decode<T: Packet>(&mut self, bytes: &[u8], take: impl FnOnce(Option<&T>)) {
        take(self.0.decode(bytes).as_ref().ok());
    }
}
