//! What the screens and the game tell each other: what is showing, and what the player orders.

use redoubt_protocol::{PlayerId, Team};

use super::Measure;
use crate::session::HostOrder;

/// A screen that the player has opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Quick,
    Campaign,
    Host,
    /// The host's settings for votes, voice and sharing.
    Server,
    Join,
    Settings,
    Pause,
    /// The scoreboard, with the mouse free.
    Players,
    /// It asks whether to ban the player who is picked.
    Ban,
}

/// What is showing: a page, or else what the session calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Page(Page),
    Main,
    Connecting,
    Lobby,
    Downloading,
    Loading,
    Playing,
    Ended,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order {
    Open(Page),
    Back,
    /// On this map or campaign level, with nobody but bots.
    QuickPlay(String),
    Host,
    Join(String),
    Choose {
        team: Option<Team>,
        ready: bool,
    },
    Vote(bool),
    /// The next teammate, or the one before.
    Watch {
        onwards: bool,
    },
    SkipCutscene,
    Against(Measure, PlayerId),
    AsHost(HostOrder),
    Leave,
    Quit,
}

/// It stays over the screen until the player has read it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub(crate) title: &'static str,
    pub(crate) text: String,
}
