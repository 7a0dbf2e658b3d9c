//! Strings, slices behind a pointer, and collections, each as a [`Sequence`].

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use core::hash::{BuildHasher, Hash};
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};

use super::sequence::Sequence;
use crate::coding::{Coding, ForNumbers, Max, Plain};
use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

/// A type that is sent as a sequence whose elements have the coding `C`.
trait Collection<C>: Sized {
    fn encode_as(&self, form: Sequence<C>, writer: &mut Writer<'_>) -> Result<(), EncodeError>;
    fn decode_as(form: Sequence<C>, reader: &mut Reader<'_>) -> Result<Self, DecodeError>;
}

/// Implements `Coding<$type>` for `$coding`, which `$form` makes into a [`Sequence`].
macro_rules! coding {
    ([$($generics:tt)*] $type:ty, $coding:ty, $form:ident, $width:expr) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Coding<$type> for $coding {
            const WIDTH: u32 = $width;

            #[inline(always)]
            fn encode(self, value: &$type, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                value.encode_as(Sequence::$form(self), writer)
            }

            #[inline(always)]
            fn decode(self, reader: &mut Reader<'_>) -> Result<$type, DecodeError> {
                Collection::decode_as(Sequence::$form(self), reader)
            }
        }
    };
}

macro_rules! wire {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> Wire for $type {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                self.encode_as(Sequence::unlimited(Plain), writer)
            }

            #[inline]
            fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                Self::decode_as(Sequence::unlimited(Plain), reader)
            }
        }
    };
}

macro_rules! string {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> Collection<Plain> for $type {
            #[inline(always)]
            fn encode_as(&self, form: Sequence<Plain>, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                form.encode_slice(self.as_bytes(), writer)
            }

            #[inline(always)]
            fn decode_as(form: Sequence<Plain>, reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                form.decode_string(reader).map(Self::from)
            }
        }

        wire!([$($generics)*] $type);
        coding!([$($generics)*] $type, Max<Plain>, limited, 0);
    };
}

string!([] String);
string!([] Box<str>);
string!([] Rc<str>);
#[cfg(target_has_atomic = "ptr")]
string!([] Arc<str>);
string!(['a] Cow<'a, str>);

#[inline(always)]
fn as_slice<T>(
    form: Sequence<impl Coding<T>>,
    values: &[T],
    writer: &mut Writer<'_>,
) -> Result<(), EncodeError> {
    form.encode_slice(values, writer)
}

#[inline(always)]
fn one_by_one<'a, T: 'a>(
    form: Sequence<impl Coding<T>>,
    values: impl IntoIterator<Item = &'a T, IntoIter: ExactSizeIterator>,
    writer: &mut Writer<'_>,
) -> Result<(), EncodeError> {
    form.encode_each(values.into_iter(), writer, |value, writer| {
        form.elements.encode(value, writer)
    })
}

/// A collection of `T`, which also has the `$bounds`. `$from_vec` builds it.
macro_rules! elements {
    ([$($generics:tt)*] [$($bounds:tt)*] $type:ty, $encode:ident, $from_vec:expr) => {
        impl<$($generics)* T: $($bounds)*, C: Coding<T>> Collection<C> for $type {
            #[inline(always)]
            fn encode_as(&self, form: Sequence<C>, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                $encode(form, self, writer)
            }

            #[inline(always)]
            fn decode_as(form: Sequence<C>, reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                form.decode_vec(reader).map($from_vec)
            }
        }

        wire!([$($generics)* T: Wire + $($bounds)*] $type);
        coding!(
            [$($generics)* T: $($bounds)*, C: Coding<T>] $type,
            Max<C>, limited, <C as Coding<T>>::WIDTH
        );
        coding!(
            [$($generics)* T: $($bounds)*, C: ForNumbers + Coding<T>] $type,
            C, unlimited, <C as Coding<T>>::WIDTH
        );
    };
}

elements!([] [] Vec<T>, as_slice, Self::from);
elements!([] [] Box<[T]>, as_slice, Self::from);
elements!([] [] Rc<[T]>, as_slice, Self::from);
#[cfg(target_has_atomic = "ptr")]
elements!([] [] Arc<[T]>, as_slice, Self::from);
elements!(['a,] [Clone] Cow<'a, [T]>, as_slice, Self::from);
elements!([] [] VecDeque<T>, one_by_one, Self::from);
elements!([] [Ord] BTreeSet<T>, one_by_one, Self::from_iter);
#[cfg(feature = "std")]
elements!([S: BuildHasher + Default,] [Eq + Hash] HashSet<T, S>, one_by_one, Self::from_iter);

macro_rules! map {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> Collection<Plain> for $type {
            #[inline]
            fn encode_as(&self, form: Sequence<Plain>, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                form.encode_each(self.iter(), writer, |(key, value), writer| {
                    key.encode(writer)?;
                    value.encode(writer)
                })
            }

            #[inline]
            fn decode_as(form: Sequence<Plain>, reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                form.decode_vec::<(K, V)>(reader).map(Self::from_iter)
            }
        }

        wire!([$($generics)*] $type);
        coding!([$($generics)*] $type, Max<Plain>, limited, 0);
    };
}

map!([K: Wire + Ord, V: Wire] BTreeMap<K, V>);
#[cfg(feature = "std")]
map!([K: Wire + Eq + Hash, V: Wire, S: BuildHasher + Default] HashMap<K, V, S>);
