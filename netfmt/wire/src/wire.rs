//! The trait of everything that can be sent.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::{DecodeError, EncodeError, Reader, Writer};

/// A type with a wire encoding. [Derive](derive@crate::Wire) it where you can: the checker compares
/// a derived type by its bytes, and can only ask for a review when hand-written code changes.
///
/// ```
/// use netfmt::{DecodeError, EncodeError, Reader, Wire, Writer};
///
/// struct Percent(u8);
///
/// impl Wire for Percent {
///     fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
///         writer.write_bits(self.0.into(), 7)
///     }
///
///     fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
///         match reader.read_bits(7)? {
///             value @ 0..=100 => Ok(Percent(value as u8)),
///             _ => Err(DecodeError::Invalid),
///         }
///     }
/// }
///
/// assert_eq!(netfmt::from_bytes::<Percent>(&[101]).err(), Some(DecodeError::Invalid));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no wire encoding",
    label = "cannot be sent",
    note = "derive `Wire` for it, or mark the field `#[wire(with = module)]` or `#[wire(skip)]`"
)]
pub trait Wire: Sized {
    /// Appends this value's bits.
    fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError>;

    /// Reads exactly the bits that [`encode`](Self::encode) writes.
    fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError>;

    /// Whether a value is one message and nothing else, so that a sequence can drop it.
    #[doc(hidden)]
    const __IS_MESSAGE: bool = false;

    /// The values as bytes, for the one type that can be copied in bulk.
    #[doc(hidden)]
    #[inline]
    fn __as_bytes(_: &[Self]) -> Option<&[u8]> {
        None
    }

    #[doc(hidden)]
    #[inline]
    fn __decode_array<const N: usize>(reader: &mut Reader<'_>) -> Result<[Self; N], DecodeError> {
        crate::types::array::build(|| Self::decode(reader))
    }

    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    #[inline]
    fn __decode_vec(reader: &mut Reader<'_>, length: usize) -> Result<Vec<Self>, DecodeError> {
        crate::types::sequence::decode_elements(crate::coding::Plain, reader, length)
    }
}
