//! What a scan looked at, so that a later revision which changes none of it need not be scanned.
//!
//! Nearly every commit touches some file that the scan read. Far fewer touch an item whose name it
//! asked for, and only those can change its answer.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cache::Cache;
use crate::cargo::{ManifestFile, crate_name, lock_lines};
use crate::cfg::is_switched_off;
use crate::names::{ImplHead, imports};
use crate::text::{Entry, EntryKind, Source, Span, mentions, outline, tokens};
use crate::tree::{Tree, parent};

/// The files that a scan read, and the names that it asked for.
#[derive(Default)]
pub struct Footprint {
    /// Files that were missing are here too.
    files: FxHashMap<String, Seen>,
    /// Files in which every byte counts.
    data: FxHashSet<String>,
    folders: FxHashSet<String>,
    /// Files in which every name counts.
    listed: FxHashSet<String>,
    /// Files in which every trait counts, and every import that may be of one.
    scopes: FxHashSet<String>,
    /// Names that count in every file.
    names: FxHashSet<String>,
    /// Names that were looked up in some module, each with the files of those modules.
    lookups: FxHashMap<String, FxHashSet<String>>,
    /// Files in which a name counts wherever it was looked up, as behind a glob.
    open: FxHashSet<String>,
    /// Names that count only as those of traits and imports.
    trait_names: FxHashSet<String>,
    /// Types whose impls were sought.
    types: FxHashSet<String>,
    /// Traits whose impls were sought, whatever type they are for.
    traits: FxHashSet<String>,
    /// Packages whose series or presence was asked for.
    packages: FxHashSet<String>,
    /// The folders of the packages whose dependencies were followed.
    used_packages: FxHashSet<String>,
    /// Whether a package's own version was asked for.
    has_package_version: bool,
}

pub(crate) enum Seen {
    Source(Arc<Source>),
    Manifest(Arc<ManifestFile>),
    Lock(Arc<crate::cargo::Lock>),
    /// It is there, and was not read.
    Present,
    /// Missing or unreadable.
    Other,
}

type Written<'s> = (&'s Arc<Source>, &'s Entry);

/// A footprint in the making.
#[derive(Default)]
pub(crate) struct Trace(RefCell<Footprint>);

fn note(set: &mut FxHashSet<String>, word: &str) {
    if !set.contains(word) {
        set.insert(word.to_owned());
    }
}

impl Trace {
    pub(crate) fn file(&self, path: &str, seen: Option<Seen>) {
        self.0.borrow_mut().files.insert(path.to_owned(), seen.unwrap_or(Seen::Other));
    }

    /// Notes that a file was looked for, and passes on whether it is there.
    pub(crate) fn probed(&self, path: &str, is_there: bool) -> bool {
        self.0.borrow_mut().files.entry(path.to_owned()).or_insert(if is_there {
            Seen::Present
        } else {
            Seen::Other
        });
        is_there
    }

    pub(crate) fn data(&self, path: &str) {
        note(&mut self.0.borrow_mut().data, path);
    }

    pub(crate) fn folder(&self, path: &str) {
        note(&mut self.0.borrow_mut().folders, path);
    }

    pub(crate) fn listed(&self, file: &str) {
        note(&mut self.0.borrow_mut().listed, file);
    }

    pub(crate) fn traits_in(&self, file: &str) {
        note(&mut self.0.borrow_mut().scopes, file);
    }

    pub(crate) fn trait_named(&self, name: &str) {
        note(&mut self.0.borrow_mut().trait_names, name);
    }

    pub(crate) fn lookup(&self, file: &str, name: &str) {
        let lookups = &mut self.0.borrow_mut().lookups;
        match lookups.get_mut(name) {
            Some(files) => note(files, file),
            None => note(lookups.entry(name.to_owned()).or_default(), file),
        }
    }

    pub(crate) fn open(&self, file: &str) {
        note(&mut self.0.borrow_mut().open, file);
    }

    pub(crate) fn name(&self, name: &str) {
        note(&mut self.0.borrow_mut().names, name);
    }

    pub(crate) fn impls_for(&self, name: &str) {
        note(&mut self.0.borrow_mut().types, name);
    }

    pub(crate) fn impls_of(&self, name: &str) {
        note(&mut self.0.borrow_mut().traits, name);
    }

