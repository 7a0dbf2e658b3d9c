//! Finds a crate's impls by the names in their headers, without parsing them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{CrateId, DeclId, ModId, World};
use crate::error::Result;
use crate::text::{Entry, EntryKind, Kind, Source, Span, mentions, tokens, trees};

/// The names in `impl Trait for Type`, as written.
#[derive(Clone, Debug)]
pub(crate) struct ImplHead {
    pub(crate) trait_name: Option<String>,
    /// The names in the trait's generic arguments.
    pub(crate) arguments: Vec<String>,
    /// Empty for a type with no name, such as a tuple.
    pub(crate) self_name: String,
}

impl ImplHead {
    pub(crate) fn at(source: &Arc<Source>, entry: &Entry) -> Option<Self> {
        let end = entry.body.filter(|_| entry.kind == EntryKind::Impl)?.start - 1;
        let tokens = tokens(source, Span { start: entry.name.end, end }).ok()?;
        let mut head = Self { trait_name: None, arguments: Vec::new(), self_name: String::new() };
        let mut generics = 0usize;
        for token in trees(&tokens).map(|tree| tree[0]) {
            match token.text() {
                "<" => generics += 1,
                ">" => generics = generics.saturating_sub(1),
                _ if generics > 0 => head.arguments.extend(
                    (token.kind == Kind::Ident && head.trait_name.is_none())
                        .then(|| token.name().to_owned()),
                ),
                "where" | "+" => break,
                "for" => head.trait_name = Some(std::mem::take(&mut head.self_name)),
                _ if token.kind == Kind::Ident => head.self_name = token.name().to_owned(),
                _ => {}
            }
        }
        Some(head)
    }
}

/// Impls by the name of their type, and by the name of their trait.
#[derive(Default)]
pub(crate) struct ImplIndex {
    by_type: FxHashMap<String, Vec<DeclId>>,
    by_trait: FxHashMap<String, Vec<DeclId>>,
}

impl World<'_> {
    fn impl_index(&self, krate: CrateId) -> &ImplIndex {
        let slot = &self.krate(krate).impls;
        if let Some(index) = slot.get() {
            return index;
        }
        let mut index = ImplIndex::default();
        let decls = self.all_modules(krate).iter().flat_map(|module| self.known_decls(*module));
        for decl in decls.filter(|decl| decl.kind() == EntryKind::Impl) {
            let Some(head) = decl.impl_head() else { continue };
            index.by_type.entry(head.self_name.clone()).or_default().push(decl.id);
            if let Some(name) = head.trait_name.clone() {
                index.by_trait.entry(name).or_default().push(decl.id);
            }
        }
        slot.get_or_init(|| index)
    }

    /// The crate's impls that are written for a type called `name`.
    pub(crate) fn impls_for(&self, krate: CrateId, name: &str) -> &[DeclId] {
        self.trace.impls_for(name);
        self.impl_index(krate).by_type.get(name).map_or(&[], |found| found)
    }

    /// The crate's impls of a trait called `name`.
    pub(crate) fn impls_of(&self, krate: CrateId, name: &str) -> &[DeclId] {
        self.trace.impls_of(name);
        self.impls_naming(krate, name)
    }

    /// As [`World::impls_of`], for a caller that wants only those whose headers name a type that it has traced.
    pub(crate) fn impls_naming(&self, krate: CrateId, name: &str) -> &[DeclId] {
        self.impl_index(krate).by_trait.get(name).map_or(&[], |found| found)
    }

    /// Fails if a part of the crate that could not be read has all of `words` in it.
    pub(crate) fn require_readable(&self, modules: &[ModId], words: &[&str]) -> Result<()> {
        let mut gaps = modules.iter().flat_map(|module| self.gaps(*module));
        gaps.find(|gap| words.iter().all(|word| mentions(gap.text(), word)))
            .map_or(Ok(()), |gap| Err(gap.error))
    }
}
