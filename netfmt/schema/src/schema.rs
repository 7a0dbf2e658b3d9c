//! A whole format: its roots and every item that they reach.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Body, Codec, Item, Name, Place, Type};

#[derive(Clone, Debug)]
pub struct Schema {
    pub codec: Codec,
    /// The series of the codec's own packages, by package.
    pub codec_series: BTreeMap<String, String>,
    /// What the config asks to be covered: its roots, or the packages whose annotations count.
    pub selectors: BTreeSet<String>,
    pub roots: Vec<Root>,
    pub items: BTreeMap<Name, Item>,
}

/// Something that is sent, or agreed on, in its own right.
#[derive(Clone, Debug)]
pub struct Root {
    pub name: String,
    pub ty: Type,
    pub origin: Origin,
    /// The entry of [`Schema::selectors`] that brought it in.
    pub selector: String,
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The config names it.
    Listed,
    /// A glob or an annotation found it.
    Found,
}

/// How much of a format is known, and how well.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    pub by_shape: usize,
    pub by_code: usize,
    pub by_name: BTreeSet<String>,
}

impl Schema {
    /// The entry of [`Schema::codec_series`] that says whose traits send a bitcode format: `own` or
    /// `serde`. They are two encodings of the same shapes.
    pub const BITCODE_TRAITS: &str = "bitcode-traits";

    pub fn is_bitcode_derive(&self) -> bool {
        self.codec == Codec::Bitcode
            && self.codec_series.get(Self::BITCODE_TRAITS).is_none_or(|traits| traits != "serde")
    }

    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        for item in self.items.values() {
            match item.body {
                Body::Code(_) => coverage.by_code += 1,
                Body::Alias(Type::Coded { .. }) => {}
                _ => coverage.by_shape += 1,
            }
        }
        let in_items = self.items.values().flat_map(|item| item.body.types());
        for ty in in_items.chain(self.roots.iter().map(|root| &root.ty)) {
            ty.walk(&mut |ty| {
                if let Type::Foreign { path, .. } | Type::Opaque(path) = ty {
                    coverage.by_name.insert(path.clone());
                }
            });
        }
        coverage
    }

    /// The items that some other type refers to. One that only code names may be sent by itself.
    pub fn nested(&self) -> BTreeSet<&Name> {
        let mut names = BTreeSet::new();
        for (own, item) in self.items.iter().filter(|(_, it)| !matches!(it.body, Body::Code(_))) {
            item.body.names(&mut |name| names.extend((name != own).then_some(name)));
        }
        names
    }

    /// The items that `types` refer to, directly or not.
    pub fn reach<'a>(&'a self, types: impl IntoIterator<Item = &'a Type>) -> BTreeSet<&'a Name> {
        let mut waiting = Vec::new();
        for ty in types {
            ty.names(&mut |name| waiting.push(name));
        }
        let mut reached = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            if reached.insert(name)
                && let Some(item) = self.items.get(name)
            {
                item.body.names(&mut |name| waiting.push(name));
            }
        }
        reached
    }
}
