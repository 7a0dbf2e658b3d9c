//! Finds maps by name or by path, and gives each file the name that it has on the wire.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use redoubt_content::{built_in_levels, built_in_map, built_in_maps};
use redoubt_files::unknown;
use redoubt_netcode::Arena;
use redoubt_protocol::CUSTOM_MAP_PREFIX;

/// The maps that have been asked for, so that all the rounds on one share its arena.
#[derive(Default)]
pub(crate) struct Maps {
    /// By the name on the wire, with the file that each came from.
    loaded: BTreeMap<String, (Arc<Arena>, Option<PathBuf>)>,
}

impl Maps {
    pub(crate) fn clear(&mut self) {
        self.loaded.clear();
    }

    /// The built-in maps and levels, and then the files that have been loaded.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let custom =
            self.loaded.keys().map(String::as_str).filter(|it| it.starts_with(CUSTOM_MAP_PREFIX));
        built_in_maps().chain(built_in_levels()).map(|it| -> &str { it }).chain(custom)
    }

    /// A file is read afresh each time that its path is given. A relative path starts at `folder`.
    pub(crate) fn find(&mut self, text: &str, folder: &Path) -> Result<Arc<Arena>, String> {
        let (name, path) = (text.trim(), folder.join(text.trim()));
        if let Some((arena, _)) = self.loaded.get(name) {
            return Ok(arena.clone());
        }
        let lower = name.to_lowercase();
        if let Some(map) = built_in_map(&lower) {
            let entry = self.loaded.entry(lower.clone());
            return Ok(entry.or_insert_with(|| (Arena::new(&lower, map), None)).0.clone());
        }
        if path.is_file() || name.contains(['/', '\\', '.']) {
            return self.load(&path);
        }
        Err(unknown("map", name, self.names()))
    }

    fn load(&mut self, path: &Path) -> Result<Arc<Arena>, String> {
        let arena = Arena::read(path).map_err(|it| it.to_string())?;
        let name = arena.name().to_owned();
        let file = path.canonicalize().unwrap_or(path.to_owned());
        match self.loaded.get(&name) {
            Some((known, _)) if known.map_ref() == arena.map_ref() => Ok(known.clone()),
            Some((_, Some(other))) if *other != file => Err(format!(
                "{} and {} would both be known to players as `{name}`; rename one",
                other.display(),
                path.display()
            )),
            _ => {
                self.loaded.insert(name, (arena.clone(), Some(file)));
                Ok(arena)
            }
        }
    }
}
