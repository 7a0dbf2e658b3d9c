//! A little of everything that a record can hold.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use netfmt::Wire;
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 7;

#[derive(Wire)]
#[wire(frozen)]
pub struct Hello {
    pub version: u16,
}

#[derive(Wire)]
#[wire(messages, retired(1))]
pub enum Message {
    #[wire(kind = 2)]
    Units(#[wire(max = 64)] Vec<Unit>),
    #[wire(kind = 3)]
    Chat { to: Audience, text: String },
}

#[derive(Wire)]
pub enum Audience {
    All,
    Player(NonZeroU16),
}

#[derive(Wire)]
pub struct Unit {
    #[wire(bits = 10)]
    pub id: u16,
    #[wire(range = -512.0..=512.0, bits = 18)]
    pub position: [f32; 3],
    #[wire(varint)]
    pub score: i32,
    pub flags: UnitFlags,
    pub skin: u8,
    #[wire(skip)]
    pub drawn: bool,
}

#[derive(Wire)]
#[wire(flags = u8, retired(1))]
pub struct UnitFlags {
    #[wire(bit = 0)]
    pub alive: bool,
}

#[derive(Wire)]
pub struct Volume(#[wire(with = tenths)] f32);

mod tenths {
    use netfmt::{DecodeError, EncodeError, Reader, Writer};

    pub fn encode(volume: &f32, writer: &mut Writer) -> Result<(), EncodeError> {
        writer.write_bits((volume * 10.0).round() as u64, 4)
    }

    pub fn decode(reader: &mut Reader) -> Result<f32, DecodeError> {
        Ok(reader.read_bits(4)? as f32 / 10.0)
    }
}

#[netfmt::agreed]
pub const TICKS_PER_SECOND: u32 = 30;

#[netfmt::agreed(frozen)]
pub const MAGIC: [u8; 2] = *b"nf";

#[netfmt::agreed]
pub fn fall(speed: f32) -> f32 {
    speed - 9.8 / TICKS_PER_SECOND as f32
}

pub mod api {
    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct Greeting {
        pub id: other::Id,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Request {
        SetName {
            #[serde(alias = "nick", default, skip_serializing_if = "String::is_empty")]
            name: String,
            #[serde(flatten)]
            rest: BTreeMap<String, Value>,
        },
        Run {
            #[cfg(unix)]
            umask: Option<u32>,
            handle: Handle,
            address: other::Address,
            extra: Generated,
            rights: Rights,
        },
        #[serde(other)]
        Unknown,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(tag = "t", content = "c")]
    pub enum Reply {
        Done(bool, char),
        Level(Level),
    }

    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    pub enum Value {
        Number(f64),
        Text(String),
    }

    #[derive(Serialize, Deserialize, Clone)]
    #[serde(from = "u8", into = "u8")]
    pub struct Level(u8);

    impl From<u8> for Level {
        fn from(level: u8) -> Self {
            Self(level)
        }
    }

    impl From<Level> for u8 {
        fn from(level: Level) -> Self {
            level.0
        }
    }
}

#[cfg(unix)]
type Handle = i32;
#[cfg(windows)]
type Handle = u64;

bitflags::bitflags! {
    #[derive(Serialize, Deserialize)]
    pub struct Rights: u8 {
        const READ = 1;
        const ALL = 3;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Generated(u8);

#[derive(Serialize, Deserialize)]
pub enum Compact<T> {
    Pair((T, ())),
    Raw(#[serde(with = "serde_bytes")] Vec<u8>),
    Allow(Rights),
}

#[derive(borsh::BorshSerialize, borsh::BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
pub enum Block {
    Genesis = 5,
    Next { height: u128, parent: Box<Block> } = 9,
}
