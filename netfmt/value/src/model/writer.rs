//! What `#[derive(Serialize)]` does with a value.

use netfmt_schema::{
    Codec, Enum, FlagStyle, Key, Layout, Payload, Scalar, Schema, Style, Tagging, Type,
};

use super::sent::Sent;
use crate::fault::{Result, misfit, refused};
use crate::shape::{Shape, Side, in_order, is_omitted, number, shape, written};
use crate::{Record, Value, forms};

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub(super) schema: &'a Schema,
}

impl Writer<'_> {
    pub(super) fn value(self, ty: &Type, value: &Value) -> Result<Sent> {
        let each =
            |ty| value.elements()?.iter().map(|it| self.value(ty, it)).collect::<Result<_>>();
        Ok(match (shape(self.schema, ty, Side::Write)?, value) {
            (Shape::Unit, _) => Sent::Unit,
            (Shape::Scalar(scalar), _) => Sent::Scalar(scalar, value.clone()),
            (Shape::Option(_), Value::Option(None)) => Sent::Option(None),
            (Shape::Option(ty), Value::Option(Some(inner))) => {
                Sent::Option(Some(self.value(ty, inner)?.into()))
            }
            (Shape::Seq(ty), _) => Sent::Seq(each(ty)?),
            (Shape::Array(ty, _), _) => Sent::Tuple(each(ty)?),
            (Shape::Tuple(types), _) => {
                let parts = types.iter().zip(value.elements()?);
                Sent::Tuple(parts.map(|(ty, it)| self.value(ty, it)).collect::<Result<_>>()?)
            }
            (Shape::Map(key_ty, ty), Value::Map(entries)) => {
                let entry = |(key, it): &_| Ok((self.value(key_ty, key)?, self.value(ty, it)?));
                let entries = entries.iter().map(entry).collect::<Result<_>>()?;
                Sent::Map { entries, is_counted: true }
            }
            (Shape::Only(forms::ANY, _), _) => any(value),
            (Shape::Bounded(_, ty) | Shape::Only(_, ty), _) => self.value(ty, value)?,
            (Shape::Struct(_, payload), _) if payload.style == Style::Unit => Sent::UnitStruct,
            (Shape::Struct(_, payload), Value::Record(record)) => self.payload(payload, record)?,
            (Shape::Enum(_, choice), Value::Record(record)) => self.variant(choice, record)?,
            (Shape::Flags(_, flags), Value::Flags { bits, names, .. }) => {
                let number = Sent::Scalar(flags.repr, Value::Natural(*bits));
                match flags.style {
                    FlagStyle::Number => number,
                    FlagStyle::Names => Sent::text(&names.join(" | ")),
                    FlagStyle::Field => self.fields(vec![(Sent::text("bits"), number)]),
                }
            }
            _ => return misfit(),
        })
    }

    fn fields(self, fields: Vec<(Sent, Sent)>) -> Sent {
        Sent::Struct { fields, is_keyed: self.schema.codec.layout() == Layout::Maps }
    }

    fn payload(self, payload: &Payload, record: &Record) -> Result<Sent> {
        let mut fields = Vec::new();
        for field in in_order(self.schema, payload) {
            let Some(key) = &field.keys.write else { continue };
            let value = match (record.field(&field.name), &field.ty) {
                (Some(value), _) => value,
                // A struct's tag, which a reader does not keep.
                (None, Type::Only(name, _)) if field.keys.read.is_empty() => {
                    &Value::Text(name.clone())
                }
                (None, _) => return misfit(),
            };
            match is_omitted(field, value)? {
                true if self.schema.codec == Codec::Bitcode => {
                    return refused("bitcode cannot leave a field out");
                }
                true => {}
                false if field.flatten => flatten(self.value(&field.ty, value)?, &mut fields)?,
                false => fields.push((Sent::text(&name(key)), self.value(&field.ty, value)?)),
            }
        }
        Ok(match payload.style {
            Style::Unit | Style::Newtype => fields.pop().map_or(Sent::Unit, |(_, value)| value),
            Style::Tuple => Sent::Struct { fields, is_keyed: false },
            Style::Named if payload.fields.iter().any(|field| field.flatten) => {
                self.needs_one_type_per_place()?;
                Sent::Map { entries: fields, is_counted: false }
            }
            Style::Named => self.fields(fields),
        })
    }

    /// bitcode keeps a column for each place in a type, and panics if it is given two types there.
    fn needs_one_type_per_place(self) -> Result<()> {
        match self.schema.codec {
            Codec::Bitcode => refused("bitcode cannot carry `flatten`, `tag` or `untagged`"),
            _ => Ok(()),
        }
    }

    fn variant(self, choice: &Enum, record: &Record) -> Result<Sent> {
        let (variant, key) = written(choice, record)?;
        let payload = self.payload(&variant.payload, record)?;
        let is_unit = variant.payload.style == Style::Unit;
        let tag = |payload: Option<Sent>| match key {
            Key::Number(index) => {
                Sent::Numbered(*index as u32, payload.unwrap_or(Sent::Unit).into())
            }
            Key::Name(name) => Sent::Named(name.clone(), payload.map(Box::new)),
        };
        if variant.untagged
            || matches!(choice.tagging, Tagging::Internal(_) | Tagging::Adjacent(..))
        {
            self.needs_one_type_per_place()?;
        }
        Ok(match &choice.tagging {
            _ if variant.untagged => payload,
            Tagging::Repr(scalar) => Sent::Scalar(*scalar, Value::integer(number(key)?)),
            Tagging::Internal(tag) => {
                self.tagged((Sent::text(tag), Sent::text(&name(key))), payload, &variant.payload)?
            }
            Tagging::Adjacent(tag_key, content_key) => {
                let mut fields = vec![(Sent::text(tag_key), tag(None))];
                fields.extend((!is_unit).then(|| (Sent::text(content_key), payload)));
                self.fields(fields)
            }
            _ => tag((!is_unit).then_some(payload)),
        })
    }

    /// Puts an internal tag before what a variant sends.
    fn tagged(self, tag: (Sent, Sent), sent: Sent, payload: &Payload) -> Result<Sent> {
        let after = |rest: Vec<_>| [tag].into_iter().chain(rest).collect();
        let counted = |entries| Sent::Map { entries, is_counted: true };
        Ok(match sent {
            _ if payload.style == Style::Unit => self.fields(after(Vec::new())),
            Sent::Unit | Sent::UnitStruct => counted(after(Vec::new())),
            Sent::Struct { fields, is_keyed }
                if is_keyed || self.schema.codec.layout() != Layout::Maps =>
            {
                self.fields(after(fields))
            }
            Sent::Map { entries, is_counted } => Sent::Map { entries: after(entries), is_counted },
            Sent::Named(name, inner) => {
                counted(after(vec![(Sent::text(&name), inner.map_or(Sent::Unit, |it| *it))]))
            }
            _ => return refused("an internally tagged variant cannot hold this type"),
        })
    }
}

