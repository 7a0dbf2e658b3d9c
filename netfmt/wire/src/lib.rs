//! A bit-packed wire codec whose format the netfmt checker reads from source.
//!
//! ```
//! use netfmt::Wire;
//!
//! #[derive(Wire, Debug, PartialEq)]
//! struct Unit {
//!     #[wire(bits = 10)]
//!     id: u16,
//!     #[wire(range = -512.0..=512.0, bits = 18)]
//!     position: [f32; 3],
//!     #[wire(varint)]
//!     score: i32,
//!     alive: bool,
//! }
//!
//! let unit = Unit { id: 7, position: [0.0, 512.0, -512.0], score: -2, alive: true };
//! let mut buffer = [0; 64];
//! let length = netfmt::to_slice(&unit, &mut buffer)?;
//! assert_eq!(length, 9);
//! assert_eq!(netfmt::from_bytes::<Unit>(&buffer[..length])?, unit);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`derive@Wire`] lists the attributes. The encoding is permanent and the same on every platform.
//! Decoding never panics, bounds recursion, and allocates in proportion to its input.
//!
//! The crate is `no_std`. The default feature `alloc` adds strings, pointers, collections and
//! `to_vec`; the default feature `std` adds hash maps and hash sets.

#![no_std]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bytes;
#[doc(hidden)]
mod coding;
mod error;
#[doc(hidden)]
mod golomb;
mod message;
#[doc(hidden)]
mod range;
mod reader;
mod types;
mod wire;
mod writer;

#[cfg(feature = "alloc")]
pub use bytes::to_vec;
pub use bytes::{encoded_len, from_bytes, from_prefix, to_slice};
pub use error::{DecodeError, EncodeError};
pub use message::{Message, Messages, Received, message_len, messages};
pub use netfmt_derive::{Wire, agreed};
pub use reader::Reader;
pub use wire::Wire;
pub use writer::Writer;

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../../../docs/wire.md")]
struct Manual;

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../../../docs/encoding.md")]
struct Specification;

/// What derived code calls. It changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use crate::coding::{Bits, Coding, Flag, ForNumbers, Max, Plain, Varint};
    pub use crate::golomb::{Tag, decode_tag};
    pub use crate::message::{
        Derived, align_message, close_message, decode_message, encode_message,
    };
    pub use crate::range::Range;
}
