//! Redoubt's protocol in four codecs, and packets to measure them on.

pub mod codecs;
pub mod packets;

include!(concat!(env!("OUT_DIR"), "/lib.rs"));
