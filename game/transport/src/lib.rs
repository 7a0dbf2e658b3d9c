//! Carries Redoubt's messages over QUIC, and finds hosts on the local network.
//!
//! A host has a [`Listener`] and a client a [`Dialer`], which also reaches other players. Both are
//! polled from a game loop, while one background thread works the sockets of the whole process.

mod address;
mod admission;
mod announcer;
mod background;
mod closed;
mod congestion;
mod dialer;
mod error;
mod finder;
mod greeting;
mod inbox;
mod listener;
mod meeting;
mod outbox;
mod peers;
mod quic;
mod rate;
mod reading;
mod session;
mod socket;
mod tls;

pub use address::resolve;
pub use admission::Capacity;
pub use announcer::Announcer;
pub use closed::{Closed, Fault};
pub use dialer::{ClientEvent, Dialer};
pub use error::Error;
pub use finder::{Finder, FoundHost};
pub use listener::{HostEvent, Listener};
