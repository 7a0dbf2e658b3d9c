//! Reading maps from folders, the download store, and what a client and a host refuse each other.

mod chaos;
mod folders;
mod introductions;
mod store;
mod strangers;
mod support;