    pub(crate) fn package(&self, name: &str) {
        note(&mut self.0.borrow_mut().packages, name);
    }

    pub(crate) fn used_package(&self, folder: &str) {
        note(&mut self.0.borrow_mut().used_packages, folder);
    }

    pub(crate) fn package_version(&self) {
        self.0.borrow_mut().has_package_version = true;
    }

    pub(crate) fn finish(self) -> Footprint {
        self.0.into_inner()
    }
}

impl Footprint {
    /// Whether it counts what the file at `path` gives this name.
    fn asks(&self, path: &str, name: &str) -> bool {
        let is_sought_there =
            |files: &FxHashSet<String>| files.contains(path) || self.open.contains(path);
        self.names.contains(name) || self.lookups.get(name).is_some_and(is_sought_there)
    }

    /// Whether the scan's answer may be another in `tree`, where the file at `path` has changed,
    /// come or gone. If not, the footprint now stands for that tree.
    pub fn is_touched(&mut self, tree: &dyn Tree, cache: &Cache, path: &str) -> bool {
        let is_listed = |folder: &str| self.folders.contains(folder);
        let now = match self.files.get(path) {
            _ if self.data.contains(path) => return true,
            None if path.rsplit('/').next() == Some("Cargo.toml") => return true,
            None => {
                return is_listed(parent(path))
                    || (path.ends_with("/main.rs") && is_listed(parent(parent(path))));
            }
            Some(Seen::Other) => None,
            Some(Seen::Present) => tree.content_id(path).map(|_| Seen::Present),
            Some(Seen::Source(old)) => {
                let is_alike = |new: &Arc<Source>| match (old.outline(), new.outline()) {
                    (Ok(before), Ok(after)) => {
                        self.are_alike(path, [(old, before), (new, after)], None)
                    }
                    _ => false,
                };
                cache.source(tree, path).ok().flatten().filter(is_alike).map(Seen::Source)
            }
            Some(Seen::Manifest(old)) => {
                let is_used = self.used_packages.contains(parent(path)) || old.is_workspace();
                let matters = |name: &str, is_local: bool| {
                    let is_named =
                        is_local || self.names.contains(&crate_name(name)) || name == "bitflags";
                    (is_used && is_named)
                        || self.packages.contains(name)
                        || ["netfmt", "typetag"].contains(&name)
                };
                let gist = |file: &ManifestFile| file.gist(&matters, self.has_package_version);
                let is_alike =
                    |new: &Arc<ManifestFile>| gist(old).is_some_and(|it| Some(it) == gist(new));
                cache.manifest(tree, path).ok().flatten().filter(is_alike).map(Seen::Manifest)
            }
            Some(Seen::Lock(old)) => {
                let is_alike = |new: &Arc<crate::cargo::Lock>| {
                    self.packages.iter().all(|name| lock_lines(old, name) == lock_lines(new, name))
                };
                cache.lock(tree, path).ok().flatten().filter(is_alike).map(Seen::Lock)
            }
        };
        now.map(|seen| self.files.insert(path.to_owned(), seen)).is_none()
    }

