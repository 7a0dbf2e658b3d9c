//! Whether one type's reader may accept what another's writer sends, in a self-describing codec.
//! In doubt, it may.

use netfmt_schema::{Enum, FlagStyle, Key, Scalar, Schema, Style, Tagging, Type};

use super::fields::is_required;
use super::node::{At, Node};
use super::objects::Object;

type Side<'s, 'a> = (&'a Schema, &'s At<'a>);

/// Types are followed this deep.
const MAX_DEPTH: usize = 4;

pub(super) fn may_accept<'a>(reader: Side<'_, 'a>, writer: Side<'_, 'a>) -> bool {
    accepts(reader, writer, 0)
}

/// What a value looks like before anything says what it is.
enum Look<'a> {
    Null,
    Bool,
    Integer,
    Float,
    Text,
    /// With its elements, if their number is fixed.
    List(Option<Vec<At<'a>>>),
    Object(Object<'a>),
    Map,
    Tagged(&'a Enum),
    Optional(At<'a>),
    Anything,
}

fn look<'a>((schema, at): Side<'_, 'a>) -> Look<'a> {
    let at = at.bare(schema);
    match at.node {
        Node::Payload(payload) if payload.style == Style::Unit => Look::Null,
        Node::Payload(payload) if payload.is_map(schema.codec) => {
            Look::Object(Object::of(schema, &at))
        }
        Node::Payload(payload)
            if payload.fields.iter().any(|it| it.fallback.is_some() || it.omit.is_some()) =>
        {
            Look::List(None)
        }
        Node::Payload(payload) => {
            Look::List(Some(payload.fields.iter().map(|field| at.field(field)).collect()))
        }
        Node::Enum(Enum { tagging: Tagging::Repr(_), .. }) => Look::Integer,
        Node::Enum(choice) if choice.variants.iter().all(|it| !it.untagged && !it.catch_all) => {
            Look::Tagged(choice)
        }
        Node::Flags(flags) if flags.style == FlagStyle::Names => Look::Text,
        Node::Type(Type::Unit) => Look::Null,
        Node::Type(Type::Scalar(Scalar::Bool)) => Look::Bool,
        Node::Type(Type::Scalar(Scalar::F32 | Scalar::F64)) => Look::Float,
        Node::Type(Type::Scalar(Scalar::String | Scalar::Char)) => Look::Text,
        Node::Type(Type::Scalar(scalar)) if scalar.bits().is_some() => Look::Integer,
        Node::Type(Type::Seq(_) | Type::Array(..)) => Look::List(None),
        Node::Type(Type::Tuple(types)) => {
            Look::List(Some(types.iter().map(|ty| at.part(ty)).collect()))
        }
        Node::Type(Type::Map(..)) => Look::Map,
        Node::Type(Type::Option(inner)) => Look::Optional(at.part(inner)),
        Node::Type(Type::Only(_, inner) | Type::Bounded(_, inner))
            if !matches!(**inner, Type::Unit | Type::Named(_)) =>
        {
            look((schema, &at.part(inner)))
        }
        _ => Look::Anything,
    }
}

fn accepts<'a>(reader: Side<'_, 'a>, writer: Side<'_, 'a>, depth: usize) -> bool {
    let inner =
        |read: &At<'a>, written: &At<'a>| accepts((reader.0, read), (writer.0, written), depth + 1);
    let is_external = |choice: &Enum| choice.tagging == Tagging::External;
    let has_plain_name = |choice: &Enum| {
        is_external(choice) && choice.variants.iter().any(|it| it.payload.style == Style::Unit)
    };
    let has_payload = |choice: &Enum| {
        !is_external(choice) || choice.variants.iter().any(|it| it.payload.style != Style::Unit)
    };
    match (look(reader), look(writer)) {
        _ if depth > MAX_DEPTH => true,
        (Look::Anything, _) | (_, Look::Anything) => true,
        (Look::Optional(_) | Look::Null, Look::Optional(_) | Look::Null) => true,
        (Look::Optional(read), _) => inner(&read, writer.1),
        (_, Look::Optional(written)) => inner(reader.1, &written),
        (Look::Bool, Look::Bool)
        | (Look::Text, Look::Text)
        | (Look::Integer | Look::Float, Look::Integer)
        | (Look::Float, Look::Float) => true,
        (Look::List(Some(read)), Look::List(Some(written))) => {
            read.len() == written.len() && read.iter().zip(&written).all(|(a, b)| inner(a, b))
        }
        (Look::List(_), Look::List(_))
        | (Look::Map, Look::Map | Look::Object(_))
        | (Look::Object(_), Look::Map) => true,
        (Look::Object(read), Look::Object(written)) => {
            let sent =
                |keys: &[Key]| {
                    written.members.iter().zip(&written.fields).find(|(it, _)| {
                        it.keys.write.as_ref().is_some_and(|key| keys.contains(key))
                    })
                };
            let is_known = |key: &Key| read.members.iter().any(|it| it.keys.read.contains(key));
            let fits =
                read.members.iter().zip(&read.fields).all(|(member, (field, is_optional))| {
                    match sent(&member.keys.read) {
                        Some((other, (sent, _))) => {
                            inner(&member.at, &other.at)
                                || (sent.omit.is_some() && !is_required(field))
                        }
                        None => !is_required(field) || *is_optional || !written.rest.is_empty(),
                    }
                });
            fits && (!read.is_strict
                || written.fields.iter().all(|(it, _)| {
                    it.omit.is_some() || it.keys.write.as_ref().is_none_or(is_known)
                }))
        }
        (Look::Tagged(read), Look::Tagged(written)) if read.tagging == written.tagging => {
            let mut keys = written.variants.iter().filter_map(|it| it.keys.write.as_ref());
            keys.any(|key| read.variants.iter().any(|it| it.keys.read.contains(key)))
        }
        (Look::Tagged(choice), Look::Text) | (Look::Text, Look::Tagged(choice)) => {
            has_plain_name(choice)
        }
        (Look::Tagged(choice), Look::Map | Look::Object(_) | Look::Tagged(_))
        | (Look::Map | Look::Object(_), Look::Tagged(choice)) => has_payload(choice),
        _ => false,
    }
}
