//! Redoubt's host and client. They take packets and the time, and give back packets and events:
//! there is no socket or clock here. `docs/game/netcode.md` describes how they work.
//!
//! Each `now` is the time since some start that the caller keeps to.

mod bucket;
mod client;
mod host;
mod names;
mod picture;

use std::time::Duration;

pub use client::{Client, ClientEvent, Game, Parting, Phase, Sight};
pub use host::{
    Arena, Ban, Host, HostEvent, HostOptions, Immune, Output, Refusal, RoundPlan, Verdict,
    VoteRules, ZONE_WAIT,
};
pub use names::{is_good_name, tidy_name};
use redoubt_protocol::TICKS_PER_SECOND;
pub use redoubt_share::Sharing;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// Either side gives up on the other after this much silence.
pub const TIMEOUT: Duration = Duration::from_secs(10);

/// What IPv4, UDP and QUIC add to each packet.
pub const PACKET_OVERHEAD_BYTES: usize = 57;

/// What QUIC adds to each piece of a stream.
pub const STREAM_OVERHEAD_BYTES: usize = 8;

/// After a stall, either side runs at most this many ticks at once, and lets the rest of the time go.
const MOST_CATCH_UP: u32 = 5;

/// Moves `next` past `now`, and returns how many ticks are due.
fn ticks_due(next: &mut Duration, now: Duration) -> u32 {
    let Some(late) = now.checked_sub(*next) else { return 0 };
    let due = u32::try_from(late.as_nanos() / TICK.as_nanos() + 1).unwrap_or(u32::MAX);
    *next += TICK * due;
    due
}
