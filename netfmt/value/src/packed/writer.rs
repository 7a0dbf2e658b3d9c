//! Writes a value as `wire` or borsh.

use netfmt_schema::{Codec, Enum, Packing, Payload, Scalar, Schema, Tagging, Type};

use super::bits::Output;
use super::{LENGTH_ORDER, Steps, TAG_ORDER, bounded_width, width};
use crate::fault::{Result, misfit, refused, unknown};
use crate::shape::{Shape, Side, number, shape, written};
use crate::{Record, Value};

pub(crate) fn write(schema: &Schema, ty: &Type, value: &Value) -> Result<Vec<u8>> {
    let mut writer = Writer { schema, out: Output::default() };
    writer.value(ty, value, None).map(|()| writer.out.bytes)
}

struct Writer<'a> {
    schema: &'a Schema,
    out: Output,
}

impl Writer<'_> {
    /// `max` bounds the first length.
    fn value(&mut self, ty: &Type, value: &Value, max: Option<u64>) -> Result<()> {
        match (shape(self.schema, ty, Side::Write)?, value) {
            (Shape::Unit, _) => {}
            (Shape::Scalar(_), Value::Text(text)) => self.bytes(text.as_bytes(), max)?,
            (Shape::Scalar(_), Value::Bytes(bytes)) => self.bytes(bytes, max)?,
            (Shape::Scalar(scalar), _) => self.scalar(scalar, value)?,
            (Shape::Packed(scalar, packing), _) => self.packed(scalar, packing, value)?,
            (Shape::Option(ty), Value::Option(inner)) => {
                self.scalar(Scalar::Bool, &Value::Bool(inner.is_some()))?;
                inner.iter().try_for_each(|inner| self.value(ty, inner, None))?;
            }
            (Shape::Seq(ty), Value::List(values)) => {
                self.length(values.len(), max)?;
                let start = self.out.bytes.len();
                values.iter().try_for_each(|value| self.value(ty, value, None))?;
                // It depends on the elements' size in memory, which a format does not tell.
                let is_hollow = !values.is_empty() && self.out.bytes.len() == start;
                if is_hollow && self.schema.codec == Codec::Borsh {
                    return unknown("borsh may refuse a collection of elements that send nothing");
                }
            }
            (Shape::Map(key_ty, ty), Value::Map(entries)) => {
                self.length(entries.len(), max)?;
                for (key, value) in entries {
                    self.value(key_ty, key, None)?;
                    self.value(ty, value, None)?;
                }
            }
            (Shape::Array(ty, _), Value::List(values)) => {
                values.iter().try_for_each(|value| self.value(ty, value, None))?;
            }
            (Shape::Tuple(types), Value::Tuple(values)) => {
                types.iter().zip(values).try_for_each(|(ty, value)| self.value(ty, value, None))?;
            }
            (Shape::Bounded(max, ty), _) => self.value(ty, value, Some(max))?,
            (Shape::Only(_, ty), _) => self.value(ty, value, max)?,
            (Shape::Struct(_, payload), Value::Record(record)) => self.payload(payload, record)?,
            (Shape::Enum(_, choice), Value::Record(record)) => self.variant(choice, record)?,
            (Shape::Flags(_, flags), _) => self.scalar(flags.repr, value)?,
            _ => return misfit(),
        }
        Ok(())
    }

    fn scalar(&mut self, scalar: Scalar, value: &Value) -> Result<()> {
        let is_borsh = self.schema.codec == Codec::Borsh;
        let bits = match *value {
            Value::F32(number) if is_borsh && number.is_nan() => {
                return refused("borsh has no NaN");
            }
            Value::F64(number) if is_borsh && number.is_nan() => {
                return refused("borsh has no NaN");
            }
            Value::Bool(flag) => flag.into(),
            Value::Char(letter) => letter.into(),
            Value::F32(number) => number.to_bits().into(),
            Value::F64(number) => number.to_bits().into(),
            _ => value.bits()?,
        };
        self.out.put(bits, width(self.schema.codec, scalar));
        Ok(())
    }

    fn packed(&mut self, scalar: Scalar, packing: &Packing, value: &Value) -> Result<()> {
        match packing {
            Packing::Bits(count) => {
                if Value::from_bits(value.bits()?, *count, scalar.is_signed()) != *value {
                    return refused(format!("{value} does not fit in {count} bits"));
                }
                self.out.put(value.bits()?, *count);
            }
            Packing::Varint if scalar.is_signed() => {
                let number = value.bits()?.cast_signed();
                self.out.put_code(((number << 1) ^ (number >> 127)).cast_unsigned(), LENGTH_ORDER);
            }
            Packing::Varint => self.out.put_code(value.bits()?, LENGTH_ORDER),
            Packing::Range { start, end, bits } => {
                let number = match *value {
                    Value::F32(number) => number.into(),
                    Value::F64(number) => number,
                    _ => return misfit(),
                };
                self.out.put(Steps::new(scalar, start, end, *bits)?.code(number)?, *bits);
            }
        }
        Ok(())
    }

    fn length(&mut self, length: usize, max: Option<u64>) -> Result<()> {
        match (max, self.schema.codec) {
            (Some(max), _) if length as u64 > max => {
                return refused(format!("it is longer than {max}"));
            }
            (_, Codec::Borsh) => self.out.put(length as u128, 32),
            (Some(max), _) => self.out.put(length as u128, bounded_width(max)),
            (None, _) => self.out.put_code(length as u128, LENGTH_ORDER),
        }
        Ok(())
    }

    fn bytes(&mut self, bytes: &[u8], max: Option<u64>) -> Result<()> {
        self.length(bytes.len(), max).map(|()| self.out.put_bytes(bytes))
    }

    fn payload(&mut self, payload: &Payload, record: &Record) -> Result<()> {
        payload.fields.iter().try_for_each(|field| match record.field(&field.name) {
            Some(value) => self.value(&field.ty, value, None),
            None => misfit(),
        })
    }

    fn variant(&mut self, choice: &Enum, record: &Record) -> Result<()> {
        let (variant, key) = written(choice, record)?;
        let tag = number(key)?.cast_unsigned();
        match (&choice.tagging, self.schema.codec) {
            (Tagging::Messages, _) => {
                let mut inner = Writer { schema: self.schema, out: Output::default() };
                inner.payload(&variant.payload, record)?;
                self.out.align();
                self.out.put_leb128(tag);
                self.out.put_leb128(inner.out.bytes.len() as u128);
                self.out.put_bytes(&inner.out.bytes);
                return Ok(());
            }
            (_, Codec::Borsh) => self.out.put(tag, 8),
            _ => self.out.put_code(tag, TAG_ORDER),
        }
        self.payload(&variant.payload, record)
    }
}
