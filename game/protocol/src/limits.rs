//! The rates and limits that both sides must share.

/// How often the host steps the world.
#[netfmt::agreed]
pub const TICKS_PER_SECOND: u32 = 30;

/// The length of a tick.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The most players in one game.
#[netfmt::agreed]
pub const MAX_PLAYERS: usize = 128;

/// The most players at one machine.
#[netfmt::agreed]
pub const MAX_LOCAL_PLAYERS: usize = 4;

/// The most units at once: players' bodies, and enemies. Every slot is below it.
#[netfmt::agreed]
pub const MAX_UNITS: usize = 1024;

/// The most vehicles, items, grenades and bodies at once. Every slot is below it.
#[netfmt::agreed]
pub const MAX_OBJECTS: usize = 4096;

/// The most panes and pieces of scenery that can break in one map. Every `BreakableId` is below it.
#[netfmt::agreed]
pub const MAX_BREAKABLES: usize = 1024;

/// The weapons that a unit carries.
#[netfmt::agreed]
pub const WEAPON_SLOTS: usize = 2;

/// How far a map reaches from its origin along each axis, in metres.
#[netfmt::agreed]
pub const WORLD_EDGE: f32 = 512.0;

/// The greatest speed along each axis, in metres a second.
#[netfmt::agreed]
pub const MAX_SPEED: f32 = 64.0;

/// The steps in a metre of the grid that units' places are sent on.
#[netfmt::agreed]
pub const CELLS_PER_METRE: f32 = 128.0;

/// How many ticks old a unit's state may be and still be the baseline of another. A client keeps
/// each state at least this long.
#[netfmt::agreed]
pub const MAX_BASELINE_AGE: u32 = 55;

/// Each command is sent this many times, so that a burst of loss up to 200 ms costs none.
#[netfmt::agreed]
pub const INPUT_REPEATS: usize = 7;

/// The most bytes in a datagram: what QUIC carries before it has measured the path.
#[netfmt::agreed]
pub const MAX_DATAGRAM_BYTES: usize = 1162;

/// The most bytes in one message on the reliable stream. A receiver refuses a longer one unread.
#[netfmt::agreed]
pub const MAX_MESSAGE_BYTES: usize = 16 * 1024;

/// Where a host listens unless it is told otherwise.
#[netfmt::agreed]
pub const DEFAULT_PORT: u16 = 27_450;

/// The most bytes of UTF-8 in the name of a player, host or map.
pub const MAX_NAME_BYTES: usize = 63;

/// The most entries in one batch of states, hits or damage.
pub const MAX_BATCH: usize = 255;
