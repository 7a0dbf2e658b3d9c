//! The least and greatest size of a type's values.

mod costs;

use std::collections::HashMap;

use costs::{Costs, Span};
use netfmt_schema::{Body, Codec, Enum, Name, Payload, Schema, Style, Tagging, Type, Variant};

use crate::forms;

/// In bytes. Every value lies within these bounds; where a codec packs by content, as bitcode does
/// in arrays, no value need reach them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub least: u64,
    /// `None` if there is no limit, or if hand-written code or a foreign type hides it.
    pub greatest: Option<u64>,
}

pub fn size_bounds(schema: &Schema, ty: &Type) -> Size {
    let sizes = Sizes::of(schema, [ty]);
    match ty {
        Type::Named(name) => sizes.bytes(sizes.item(name)),
        _ => sizes.bytes(sizes.ty(ty, None)),
    }
}

/// The size of the values of `choice` that are `variant`, with the tag or framing.
pub fn variant_size_bounds(schema: &Schema, choice: &Enum, variant: &Variant) -> Size {
    let types = variant.payload.fields.iter().map(|field| &field.ty);
    let sizes = Sizes::of(schema, types);
    sizes.bytes(sizes.variant(choice, variant))
}

struct Sizes<'a> {
    costs: Costs<'a>,
    items: HashMap<&'a Name, Span>,
}

impl<'a> Sizes<'a> {
    /// Sizes every item that `types` reach, with no recursion from one item into another.
    fn of(schema: &'a Schema, types: impl IntoIterator<Item = &'a Type>) -> Self {
        let mut sizes = Self { costs: Costs(schema), items: HashMap::new() };
        let (mut stack, mut order) = (Vec::new(), Vec::new());
        types.into_iter().for_each(|ty| ty.names(&mut |name| stack.push((name, false))));
        while let Some((name, is_ready)) = stack.pop() {
            let Some(item) = schema.items.get(name) else { continue };
            if is_ready {
                order.push((name, &item.body));
            } else if sizes.items.insert(name, Span::UNSETTLED).is_none() {
                stack.push((name, true));
                item.body.names(&mut |name| stack.push((name, false)));
            }
        }
        // Both bounds only ever fall, and only a recursive type needs more than one round.
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for (name, body) in &order {
                let span = sizes.body(body);
                is_settled &= sizes.items.insert(name, span) == Some(span);
            }
        }
        sizes
    }

    /// In TOML a value's size depends on the table that it is in, so it has no bounds of its own.
    fn bytes(&self, span: Span) -> Size {
        if self.costs.0.codec == Codec::Toml { Span::UNKNOWN } else { span }.bytes()
    }

    fn item(&self, name: &Name) -> Span {
        self.items.get(name).copied().unwrap_or(Span::UNKNOWN)
    }

    fn body(&self, body: &Body) -> Span {
        match body {
            Body::Struct(payload) if payload.style == Style::Unit => self.costs.unit(),
            Body::Struct(payload) => self.payload(payload),
            Body::Enum(choice) => {
                let sent = choice.variants.iter().filter(|it| it.keys.write.is_some());
                sent.map(|it| self.variant(choice, it)).reduce(Span::or).unwrap_or(Span::ZERO)
            }
            Body::Flags(flags) => self.costs.flags(flags),
            Body::Alias(ty) => self.ty(ty, None),
            Body::Const(_) | Body::Code(_) => Span::ZERO,
        }
    }

    /// `max` bounds the first length.
    fn ty(&self, ty: &Type, max: Option<u64>) -> Span {
        let (costs, plain) = (self.costs, |ty| self.ty(ty, None));
        match ty {
            Type::Unit => costs.unit(),
            Type::Scalar(scalar) => costs.scalar(*scalar, max),
            Type::Packed(scalar, packing) => costs::packed(*scalar, packing),
            Type::Option(inner) => costs.option(plain(inner)),
            Type::Seq(element) => costs.sequence(plain(element), max),
            Type::Map(key, value) => costs.sequence(costs.entry(plain(key), plain(value)), max),
            Type::Bounded(max, inner) => self.ty(inner, Some(*max)),
            Type::Array(element, length) => costs.array(plain(element), *length),
            Type::Tuple(types) => {
                costs.row(types.iter().map(plain).fold(Span::ZERO, Span::and), types.len() as u64)
            }
            Type::Named(name) => match costs.0.items.get(name).map(|item| &item.body) {
                Some(Body::Enum(it)) if it.tagging == Tagging::Messages => self.item(name).padded(),
                _ => self.item(name),
            },
            Type::Only(form, _) if form == forms::ANY => Span::UNKNOWN,
            Type::Only(form, inner) => match (forms::byte_length(form), &**inner) {
                (Some(length), Type::Scalar(netfmt_schema::Scalar::Bytes)) => {
                    costs.byte_string(length as u64)
                }
                _ => self.ty(inner, max),
            },
            Type::Via { ty, .. } | Type::Split { write: ty, .. } => self.ty(ty, max),
            Type::Either(choices) => choices
                .iter()
                .map(|(_, ty)| self.ty(ty, max))
                .reduce(Span::or)
                .unwrap_or(Span::ZERO),
            Type::Foreign { .. } | Type::Opaque(_) | Type::Coded { .. } => Span::UNKNOWN,
        }
    }

    fn payload(&self, payload: &Payload) -> Span {
        let is_keyed = crate::shape::is_keyed(self.costs.0, payload);
        let (mut sum, mut always, mut count) = (Span::ZERO, 0, 0);
        for field in &payload.fields {
            let Some(key) = &field.keys.write else { continue };
            let mut span = self.ty(&field.ty, None);
            if is_keyed {
                span = span.and(self.costs.key(key));
            }
            let is_optional = field.omit.is_some() || field.cfg.is_some() || field.flatten;
            sum = sum.and(if is_optional { span.or(Span::ZERO) } else { span });
            (always, count) = (always + u64::from(!is_optional), count + 1);
        }
        match payload.style {
            Style::Newtype if count == 1 => sum,
            Style::Unit | Style::Newtype => self.costs.unit(),
            _ => self.costs.row(sum, always).or(self.costs.row(sum, count)),
        }
    }

    fn variant(&self, choice: &Enum, variant: &Variant) -> Span {
        self.costs.variant(choice, variant, self.payload(&variant.payload))
    }
}
