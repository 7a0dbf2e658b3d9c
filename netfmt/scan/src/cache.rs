//! Reads files, reusing the work done on the same contents in an earlier scan.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::cargo::{Lock, ManifestFile};
use crate::error::{Error, Result};
use crate::text::Source;
use crate::tree::{ContentId, Tree};

/// What scans of one project's revisions have in common. It keeps one version of each file.
#[derive(Default)]
pub struct Cache {
    sources: Shelf<Source>,
    manifests: Shelf<ManifestFile>,
    locks: Shelf<Lock>,
}

impl Cache {
    pub(crate) fn source(&self, tree: &dyn Tree, path: &str) -> Result<Option<Arc<Source>>> {
        self.sources.get(tree, path, |bytes| Source::file(path, bytes))
    }

    pub(crate) fn manifest(
        &self,
        tree: &dyn Tree,
        path: &str,
    ) -> Result<Option<Arc<ManifestFile>>> {
        self.manifests.get(tree, path, |bytes| ManifestFile::new(path, &bytes))
    }

    pub(crate) fn lock(&self, tree: &dyn Tree, path: &str) -> Result<Option<Arc<Lock>>> {
        self.locks.get(tree, path, |bytes| Lock::new(path, &bytes))
    }
}

struct Shelf<T>(Mutex<FxHashMap<String, (ContentId, Arc<T>)>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Shelf<T> {
    /// What `make` makes of the file at `path`, or `None` if there is no such file.
    fn get(
        &self,
        tree: &dyn Tree,
        path: &str,
        make: impl FnOnce(Vec<u8>) -> Arc<T>,
    ) -> Result<Option<Arc<T>>> {
        let shelf = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let id = tree.content_id(path);
        if let Some((_, made)) = shelf().get(path).filter(|(kept, _)| Some(*kept) == id) {
            return Ok(Some(made.clone()));
        }
        let bytes =
            tree.read(path).map_err(|cause| Error::new(format!("cannot read {path}: {cause}")))?;
        let made = bytes.map(make);
        if let (Some(id), Some(made)) = (id, &made) {
            shelf().insert(path.to_owned(), (id, made.clone()));
        }
        Ok(made)
    }
}
