//! The one way in which the scanner sees files.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::PathBuf;

use crate::limits::FILE_BYTES;

/// Equal for files with equal contents, such as a git blob's id.
pub type ContentId = [u8; 32];

/// A project's files. Paths are relative to the project folder, with `/` between folders.
pub trait Tree: Sync {
    /// A file's contents, or `None` if there is no such file.
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>>;

    /// The names in a folder; none if there is no such folder.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Every Cargo.toml outside the folders that [`is_searched`] rules out.
    fn manifests(&self) -> Vec<String>;

    /// Lets a scanner reuse its work on a file. `None` if that is not known without reading it.
    fn content_id(&self, _path: &str) -> Option<ContentId> {
        None
    }
}

/// Whether a folder with this name may hold the project's packages.
pub fn is_searched(name: &str) -> bool {
    !name.starts_with('.') && !matches!(name, "target" | "node_modules")
}

/// The error for a file over the size limit.
pub fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MiB", FILE_BYTES >> 20))
}

/// `path` as seen from `folder`, with `.` and `..` worked out.
pub fn join(folder: &str, path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    let folder = if path.starts_with('/') { "" } else { folder };
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    let root = if path.starts_with('/') || folder.starts_with('/') { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

/// The folder that `path` is in.
pub(crate) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// A folder on disk.
pub struct Folder(pub PathBuf);

impl Tree for Folder {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let path = if path.is_empty() { self.0.clone() } else { self.0.join(path) };
        // Opening a pipe or device would wait or never end, so look first.
        let size = match path.metadata() {
            Ok(metadata) if metadata.is_file() => metadata.len(),
            Err(error) if !matches!(error.kind(), NotFound | NotADirectory) => return Err(error),
            _ => return Ok(None),
        };
        if size > FILE_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        std::fs::File::open(path)?.take(FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn manifests(&self) -> Vec<String> {
        walkdir::WalkDir::new(&self.0)
            .into_iter()
            .filter_entry(|entry| {
                entry.depth() == 0 || entry.file_name().to_str().is_some_and(is_searched)
            })
            .flatten()
            .filter(|entry| entry.file_name() == "Cargo.toml")
            .filter_map(|entry| Some(join("", entry.path().strip_prefix(&self.0).ok()?.to_str()?)))
            .collect()
    }
}

/// Files held in memory, by path.
impl Tree for BTreeMap<String, String> {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.get(path).map(|text| text.clone().into_bytes()))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let inside = self.keys().filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/'));
        let mut names: Vec<_> =
            inside.filter_map(|path| path.split('/').next()).map(String::from).collect();
        names.dedup();
        names
    }

    fn manifests(&self) -> Vec<String> {
        self.keys().filter(|path| path.rsplit('/').next() == Some("Cargo.toml")).cloned().collect()
    }
}
