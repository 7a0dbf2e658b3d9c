//! What each codec spends on scalars, lengths, tags and brackets.

use netfmt_schema::{
    Codec, Enum, FlagStyle, Flags, Key, Layout, Packing, Scalar, Schema, Style, Tagging, Variant,
};

use super::Size;
use crate::packed::{LENGTH_ORDER, TAG_ORDER, bounded_width, code_bits, width};

/// The least and the most bits. A sum that is too large stays at `u64::MAX`, which is no limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Span(u64, u64);

impl Span {
    pub(super) const ZERO: Self = Self(0, 0);
    pub(super) const UNKNOWN: Self = Self(0, u64::MAX);
    /// Where the search for a recursive type's size starts.
    pub(super) const UNSETTLED: Self = Self(u64::MAX, u64::MAX);

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0), self.1.saturating_add(other.1))
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn times(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count), self.1.saturating_mul(count))
    }

    /// With the padding that may come before a message inside another value.
    pub(super) fn padded(self) -> Self {
        self.and(Self(0, 7))
    }

    pub(super) fn bytes(self) -> Size {
        let whole = |bits: u64| (bits < u64::MAX).then(|| bits.div_ceil(8));
        Size { least: whole(self.0).unwrap_or(0), greatest: whole(self.1) }
    }
}

fn bits(count: impl Into<u64>) -> Span {
    let count = count.into();
    Span(count, count)
}

fn bytes(least: u64, greatest: u64) -> Span {
    Span(least, greatest).times(8)
}

fn exactly(count: u64) -> Span {
    bytes(count, count)
}

fn leb128(number: u64) -> u64 {
    u64::from(bounded_width(number).div_ceil(7).max(1))
}

/// The bytes of a number that stands alone below `alone`, and else follows a marker in at least
/// `narrowest` bytes.
fn marked(number: u64, alone: u64, narrowest: u32) -> u64 {
    let wide = bounded_width(number).div_ceil(8).next_power_of_two().max(narrowest);
    if number < alone { 1 } else { 1 + u64::from(wide) }
}

