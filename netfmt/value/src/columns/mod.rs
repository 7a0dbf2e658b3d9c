//! bitcode's own derive, which sends all the values at one place in a type as one column.

mod numbers;
mod reader;
mod writer;

pub(crate) use reader::read;
pub(crate) use writer::write;

/// A length of this or more is sent in a second column.
const LONG: u8 = u8::MAX;

/// The bytes of the integers that a scalar is sent as.
fn width(scalar: netfmt_schema::Scalar) -> usize {
    use netfmt_schema::Scalar::{Char, F64};
    match scalar {
        Char => 4,
        F64 => 8,
        _ => scalar.bits().map_or(1, |bits| bits as usize / 8),
    }
}
