//! Takes bits from a byte slice, with one unaligned load for each read.

use core::fmt;

use crate::DecodeError;

/// How deeply pointers, collections and hand-written code may nest.
pub(crate) const MAX_DEPTH: u32 = 128;

/// The fewest input bits that [`Reader::peek`] returns, short of the end.
pub(crate) const PEEK_BITS: u32 = 57;

/// Where [`Wire::decode`](crate::Wire::decode) gets its bits.
pub struct Reader<'a> {
    bytes: &'a [u8],
    /// The bytes from `tail_start` on, for reads too near the end to load a whole word.
    tail: u64,
    // Offsets in bits, with `position <= end`. Inside a message, `end` is that of its payload.
    tail_start: u64,
    position: u64,
    end: u64,
    depth: u32,
}

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        let end = bytes.len() as u64 * 8;
        // Seven bytes, so that a shift to the very end stays below 64.
        let (tail, tail_start) = match bytes.last_chunk() {
            Some(last) => (u64::from_le_bytes(*last) >> 8, end - 56),
            None => (short_word(bytes), 0),
        };
        Reader { bytes, tail, tail_start, position: 0, end, depth: 0 }
    }

    /// Takes `count` bits, least significant first. A count over 64 is [`DecodeError::Invalid`].
    #[inline(always)]
    pub fn read_bits(&mut self, count: u32) -> Result<u64, DecodeError> {
        if count <= PEEK_BITS {
            self.take(count)
        } else if count <= 64 {
            Ok(self.take(32)? | self.take(count - 32)? << 32)
        } else {
            Err(DecodeError::Invalid)
        }
    }

    /// Fills `bytes` with eight bits each, with no length and no alignment.
    #[inline]
    pub fn read_bytes(&mut self, bytes: &mut [u8]) -> Result<(), DecodeError> {
        if bytes.len() as u64 > self.remaining() / 8 {
            return Err(DecodeError::UnexpectedEnd);
        }
        let shift = (self.position % 8) as u32;
        let source = &self.bytes[(self.position / 8) as usize..];
        self.position += bytes.len() as u64 * 8;
        if shift == 0 {
            bytes.copy_from_slice(&source[..bytes.len()]);
        } else {
            for (byte, (low, high)) in bytes.iter_mut().zip(source.iter().zip(&source[1..])) {
                *byte = low >> shift | high << (8 - shift);
            }
        }
        Ok(())
    }

    /// Runs `decode` one level deeper, or fails with [`DecodeError::TooDeep`].
    ///
    /// Pointers, collections and `with` modules do this already. A hand-written `impl Wire` that
    /// recurses by other means calls it, so that no input can overflow the stack.
    #[inline]
    pub fn nested<T>(
        &mut self,
        decode: impl FnOnce(&mut Self) -> Result<T, DecodeError>,
    ) -> Result<T, DecodeError> {
        if self.depth == MAX_DEPTH {
            return Err(DecodeError::TooDeep);
        }
        self.depth += 1;
        let result = decode(self);
        self.depth -= 1;
        result
    }

    /// As [`read_bits`](Self::read_bits), for up to 128 bits.
    #[inline(always)]
    pub(crate) fn read_wide(&mut self, count: u32) -> Result<u128, DecodeError> {
        let low = u128::from(self.read_bits(count.min(64))?);
        if count <= 64 { Ok(low) } else { Ok(low | u128::from(self.read_bits(count - 64)?) << 64) }
    }

    /// The next bits, untaken. They may reach past `end`, and are zero past the input.
    #[inline(always)]
    pub(crate) fn peek(&self) -> u64 {
        let at = (self.position / 8) as usize;
        match self.bytes.get(at..at + 8).and_then(<[u8]>::first_chunk) {
            Some(word) => u64::from_le_bytes(*word) >> (self.position % 8),
            None => self.tail >> (self.position - self.tail_start),
        }
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self, count: u32) -> Result<(), DecodeError> {
        let position = self.position + u64::from(count);
        if position > self.end {
            return Err(DecodeError::UnexpectedEnd);
        }
        self.position = position;
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self, count: u32) -> Result<u64, DecodeError> {
        let word = self.peek();
        self.advance(count)?;
        Ok(word & ((1 << count) - 1))
    }

    /// Takes the zeros up to a whole byte.
    #[inline]
    pub(crate) fn align(&mut self) -> Result<(), DecodeError> {
        match (self.position % 8) as u32 {
            0 => Ok(()),
            used if self.take(8 - used)? == 0 => Ok(()),
            _ => Err(DecodeError::Padding),
        }
    }

    /// Turns a success into an error unless only padding is left. In place, to spare the value a copy.
    #[inline(always)]
    pub(crate) fn finish_after<T>(&mut self, result: &mut Result<T, DecodeError>) {
        if result.is_err() {
            return;
        }
        if self.remaining() >= 8 {
            *result = Err(DecodeError::TrailingBytes);
        } else if let Err(error) = self.align() {
            *result = Err(error);
        }
    }

    /// Runs `decode` on the next `length` bytes alone, then moves past them whatever the outcome.
    #[inline]
    pub(crate) fn confined<T>(
        &mut self,
        length: u32,
        decode: impl FnOnce(&mut Self) -> Result<T, DecodeError>,
    ) -> Result<T, DecodeError> {
        let (outer, inner) = (self.end, self.position + u64::from(length) * 8);
        if inner > outer {
            return Err(DecodeError::UnexpectedEnd);
        }
        self.end = inner;
        let result = decode(self);
        (self.position, self.end) = (inner, outer);
        result
    }

    /// Bits taken so far.
    #[inline]
    pub(crate) fn position(&self) -> u64 {
        self.position
    }

    /// Bits left.
    #[inline]
    pub(crate) fn remaining(&self) -> u64 {
        self.end - self.position
    }
}

/// Fewer than eight bytes as a little-endian number.
#[inline]
pub(crate) fn short_word(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("position", &self.position)
            .field("end", &self.end)
            .finish_non_exhaustive()
    }
}
