//! Finds each module's file, and loads what is written there and what its macro calls make.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::decl::Site;
use super::globs::Reach;
use super::lookup::Names;
use super::{CrateId, Decl, DeclId, ModId, World};
use crate::cfg::{Cond, is_switched_off};
use crate::error::{Error, Result};
use crate::limits::{DEPTH, ITEMS};
use crate::text::{EntryKind, Outline, Source, Span, outline};
use crate::trace::Seen;
use crate::tree::{join, parent};

pub(crate) struct Module {
    pub(crate) krate: CrateId,
    pub(crate) parent: Option<ModId>,
    /// Empty for a crate's root, and for the block of a `const _`.
    pub(crate) name: String,
    /// The file that it is written in.
    pub(crate) file: String,
    /// Why it, or a macro call in it, could not be read.
    pub(super) flaws: RefCell<Vec<Gap>>,
    pub(super) decls: RefCell<Vec<DeclId>>,
    pub(super) names: RefCell<Names>,
    pub(super) reach: OnceCell<Rc<Reach>>,
    /// How many of `decls` have been looked at for macro calls.
    expanded: Cell<usize>,
    is_expanding: Cell<bool>,
    folders: Folders,
}

/// Text that could not be read. It matters only to a search for something that it may hold.
#[derive(Clone)]
pub(crate) struct Gap {
    pub(crate) error: Error,
    text: Option<(Arc<Source>, Span)>,
    /// Whether it is the whole module, and not one macro call.
    pub(crate) is_whole: bool,
}

impl Gap {
    /// Whether a limit stopped it, so that there is no telling what it holds.
    pub(crate) fn is_past_limit(&self) -> bool {
        self.error.message.contains("the limit of")
    }

    /// What is known of the text: nothing, for a missing file.
    pub(crate) fn text(&self) -> &str {
        self.text.as_ref().map_or("", |(source, span)| source.slice(*span))
    }
}

#[derive(Clone, Default)]
struct Folders {
    /// Where `mod name;` looks.
    children: String,
    /// What `#[path]` is relative to.
    paths: String,
}

