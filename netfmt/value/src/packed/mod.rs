//! `wire` and borsh, which put values one after another and differ in how many bits each takes.

mod bits;
mod reader;
mod writer;

pub(crate) use bits::{LENGTH_ORDER, Steps, TAG_ORDER, code_bits};
use netfmt_schema::{Codec, Scalar};
pub(crate) use reader::read;
pub(crate) use writer::write;

/// The most elements that a `wire` sequence may have when they take no bits.
const EMPTY_ELEMENTS: usize = 256;

/// The bits of a scalar that has no length.
pub(crate) fn width(codec: Codec, scalar: Scalar) -> u32 {
    match (scalar, codec) {
        (Scalar::Bool, Codec::Wire) => 1,
        (Scalar::Bool, _) => 8,
        (Scalar::Char, Codec::Wire) => 21,
        (Scalar::Char | Scalar::F32, _) => 32,
        _ => scalar.bits().unwrap_or(64),
    }
}

/// The bits of a length under `#[wire(max)]`.
pub(crate) fn bounded_width(max: u64) -> u32 {
    u64::BITS - max.leading_zeros()
}
