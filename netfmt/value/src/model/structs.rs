//! What `#[derive(Deserialize)]` does with fields.

use netfmt_schema::{Fallback, Field, Key, Scalar, Style, Type};
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess};

use super::buffered::Any;
use super::reader::{Holder, Reader, Want};
use crate::Value;
use crate::fault::unknown;
use crate::shape::{Shape, Side, declared, in_order, is_keyed, shape};
use crate::trail::Step;

impl Holder<'_> {
    pub(super) fn flattens(self) -> bool {
        self.payload.fields.iter().any(|field| field.flatten)
    }

    pub(super) fn takes_positions(self) -> bool {
        self.payload.style != Style::Unit && !self.flattens()
    }

    pub(super) fn count(self) -> usize {
        self.payload.fields.iter().filter(|field| is_read(field)).count()
    }
}

fn is_read(field: &Field) -> bool {
    !field.keys.read.is_empty()
}

impl<'a> Reader<'a> {
    pub(super) fn fields<'de, D: Deserializer<'de>>(
        self,
        holder: Holder<'a>,
        from: D,
    ) -> Result<Value, D::Error> {
        let visitor = self.seed(Want::Fields(holder));
        match holder.payload.style {
            Style::Unit => from.deserialize_unit_struct("", visitor),
            Style::Newtype => {
                self.only_field(holder, |ty| self.seed(Want::Type(ty)).deserialize(from))
            }
            Style::Named if holder.flattens() => from.deserialize_map(visitor),
            Style::Named if !self.schema.codec.is_flat() => {
                from.deserialize_struct("", &[], visitor)
            }
            Style::Named | Style::Tuple => from.deserialize_tuple(holder.count(), visitor),
        }
    }

    /// A newtype around what `read` gives.
    pub(super) fn only_field<E>(
        self,
        holder: Holder<'a>,
        read: impl FnOnce(&'a Type) -> Result<Value, E>,
    ) -> Result<Value, E> {
        let field = holder.payload.fields.first();
        let value = read(field.map_or(&Type::Unit, |field| &field.ty))?;
        Ok(holder.with(Vec::from_iter(field.map(|field| (field.name.clone(), value)))))
    }

    /// The fields that are read, for a sender that goes by their positions.
    fn positions<E: Error>(self, holder: Holder<'a>) -> Result<Vec<&'a Field>, E> {
        let fields = &holder.payload.fields;
        let ordered = match is_keyed(self.schema, holder.payload) {
            true => declared(fields, |field| &field.place),
            false => Some(fields.iter().collect()),
        };
        match ordered {
            Some(fields) => Ok(fields.into_iter().filter(|field| is_read(field)).collect()),
            None => self.check(unknown(format!("the order of `{}` is not recorded", holder.item))),
        }
    }

    pub(super) fn by_position<'de, A: SeqAccess<'de>>(
        self,
        holder: Holder<'a>,
        mut seq: A,
    ) -> Result<Value, A::Error> {
        let (is_keyed, mut fields) = (is_keyed(self.schema, holder.payload), Vec::new());
        for field in self.positions(holder)? {
            let next = || seq.next_element_seed(self.seed(Want::Type(&field.ty)));
            let value = match self.trail().at(Step::Field(&field.name), next)? {
                Some(value) => value,
                // An `Option` is excused only among keys.
                None if field.fallback.is_none() || (is_keyed && !field.asks_default) => {
                    return self.refuse(format!("the elements end before `{}`", field.name));
                }
                None => self.missing(field)?,
            };
            fields.push((field.name.clone(), value));
        }
        Ok(holder.with(fields))
    }

    pub(super) fn by_key<'de, A: MapAccess<'de>>(
        self,
        holder: Holder<'a>,
        mut map: A,
    ) -> Result<Value, A::Error> {
        let mut fields = in_order(self.schema, holder.payload);
        fields.retain(|field| is_read(field));
        let mut values: Vec<Option<Value>> = vec![None; fields.len()];
        let mut others = Vec::new();
        let flattens = holder.flattens();
        while let Some(key) = map.next_key_seed(self.seed(Want::Identifier))? {
            let found = match &key {
                Value::Text(name) => {
                    let key = Key::Name(name.clone());
                    fields.iter().position(|it| !it.flatten && it.keys.read.contains(&key))
                }
                Value::Natural(index) if !flattens => {
                    let count = self.positions::<A::Error>(holder)?.len();
                    usize::try_from(*index).ok().filter(|index| *index < count)
                }
                _ => None,
            };
            match found.map(|at| (fields[at], &mut values[at])) {
                Some((_, Some(_))) => return self.refuse(format!("duplicate field {key}")),
                Some((field, slot)) => {
                    let next = || map.next_value_seed(self.seed(Want::Type(&field.ty)));
                    *slot = Some(self.trail().at(Step::Field(&field.name), next)?);
                }
                None if flattens => others.push((key, map.next_value_seed(Any(self))?)),
                None if holder.payload.strict => {
                    return self.refuse(format!("unknown field {key}"));
                }
                None => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        let mut named = Vec::new();
        for (field, value) in fields.into_iter().zip(values) {
            let flattened = || self.flattened(&field.ty, &mut others);
            let value = match value {
                Some(value) => value,
                None if field.flatten => self.trail().at(Step::Field(&field.name), flattened)?,
                // A format has no fallback for an `Option` that is sent by position.
                None if !is_keyed(self.schema, holder.payload)
                    && matches!(field.ty, Type::Option(_)) =>
                {
                    Value::Option(None)
                }
                None => self.missing(field)?,
            };
            named.push((field.name.clone(), value));
        }
        match others.first() {
            Some((key, _)) if holder.payload.strict => self.refuse(format!("unknown field {key}")),
            _ => Ok(holder.with(named)),
        }
    }

    fn missing<E: Error>(self, field: &'a Field) -> Result<Value, E> {
        self.check(self.trail().spend(1))?;
        match (&field.fallback, field.keys.read.first()) {
            (Some(Fallback::Standard), _) => Ok(self.standard_default(&field.ty)),
            (Some(_), _) => Ok(Value::Default),
            (None, Some(Key::Name(key))) => self.refuse(format!("missing field `{key}`")),
            (None, _) => self.refuse(format!("missing field `{}`", field.name)),
        }
    }

    fn standard_default(self, ty: &Type) -> Value {
        match shape(self.schema, ty, Side::Read) {
            Ok(Shape::Unit) => Value::Unit,
            Ok(Shape::Option(_)) => Value::Option(None),
            Ok(Shape::Seq(_) | Shape::Only("set", _)) => Value::List(Vec::new()),
            Ok(Shape::Map(..)) => Value::Map(Vec::new()),
            Ok(Shape::Scalar(Scalar::Bool)) => Value::Bool(false),
            Ok(Shape::Scalar(Scalar::F32)) => Value::F32(0.0),
            Ok(Shape::Scalar(Scalar::F64)) => Value::F64(0.0),
            Ok(Shape::Scalar(Scalar::String)) => Value::Text(String::new()),
            Ok(Shape::Scalar(Scalar::Bytes)) => Value::Bytes(Vec::new()),
            Ok(Shape::Scalar(scalar)) if scalar.bits().is_some() => Value::Natural(0),
            _ => Value::Default,
        }
    }
}
