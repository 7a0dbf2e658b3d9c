//! Arrays: their elements in order, with no length.

use crate::coding::{Attribute, Coding, Plain};
use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

impl<T: Wire, const N: usize> Wire for [T; N] {
    const __IS_MESSAGE: bool = N == 1 && T::__IS_MESSAGE;

    #[inline(always)]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
        encode(Plain, self, writer)
    }

    #[inline]
    fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
        T::__decode_array(reader)
    }
}

#[diagnostic::do_not_recommend]
impl<T, C: Attribute + Coding<T>, const N: usize> Coding<[T; N]> for C {
    const WIDTH: u32 = <C as Coding<T>>::WIDTH;

    #[inline(always)]
    fn encode(self, values: &[T; N], writer: &mut Writer<'_>) -> Result<(), EncodeError> {
        encode(self, values, writer)
    }

    #[inline(always)]
    fn decode(self, reader: &mut Reader<'_>) -> Result<[T; N], DecodeError> {
        <C as Coding<T>>::decode_array(self, reader)
    }
}

#[inline(always)]
fn encode<T, C: Coding<T>, const N: usize>(
    coding: C,
    values: &[T; N],
    writer: &mut Writer<'_>,
) -> Result<(), EncodeError> {
    if let Some(bytes) = C::as_bytes(values) {
        return writer.write_bytes(bytes);
    }
    for value in values {
        coding.encode(value, writer)?;
    }
    Ok(())
}

/// Decodes an array of any type.
#[inline]
pub(crate) fn build<T, const N: usize>(
    mut next: impl FnMut() -> Result<T, DecodeError>,
) -> Result<[T; N], DecodeError> {
    let mut slots = [const { None }; N];
    for slot in &mut slots {
        *slot = Some(next()?);
    }
    Ok(slots.map(|slot| slot.expect("the loop fills every slot")))
}

/// Decodes an array of numbers in place, which is faster than [`build`].
#[inline(always)]
pub(crate) fn fill<T: Copy + Default, const N: usize>(
    coding: impl Coding<T>,
    reader: &mut Reader<'_>,
) -> Result<[T; N], DecodeError> {
    let mut values = [T::default(); N];
    for value in &mut values {
        *value = coding.decode(reader)?;
    }
    Ok(values)
}
