//! The replicated state of a door, a lift, a switch or a prop.

use netfmt::Wire;

use crate::Tick;

/// A device, by its order in the zone.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeviceId(pub u8);

/// The most devices in one zone.
pub const MAX_DEVICES: usize = 256;

/// Where it is follows from this and the time, so it is sent only when it sets off.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct DeviceState {
    /// Whether it is bound for the far end of its travel, or for where the map puts it.
    pub open: bool,
    /// The share of its travel that it had made at `since`. It is exact; the receiver checks it.
    pub from: f32,
    pub since: Tick,
    /// It does not move by itself, and a switch cannot be used.
    pub locked: bool,
    /// It is neither drawn nor in the way.
    pub hidden: bool,
}
