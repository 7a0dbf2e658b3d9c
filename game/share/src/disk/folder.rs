//! Reads a map's file, and its packs from the `packs` folder beside it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use redoubt_files::{Blame, FileError, read_text};
use redoubt_map::{MAX_BYTES_WITH_PACKS, MAX_FILE_BYTES, MAX_PACKS, Map, packs_of};

use crate::{Bundle, Texts};

/// A map that is not built in, and the files that it was loaded from.
#[derive(Clone, Debug)]
pub struct CustomMap {
    pub map: Arc<Map>,
    pub bundle: Arc<Bundle>,
}

/// It blocks, for seconds with a large map. An error names the file that is at fault.
pub fn read_map(path: &Path) -> Result<CustomMap, FileError> {
    let mut texts = Texts { map: read_text(path, MAX_FILE_BYTES)?, ..Texts::default() };
    read_packs(path, packs_of(&texts.map).unwrap_or_default(), &mut texts)?;
    let map = texts.load().map_err(|error| FileError {
        path: error.pack.map_or(path.to_owned(), |it| pack_path(path, &it)),
        place: Some((error.line, error.column)),
        message: error.message,
        blame: Blame::Content,
    })?;
    let bundle = Bundle::new(&texts).map_err(|it| FileError::whole(path, it.to_string()))?;
    Ok(CustomMap { map: Arc::new(map), bundle: Arc::new(bundle) })
}

fn pack_path(map: &Path, name: &str) -> PathBuf {
    map.with_file_name("packs").join(format!("{name}.toml"))
}

/// It goes in the loader's order, and leaves the loader to say which line is at fault, asks for a
/// pack that is missing, or goes past a limit.
fn read_packs(map: &Path, names: Vec<String>, texts: &mut Texts) -> Result<(), FileError> {
    for name in names {
        let bytes = texts.map.len() + texts.packs.values().map(String::len).sum::<usize>();
        let (path, has_room) = (
            pack_path(map, &name),
            texts.packs.len() <= MAX_PACKS && bytes <= MAX_BYTES_WITH_PACKS,
        );
        if has_room && !texts.packs.contains_key(&name) && path.try_exists().unwrap_or(true) {
            let text = read_text(&path, MAX_FILE_BYTES)?;
            let inner = packs_of(&text).unwrap_or_default();
            texts.packs.insert(name, text);
            read_packs(map, inner, texts)?;
        }
    }
    Ok(())
}
