//! Takes bits from a byte slice, with one unaligned load for each read.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;

use crate::DecodeError;

/// How deeply pointers, collections and hand-written code may nest.
pub(crate) const MAX_DEPTH: u32 = 128;

/// The fewest input bits that [`Reader::peek`] returns, short of the end.
pub(crate) const PEEK_BITS: u32 = 57;

/// Where [`Wire::decode`](crate::Wire::decode) gets its bits.
pub struct Reader<'a> {
    bytes: &'a [u8],
    /// The last seven bytes, the very last in bits 48 to 55, for reads too near the end to load a
    /// whole word. Seven, so that a shift to the very end stays below 64.
    tail: u64,
    // Offsets in bits, with `position <= end`. Inside a message, `end` is that of its payload.
    position: u64,
    end: u64,
    depth: u32,
}

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        let tail = match bytes.last_chunk() {
            Some(last) => u64::from_le_bytes(*last) >> 8,
            None => short_word(bytes) << (56 - 8 * bytes.len()),
        };
        Reader { bytes, tail, position: 0, end: bytes.len() as u64 * 8, depth: 0 }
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
        let mut source = self.take_bytes(bytes.len())?;
        if let Some(aligned) = source.aligned(bytes.len()) {
            bytes.copy_from_slice(aligned);
            return Ok(());
        }
        let (words, rest) = bytes.as_chunks_mut();
        words.iter_mut().for_each(|word| *word = source.next_word());
        rest.iter_mut().zip(source.next_word()).for_each(|(slot, byte)| *slot = byte);
        Ok(())
    }

    /// As [`read_bytes`](Self::read_bytes), into a vector that is not zeroed first.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn read_vec(&mut self, length: usize) -> Result<Vec<u8>, DecodeError> {
        let mut source = self.take_bytes(length)?;
        if let Some(aligned) = source.aligned(length) {
            return Ok(aligned.to_vec());
        }
        let mut bytes = Vec::with_capacity(length.next_multiple_of(8));
        while bytes.len() < length {
            bytes.extend_from_slice(&source.next_word());
        }
        bytes.truncate(length);
        Ok(bytes)
    }

    /// Moves past `count` bytes, and returns a reader that is still before them.
    #[inline(always)]
    fn take_bytes(&mut self, count: usize) -> Result<Self, DecodeError> {
        if count as u64 > self.remaining() / 8 {
            return Err(DecodeError::UnexpectedEnd);
        }
        let before = self.copy();
        self.position += count as u64 * 8;
        Ok(before)
    }

    /// The next `count` bytes of the input, untaken, if they start at a whole byte.
    #[inline(always)]
    pub(crate) fn aligned(&self, count: usize) -> Option<&'a [u8]> {
        let at = (self.position / 8) as usize;
        self.bytes.get(at..)?.get(..count).filter(|_| self.position.is_multiple_of(8))
    }

    /// Takes 64 bits with no regard for `end`. Those past the input are zero.
    #[inline(always)]
    fn next_word(&mut self) -> [u8; 8] {
        let ninth = self.bytes.get((self.position / 8) as usize + 8).map_or(0, |byte| *byte);
        // In two steps, since the position may be at a whole byte.
        let word = self.peek() | u64::from(ninth) << 1 << (63 - self.position % 8);
        self.position += 64;
        word.to_le_bytes()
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
            None => self.tail >> (self.position + 56 - self.bytes.len() as u64 * 8),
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
    #[inline(always)]
    pub(crate) fn align(&mut self) -> Result<(), DecodeError> {
        let (at, used) = ((self.position / 8) as usize, self.position % 8);
        if used != 0 && self.bytes.get(at).is_some_and(|byte| byte >> used != 0) {
            return Err(DecodeError::Padding);
        }
        self.position = self.position.next_multiple_of(8);
        Ok(())
    }

    /// Refuses anything but padding.
    #[inline(always)]
    pub(crate) fn finish(&mut self) -> Result<(), DecodeError> {
        if self.remaining() < 8 { self.align() } else { Err(DecodeError::TrailingBytes) }
    }

    /// At a whole byte, moves past the next `length` bytes and returns a reader of them alone.
    ///
    /// It counts from zero, so the compiler knows the offset of each leading field.
    #[inline(always)]
    pub(crate) fn split_off(&mut self, length: u32) -> Result<Self, DecodeError> {
        let end = u64::from(length) * 8;
        let bytes = self.bytes.get((self.position / 8) as usize..);
        let bytes = bytes.filter(|_| end <= self.remaining()).ok_or(DecodeError::UnexpectedEnd)?;
        self.position += end;
        Ok(Reader { bytes, position: 0, end, ..*self })
    }

    /// Not `Clone`, which would let hand-written code look ahead.
    #[inline(always)]
    pub(crate) fn copy(&self) -> Self {
        Reader { ..*self }
    }

    /// Runs a rare path on a copy. A reader whose address is never taken can stay in registers.
    #[inline(always)]
    pub(crate) fn aside<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut copy = self.copy();
        let value = read(&mut copy);
        self.position = copy.position;
        value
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

/// Fewer than eight bytes as a little-endian number, from loads that may overlap.
#[inline(always)]
pub(crate) fn short_word(bytes: &[u8]) -> u64 {
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let [first, last] = [first, last].map(|half| u64::from(u32::from_le_bytes(*half)));
        first | last << (8 * (bytes.len() - 4))
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last()) {
        u64::from(u16::from_le_bytes(*first)) | u64::from(*last) << (8 * (bytes.len() - 1))
    } else {
        bytes.first().map_or(0, |only| u64::from(*only))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("position", &self.position)
            .field("end", &self.end)
            .finish_non_exhaustive()
    }
}