impl World<'_> {
    fn add_module(
        &self,
        krate: CrateId,
        parent: Option<ModId>,
        name: &str,
        file: &str,
        folders: Folders,
    ) -> ModId {
        let (name, file) = (name.to_owned(), file.to_owned());
        let (flaws, decls, names, reach, expanded, is_expanding) = Default::default();
        let module = Module {
            krate,
            parent,
            name,
            file,
            flaws,
            decls,
            names,
            reach,
            expanded,
            is_expanding,
            folders,
        };
        self.modules.push(Box::new(module));
        ModId(self.modules.len() - 1)
    }

    pub(super) fn root_module(&self, krate: CrateId, file: &str) -> ModId {
        let folders = Folders { children: parent(file).into(), paths: parent(file).into() };
        let id = self.add_module(krate, None, "", file, folders);
        self.fill_from_file(
            id,
            self.read(file)
                .and_then(|source| source.ok_or_else(|| Error::new(format!("{file} is missing")))),
        );
        id
    }

    pub(super) fn built_in_module(&self, krate: CrateId, text: &str) -> ModId {
        let id = self.add_module(krate, None, "", "", Folders::default());
        self.fill_from_file(id, Ok(Source::built_in(text)));
        id
    }

    pub(crate) fn read(&self, file: &str) -> Result<Option<Arc<Source>>> {
        let source = self.cache.source(self.tree, file);
        self.trace.file(file, source.clone().ok().flatten().map(Seen::Source));
        source
    }

    /// A file that is not Rust, in which any change counts.
    pub(crate) fn read_data(&self, file: &str) -> Result<Option<Vec<u8>>> {
        self.trace.data(file);
        self.tree.read(file).map_err(|cause| Error::new(format!("cannot read {file}: {cause}")))
    }

    fn fill_from_file(&self, id: ModId, source: Result<Arc<Source>>) {
        match source {
            Ok(source) => self.fill(id, &source, source.whole(), source.outline()),
            Err(error) => {
                self.module(id).flaws.borrow_mut().push(Gap { error, text: None, is_whole: true })
            }
        }
    }

    fn fill(&self, id: ModId, source: &Arc<Source>, span: Span, outline: Result<&Outline>) {
        let module = self.module(id);
        match outline {
            Ok(outline)
                if outline.inner_attrs.iter().any(|attr| is_switched_off(source, *attr)) => {}
            Ok(outline) => {
                let site = Site { module: id, owner: None, made_by: None };
                *module.decls.borrow_mut() = self.declare(source, &outline.entries, site);
            }
            Err(error) => module.flaws.borrow_mut().push(Gap {
                error,
                text: Some((source.clone(), span)),
                is_whole: true,
            }),
        }
    }

    /// The module that a `mod` item declares, or one for each of its conditional paths.
    pub(crate) fn submodules<'w>(&'w self, decl: &'w Decl) -> &'w [(Cond, ModId)] {
        decl.submodules.get_or_init(|| {
            let attrs = decl.attr_text().contains("path").then(|| decl.attrs().ok()).flatten();
            let mut otherwise = Cond::TRUE;
            let mut modules = Vec::new();
            for (when, meta) in attrs.into_iter().flat_map(|attrs| attrs.named("path")) {
                if let syn::Meta::NameValue(pair) = meta
                    && let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) =
                        &pair.value
                    && !otherwise.is_false()
                {
                    modules.push((when.clone(), self.submodule(decl, Some(&path.value()))));
                    otherwise = otherwise.and(&when.clone().not());
                }
            }
            if !otherwise.is_false() {
                let usual = self.submodule(decl, None);
                if modules.is_empty() || self.module(usual).flaws.borrow().is_empty() {
                    modules.push((otherwise, usual));
                }
            }
            modules
        })
    }

    fn submodule(&self, decl: &Decl, path: Option<&str>) -> ModId {
        let (outer, name) = (self.module(decl.module), decl.name());
        let add = |file: &str, children: &str, paths: &str| {
            let folders = Folders { children: children.into(), paths: paths.into() };
            let name = if decl.kind() == EntryKind::Mod { name } else { "" };
            self.add_module(outer.krate, Some(decl.module), name, file, folders)
        };
        let folder = path.map_or_else(
            || join(&outer.folders.children, name),
            |path| join(&outer.folders.paths, path),
        );
        if self.ancestors(decl.module).count() > DEPTH || self.modules.len() > ITEMS {
            let id = add("", "", "");
            let message = format!("modules go past the limit of {DEPTH} deep or {ITEMS} in all");
            self.fill_from_file(id, Err(Error::new(message).at(decl.place())));
            return id;
        }
        if let Some(body) = decl.entry.body.or_else(|| const_block(decl)) {
            let id = add(&outer.file, &folder, &folder);
            let inner = outline(&decl.source.text, body).map_err(|flaw| decl.source.error(&flaw));
            self.fill(id, &decl.source, body, inner.as_ref().map_err(Error::clone));
            return id;
        }
        let files = if path.is_some() {
            vec![folder.clone()]
        } else {
            vec![format!("{folder}.rs"), format!("{folder}/mod.rs")]
        };
        let found = files.iter().find_map(|file| Some((file, self.read(file).transpose()?)));
        let (file, source) = found.unwrap_or_else(|| {
            (
                &files[0],
                Err(Error::new(format!(
                    "module `{name}` has no file: {} is missing",
                    files.join(" or ")
                ))),
            )
        });
        let source = match self.ancestors(decl.module).any(|above| self.module(above).file == *file)
        {
            true => Err(Error::new(format!("module `{name}` includes {file}, which it is inside"))),
            false => source,
        };
        let id = add(file, if path.is_some() { parent(file) } else { &folder }, parent(file));
        self.fill_from_file(id, source.map_err(|error| error.at(decl.place())));
        id
    }

    /// `module` and those around it, from the inside out.
    pub(crate) fn ancestors(&self, module: ModId) -> impl Iterator<Item = ModId> {
        std::iter::successors(Some(module), |id| self.module(*id).parent)
    }

    /// The crate's name and the modules' names, from the outside in.
    pub(crate) fn module_path(&self, module: ModId) -> Vec<&str> {
        let names =
            self.ancestors(module).map(|id| &*self.module(id).name).filter(|name| !name.is_empty());
        let mut path: Vec<&str> = names.chain([&*self.krate(self.crate_of(module)).name]).collect();
        path.reverse();
        path
    }

    /// Expands the module's macro calls, unless that is done or under way.
    pub(crate) fn expand(&self, id: ModId) {
        let module = self.module(id);
        if module.is_expanding.replace(true) {
            return self.interrupted();
        }
        self.under_way.update(|count| count + 1);
        let next = || module.decls.borrow().get(module.expanded.get()).map(|decl| self.decl(*decl));
        while let Some(decl) = next() {
            module.expanded.set(module.expanded.get() + 1);
            if decl.kind() != EntryKind::MacroCall {
                continue;
            }
            match self.expand_call(decl.id) {
                Ok(made) => module.decls.borrow_mut().extend(made),
                Err(error) => {
                    let written = self.calls_behind(decl).last().unwrap_or(decl);
                    let text = Some((written.source.clone(), written.entry.whole));
                    module.flaws.borrow_mut().push(Gap {
                        error: error.at(decl.place()),
                        text,
                        is_whole: false,
                    });
                }
            }
        }
        self.under_way.update(|count| count - 1);
        module.is_expanding.set(false);
    }

    /// What a module declares so far: what is written there, and any macro output already made.
    pub(crate) fn known_decls(&self, module: ModId) -> impl Iterator<Item = &Decl> {
        self.module(module).decls.borrow().clone().into_iter().map(|id| self.decl(id))
    }

    /// All that a module declares, by hand or by macro.
    pub(crate) fn all_decls(&self, module: ModId) -> impl Iterator<Item = &Decl> {
        self.expand(module);
        self.known_decls(module)
    }

    pub(crate) fn gaps(&self, module: ModId) -> Vec<Gap> {
        self.module(module).flaws.borrow().clone()
    }

    /// The modules directly inside `module`, among the declarations known so far.
    pub(crate) fn inner_modules(&self, module: ModId) -> impl Iterator<Item = ModId> {
        let holders = self
            .known_decls(module)
            .filter(|decl| decl.kind() == EntryKind::Mod || const_block(decl).is_some());
        holders.flat_map(|decl| self.submodules(decl)).map(|(_, id)| *id)
    }

    /// Every module of a crate, with its macro calls expanded.
    pub(crate) fn all_modules(&self, krate: CrateId) -> &[ModId] {
        let krate = self.krate(krate);
        if let Some(modules) = krate.all_modules.get() {
            return modules;
        }
        let (mut modules, mut next) = (vec![krate.root], 0);
        while let Some(&module) = modules.get(next) {
            self.expand(module);
            modules.extend(self.inner_modules(module));
            next += 1;
        }
        krate.all_modules.get_or_init(|| modules)
    }
}

/// The block of `const _: () = { .. };`, where macros like to keep their impls.
fn const_block(decl: &Decl) -> Option<Span> {
    let text = (decl.kind() == EntryKind::Const && decl.name() == "_")
        .then(|| decl.text().strip_suffix(';'))??;
    let after_name = decl.entry.name.end - decl.entry.whole.start;
    let start = after_name + text[after_name..].find('{')? + 1;
    let end = text.trim_end().strip_suffix('}').filter(|inner| inner.contains("impl"))?.len();
    Some(Span { start: decl.entry.whole.start + start, end: decl.entry.whole.start + end })
}
