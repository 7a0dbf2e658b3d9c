//! A map as the host plays on it: its zones, the paths over them, and its files.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use redoubt_bots::Navigation;
use redoubt_files::FileError;
use redoubt_map::Map;
use redoubt_protocol::{CUSTOM_MAP_PREFIX, MAX_NAME_BYTES, MapRef, ZoneId};
use redoubt_share::{Bundle, CustomMap, read_map};
use redoubt_world::Level;

use crate::tidy_name;

/// A map that is ready to play on.
pub struct Arena {
    name: String,
    level: Level,
    /// One for each zone. Each part is made on first use, which takes a moment on a large map.
    zones: Vec<(OnceLock<Level>, OnceLock<Navigation>)>,
    bundle: Option<Arc<Bundle>>,
}

impl Arena {
    /// For a map that clients have already, such as a built-in one. They look it up by `name`.
    pub fn new(name: &str, map: Arc<Map>) -> Arc<Arena> {
        Arena::with(tidy_name(name), map, None)
    }

    /// Reads a custom map and its packs, checks its script, and keeps their text for clients that
    /// lack it. It blocks.
    pub fn read(path: &Path) -> Result<Arc<Arena>, FileError> {
        let name = Arena::name_of(path);
        if tidy_name(&name) != name {
            let most = MAX_NAME_BYTES - CUSTOM_MAP_PREFIX.len();
            let message = format!(
                "a map goes by its file's name, which may have {most} bytes before the extension, \
                 with no control characters and no space at the end"
            );
            return Err(FileError::whole(path, message));
        }
        let CustomMap { map, bundle } = read_map(path)?;
        if let Some(Err(fault)) = map.mission.as_ref().map(|_| redoubt_campaign::check(&map)) {
            return Err(FileError {
                place: Some((fault.line, 1)),
                ..FileError::whole(path, fault.message)
            });
        }
        Ok(Arena::with(name, map, Some(bundle)))
    }

    /// What the map in a file is called on the wire.
    pub fn name_of(path: &Path) -> String {
        format!("{CUSTOM_MAP_PREFIX}{}", path.file_stem().unwrap_or_default().to_string_lossy())
    }

    fn with(name: String, map: Arc<Map>, bundle: Option<Arc<Bundle>>) -> Arc<Arena> {
        let zones = map.zones.iter().map(|_| Default::default()).collect();
        Arc::new(Arena { name, level: Level::new(map), zones, bundle })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn map_ref(&self) -> MapRef {
        MapRef { name: self.name.clone(), hash: self.level.map().hash }
    }

    /// The files of a map that was read from some.
    pub fn bundle(&self) -> Option<&Arc<Bundle>> {
        self.bundle.as_ref()
    }

    /// The first zone, with nothing broken.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Of the first zone.
    pub fn navigation(&self) -> &Navigation {
        self.navigation_of(&self.level)
    }

    /// With nothing broken. None if the map has no such zone.
    pub fn zone(&self, id: ZoneId) -> Option<&Level> {
        let slot = &self.zones.get(id.0 as usize)?.0;
        if id == self.level.zone_id() {
            return Some(&self.level);
        }
        slot.get().or_else(|| {
            Level::of_zone(Arc::clone(self.level.map()), id).map(|it| slot.get_or_init(|| it))
        })
    }

    /// `level` is a zone of this map.
    pub fn navigation_of(&self, level: &Level) -> &Navigation {
        self.zones[level.zone_id().0 as usize].1.get_or_init(|| Navigation::new(&level.mended()))
    }
}
