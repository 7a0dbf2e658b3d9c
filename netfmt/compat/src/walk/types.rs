//! Decides what kind of pair two positions make, and judges those with no members.

use netfmt_schema::{Codec, Name, Packing, Scalar, Type};

use super::node::{At, Node};
use super::{Context, Finding, NEW, OLD, Pair, Walk};
use crate::Rule;

/// The plain finding that one type stands where another did.
pub(super) fn retyped([old, new]: &[At<'_>; 2]) -> Finding {
    let (before, after) = (old.describe(), new.describe());
    let message = format!("`{}` changed from {before} to {after}", new.path);
    Finding::new(Rule::FieldTypeChanged, new, message)
        .label(format!("older builds have {before} here"))
        .between(before, after)
}

impl<'a> Walk<'a> {
    pub(super) fn visit(&mut self, mut pair: Pair<'a>) {
        let opened = [OLD, NEW].map(|side| pair.sides[side].opened(self.schemas[side]));
        if opened.iter().any(Option::is_some) {
            pair = self.open(pair, opened);
        }
        if !self.seen.insert((pair.sides.each_ref().map(At::address), pair.context)) {
            return;
        }
        if pair.sides.iter().zip(self.schemas).any(|(at, schema)| at.opened(schema).is_some()) {
            return self.queue.push_back(pair);
        }
        if !self.indirect(&pair) && !self.composite(&pair) {
            self.leaves(&pair);
        }
    }

    /// Steps into the items that are named, and settles whose fault a break inside them is.
    fn open(&mut self, pair: Pair<'a>, opened: [Option<At<'a>>; 2]) -> Pair<'a> {
        let names = pair.sides.each_ref().map(At::name);
        let is_own_change = match names {
            [Some(old), Some(new)] if old == new => true,
            [Some(old), Some(new)] => self.is_renamed(old, new),
            _ => false,
        };
        let [old, new] = opened;
        let mut inner = self.inside(
            &pair,
            [
                old.unwrap_or_else(|| pair.sides[OLD].clone()),
                new.unwrap_or_else(|| pair.sides[NEW].clone()),
            ],
        );
        inner.context.blamed = if is_own_change {
            None
        } else {
            pair.context.blamed.or(Some(self.member_step(pair.step)))
        };
        self.judged.extend(names[OLD].filter(|_| names[NEW].is_some() && !pair.context.is_coded));
        if let [Some(old), Some(new)] = names
            && self.paired.insert([old, new])
            && old != new
            && is_own_change
        {
            let message = format!("`{old}` is now called `{new}`, a name that is not sent");
            self.report(&inner, Finding::new(Rule::Renamed, &inner.sides[NEW], message));
        }
        inner
    }

    /// The step at which the type that `step` is part of begins, such as a field.
    fn member_step(&self, mut step: usize) -> usize {
        while let Some(before) = self.steps[step].before
            && (self.steps[before].sides.iter().zip(&self.steps[step].sides))
                .all(|(a, b)| a.path == b.path && a.ty().is_some())
            && self.steps[before].before.is_some()
        {
            step = before;
        }
        step
    }

    /// Whether `new` is `old` under another name, rather than another type put in its place.
    fn is_renamed(&self, old: &Name, new: &Name) -> bool {
        let base = |name: &Name| name.split('<').next().map(str::to_owned);
        let is_written = self.schemas[NEW].items.get(new).is_some_and(|item| item.place.is_some());
        is_written
            && base(old) != base(new)
            && !self.schemas[NEW].items.contains_key(old)
            && !self.schemas[OLD].items.contains_key(new)
    }

    pub(super) fn parts(&mut self, pair: &Pair<'a>, [old, new]: [&'a Type; 2]) {
        self.descend(pair, [pair.sides[OLD].part(old), pair.sides[NEW].part(new)]);
    }

    /// Reports a mismatch as a change of the whole type that it is written in.
    pub(super) fn mismatch(&mut self, pair: &Pair<'a>) {
        let finding = retyped(&self.steps[self.member_step(pair.step)].sides);
        self.report(pair, finding);
    }

    /// Pairs that have members.
    fn composite(&mut self, pair: &Pair<'a>) -> bool {
        let [old, new] = &pair.sides;
        let codec = self.codec();
        match (old.node, new.node) {
            (Node::Enum(old), Node::Enum(new)) => self.enums(pair, [old, new]),
            (Node::Flags(old), Node::Flags(new)) => self.flags(pair, [old, new]),
            (Node::Code(old), Node::Code(new)) => self.code(pair, [old, new]),
            (Node::Const(before), Node::Const(after)) if before == after => {}
            (Node::Const(before), Node::Const(after)) => {
                let finding = Finding::new(
                    Rule::ConstantChanged,
                    new,
                    format!("`{}` changed from {before} to {after}", new.path),
                );
                let own =
                    Pair { context: Context { blamed: None, ..pair.context }, ..pair.clone() };
                self.report(
                    &own,
                    finding.label(format!("older builds have {before}")).between(before, after),
                );
            }
            (Node::Const(_) | Node::Code(_), _) | (_, Node::Const(_) | Node::Code(_)) => {
                let finding = Finding::new(
                    Rule::CodeChanged,
                    new,
                    format!("`{}` changed from {} to {}", new.path, old.describe(), new.describe()),
                );
                self.report(pair, finding.between(self.spelled(OLD, old), self.spelled(NEW, new)));
            }
            (Node::Type(Type::Array(old, length)), Node::Type(Type::Array(new, same)))
                if length == same =>
            {
                self.parts(pair, [old, new])
            }
            (Node::Payload(old), Node::Payload(new)) if old.is_map(codec) && new.is_map(codec) => {
                self.objects(pair)
            }
            _ if codec.is_flat() => return self.rows(pair),
            _ => match (old.unwrapped(), new.unwrapped()) {
                (None, None) => return self.rows(pair),
                (Some(old), Some(new)) => self.descend(pair, [old, new]),
                (inner, other) => {
                    let blamed = pair.context.blamed.or(Some(pair.step));
                    let outer =
                        Pair { context: Context { blamed, ..pair.context }, ..pair.clone() };
                    self.descend(
                        &outer,
                        [
                            inner.unwrap_or_else(|| old.clone()),
                            other.unwrap_or_else(|| new.clone()),
                        ],
                    );
                }
            },
        }
        true
    }

    fn leaves(&mut self, pair: &Pair<'a>) {
        const BYTE: &Type = &Type::Scalar(Scalar::U8);
        let codec = self.codec();
        let [Some(old), Some(new)] = pair.sides.each_ref().map(At::ty) else {
            let is_same = self.enum_and_tag(pair)
                || self.flags_and_number(pair)
                || pair.sides.iter().all(|at| is_null(codec, at));
            if !is_same {
                self.mismatch(pair);
            }
            return;
        };
        match (old, new) {
            (Type::Option(old), Type::Option(new)) | (Type::Seq(old), Type::Seq(new)) => {
                self.parts(pair, [old, new])
            }
            (Type::Only(form, old), Type::Only(same, new)) if form == same => {
                self.parts(pair, [old, new])
            }
            (Type::Bounded(max, old), Type::Bounded(same, new)) if max == same => {
                self.parts(pair, [old, new])
            }
            (Type::Map(key, value), Type::Map(new_key, new_value)) => {
                self.parts(pair, [key, new_key]);
                self.parts(pair, [value, new_value]);
            }
            // Every reader of a byte string also takes a list of bytes, and the other way round.
            (Type::Scalar(Scalar::Bytes), Type::Seq(element)) => self.parts(pair, [BYTE, element]),
            (Type::Seq(element), Type::Scalar(Scalar::Bytes)) => self.parts(pair, [element, BYTE]),
            _ if old == new
                || bit_field(codec, old)
                    .is_some_and(|field| Some(field) == bit_field(codec, new)) => {}
            _ => self.mismatch(pair),
        }
    }
}

/// JSON and CBOR send a unit struct as they send `()`.
fn is_null(codec: Codec, at: &At<'_>) -> bool {
    let is_unit_struct =
        at.payload().is_some_and(|payload| payload.style == netfmt_schema::Style::Unit);
    at.ty() == Some(&Type::Unit) || (is_unit_struct && matches!(codec, Codec::Json | Codec::Cbor))
}

/// Under `wire`, the sign and width of an integer say all that there is to say about it.
fn bit_field(codec: Codec, ty: &Type) -> Option<(bool, u32)> {
    match ty {
        Type::Scalar(scalar) if codec == Codec::Wire => Some((scalar.is_signed(), scalar.bits()?)),
        Type::Packed(scalar, Packing::Bits(bits)) => Some((scalar.is_signed(), *bits)),
        _ => None,
    }
}
