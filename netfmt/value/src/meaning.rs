//! Decides whether a reader understood what was sent.
//!
//! Wrapping, inlining and renaming change no meaning, so values are compared leaf by leaf: first
//! those under the same names, and then the rest by their values.

use std::collections::{BTreeMap, BTreeSet};

use netfmt_schema::{Body, Name, Schema};

use crate::Value;

/// Whether all of `sent` is in `read`, under the names that it was sent by. The schemas are the
/// sender's and the reader's; they tell a renamed variant from another one.
pub fn survives(sent: &Value, read: &Value, schemas: [&Schema; 2]) -> bool {
    let [mut sent, mut read] = [sent, read].map(|value| {
        let mut leaves = Vec::new();
        collect(value, &mut Vec::new(), &mut leaves);
        leaves
    });
    let is_same = |sent: &Leaf<'_>, read: &Leaf<'_>| sent.atom.is_read_as(&read.atom, schemas);
    let mut ahead = read.iter();
    let is_in_order = sent.iter().all(|sent| ahead.any(|read| is_same(sent, read)));
    let [ours, theirs] =
        [&sent, &read].map(|leaves| BTreeSet::from_iter(leaves.iter().map(|it| it.path.clone())));
    // Where fields gained or lost their names, the leaves under one path are no longer the same ones.
    let is_regrouped = |names: &[&str]| {
        is_in_order
            && ours.symmetric_difference(&theirs).any(|path| path.starts_with(names))
            && ours.contains(names)
            && theirs.contains(names)
    };
    // By the whole path, then by the last name alone, then by no name.
    for kept in [usize::MAX, 1] {
        let mut groups: BTreeMap<Vec<&str>, [Vec<Leaf<'_>>; 2]> = BTreeMap::new();
        for (side, leaves) in [&mut sent, &mut read].into_iter().enumerate() {
            for leaf in leaves.drain(..) {
                let names = leaf.path[leaf.path.len().saturating_sub(kept)..].to_vec();
                groups.entry(names).or_default()[side].push(leaf);
            }
        }
        for [ours, theirs] in groups.into_values() {
            let is_match = ours.iter().zip(&theirs).all(|(sent, read)| is_same(sent, read));
            if ours.len() != theirs.len() || (!is_match && is_regrouped(&ours[0].path)) {
                sent.extend(ours);
                read.extend(theirs);
            } else if !is_match {
                return false;
            }
        }
    }
    sent.iter().filter(|leaf| !matches!(leaf.atom, Atom::Absent)).all(|leaf| {
        read.iter().position(|other| is_same(leaf, other)).map(|at| read.remove(at)).is_some()
    })
}

struct Leaf<'v> {
    /// The named fields that it is inside.
    path: Vec<&'v str>,
    atom: Atom<'v>,
}

enum Atom<'v> {
    /// A scalar, spelled so that equal values of different types are equal.
    Scalar(String),
    /// A variant or flag of an item.
    Member(&'v Name, &'v str),
    /// `None`, or a field that was not sent.
    Absent,
}

impl Atom<'_> {
    fn is_read_as(&self, read: &Self, [sender, reader]: [&Schema; 2]) -> bool {
        match (self, read) {
            (Self::Scalar(sent), Self::Scalar(read)) => sent == read,
            (Self::Member(_, name), Self::Member(_, same)) if name == same => true,
            (Self::Member(item, name), Self::Member(other_item, other)) => {
                let is_catch_all = member(reader, other_item, other) == Some(true);
                member(reader, other_item, name).is_none()
                    && member(sender, item, other).is_none()
                    && (!is_catch_all || member(sender, item, name) == Some(true))
            }
            (Self::Absent, Self::Absent) => true,
            _ => false,
        }
    }
}

/// If `item` has this member: whether it stands for all unknown ones.
fn member(schema: &Schema, item: &Name, name: &str) -> Option<bool> {
    match &schema.items.get(item)?.body {
        Body::Enum(it) => it.variants.iter().find(|it| it.name == name).map(|it| it.catch_all),
        Body::Flags(it) => it.flags.iter().any(|flag| flag.name == name).then_some(false),
        _ => None,
    }
}

fn collect<'v>(value: &'v Value, path: &mut Vec<&'v str>, leaves: &mut Vec<Leaf<'v>>) {
    let mut push = |atom| leaves.push(Leaf { path: path.clone(), atom });
    match value {
        Value::Unit => {}
        Value::Option(None) | Value::Default => push(Atom::Absent),
        Value::F32(number) => push(Atom::Scalar(number.to_string())),
        Value::F64(number) => push(Atom::Scalar(number.to_string())),
        Value::Char(letter) => push(Atom::Scalar(format!("{:?}", letter.to_string()))),
        Value::Bool(_) | Value::Natural(_) | Value::Negative(_) | Value::Text(_) => {
            push(Atom::Scalar(value.to_string()));
        }
        Value::Bytes(bytes) => bytes.iter().for_each(|byte| push(Atom::Scalar(byte.to_string()))),
        Value::Flags { item, names, .. } => {
            let mut names: Vec<_> = names.iter().collect();
            names.sort();
            names.into_iter().for_each(|name| push(Atom::Member(item, name)));
        }
        Value::Option(Some(inner)) => collect(inner, path, leaves),
        Value::List(values) | Value::Tuple(values) => {
            values.iter().for_each(|value| collect(value, path, leaves));
        }
        Value::Map(entries) => {
            entries.iter().flat_map(|(key, it)| [key, it]).for_each(|it| collect(it, path, leaves));
        }
        Value::Record(record) => {
            record.variant.iter().for_each(|name| push(Atom::Member(&record.item, name)));
            for (name, value) in &record.fields {
                let outer = path.len();
                path.extend((!name.starts_with(|it: char| it.is_ascii_digit())).then_some(&**name));
                collect(value, path, leaves);
                path.truncate(outer);
            }
        }
    }
}
