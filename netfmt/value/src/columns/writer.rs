//! Writes a value as bitcode's derive does.

use netfmt_schema::{Payload, Scalar, Schema, Type};

use super::LONG;
use super::numbers::{put_below, put_integers};
use crate::Value;
use crate::fault::{Result, misfit};
use crate::shape::{Shape, Side, number, shape, written};

pub(crate) fn write(schema: &Schema, ty: &Type, value: &Value) -> Result<Vec<u8>> {
    let mut writer = Writer { schema, out: Vec::new() };
    writer.column(ty, &[value]).map(|()| writer.out)
}

struct Writer<'a> {
    schema: &'a Schema,
    out: Vec<u8>,
}

fn each<'v, T>(values: &[&'v Value], part: impl Fn(&'v Value) -> Result<T>) -> Result<Vec<T>> {
    values.iter().copied().map(part).collect()
}

impl Writer<'_> {
    fn column(&mut self, ty: &Type, values: &[&Value]) -> Result<()> {
        if values.is_empty() {
            return Ok(());
        }
        let elements = || Ok(Vec::from_iter(each(values, Value::elements)?.into_iter().flatten()));
        match shape(self.schema, ty, Side::Write)? {
            Shape::Unit => Ok(()),
            Shape::Scalar(scalar) | Shape::Packed(scalar, _) => self.scalars(scalar, values),
            Shape::Flags(_, flags) => self.scalars(flags.repr, values),
            Shape::Option(ty) => {
                let options = each(values, |value| match value {
                    Value::Option(inner) => Ok(inner.as_deref()),
                    _ => misfit(),
                })?;
                let tags: Vec<u128> = options.iter().map(|it| it.is_some().into()).collect();
                put_below(&mut self.out, &tags, 2);
                self.column(ty, &Vec::from_iter(options.into_iter().flatten()))
            }
            Shape::Seq(ty) => self.lengths(values).and_then(|()| self.column(ty, &elements()?)),
            Shape::Array(ty, _) => self.column(ty, &elements()?),
            Shape::Map(key_ty, ty) => {
                self.lengths(values)?;
                let maps = each(values, |value| match value {
                    Value::Map(entries) => Ok(entries),
                    _ => misfit(),
                })?;
                let (keys, rest): (Vec<_>, Vec<_>) =
                    maps.into_iter().flatten().map(|(key, value)| (key, value)).unzip();
                self.column(key_ty, &keys).and_then(|()| self.column(ty, &rest))
            }
            Shape::Tuple(types) => types.iter().enumerate().try_for_each(|(index, ty)| {
                self.column(
                    ty,
                    &each(values, |it| it.elements()?.get(index).map_or_else(misfit, Ok))?,
                )
            }),
            Shape::Bounded(_, ty) | Shape::Only(_, ty) => self.column(ty, values),
            Shape::Struct(_, payload) => self.payloads(payload, values),
            Shape::Enum(_, choice) => {
                let tags =
                    each(values, |it| Ok(number(written(choice, it.as_record()?)?.1)? as u128))?;
                if choice.variants.len() > 1 {
                    put_below(&mut self.out, &tags, choice.variants.len());
                }
                (0..).zip(&choice.variants).try_for_each(|(tag, variant)| {
                    let own = values.iter().zip(&tags).filter(|(_, it)| **it == tag);
                    self.payloads(&variant.payload, &Vec::from_iter(own.map(|(value, _)| *value)))
                })
            }
        }
    }

    fn payloads(&mut self, payload: &Payload, values: &[&Value]) -> Result<()> {
        payload.fields.iter().try_for_each(|field| {
            let own = each(values, |it| it.as_record()?.field(&field.name).map_or_else(misfit, Ok));
            self.column(&field.ty, &own?)
        })
    }

    fn lengths(&mut self, values: &[&Value]) -> Result<()> {
        let lengths = each(values, |it| it.length().map_or_else(misfit, |it| Ok(it as u128)))?;
        let short: Vec<u128> = lengths.iter().map(|it| (*it).min(LONG.into())).collect();
        let long: Vec<u128> = lengths.into_iter().filter(|it| *it >= LONG.into()).collect();
        put_integers(&mut self.out, &short, 1, false);
        put_integers(&mut self.out, &long, 8, false);
        Ok(())
    }

    fn scalars(&mut self, scalar: Scalar, values: &[&Value]) -> Result<()> {
        if matches!(scalar, Scalar::String | Scalar::Bytes) {
            self.lengths(values)?;
        }
        let mut numbers: Vec<u128> = Vec::new();
        for value in values {
            match value {
                Value::Text(text) => self.out.extend(text.as_bytes()),
                Value::Bytes(bytes) => numbers.extend(bytes.iter().map(|it| u128::from(*it))),
                Value::Bool(flag) => numbers.push((*flag).into()),
                Value::Char(letter) => numbers.push((*letter).into()),
                Value::F32(number) => numbers.push(number.to_bits().into()),
                Value::F64(number) => numbers.push(number.to_bits().into()),
                other => numbers.push(other.bits()?),
            }
        }
        match scalar {
            Scalar::Bool => put_below(&mut self.out, &numbers, 2),
            // The low three bytes of each, and then the signs and exponents.
            Scalar::F32 => {
                numbers.iter().for_each(|it| self.out.extend(&it.to_le_bytes()[..3]));
                self.out.extend(numbers.iter().map(|it| it.to_le_bytes()[3]));
            }
            _ => put_integers(&mut self.out, &numbers, super::width(scalar), scalar.is_signed()),
        }
        Ok(())
    }
}
