//! Decides what kind of pair two positions make, and judges those with no members.

use netfmt_schema::{Code, Codec, Name, Packing, Scalar, Type};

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

    /// Pairs that involve code, conditions or types that netfmt cannot see into.
    fn indirect(&mut self, pair: &Pair<'a>) -> bool {
        let [old, new] = &pair.sides;
        let coded = Pair { context: Context { is_coded: true, ..pair.context }, ..pair.clone() };
        match (old.ty(), new.ty()) {
            (
                Some(Type::Split { write, read }),
                Some(Type::Split { write: new_write, read: new_read }),
            ) => {
                self.parts(pair, [write, new_write]);
                self.parts(pair, [read, new_read]);
            }
            (Some(Type::Split { write, read }), _) => [write, read]
                .into_iter()
                .for_each(|ty| self.descend(pair, [old.part(ty), new.clone()])),
            (_, Some(Type::Split { write, read })) => [write, read]
                .into_iter()
                .for_each(|ty| self.descend(pair, [old.clone(), new.part(ty)])),
            (Some(Type::Either(before)), Some(Type::Either(after)))
                if before.iter().map(|it| &it.0).eq(after.iter().map(|it| &it.0)) =>
            {
                before
                    .iter()
                    .zip(after)
                    .for_each(|(before, after)| self.parts(pair, [&before.1, &after.1]));
            }
            (Some(Type::Either(choices)), _) => {
                choices.iter().for_each(|(_, ty)| self.descend(pair, [old.part(ty), new.clone()]))
            }
            (_, Some(Type::Either(choices))) => {
                choices.iter().for_each(|(_, ty)| self.descend(pair, [old.clone(), new.part(ty)]))
            }
            (Some(Type::Via { code, ty }), Some(Type::Via { code: new_code, ty: new_ty })) => {
                self.code_lists(&coded, [code, new_code]);
                self.parts(pair, [ty, new_ty]);
            }
            (Some(Type::Coded { code, .. }), Some(Type::Coded { code: new_code, .. }))
                if pair.context.blamed.is_some() && self.is_other_code([code, new_code]) =>
            {
                self.unseen(pair)
            }
            (
                Some(Type::Coded { code, over }),
                Some(Type::Coded { code: new_code, over: new_over }),
            ) => {
                self.code_lists(&coded, [code, new_code]);
                self.type_lists(&coded, [over, new_over]);
            }
            (Some(before @ Type::Foreign { .. }), Some(after @ Type::Foreign { .. })) => {
                self.foreign(&coded, [before, after])
            }
            (Some(Type::Opaque(before)), Some(Type::Opaque(after)))
                if last_name(before) == last_name(after) => {}
            _ if !pair.sides.iter().any(is_unseen) => return false,
            _ => self.unseen(pair),
        }
        true
    }

    /// Whether the two differ in both name and text, so that neither is an edit of the other.
    fn is_other_code(&self, [old, new]: [&[Name]; 2]) -> bool {
        let digest = |side: usize, name: &Name| {
            let (name, item) = self.schemas[side].items.get_key_value(name)?;
            let Node::Code(code) = At::item(name, item).node else { return None };
            Some(&code.digest)
        };
        old.iter().zip(new).any(|(old, new)| old != new && digest(OLD, old) != digest(NEW, new))
    }

    /// One side is code or a foreign type, and the other is not the same kind of thing.
    fn unseen(&mut self, pair: &Pair<'a>) {
        let [old, new] = &pair.sides;
        // A wrapper of one field may hold the very thing that the other side has.
        let single = |at: &At<'a>| match at.payload() {
            Some(payload) if self.codec().is_flat() && payload.fields.len() == 1 => {
                Some(at.field(&payload.fields[0]))
            }
            _ => at.unwrapped(),
        };
        match (single(old), single(new)) {
            (Some(inner), _) => return self.descend(pair, [inner, new.clone()]),
            (_, Some(inner)) => return self.descend(pair, [old.clone(), inner]),
            _ => {}
        }
        let at = pair.context.blamed.map_or(&pair.sides, |step| &self.steps[step].sides);
        let rule = match (old.ty(), new.ty()) {
            (_, Some(Type::Opaque(_))) => Rule::ProtectionRemoved,
            (Some(Type::Coded { .. } | Type::Via { .. }), _)
            | (_, Some(Type::Coded { .. } | Type::Via { .. })) => Rule::CodeChanged,
            _ => Rule::ForeignChanged,
        };
        let mut finding = retyped(at).between(self.spelled(OLD, old), self.spelled(NEW, new));
        (finding.change.rule, finding.change.verdict) = (rule, rule.verdict());
        self.report(
            pair,
            finding.note("netfmt cannot tell whether the bytes are the same".to_owned()),
        );
    }

    /// A position with the definitions that it refers to, for an acceptance to name.
    fn spelled(&self, side: usize, at: &At<'a>) -> String {
        let schema = self.schemas[side];
        let own = schema
            .items
            .get(&at.path.item)
            .filter(|_| at.ty().is_none())
            .map(|item| netfmt_schema::definition(&at.path.item, item));
        let reached = schema
            .reach(at.ty())
            .into_iter()
            .filter_map(|name| Some(netfmt_schema::definition(name, schema.items.get(name)?)));
        at.ty().map(Type::to_string).into_iter().chain(own).chain(reached).collect()
    }

    fn foreign(&mut self, pair: &Pair<'a>, types: [&'a Type; 2]) {
        let [
            Type::Foreign { path, series, args },
            Type::Foreign { path: new_path, series: new_series, args: new_args },
        ] = types
        else {
            return;
        };
        let new = &pair.sides[NEW];
        let message = if !is_same_path(path, new_path) {
            format!(
                "`{}` changed from `{path}` to `{new_path}`, which netfmt knows by name alone",
                new.path
            )
        } else if series != new_series && !series.is_empty() && !new_series.is_empty() {
            format!(
                "`{}` sends `{path}`, whose crate went from series {series} to {new_series}",
                new.path
            )
        } else {
            return self.type_lists(pair, [args, new_args]);
        };
        let finding =
            Finding::new(Rule::ForeignChanged, new, message).between(types[OLD], types[NEW]);
        self.report(pair, finding.label("does it still send the same bytes?"));
    }

    fn type_lists(&mut self, pair: &Pair<'a>, [old, new]: [&'a Vec<Type>; 2]) {
        if old.len() == new.len() {
            return old.iter().zip(new).for_each(|(old, new)| self.parts(pair, [old, new]));
        }
        self.other_code(pair);
    }

    fn other_code(&mut self, pair: &Pair<'a>) {
        let [old, new] = &pair.sides;
        let finding = Finding::new(
            Rule::CodeChanged,
            new,
            format!("`{}` is sent by different code", new.path),
        );
        self.report(pair, finding.between(self.spelled(OLD, old), self.spelled(NEW, new)));
    }

    fn code_lists(&mut self, pair: &Pair<'a>, [old, new]: [&'a Vec<Name>; 2]) {
        if old.len() != new.len() {
            return self.other_code(pair);
        }
        old.iter().zip(new).for_each(|(old, new)| self.code_named(pair, [old, new]));
    }

    pub(super) fn code_named(&mut self, pair: &Pair<'a>, names: [&'a Name; 2]) {
        let [Some(old), Some(new)] = [OLD, NEW]
            .map(|side| Some(At::item(names[side], self.schemas[side].items.get(names[side])?)))
        else {
            return;
        };
        self.paired.insert(names);
        self.descend(
            &Pair {
                context: Context { is_coded: true, blamed: None, ..pair.context },
                ..pair.clone()
            },
            [old, new],
        );
    }

    fn code(&mut self, pair: &Pair<'a>, [old, new]: [&'a Code; 2]) {
        let inner = Pair {
            context: Context { is_coded: true, blamed: None, ..pair.context },
            ..pair.clone()
        };
        if old.digest == new.digest && old.uses.len() == new.uses.len() {
            return old
                .uses
                .iter()
                .zip(&new.uses)
                .for_each(|(old, new)| self.parts(&inner, [old, new]));
        }
        let at = &pair.sides[NEW];
        let finding =
            Finding::new(Rule::CodeChanged, at, format!("the code of `{}` changed", at.path));
        self.report(
            pair,
            finding.label("does it still do the same?").between(old.digest, new.digest),
        );
        for ty in old.uses.iter().filter(|ty| matches!(ty, Type::Named(_))) {
            new.uses
                .iter()
                .filter(|same| *same == ty)
                .for_each(|same| self.parts(&inner, [ty, same]));
        }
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

fn is_unseen(at: &At<'_>) -> bool {
    matches!(
        at.ty(),
        Some(Type::Coded { .. } | Type::Via { .. } | Type::Foreign { .. } | Type::Opaque(_))
    )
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

fn last_name(path: &str) -> Option<&str> {
    path.rsplit("::").next()
}

/// Crates offer a type again nearer their root, so a shorter path to one name is the same type.
fn is_same_path(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let mut parts = long.split("::");
    let is_versioned = |part: &str| {
        part.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    a.split("::").next() == b.split("::").next()
        && last_name(a) == last_name(b)
        && short.split("::").all(|part| parts.any(|it| it == part))
        && a.split("::")
            .filter(|part| is_versioned(part))
            .eq(b.split("::").filter(|part| is_versioned(part)))
        && (a == b || last_name(a).is_some_and(|name| name.starts_with(char::is_uppercase)))
}
