//! Floats as evenly spaced steps of a range.

use crate::coding::{Attribute, Coding, ForNumbers};
use crate::types::array;
use crate::{DecodeError, EncodeError, Reader, Writer};

/// Added to a smaller non-negative number, leaves the nearest integer in the sum's low bits.
const ROUNDER: f64 = (1u64 << 52) as f64;

/// `#[wire(range = .., bits = ..)]`
#[derive(Clone, Copy)]
pub struct Range {
    start: f64,
    middle: f64,
    end: f64,
    step: f64,
    steps_per_unit: f64,
    /// The greatest code. It is even, so that the middle has a code.
    steps: u32,
    bits: u32,
    /// Whether `start + code * step` comes to the middle and the end with no special case.
    lands_exactly: bool,
}

impl Range {
    /// Apart from `new`, so that a failure points at `bits` and not at the range.
    #[track_caller]
    pub const fn checked_bits(bits: i128) -> u32 {
        assert!(2 <= bits && bits <= 32, "with `range`, `bits` is from 2 to 32");
        bits as u32
    }

    #[track_caller]
    pub const fn new(start: f64, end: f64, bits: u32, width: u32) -> Self {
        // An `f32` field then has the same steps whichever float type its ends are written in.
        let (start, end) =
            if width == 32 { (start as f32 as f64, end as f32 as f64) } else { (start, end) };
        let steps = ((1u64 << bits) - 2) as u32;
        let step = (end - start) / steps as f64;
        assert!(start < end && step.is_normal(), "a `range` is finite and starts below its end");
        let middle = start / 2.0 + end / 2.0;
        let lands_exactly =
            start + (steps / 2) as f64 * step == middle && start + steps as f64 * step == end;
        let steps_per_unit = steps as f64 / (end - start);
        Range { start, middle, end, step, steps_per_unit, steps, bits, lands_exactly }
    }

    #[inline(always)]
    fn code(self, value: f64) -> Result<u64, EncodeError> {
        if value.is_nan() {
            return Err(EncodeError::NotANumber);
        }
        let value = if value > self.start { value } else { self.start };
        let value = if value < self.end { value } else { self.end };
        Ok(((value - self.start) * self.steps_per_unit + ROUNDER).to_bits() ^ ROUNDER.to_bits())
    }

    #[inline(always)]
    fn value(self, code: u32) -> Result<f64, DecodeError> {
        if code > self.steps {
            Err(DecodeError::Invalid)
        } else if !self.lands_exactly && code == self.steps {
            Ok(self.end)
        } else if !self.lands_exactly && code == self.steps / 2 {
            Ok(self.middle)
        } else {
            Ok(self.start + f64::from(code) * self.step)
        }
    }
}

impl Attribute for Range {}
impl ForNumbers for Range {}

macro_rules! floats {
    ($($float:ty: $width:literal),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Coding<$float> for Range {
            const WIDTH: u32 = $width;

            #[inline(always)]
            fn encode(self, value: &$float, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                writer.put(self.code(f64::from(*value))?, self.bits);
                Ok(())
            }

            #[inline(always)]
            fn decode(self, reader: &mut Reader<'_>) -> Result<$float, DecodeError> {
                Ok(self.value(reader.read_bits(self.bits)? as u32)? as $float)
            }

            #[inline(always)]
            fn decode_array<const N: usize>(
                self,
                reader: &mut Reader<'_>,
            ) -> Result<[$float; N], DecodeError> {
                array::fill(self, reader)
            }
        }
    )*};
}

floats!(f32: 32, f64: 64);
