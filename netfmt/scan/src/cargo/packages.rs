//! A project's packages, their targets and their dependencies, each read when first needed.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use elsa::FrozenMap;
use netfmt_schema::{Place, Version};

use rustc_hash::FxHashMap;

use super::manifest::{Inheritable, PackageTable, RequirementTable};
use super::{Lock, ManifestFile, crate_name};
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::trace::{Seen, Trace};
use crate::tree::{Tree, join, parent};

pub(crate) struct Packages<'t> {
    tree: &'t dyn Tree,
    cache: &'t Cache,
    trace: &'t Trace,
    /// By the user's folder and the dependency's key.
    series: RefCell<FxHashMap<(String, String), String>>,
    /// By folder, as are the next two.
    packages: FrozenMap<String, Box<Result<Option<Package>>>>,
    manifests: FrozenMap<String, Box<Result<Option<Arc<ManifestFile>>>>>,
    locks: FrozenMap<String, Box<Result<Option<Arc<Lock>>>>>,
    folders: OnceCell<Vec<String>>,
}

pub(crate) struct Package {
    pub(crate) folder: String,
    pub(crate) name: String,
    pub(crate) lib_name: String,
    pub(crate) is_2015: bool,
    /// Its version, and where that is set.
    pub(crate) version: (String, Place),
    pub(crate) dependencies: Vec<Dependency>,
    workspace_folder: String,
    file: Arc<ManifestFile>,
}

pub(crate) struct Dependency {
    /// Its key in the manifest, as Rust spells it.
    pub(crate) key: String,
    pub(crate) package: String,
    pub(crate) is_renamed: bool,
    /// Where its sources are, if the project has them.
    pub(crate) folder: Option<String>,
    requirement: Option<String>,
}

/// A library or a binary.
#[derive(Clone)]
pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) file: String,
}

/// The value in a slot of `map`, made on first use.
fn memo<'m, T>(
    map: &'m FrozenMap<String, Box<Result<Option<T>>>>,
    key: &str,
    make: impl FnOnce() -> Result<Option<T>>,
) -> Result<Option<&'m T>> {
    let slot = map.get(key).unwrap_or_else(|| map.insert(key.to_owned(), Box::new(make())));
    slot.as_ref().map(Option::as_ref).map_err(Error::clone)
}

impl<'t> Packages<'t> {
    pub(crate) fn new(tree: &'t dyn Tree, cache: &'t Cache, trace: &'t Trace) -> Self {
        let (series, packages, manifests, locks, folders) = Default::default();
        Self { tree, cache, trace, series, packages, manifests, locks, folders }
    }

    fn manifest(&self, folder: &str) -> Result<Option<&Arc<ManifestFile>>> {
        memo(&self.manifests, folder, || {
            let path = join(folder, "Cargo.toml");
            let file = self.cache.manifest(self.tree, &path);
            self.trace.file(&path, file.clone().ok().flatten().map(Seen::Manifest));
            file
        })
    }

    /// Every folder with a manifest, the shallowest first.
    fn folders(&self) -> &[String] {
        self.folders.get_or_init(|| {
            let mut paths = self.tree.manifests();
            paths.sort_by_cached_key(|path| (path.matches('/').count(), path.clone()));
            paths.iter().map(|path| parent(path).to_owned()).collect()
        })
    }

