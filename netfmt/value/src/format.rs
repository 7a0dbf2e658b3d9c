//! Writes and reads the values of one schema, by whichever means its codec needs.

use std::cell::OnceCell;
use std::rc::Rc;

use netfmt_schema::{Codec, Name, Schema, Type};

use crate::fault::Result;
use crate::trail::Trail;
use crate::{DecodeError, Value, columns, model, packed};

pub(crate) const TRAILING: &str = "bytes are left over after the value";

/// What to make of bytes after the value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rest {
    Refused,
    /// As the codec's usual function does: bincode, postcard, rmp-serde and ciborium ignore them.
    AsCodec,
}

/// Reads all of `bytes` as a `ty`.
pub fn decode(schema: &Schema, ty: &Type, bytes: &[u8]) -> Result<serde_json::Value, DecodeError> {
    Format::new(schema).decode(ty, bytes).map(|value| value.to_json())
}

/// A schema, ready to write and read values.
pub struct Format<'a> {
    pub(crate) schema: &'a Schema,
    /// For the codecs whose readers cannot be lent anything.
    owned: OnceCell<Rc<Schema>>,
}

impl<'a> Format<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        Self { schema, owned: OnceCell::new() }
    }

    pub fn encode(&self, ty: &Type, value: &Value) -> Result<Vec<u8>> {
        match self.schema.codec {
            Codec::Wire | Codec::Borsh => packed::write(self.schema, ty, value),
            _ if self.schema.is_bitcode_derive() => columns::write(self.schema, ty, value),
            _ => model::write(self.schema, ty, value),
        }
    }

    /// Reads as a program does that calls the codec's usual function, which may ignore bytes after
    /// the value.
    pub fn receive(&self, ty: &Type, bytes: &[u8]) -> Result<Value> {
        self.read(ty, bytes, Rest::AsCodec, None).0
    }

    /// Reads all of `bytes`, or says where that fails.
    pub fn decode(&self, ty: &Type, bytes: &[u8]) -> Result<Value, DecodeError> {
        let (result, trail) = self.read(ty, bytes, Rest::Refused, None);
        result.map_err(|fault| DecodeError {
            offset: trail.offset.get().unwrap_or_else(|| self.needed(ty, bytes, trail.begun())),
            path: format!("{}{}", root_name(ty), trail.path()),
            cause: fault.to_string(),
        })
    }

    /// The shortest start of `bytes` with which the reader begins as many values. Most serde codecs
    /// do not tell their position.
    fn needed(&self, ty: &Type, bytes: &[u8], begun: usize) -> usize {
        let (mut low, mut high) = (0, bytes.len());
        while low < high {
            let middle = low.midpoint(high);
            let trail = Trail::new(bytes.len(), None);
            match self.read_on(trail, ty, &bytes[..middle], Rest::Refused).1.begun() >= begun {
                true => high = middle,
                false => low = middle + 1,
            }
        }
        low
    }

    pub(crate) fn read(
        &self,
        ty: &Type,
        bytes: &[u8],
        rest: Rest,
        awaited: Option<&Name>,
    ) -> (Result<Value>, Trail) {
        self.read_on(Trail::new(bytes.len(), awaited), ty, bytes, rest)
    }

    fn read_on(&self, trail: Trail, ty: &Type, bytes: &[u8], rest: Rest) -> (Result<Value>, Trail) {
        let schema = self.schema;
        match schema.codec {
            Codec::Wire | Codec::Borsh => (packed::read(schema, ty, bytes, &trail), trail),
            _ if schema.is_bitcode_derive() => (columns::read(schema, ty, bytes, &trail), trail),
            _ => model::read(self, ty, bytes, rest, trail),
        }
    }

    pub(crate) fn owned(&self) -> Rc<Schema> {
        self.owned.get_or_init(|| Rc::new(self.schema.clone())).clone()
    }
}

pub(crate) fn root_name(ty: &Type) -> String {
    match ty {
        Type::Named(name) => name.to_string(),
        other => other.to_string(),
    }
}