pub(super) fn packed(scalar: Scalar, packing: &Packing) -> Span {
    match packing {
        Packing::Bits(count) | Packing::Range { bits: count, .. } => bits(*count),
        Packing::Varint => {
            let greatest = u128::MAX >> (128 - scalar.bits().unwrap_or(128));
            bits(code_bits(0, LENGTH_ORDER)).or(bits(code_bits(greatest, LENGTH_ORDER)))
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Costs<'a>(pub(super) &'a Schema);

impl Costs<'_> {
    pub(super) fn unit(self) -> Span {
        match self.0.codec {
            Codec::Json => exactly(4),
            codec => exactly((!codec.is_flat()).into()),
        }
    }

    pub(super) fn scalar(self, scalar: Scalar, max: Option<u64>) -> Span {
        use Codec::{BincodeFixint, BincodeVarint, Bitcode, Cbor, Json, Postcard, Wire};
        use Scalar::{Bool, Bytes, Char, F32, F64, String};
        let codec = self.0.codec;
        let full = u64::from(width(codec, scalar));
        let size = full / 8;
        match (scalar, codec) {
            (String | Bytes, Wire) => self.sequence(exactly(1), max),
            (String, _) => self.text(0, 1).or(max.map_or(Span::UNSETTLED, |max| self.text(max, 6))),
            (Bytes, _) => {
                self.byte_string(0).or(max.map_or(Span::UNSETTLED, |it| self.byte_string(it)))
            }
            (Bool, Json) => bytes(4, 5),
            (Bool, _) | (_, Wire | Codec::Borsh) => bits(full),
            (F32, Json) => bytes(3, 17),
            (F64, Json) => bytes(3, 24),
            (Char, Json) => bytes(3, 8),
            (_, Json) => {
                let greatest = u128::MAX >> (128 - full + u64::from(scalar.is_signed()));
                bytes(1, u64::from(greatest.ilog10() + 1) + u64::from(scalar.is_signed()))
            }
            (F32, Bitcode) => exactly(4),
            (_, Bitcode) if size <= 2 => exactly(size),
            (_, Bitcode) => bytes(2, 1 + size),
            (Char, BincodeFixint | BincodeVarint) => bytes(1, 4),
            (Char, _) => bytes(2, 5),
            (F32 | F64, Cbor) => bytes(3, 1 + size),
            (F32 | F64, _) => exactly(size + u64::from(!codec.is_flat())),
            (_, BincodeFixint | Codec::Bcs) => exactly(size),
            (_, BincodeVarint | Postcard) if size == 1 => exactly(1),
            (_, Postcard) => bytes(1, full.div_ceil(7)),
            (_, Cbor) if size == 16 => bytes(1, 18),
            (_, Codec::Msgpack | Codec::MsgpackNamed) if size == 16 => exactly(18),
            _ => bytes(1, 1 + size),
        }
    }

    /// A string of `length` bytes, of which JSON spells each in up to `spelled`.
    fn text(self, length: u64, spelled: u64) -> Span {
        match self.0.codec {
            Codec::Json => exactly(2).and(exactly(length).times(spelled)),
            Codec::Msgpack | Codec::MsgpackNamed => {
                exactly(marked(length, 32, 1)).and(exactly(length))
            }
            _ => self.length(length, None).and(exactly(length)),
        }
    }

    pub(super) fn byte_string(self, length: u64) -> Span {
        match self.0.codec {
            Codec::Json => self.row(bytes(1, 3).times(length), length),
            Codec::Msgpack | Codec::MsgpackNamed => {
                exactly(marked(length, 0, 1)).and(exactly(length))
            }
            Codec::Bitcode => self.length(length, None).and(self.array(exactly(1), length)),
            _ => self.text(length, 1),
        }
    }

    /// What announces, or under JSON encloses and separates, `count` elements.
    fn length(self, count: u64, max: Option<u64>) -> Span {
        exactly(match self.0.codec {
            Codec::Wire => {
                return bits(max.map_or(code_bits(count.into(), LENGTH_ORDER), bounded_width));
            }
            Codec::Borsh => 4,
            Codec::BincodeFixint => 8,
            Codec::BincodeVarint => marked(count, 251, 2),
            Codec::Postcard | Codec::Bcs => leb128(count),
            Codec::Bitcode if count < 255 => 1,
            Codec::Bitcode => 1 + marked(count, 0, 1),
            Codec::Json | Codec::Toml => count.max(1).saturating_add(1),
            Codec::Msgpack | Codec::MsgpackNamed => marked(count, 16, 2),
            Codec::Cbor => marked(count, 24, 1),
        })
    }

    pub(super) fn option(self, inner: Span) -> Span {
        match self.0.codec {
            codec if codec.is_flat() => bits(width(codec, Scalar::Bool)).and(inner.or(Span::ZERO)),
            _ => self.unit().or(inner),
        }
    }

    pub(super) fn sequence(self, element: Span, max: Option<u64>) -> Span {
        let full = |count| self.length(count, max).and(self.repeated(element, count));
        self.length(0, max).or(max.map_or(Span::UNSETTLED, full))
    }

    /// JSON has a colon, and quotes a key that is not a string.
    pub(super) fn entry(self, key: Span, value: Span) -> Span {
        key.and(value).and(if self.0.codec == Codec::Json { bytes(1, 3) } else { Span::ZERO })
    }

    fn repeated(self, element: Span, count: u64) -> Span {
        match self.0.codec {
            // A column may shrink to a bit for each value, or gain a header.
            Codec::Bitcode if count > 1 => Span(element.0, element.times(count).times(2).1),
            _ => element.times(count),
        }
    }

    pub(super) fn array(self, element: Span, count: u64) -> Span {
        match self.0.codec == Codec::Bitcode && !self.0.is_bitcode_derive() {
            true => element.times(count),
            false => self.row(self.repeated(element, count), count),
        }
    }

    /// `count` values that come to `sum`, as a tuple or struct.
    pub(super) fn row(self, sum: Span, count: u64) -> Span {
        if self.0.codec.is_flat() { sum } else { sum.and(self.length(count, None)) }
    }

    fn name(self, name: &str) -> Span {
        self.text(name.len() as u64, 1)
    }

    pub(super) fn key(self, key: &Key) -> Span {
        match key {
            Key::Name(name) => self.name(name).and(exactly((self.0.codec == Codec::Json).into())),
            Key::Number(_) => Span::ZERO,
        }
    }

    /// The key of a field that the codec adds, if it sends keys.
    fn own_key(self, name: &str) -> Span {
        match self.0.codec.layout() {
            Layout::Maps => self.key(&Key::Name(name.to_owned())),
            _ => Span::ZERO,
        }
    }

    pub(super) fn flags(self, flags: &Flags) -> Span {
        let number = self.scalar(flags.repr, None);
        match flags.style {
            FlagStyle::Number => number,
            FlagStyle::Field => self.row(self.own_key("bits").and(number), 1),
            FlagStyle::Names => {
                let names: Vec<&str> = flags.flags.iter().map(|flag| &*flag.name).collect();
                self.name("").or(self.name(&names.join(" | ")))
            }
        }
    }

    pub(super) fn variant(self, choice: &Enum, variant: &Variant, payload: Span) -> Span {
        let (codec, is_unit) = (self.0.codec, variant.payload.style == Style::Unit);
        let (number, tag) = match &variant.keys.write {
            Some(Key::Number(number)) => (*number as u64, self.index(*number as u64)),
            Some(Key::Name(name)) => (0, self.name(name)),
            None => return Span::ZERO,
        };
        match &choice.tagging {
            _ if variant.untagged => payload,
            Tagging::Repr(scalar) => self.scalar(*scalar, None),
            Tagging::Counted if choice.variants.len() == 1 => payload,
            Tagging::Messages => {
                let framed = |bits: u64| {
                    let length = bits.div_ceil(8);
                    exactly(leb128(number) + leb128(length)).and(exactly(length))
                };
                Span(framed(payload.0).0, framed(payload.1).1)
            }
            Tagging::Internal(key) if is_unit => self.row(self.own_key(key).and(tag), 1),
            Tagging::Adjacent(key, _) if is_unit => self.row(self.own_key(key).and(tag), 1),
            // The payload's brackets may go, or hold one more.
            Tagging::Internal(key) => {
                let keyed = self.key(&Key::Name(key.clone())).and(tag).and(bytes(0, 2));
                Span(self.own_key(key).and(tag).0, keyed.and(payload).1)
            }
            Tagging::Adjacent(key, content) => {
                self.row(self.own_key(key).and(tag).and(self.own_key(content)).and(payload), 2)
            }
            _ if codec.is_flat() => tag.and(payload),
            _ if is_unit => tag,
            _ => self.row(tag.and(exactly((codec == Codec::Json).into())).and(payload), 1),
        }
    }

    fn index(self, number: u64) -> Span {
        match self.0.codec {
            Codec::Wire => bits(code_bits(number.into(), TAG_ORDER)),
            Codec::Borsh | Codec::Bitcode => exactly(1),
            Codec::BincodeFixint => exactly(4),
            _ => self.length(number, None),
        }
    }
}
