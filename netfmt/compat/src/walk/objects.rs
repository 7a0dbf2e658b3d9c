//! Judges two structs whose fields are sent by key.

use netfmt_schema::{Fact, Field, Scalar, Schema, Style, Type};

use super::fields::is_required;
use super::members::{Member, spell};
use super::node::At;
use super::{Finding, NEW, OLD, Pair, Walk, overlap};
use crate::Rule;

/// A struct's keys, with those of the structs that are flattened into it.
#[derive(Default)]
pub(super) struct Object<'a> {
    pub(super) members: Vec<Member<'a>>,
    /// For each member: its field, and whether it is inside a flattened `Option`.
    pub(super) fields: Vec<(&'a Field, bool)>,
    /// Flattened maps and enums, whose keys are not fixed.
    pub(super) rest: Vec<At<'a>>,
    pub(super) is_strict: bool,
}

/// Flattening deeper than this is a struct that flattens itself.
const MAX_DEPTH: usize = 32;

impl<'a> Object<'a> {
    pub(super) fn of(schema: &'a Schema, at: &At<'a>) -> Self {
        let mut object = Self {
            is_strict: at.payload().is_some_and(|payload| payload.strict),
            ..Self::default()
        };
        object.add(schema, at, false, &mut Vec::new());
        object
    }

    fn add(
        &mut self,
        schema: &'a Schema,
        holder: &At<'a>,
        is_optional: bool,
        within: &mut Vec<usize>,
    ) {
        within.push(holder.address());
        for field in holder.payload().iter().flat_map(|payload| &payload.fields) {
            let at = holder.field(field);
            if !field.flatten {
                let (keys, content) = (field.keys.clone(), field.ty.to_string());
                self.members.push(Member {
                    name: &field.name,
                    keys,
                    cfg: field.cfg.as_deref(),
                    at,
                    content,
                });
                self.fields.push((field, is_optional));
                continue;
            }
            let (inner, is_optional) = match at.bare(schema) {
                At { node: super::node::Node::Type(Type::Option(inner)), .. } => {
                    (at.part(inner).bare(schema), true)
                }
                inner => (inner, is_optional),
            };
            let is_plain =
                field.cfg.is_none() && field.keys.write.is_some() && !field.keys.read.is_empty();
            match inner.payload() {
                Some(payload)
                    if payload.style == Style::Named
                        && is_plain
                        && within.len() < MAX_DEPTH
                        && !within.contains(&inner.address()) =>
                {
                    self.add(schema, &inner, is_optional, within);
                }
                _ => self.rest.push(at),
            }
        }
        within.pop();
    }
}

impl<'a> Walk<'a> {
    pub(super) fn objects(&mut self, pair: &Pair<'a>) {
        let [old, new] = [OLD, NEW].map(|side| Object::of(self.schemas[side], &pair.sides[side]));
        let (lists, holder) = ([&old.members[..], &new.members[..]], &pair.sides[NEW].path);
        self.carry(&pair.sides);
        self.remember(holder, (old.is_strict && !new.is_strict).then_some(Fact::Strict));
        let mut matching = self.match_members(lists);
        // One field gone and one of the same type come is most likely a rename, and is told as one.
        if let ([gone], [come]) = (&matching.removed[..], &matching.added[..])
            && old.members[*gone].content == new.members[*come].content
        {
            matching.pairs.push([*gone, *come]);
            (matching.removed, matching.added) = Default::default();
        }
        for &at in &matching.pairs {
            let inner = self.member_pair(pair, lists, at, Some(Rule::FieldKeyChanged));
            let [(before, was_optional), (after, is_optional)] =
                [old.fields[at[OLD]], new.fields[at[NEW]]];
            if was_optional != is_optional {
                let message = format!(
                    "`{}` moved into or out of a flattened `Option`",
                    inner.sides[NEW].path
                );
                self.report(
                    &inner,
                    Finding::new(Rule::FieldPresenceChanged, &inner.sides[NEW], message),
                );
            }
            self.presence(&inner, [before, after], true);
            self.queue.push_back(inner);
        }
        for member in matching.removed.iter().map(|at| &old.members[*at]) {
            self.field_removed(pair, &member.at, member.name);
        }
        for &at in &matching.added {
            self.key_added(pair, &old, &new.members[at], new.fields[at]);
        }
        self.flattened(pair, [&old, &new]);
    }

