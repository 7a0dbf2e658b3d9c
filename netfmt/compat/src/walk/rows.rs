//! Judges two structs, tuples or arrays whose fields are sent by position.
//!
//! A flat codec shows no boundaries, so there fields may also be grouped anew. Fields of one type
//! can swap without any change of shape; only their names give that away.

use std::collections::{BTreeMap, BTreeSet};

use netfmt_schema::{Body, Codec, Fact, Field, Schema, Style, Type};

use super::node::{At, Node};
use super::widths::opens_array;
use super::{Finding, NEW, OLD, Pair, Walk};
use crate::Rule;

/// Rows are opened up to this many values. Longer ones are compared as they are written.
const MAX_WIDTH: u64 = 4096;

#[derive(Clone)]
struct Slot<'a> {
    at: At<'a>,
    field: Option<&'a Field>,
    /// What says what it means: its name, or for a field with none the name of its type.
    label: Option<&'a str>,
}

impl<'a> Slot<'a> {
    fn new(at: At<'a>, field: Option<&'a Field>) -> Self {
        let name = field
            .map(|field| &*field.name)
            .filter(|name| !name.starts_with(|c: char| c.is_ascii_digit()));
        Self { label: name.or_else(|| at.name().map(|name| &**name)), at, field }
    }

    fn name(&self) -> Option<&'a str> {
        self.label.filter(|label| self.field.is_some_and(|field| field.name == *label))
    }
}

fn slots<'a>(schema: &Schema, at: &At<'a>) -> Option<Vec<Slot<'a>>> {
    let codec = schema.codec;
    let part = |ty: &'a Type| Slot::new(at.part(ty), None);
    match at.node {
        Node::Payload(payload) if payload.is_map(codec) => None,
        Node::Payload(payload)
            if payload.style == Style::Unit && matches!(codec, Codec::Json | Codec::Cbor) =>
        {
            None
        }
        Node::Payload(payload) => Some(
            payload.fields.iter().map(|field| Slot::new(at.field(field), Some(field))).collect(),
        ),
        Node::Type(Type::Tuple(types)) => Some(types.iter().map(part).collect()),
        Node::Type(Type::Array(element, length))
            if *length <= MAX_WIDTH && opens_array(schema, *length) =>
        {
            Some((0..*length).map(|_| Slot { label: None, ..part(element) }).collect())
        }
        Node::Type(Type::Unit) if codec.is_flat() => Some(Vec::new()),
        _ => None,
    }
}

/// The positions that each label covers.
type Offsets<'a> = BTreeMap<&'a str, BTreeSet<usize>>;

