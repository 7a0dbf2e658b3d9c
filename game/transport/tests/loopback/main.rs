//! The transport over real sockets on loopback. No test asserts on elapsed time.

mod addresses;
mod bad_links;
mod bad_peers;
mod capacity;
mod closing;
mod connecting;
mod discovery;
mod meetings;
mod raw;
mod relay;
mod support;
mod versions;
