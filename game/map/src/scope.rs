//! The colours, materials or pieces that a map and its packs name, and which file may use which.

use std::collections::BTreeMap;

use crate::error::{Fault, Path};
use crate::limits::MAX_PACKS;
use crate::text;

/// Some of a map's files, by [`Path::file`].
#[derive(Clone, Copy)]
pub(crate) struct FileSet(u64);

const _: () = assert!(MAX_PACKS < u64::BITS as usize);

impl FileSet {
    pub(crate) fn of(file: usize) -> FileSet {
        FileSet(1 << file)
    }

    pub(crate) fn and(self, other: FileSet) -> FileSet {
        FileSet(self.0 | other.0)
    }

    fn has(self, file: usize) -> bool {
        self.0 >> file & 1 == 1
    }
}

/// One table, such as `[colours]`, of all the files. A pack sees only its own names and those of
/// the packs that it uses, so it means the same in every map.
pub(crate) struct Scope<'a, T> {
    heading: &'static str,
    in_sight: &'a [FileSet],
    /// In order of name.
    entries: Vec<(&'a str, usize, &'a T)>,
}

impl<'a, T> Scope<'a, T> {
    /// `tables` has that of each file.
    pub(crate) fn new(
        heading: &'static str,
        tables: impl Iterator<Item = &'a BTreeMap<String, T>>,
        in_sight: &'a [FileSet],
    ) -> Result<Scope<'a, T>, Fault> {
        let mut entries = Vec::new();
        for (file, table) in tables.enumerate() {
            entries.extend(table.iter().map(|(name, value)| (name.as_str(), file, value)));
        }
        entries.sort_by_key(|it| it.0);
        let scope = Scope { heading, in_sight, entries };
        for (index, (name, path, _)) in scope.all().enumerate() {
            text::name(name, &path)?;
            if let Some(&(_, other, _)) = scope.entries.get(index + 1).filter(|it| it.0 == name) {
                let message = format!("two files have `{name}` in [{heading}]; rename one");
                return Err(path.fault(message).naming(scope.path(name, other)));
            }
        }
        Ok(scope)
    }

    fn path(&self, name: &str, file: usize) -> Path {
        Path::top(file).key(self.heading).key(name)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&'a str, Path, &'a T)> {
        self.entries.iter().map(|&(name, file, value)| (name, self.path(name, file), value))
    }

    /// Its place among [`Scope::all`], and its value, if the file of `user` may use it.
    pub(crate) fn get(&self, name: &str, user: &Path) -> Option<(usize, &'a T)> {
        let index = self.entries.binary_search_by_key(&name, |it| it.0).ok()?;
        let (_, file, value) = self.entries[index];
        self.in_sight[user.file].has(file).then_some((index, value))
    }

    pub(crate) fn names(&self, user: &Path) -> impl Iterator<Item = &'a str> {
        let in_sight = self.in_sight[user.file];
        self.entries.iter().filter(move |it| in_sight.has(it.1)).map(|it| it.0)
    }
}