    pub(super) fn field_removed(&mut self, pair: &Pair<'a>, at: &At<'a>, name: &str) {
        let finding = Finding::new(
            Rule::FieldRemoved,
            at,
            format!("`{}` lost the field `{name}`", pair.sides[NEW].path),
        );
        self.lone(
            pair,
            OLD,
            at,
            finding.label(format!("older builds still send and expect `{name}`")),
        );
    }

    fn key_added(
        &mut self,
        pair: &Pair<'a>,
        old: &Object<'a>,
        member: &Member<'a>,
        (field, is_optional): (&Field, bool),
    ) {
        let is_strict = old.is_strict || self.was(&pair.sides[OLD].path, &Fact::Strict);
        let is_caught =
            old.rest.iter().any(|rest| self.is_refused_as_entry(rest, &member.at, field));
        let message = format!("`{}` gained the field `{}`", pair.sides[NEW].path, member.name);
        let inserted = || Finding::new(Rule::FieldInserted, &member.at, message.clone());
        // A new required field in a flattened `Option` that older builds fill turns it all into `None`.
        let is_new_group = is_optional && !old.fields.iter().any(|(_, was_optional)| *was_optional);
        let finding = if let Some(rival) = self.rival(&old.members, member, None) {
            inserted().label(format!(
                "older builds read {} as `{}`",
                spell(&member.keys),
                rival.name
            ))
        } else if is_required(field) && !is_new_group {
            let note =
                "with `#[serde(default)]`, or as an `Option`, it could be missing".to_owned();
            inserted().label("older builds do not send this, and it is required").note(note)
        } else if is_strict && field.omit.is_none() && field.keys.write.is_some() {
            inserted()
                .label("older builds refuse this key")
                .note("they have `#[serde(deny_unknown_fields)]`".to_owned())
        } else if is_caught && field.omit.is_none() && field.keys.write.is_some() {
            inserted().label("older builds refuse this as an entry of their flattened map")
        } else {
            self.remember(&member.at.path, [Fact::Omitted]);
            Finding::new(Rule::FieldAdded, &member.at, message.clone())
                .addition(!is_strict && !is_caught, member.claim(&pair.sides[OLD]))
        };
        self.lone(pair, NEW, &member.at, finding);
    }

    /// Whether `rest` is a flattened map of the older build that has no room for this field.
    fn is_refused_as_entry(&self, rest: &At<'a>, at: &At<'a>, field: &Field) -> bool {
        let [old, new] = self.schemas;
        let Some(Type::Map(key, value)) = rest.bare(old).ty() else { return false };
        let some = |schema, at: At<'a>| match at.ty() {
            Some(Type::Option(inner)) => (at.part(inner).bare(schema), true),
            _ => (at, false),
        };
        let (taken, takes_null) = some(old, rest.part(value).bare(old));
        let (sent, is_optional) = some(new, at.bare(new));
        let is_open = |at: &At<'_>| match at.ty() {
            Some(Type::Only(form, _)) => form.starts_with("any-"),
            ty => matches!(ty, Some(Type::Foreign { .. })),
        };
        let key = rest.part(key).bare(old);
        let takes_key = is_open(&key) || key.ty() == Some(&Type::Scalar(Scalar::String));
        let takes_value = (takes_null || !is_optional || field.omit.is_some())
            && overlap::may_accept((old, &taken), (new, &sent));
        !(takes_key && (is_open(&taken) || takes_value))
    }

    fn flattened(&mut self, pair: &Pair<'a>, [old, new]: [&Object<'a>; 2]) {
        for (before, after) in old.rest.iter().zip(&new.rest) {
            self.descend(pair, [before.clone(), after.clone()]);
        }
        for at in old.rest.iter().skip(new.rest.len()) {
            self.field_removed(pair, at, at.path.field.as_deref().unwrap_or_default());
        }
        for at in new.rest.iter().skip(old.rest.len()) {
            let message = format!(
                "`{}` gained the flattened field `{}`",
                pair.sides[NEW].path,
                at.path.field.as_deref().unwrap_or_default()
            );
            let finding = match at.bare(self.schemas[NEW]).ty() {
                Some(Type::Map(..) | Type::Option(_)) => {
                    Finding::new(Rule::FieldAdded, at, message).addition(!old.is_strict, None)
                }
                _ => Finding::new(Rule::FieldInserted, at, message)
                    .label("older builds do not send its keys"),
            };
            self.lone(pair, NEW, at, finding);
        }
    }
}
