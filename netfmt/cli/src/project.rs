//! Finds the project folder and its config, and reads a protocol from a tree of it.

use std::path::{Path, PathBuf};

use netfmt_scan::{Cache, Error, Folder, Footprint, Scanned, Tree};

use crate::args::Global;
use crate::config::{Config, FILE_NAME, Protocol};
use crate::failure::{Failure, Result};

pub(crate) struct Project {
    pub(crate) folder: Folder,
    pub(crate) config: Config,
    /// Whether `--config` named the config.
    pub(crate) is_config_given: bool,
}

/// The folder that the command runs in.
pub(crate) fn start_folder(global: &Global) -> Result<PathBuf> {
    let folder = global.folder.as_deref().unwrap_or(Path::new("."));
    // On Windows, std would give `\\?\C:\..`, which is not what git or a reader knows it as.
    match dunce::canonicalize(folder) {
        Ok(found) if found.is_dir() => Ok(found),
        Ok(_) => Err(Failure::new(format!("{} is not a folder", folder.display()))),
        Err(cause) => {
            Err(Failure::new(format!("cannot open the folder {}: {cause}", folder.display())))
        }
    }
}

/// The project folder, or the one that the command runs in if no config is found.
pub(crate) fn folder(global: &Global) -> Result<PathBuf> {
    let start = start_folder(global)?;
    let found = match &global.config {
        None => start.ancestors().find(|it| !matches!(Folder(it.into()).read(FILE_NAME), Ok(None))),
        Some(_) if global.folder.is_some() => None,
        Some(given) => given_config(&start, given).and_then(|file| {
            let holds_it = |it: &&Path| file.parent() == Some(it);
            start.ancestors().find(holds_it).filter(|it| it.join("Cargo.toml").is_file())
        }),
    };
    Ok(found.unwrap_or(&start).to_owned())
}

/// A relative path is taken from `-C`, as git takes it, or else from where the user stands.
fn given_config(start: &Path, given: &Path) -> Option<PathBuf> {
    dunce::canonicalize(start.join(given)).or_else(|_| dunce::canonicalize(given)).ok()
}

impl Project {
    pub(crate) fn open(global: &Global) -> Result<Self> {
        Self::find(global)?.ok_or_else(|| Self::missing(global))
    }

    pub(crate) fn missing(global: &Global) -> Failure {
        let folder = start_folder(global).unwrap_or_default();
        Failure::new(format!("there is no {FILE_NAME} in {} or above it", folder.display()))
            .help("run `netfmt init`, or pass `--config FILE`".to_owned())
    }

    /// The project, or `None` if no config is named or found.
    pub(crate) fn find(global: &Global) -> Result<Option<Self>> {
        let folder = folder(global)?;
        let Some(given) = &global.config else { return Self::at(&folder) };
        let file = given_config(&start_folder(global)?, given);
        let bytes = file.map(|file| Folder(file).read("")).transpose();
        let bytes = bytes
            .map_err(|cause| Failure::new(format!("cannot read {}: {cause}", given.display())))?;
        let bytes = bytes
            .flatten()
            .ok_or_else(|| Failure::new(format!("the config {} is not there", given.display())))?;
        Ok(Some(Self {
            folder: Folder(folder),
            config: Config::parse(&given.to_string_lossy(), &bytes)?,
            is_config_given: true,
        }))
    }

    /// The project whose config is in `folder`, if one is.
    pub(crate) fn at(folder: &Path) -> Result<Option<Self>> {
        let folder = Folder(folder.to_owned());
        Ok(config_in(&folder)?.map(|config| Self { folder, config, is_config_given: false }))
    }

    /// Where another revision keeps the record of `protocol`, which may have been moved or renamed since.
    pub(crate) fn record_in(&self, tree: &dyn Tree, protocol: &Protocol) -> String {
        let config = config_in(tree).ok().flatten().filter(|_| !self.is_config_given);
        let earlier = config.map(|it| it.protocols).unwrap_or_default();
        let version = |it: &Protocol| it.request.version.as_ref().map(|it| it.text.clone());
        let is_renamed = |it: &&Protocol| {
            version(it) == version(protocol)
                && it.request.codec == protocol.request.codec
                && self.config.protocols.iter().all(|now| now.name != it.name)
        };
        let same = earlier.iter().find(|it| it.name == protocol.name);
        same.or_else(|| earlier.iter().find(is_renamed)).unwrap_or(protocol).record.clone()
    }

    /// Reads a protocol from the work tree.
    pub(crate) fn scan(&self, protocol: &Protocol) -> Result<Scanned> {
        scan(&self.folder, &self.config, protocol, &Cache::default())
    }
}

/// The config at the top of a tree.
pub(crate) fn config_in(tree: &dyn Tree) -> Result<Option<Config>> {
    read(tree, FILE_NAME)?.map(|bytes| Config::parse(FILE_NAME, &bytes)).transpose()
}

pub(crate) fn read(tree: &dyn Tree, path: &str) -> Result<Option<Vec<u8>>> {
    tree.read(path).map_err(|cause| Failure::new(format!("cannot read {path}: {cause}")))
}

pub(crate) fn scan(
    tree: &dyn Tree,
    config: &Config,
    protocol: &Protocol,
    cache: &Cache,
) -> Result<Scanned> {
    scan_traced(tree, config, protocol, cache).0
}

pub(crate) fn scan_traced(
    tree: &dyn Tree,
    config: &Config,
    protocol: &Protocol,
    cache: &Cache,
) -> (Result<Scanned>, Footprint) {
    let (scanned, footprint) = netfmt_scan::scan_traced(tree, &protocol.request, cache);
    let failure = |errors: Vec<Error>| {
        let placed: Vec<_> =
            errors.into_iter().map(|error| error.at(protocol.place.clone())).collect();
        config.quote(placed.into()).quoting(tree)
    };
    (scanned.map_err(failure), footprint)
}
