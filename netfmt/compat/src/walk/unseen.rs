//! Judges pairs that netfmt cannot see into: hand-written code, and other crates' types.

use netfmt_schema::{Code, Name, Type};

use super::node::{At, Node};
use super::types::retyped;
use super::{Context, Finding, NEW, OLD, Pair, Walk};
use crate::Rule;

impl<'a> Walk<'a> {
    /// Pairs that involve code, conditions or types that netfmt cannot see into.
    pub(super) fn indirect(&mut self, pair: &Pair<'a>) -> bool {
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
    pub(super) fn spelled(&self, side: usize, at: &At<'a>) -> String {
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

    pub(super) fn code(&mut self, pair: &Pair<'a>, [old, new]: [&'a Code; 2]) {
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
}

fn is_unseen(at: &At<'_>) -> bool {
    matches!(
        at.ty(),
        Some(Type::Coded { .. } | Type::Via { .. } | Type::Foreign { .. } | Type::Opaque(_))
    )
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
