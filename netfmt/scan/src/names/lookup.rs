//! What one name means in one module: an item, an import, or something that a glob brings in.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Decl, DeclId, Import, ModId, PathUse, World, imports};
use crate::cfg::Cond;
use crate::corrections::Correction;
use crate::error::{Error, Result};
use crate::text::{EntryKind, mentions};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Namespace {
    Type,
    Value,
    Macro,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Res {
    Module(ModId),
    Decl(DeclId),
    Foreign(Foreign),
}

/// A path into a crate whose sources the project does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Foreign {
    /// From the package's name on. `core` and `alloc` are `std`.
    pub(crate) path: Vec<String>,
    /// The root of the crate that depends on it, and the dependency's position in its manifest.
    pub(crate) dependency: Option<(ModId, usize)>,
}

impl Foreign {
    pub(crate) fn new(path: &[&str]) -> Self {
        Self { path: path.iter().map(|part| (*part).to_owned()).collect(), dependency: None }
    }

    pub(crate) fn child(&self, name: &str) -> Self {
        let mut child = self.clone();
        child.path.push(name.to_owned());
        child
    }

    pub(crate) fn name(&self) -> &str {
        self.path.last().map_or("", |name| name)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Binding {
    pub(super) res: Res,
    pub(super) exists: Cond,
    /// The module that it is private to, if any.
    pub(super) within: Option<ModId>,
}

/// A module's declarations by name, and the answers found so far.
#[derive(Default)]
pub(super) struct Names {
    /// How many of the module's declarations are in the next two.
    indexed: usize,
    providers: FxHashMap<String, Vec<Provider>>,
    globs: Vec<Rc<Use>>,
    /// Modules marked `#[macro_use]`.
    macro_sources: Vec<DeclId>,
    /// The names that `extern crate` binds.
    extern_names: Vec<String>,
    /// A `use` that does not parse.
    flaws: Vec<(DeclId, Error)>,
    answers: [FxHashMap<String, Vec<Binding>>; 3],
}

#[derive(Clone)]
enum Provider {
    Item(DeclId),
    Import(Rc<Use>),
}

pub(super) struct Use {
    import: Import,
    pub(super) decl: DeclId,
    /// By namespace: it is being resolved, and so cannot help to resolve itself.
    pub(super) busy: [Cell<bool>; 3],
    /// For a glob: what it opens, and how often that was sought while other work hid the answer.
    pub(super) targets: RefCell<Option<Vec<Res>>>,
    pub(super) tries: Cell<u8>,
}

impl World<'_> {
    pub(super) fn index(&self, id: ModId) {
        let module = self.module(id);
        let mut names = module.names.borrow_mut();
        let decls = module.decls.borrow();
        let provide = |names: &mut Names, name: &str, provider| {
            self.providing.borrow_mut().entry(name.to_owned()).or_default().push(id);
            names.providers.entry(name.to_owned()).or_default().push(provider);
        };
        for decl in decls[names.indexed..].iter().map(|id| self.decl(*id)) {
            let found = match decl.kind() {
                EntryKind::Use => {
                    decl.tokens().and_then(|tokens| imports(&tokens[1..tokens.len() - 1]))
                }
                EntryKind::ExternCrate => decl.tokens().map(|tokens| {
                    let name = tokens[tokens.len() - 2].name().to_owned();
                    names.extern_names.push(name.clone());
                    vec![Import {
                        is_global: true,
                        path: vec![decl.name().to_owned()],
                        name: Some(name),
                    }]
                }),
                EntryKind::Impl | EntryKind::MacroCall | EntryKind::Other => continue,
                kind => {
                    if kind == EntryKind::Mod && decl.has_attr("macro_use") {
                        names.macro_sources.push(decl.id);
                    }
                    provide(&mut names, decl.name(), Provider::Item(decl.id));
                    continue;
                }
            };
            for import in
                found.map_err(|error| names.flaws.push((decl.id, error))).unwrap_or_default()
            {
                let (busy, targets, tries) = Default::default();
                let each = Rc::new(Use { import, decl: decl.id, busy, targets, tries });
                match &each.import.name {
                    Some(name) => provide(&mut names, name, Provider::Import(each.clone())),
                    None => names.globs.push(each),
                }
            }
        }
        names.indexed = decls.len();
    }

    /// Whether an `extern crate` in `module` binds `name`.
    pub(super) fn has_extern_crate(&self, module: ModId, name: &str) -> bool {
        self.index(module);
        self.module(module).names.borrow().extern_names.iter().any(|bound| bound == name)
    }

    /// The `macro_rules!` called `name` in `module`, after those that `#[macro_use]` lets into it.
    pub(super) fn macros_in(&self, module: ModId, name: &str) -> Vec<&Decl> {
        self.trace.name(name);
        self.index(module);
        let names = self.module(module).names.borrow();
        let inner = names.macro_sources.iter().flat_map(|id| self.submodules(self.decl(*id)));
        let own =
            names.providers.get(name).into_iter().flatten().filter_map(|provider| match provider {
                Provider::Item(id) => {
                    Some(self.decl(*id)).filter(|decl| decl.kind() == EntryKind::MacroRules)
                }
                Provider::Import(_) => None,
            });
        inner.flat_map(|(_, id)| self.macros_in(*id, name)).chain(own).collect()
    }

    /// A `macro_rules!`, among those that other builds have in its place.
    pub(crate) fn macro_twins<'w>(&'w self, rules: &'w Decl) -> Vec<&'w Decl> {
        if rules.exists.is_true() || !self.request.has(Correction::Twins) {
            return vec![rules];
        }
        let mut twins = self.macros_in(rules.module, rules.name());
        twins.retain(|it| it.id == rules.id || (it.module == rules.module && !it.exists.is_true()));
        twins.sort_by_cached_key(|it| it.exists.to_string());
        twins
    }

    /// What `name` means in `module`: more than one thing if builds differ, none if it is unknown.
    pub(super) fn lookup(&self, module: ModId, name: &str, ns: Namespace) -> Result<Vec<Binding>> {
        let answers = || {
            std::cell::RefMut::map(self.module(module).names.borrow_mut(), |names| {
                &mut names.answers[ns as usize]
            })
        };
        if let Some(answer) = answers().get(name) {
            return Ok(answer.clone());
        }
        let interruptions = self.interruptions.get();
        let mut found = self.declared(module, name, ns)?;
        if !covers_every_build(&found) {
            found.extend(self.through_globs(module, name, ns, &uncovered(&found))?);
            found = settle(found);
        }
        if !found.is_empty() || interruptions == self.interruptions.get() || self.is_at_rest() {
            answers().insert(name.to_owned(), found.clone());
        }
        Ok(found)
    }

    /// As [`World::lookup`], without globs.
    pub(super) fn declared(
        &self,
        module: ModId,
        name: &str,
        ns: Namespace,
    ) -> Result<Vec<Binding>> {
        let written = self.provided(module, name, ns)?;
        if covers_every_build(&written) {
            return Ok(written);
        }
        let count = || self.module(module).decls.borrow().len();
        let before = count();
        self.expand(module);
        let found = if count() == before { written } else { self.provided(module, name, ns)? };
        if found.is_empty() {
            let gaps = self.gaps(module).into_iter();
            let mut gaps = gaps.filter(|gap| may_declare(gap.text(), name, gap.is_whole));
            let names = self.module(module).names.borrow();
            let mut uses =
                names.flaws.iter().filter(|(decl, _)| mentions(self.decl(*decl).text(), name));
            if let Some(error) = gaps
                .next()
                .map(|gap| gap.error)
                .or_else(|| uses.next().map(|(_, error)| error.clone()))
            {
                return Err(error);
            }
        }
        Ok(found)
    }

    fn provided(&self, module: ModId, name: &str, ns: Namespace) -> Result<Vec<Binding>> {
        self.trace.lookup(&self.module(module).file, name);
        self.index(module);
        let providers = self.module(module).names.borrow().providers.get(name).cloned();
        let mut found = Vec::new();
        for provider in providers.unwrap_or_default() {
            let (decl, meanings) = match &provider {
                Provider::Item(id) => (self.decl(*id), self.item_meanings(self.decl(*id), ns)),
                Provider::Import(each) => (self.decl(each.decl), self.follow(each, ns)?),
            };
            let within = self.visibility(decl);
            found.extend(meanings.into_iter().map(|(when, res)| Binding {
                res,
                exists: decl.exists.and(&when),
                within,
            }));
        }
        Ok(settle(found))
    }

    fn item_meanings(&self, decl: &Decl, ns: Namespace) -> Vec<(Cond, Res)> {
        let is_in = match decl.kind() {
            EntryKind::Mod if ns == Namespace::Type => {
                return self
                    .submodules(decl)
                    .iter()
                    .map(|(when, id)| (when.clone(), Res::Module(*id)))
                    .collect();
            }
            EntryKind::Const | EntryKind::Static | EntryKind::Fn => ns == Namespace::Value,
            EntryKind::Struct if decl.entry.body.is_none() => ns != Namespace::Macro,
            // A `macro_rules!` is found by its place in the text, not by its module.
            EntryKind::MacroRules => false,
            _ => ns == Namespace::Type,
        };
        if is_in { vec![(Cond::TRUE, Res::Decl(decl.id))] } else { Vec::new() }
    }

    pub(super) fn follow(&self, each: &Use, ns: Namespace) -> Result<Vec<(Cond, Res)>> {
        let decl = self.decl(each.decl);
        let is_extern = decl.kind() == EntryKind::ExternCrate;
        if is_extern && ns != Namespace::Type {
            return Ok(Vec::new());
        }
        if each.busy[ns as usize].replace(true) {
            self.interrupted();
            return Ok(Vec::new());
        }
        self.under_way.update(|count| count + 1);
        let path: Vec<&str> = each.import.path.iter().map(String::as_str).collect();
        let found = self.link(|| match is_extern {
            true if path == ["self"] => {
                Ok(vec![(Cond::TRUE, Res::Module(self.root_of(decl.module)))])
            }
            true => {
                let found = self.extern_crate(decl.module, path[0])?;
                Ok(vec![(Cond::TRUE, found.unwrap_or_else(|| Res::Foreign(Foreign::new(&path))))])
            }
            false => {
                let found = self.resolve(
                    decl.module,
                    &path,
                    PathUse { ns, is_global: each.import.is_global, is_import: true },
                )?;
                Ok(found
                    .into_iter()
                    .filter(|it| it.rest == 0)
                    .map(|it| (it.exists, it.res))
                    .collect())
            }
        });
        self.under_way.update(|count| count - 1);
        each.busy[ns as usize].set(false);
        found.map_err(|error: Error| error.at(decl.place()))
    }

    pub(super) fn visibility(&self, decl: &Decl) -> Option<ModId> {
        let text = decl.source.slice(decl.entry.vis);
        let Some((_, inside)) = text.split_once('(') else {
            return text.is_empty().then_some(decl.module);
        };
        let mut within = self.root_of(decl.module);
        let words = inside
            .split([' ', '\t', '\r', '\n', ':', ')'])
            .filter(|word| !matches!(*word, "" | "in"));
        for (at, word) in words.enumerate() {
            let from = if at == 0 { decl.module } else { within };
            within = match word {
                "self" => from,
                "super" => self.module(from).parent.unwrap_or(from),
                _ => {
                    let is_next = |id: &ModId| {
                        self.module(*id).parent == Some(within) && self.module(*id).name == word
                    };
                    self.ancestors(decl.module).find(is_next).unwrap_or(within)
                }
            };
        }
        Some(within)
    }

    /// Whether `module` has `name` or a glob, visible where `can_see` says, or may have for all we know.
    pub(super) fn may_offer(
        &self,
        module: ModId,
        name: &str,
        can_see: impl Fn(Option<ModId>) -> bool,
    ) -> bool {
        self.trace.lookup(&self.module(module).file, name);
        self.expand(module);
        self.index(module);
        let names = self.module(module).names.borrow();
        let own = names.providers.get(name).into_iter().flatten().map(|provider| match provider {
            Provider::Item(id) => *id,
            Provider::Import(each) => each.decl,
        });
        own.chain(names.globs.iter().map(|glob| glob.decl))
            .any(|id| can_see(self.visibility(self.decl(id))))
            || self.has_flaws(module)
    }

    pub(super) fn declared_names(&self, module: ModId) -> Vec<String> {
        self.module(module).names.borrow().providers.keys().cloned().collect()
    }

    /// The items that `module` declares as `name`, and its imports of that name. It leaves no trace.
    pub(super) fn providers_of(&self, module: ModId, name: &str) -> (Vec<DeclId>, Vec<Import>) {
        self.index(module);
        let (names, mut found) = (self.module(module).names.borrow(), (Vec::new(), Vec::new()));
        for provider in names.providers.get(name).into_iter().flatten() {
            match provider {
                Provider::Item(id) => found.0.push(*id),
                Provider::Import(each) => found.1.push(each.import.clone()),
            }
        }
        found
    }

    pub(super) fn globs_of(&self, module: ModId) -> Vec<Rc<Use>> {
        self.module(module).names.borrow().globs.clone()
    }

    pub(super) fn has_flaws(&self, module: ModId) -> bool {
        !self.module(module).flaws.borrow().is_empty()
            || !self.module(module).names.borrow().flaws.is_empty()
    }
}

/// The builds in which none of `bindings` exists.
pub(super) fn uncovered(bindings: &[Binding]) -> Cond {
    bindings.iter().fold(Cond::TRUE, |rest, binding| rest.and(&binding.exists.clone().not()))
}

/// Two conditional items of one name are taken to be written as alternatives.
pub(super) fn covers_every_build(bindings: &[Binding]) -> bool {
    bindings.len() > 1 || bindings.iter().any(|binding| binding.exists.is_true())
}

/// Keeps the bindings that can be meant. An import from another crate is taken to be in every
/// namespace, so it gives way to an item that is known to be in this one.
fn settle(mut bindings: Vec<Binding>) -> Vec<Binding> {
    let rank = |binding: &Binding| {
        (
            !binding.exists.is_true(),
            matches!(binding.res, Res::Foreign(_)),
            binding.within.is_some(),
        )
    };
    bindings.sort_by_key(rank);
    let mut kept: Vec<Binding> = Vec::new();
    for binding in bindings {
        let is_hidden = |known: &Binding| {
            known.res == binding.res
                || (known.exists.is_true() && rank(known).1 <= rank(&binding).1)
        };
        if !kept.iter().any(is_hidden) {
            kept.push(binding);
        }
    }
    kept
}

/// Whether text that could not be read looks as if it gives a meaning to `name`.
fn may_declare(text: &str, name: &str, is_module: bool) -> bool {
    if !is_module {
        return mentions(text, name) && crate::known::prelude(name).is_none();
    }
    let keywords =
        ["struct", "enum", "union", "type", "mod", "const", "static", "fn", "trait", "as"];
    let declared = text.match_indices(name).any(|(at, _)| {
        let before = &text[..at];
        mentions(&text[before.trim_end().len()..text.ceil_char_boundary(at + name.len() + 1)], name)
            && keywords.iter().any(|keyword| before.trim_end().ends_with(keyword))
    });
    declared
        || text
            .split(';')
            .any(|statement| statement.contains("pub use") && mentions(statement, name))
}