    /// Every package whose manifest can be read.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Package> {
        self.folders().iter().filter_map(|folder| self.in_folder(folder).ok().flatten())
    }

    /// The packages whose manifests have `word` in them, counting `-` as `_`. Only those are parsed.
    pub(crate) fn mentioning(&self, word: &str) -> impl Iterator<Item = Result<&Package>> {
        self.trace.package(word);
        let word = crate_name(word);
        let has_word = move |folder: &&String| {
            self.manifest(folder)
                .ok()
                .flatten()
                .is_some_and(|file| crate_name(&file.text).contains(&word))
        };
        self.folders()
            .iter()
            .filter(has_word)
            .filter_map(|folder| self.in_folder(folder).transpose())
    }

    /// The package with this name. Of two, the one nearer the top is the project's own.
    pub(crate) fn named(&self, name: &str) -> Result<Option<&Package>> {
        let mut flaw = None;
        for package in self.mentioning(name) {
            match package {
                Ok(package) if crate_name(&package.name) == crate_name(name) => {
                    return Ok(Some(package));
                }
                Ok(_) => {}
                Err(error) => flaw = flaw.or(Some(error)),
            }
        }
        flaw.map_or(Ok(None), Err)
    }

    /// The members of the workspace at the top, or every package if there is no manifest there.
    pub(crate) fn members(&self) -> Result<Vec<&Package>> {
        let Some(top) = self.manifest("")? else {
            return self
                .folders()
                .iter()
                .filter_map(|folder| self.in_folder(folder).transpose())
                .collect();
        };
        let mut members: Vec<&Package> = self.in_folder("")?.into_iter().collect();
        if let Some(workspace) = &top.parsed()?.workspace {
            let excluded = |folder: &str| {
                workspace
                    .exclude
                    .iter()
                    .any(|out| format!("{folder}/").starts_with(&(join("", out) + "/")))
            };
            for pattern in workspace.members.iter().map(|pattern| join("", pattern)) {
                let glob = globset::GlobBuilder::new(&pattern).literal_separator(true).build();
                let glob = glob
                    .map_err(|cause| Error::new(cause.to_string()).at(top.place_of("members")))?;
                let glob = glob.compile_matcher();
                let matched = self
                    .folders()
                    .iter()
                    .filter(|folder| glob.is_match(folder) && !excluded(folder));
                for folder in matched.chain([&pattern]) {
                    members.extend(self.in_folder(folder)?);
                }
            }
        }
        Ok(self.with_dependencies(members))
    }

    /// `packages` and those of the project that they depend on, each once.
    pub(crate) fn with_dependencies<'p>(
        &'p self,
        mut packages: Vec<&'p Package>,
    ) -> Vec<&'p Package> {
        let mut seen = std::collections::BTreeMap::new();
        while let Some(package) = packages.pop() {
            if seen.insert(&package.folder, package).is_none() {
                self.trace.used_package(&package.folder);
                let folders = package.dependencies.iter().filter_map(|each| each.folder.as_ref());
                packages.extend(folders.filter_map(|folder| self.in_folder(folder).ok().flatten()));
            }
        }
        seen.into_values().collect()
    }

    pub(crate) fn in_folder(&self, folder: &str) -> Result<Option<&Package>> {
        memo(&self.packages, folder, || match self.manifest(folder)? {
            Some(file) => self.read(folder, file),
            None => Ok(None),
        })
    }

    /// The manifest of the workspace that `folder` is in, or else its own.
    fn workspace_of<'p>(
        &'p self,
        folder: &str,
        own: &'p Arc<ManifestFile>,
    ) -> Result<&'p Arc<ManifestFile>> {
        let named = own.parsed()?.package.as_ref().and_then(|package| package.workspace.as_ref());
        let mut folder = named.map_or_else(|| folder.to_owned(), |path| join(folder, path));
        // The project may be a member of a workspace that starts above its own folder.
        let inherits = own.text.contains("workspace");
        while folder.matches("..").count() <= if inherits { 6 } else { 0 } {
            if let Some(file) = self.manifest(&folder)?
                && file.parsed()?.workspace.is_some()
            {
                return Ok(file);
            }
            if folder == "/" {
                break;
            }
            folder = join(&folder, "..");
        }
        Ok(own)
    }

    fn read(&self, folder: &str, file: &Arc<ManifestFile>) -> Result<Option<Package>> {
        let manifest = file.parsed()?;
        let Some(table) = &manifest.package else { return Ok(None) };
        let top_file = self.workspace_of(folder, file)?;
        let (top, top_folder) = (top_file.parsed()?, parent(&top_file.path));
        let shared = top.workspace.as_ref();
        let setting = |get: fn(&PackageTable) -> &Option<Inheritable>| match get(table).as_ref()? {
            Inheritable::Own(value) => Some((value.clone(), file)),
            Inheritable::Inherited {} => match get(&shared?.package).as_ref()? {
                Inheritable::Own(value) => Some((value.clone(), top_file)),
                Inheritable::Inherited {} => None,
            },
        };
        let patch = |package: &str| {
            let patches = top.patch.values().flatten().map(|(key, patch)| (key, patch.table()));
            let mut patches =
                patches.filter(|(key, patch)| patch.package.as_ref().unwrap_or(key) == package);
            patches.find_map(|(_, patch)| Some(join(top_folder, &patch.path?)))
        };
        let per_platform = manifest.target.values().flat_map(|platform| &platform.dependencies);
        let dependencies =
            manifest.dependencies.iter().chain(per_platform).map(|(key, requirement)| {
                let (RequirementTable { version, path, package, .. }, base) =
                    match requirement.table() {
                        own if !own.workspace => (own, folder),
                        own => (
                            shared
                                .and_then(|shared| shared.dependencies.get(key))
                                .map_or(own, |it| it.table()),
                            top_folder,
                        ),
                    };
                let is_renamed = package.is_some();
                let package = package.unwrap_or_else(|| key.clone());
                let folder = path.map(|path| join(base, &path)).or_else(|| patch(&package));
                Dependency {
                    key: crate_name(key),
                    package,
                    is_renamed,
                    folder,
                    requirement: version,
                }
            });
        let (version, set_in) = setting(|table| &table.version).unwrap_or(("0.0.0".into(), file));
        let lib_name = manifest.lib.as_ref().and_then(|lib| lib.name.as_ref());
        Ok(Some(Package {
            folder: folder.to_owned(),
            name: table.name.clone(),
            lib_name: crate_name(lib_name.unwrap_or(&table.name)),
            is_2015: table.edition.is_none()
                || setting(|table| &table.edition).is_some_and(|(year, _)| year == "2015"),
            version: (version, set_in.place_of("version")),
            dependencies: dependencies.collect(),
            workspace_folder: top_folder.to_owned(),
            file: file.clone(),
        }))
    }

    pub(crate) fn library(&self, package: &Package) -> Option<Target> {
        let path = package.file.parsed().ok()?.lib.as_ref().and_then(|lib| lib.path.as_deref());
        let file = join(&package.folder, path.unwrap_or("src/lib.rs"));
        (path.is_some() || self.exists(&file))
            .then(|| Target { name: package.lib_name.clone(), file })
    }

    /// Its library, then its binaries.
    pub(crate) fn targets(&self, package: &Package) -> Vec<Target> {
        let in_package = |path: &str| join(&package.folder, path);
        let mut found = vec![(package.name.clone(), in_package("src/main.rs"))];
        self.trace.folder(&in_package("src/bin"));
        let mut names = self.tree.list(&in_package("src/bin"));
        names.sort();
        found.extend(names.iter().map(|name| match name.strip_suffix(".rs") {
            Some(stem) => (stem.to_owned(), in_package(&format!("src/bin/{name}"))),
            None => (name.clone(), in_package(&format!("src/bin/{name}/main.rs"))),
        }));
        let listed =
            package.file.parsed().into_iter().flat_map(|manifest| &manifest.bin).filter_map(
                |bin| {
                    let name = bin.name.clone()?;
                    let usual = found.iter().find(|(found, _)| *found == name).unwrap_or(&found[0]);
                    Some((name, bin.path.as_deref().map_or_else(|| usual.1.clone(), in_package)))
                },
            );
        let mut targets: Vec<Target> = self.library(package).into_iter().collect();
        for (name, file) in listed.chain(found.iter().cloned()) {
            if targets.iter().all(|target| target.file != file) && self.exists(&file) {
                targets.push(Target { name: crate_name(&name), file });
            }
        }
        targets
    }

    fn exists(&self, file: &str) -> bool {
        self.trace.probed(file, self.is_there(file))
    }

    fn is_there(&self, file: &str) -> bool {
        self.tree.content_id(file).is_some() || !matches!(self.tree.read(file), Ok(None))
    }

    /// The series of a dependency: from the lock file, else the manifest, else empty.
    pub(crate) fn series(&self, user: &Package, dependency: &Dependency) -> Result<String> {
        let key = (user.folder.clone(), dependency.key.clone());
        if let Some(known) = self.series.borrow().get(&key) {
            return Ok(known.clone());
        }
        self.trace.package(&dependency.package);
        let required =
            dependency.requirement.as_deref().map(Version::series_of).unwrap_or_default();
        let lock = memo(&self.locks, &user.workspace_folder, || {
            let path = join(&user.workspace_folder, "Cargo.lock");
            let lock = self.cache.lock(self.tree, &path);
            self.trace.file(&path, lock.clone().ok().flatten().map(Seen::Lock));
            lock
        })?;
        let mut locked =
            lock.map_or(Ok(Vec::new()), |lock| lock.series(&user.name, &dependency.package))?;
        let series =
            if locked.contains(&required) { required } else { locked.pop().unwrap_or(required) };
        self.series.borrow_mut().insert(key, series.clone());
        Ok(series)
    }
}

impl Package {
    pub(crate) fn dependency(&self, package: &str) -> Option<&Dependency> {
        self.dependencies.iter().find(|dependency| dependency.package == package)
    }
}
