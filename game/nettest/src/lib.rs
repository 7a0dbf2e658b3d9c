//! Has bots play Redoubt over a simulated or real network, and measures the netcode.
//! `docs/game/nettest.md` gives the method and the figures.

pub mod coop;
mod link;
mod machine;
mod network;
mod observer;
mod report;
mod scenario;
mod session;
pub mod share;
mod stopwatch;
pub mod voice;

pub use link::Conditions;
pub use machine::{Machine, Pilot};
pub use network::{Network, Simulated, Sockets};
pub use report::Report;
pub use scenario::Scenario;
pub use session::{Meddler, Session};
