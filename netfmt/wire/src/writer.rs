//! Packs bits into a byte slice, 64 at a time.

use core::fmt;

use crate::EncodeError;
use crate::reader::MAX_DEPTH;

/// Where [`Wire::encode`](crate::Wire::encode) puts its bits.
//
// Past the end of the buffer it goes on counting and stores nothing. So no single write has to
// report a full buffer, and a write to an empty one measures the value.
pub struct Writer<'a> {
    buffer: &'a mut [u8],
    /// Bytes that have left `word`, whether or not the buffer had room for them.
    flushed: usize,
    word: u64,
    /// Bits held in `word`; below 64.
    used: u32,
    depth: u32,
}

impl<'a> Writer<'a> {
    #[inline]
    pub(crate) fn new(buffer: &'a mut [u8]) -> Self {
        Writer { buffer, flushed: 0, word: 0, used: 0, depth: 0 }
    }

    /// Appends `value` as `count` bits, least significant first.
    ///
    /// A value that needs more bits, or a count over 64, is [`EncodeError::DoesNotFit`].
    #[inline]
    pub fn write_bits(&mut self, value: u64, count: u32) -> Result<(), EncodeError> {
        if count > 64 || value.unbounded_shr(count) != 0 {
            return Err(EncodeError::DoesNotFit);
        }
        self.put(value, count);
        Ok(())
    }

    /// Appends eight bits for each byte, with no length and no alignment.
    #[inline(always)]
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        let (words, rest) = bytes.as_chunks();
        for word in words {
            self.put(u64::from_le_bytes(*word), 64);
        }
        self.put(crate::reader::short_word(rest), 8 * rest.len() as u32);
        Ok(())
    }

    /// Runs `encode` one level deeper, as the counterpart of [`Reader::nested`](crate::Reader::nested).
    #[inline]
    pub fn nested(
        &mut self,
        encode: impl FnOnce(&mut Self) -> Result<(), EncodeError>,
    ) -> Result<(), EncodeError> {
        if self.depth == MAX_DEPTH {
            return Err(EncodeError::TooDeep);
        }
        self.depth += 1;
        let result = encode(self);
        self.depth -= 1;
        result
    }

    /// `count` is at most 64, and `value` has no bit above it.
    #[inline(always)]
    pub(crate) fn put(&mut self, value: u64, count: u32) {
        let before = self.used;
        self.word |= value << before;
        self.used += count;
        if self.used >= 64 {
            self.store_word();
            self.flushed = self.flushed.saturating_add(8);
            // In two steps, since `before` may be zero.
            self.word = (value >> 1) >> (63 - before);
            self.used -= 64;
        }
    }

    /// As [`put`](Self::put), for up to 128 bits.
    #[inline(always)]
    pub(crate) fn put_wide(&mut self, value: u128, count: u32) {
        self.put(value as u64, count.min(64));
        if count > 64 {
            self.put((value >> 64) as u64, count - 64);
        }
    }

    /// Runs a rare path on a copy. A writer whose address is never taken can stay in registers.
    #[inline(always)]
    pub(crate) fn aside(&mut self, write: impl FnOnce(&mut Writer<'_>)) {
        let mut copy = Writer { buffer: self.buffer, ..*self };
        write(&mut copy);
        (self.flushed, self.word, self.used) = (copy.flushed, copy.word, copy.used);
    }

    /// Straight after a flush, a writer that goes on from here and is ended by [`join`](Self::join).
    ///
    /// It starts empty, so the compiler knows the offset of each leading field.
    #[inline(always)]
    pub(crate) fn fork(&mut self) -> Writer<'_> {
        Writer { buffer: self.buffer, word: 0, used: 0, ..*self }
    }

    /// Takes up from where a fork was flushed.
    #[inline(always)]
    pub(crate) fn join(&mut self, flushed: usize) {
        self.flushed = flushed;
    }

    /// Straight after a flush, the bytes written so far.
    #[inline(always)]
    pub(crate) fn flushed(&self) -> usize {
        self.flushed
    }

    /// Bits written so far.
    #[inline]
    pub(crate) fn position(&self) -> u64 {
        (self.flushed as u64).wrapping_mul(8).wrapping_add(self.used.into())
    }

    /// Pads to a whole byte, stores everything, and returns the length, which may exceed the buffer's.
    #[inline(always)]
    pub(crate) fn flush(&mut self) -> usize {
        if self.used == 0 {
            return self.flushed;
        }
        let count = self.used.div_ceil(8) as usize;
        if !self.store_word() {
            store_short(self.buffer, self.flushed, self.word);
        }
        self.flushed = self.flushed.saturating_add(count);
        (self.word, self.used) = (0, 0);
        self.flushed
    }

    /// Overwrites a flushed byte.
    #[inline]
    pub(crate) fn patch(&mut self, at: usize, byte: u8) {
        if let Some(slot) = self.buffer.get_mut(at) {
            *slot = byte;
        }
    }

    /// Straight after a flush, moves the bytes from `at` onwards up by `gap`.
    #[inline]
    pub(crate) fn open_gap(&mut self, at: usize, gap: usize) {
        let end = self.flushed;
        self.flushed = end.saturating_add(gap);
        if self.flushed <= self.buffer.len() {
            self.buffer.copy_within(at..end, at + gap);
        }
    }

    #[inline(always)]
    fn store_word(&mut self) -> bool {
        let slot = self.buffer.get_mut(self.flushed..).and_then(<[u8]>::first_chunk_mut);
        slot.map(|slot| *slot = self.word.to_le_bytes()).is_some()
    }
}

#[cold]
fn store_short(buffer: &mut [u8], at: usize, word: u64) {
    for (slot, byte) in buffer.iter_mut().skip(at).zip(word.to_le_bytes()) {
        *slot = byte;
    }
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("bits", &self.position()).finish_non_exhaustive()
    }
}
