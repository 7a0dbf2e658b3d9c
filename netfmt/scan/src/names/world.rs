//! Everything loaded during one scan, and the crates that it belongs to.

use std::cell::{Cell, OnceCell, RefCell};

use elsa::FrozenVec;
use netfmt_schema::Codec;
use rustc_hash::FxHashMap;

use super::impls::ImplIndex;
use super::modules::Module;
use super::{Decl, Res};
use crate::cache::Cache;
use crate::cargo::{Package, Packages, Target};
use crate::error::{Error, Result};
use crate::limits::{CHAIN, STEPS};
use crate::lower::Traits;
use crate::request::Request;
use crate::trace::Trace;
use crate::tree::Tree;
use crate::types::Constants;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CrateId(pub(crate) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ModId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct DeclId(pub(super) usize);

pub(crate) struct World<'t> {
    pub(crate) request: &'t Request,
    pub(crate) codec: Codec,
    pub(crate) packages: Packages<'t>,
    pub(crate) constants: Constants,
    pub(crate) traits: Traits,
    pub(crate) trace: &'t Trace,
    pub(super) tree: &'t dyn Tree,
    pub(super) cache: &'t Cache,
    pub(super) crates: FrozenVec<Box<Crate>>,
    pub(super) modules: FrozenVec<Box<Module>>,
    pub(super) decls: FrozenVec<Box<Decl>>,
    /// The modules that declare or import each name.
    pub(super) providing: RefCell<FxHashMap<String, Vec<ModId>>>,
    /// By root file.
    crate_ids: RefCell<FxHashMap<String, CrateId>>,
    /// Rises whenever a lookup meets work in progress, whose answer may yet grow.
    pub(super) interruptions: Cell<usize>,
    pub(crate) expanded_bytes: Cell<usize>,
    /// Imports being resolved and modules being expanded.
    pub(super) under_way: Cell<usize>,
    chain: Cell<usize>,
    steps: Cell<usize>,
}

pub(crate) struct Crate {
    pub(crate) name: String,
    pub(crate) root: ModId,
    /// `None` for netfmt's own descriptions of other crates' types.
    package_folder: Option<String>,
    pub(super) all_modules: OnceCell<Vec<ModId>>,
    pub(super) impls: OnceCell<ImplIndex>,
    pub(super) dependencies: RefCell<FxHashMap<String, Option<Res>>>,
    pub(super) exported_macros: OnceCell<Vec<DeclId>>,
}

impl<'t> World<'t> {
    pub(crate) fn new(
        tree: &'t dyn Tree,
        cache: &'t Cache,
        trace: &'t Trace,
        request: &'t Request,
    ) -> Self {
        Self {
            request,
            codec: request.codec,
            packages: Packages::new(tree, cache, trace),
            trace,
            constants: Constants::default(),
            traits: Traits::default(),
            tree,
            cache,
            crates: FrozenVec::new(),
            modules: FrozenVec::new(),
            decls: FrozenVec::new(),
            providing: RefCell::default(),
            crate_ids: RefCell::default(),
            interruptions: Cell::new(0),
            expanded_bytes: Cell::new(0),
            under_way: Cell::new(0),
            chain: Cell::new(0),
            steps: Cell::new(0),
        }
    }

    pub(crate) fn krate(&self, id: CrateId) -> &Crate {
        &self.crates[id.0]
    }

    pub(crate) fn module(&self, id: ModId) -> &Module {
        &self.modules[id.0]
    }

    pub(crate) fn decl(&self, id: DeclId) -> &Decl {
        &self.decls[id.0]
    }

    pub(crate) fn crate_of(&self, module: ModId) -> CrateId {
        self.module(module).krate
    }

    pub(crate) fn root_of(&self, module: ModId) -> ModId {
        self.krate(self.crate_of(module)).root
    }

    pub(crate) fn package_of(&self, module: ModId) -> Option<&Package> {
        let folder = self.krate(self.crate_of(module)).package_folder.as_ref()?;
        self.packages.in_folder(folder).ok().flatten()
    }

    /// The path of a declaration from its crate's name on.
    pub(crate) fn path_of(&self, decl: &Decl) -> String {
        [self.module_path(decl.module), vec![decl.name()]].concat().join("::")
    }

    pub(crate) fn is_built_in(&self, module: ModId) -> bool {
        self.krate(self.crate_of(module)).package_folder.is_none()
    }

    pub(crate) fn load_crate(&self, package: &Package, target: &Target) -> CrateId {
        self.trace.used_package(&package.folder);
        self.add_crate(&target.file, &target.name, Some(&package.folder), |id| {
            self.root_module(id, &target.file)
        })
    }

    /// A crate whose one file is `text`.
    pub(crate) fn built_in_crate(&self, name: &str, text: &str) -> CrateId {
        self.add_crate(name, name, None, |id| self.built_in_module(id, text))
    }

    fn add_crate(
        &self,
        key: &str,
        name: &str,
        folder: Option<&str>,
        load: impl FnOnce(CrateId) -> ModId,
    ) -> CrateId {
        if let Some(id) = self.crate_ids.borrow().get(key) {
            return *id;
        }
        let id = CrateId(self.crates.len());
        self.crate_ids.borrow_mut().insert(key.to_owned(), id);
        self.crates.push(Box::new(Crate {
            name: name.to_owned(),
            root: ModId(self.modules.len()),
            package_folder: folder.map(str::to_owned),
            all_modules: OnceCell::new(),
            impls: OnceCell::new(),
            dependencies: RefCell::default(),
            exported_macros: OnceCell::new(),
        }));
        load(id);
        id
    }

    /// The project's crates that the config may mean by `name`: a library first, then binaries.
    pub(crate) fn crates_named(&self, name: &str) -> Result<Vec<CrateId>> {
        let mut flaw = None;
        let mut named = |package: Result<&Package>| {
            let package = package.map_err(|error| flaw.get_or_insert(error)).ok()?;
            let by_package = crate::cargo::crate_name(&package.name) == name;
            let targets = self.packages.targets(package).into_iter().enumerate();
            let targets =
                targets.filter(|(at, target)| target.name == name || (by_package && *at == 0));
            let crates: Vec<_> =
                targets.map(|(_, target)| self.load_crate(package, &target)).collect();
            (!crates.is_empty()).then_some(crates)
        };
        let by_package =
            self.packages.named(name).ok().flatten().filter(|package| package.lib_name == name);
        let candidates = by_package.map(Ok).into_iter().chain(self.packages.mentioning(name));
        // A binary in src/bin has its name in no manifest.
        let found = candidates.chain(self.packages.all().map(Ok)).find_map(&mut named);
        found.map_or_else(|| flaw.map_or(Ok(Vec::new()), Err), Ok)
    }

    /// Runs one link of a chain of aliases, imports or constants, whose length is limited.
    pub(crate) fn link<T, E: From<Error>>(
        &self,
        step: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.steps.set(if self.chain.get() == 0 { 0 } else { self.steps.get() + 1 });
        if self.chain.get() >= CHAIN || self.steps.get() > STEPS {
            let message = format!(
                "this takes more than the limit of {CHAIN} steps in a row, or {STEPS} in all, to work out"
            );
            return Err(Error::new(message).into());
        }
        self.chain.set(self.chain.get() + 1);
        let result = step();
        self.chain.set(self.chain.get() - 1);
        result
    }

    /// Whether no other lookup is waiting on this one, so that its answer is final.
    pub(super) fn is_at_rest(&self) -> bool {
        self.under_way.get() == 0
    }

    pub(super) fn interrupted(&self) {
        self.interruptions.set(self.interruptions.get() + 1);
    }
}
