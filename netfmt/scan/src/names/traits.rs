//! Finds the project's traits that are in scope in a module.
//!
//! It has a search of its own, since a lookup of every name in scope would make a change to any of
//! them count for `audit`.

use rustc_hash::FxHashSet;

use super::{DeclId, ModId, Namespace, PathUse, Res, World};
use crate::text::EntryKind;

impl World<'_> {
    /// One that cannot be read is left out.
    pub(crate) fn traits_in_scope(&self, module: ModId) -> Vec<DeclId> {
        let mut waiting = Vec::new();
        for id in self.opened_by(module) {
            self.trace.traits_in(&self.module(id).file);
            let mut names = self.declared_names(id);
            names.retain(|name| name == "_" || name.starts_with(char::is_uppercase));
            names.sort();
            waiting.extend(names.into_iter().map(|name| (id, name)));
        }
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some((module, name)) = waiting.pop() {
            if !seen.insert((module, name.clone())) {
                continue;
            }
            let (items, imports) = self.providers_of(module, &name);
            found.extend(items.into_iter().filter(|id| self.decl(*id).kind() == EntryKind::Trait));
            for import in imports {
                let path: Vec<&str> = import.path.iter().map(String::as_str).collect();
                let [parent @ .., name] = &path[..] else { continue };
                if parent.last().is_none_or(|it| it.starts_with(char::is_uppercase)) {
                    continue;
                }
                let how =
                    PathUse { ns: Namespace::Type, is_global: import.is_global, is_import: true };
                for it in self.resolve(module, parent, how).into_iter().flatten() {
                    let Res::Module(parent) = it.res else { continue };
                    self.trace.trait_named(name);
                    let (items, imports) = self.providers_of(parent, name);
                    let is_there = !items.is_empty() || !imports.is_empty();
                    let holders = if is_there { vec![parent] } else { self.opened_by(parent) };
                    waiting.extend(holders.into_iter().map(|id| (id, (*name).to_owned())));
                }
            }
        }
        found.iter().for_each(|id| self.trace.name(self.decl(*id).name()));
        found
    }

    /// `module` and those that its globs open, with their macro calls expanded.
    fn opened_by(&self, module: ModId) -> Vec<ModId> {
        let mut modules = Vec::from_iter(self.reach(module).modules.iter().copied());
        modules.sort_by_key(|id| id.0);
        for &id in &modules {
            self.expand(id);
            self.index(id);
        }
        modules
    }
}