impl<'a> Walk<'a> {
    /// Says whether the pair is one of rows.
    pub(super) fn rows(&mut self, pair: &Pair<'a>) -> bool {
        let codec = self.codec();
        let alone = |side: usize| vec![Slot::new(pair.sides[side].clone(), None)];
        let opened = [OLD, NEW].map(|side| slots(self.schemas[side], &pair.sides[side]));
        let (mut rows, is_even) = match opened {
            [Some(old), Some(new)] => ([old, new], true),
            [Some(old), None] if codec.is_flat() => ([old, alone(NEW)], false),
            [None, Some(new)] if codec.is_flat() => ([alone(OLD), new], false),
            _ => return false,
        };
        let width = |side: usize, slot: &Slot<'a>| {
            if codec.is_flat() { self.widths[side].node(slot.at.node) } else { 1 }
        };
        // What sends nothing may come and go. It stays if it is on both sides, as it may have grown.
        let labels = rows.each_ref().map(|row| {
            row.iter().map(|slot| slot.field.map(|it| &it.name)).collect::<BTreeSet<_>>()
        });
        for side in [OLD, NEW] {
            rows[side].retain(|slot| {
                width(side, slot) > 0
                    || (slot.name().is_some()
                        && labels[1 - side].contains(&slot.field.map(|it| &it.name)))
            });
        }
        let widths = [OLD, NEW]
            .map(|side| rows[side].iter().map(|slot| width(side, slot)).collect::<Vec<_>>());
        let totals = widths
            .each_ref()
            .map(|widths| widths.iter().fold(0, |sum: u64, width| sum.saturating_add(*width)));
        let is_regrouped =
            widths[OLD] != widths[NEW] && totals[OLD] == totals[NEW] && totals[OLD] <= MAX_WIDTH;
        let has_fields = pair.sides.iter().all(|at| at.payload().is_some());
        if is_regrouped && self.regrouped(pair, &rows) {
            return true;
        }
        if rows[OLD].len() == rows[NEW].len()
            && (is_even || widths[OLD] == widths[NEW])
            && self.displaced(&rows).is_none()
        {
            self.in_order(pair, &rows);
        } else if has_fields {
            self.by_name(pair, &rows);
        } else {
            self.mismatch(pair);
        }
        true
    }

    /// The labels of a slot: its own, and its former names.
    fn labels(&self, slot: &Slot<'a>, side: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let former = self
            .facts(&slot.at.path)
            .filter_map(|fact| if let Fact::Named(name) = fact { Some(&**name) } else { None });
        slot.label.into_iter().chain(former.take(if side == OLD && slot.field.is_some() {
            usize::MAX
        } else {
            0
        }))
    }

    /// A label that both rows have, but never at the same position.
    fn displaced(&self, rows: &[Vec<Slot<'a>>; 2]) -> Option<&'a str> {
        let offsets = [OLD, NEW].map(|side| {
            let mut offsets = Offsets::new();
            for (at, slot) in rows[side].iter().enumerate() {
                self.labels(slot, side)
                    .for_each(|label| _ = offsets.entry(label).or_default().insert(at));
            }
            offsets
        });
        self.moved_label(&offsets)
    }

    fn moved_label(&self, [old, new]: &[Offsets<'a>; 2]) -> Option<&'a str> {
        let mut moved =
            new.iter().filter(|(label, at)| old.get(*label).is_some_and(|was| was.is_disjoint(at)));
        let (first, _) = moved.next()?;
        // Fields that swap give two labels. One alone may be a name that has passed to another type.
        (moved.next().is_some() || !self.is_other_type(first)).then_some(first)
    }

    /// Whether both formats have a type called `name`, and the two send different things.
    fn is_other_type(&self, name: &str) -> bool {
        let [Some(old), Some(new)] = self.schemas.map(|schema| {
            let body = &schema.items.get(name)?.body;
            (!matches!(body, Body::Const(_) | Body::Code(_))).then_some(body)
        }) else {
            return false;
        };
        old.payloads().count() != new.payloads().count() || old.types().ne(new.types())
    }

    fn in_order(&mut self, pair: &Pair<'a>, [old, new]: &[Vec<Slot<'a>>; 2]) {
        for (at, (before, after)) in old.iter().zip(new).enumerate() {
            self.slot_pair(pair, [before, after], at + 1 == new.len());
        }
    }

    fn slot_pair(&mut self, outer: &Pair<'a>, [old, new]: [&Slot<'a>; 2], is_last: bool) {
        let pair = self.inside(outer, [old.at.clone(), new.at.clone()]);
        self.carry(&pair.sides);
        match (old.name(), new.name()) {
            (Some(before), Some(after)) if before != after => self.renamed(&pair, before),
            (Some(before), None) if new.field.is_some() => {
                self.remember(&new.at.path, [Fact::Named(before.to_owned())])
            }
            _ => {}
        }
        self.conditions(
            &pair,
            [old, new].map(|slot| slot.field.and_then(|field| field.cfg.as_deref())),
        );
        let manner = |slot: &Slot<'a>| {
            slot.field.map_or((true, true, false), |it| {
                (it.keys.write.is_some(), !it.keys.read.is_empty(), it.flatten)
            })
        };
        let is_omitted = |slot: &Slot<'a>| slot.field.is_some_and(|field| field.omit.is_some());
        match old.field.zip(new.field) {
            Some((before, after)) if manner(old) == manner(new) => {
                self.presence(&pair, [before, after], is_last && !self.codec().is_flat())
            }
            None if manner(old) == manner(new) && is_omitted(old) == is_omitted(new) => {}
            _ => {
                let message =
                    format!("`{}` is no longer written and read in the same cases", new.at.path);
                self.report(&pair, Finding::new(Rule::FieldPresenceChanged, &new.at, message));
            }
        }
        self.queue.push_back(pair);
    }

    /// Compares the values of two rows one by one. Says whether that settles it.
    fn regrouped(&mut self, pair: &Pair<'a>, rows: &[Vec<Slot<'a>>; 2]) -> bool {
        let [(old, old_offsets), (new, new_offsets)] =
            [OLD, NEW].map(|side| self.leaves_of(side, &rows[side]));
        if old.len() != new.len() {
            return false;
        }
        let offsets = [old_offsets, new_offsets];
        match self.moved_label(&offsets) {
            Some(_) if self.displaced(rows).is_some() => return false,
            Some(label) => {
                let at = offsets[NEW][label]
                    .first()
                    .and_then(|at| new.get(*at))
                    .map_or(&pair.sides[NEW], |slot| &slot.at);
                let message =
                    format!("`{label}` is sent at another position in `{}`", pair.sides[NEW].path);
                self.lone(pair, NEW, at, Finding::new(Rule::FieldMoved, at, message));
            }
            None => self.in_order(pair, &[old, new]),
        }
        true
    }

    fn leaves_of(&self, side: usize, row: &[Slot<'a>]) -> (Vec<Slot<'a>>, Offsets<'a>) {
        let (mut leaves, mut offsets) = (Vec::new(), Offsets::new());
        // The name of a wrapper's one field, such as `inner`, says nothing.
        let mut waiting: Vec<(Slot<'a>, bool)> =
            row.iter().rev().map(|slot| (slot.clone(), row.len() > 1)).collect();
        let mut budget = MAX_WIDTH * 64;
        while let Some((slot, is_telling)) = waiting.pop() {
            if is_telling {
                let covered = leaves.len()
                    ..leaves.len() + self.widths[side].node(slot.at.node).min(MAX_WIDTH) as usize;
                for label in self.labels(&slot, side).filter(|_| !covered.is_empty()) {
                    offsets.entry(label).or_default().extend(covered.clone());
                }
            }
            let is_plain = slot.field.is_none_or(|it| {
                it.cfg.is_none()
                    && it.omit.is_none()
                    && it.keys.write.is_some()
                    && !it.keys.read.is_empty()
            });
            let opened = slot.at.opened(self.schemas[side]).unwrap_or_else(|| slot.at.clone());
            budget = budget.saturating_sub(1);
            match slots(self.schemas[side], &opened).filter(|_| is_plain && budget > 0) {
                _ if self.widths[side].node(slot.at.node) == 0 => {}
                Some(inner) => {
                    waiting.extend(inner.iter().rev().map(|it| (it.clone(), inner.len() > 1)))
                }
                None => leaves.push(slot),
            }
        }
        (leaves, offsets)
    }

    /// The rows differ. Tells how, by pairing fields with the same label.
    fn by_name(&mut self, pair: &Pair<'a>, rows: &[Vec<Slot<'a>>; 2]) {
        let [old, new] = rows;
        let (mut partners, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
        let cfg = |slot: &Slot<'a>| slot.field.and_then(|field| field.cfg.as_ref());
        let rounds: [&dyn Fn(usize, usize) -> bool; 4] = [
            &|a, b| {
                old[a].label.is_some()
                    && old[a].label == new[b].label
                    && cfg(&old[a]) == cfg(&new[b])
            },
            &|a, b| self.labels(&old[a], OLD).any(|label| Some(label) == new[b].label),
            &|a, b| old[a].name().and(new[b].name()).is_none() && old[a].at.ty() == new[b].at.ty(),
            &|a, b| {
                a == b
                    && (old[a].name().and(new[b].name()).is_none()
                        || old[a].at.ty() == new[b].at.ty())
            },
        ];
        for round in rounds {
            for (at, partner) in
                partners.iter_mut().enumerate().filter(|(_, partner)| partner.is_none())
            {
                *partner = (0..new.len()).find(|other| !is_taken[*other] && round(at, *other));
                partner.iter().for_each(|other| is_taken[*other] = true);
            }
        }
        let holder = &pair.sides[NEW].path;
        let spelled = |slot: &Slot<'a>| slot.at.path.field.clone().unwrap_or_default();
        let mut is_told = false;
        for (slot, _) in old.iter().zip(&partners).filter(|(_, partner)| partner.is_none()) {
            self.field_removed(pair, &slot.at, &spelled(slot));
            is_told = true;
        }
        for (slot, _) in new.iter().zip(&is_taken).filter(|(_, is_taken)| !**is_taken) {
            let finding = Finding::new(
                Rule::FieldInserted,
                &slot.at,
                format!("`{holder}` gained the field `{}`", spelled(slot)),
            );
            self.lone(
                pair,
                NEW,
                &slot.at,
                finding
                    .label("older builds do not expect this")
                    .note(futile_default(self.codec(), slot)),
            );
            is_told = true;
        }
        let pairs: Vec<[usize; 2]> = partners
            .iter()
            .enumerate()
            .filter_map(|(at, partner)| Some([at, (*partner)?]))
            .collect();
        let mut in_new_order = pairs.clone();
        in_new_order.sort_by_key(|[_, after]| *after);
        let first_moved = pairs
            .iter()
            .zip(&in_new_order)
            .find(|(a, b)| a != b)
            .map(|(overtaken, moved)| (*moved, Some(overtaken[OLD])));
        let renamed = || {
            pairs
                .iter()
                .find(|[a, b]| old[*a].label != new[*b].label)
                .or(pairs.first())
                .map(|at| (*at, None))
                .filter(|_| !is_told)
        };
        if let Some(([before, after], overtaken)) = first_moved.or_else(renamed) {
            let message = match overtaken {
                Some(at) => {
                    format!("`{}` is now sent before `{}`", new[after].at.path, spelled(&old[at]))
                }
                None => format!(
                    "`{}` has the name that a field at another position has had in this version",
                    new[after].at.path
                ),
            };
            let inner = self.inside(pair, [old[before].at.clone(), new[after].at.clone()]);
            self.report(
                &inner,
                Finding::new(Rule::FieldMoved, &new[after].at, message)
                    .label("older builds read another field here"),
            );
        }
        for [before, after] in pairs {
            self.slot_pair(pair, [&old[before], &new[after]], false);
        }
    }
}

/// Why the usual ways of making a field optional do not work by position.
fn futile_default(codec: Codec, slot: &Slot<'_>) -> Option<String> {
    let field = slot.field?;
    let attempt = if field.asks_default {
        "`#[serde(default)]`"
    } else {
        matches!(field.ty, Type::Option(_)).then_some("an `Option`")?
    };
    Some(match codec.is_flat() {
        true => format!(
            "{attempt} does not help: {codec} sends fields by position with no names or count, so a reader cannot tell that one is missing"
        ),
        false => format!(
            "{attempt} does not help: {codec} sends fields as an array, and older builds refuse a longer one"
        ),
    })
}
