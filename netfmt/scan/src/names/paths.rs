//! What a whole path means, by the rules of its crate's edition.

use super::lookup::Binding;
use super::{CrateId, Decl, DeclId, Foreign, ModId, Namespace, Res, World};
use crate::cargo::{Dependency, crate_name};
use crate::cfg::Cond;
use crate::error::Result;
use crate::known;
use crate::text::EntryKind;

/// How a path is written and what it should name.
#[derive(Clone, Copy)]
pub(crate) struct PathUse {
    pub(crate) ns: Namespace,
    /// Whether it starts with `::`.
    pub(crate) is_global: bool,
    pub(crate) is_import: bool,
}

impl From<Namespace> for PathUse {
    fn from(ns: Namespace) -> Self {
        Self { ns, is_global: false, is_import: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Resolved {
    pub(crate) res: Res,
    /// How many segments are left over, to be looked up as members of a type or trait.
    pub(crate) rest: usize,
    /// The builds in which the path means this. True if it has no other meaning.
    pub(crate) exists: Cond,
}

impl World<'_> {
    /// What `$crate` is spelled as in a macro's output.
    pub(crate) fn crate_token(krate: CrateId) -> String {
        format!("__netfmt_crate_{}", krate.0)
    }

    /// Every meaning of `path` as written in `module`; none if it has none.
    pub(crate) fn resolve(
        &self,
        module: ModId,
        path: &[&str],
        how: PathUse,
    ) -> Result<Vec<Resolved>> {
        let Some((first, rest)) = path.split_first() else { return Ok(Vec::new()) };
        let ns = if rest.is_empty() { how.ns } else { Namespace::Type };
        let start = self.first_segment(module, first, PathUse { ns, ..how })?;
        self.resolve_from(start, rest, how.ns)
    }

    /// Every meaning of `path` inside `module`, whatever is private.
    pub(crate) fn resolve_within(
        &self,
        module: ModId,
        path: &[&str],
        ns: Namespace,
    ) -> Result<Vec<Resolved>> {
        self.resolve_from(vec![Resolved::certain(Res::Module(module))], path, ns)
    }

    fn resolve_from(
        &self,
        mut found: Vec<Resolved>,
        path: &[&str],
        ns: Namespace,
    ) -> Result<Vec<Resolved>> {
        for (at, name) in path.iter().enumerate() {
            let ns = if at + 1 == path.len() { ns } else { Namespace::Type };
            let mut next = Vec::new();
            for Resolved { res, rest, exists } in found {
                match res {
                    Res::Module(module) => {
                        let inside = self.segment(module, name, ns)?.into_iter();
                        next.extend(
                            inside.map(|it| Resolved { exists: exists.and(&it.exists), ..it }),
                        );
                    }
                    Res::Foreign(foreign) => {
                        next.push(Resolved { res: Res::Foreign(foreign.child(name)), rest, exists })
                    }
                    Res::Decl(_) => next.push(Resolved { res, rest: rest + 1, exists }),
                }
            }
            found = next;
        }
        if found.windows(2).all(|pair| pair[0].res == pair[1].res) {
            found.truncate(1);
            found.iter_mut().for_each(|only| only.exists = Cond::TRUE);
        }
        Ok(found)
    }

    fn segment(&self, module: ModId, name: &str, ns: Namespace) -> Result<Vec<Resolved>> {
        if name == "super" {
            return Ok(self
                .module(self.named_module(module))
                .parent
                .map(Res::Module)
                .map(Resolved::certain)
                .into_iter()
                .collect());
        }
        if let Some(gap) = self.gaps(module).into_iter().find(|gap| gap.is_whole) {
            return Err(gap.error);
        }
        let found = self.lookup(module, name, ns)?;
        if !found.is_empty() {
            return Ok(alternatives(found));
        }
        let exported = (ns == Namespace::Macro && self.module(module).parent.is_none())
            .then(|| self.exported_macro(module, name));
        let res = exported
            .flatten()
            .map(Res::Decl)
            .or_else(|| self.through_foreign_glob(module, name, ns));
        Ok(res.map(Resolved::certain).into_iter().collect())
    }

    /// `module`, or the one around it if it is only a block.
    fn named_module(&self, module: ModId) -> ModId {
        let is_named =
            |id: &ModId| !self.module(*id).name.is_empty() || self.module(*id).parent.is_none();
        self.ancestors(module).find(is_named).unwrap_or(module)
    }

    fn first_segment(&self, module: ModId, name: &str, how: PathUse) -> Result<Vec<Resolved>> {
        let one = |res: Option<Res>| Ok(res.map(Resolved::certain).into_iter().collect());
        match name {
            "crate" => return one(Some(Res::Module(self.root_of(module)))),
            "self" => return one(Some(Res::Module(self.named_module(module)))),
            "super" => return self.segment(module, name, how.ns),
            _ => {}
        }
        if let Some(id) = name.strip_prefix("__netfmt_crate_").and_then(|id| id.parse().ok()) {
            return one(self.crates.get(id).map(|krate| Res::Module(krate.root)));
        }
        let is_2015 = self.package_of(module).is_some_and(|package| package.is_2015);
        let extern_crate =
            || if how.ns == Namespace::Type { self.extern_prelude(module, name) } else { Ok(None) };
        if how.ns == Namespace::Macro
            && let Some(rules) = self.textual_macro(module, name, None)
        {
            return one(Some(Res::Decl(rules)));
        }
        if is_2015 && (how.is_global || how.is_import) {
            let found = self.lookup(self.root_of(module), name, how.ns)?;
            if !found.is_empty() {
                return Ok(alternatives(found));
            }
        }
        if how.is_global {
            return one(extern_crate()?);
        }
        // An import may not start with a name that both a glob and a dependency offer, so there
        // the globs need not be opened.
        if how.is_import
            && let Some(res) = extern_crate()?
            && self.declared(module, name, how.ns)?.is_empty()
        {
            return one(Some(res));
        }
        for scope in self.ancestors(module) {
            let found = self.lookup(scope, name, how.ns)?;
            if !found.is_empty() {
                return Ok(alternatives(found));
            }
            if scope == self.named_module(module) {
                break;
            }
        }
        let prelude =
            || known::prelude(name).filter(|_| how.ns == Namespace::Type).map(Res::Foreign);
        let unlisted = || {
            (how.ns == Namespace::Type && known::is_crate(name))
                .then(|| Res::Foreign(Foreign::new(&[name])))
        };
        one(extern_crate()?
            .or_else(prelude)
            .or_else(unlisted)
            .or_else(|| self.through_foreign_glob(module, name, how.ns)))
    }

    /// Whether `path` inside `module` is only taken to come from another crate's glob.
    pub(crate) fn is_guess(&self, module: ModId, path: &[&str]) -> bool {
        let Some((name, before)) = path.split_last() else { return false };
        let holders = self.resolve_within(module, before, Namespace::Type).unwrap_or_default();
        holders.iter().any(|it| matches!(it.res, Res::Module(id) if self.lookup(id, name, Namespace::Type).is_ok_and(|found| found.is_empty())))
    }

    /// A name that nothing in the project explains is taken to come from another crate's glob.
    fn through_foreign_glob(&self, module: ModId, name: &str, ns: Namespace) -> Option<Res> {
        let mut candidates: Vec<Foreign> =
            self.reach(module).foreign.iter().map(|glob| glob.child(name)).collect();
        candidates.sort_by(|a, b| a.path.cmp(&b.path));
        let is_module = |it: &&Foreign| {
            it.path.iter().rev().skip(1).all(|part| !part.starts_with(char::is_uppercase))
        };
        let is_guessable = |it: &&Foreign| {
            ns != Namespace::Macro
                && known::may_be_imported(name)
                && !known::is_described_in_full(&it.path[0])
        };
        let known = candidates.iter().find(|it| known::describes(self, &it.path));
        known
            .or_else(|| candidates.iter().filter(is_module).find(is_guessable))
            .cloned()
            .map(Res::Foreign)
    }

    /// A dependency, or a crate that the root renames with `extern crate`.
    fn extern_prelude(&self, module: ModId, name: &str) -> Result<Option<Res>> {
        let root = self.root_of(module);
        if module != root && self.has_extern_crate(root, name) {
            let found = self.declared(root, name, Namespace::Type)?;
            if let Some(binding) = found.into_iter().next() {
                return Ok(Some(binding.res));
            }
        }
        self.extern_crate(module, name)
    }

    pub(super) fn extern_crate(&self, module: ModId, name: &str) -> Result<Option<Res>> {
        let known = &self.krate(self.crate_of(module)).dependencies;
        if let Some(res) = known.borrow().get(name) {
            return Ok(res.clone());
        }
        let res = self.find_extern_crate(module, name)?;
        known.borrow_mut().insert(name.to_owned(), res.clone());
        Ok(res)
    }

    fn find_extern_crate(&self, module: ModId, name: &str) -> Result<Option<Res>> {
        self.trace.name(name);
        if matches!(name, "std" | "core" | "alloc") {
            return Ok(Some(Res::Foreign(Foreign::new(&["std"]))));
        }
        let Some(package) = self.package_of(module) else {
            return self.crate_by_name(module, name);
        };
        let local = |dependency: &Dependency| match &dependency.folder {
            // The encoding is permanent, so netfmt's own code is no part of a format.
            Some(folder) if dependency.package != "netfmt" => self.packages.in_folder(folder),
            _ => Ok(None),
        };
        let squeezed =
            |name: &str| name.trim_start_matches("rust_").trim_end_matches("_rs").replace('_', "");
        let by_lib_name = |dependency: &Dependency| match local(dependency) {
            _ if dependency.is_renamed => false,
            Ok(Some(package)) => package.lib_name == name,
            _ => squeezed(&dependency.key) == squeezed(name),
        };
        let dependencies = &package.dependencies;
        let is_plausible = !name.starts_with(char::is_uppercase) && known::prelude(name).is_none();
        let at = dependencies.iter().position(|dependency| dependency.key == name);
        let Some(at) =
            at.or_else(|| dependencies.iter().position(|it| is_plausible && by_lib_name(it)))
        else {
            let own = (package.lib_name == name).then(|| self.packages.library(package)).flatten();
            return Ok(own.map(|lib| Res::Module(self.krate(self.load_crate(package, &lib)).root)));
        };
        let library = local(&dependencies[at])?
            .and_then(|package| Some((package, self.packages.library(package)?)));
        Ok(Some(match library {
            Some((package, lib)) => Res::Module(self.krate(self.load_crate(package, &lib)).root),
            None => Res::Foreign(Foreign {
                path: vec![crate_name(&dependencies[at].package)],
                dependency: Some((self.root_of(module), at)),
            }),
        }))
    }

    /// The module that paths in the config are written in. It sees every crate by its name.
    pub(crate) fn config_module(&self) -> ModId {
        self.krate(self.built_in_crate("config", "")).root
    }

    fn crate_by_name(&self, module: ModId, name: &str) -> Result<Option<Res>> {
        let foreign = || Res::Foreign(Foreign::new(&[name]));
        if module != self.config_module() {
            return Ok((name == known::INTRINSICS).then(foreign));
        }
        if name.starts_with(char::is_uppercase) || known::prelude(name).is_some() {
            return Ok(None);
        }
        Ok(Some(
            self.crates_named(name)?
                .first()
                .map_or_else(foreign, |id| Res::Module(self.krate(*id).root)),
        ))
    }

    /// The series of the crate that a foreign path leads into; empty if nothing says.
    pub(crate) fn series(&self, foreign: &Foreign) -> Result<String> {
        let user = foreign.dependency.and_then(|(root, at)| Some((self.package_of(root)?, at)));
        user.map_or(Ok(String::new()), |(user, at)| {
            self.packages.series(user, &user.dependencies[at])
        })
    }

    /// The macro that a call in `module` means. `call` tells between two of one name.
    pub(crate) fn resolve_macro(
        &self,
        module: ModId,
        path: &[&str],
        call: Option<&Decl>,
    ) -> Result<Option<Res>> {
        if let [name] = path
            && let Some(rules) = self.textual_macro(module, name, call)
        {
            return Ok(Some(Res::Decl(rules)));
        }
        let found = self.resolve(module, path, Namespace::Macro.into())?.pop().map(|it| it.res);
        let ([name], None) = (path, &found) else { return Ok(found) };
        if known::is_std_macro(name) {
            return Ok(None);
        }
        let root = self.root_of(module);
        let mut sources = vec![root];
        // `local_inner_macros` lets a macro call its own crate's macros by their bare names.
        if let Some(outer) = call.and_then(|call| self.calls_behind(call).next())
            && let Some(Res::Decl(rules)) =
                self.link(|| self.resolve_macro(module, &outer.macro_path(), Some(outer)))?
        {
            sources.push(self.root_of(self.decl(rules).module));
        }
        for decl in self
            .known_decls(root)
            .filter(|decl| decl.kind() == EntryKind::ExternCrate && decl.has_attr("macro_use"))
        {
            if let Some(Res::Module(other)) = self.extern_crate(root, decl.name())? {
                sources.push(other);
            }
        }
        Ok(sources.into_iter().find_map(|root| self.exported_macro(root, name)).map(Res::Decl))
    }

    /// The `macro_rules!` in reach of `module`'s text: its own, those of the modules around it, and
    /// those that `#[macro_use]` lets out of the modules inside them.
    fn textual_macro(&self, module: ModId, name: &str, call: Option<&Decl>) -> Option<DeclId> {
        let position =
            |decl: &Decl| self.calls_behind(decl).last().unwrap_or(decl).entry.whole.start;
        for scope in self.ancestors(module) {
            let found = self.macros_in(scope, name);
            let is_before = |rules: &&&Decl| {
                call.is_none_or(|call| {
                    rules.module != call.module || position(rules) <= position(call)
                })
            };
            if let Some(rules) = found.iter().rfind(is_before) {
                return Some(rules.id);
            }
        }
        None
    }

    /// A `#[macro_export]` macro of the crate whose root is `root`.
    fn exported_macro(&self, root: ModId, name: &str) -> Option<DeclId> {
        self.trace.name(name);
        let is_exported =
            |rules: &&Decl| rules.kind() == EntryKind::MacroRules && rules.has_attr("macro_export");
        if let Some(rules) = self.macros_in(root, name).into_iter().find(is_exported) {
            return Some(rules.id);
        }
        let exported = self.krate(self.crate_of(root)).exported_macros.get_or_init(|| {
            let (mut waiting, mut found) = (vec![root], Vec::new());
            while let Some(module) = waiting.pop() {
                found.extend(self.known_decls(module).filter(is_exported).map(|rules| rules.id));
                waiting.extend(self.inner_modules(module));
            }
            found
        });
        exported.iter().copied().find(|id| self.decl(*id).name() == name)
    }
}

impl Resolved {
    pub(crate) fn certain(res: Res) -> Self {
        Self { res, rest: 0, exists: Cond::TRUE }
    }
}

/// A condition tells alternatives apart. On an item with none, it only says who can send it.
fn alternatives(bindings: Vec<Binding>) -> Vec<Resolved> {
    let is_alone = bindings.len() == 1;
    let resolved = |it: Binding| Resolved {
        res: it.res,
        rest: 0,
        exists: if is_alone { Cond::TRUE } else { it.exists },
    };
    bindings.into_iter().map(resolved).collect()
}
