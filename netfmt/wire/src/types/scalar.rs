//! Single values other than integers: `bool`, `char`, floats and `Duration`.

use core::time::Duration;

use super::array;
use crate::coding::Plain;
use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

const CHAR_BITS: u32 = 21;

impl Wire for bool {
    #[inline(always)]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
        writer.write_bits(u64::from(*self), 1)
    }

    #[inline(always)]
    fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
        Ok(reader.read_bits(1)? == 1)
    }
}

impl Wire for char {
    #[inline]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
        writer.write_bits(u64::from(*self), CHAR_BITS)
    }

    #[inline]
    fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
        char::from_u32(reader.read_bits(CHAR_BITS)? as u32).ok_or(DecodeError::Invalid)
    }
}

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Wire for $float {
            #[inline(always)]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                self.to_bits().encode(writer)
            }

            #[inline(always)]
            fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                Ok(Self::from_bits(Wire::decode(reader)?))
            }

            #[inline]
            fn __decode_array<const N: usize>(
                reader: &mut Reader<'_>,
            ) -> Result<[Self; N], DecodeError> {
                array::fill(Plain, reader)
            }
        }
    )*};
}

floats!(f32, f64);

impl Wire for Duration {
    #[inline]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
        (self.as_secs(), self.subsec_nanos()).encode(writer)
    }

    #[inline]
    fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
        match Wire::decode(reader)? {
            (seconds, nanoseconds @ ..1_000_000_000) => Ok(Duration::new(seconds, nanoseconds)),
            _ => Err(DecodeError::Invalid),
        }
    }
}
