//! Strings of bits, and the codes for numbers that docs/encoding.md specifies.

use netfmt_schema::Scalar;

use crate::fault::{Result, misfit, refused};

pub(crate) const TAG_ORDER: u32 = 1;
/// Also of varints.
pub(crate) const LENGTH_ORDER: u32 = 3;

/// The count of leading zeros in the Exp-Golomb code of `number`.
fn zeros(number: u128, order: u32) -> u32 {
    ((number >> order) + 1).ilog2()
}

/// The least number whose code has this many leading zeros.
fn first(zeros: u32, order: u32) -> u128 {
    ((1 << zeros) - 1) << order
}

pub(crate) fn code_bits(number: u128, order: u32) -> u32 {
    2 * zeros(number, order) + 1 + order
}

#[derive(Default)]
pub(super) struct Output {
    pub(super) bytes: Vec<u8>,
    length: usize,
}

impl Output {
    pub(super) fn put(&mut self, bits: u128, count: u32) {
        for index in 0..count.min(128) {
            self.bytes.resize(self.length / 8 + 1, 0);
            self.bytes[self.length / 8] |= ((bits >> index) as u8 & 1) << (self.length % 8);
            self.length += 1;
        }
    }

    pub(super) fn put_bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.put((*byte).into(), 8));
    }

    pub(super) fn put_code(&mut self, number: u128, order: u32) {
        let zeros = zeros(number, order);
        self.put(1 << zeros, zeros + 1);
        self.put(number - first(zeros, order), zeros + order);
    }

    pub(super) fn put_leb128(&mut self, mut number: u128) {
        while number >= 0x80 {
            self.put(number | 0x80, 8);
            number >>= 7;
        }
        self.put(number, 8);
    }

    pub(super) fn align(&mut self) {
        self.length = self.bytes.len() * 8;
    }
}

pub(super) struct Input<'b> {
    /// Cut short while a message's payload is read.
    pub(super) bytes: &'b [u8],
    /// In bits.
    pub(super) position: usize,
}

impl Input<'_> {
    pub(super) fn left(&self) -> usize {
        self.bytes.len() * 8 - self.position
    }

    pub(super) fn take(&mut self, count: u32) -> Result<u128> {
        if count as usize > self.left() || count > 128 {
            return refused("the bytes end too soon");
        }
        let bit = |at: usize| u128::from(self.bytes[at / 8] >> (at % 8) & 1);
        let bits = (0..count as usize).map(|index| bit(self.position + index) << index).sum();
        self.position += count as usize;
        Ok(bits)
    }

    pub(super) fn take_code(&mut self, order: u32) -> Result<u128> {
        let mut zeros = 0;
        while self.take(1)? == 0 {
            zeros += 1;
            if zeros + order > 128 {
                return refused("a number is too large");
            }
        }
        let number = self.take(zeros + order)?.checked_add(first(zeros, order));
        number.map_or_else(|| refused("a number is too large"), Ok)
    }

    pub(super) fn take_leb128(&mut self) -> Result<u32> {
        let mut number = 0;
        for index in 0..5 {
            let byte = self.take(8)?;
            number |= (byte & 0x7f) << (7 * index);
            match (byte, u32::try_from(number)) {
                (0, _) if index > 0 => break,
                (..0x80, Ok(number)) => return Ok(number),
                (..0x80, Err(_)) => break,
                _ => {}
            }
        }
        refused("a kind or length is not valid LEB128")
    }

    pub(super) fn align(&mut self) -> Result<()> {
        match self.take((self.left() % 8) as u32)? {
            0 => Ok(()),
            _ => refused("a padding bit is set"),
        }
    }
}

/// `#[wire(range, bits)]`
pub(crate) struct Steps {
    start: f64,
    end: f64,
    /// The greatest code.
    pub(crate) last: u128,
}

impl Steps {
    pub(crate) fn new(float: Scalar, start: &str, end: &str, bits: u32) -> Result<Self> {
        let parse = |text: &str| match float {
            Scalar::F32 => text.parse::<f32>().map(f64::from),
            _ => text.parse(),
        };
        match (parse(start), parse(end)) {
            (Ok(start), Ok(end)) if start < end && (2..=32).contains(&bits) => {
                Ok(Self { start, end, last: (1 << bits) - 2 })
            }
            _ => misfit(),
        }
    }

    pub(crate) fn code(&self, number: f64) -> Result<u128> {
        if number.is_nan() {
            return refused("a NaN has no place in a range");
        }
        let offset = number.clamp(self.start, self.end) - self.start;
        Ok((offset * (self.last as f64 / (self.end - self.start))).round_ties_even() as u128)
    }

    pub(crate) fn number(&self, code: u128) -> Result<f64> {
        Ok(match code {
            _ if code > self.last => return refused("it is past the end of its range"),
            _ if code == self.last => self.end,
            _ if code == self.last / 2 => self.start / 2.0 + self.end / 2.0,
            _ => self.start + code as f64 * ((self.end - self.start) / self.last as f64),
        })
    }
}
