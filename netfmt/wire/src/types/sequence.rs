//! A length and then elements: the form of every string and collection, and the limits on it.

use alloc::string::String;
use alloc::vec::Vec;

use crate::coding::{Coding, Max};
use crate::golomb::{self, NUMBER_ORDER};
use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

/// Elements of no bits cost the sender nothing, so the input's length does not limit them.
const MAX_EMPTY_ELEMENTS: usize = 256;

/// A length is only a claim. These limit the memory that is reserved on its word alone.
const RESERVED_BYTES_PER_BIT: u64 = 4;
const MAX_RESERVED_BYTES: u64 = 64 * 1024;

/// How a sequence is sent: its `max`, if any, and the coding of its elements.
#[derive(Clone, Copy)]
pub(crate) struct Sequence<C> {
    max: Option<u32>,
    pub(crate) elements: C,
}

impl<C: Copy> Sequence<C> {
    #[inline(always)]
    pub(crate) fn unlimited(elements: C) -> Self {
        Sequence { max: None, elements }
    }

    #[inline(always)]
    pub(crate) fn limited(limit: Max<C>) -> Self {
        Sequence { max: Some(limit.max), elements: limit.elements }
    }

    #[inline(always)]
    pub(crate) fn encode_each<I: ExactSizeIterator>(
        self,
        items: I,
        writer: &mut Writer<'_>,
        encode: impl Fn(I::Item, &mut Writer<'_>) -> Result<(), EncodeError>,
    ) -> Result<(), EncodeError> {
        let length = items.len();
        self.encode_length(length, writer)?;
        writer.nested(|writer| {
            let start = writer.position();
            for item in items {
                encode(item, writer)?;
            }
            if length > MAX_EMPTY_ELEMENTS && writer.position() == start {
                return Err(EncodeError::TooLong);
            }
            Ok(())
        })
    }

    #[inline(always)]
    pub(crate) fn encode_slice<T>(
        self,
        values: &[T],
        writer: &mut Writer<'_>,
    ) -> Result<(), EncodeError>
    where
        C: Coding<T>,
    {
        let Some(bytes) = C::as_bytes(values) else {
            return self.encode_each(values.iter(), writer, |value, writer| {
                self.elements.encode(value, writer)
            });
        };
        self.encode_length(bytes.len(), writer)?;
        writer.nested(|writer| writer.write_bytes(bytes))
    }

    #[inline(always)]
    pub(crate) fn decode_vec<T>(self, reader: &mut Reader<'_>) -> Result<Vec<T>, DecodeError>
    where
        C: Coding<T>,
    {
        let length = self.decode_length(reader)?;
        reader.nested(|reader| self.elements.decode_vec(reader, length))
    }

    #[inline(always)]
    pub(crate) fn decode_string(self, reader: &mut Reader<'_>) -> Result<String, DecodeError> {
        let length = self.decode_length(reader)?;
        let bytes = reader.nested(|reader| u8::__decode_vec(reader, length))?;
        String::from_utf8(bytes).map_err(|_| DecodeError::NotUtf8)
    }

    #[inline(always)]
    fn encode_length(self, length: usize, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
        match (u32::try_from(length), self.max) {
            (Ok(length), None) => golomb::encode(writer, length.into(), NUMBER_ORDER),
            (Ok(length), Some(max)) if length <= max => writer.put(length.into(), bits_for(max)),
            _ => return Err(EncodeError::TooLong),
        }
        Ok(())
    }

    #[inline(always)]
    fn decode_length(self, reader: &mut Reader<'_>) -> Result<usize, DecodeError> {
        let (length, max) = match self.max {
            None => (golomb::decode(reader, NUMBER_ORDER)?, u32::MAX),
            Some(max) => (reader.read_bits(bits_for(max))?, max),
        };
        usize::try_from(length).ok().filter(|_| length <= max.into()).ok_or(DecodeError::TooLong)
    }
}

#[inline(always)]
fn bits_for(max: u32) -> u32 {
    u32::BITS - max.leading_zeros()
}

/// Decodes `length` elements, less the messages among them that this build does not know.
#[inline]
pub(crate) fn decode_elements<T, C: Coding<T>>(
    coding: C,
    reader: &mut Reader<'_>,
    length: usize,
) -> Result<Vec<T>, DecodeError> {
    let reserved =
        reader.remaining().saturating_mul(RESERVED_BYTES_PER_BIT).min(MAX_RESERVED_BYTES);
    let mut values = Vec::with_capacity(length.min(reserved as usize / size_of::<T>().max(1)));
    for _ in 0..length {
        let start = reader.position();
        match coding.decode(reader) {
            Ok(value) => values.push(value),
            Err(DecodeError::UnknownKind(_)) if C::IS_MESSAGE => {}
            Err(error) => return Err(error),
        }
        if length > MAX_EMPTY_ELEMENTS && reader.position() == start {
            return Err(DecodeError::TooLong);
        }
    }
    Ok(values)
}
