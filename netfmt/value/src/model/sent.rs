//! A value as the calls that a `Serialize` impl makes.

use netfmt_schema::Scalar;
use serde::ser::{Error, Serialize, SerializeMap, SerializeTuple, Serializer};

use crate::Value;

pub(super) enum Sent {
    Unit,
    UnitStruct,
    Scalar(Scalar, Value),
    Option(Option<Box<Sent>>),
    Seq(Vec<Sent>),
    Tuple(Vec<Sent>),
    /// Fields by their keys, or without them by position.
    Struct {
        fields: Vec<(Sent, Sent)>,
        is_keyed: bool,
    },
    /// A map with flattened fields does not know its length beforehand.
    Map {
        entries: Vec<(Sent, Sent)>,
        is_counted: bool,
    },
    Numbered(u32, Box<Sent>),
    /// A variant by name. serde wants that name for ever, so this makes the calls that each
    /// self-describing codec turns a variant into.
    Named(String, Option<Box<Sent>>),
}

impl Sent {
    pub(super) fn text(text: &str) -> Self {
        Self::Scalar(Scalar::String, Value::Text(text.to_owned()))
    }
}

impl Serialize for Sent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unit => serializer.serialize_unit(),
            Self::UnitStruct => serializer.serialize_unit_struct(""),
            Self::Scalar(scalar, value) => write_scalar(*scalar, value, serializer),
            Self::Option(inner) => inner.serialize(serializer),
            Self::Seq(elements) => serializer.collect_seq(elements),
            Self::Tuple(elements) => tuple(elements.iter().collect(), serializer),
            Self::Struct { fields, is_keyed: false } => {
                tuple(fields.iter().map(|(_, value)| value).collect(), serializer)
            }
            Self::Struct { fields, .. } => map(fields, true, serializer),
            Self::Map { entries, is_counted } => map(entries, *is_counted, serializer),
            Self::Numbered(index, payload) => {
                serializer.serialize_newtype_variant("", *index, "", payload)
            }
            Self::Named(name, None) => serializer.serialize_str(name),
            Self::Named(name, Some(payload)) => serializer.collect_map([(name, payload)]),
        }
    }
}

fn tuple<S: Serializer>(elements: Vec<&Sent>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut tuple = serializer.serialize_tuple(elements.len())?;
    elements.into_iter().try_for_each(|element| tuple.serialize_element(element))?;
    tuple.end()
}

fn map<S: Serializer>(
    entries: &[(Sent, Sent)],
    is_counted: bool,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(is_counted.then_some(entries.len()))?;
    entries.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
    map.end()
}

fn write_scalar<S: Serializer>(scalar: Scalar, value: &Value, to: S) -> Result<S::Ok, S::Error> {
    let bits = match value {
        Value::Bool(flag) => return to.serialize_bool(*flag),
        Value::F32(number) => return to.serialize_f32(*number),
        Value::F64(number) => return to.serialize_f64(*number),
        Value::Char(letter) => return to.serialize_char(*letter),
        Value::Text(text) => return to.serialize_str(text),
        Value::Bytes(bytes) => return to.serialize_bytes(bytes),
        other => other.bits().map_err(S::Error::custom)?,
    };
    match scalar {
        Scalar::U8 => to.serialize_u8(bits as u8),
        Scalar::U16 => to.serialize_u16(bits as u16),
        Scalar::U32 => to.serialize_u32(bits as u32),
        Scalar::U64 => to.serialize_u64(bits as u64),
        Scalar::I8 => to.serialize_i8(bits as i8),
        Scalar::I16 => to.serialize_i16(bits as i16),
        Scalar::I32 => to.serialize_i32(bits as i32),
        Scalar::I64 => to.serialize_i64(bits as i64),
        Scalar::I128 => to.serialize_i128(bits as i128),
        _ => to.serialize_u128(bits),
    }
}
