//! Exp-Golomb codes, which carry enum tags, lengths and varints.
//!
//! A code of order `k` is `n` zeros, a one, and `n + k` bits that count from the first value of
//! that size, `(2^n - 1) * 2^k`.

use crate::reader::PEEK_BITS;
use crate::{DecodeError, EncodeError, Reader, Writer};

/// The first two variants take two bits, and the next four take four.
const TAG_ORDER: u32 = 1;

/// For lengths and varints. Values below 8 take four bits, and those below 56 at most a byte.
pub(crate) const NUMBER_ORDER: u32 = 3;

/// Below this, a code fits one write.
const SHORT: u128 = 1 << 30;

#[inline(always)]
pub(crate) fn encode(writer: &mut Writer<'_>, value: u128, order: u32) {
    if value >= SHORT {
        return encode_long(writer, value, order);
    }
    let shifted = value as u64 + (1 << order);
    let width = shifted.ilog2();
    let zeros = width - order;
    writer.put(((shifted ^ 1 << width) << 1 | 1) << zeros, zeros + 1 + width);
}

#[inline(always)]
pub(crate) fn decode<T: TryFrom<u128>>(
    reader: &mut Reader<'_>,
    order: u32,
) -> Result<T, DecodeError> {
    let word = reader.peek();
    let zeros = word.trailing_zeros();
    let width = zeros + order;
    if zeros + 1 + width > PEEK_BITS {
        return T::try_from(decode_long(reader, order)?).map_err(|_| DecodeError::Invalid);
    }
    reader.advance(zeros + 1 + width)?;
    let top = 1 << width;
    let value = (word >> (zeros + 1) & (top - 1) | top) - (1 << order);
    T::try_from(value.into()).map_err(|_| DecodeError::Invalid)
}

#[cold]
fn encode_long(writer: &mut Writer<'_>, value: u128, order: u32) {
    let zeros = ((value >> order) + 1).ilog2();
    writer.put_wide(1 << zeros, zeros + 1);
    writer.put_wide(value - first_value(zeros, order), zeros + order);
}

#[cold]
fn decode_long(reader: &mut Reader<'_>, order: u32) -> Result<u128, DecodeError> {
    let mut zeros = 0;
    while reader.read_bits(1)? == 0 {
        zeros += 1;
        if zeros + order > 128 {
            return Err(DecodeError::Invalid);
        }
    }
    let offset = reader.read_wide(zeros + order)?;
    first_value(zeros, order).checked_add(offset).ok_or(DecodeError::Invalid)
}

fn first_value(zeros: u32, order: u32) -> u128 {
    ((1 << zeros) - 1) << order
}

/// Writes the position of a plain enum's variant.
#[inline(always)]
pub fn encode_tag(writer: &mut Writer<'_>, position: u32) -> Result<(), EncodeError> {
    encode(writer, position.into(), TAG_ORDER);
    Ok(())
}

/// Reads the position of a plain enum's variant.
#[inline(always)]
pub fn decode_tag(reader: &mut Reader<'_>) -> Result<u32, DecodeError> {
    decode(reader, TAG_ORDER)
}
