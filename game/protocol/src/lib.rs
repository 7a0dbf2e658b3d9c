//! Everything that Redoubt sends over the network.
//!
//! A connection opens with a [`Hello`] and its [`HelloReply`]. After that the client sends only
//! [`ToHost`] and the host only [`ToClient`]. Clients send each other [`ToPeer`]. Lengths are metres,
//! speeds metres a second, and angles radians. Decoding checks sizes and ranges; whether an id names
//! anything is for the receiver to check.

mod combat;
mod devices;
mod discovery;
mod grants;
mod handshake;
mod ids;
mod input;
mod inventory;
mod joining;
mod limits;
mod link;
mod lobby;
mod messages;
mod objects;
mod share;
mod show;
mod snapshot;
mod space;
mod time;
mod units;
mod voice;
mod votes;

pub use combat::{Cause, Damage, DamageFlags, Effect, Explosion, HitReport, KillingBlow, Target};
pub use devices::{DeviceId, DeviceState, MAX_DEVICES};
pub use discovery::{Beacon, DISCOVERY_PORT, DISCOVERY_PORTS, Probe, ProbeReply};
pub use grants::{Grant, GrantCount};
pub use handshake::{Hello, HelloReply, Side, VersionRefusal};
pub use ids::{
    BreakableId, ContentHash, Life, MachineId, MissileKind, ObjectId, PlayerId, Skin, UnitId,
    VehicleKind, WeaponKind, ZoneId,
};
pub use input::{Buttons, Command, Input, InputRun};
pub use inventory::{GrenadeKind, Grenades, Inventory, Weapon};
pub use joining::{Farewell, JoinRefusal, JoinRequest, Profile, Welcome};
pub use limits::*;
pub use link::{ConnectionId, Packet, decode};
pub use lobby::{
    Difficulty, GameMode, GameSettings, MapRef, Outcome, Player, Score, Team, VehicleSet,
};
pub use messages::{ToClient, ToHost};
pub use objects::{Item, ObjectFlags, ObjectKind, ObjectState};
pub use share::*;
pub use show::{
    Caption, Cutscene, CutsceneId, Fade, Goal, Happening, MAX_TEXT_BYTES, Music, Objective, Region,
    Shot, Show, Sound, Span, Viewpoint,
};
pub use snapshot::{Acknowledgement, Correction, Predicted, Snapshot};
pub use space::{Aim, Cell, Direction, Facing, Position, Rotation, Spin, Velocity};
pub use time::{Moment, RoundId, Sequence, Step, Tick};
pub use units::{Appearance, Attacks, Place, Pose, Seat, SeatRole, UnitFlags, UnitState, Vitals};
pub use voice::{
    MAX_TALKERS, MAX_VOICE_FRAME_BYTES, VOICE_FRAME_MS, Voice, VoiceFrame, VoiceKey, VoiceMode,
    VoiceSettings,
};
pub use votes::{Ballot, Bar, HardwareId, Tally, VoteId, VoteRefusal, VoteState};

/// Builds play together only when this is equal. `format/game.md` describes each version.
pub const NETWORK_VERSION: u16 = 7;
