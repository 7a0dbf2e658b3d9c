//! The codecs, and the few facts about each that decide what it sends.

use std::fmt;

/// A way of turning values into bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Codec {
    Wire,
    BincodeFixint,
    BincodeVarint,
    Postcard,
    Bcs,
    Borsh,
    Bitcode,
    Json,
    Msgpack,
    MsgpackNamed,
    Cbor,
    Toml,
}

/// How a codec sends a struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Fields back to back, with nothing to show where a struct begins or ends.
    Flat,
    /// An array of the fields.
    Arrays,
    /// A map from field names.
    Maps,
}

impl Codec {
    pub const ALL: [Self; 12] = [
        Self::Wire,
        Self::BincodeFixint,
        Self::BincodeVarint,
        Self::Postcard,
        Self::Bcs,
        Self::Borsh,
        Self::Bitcode,
        Self::Json,
        Self::Msgpack,
        Self::MsgpackNamed,
        Self::Cbor,
        Self::Toml,
    ];

    /// Its name in the config and the record.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wire => "wire",
            Self::BincodeFixint => "bincode-fixint",
            Self::BincodeVarint => "bincode-varint",
            Self::Postcard => "postcard",
            Self::Bcs => "bcs",
            Self::Borsh => "borsh",
            Self::Bitcode => "bitcode",
            Self::Json => "json",
            Self::Msgpack => "msgpack",
            Self::MsgpackNamed => "msgpack-named",
            Self::Cbor => "cbor",
            Self::Toml => "toml",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|codec| codec.name() == name)
    }

    pub fn layout(self) -> Layout {
        match self {
            Self::Json | Self::MsgpackNamed | Self::Cbor | Self::Toml => Layout::Maps,
            Self::Msgpack => Layout::Arrays,
            _ => Layout::Flat,
        }
    }

    pub fn is_flat(self) -> bool {
        self.layout() == Layout::Flat
    }

    /// What serde's `is_human_readable` answers.
    pub fn is_readable(self) -> bool {
        matches!(self, Self::Json | Self::Toml)
    }

    /// The packages that implement it. `wire` has none to track, since its encoding is permanent.
    pub fn packages(self) -> &'static [&'static str] {
        match self {
            Self::Wire => &[],
            Self::BincodeFixint | Self::BincodeVarint => &["bincode"],
            Self::Postcard => &["postcard"],
            Self::Bcs => &["bcs"],
            Self::Borsh => &["borsh"],
            Self::Bitcode => &["bitcode"],
            Self::Json => &["serde_json"],
            Self::Msgpack | Self::MsgpackNamed => &["rmp-serde"],
            Self::Cbor => &["ciborium", "serde_cbor"],
            Self::Toml => &["toml"],
        }
    }
}

impl fmt::Display for Codec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
