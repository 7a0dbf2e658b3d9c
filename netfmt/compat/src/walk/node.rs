//! One side's position in a walk.

use netfmt_schema::{
    Body, Code, Enum, Field, Flags, Item, Name, Payload, Place, Schema, Style, Type,
};

use crate::Path;

/// What is sent at a position.
#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Type(&'a Type),
    Payload(&'a Payload),
    Enum(&'a Enum),
    Flags(&'a Flags),
    Const(&'a String),
    Code(&'a Code),
}

#[derive(Clone)]
pub(super) struct At<'a> {
    pub(super) node: Node<'a>,
    /// The innermost item or member that it is written in.
    pub(super) path: Path,
    pub(super) place: Option<&'a Place>,
    /// Whether it is inside an item that is marked as frozen.
    pub(super) is_frozen: bool,
}

impl<'a> At<'a> {
    pub(super) fn item(name: &Name, item: &'a Item) -> Self {
        let node = match &item.body {
            Body::Struct(payload) => Node::Payload(payload),
            Body::Enum(choice) => Node::Enum(choice),
            Body::Flags(flags) => Node::Flags(flags),
            Body::Alias(ty) => Node::Type(ty),
            Body::Const(value) => Node::Const(value),
            Body::Code(code) => Node::Code(code),
        };
        let path = Path { item: name.clone(), variant: None, field: None };
        Self { node, path, place: item.place.as_ref(), is_frozen: item.frozen }
    }

    /// A part of the type that is written here.
    pub(super) fn part(&self, ty: &'a Type) -> Self {
        Self { node: Node::Type(ty), ..self.clone() }
    }

    pub(super) fn field(&self, field: &'a Field) -> Self {
        let place = field.place.as_ref().or(self.place);
        Self {
            node: Node::Type(&field.ty),
            path: self.path.field(&field.name),
            place,
            is_frozen: self.is_frozen,
        }
    }

    pub(super) fn ty(&self) -> Option<&'a Type> {
        match self.node {
            Node::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub(super) fn name(&self) -> Option<&'a Name> {
        match self.ty()? {
            Type::Named(name) => Some(name),
            _ => None,
        }
    }

    pub(super) fn payload(&self) -> Option<&'a Payload> {
        match self.node {
            Node::Payload(payload) => Some(payload),
            _ => None,
        }
    }

    /// The item that is named here.
    pub(super) fn opened(&self, schema: &'a Schema) -> Option<Self> {
        let (name, item) = schema.items.get_key_value(self.name()?)?;
        let inner = Self::item(name, item);
        Some(Self {
            place: inner.place.or(self.place),
            is_frozen: self.is_frozen || inner.is_frozen,
            ..inner
        })
    }

    /// The one field of a newtype, which is sent as that field alone.
    pub(super) fn unwrapped(&self) -> Option<Self> {
        match self.payload()? {
            Payload { style: Style::Newtype, fields, .. } => {
                Some(fields.first().map_or_else(|| self.part(&Type::Unit), |it| self.field(it)))
            }
            _ => None,
        }
    }

    /// What is here once names and newtypes are seen through.
    pub(super) fn bare(&self, schema: &'a Schema) -> Self {
        // A newtype that holds only itself compiles, though no value of it exists.
        let chain = std::iter::successors(Some(self.clone()), |at| {
            at.opened(schema).or_else(|| at.unwrapped())
        });
        chain.take(2 * schema.items.len() + 2).last().unwrap_or_else(|| self.clone())
    }

    /// Tells one position from another.
    pub(super) fn address(&self) -> usize {
        match self.node {
            Node::Type(it) => std::ptr::from_ref(it).addr(),
            Node::Payload(it) => std::ptr::from_ref(it).addr(),
            Node::Enum(it) => std::ptr::from_ref(it).addr(),
            Node::Flags(it) => std::ptr::from_ref(it).addr(),
            Node::Const(it) => std::ptr::from_ref(it).addr(),
            Node::Code(it) => std::ptr::from_ref(it).addr(),
        }
    }

    /// What is here, for a message.
    pub(super) fn describe(&self) -> String {
        match self.node {
            Node::Type(Type::Named(name)) => format!("`{name}`"),
            Node::Type(Type::Coded { .. }) => "hand-written code".into(),
            Node::Type(ty) => format!("`{ty}`"),
            Node::Payload(Payload { style: Style::Named, .. }) => "named fields".into(),
            Node::Payload(Payload { style: Style::Unit, .. }) => "no fields".into(),
            Node::Payload(Payload { style: Style::Newtype, fields, .. }) if fields.len() == 1 => {
                format!("`{}`", fields[0].ty)
            }
            Node::Payload(Payload { fields, .. }) => format!("a tuple of {}", fields.len()),
            Node::Enum(_) => "an enum".into(),
            Node::Flags(flags) => format!("flags in a `{}`", flags.repr.name()),
            Node::Const(value) => format!("`{value}`"),
            Node::Code(_) => "code".into(),
        }
    }
}
