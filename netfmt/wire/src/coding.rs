//! A field's attributes as a value whose type says which Rust types they apply to.
//!
//! Trait selection carries a coding through `Option`, pointers, arrays and sequences, so it sees
//! through aliases. The derive builds each one as a constant, which makes a failed assertion here
//! a compile error at the attribute.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

/// A way of sending a `T`.
#[diagnostic::on_unimplemented(
    message = "these `wire` keys do not apply to `{T}`",
    label = "cannot be sent this way",
    note = "`bits` and `varint` are for integers, `range` with `bits` for floats, and `max` for strings and collections",
    note = "they reach through `Option`, pointers, arrays and sequences, but not into structs, tuples or maps"
)]
pub trait Coding<T>: Copy {
    /// The full width of the numbers inside `T`, in bits.
    const WIDTH: u32 = 0;
    const IS_MESSAGE: bool = false;

    fn encode(self, value: &T, writer: &mut Writer<'_>) -> Result<(), EncodeError>;

    fn decode(self, reader: &mut Reader<'_>) -> Result<T, DecodeError>;

    /// The values as bytes, if that is their encoding.
    #[inline]
    fn as_bytes(_: &[T]) -> Option<&[u8]> {
        None
    }

    #[inline]
    fn decode_array<const N: usize>(self, reader: &mut Reader<'_>) -> Result<[T; N], DecodeError> {
        crate::types::array::build(|| self.decode(reader))
    }

    #[cfg(feature = "alloc")]
    #[inline]
    fn decode_vec(self, reader: &mut Reader<'_>, length: usize) -> Result<Vec<T>, DecodeError> {
        crate::types::sequence::decode_elements(self, reader, length)
    }
}

/// A coding that passes through `Option`, pointers and arrays.
pub trait Attribute: Copy {}

/// A coding that also passes through sequences.
pub trait ForNumbers: Attribute {}

/// No attribute: the type's own encoding.
#[derive(Clone, Copy)]
pub struct Plain;

impl<T: Wire> Coding<T> for Plain {
    const IS_MESSAGE: bool = T::__IS_MESSAGE;

    #[inline(always)]
    fn encode(self, value: &T, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
        value.encode(writer)
    }

    #[inline(always)]
    fn decode(self, reader: &mut Reader<'_>) -> Result<T, DecodeError> {
        T::decode(reader)
    }

    #[inline(always)]
    fn as_bytes(values: &[T]) -> Option<&[u8]> {
        T::__as_bytes(values)
    }

    #[inline(always)]
    fn decode_array<const N: usize>(self, reader: &mut Reader<'_>) -> Result<[T; N], DecodeError> {
        T::__decode_array(reader)
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn decode_vec(self, reader: &mut Reader<'_>, length: usize) -> Result<Vec<T>, DecodeError> {
        T::__decode_vec(reader, length)
    }
}

/// `#[wire(bits = ..)]`
#[derive(Clone, Copy)]
pub struct Bits(pub(crate) u32);

impl Bits {
    #[track_caller]
    pub const fn new(bits: i128, width: u32) -> Self {
        assert!(1 <= bits && bits <= width as i128, "`bits` is from 1 to the width of the integer");
        Bits(bits as u32)
    }
}

impl Attribute for Bits {}
impl ForNumbers for Bits {}

/// `#[wire(varint)]`
#[derive(Clone, Copy)]
pub struct Varint;

impl Attribute for Varint {}
impl ForNumbers for Varint {}

/// `#[wire(max = ..)]`, with the coding of the elements.
#[derive(Clone, Copy)]
pub struct Max<C> {
    pub max: u32,
    pub elements: C,
}

impl<C> Max<C> {
    #[track_caller]
    pub const fn new(max: i128, elements: C) -> Self {
        assert!(0 <= max && max <= u32::MAX as i128, "`max` is from 0 to 4294967295");
        Max { max: max as u32, elements }
    }
}

impl<C: Copy> Attribute for Max<C> {}

/// The type of a field with `#[wire(bit = ..)]`.
#[diagnostic::on_unimplemented(
    message = "a flag is a `bool`, not `{Self}`",
    label = "not a `bool`"
)]
pub trait Flag {
    fn new(set: bool) -> Self;
    fn get(&self) -> bool;
}

impl Flag for bool {
    #[inline(always)]
    fn new(set: bool) -> bool {
        set
    }

    #[inline(always)]
    fn get(&self) -> bool {
        *self
    }
}
