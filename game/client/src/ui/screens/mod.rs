//! A function for each screen. It returns what the player has ordered there.

mod console;
mod download;
mod front;
mod host;
mod join;
mod messages;
mod players;
mod quick;
mod round;
mod server;
mod settings;

pub(super) use self::console::console;
pub(super) use self::download::downloading;
pub(super) use self::front::{main_menu, pause};
pub(super) use self::host::host;
pub(super) use self::join::join;
pub(super) use self::messages::{notice, waiting};
pub(super) use self::players::{confirm_ban, players};
pub(super) use self::quick::{campaign, quick_play};
pub(super) use self::round::{ended, lobby, scores};
pub(super) use self::server::{ServerTab, server};
pub(super) use self::settings::{Tab, settings};
