//! Redoubt's built-in maps, and its weapon, vehicle and unit definitions. All of it is embedded.

mod catalog;
mod definitions;
mod maps;

pub use catalog::{Catalog, catalog};
pub use definitions::{
    ActorDef, Bullets, Burst, Contact, Figure, Fires, Harm, Hull, MissileDef, SkinDef, VehicleDef,
    WeaponDef, Wheel,
};
pub use maps::{built_in_levels, built_in_map, built_in_maps, load_map, load_map_with};
