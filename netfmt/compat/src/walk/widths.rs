//! How many values a type comes to under a flat codec, once its structs are opened.

use std::collections::HashMap;

use netfmt_schema::{Body, Name, Payload, Schema, Type};

use super::node::Node;

pub(super) struct Widths<'a> {
    schema: &'a Schema,
    by_item: HashMap<&'a Name, u64>,
}

impl<'a> Widths<'a> {
    pub(super) fn of(schema: &'a Schema) -> Self {
        let mut widths = Self { schema, by_item: HashMap::new() };
        // Each item is on the stack twice: to queue its parts, and then to add them up.
        let mut stack: Vec<(&Name, bool)> = schema.items.keys().map(|name| (name, false)).collect();
        while let Some((name, is_ready)) = stack.pop() {
            let Some(item) = schema.items.get(name) else { continue };
            if is_ready {
                let width = match &item.body {
                    Body::Struct(payload) => widths.payload(payload),
                    Body::Alias(ty) => widths.ty(ty),
                    _ => 1,
                };
                widths.by_item.insert(name, width);
            } else if !widths.by_item.contains_key(name) {
                widths.by_item.insert(name, 1);
                stack.push((name, true));
                if matches!(item.body, Body::Struct(_) | Body::Alias(_)) {
                    item.body
                        .types()
                        .for_each(|ty| inline_names(ty, &mut |name| stack.push((name, false))));
                }
            }
        }
        widths
    }

    pub(super) fn node(&self, node: Node<'_>) -> u64 {
        match node {
            Node::Type(ty) => self.ty(ty),
            Node::Payload(payload) => self.payload(payload),
            _ => 1,
        }
    }

    fn payload(&self, payload: &Payload) -> u64 {
        payload.fields.iter().fold(0, |sum, field| sum.saturating_add(self.ty(&field.ty)))
    }

    fn ty(&self, ty: &Type) -> u64 {
        match ty {
            Type::Unit => 0,
            Type::Tuple(types) => types.iter().fold(0, |sum, ty| sum.saturating_add(self.ty(ty))),
            Type::Array(element, length) if opens_array(self.schema, *length) => {
                self.ty(element).saturating_mul(*length)
            }
            Type::Named(name) => self.by_item.get(name).copied().unwrap_or(1),
            _ => 1,
        }
    }
}

/// bitcode's own derive packs an array's elements together, and each field by itself.
pub(super) fn opens_array(schema: &Schema, length: u64) -> bool {
    !schema.is_bitcode_derive() || length <= 1
}

fn inline_names<'a>(ty: &'a Type, visit: &mut impl FnMut(&'a Name)) {
    match ty {
        Type::Named(name) => visit(name),
        Type::Tuple(types) => types.iter().for_each(|ty| inline_names(ty, visit)),
        Type::Array(element, _) => inline_names(element, visit),
        _ => {}
    }
}
