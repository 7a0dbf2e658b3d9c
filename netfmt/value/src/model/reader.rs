//! What `Deserialize` does for the types that have no named members.

use std::fmt;

use netfmt_schema::{Enum, FlagStyle, Flags, Name, Payload, Scalar, Schema, Style, Type};
use serde::Deserialize;
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, Unexpected, Visitor,
};

use super::State;
use super::buffered::{Any, Replay};
use crate::fault::{Fault, refused};
use crate::shape::{Shape, Side, shape};
use crate::trail::{Step, Trail};
use crate::{Value, forms};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) schema: &'a Schema,
    pub(super) state: &'a State,
}

/// The fields of a struct or variant, and whose they are.
#[derive(Clone, Copy)]
pub(super) struct Holder<'a> {
    pub(super) item: &'a Name,
    pub(super) variant: Option<&'a str>,
    pub(super) payload: &'a Payload,
}

impl Holder<'_> {
    pub(super) fn with(self, fields: Vec<(String, Value)>) -> Value {
        Value::record(self.item, self.variant, self.payload.style, fields)
    }
}

/// What a [`Seed`] reads.
#[derive(Clone, Copy)]
pub(super) enum Want<'a> {
    Type(&'a Type),
    Bytes,
    Option(&'a Type),
    Seq(&'a Type),
    Array(&'a Type, usize),
    Tuple(&'a [Type]),
    Map(&'a Type, &'a Type),
    Fields(Holder<'a>),
    /// A variant's fields with no tag around them.
    Bare(Holder<'a>),
    /// An enum by the tags that its variants have, leaving the untagged ones aside.
    Tagged(&'a Name, &'a Enum),
    /// The name or number of a field or variant.
    Identifier,
    /// A variant with no payload, for its identifier.
    Tag,
}

/// Both the seed and the visitor for all that is read: one type keeps the build small.
#[derive(Clone, Copy)]
pub(super) struct Seed<'a> {
    reader: Reader<'a>,
    want: Want<'a>,
}

impl<'a> Reader<'a> {
    pub(super) fn seed(self, want: Want<'a>) -> Seed<'a> {
        Seed { reader: self, want }
    }

    pub(super) fn trail(self) -> &'a Trail {
        &self.state.trail
    }

    /// Turns a fault into the codec's error, and keeps it.
    pub(super) fn check<T, E: Error>(self, result: Result<T, Fault>) -> Result<T, E> {
        result.map_err(|fault| E::custom(self.state.fault.borrow_mut().get_or_insert(fault)))
    }

    pub(super) fn refuse<T, E: Error>(self, cause: impl ToString) -> Result<T, E> {
        self.check(refused(cause))
    }

    pub(super) fn nested<T, E: Error>(self, read: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.check(self.trail().enter())?;
        let result = read();
        self.trail().leave();
        result
    }

    pub(super) fn replay<E: Error>(self, want: Want<'a>, buffered: Replay<'_>) -> Result<Value, E> {
        self.seed(want).deserialize(buffered).or_else(|error| self.refuse(error))
    }

    /// `None` if `read` is refused, for a reader that then tries something else.
    pub(super) fn attempt<E: Error>(
        self,
        read: impl FnOnce() -> Result<Value, E>,
    ) -> Result<Option<Value>, E> {
        let mark = self.trail().mark();
        match read() {
            Ok(value) => Ok(Some(value)),
            Err(error) if matches!(*self.state.fault.borrow(), Some(Fault::Unknown(_))) => {
                Err(error)
            }
            Err(_) => {
                self.state.fault.take();
                self.trail().back_to(mark);
                Ok(None)
            }
        }
    }

    fn value<'de, D: Deserializer<'de>>(self, ty: &'a Type, from: D) -> Result<Value, D::Error> {
        let visitor = |want| self.seed(want);
        match self.check(shape(self.schema, ty, Side::Read))? {
            Shape::Unit => <()>::deserialize(from).map(|()| Value::Unit),
            Shape::Scalar(scalar) | Shape::Packed(scalar, _) => self.scalar(scalar, from),
            Shape::Option(ty) => from.deserialize_option(visitor(Want::Option(ty))),
            Shape::Seq(ty) => from.deserialize_seq(visitor(Want::Seq(ty))),
            Shape::Map(key, ty) => from.deserialize_map(visitor(Want::Map(key, ty))),
            Shape::Array(ty, length) => {
                let length = usize::try_from(length).unwrap_or(usize::MAX);
                self.check(self.trail().afford(length))?;
                from.deserialize_tuple(length, visitor(Want::Array(ty, length)))
            }
            Shape::Tuple(types) => from.deserialize_tuple(types.len(), visitor(Want::Tuple(types))),
            Shape::Bounded(max, ty) => match visitor(Want::Type(ty)).deserialize(from)? {
                value if value.length().is_some_and(|length| length as u64 > max) => {
                    self.refuse(format!("it is longer than {max}"))
                }
                value => Ok(value),
            },
            Shape::Only(forms::ANY, _) => Any(self).deserialize(from),
            Shape::Only(form, ty) => {
                self.check(forms::accept(form, visitor(Want::Type(ty)).deserialize(from)?))
            }
            Shape::Struct(item, payload) => {
                self.trail().meet(item);
                let mut value = self.fields(Holder { item, variant: None, payload }, from)?;
                let is_std = || self.schema.items.get(item).is_some_and(|it| it.place.is_none());
                if let (Value::Record(record), true) =
                    (&mut value, &**item == "Duration" && is_std())
                {
                    self.check(forms::carry(&mut record.fields))?;
                }
                Ok(value)
            }
            Shape::Enum(item, choice) => self.choice(item, choice, from),
            Shape::Flags(item, flags) => self.flags(item, flags, from),
        }
    }

    pub(super) fn scalar<'de, D: Deserializer<'de>>(
        self,
        scalar: Scalar,
        from: D,
    ) -> Result<Value, D::Error> {
        macro_rules! read {
            ($($name:ident: $ty:ty => $make:expr,)*) => {
                match scalar {
                    $(Scalar::$name => <$ty>::deserialize(from).map(|it| $make(it.into())),)*
                    Scalar::Bytes => from.deserialize_byte_buf(self.seed(Want::Bytes)),
                }
            };
        }
        read! {
            Bool: bool => Value::Bool,
            U8: u8 => Value::Natural,
            U16: u16 => Value::Natural,
            U32: u32 => Value::Natural,
            U64: u64 => Value::Natural,
            U128: u128 => Value::Natural,
            I8: i8 => Value::integer,
            I16: i16 => Value::integer,
            I32: i32 => Value::integer,
            I64: i64 => Value::integer,
            I128: i128 => Value::integer,
            F32: f32 => Value::F32,
            F64: f64 => Value::F64,
            Char: char => Value::Char,
            String: String => Value::Text,
        }
    }

    fn flags<'de, D: Deserializer<'de>>(
        self,
        item: &'a Name,
        flags: &Flags,
        from: D,
    ) -> Result<Value, D::Error> {
        self.trail().meet(item);
        let bits = match flags.style {
            FlagStyle::Number => self.scalar(flags.repr, from)?.bits(),
            FlagStyle::Names => named_bits(flags, &String::deserialize(from)?),
            FlagStyle::Field => {
                let fields = vec![netfmt_schema::Field::plain("bits", Type::Scalar(flags.repr))];
                let payload = &Payload { style: Style::Named, fields, strict: false };
                let whole = self.fields(Holder { item, variant: None, payload }, from)?;
                whole.as_record().and_then(|it| it.field("bits").unwrap_or(&Value::Unit).bits())
            }
        };
        let width = flags.repr.bits().unwrap_or(128);
        Ok(Value::flags(item, flags, self.check(bits)? & (u128::MAX >> (128 - width))))
    }

    /// One element for each of `types`, or as many as there are unless `is_exact`.
    fn elements<'de, A: SeqAccess<'de>>(
        self,
        types: &mut dyn Iterator<Item = &'a Type>,
        is_exact: bool,
        mut seq: A,
    ) -> Result<Vec<Value>, A::Error> {
        let mut values = Vec::new();
        for (index, ty) in types.enumerate() {
            let next = || seq.next_element_seed(self.seed(Want::Type(ty)));
            match self.trail().at(Step::Index(index), next)? {
                Some(value) => values.push(value),
                None if is_exact => return self.refuse(format!("{index} elements are too few")),
                None => break,
            }
        }
        Ok(values)
    }
}

/// Reads bitflags' `A | B | 0x10`.
fn named_bits(flags: &Flags, text: &str) -> Result<u128, Fault> {
    let mut parts = text.split('|').map(str::trim).filter(|_| !text.trim().is_empty());
    parts.try_fold(0, |bits, part| {
        let named = flags.flags.iter().find(|flag| flag.name == part).map(|flag| flag.mask);
        match named.or_else(|| u128::from_str_radix(part.strip_prefix("0x")?, 16).ok()) {
            Some(mask) => Ok(bits | mask),
            None => refused(format!("unrecognized named flag `{part}`")),
        }
    })
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        let reader = self.reader;
        match self.want {
            Want::Type(ty) => reader.nested(|| reader.value(ty, from)),
            Want::Fields(holder) => reader.fields(holder, from),
            Want::Bare(holder) => reader.bare(holder, from),
            Want::Tagged(item, choice) => reader.tagged(item, choice, from),
            Want::Identifier => from.deserialize_identifier(self),
            Want::Tag => from.deserialize_enum("", &[], self),
            _ => from.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.want {
            Want::Type(ty) => write!(f, "{ty}"),
            Want::Bytes => f.write_str("bytes"),
            Want::Option(_) => f.write_str("an option"),
            Want::Seq(_) => f.write_str("a sequence"),
            Want::Array(_, length) => write!(f, "an array of {length}"),
            Want::Tuple(types) => write!(f, "a tuple of {}", types.len()),
            Want::Map(..) => f.write_str("a map"),
            Want::Fields(holder) | Want::Bare(holder) => {
                write!(f, "`{}`", holder.variant.unwrap_or(holder.item))
            }
            Want::Tagged(item, _) => write!(f, "`{item}`"),
            Want::Identifier | Want::Tag => f.write_str("an identifier"),
        }
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Value, E> {
        match self.want {
            Want::Identifier => Ok(Value::Natural(number.into())),
            _ => Err(E::invalid_type(Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        match self.want {
            Want::Identifier => Ok(Value::Text(text.to_owned())),
            Want::Bytes => Ok(Value::Bytes(text.into())),
            _ => Err(E::invalid_type(Unexpected::Str(text), &self)),
        }
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Value, E> {
        match self.want {
            Want::Identifier => Ok(Value::Text(String::from_utf8_lossy(bytes).into_owned())),
            Want::Bytes => Ok(Value::Bytes(bytes.to_vec())),
            _ => Err(E::invalid_type(Unexpected::Bytes(bytes), &self)),
        }
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        match self.want {
            Want::Option(_) => Ok(Value::Option(None)),
            Want::Fields(holder) | Want::Bare(holder) if holder.payload.style == Style::Unit => {
                Ok(holder.with(Vec::new()))
            }
            _ => Err(E::invalid_type(Unexpected::Unit, &self)),
        }
    }

    fn visit_none<E: Error>(self) -> Result<Value, E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        match self.want {
            Want::Option(ty) => self.reader.seed(Want::Type(ty)).deserialize(from).map(Value::some),
            _ => Err(Error::invalid_type(Unexpected::Option, &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<Value, A::Error> {
        use std::iter::{repeat, repeat_n};
        const BYTE: &Type = &Type::Scalar(Scalar::U8);
        let reader = self.reader;
        match self.want {
            Want::Bytes => {
                let bytes = reader.elements(&mut repeat(BYTE), false, seq)?;
                Ok(Value::Bytes(bytes.iter().flat_map(Value::bits).map(|it| it as u8).collect()))
            }
            Want::Seq(ty) => reader.elements(&mut repeat(ty), false, seq).map(Value::List),
            Want::Array(ty, n) => reader.elements(&mut repeat_n(ty, n), true, seq).map(Value::List),
            Want::Tuple(types) => reader.elements(&mut types.iter(), true, seq).map(Value::Tuple),
            Want::Fields(holder) if holder.takes_positions() => reader.by_position(holder, seq),
            Want::Tagged(item, choice) => reader.adjacent_pair(item, choice, seq),
            _ => Err(Error::invalid_type(Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let reader = self.reader;
        match self.want {
            Want::Map(key, ty) => {
                let (key, value) = (reader.seed(Want::Type(key)), reader.seed(Want::Type(ty)));
                let mut entries = Vec::new();
                while let Some(entry) = reader
                    .trail()
                    .at(Step::Index(entries.len()), || map.next_entry_seed(key, value))?
                {
                    entries.push(entry);
                }
                Ok(Value::map(entries))
            }
            Want::Fields(holder) | Want::Bare(holder) if holder.payload.style == Style::Named => {
                reader.by_key(holder, map)
            }
            Want::Tagged(item, choice) => reader.adjacent_keys(item, choice, map),
            _ => Err(Error::invalid_type(Unexpected::Map, &self)),
        }
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Value, A::Error> {
        let (tag, payload) = access.variant_seed(self.reader.seed(Want::Identifier))?;
        match self.want {
            Want::Tagged(item, choice) => self.reader.external(item, choice, &tag, payload),
            Want::Tag => serde::de::VariantAccess::unit_variant(payload).map(|()| tag),
            _ => Err(Error::invalid_type(Unexpected::Enum, &self)),
        }
    }
}
