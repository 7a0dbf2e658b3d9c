//! Compares what real programs say that their values hold, with each other and with netfmt's values.

use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;

use netfmt_value::Value;

use crate::probe::hex;

/// The numbers of the fields and variants that a version sends.
pub(super) type Members = BTreeSet<u32>;

fn split(leaves: &str) -> impl Iterator<Item = (&str, &str)> {
    leaves.split(' ').filter_map(|leaf| leaf.split_once('='))
}

fn knows(members: &Members, number: &str) -> bool {
    number.parse().ok().is_none_or(|number| members.contains(&number))
}

/// Whether a value has a variant or flag that is not among `members`.
pub(super) fn has_other_variant(leaves: &str, members: &Members) -> bool {
    split(leaves).any(|(_, atom)| atom.strip_prefix('V').is_some_and(|it| !knows(members, it)))
}

/// Whether a value has something in a field that is not among `members`.
pub(super) fn has_other_field(leaves: &str, members: &Members) -> bool {
    let is_known = |path: &str| path.split('/').all(|number| knows(members, number));
    split(leaves).any(|(path, atom)| atom != "None" && !is_known(path))
}

/// Whether two values hold the same in all the fields that are among `shared`.
pub(super) fn agree(sent: &str, read: &str, shared: &Members) -> bool {
    let [sent, read] = [sent, read].map(|leaves| {
        let mut by_path: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (path, atom) in split(leaves) {
            if path.split('/').all(|number| knows(shared, number)) {
                by_path.entry(path).or_default().push(atom);
            }
        }
        by_path
    });
    sent == read
}

/// Whether two values hold the same, though one has some of it in a struct around it.
pub(super) fn is_nested(sent: &str, read: &str) -> bool {
    let is_within =
        |inner: &str, outer: &str| format!("{inner}/").starts_with(&format!("{outer}/"));
    split(sent).count() == split(read).count()
        && split(sent).zip(split(read)).all(|((ours, sent), (theirs, read))| {
            sent == read && (is_within(ours, theirs) || is_within(theirs, ours))
        })
}

/// Whether netfmt's value has the atoms of the real one. Their order counts only if `is_ordered`:
/// a real set or map sorts what it reads.
pub(super) fn matches(value: &Value, leaves: &str, is_ordered: bool) -> bool {
    let mut ours = Vec::new();
    atoms(value, &mut ours);
    [false, true].into_iter().any(|joins_octets| {
        let (mut ours, mut real) = (Vec::from_iter(ours.iter().map(String::as_str)), Vec::new());
        for leaf in leaves.split(' ') {
            real.extend(leaf.split_once('=').map(|(_, atom)| atom));
            if let Some(address) = leaf.strip_prefix('~').filter(|_| joins_octets) {
                real.splice(real.len() - 4.., [address]);
            }
        }
        if !is_ordered {
            ours.sort_unstable();
            real.sort_unstable();
        }
        ours == real
    })
}

fn atoms(value: &Value, out: &mut Vec<String>) {
    let member = |name: &str| name.trim_end_matches("Old").trim_end_matches("New").to_owned();
    match value {
        Value::Unit => {}
        Value::Option(Some(inner)) => atoms(inner, out),
        Value::List(values) | Value::Tuple(values) => values.iter().for_each(|it| atoms(it, out)),
        Value::Map(all) => all.iter().flat_map(|(key, it)| [key, it]).for_each(|it| atoms(it, out)),
        Value::Record(record) => {
            out.extend(record.variant.as_deref().map(member));
            record.fields.iter().for_each(|(_, it)| atoms(it, out));
        }
        Value::Flags { names, .. } => {
            let mut names: Vec<String> = names.iter().map(|name| member(name)).collect();
            names.sort_by_key(|name| name[1..].parse::<u32>().ok());
            out.extend(names);
        }
        Value::Bytes(bytes) => out.extend(bytes.iter().map(u8::to_string)),
        Value::Char(letter) => atoms(&Value::Text(letter.to_string()), out),
        Value::Text(text) => match text.parse::<Ipv4Addr>() {
            Ok(address) => out.extend(address.octets().map(|it| it.to_string())),
            Err(_) => out.push(format!("'{}", hex(text.as_bytes()))),
        },
        Value::F32(number) => out.push(number.to_string()),
        Value::F64(number) => out.push(number.to_string()),
        other => out.push(other.to_string()),
    }
}
