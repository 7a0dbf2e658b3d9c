//! `Option`, `Result`, tuples, and the types that send nothing.

use core::marker::PhantomData;

use crate::coding::{Attribute, Coding, Plain};
use crate::golomb::{Tag, decode_tag};
use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

#[inline(always)]
fn encode_option<T>(
    coding: impl Coding<T>,
    option: &Option<T>,
    writer: &mut Writer<'_>,
) -> Result<(), EncodeError> {
    option.is_some().encode(writer)?;
    match option {
        Some(value) => coding.encode(value, writer),
        None => Ok(()),
    }
}

#[inline(always)]
fn decode_option<T>(
    coding: impl Coding<T>,
    reader: &mut Reader<'_>,
) -> Result<Option<T>, DecodeError> {
    Ok(if bool::decode(reader)? { Some(coding.decode(reader)?) } else { None })
}

impl<T: Wire> Wire for Option<T> {
    #[inline(always)]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
        encode_option(Plain, self, writer)
    }

    #[inline(always)]
    fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
        decode_option(Plain, reader)
    }
}

#[diagnostic::do_not_recommend]
impl<T, C: Attribute + Coding<T>> Coding<Option<T>> for C {
    const WIDTH: u32 = <C as Coding<T>>::WIDTH;

    #[inline(always)]
    fn encode(self, option: &Option<T>, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
        encode_option(self, option, writer)
    }

    #[inline(always)]
    fn decode(self, reader: &mut Reader<'_>) -> Result<Option<T>, DecodeError> {
        decode_option(self, reader)
    }
}

impl<T: Wire, E: Wire> Wire for Result<T, E> {
    #[inline]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
        Tag::new(self.is_err().into()).encode(writer);
        match self {
            Ok(value) => value.encode(writer),
            Err(error) => error.encode(writer),
        }
    }

    #[inline]
    fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
        match decode_tag(reader)? {
            0 => T::decode(reader).map(Ok),
            1 => E::decode(reader).map(Err),
            other => Err(DecodeError::UnknownVariant(other)),
        }
    }
}

impl Wire for () {
    #[inline]
    fn encode(&self, _: &mut Writer<'_>) -> Result<(), EncodeError> {
        Ok(())
    }

    #[inline]
    fn decode(_: &mut Reader<'_>) -> Result<Self, DecodeError> {
        Ok(())
    }
}

impl<T: ?Sized> Wire for PhantomData<T> {
    #[inline]
    fn encode(&self, _: &mut Writer<'_>) -> Result<(), EncodeError> {
        Ok(())
    }

    #[inline]
    fn decode(_: &mut Reader<'_>) -> Result<Self, DecodeError> {
        Ok(PhantomData)
    }
}

/// Implements `Wire` for the tuple of these members and for every shorter one.
macro_rules! tuples {
    () => {};
    ($First:ident $first:ident $($Rest:ident $rest:ident)*) => {
        impl<$First: Wire, $($Rest: Wire),*> Wire for ($First, $($Rest),*) {
            const __IS_MESSAGE: bool =
                <[&str]>::is_empty(&[$(stringify!($Rest)),*]) && $First::__IS_MESSAGE;

            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                let ($first, $($rest),*) = self;
                $first.encode(writer)?;
                $($rest.encode(writer)?;)*
                Ok(())
            }

            #[inline]
            fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                Ok(($First::decode(reader)?, $($Rest::decode(reader)?),*))
            }
        }

        tuples!($($Rest $rest)*);
    };
}

tuples!(A a B b C c D d E e F f G g H h I i J j K k L l);
