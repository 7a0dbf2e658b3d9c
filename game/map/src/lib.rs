//! Redoubt's map format, its loader and its checks. `docs/game/maps.md` is the format's manual.

mod check;
mod device;
mod error;
mod exits;
mod file;
mod group;
mod hull;
mod layout;
mod limits;
mod load;
mod loft;
mod mission;
mod model;
mod packs;
mod pads;
mod palette;
mod room;
mod scope;
mod shape;
mod solid;
mod source;
mod staging;
mod text;
mod transform;
mod zones;

pub use error::MapError;
pub use file::FORMAT;
pub use limits::{MAX_BYTES_WITH_PACKS, MAX_FILE_BYTES, MAX_PACKS};
pub use load::{Names, load, load_with};
pub use mission::{Device, DeviceKind, Mark, Mission, Squad, Trigger};
pub use model::{
    Breakable, BreakableKind, Colour, Exit, Light, Map, Material, Pad, Pickup, Sky, Spawn,
    Teleporter, VehicleSpot, Zone,
};
pub use packs::{is_pack_name, packs_of};
pub use solid::{Face, Solid};
