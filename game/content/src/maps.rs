//! The built-in maps, and the loading of any map against this build's definitions.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use redoubt_map::{Map, MapError, Names};

use crate::catalog;

/// Smallest first.
const MAPS: [(&str, &str); 3] = [
    ("cistern", include_str!("../maps/cistern.toml")),
    ("foundry", include_str!("../maps/foundry.toml")),
    ("saltflat", include_str!("../maps/saltflat.toml")),
];

const LEVELS: [(&str, &str); 2] = [
    ("breakwater", include_str!("../maps/breakwater.toml")),
    ("whiteout", include_str!("../maps/whiteout.toml")),
];

/// Only the built-in maps see it: a custom map brings all its own packs.
const KIT: (&str, &str) = ("kit", include_str!("../maps/packs/kit.toml"));

/// Reads and checks the text of a map that uses no packs.
pub fn load_map(text: &str) -> Result<Map, MapError> {
    load_map_with(text, &BTreeMap::new())
}

/// Reads and checks the text of a map, given the text of its packs by name.
pub fn load_map_with(text: &str, packs: &BTreeMap<String, String>) -> Result<Map, MapError> {
    let vehicles = catalog().vehicles().map(|(kind, it)| (it.name.as_str(), kind)).collect();
    let actors = catalog().actors().map(|(skin, it, _)| (it.name.as_str(), skin)).collect();
    redoubt_map::load_with(
        text,
        packs,
        &Names { items: catalog().items().collect(), vehicles, actors },
    )
}

/// The names of the built-in multiplayer maps, smallest first.
pub fn built_in_maps() -> impl Iterator<Item = &'static str> {
    MAPS.into_iter().map(|(name, _)| name)
}

/// The names of the campaign's levels, in the order that they are played.
pub fn built_in_levels() -> impl Iterator<Item = &'static str> {
    LEVELS.into_iter().map(|(name, _)| name)
}

/// A multiplayer map or a level. Each is read once, when it is first asked for.
pub fn built_in_map(name: &str) -> Option<Arc<Map>> {
    const COUNT: usize = MAPS.len() + LEVELS.len();
    static LOADED: [OnceLock<Arc<Map>>; COUNT] = [const { OnceLock::new() }; COUNT];
    let ((_, text), loaded) = MAPS.iter().chain(&LEVELS).zip(&LOADED).find(|it| it.0.0 == name)?;
    let load = || {
        let packs = [(KIT.0.to_owned(), KIT.1.to_owned())].into();
        Arc::new(load_map_with(text, &packs).expect("a test loads every built-in map"))
    };
    Some(loaded.get_or_init(load).clone())
}
