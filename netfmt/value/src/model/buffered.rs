//! Values read before their type is known, as `flatten`, `tag` and `untagged` need.

use serde::de::value::{Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{
    self, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};

use super::reader::Reader;
use crate::Value;

/// Reads whatever comes next.
#[derive(Clone, Copy)]
pub(super) struct Any<'a>(pub(super) Reader<'a>);

impl<'de> DeserializeSeed<'de> for Any<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.0.nested(|| deserializer.deserialize_any(self))
    }
}

macro_rules! leaves {
    ($($visit:ident($ty:ty) $make:expr;)*) => {$(
        fn $visit<E: de::Error>(self, value: $ty) -> Result<Value, E> {
            Ok($make(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for Any<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("any value")
    }

    leaves! {
        visit_bool(bool) Value::Bool;
        visit_u64(u64) Value::Natural;
        visit_i64(i64) Value::integer;
        visit_f32(f32) Value::F32;
        visit_f64(f64) Value::F64;
        visit_str(&str) Value::Text;
        visit_bytes(&[u8]) Value::Bytes;
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::Unit)
    }

    fn visit_none<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::Option(None))
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.deserialize(deserializer).map(Value::some)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        let values = std::iter::from_fn(|| seq.next_element_seed(self).transpose());
        values.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry_seed(self, self).transpose());
        entries.collect::<Result<_, _>>().map(Value::Map)
    }
}

/// Offers a buffered value again, by the rules of serde's own buffer.
#[derive(Clone, Copy)]
pub(super) struct Replay<'v>(pub(super) &'v Value, pub(super) Replays);

/// serde has two readers of its buffer. The one that uses it up is more lenient about units.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Replays {
    Once,
    Often,
}

impl IntoDeserializer<'_, Error> for Replay<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'v> Replay<'v> {
    fn entries(self, all: &'v [(Value, Value)]) -> impl Iterator<Item = (Self, Self)> {
        all.iter().map(move |(key, value)| (Self(key, self.1), Self(value, self.1)))
    }
}

impl<'de> Deserializer<'de> for Replay<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Natural(number) => visitor.visit_u64(*number as u64),
            Value::Negative(number) => visitor.visit_i64(*number as i64),
            Value::F32(number) => visitor.visit_f32(*number),
            Value::F64(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            Value::Option(None) => visitor.visit_none(),
            Value::Option(Some(inner)) => visitor.visit_some(Replay(inner, self.1)),
            Value::List(all) => SeqDeserializer::new(all.iter().map(|it| Replay(it, self.1)))
                .deserialize_any(visitor),
            Value::Map(entries) => {
                MapDeserializer::new(self.entries(entries)).deserialize_any(visitor)
            }
            _ => visitor.visit_unit(),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Unit | Value::Option(_) => self.deserialize_any(visitor),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0 {
            Value::Text(name) => visitor.visit_enum(name.as_str().into_deserializer()),
            Value::Map(entries) if entries.len() == 1 => {
                let entry = MapDeserializer::new(self.entries(entries));
                visitor.visit_enum(MapAccessDeserializer::new(entry))
            }
            _ => Err(de::Error::custom("expected a string, or a map with one key")),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self(Value::Map(all), Replays::Once) if all.is_empty() => visitor.visit_unit(),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Self(Value::List(all), Replays::Once) if all.is_empty() => visitor.visit_unit(),
            _ => self.deserialize_unit(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf
        newtype_struct seq tuple tuple_struct map struct identifier
    }
}
