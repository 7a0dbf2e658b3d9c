//! Each codec's usual functions for writing and reading.

use bincode::config::{Config, legacy, standard};
use bincode::serde::{decode_from_slice, encode_to_vec};

use super::{Probe, Request, answer};

/// bincode allocates whatever length it reads, unless it has a limit.
const LIMIT: usize = 1 << 16;

fn fixint() -> impl Config {
    legacy().with_limit::<LIMIT>()
}

fn varint() -> impl Config {
    standard().with_limit::<LIMIT>()
}

macro_rules! codecs {
    ($($name:ident [$($bounds:tt)*]: $write:expr, $read:expr;)*) => {$(
        pub fn $name<T: Probe + $($bounds)*>(request: Request<'_>) -> Option<String> {
            answer::<T>(request, $write, $read)
        }
    )*};
}

pub trait Serde: serde::Serialize + serde::de::DeserializeOwned {}
impl<T: serde::Serialize + serde::de::DeserializeOwned> Serde for T {}

codecs! {
    serde_bincode_fixint [Serde]:
        |it| encode_to_vec(it, fixint()).ok(), |it| Some(decode_from_slice(it, fixint()).ok()?.0);
    serde_bincode_varint [Serde]:
        |it| encode_to_vec(it, varint()).ok(), |it| Some(decode_from_slice(it, varint()).ok()?.0);
    serde_postcard [Serde]: |it| postcard::to_allocvec(it).ok(), |it| postcard::from_bytes(it).ok();
    serde_bcs [Serde]: |it| bcs::to_bytes(it).ok(), |it| bcs::from_bytes(it).ok();
    serde_bitcode [Serde]: |it| bitcode::serialize(it).ok(), |it| bitcode::deserialize(it).ok();
    serde_json [Serde]: |it| serde_json::to_vec(it).ok(), |it| serde_json::from_slice(it).ok();
    serde_msgpack [Serde]: |it| rmp_serde::to_vec(it).ok(), |it| rmp_serde::from_slice(it).ok();
    serde_msgpack_named [Serde]:
        |it| rmp_serde::to_vec_named(it).ok(), |it| rmp_serde::from_slice(it).ok();
    serde_cbor [Serde]:
        |it| {
            let mut bytes = Vec::new();
            ciborium::into_writer(it, &mut bytes).ok().map(|()| bytes)
        },
        |it| ciborium::from_reader(it).ok();
    own_bincode_fixint [bincode::Encode + bincode::Decode<()>]:
        |it| bincode::encode_to_vec(it, fixint()).ok(),
        |it| Some(bincode::decode_from_slice(it, fixint()).ok()?.0);
    own_bincode_varint [bincode::Encode + bincode::Decode<()>]:
        |it| bincode::encode_to_vec(it, varint()).ok(),
        |it| Some(bincode::decode_from_slice(it, varint()).ok()?.0);
    own_bitcode [bitcode::Encode + bitcode::DecodeOwned]:
        |it| Some(bitcode::encode(it)), |it| bitcode::decode(it).ok();
    own_borsh [borsh::BorshSerialize + borsh::BorshDeserialize]:
        |it| borsh::to_vec(it).ok(), |it| borsh::from_slice(it).ok();
    own_wire [netfmt::Wire]: |it| netfmt::to_vec(it).ok(), |it| netfmt::from_bytes(it).ok();
}
