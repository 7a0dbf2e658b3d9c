//! Integers and their `NonZero` forms: at full width, in `bits`, or as a `varint`.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::num::NonZero;

use super::array;
use crate::coding::{Bits, Coding, Plain, Varint};
use crate::golomb::{self, NUMBER_ORDER};
use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

/// An integer with the same width on every platform, as an unsigned pattern of bits.
trait Fixed: Copy {
    type Unsigned: Into<u128> + TryFrom<u128>;

    /// The low `bits` bits, if they hold the whole value.
    fn narrow(self, bits: u32) -> Option<u128>;
    fn widen(pattern: u128, bits: u32) -> Self;
    /// Maps 0, -1, 1, -2 to 0, 1, 2, 3 if the type is signed.
    fn zigzag(self) -> Self::Unsigned;
    fn unzigzag(code: Self::Unsigned) -> Self;
}

macro_rules! fixed {
    ($($unsigned:ty, $signed:ty;)*) => {$(
        impl Fixed for $unsigned {
            type Unsigned = Self;

            #[inline(always)]
            fn narrow(self, bits: u32) -> Option<u128> {
                (self.unbounded_shr(bits) == 0).then_some(self.into())
            }

            #[inline(always)]
            fn widen(pattern: u128, _: u32) -> Self {
                pattern as Self
            }

            #[inline(always)]
            fn zigzag(self) -> Self {
                self
            }

            #[inline(always)]
            fn unzigzag(code: Self) -> Self {
                code
            }
        }

        impl Fixed for $signed {
            type Unsigned = $unsigned;

            #[inline(always)]
            fn narrow(self, bits: u32) -> Option<u128> {
                let pattern = (self.cast_unsigned() & <$unsigned>::MAX >> (Self::BITS - bits)).into();
                (Self::widen(pattern, bits) == self).then_some(pattern)
            }

            #[inline(always)]
            fn widen(pattern: u128, bits: u32) -> Self {
                (pattern as Self) << (Self::BITS - bits) >> (Self::BITS - bits)
            }

            #[inline(always)]
            fn zigzag(self) -> $unsigned {
                (self << 1 ^ self >> (Self::BITS - 1)).cast_unsigned()
            }

            #[inline(always)]
            fn unzigzag(code: $unsigned) -> Self {
                (code >> 1).cast_signed() ^ -(code & 1).cast_signed()
            }
        }
    )*};
}

fixed! { u8, i8; u16, i16; u32, i32; u64, i64; u128, i128; }

/// Sends `$int` as `$fixed`. The block holds further items of its `impl Wire`.
macro_rules! integer {
    ($int:ty as $fixed:ty) => {
        integer!($int as $fixed {
            #[inline]
            fn __decode_array<const N: usize>(
                reader: &mut Reader<'_>,
            ) -> Result<[Self; N], DecodeError> {
                array::fill(Plain, reader)
            }
        });
    };
    ($int:ty as $fixed:ty { $($bulk:tt)* }) => {
        impl Wire for $int {
            #[inline(always)]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                Bits(<$fixed>::BITS).encode(self, writer)
            }

            #[inline(always)]
            fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                Bits(<$fixed>::BITS).decode(reader)
            }

            $($bulk)*
        }

        #[diagnostic::do_not_recommend]
        impl Coding<$int> for Bits {
            const WIDTH: u32 = <$fixed>::BITS;

            #[inline(always)]
            fn encode(self, value: &$int, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                let pattern = (*value as $fixed).narrow(self.0).ok_or(EncodeError::DoesNotFit)?;
                writer.put_wide(pattern, self.0);
                Ok(())
            }

            #[inline(always)]
            fn decode(self, reader: &mut Reader<'_>) -> Result<$int, DecodeError> {
                let value = <$fixed as Fixed>::widen(reader.read_wide(self.0)?, self.0);
                <$int>::try_from(value).map_err(|_| DecodeError::Invalid)
            }

            #[inline(always)]
            fn decode_array<const N: usize>(
                self,
                reader: &mut Reader<'_>,
            ) -> Result<[$int; N], DecodeError> {
                array::fill(self, reader)
            }
        }

        #[diagnostic::do_not_recommend]
        impl Coding<$int> for Varint {
            #[inline(always)]
            fn encode(self, value: &$int, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                golomb::encode(writer, (*value as $fixed).zigzag().into(), NUMBER_ORDER);
                Ok(())
            }

            #[inline(always)]
            fn decode(self, reader: &mut Reader<'_>) -> Result<$int, DecodeError> {
                let value = <$fixed>::unzigzag(golomb::decode(reader, NUMBER_ORDER)?);
                <$int>::try_from(value).map_err(|_| DecodeError::Invalid)
            }
        }

        impl Wire for NonZero<$int> {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                self.get().encode(writer)
            }

            #[inline]
            fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                Self::new(Wire::decode(reader)?).ok_or(DecodeError::Invalid)
            }
        }

        non_zero!($int: Bits, Varint);
    };
}

macro_rules! non_zero {
    ($int:ty: $($coding:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Coding<NonZero<$int>> for $coding {
            const WIDTH: u32 = <Self as Coding<$int>>::WIDTH;

            #[inline]
            fn encode(self, value: &NonZero<$int>, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                self.encode(&value.get(), writer)
            }

            #[inline]
            fn decode(self, reader: &mut Reader<'_>) -> Result<NonZero<$int>, DecodeError> {
                NonZero::new(<Self as Coding<$int>>::decode(self, reader)?).ok_or(DecodeError::Invalid)
            }
        }
    )*};
}

integer!(u8 as u8 {
    #[inline]
    fn __as_bytes(values: &[u8]) -> Option<&[u8]> {
        Some(values)
    }

    #[inline]
    fn __decode_array<const N: usize>(reader: &mut Reader<'_>) -> Result<[u8; N], DecodeError> {
        let mut bytes = [0; N];
        reader.read_bytes(&mut bytes)?;
        Ok(bytes)
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn __decode_vec(reader: &mut Reader<'_>, length: usize) -> Result<Vec<u8>, DecodeError> {
        reader.read_vec(length)
    }
});
integer!(u16 as u16);
integer!(u32 as u32);
integer!(u64 as u64);
integer!(u128 as u128);
integer!(usize as u64);
integer!(i8 as i8);
integer!(i16 as i16);
integer!(i32 as i32);
integer!(i64 as i64);
integer!(i128 as i128);
integer!(isize as i64);
