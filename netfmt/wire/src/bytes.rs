//! Whole values to and from bytes.

#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};

use crate::message::is_one_short_message;
use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

/// Encodes `value` at the start of `buffer` and returns its length in bytes.
///
/// Up to eight bytes after that length may be zeroed. After an error the buffer holds nothing useful.
#[inline]
pub fn to_slice<T: Wire>(value: &T, buffer: &mut [u8]) -> Result<usize, EncodeError> {
    match write(value, buffer)? {
        length if length <= buffer.len() => Ok(length),
        _ => Err(EncodeError::BufferFull),
    }
}

/// Encodes `value` into a new vector.
#[cfg(feature = "alloc")]
pub fn to_vec<T: Wire>(value: &T) -> Result<Vec<u8>, EncodeError> {
    // A datagram fits. Anything longer is measured by this pass and written by a second.
    let mut scratch = [0; 1280];
    let length = write(value, &mut scratch)?;
    if let Some(bytes) = scratch.get(..length) {
        return Ok(bytes.to_vec());
    }
    let mut bytes = vec![0; length];
    let length = to_slice(value, &mut bytes)?;
    bytes.truncate(length);
    Ok(bytes)
}

/// The number of bytes that `value` encodes to.
pub fn encoded_len<T: Wire>(value: &T) -> Result<usize, EncodeError> {
    write(value, &mut [])
}

/// Decodes a value that takes up all of `bytes`.
#[inline]
pub fn from_bytes<T: Wire>(bytes: &[u8]) -> Result<T, DecodeError> {
    let mut reader = Reader::new(bytes);
    if T::__IS_MESSAGE && is_one_short_message(bytes) {
        // With nothing left to check, the value is built where the caller wants it.
        return T::decode(&mut reader);
    }
    let value = T::decode(&mut reader)?;
    reader.finish()?;
    Ok(value)
}

/// Decodes a value at the start of `bytes`, and returns it with the bytes that follow its padding.
#[inline]
pub fn from_prefix<T: Wire>(bytes: &[u8]) -> Result<(T, &[u8]), DecodeError> {
    let mut reader = Reader::new(bytes);
    let value = T::decode(&mut reader)?;
    reader.align()?;
    Ok((value, &bytes[(reader.position() / 8) as usize..]))
}

#[inline]
fn write<T: Wire>(value: &T, buffer: &mut [u8]) -> Result<usize, EncodeError> {
    let mut writer = Writer::new(buffer);
    value.encode(&mut writer)?;
    Ok(writer.flush())
}
