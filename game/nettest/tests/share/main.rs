//! Map sharing, from joining to entering the round.

mod faults;
mod figures;
mod holding;
#[cfg(target_os = "linux")]
mod nat;
mod support;
