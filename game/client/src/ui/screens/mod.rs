//! A function for each screen. It returns what the player has ordered there.

mod console;
mod front;
mod host;
mod join;
mod messages;
mod round;
mod settings;

pub(super) use self::console::console;
pub(super) use self::front::{main_menu, pause, quick_play};
pub(super) use self::host::host;
pub(super) use self::join::join;
pub(super) use self::messages::{notice, waiting};
pub(super) use self::round::{ended, lobby, players, scores};
pub(super) use self::settings::{Tab, settings};
