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

/// The names of the built-in maps, smallest first.
pub fn built_in_maps() -> impl Iterator<Item = &'static str> {
    MAPS.into_iter().map(|(name, _)| name)
}

/// Each is read once, when it is first asked for.
pub fn built_in_map(name: &str) -> Option<Arc<Map>> {
    static LOADED: [OnceLock<Arc<Map>>; MAPS.len()] = [const { OnceLock::new() }; MAPS.len()];
    let index = built_in_maps().position(|it| it == name)?;
    let load = || Arc::new(load_map(MAPS[index].1).expect("a test loads every built-in map"));
    Some(LOADED[index].get_or_init(load).clone())
}
