//! Runs the real `redoubt-host`, on loopback only.

mod bans;
mod company;
mod config;
mod console;
mod coop;
mod guest;
mod library;
mod maps;
mod playing;
mod process;
mod running;