    /// Whether two bodies of a module, or of the impl `holder`, differ only in what was never asked for.
    fn are_alike(
        &self,
        path: &str,
        sides: [(&Arc<Source>, &crate::text::Outline); 2],
        holder: Option<&ImplHead>,
    ) -> bool {
        let inner_attrs = sides.map(|(source, body)| {
            body.inner_attrs
                .iter()
                .map(|it| source.slice(*it))
                .filter(|it| it.contains("cfg"))
                .collect::<Vec<_>>()
        });
        let texts = sides.map(|(source, body)| {
            body.entries.iter().map(|entry| source.slice(entry.whole)).collect::<FxHashSet<_>>()
        });
        let [mut gone, mut come] = [0, 1].map(|side| {
            let (source, body) = sides[side];
            let changed = body
                .entries
                .iter()
                .filter(|entry| !texts[1 - side].contains(source.slice(entry.whole)));
            changed
                .filter(|entry| self.may_matter(path, source, entry, holder))
                .map(|entry| (source, entry))
                .collect::<Vec<_>>()
        });
        let [old_uses, new_uses] = [&mut gone, &mut come].map(|entries| {
            let uses = entries.extract_if(.., |(_, entry)| entry.kind == EntryKind::Use);
            uses.map(|(source, entry)| self.imports_asked_for(path, source, entry))
                .collect::<Option<Vec<_>>>()
                .map(|all| all.into_iter().flatten().collect::<FxHashSet<_>>())
        });
        let is_same_holder = |(old, new): (&Written<'_>, &Written<'_>)| {
            let head = |(source, entry): &Written<'_>| {
                Some(source.slice(Span { end: entry.body?.start, ..entry.whole }).to_owned())
            };
            let body = |(source, entry): &Written<'_>| outline(&source.text, entry.body?).ok();
            let inherent = ImplHead::at(old.0, old.1).filter(|head| {
                head.trait_name.is_none() && !old.0.slice(old.1.attrs).contains("agreed")
            });
            let is_module =
                old.1.kind == EntryKind::Mod && !old.0.slice(old.1.attrs).contains("agreed");
            (is_module || inherent.is_some())
                && head(old) == head(new)
                && body(old).zip(body(new)).is_some_and(|(before, after)| {
                    self.are_alike(path, [(old.0, &before), (new.0, &after)], inherent.as_ref())
                })
        };
        // A call means the last macro of its name before it.
        let redefinitions = sides.map(|(source, body)| {
            let mut names = FxHashSet::default();
            let mut macros = body.entries.iter().filter(|it| it.kind == EntryKind::MacroRules);
            macros.any(|it| !names.insert(source.slice(it.name))).then(|| {
                let is_macro =
                    |it: &&Entry| matches!(it.kind, EntryKind::MacroRules | EntryKind::MacroCall);
                Vec::from_iter(
                    body.entries.iter().filter(is_macro).map(|it| source.slice(it.whole)),
                )
            })
        });
        inner_attrs[0] == inner_attrs[1]
            && redefinitions[0] == redefinitions[1]
            && old_uses.is_some()
            && old_uses == new_uses
            && gone.len() == come.len()
            && gone.iter().zip(&come).all(is_same_holder)
    }

    fn may_matter(
        &self,
        path: &str,
        source: &Arc<Source>,
        entry: &Entry,
        holder: Option<&ImplHead>,
    ) -> bool {
        let (text, name) =
            (source.slice(entry.whole), source.slice(entry.name).trim_start_matches("r#"));
        match entry.kind {
            _ if is_switched_off(source, entry.attrs) => false,
            _ if mentions(text, "agreed")
                || self.listed.contains(path)
                    && holder.is_none()
                    && !matches!(entry.kind, EntryKind::Fn | EntryKind::Impl) =>
            {
                true
            }
            EntryKind::Use | EntryKind::Mod | EntryKind::ExternCrate | EntryKind::MacroCall => true,
            EntryKind::Impl => ImplHead::at(source, entry).is_none_or(|head| {
                head.arguments.iter().chain([&head.self_name]).any(|name| self.types.contains(name))
                    || head.trait_name.is_some_and(|name| self.traits.contains(&name))
            }),
            EntryKind::Trait if self.scopes.contains(path) || self.trait_names.contains(name) => {
                true
            }
            EntryKind::Other => false,
            _ => {
                name == "_" || self.asks(path, name) || mentions(source.slice(entry.attrs), "Wire")
            }
        }
    }

    /// The imports of a `use` that can have had a say, as text. `None` if it does not parse.
    fn imports_asked_for(
        &self,
        path: &str,
        source: &Arc<Source>,
        entry: &Entry,
    ) -> Option<Vec<String>> {
        let tree = tokens(source, Span { start: entry.name.end, end: entry.whole.end - 1 }).ok()?;
        let mut found = imports(&tree).ok()?;
        found.retain(|import| {
            self.listed.contains(path)
                || import.name.as_ref().is_none_or(|name| {
                    let may_be_a_trait = name == "_" || name.starts_with(char::is_uppercase);
                    let is_std = matches!(&*import.path[0], "std" | "core" | "alloc");
                    self.asks(path, name)
                        || self.trait_names.contains(name)
                        || (may_be_a_trait && !is_std && self.scopes.contains(path))
                })
        });
        let front = source.slice(Span { end: entry.name.start, ..entry.whole });
        Some(found.iter().map(|import| format!("{front}{import:?}")).collect())
    }
}
