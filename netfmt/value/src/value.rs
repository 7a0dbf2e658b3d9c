//! A value of some type of a format, with the names that give it meaning.

use netfmt_schema::{Flags, Name, Style};
use serde_json::Value as Json;

use crate::fault::{Result, misfit};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Unit,
    Bool(bool),
    /// An integer of any type that is zero or more.
    Natural(u128),
    Negative(i128),
    F32(f32),
    F64(f64),
    Char(char),
    Text(String),
    Bytes(Vec<u8>),
    Option(Option<Box<Value>>),
    /// A sequence, set or array.
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Map(Vec<(Value, Value)>),
    Record(Box<Record>),
    Flags {
        item: Name,
        bits: u128,
        names: Vec<String>,
    },
    /// A field that was not sent, for which the reader has a value of its own.
    Default,
}

/// A struct, or a variant of an enum.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub item: Name,
    pub variant: Option<String>,
    pub style: Style,
    pub fields: Vec<(String, Value)>,
}

impl Record {
    pub(crate) fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }
}

impl Value {
    pub fn integer(number: i128) -> Self {
        u128::try_from(number).map_or(Self::Negative(number), Self::Natural)
    }

    pub(crate) fn some(value: Self) -> Self {
        Self::Option(Some(value.into()))
    }

    /// A map as a reader keeps it: of two entries with one key, the later.
    pub(crate) fn map(entries: Vec<(Self, Self)>) -> Self {
        let mut seen = std::collections::HashSet::new();
        let later = entries.into_iter().rev().filter(|(key, _)| seen.insert(key.to_string()));
        Self::Map(later.collect::<Vec<_>>().into_iter().rev().collect())
    }

    pub(crate) fn record(
        item: &Name,
        variant: Option<&str>,
        style: Style,
        fields: Vec<(String, Self)>,
    ) -> Self {
        let (item, variant) = (item.clone(), variant.map(str::to_owned));
        Self::Record(Record { item, variant, style, fields }.into())
    }

    pub(crate) fn flags(item: &Name, flags: &Flags, bits: u128) -> Self {
        let set = flags.flags.iter().filter(|flag| flag.mask & !bits == 0);
        Self::Flags { item: item.clone(), bits, names: set.map(|flag| flag.name.clone()).collect() }
    }

    /// The integer whose low `width` bits are `bits`.
    pub(crate) fn from_bits(bits: u128, width: u32, is_signed: bool) -> Self {
        let spare = 128 - width.clamp(1, 128);
        match is_signed {
            true => Self::integer((bits << spare).cast_signed() >> spare),
            false => Self::Natural(bits << spare >> spare),
        }
    }

    /// An integer in two's complement.
    pub(crate) fn bits(&self) -> Result<u128> {
        match self {
            Self::Natural(bits) | Self::Flags { bits, .. } => Ok(*bits),
            Self::Negative(number) => Ok(number.cast_unsigned()),
            _ => misfit(),
        }
    }

    pub(crate) fn elements(&self) -> Result<&[Self]> {
        match self {
            Self::List(values) | Self::Tuple(values) => Ok(values),
            _ => misfit(),
        }
    }

    pub(crate) fn as_record(&self) -> Result<&Record> {
        match self {
            Self::Record(record) => Ok(record),
            _ => misfit(),
        }
    }

    /// What `#[wire(max)]` and fixed-capacity types bound.
    pub(crate) fn length(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.len()),
            Self::Bytes(bytes) => Some(bytes.len()),
            Self::List(values) => Some(values.len()),
            Self::Map(entries) => Some(entries.len()),
            _ => None,
        }
    }

    /// Structs are objects by field name and enums are externally tagged. A number that JSON
    /// cannot hold is a string, and a map whose keys are not scalars is a list of pairs.
    pub fn to_json(&self) -> Json {
        let text = || Json::String(self.to_string());
        let float = |wide: f64| serde_json::Number::from_f64(wide).map_or_else(text, Json::Number);
        match self {
            Self::Unit | Self::Option(None) | Self::Default => Json::Null,
            Self::Bool(flag) => Json::Bool(*flag),
            Self::Natural(number) => u64::try_from(*number).map_or_else(|_| text(), Json::from),
            Self::Negative(number) => i64::try_from(*number).map_or_else(|_| text(), Json::from),
            // By way of its digits, so that 0.1 does not come out as 0.10000000149.
            Self::F32(number) => float(number.to_string().parse().unwrap_or(f64::NAN)),
            Self::F64(number) => float(*number),
            Self::Char(letter) => Json::String(letter.to_string()),
            Self::Text(text) => Json::String(text.clone()),
            Self::Bytes(bytes) => bytes.iter().copied().collect(),
            Self::Option(Some(value)) => value.to_json(),
            Self::List(values) | Self::Tuple(values) => values.iter().map(Self::to_json).collect(),
            Self::Map(entries) => map_to_json(entries),
            Self::Record(record) => record_to_json(record),
            Self::Flags { names, .. } => names.iter().cloned().collect(),
        }
    }
}

fn map_to_json(entries: &[(Value, Value)]) -> Json {
    let pairs: Vec<_> = entries.iter().map(|(key, it)| [key.to_json(), it.to_json()]).collect();
    if pairs.iter().any(|[key, _]| key.is_array() || key.is_object()) {
        return pairs.into_iter().map(Json::from_iter).collect();
    }
    let name = |key: Json| key.as_str().map_or_else(|| key.to_string(), str::to_owned);
    pairs.into_iter().map(|[key, value]| (name(key), value)).collect()
}

fn record_to_json(record: &Record) -> Json {
    let mut values = record.fields.iter().map(|(_, value)| value.to_json());
    let payload = match record.style {
        Style::Unit => return record.variant.clone().into(),
        Style::Newtype => values.next().unwrap_or_default(),
        Style::Tuple => values.collect(),
        Style::Named => record.fields.iter().map(|(name, _)| name.clone()).zip(values).collect(),
    };
    match &record.variant {
        Some(name) => Json::from_iter([(name.clone(), payload)]),
        None => payload,
    }
}
