//! The codec, tested through its public API.

mod api;
mod derive;
mod golden;
mod limits;
mod messages;
mod properties;

use std::fmt::Debug;

use netfmt::Wire;

/// Declares a newtype around one annotated field.
macro_rules! field {
    ($name:ident: $type:ty, $($keys:tt)*) => {
        #[derive(netfmt::Wire, Clone, Debug, PartialEq)]
        struct $name(#[wire($($keys)*)] $type);
    };
}
use field;

/// Packs zeros and ones, written in the order sent, into padded bytes. Spaces are for the eye.
fn bits(text: &str) -> Vec<u8> {
    let bits: Vec<_> = text.bytes().filter(|c| *c != b' ').map(|c| c - b'0').collect();
    bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect()
}

/// Asserts that `value` and `bytes` stand for each other.
#[track_caller]
fn pin<T: Wire + Debug + PartialEq>(value: T, bytes: impl AsRef<[u8]>) {
    assert_eq!(netfmt::to_vec(&value).unwrap(), bytes.as_ref(), "the bytes of {value:?}");
    assert_eq!(netfmt::from_bytes(bytes.as_ref()), Ok(value));
}

/// What arrives when `value` is sent to a build that expects a `To`.
#[track_caller]
fn send<To: Wire>(value: &impl Wire) -> Result<To, netfmt::DecodeError> {
    netfmt::from_bytes(&netfmt::to_vec(value).unwrap())
}

#[track_caller]
fn assert_survives<T: Wire + Debug + PartialEq>(value: T) {
    assert_eq!(send(&value), Ok(value));
}
