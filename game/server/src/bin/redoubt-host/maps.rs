//! Finds maps by name or by path, and gives each file the name that it has on the wire.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use redoubt_content::{built_in_map, built_in_maps, load_map};
use redoubt_map::{MAX_FILE_BYTES, Map};
use redoubt_netcode::{Arena, tidy_name};
use redoubt_protocol::MAX_NAME_BYTES;
use redoubt_server::CUSTOM_MAP_PREFIX;

use crate::choice::unknown;
use crate::text::{self, FileError};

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

    /// The built-in maps, and then the files that have been loaded.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let custom =
            self.loaded.keys().map(String::as_str).filter(|it| it.starts_with(CUSTOM_MAP_PREFIX));
        built_in_maps().map(|it| -> &str { it }).chain(custom)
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
        let map = read(path).map_err(|it| it.to_string())?;
        let name = wire_name(path);
        let file = path.canonicalize().unwrap_or(path.to_owned());
        match self.loaded.get(&name) {
            Some((arena, _)) if arena.level().map().hash == map.hash => Ok(arena.clone()),
            Some((_, Some(other))) if *other != file => Err(format!(
                "{} and {} would both be known to players as `{name}`; rename one",
                other.display(),
                path.display()
            )),
            _ => {
                let arena = Arena::new(&name, Arc::new(map));
                self.loaded.insert(name, (arena.clone(), Some(file)));
                Ok(arena)
            }
        }
    }
}

pub(crate) fn wire_name(path: &Path) -> String {
    format!("{CUSTOM_MAP_PREFIX}{}", path.file_stem().unwrap_or_default().to_string_lossy())
}

pub(crate) fn read(path: &Path) -> Result<Map, FileError> {
    let error = |place, message| FileError { path: path.to_owned(), place, message };
    let text = text::read(path, MAX_FILE_BYTES)?;
    let name = wire_name(path);
    if tidy_name(&name) != name {
        let most = MAX_NAME_BYTES - CUSTOM_MAP_PREFIX.len();
        let message = format!(
            "a map goes by its file's name, which may have {most} bytes before the extension, \
             with no control characters and no space at the end"
        );
        return Err(error(None, message));
    }
    load_map(&text).map_err(|it| error(Some((it.line, it.column)), it.message))
}
