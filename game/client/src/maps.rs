//! The maps that this machine has: the built-in ones, those in the player's `maps` folder, and
//! those that it has downloaded.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use redoubt_content::{built_in_levels, built_in_map, built_in_maps};
use redoubt_files::{FileError, printable};
use redoubt_map::Map;
use redoubt_netcode::{Arena, tidy_name};
use redoubt_protocol::CUSTOM_MAP_PREFIX;
use redoubt_share::{Keeper, Store};

/// On Windows these name a device, in any folder and with any extension.
const DEVICES: [&str; 8] = ["con", "prn", "aux", "nul", "com", "lpt", "conin$", "conout$"];

#[derive(Clone)]
pub(crate) struct Library {
    folder: PathBuf,
    downloads: Store,
}

impl Library {
    pub(crate) fn new(data: &Path) -> Library {
        Library { folder: data.join("maps"), downloads: Store::new(data.join("downloads")) }
    }

    /// That of the player's own maps.
    pub(crate) fn folder(&self) -> &Path {
        &self.folder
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
        built_in_maps().chain(built_in_levels()).map(str::to_owned).chain(custom).collect()
    }

    /// It can take a moment. The name may be a stranger's.
    pub(crate) fn load(&self, name: &str) -> Result<Arc<Map>, String> {
        built_in_map(name).map_or_else(|| self.read(name).map(|it| it.level().map().clone()), Ok)
    }

    /// For hosting: a custom map comes with its files, for guests to download. It can take a moment.
    pub(crate) fn arena(&self, name: &str) -> Result<Arc<Arena>, String> {
        built_in_map(name).map_or_else(|| self.read(name), |it| Ok(Arena::new(name, it)))
    }

    /// What finds a host's map among the player's own and the downloads, and saves new downloads.
    pub(crate) fn keeper(&self) -> Keeper {
        let library = self.clone();
        Keeper::new(self.downloads.clone(), move |name| library.path(name))
    }

    fn read(&self, name: &str) -> Result<Arc<Arena>, String> {
        let missing = format!("You do not have the map \"{}\".", printable(name));
        let path = self.path(name).ok_or(&missing)?;
        let show = |path: &Path| printable(&path.to_string_lossy());
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Err(format!("{missing} Save a copy of it as {}", show(&path)));
        }
        Arena::read(&path).map_err(|FileError { path, place, message, .. }| {
            let place = place.map(|(line, column)| format!(", line {line}, column {column}"));
            format!(
                "The map does not load. {}{}: {message}.",
                show(&path),
                place.unwrap_or_default()
            )
        })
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
        let built_in = ["cistern", "foundry", "saltflat", "breakwater", "whiteout"];
        assert_eq!(library.names(), [&built_in[..], &["custom/cistern"]].concat());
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
