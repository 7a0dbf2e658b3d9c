//! Finds a crate's impls by the names in their headers, without parsing them.

use rustc_hash::FxHashMap;

use super::{CrateId, Decl, DeclId, ModId, World};
use crate::error::Result;
use crate::text::{EntryKind, Kind, Span, mentions, tokens, trees};

/// The names in `impl Trait for Type`, as written.
#[derive(Clone, Debug)]
pub(crate) struct ImplHead {
    pub(crate) trait_name: Option<String>,
    /// Empty for a type with no name, such as a tuple.
    pub(crate) self_name: String,
}

impl ImplHead {
    pub(crate) fn of(decl: &Decl) -> Option<Self> {
        let span = Span { start: decl.entry.name.end, end: decl.head().end };
        let tokens = tokens(&decl.source, span).ok().filter(|_| decl.kind() == EntryKind::Impl)?;
        let mut head = Self { trait_name: None, self_name: String::new() };
        let mut generics = 0usize;
        for token in trees(&tokens).map(|tree| tree[0]) {
            match token.text() {
                "<" => generics += 1,
                ">" => generics = generics.saturating_sub(1),
                _ if generics > 0 => {}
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
            let Some(head) = ImplHead::of(decl) else { continue };
            index.by_type.entry(head.self_name).or_default().push(decl.id);
            if let Some(name) = head.trait_name {
                index.by_trait.entry(name).or_default().push(decl.id);
            }
        }
        slot.get_or_init(|| index)
    }

    /// The crate's impls that are written for a type called `name`.
    pub(crate) fn impls_for(&self, krate: CrateId, name: &str) -> &[DeclId] {
        self.impl_index(krate).by_type.get(name).map_or(&[], |found| found)
    }

    /// The crate's impls of a trait called `name`.
    pub(crate) fn impls_of(&self, krate: CrateId, name: &str) -> &[DeclId] {
        self.impl_index(krate).by_trait.get(name).map_or(&[], |found| found)
    }

    /// Fails if a part of the crate that could not be read has all of `words` in it.
    pub(crate) fn require_readable(&self, modules: &[ModId], words: &[&str]) -> Result<()> {
        let mut gaps = modules.iter().flat_map(|module| self.gaps(*module));
        gaps.find(|gap| words.iter().all(|word| mentions(gap.text(), word)))
            .map_or(Ok(()), |gap| Err(gap.error))
    }
}
