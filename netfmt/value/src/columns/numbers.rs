//! How bitcode 0.6 packs a column of numbers.

use crate::fault::{Result, refused};

/// The bases in which small numbers share a byte, each with its digits per byte. A header names one
/// by its position here.
const BASES: [(u32, usize); 6] = [(256, 1), (16, 2), (6, 3), (4, 4), (3, 5), (2, 8)];
/// A column of up to this many bytes has no header.
const UNPACKED: usize = 2;
/// A column may be sent as offsets from its least number from this length on.
const WITH_OFFSET: usize = 6;

fn base_for(greatest: u128) -> usize {
    BASES.iter().rposition(|(base, _)| greatest < (*base).into()).unwrap_or(0)
}

/// How many times a `width` in bytes can be halved and still hold `greatest`.
fn halvings(greatest: u128, width: usize) -> usize {
    let needed = (128 - greatest.leading_zeros()).div_ceil(8).next_power_of_two();
    (width.ilog2() - needed.ilog2()) as usize
}

fn mask(width: usize) -> u128 {
    u128::MAX >> (128 - 8 * width)
}

fn put_digits(out: &mut Vec<u8>, numbers: &[u128], packing: usize) {
    let (base, per_byte) = BASES[packing];
    let byte = |digits: &[u128]| digits.iter().rfold(0, |sum, it| sum * u128::from(base) + it);
    out.extend(numbers.chunks(per_byte).map(|digits| byte(digits) as u8));
}

/// Numbers below `limit`, which the reader knows.
pub(super) fn put_below(out: &mut Vec<u8>, numbers: &[u128], limit: usize) {
    put_digits(out, numbers, base_for(limit.saturating_sub(1) as u128));
}

/// Integers of `width` bytes, in two's complement.
pub(super) fn put_integers(out: &mut Vec<u8>, numbers: &[u128], width: usize, is_signed: bool) {
    let mut numbers: Vec<u128> = numbers.iter().map(|it| it & mask(width)).collect();
    let sign = u128::from(is_signed) << (8 * width - 1);
    let least = numbers.iter().copied().min_by_key(|it| it ^ sign).unwrap_or(0);
    let greatest = numbers.iter().copied().max_by_key(|it| it ^ sign).unwrap_or(0);
    let packing_for = |it| if width == 1 { base_for(it) } else { halvings(it, width) };
    let mut packing = 0;
    if has_header(numbers.len(), width) {
        packing = if least & sign == 0 { packing_for(greatest) } else { 0 };
        let shifted = packing_for(greatest.wrapping_sub(least) & mask(width));
        if shifted > packing && numbers.len() >= WITH_OFFSET {
            packing = shifted;
            out.push(2 * packing as u8 - 1);
            out.extend(&least.to_le_bytes()[..width]);
            numbers.iter_mut().for_each(|it| *it = it.wrapping_sub(least) & mask(width));
        } else {
            out.push(2 * packing as u8);
        }
    }
    match (width, width >> packing) {
        (1, _) => put_digits(out, &numbers, packing),
        (_, 1) => put_integers(out, &numbers, 1, false),
        (_, narrow) => numbers.iter().for_each(|it| out.extend(&it.to_le_bytes()[..narrow])),
    }
}

fn has_header(count: usize, width: usize) -> bool {
    count.saturating_mul(width) > UNPACKED
}

pub(super) struct Input<'b> {
    pub(super) unread: &'b [u8],
}

impl<'b> Input<'b> {
    pub(super) fn bytes(&mut self, count: usize) -> Result<&'b [u8]> {
        self.unread.split_off(..count).map_or_else(|| refused("the bytes end too soon"), Ok)
    }

    fn digits(&mut self, count: usize, packing: usize) -> Result<Vec<u128>> {
        let (base, per_byte) = BASES[packing];
        let bytes = self.bytes(count.div_ceil(per_byte))?;
        let digit = |at: usize| u32::from(bytes[at / per_byte]) / base.pow((at % per_byte) as u32);
        Ok((0..count).map(|at| (digit(at) % base).into()).collect())
    }

    pub(super) fn below(&mut self, count: usize, limit: usize) -> Result<Vec<u128>> {
        let numbers = self.digits(count, base_for(limit.saturating_sub(1) as u128))?;
        match numbers.iter().find(|number| **number >= limit as u128) {
            Some(number) => refused(format!("no variant has the number {number}")),
            None => Ok(numbers),
        }
    }

    pub(super) fn plain(&mut self, count: usize, width: usize) -> Result<Vec<u128>> {
        let number = |bytes: &[u8]| bytes.iter().rfold(0, |sum, it| sum << 8 | u128::from(*it));
        Ok(self.bytes(count.saturating_mul(width))?.chunks(width).map(number).collect())
    }

    pub(super) fn integers(&mut self, count: usize, width: usize) -> Result<Vec<u128>> {
        let header = if has_header(count, width) { usize::from(self.bytes(1)?[0]) } else { 0 };
        let packing = header.div_ceil(2);
        if packing > if width == 1 { BASES.len() - 1 } else { width.ilog2() as usize } {
            return refused(format!("{header} is not the header of a column"));
        }
        let least = self.plain(header % 2, width)?.pop().unwrap_or(0);
        let numbers = match (width, width >> packing) {
            (1, _) => self.digits(count, packing)?,
            (_, 1) => self.integers(count, 1)?,
            (_, narrow) => self.plain(count, narrow)?,
        };
        Ok(numbers.into_iter().map(|it| it.wrapping_add(least) & mask(width)).collect())
    }
}
