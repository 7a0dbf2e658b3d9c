//! Exp-Golomb codes, which carry enum tags, lengths and varints.
//!
//! A code of order `k` is `n` zeros, a one, and `n + k` bits that count from the first value of
//! that size, `(2^n - 1) * 2^k`.

use crate::reader::PEEK_BITS;
use crate::{DecodeError, Reader, Writer};

/// The first two variants take two bits, and the next four take four.
const TAG_ORDER: u32 = 1;

/// For lengths and varints. Values below 8 take four bits, and those below 56 at most a byte.
pub(crate) const NUMBER_ORDER: u32 = 3;

/// Below this, a code fits one write.
const SHORT: u128 = 1 << 30;

#[inline(always)]
pub(crate) fn encode(writer: &mut Writer<'_>, value: u128, order: u32) {
    if value >= SHORT {
        return writer.aside(|writer| encode_long(writer, value, order));
    }
    let (code, bits) = short_code(value as u64, order);
    writer.put(code, bits);
}

/// The code as a number, and its length.
#[inline(always)]
const fn short_code(value: u64, order: u32) -> (u64, u32) {
    let shifted = value + (1 << order);
    let width = shifted.ilog2();
    let zeros = width - order;
    (((shifted ^ 1 << width) << 1 | 1) << zeros, zeros + 1 + width)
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
        let value = reader.aside(|reader| decode_long(reader, order))?;
        return T::try_from(value).map_err(|_| DecodeError::Invalid);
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

/// The code of a plain enum's variant. As constants, an enum's tags compile to a table.
#[derive(Clone, Copy)]
pub struct Tag {
    code: u64,
    bits: u32,
}

impl Tag {
    #[inline(always)]
    pub const fn new(position: u32) -> Self {
        let (code, bits) = short_code(position as u64, TAG_ORDER);
        Tag { code, bits }
    }

    #[inline(always)]
    pub fn encode(self, writer: &mut Writer<'_>) {
        writer.put(self.code, self.bits);
    }
}

/// Reads the position of a plain enum's variant.
#[inline(always)]
pub fn decode_tag(reader: &mut Reader<'_>) -> Result<u32, DecodeError> {
    let word = reader.peek() as u32;
    let (position, bits) = match word & 0b11 {
        0b00 => return reader.aside(decode_later_tag),
        0b10 => (2 + (word >> 2 & 0b11), 4),
        _ => (word >> 1 & 1, 2),
    };
    reader.advance(bits)?;
    Ok(position)
}

/// Past the sixth variant.
fn decode_later_tag(reader: &mut Reader<'_>) -> Result<u32, DecodeError> {
    decode(reader, TAG_ORDER)
}