fn name(key: &Key) -> String {
    match key {
        Key::Name(name) => name.clone(),
        Key::Number(number) => number.to_string(),
    }
}

fn flatten(sent: Sent, into: &mut Vec<(Sent, Sent)>) -> Result<()> {
    match sent {
        Sent::Unit | Sent::UnitStruct | Sent::Option(None) => {}
        Sent::Option(Some(inner)) => flatten(*inner, into)?,
        Sent::Struct { fields: entries, .. } | Sent::Map { entries, .. } => into.extend(entries),
        Sent::Named(name, inner) => {
            into.push((Sent::text(&name), inner.map_or(Sent::Unit, |it| *it)))
        }
        _ => return refused("only structs and maps can be flattened"),
    }
    Ok(())
}

/// A value that describes itself.
fn any(value: &Value) -> Sent {
    match value {
        Value::Unit | Value::Option(None) => Sent::Unit,
        Value::Option(Some(inner)) => any(inner),
        Value::List(values) => Sent::Seq(values.iter().map(any).collect()),
        Value::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| (any(key), any(value))).collect();
            Sent::Map { entries, is_counted: true }
        }
        Value::Negative(_) => Sent::Scalar(Scalar::I64, value.clone()),
        _ => Sent::Scalar(Scalar::U64, value.clone()),
    }
}
