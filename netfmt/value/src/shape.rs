//! What a type comes to once names, aliases and conversions are seen through.

use netfmt_schema::{
    Body, Enum, Field, Flags, Key, Name, Omit, Packing, Payload, Place, Scalar, Schema, Type,
    Variant,
};

use crate::fault::{Result, misfit, refused, unknown};
use crate::{Record, Value};

/// Aliases in a row. Only a record edited by hand has a cycle of them.
const ALIASES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Write,
    Read,
}

#[derive(Clone, Copy)]
pub(crate) enum Shape<'a> {
    Unit,
    Scalar(Scalar),
    Packed(Scalar, &'a Packing),
    Option(&'a Type),
    Seq(&'a Type),
    Map(&'a Type, &'a Type),
    Bounded(u64, &'a Type),
    Array(&'a Type, u64),
    Tuple(&'a [Type]),
    Only(&'a str, &'a Type),
    Struct(&'a Name, &'a Payload),
    Enum(&'a Name, &'a Enum),
    Flags(&'a Name, &'a Flags),
}

/// A type that is converted on its way is taken as what it is sent as, and one that depends on the
/// build as its first choice.
pub(crate) fn shape<'a>(schema: &'a Schema, mut ty: &'a Type, side: Side) -> Result<Shape<'a>> {
    let mut alias: Option<&Name> = None;
    for _ in 0..ALIASES {
        ty = match ty {
            Type::Unit => return Ok(Shape::Unit),
            Type::Scalar(scalar) => return Ok(Shape::Scalar(*scalar)),
            Type::Packed(scalar, packing) => return Ok(Shape::Packed(*scalar, packing)),
            Type::Option(inner) => return Ok(Shape::Option(inner)),
            Type::Seq(element) => return Ok(Shape::Seq(element)),
            Type::Map(key, value) => return Ok(Shape::Map(key, value)),
            Type::Bounded(max, inner) => return Ok(Shape::Bounded(*max, inner)),
            Type::Array(element, length) => return Ok(Shape::Array(element, *length)),
            Type::Tuple(types) => return Ok(Shape::Tuple(types)),
            Type::Only(form, inner) => return Ok(Shape::Only(form, inner)),
            Type::Foreign { path, .. } | Type::Opaque(path) => {
                return unknown(format!("netfmt knows `{path}` by name alone"));
            }
            Type::Coded { code, .. } => {
                return match alias.or(code.first()) {
                    Some(name) => unknown(format!("it needs the hand-written code of `{name}`")),
                    None => unknown("it needs a constant that netfmt cannot work out"),
                };
            }
            Type::Via { ty, .. } => ty,
            Type::Split { write, .. } if side == Side::Write => write,
            Type::Split { read, .. } => read,
            Type::Either(choices) => choices.first().map_or(&Type::Unit, |(_, ty)| ty),
            Type::Named(name) => match schema.items.get(name).map(|item| &item.body) {
                Some(Body::Struct(payload)) => return Ok(Shape::Struct(name, payload)),
                Some(Body::Enum(choice)) => return Ok(Shape::Enum(name, choice)),
                Some(Body::Flags(flags)) => return Ok(Shape::Flags(name, flags)),
                Some(Body::Alias(inner)) => {
                    alias = Some(name);
                    inner
                }
                Some(_) => return unknown(format!("`{name}` is agreed on, and never sent")),
                None => return unknown(format!("the format has no `{name}`")),
            },
        };
    }
    unknown("a type is an alias of itself")
}

/// Members in the order of the source, which a schema forgets where keys are sent. `None` if their
/// places do not tell.
pub(crate) fn declared<T>(members: &[T], place: fn(&T) -> &Option<Place>) -> Option<Vec<&T>> {
    let mut sorted: Vec<&T> = members.iter().collect();
    sorted.sort_by_key(|member| place(member));
    let is_known = |pair: &[&T]| place(pair[0]).is_some() && place(pair[0]) != place(pair[1]);
    sorted.windows(2).all(is_known).then_some(sorted)
}

/// A payload's fields in the order sent, as far as that is known.
pub(crate) fn in_order<'a>(schema: &Schema, payload: &'a Payload) -> Vec<&'a Field> {
    /// The types of std have no places. These are the ones whose keys sort the other way round.
    const REVERSED: [[&str; 2]; 3] =
        [["nanos", "secs"], ["nanos_since_epoch", "secs_since_epoch"], ["end", "start"]];
    let fields = &payload.fields;
    match is_keyed(schema, payload).then(|| declared(fields, |it| &it.place)) {
        Some(Some(sorted)) => sorted,
        Some(None) if REVERSED.iter().any(|names| fields.iter().map(|it| &it.name).eq(names)) => {
            fields.iter().rev().collect()
        }
        _ => fields.iter().collect(),
    }
}

/// Whether a payload's fields are sent by their keys.
pub(crate) fn is_keyed(schema: &Schema, payload: &Payload) -> bool {
    payload.style == netfmt_schema::Style::Named
        && (schema.codec.layout() == netfmt_schema::Layout::Maps
            || payload.fields.iter().any(|field| field.flatten))
}

/// The variant that `record` is, and the key that it is written with.
pub(crate) fn written<'a>(choice: &'a Enum, record: &Record) -> Result<(&'a Variant, &'a Key)> {
    let found = choice.variants.iter().find(|it| Some(&it.name) == record.variant.as_ref());
    let Some(variant) = found else { return misfit() };
    match &variant.keys.write {
        Some(key) => Ok((variant, key)),
        None => refused(format!("`{}` is never sent", variant.name)),
    }
}

pub(crate) fn number(key: &Key) -> Result<i128> {
    match key {
        Key::Number(number) => Ok(*number),
        Key::Name(_) => misfit(),
    }
}

/// The variant that a reader takes `key` for.
pub(crate) fn variant_for<'a>(choice: &'a Enum, key: &Key) -> Result<&'a Variant> {
    let tagged = || choice.variants.iter().filter(|it| !it.untagged);
    let found = tagged().find(|it| it.keys.read.contains(key));
    match (found.or_else(|| tagged().find(|it| it.catch_all)), key) {
        (Some(variant), _) => Ok(variant),
        (None, Key::Number(number)) => refused(format!("no variant has the number {number}")),
        (None, Key::Name(name)) => refused(format!("unknown variant `{name}`")),
    }
}

/// Whether `skip_serializing_if` leaves `value` out.
pub(crate) fn is_omitted(field: &Field, value: &Value) -> Result<bool> {
    match &field.omit {
        None => Ok(false),
        Some(Omit::Standard(test)) => match (test.as_str(), value) {
            ("is_none", _) => Ok(*value == Value::Option(None)),
            ("is_some", _) => Ok(*value != Value::Option(None)),
            ("is_empty", _) => Ok(value.length() == Some(0)),
            ("not", Value::Bool(flag)) => Ok(!flag),
            _ => unknown(format!("netfmt does not know when `{test}` leaves a field out")),
        },
        Some(Omit::Code(name)) => unknown(format!("it needs the hand-written code of `{name}`")),
    }
}
