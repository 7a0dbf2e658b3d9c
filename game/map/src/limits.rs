//! How large a map may be. One that is past a limit is refused, never cut down.

/// Of the text of a map, or of one pack.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// Of the text of a map and all its packs.
pub const MAX_BYTES_WITH_PACKS: usize = 64 << 20;

/// That a map uses, itself or through other packs.
pub const MAX_PACKS: usize = 32;

/// Solids, spawns, copies of pieces and all the rest, summed over the zones.
pub(crate) const MAX_THINGS: usize = 500_000;

/// The corners of every face, summed over the zones. A box has 24. It bounds the memory used.
pub(crate) const MAX_CORNERS: usize = 12_000_000;

/// The corners of the solids near each spawn, pickup, pad and vehicle, summed over a zone. Only
/// thousands of things heaped on the same thousands of solids come to it.
pub(crate) const MAX_CORNERS_COMPARED: usize = 50_000_000;

/// Pickups and vehicles in one zone. The other object slots are for grenades, bodies and drops.
pub(crate) const MAX_PLACED_OBJECTS: usize = redoubt_protocol::MAX_OBJECTS / 2;

/// In one zone.
pub(crate) const MAX_MARKS: usize = 4096;
pub(crate) const MAX_TRIGGERS: usize = 1024;
pub(crate) const MAX_SQUADS: usize = 1024;
pub(crate) const MAX_EXITS: usize = 64;

/// As written. Grown eight times, a squad still takes only half of the units.
pub(crate) const MAX_MEMBERS: usize = 64;

/// A device takes at least a tick over its travel.
pub(crate) const MIN_DEVICE_SECONDS: f32 = 0.05;

/// Pieces within pieces.
pub(crate) const MAX_NESTING: usize = 32;

pub(crate) const MAX_HULL_POINTS: usize = 256;
pub(crate) const MAX_HOLES: usize = 64;
pub(crate) const MAX_SIDES: u32 = 64;
pub(crate) const MAX_DESCRIPTION_BYTES: usize = 1000;

/// No number is further from zero, so that sums and products of them stay finite.
pub(crate) const MAX_NUMBER: f64 = 1e6;

/// In metres. It is many times the spacing of `f32` at the edge of the world.
pub(crate) const MIN_THICKNESS: f32 = 0.005;
