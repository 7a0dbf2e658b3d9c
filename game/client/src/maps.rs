//! The maps that this machine has: the built-in ones, and those in the player's `maps` folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use redoubt_content::{built_in_map, built_in_maps, load_map};
use redoubt_map::{MAX_FILE_BYTES, Map};
use redoubt_netcode::tidy_name;
use redoubt_server::CUSTOM_MAP_PREFIX;

use crate::text_file::{self, printable};

/// On Windows these name a device, in any folder and with any extension.
const DEVICES: [&str; 8] = ["con", "prn", "aux", "nul", "com", "lpt", "conin$", "conout$"];

#[derive(Clone)]
pub(crate) struct Library {
    folder: PathBuf,
}

impl Library {
    pub(crate) fn new(data: &Path) -> Library {
        Library { folder: data.join("maps") }
    }

    /// As hosts call them, the built-in ones first.
    pub(crate) fn names(&self) -> Vec<String> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let names = files.filter_map(|file| {
            let name =
                format!("{CUSTOM_MAP_PREFIX}{}", file.file_name().to_str()?.strip_suffix(".toml")?);
            self.path(&name).map(|_| name)
        });
        let mut custom: Vec<String> = names.collect();
        custom.sort();
        built_in_maps().map(str::to_owned).chain(custom).collect()
    }

    /// It can take a moment. The name may be a stranger's.
    pub(crate) fn load(&self, name: &str) -> Result<Arc<Map>, String> {
        if let Some(map) = built_in_map(name) {
            return Ok(map);
        }
        let missing = format!("You do not have the map \"{}\".", printable(name));
        let path = self.path(name).ok_or(&missing)?;
        let shown = printable(&path.to_string_lossy());
        let text = text_file::read(&path, MAX_FILE_BYTES).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => format!("{missing} Save a copy of it as {shown}"),
            _ => format!("The map {shown} cannot be read: {cause}."),
        })?;
        load_map(&text).map(Arc::new).map_err(|it| format!("The map {shown} has an error at {it}."))
    }

    /// None for a name that could lead anywhere but to a file in the folder, on any system.
    fn path(&self, name: &str) -> Option<PathBuf> {
        let stem = name.strip_prefix(CUSTOM_MAP_PREFIX).filter(|_| tidy_name(name) == name)?;
        let first = stem.split('.').next()?.trim_end().trim_end_matches(char::is_numeric);
        let is_device = DEVICES.iter().any(|it| it.eq_ignore_ascii_case(first));
        let is_odd = stem.is_empty() || stem.starts_with('.') || stem.contains(['/', '\\', ':']);
        (!is_odd && !is_device).then(|| self.folder.join(format!("{stem}.toml")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const YARD: &str = include_str!("../../map/tests/samples/format-1.toml");

    fn library(files: &[(&str, &str)]) -> (tempfile::TempDir, Library) {
        let data = tempfile::tempdir().unwrap();
        fs::create_dir(data.path().join("maps")).unwrap();
        files.iter().for_each(|(path, text)| fs::write(data.path().join(path), text).unwrap());
        let library = Library::new(data.path());
        (data, library)
    }

    #[test]
    fn a_file_in_the_folder_is_listed_and_never_hides_a_built_in_map() {
        let (_data, library) = library(&[("maps/cistern.toml", YARD), ("maps/notes.txt", "")]);
        assert_eq!(library.names(), ["cistern", "foundry", "saltflat", "custom/cistern"]);
        assert_ne!(library.load("custom/cistern").unwrap(), library.load("cistern").unwrap());
    }

    #[test]
    fn a_name_cannot_lead_out_of_the_folder() {
        let (data, library) = library(&[("outside.toml", YARD)]);
        let absolute = data.path().join("outside").display().to_string();
        for stem in ["../outside", "..\\outside", &absolute, "C:outside", "", "..", "COM1", "a\0"] {
            assert_eq!(library.path(&format!("custom/{stem}")), None, "{stem:?}");
        }
        assert!(library.load("custom/../outside").is_err() && library.load("../outside").is_err());
    }

    #[test]
    fn a_missing_map_is_given_its_place_and_a_faulty_one_its_line() {
        let (_data, library) = library(&[("maps/bad.toml", "format = 1\ntitle = 7")]);
        assert!(library.load("custom/yard").unwrap_err().ends_with("yard.toml"));
        assert!(library.load("custom/bad").unwrap_err().contains("line 2"));
    }
}
