//! What a client knows of the game outside the world: the settings, the roster and the scores.

use std::collections::BTreeMap;

use redoubt_protocol::{
    GameSettings, Outcome, Player, PlayerId, Score, Show, Tally, Team, VoiceSettings,
};

/// Every name in it is safe to show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    pub host_name: String,
    /// This machine's players, in the order of their profiles.
    pub own: Vec<PlayerId>,
    pub phase: Phase,
    /// Of the round that is being played or is up next.
    pub settings: Option<GameSettings>,
    pub players: BTreeMap<PlayerId, Player>,
    /// In the lobby, those of the round before.
    pub scores: BTreeMap<PlayerId, Score>,
    /// Of red and blue.
    pub team_points: Option<[i32; 2]>,
    /// What the level's script shows, in co-op. Its times go by [`crate::Client::showing`].
    pub show: Show,
    /// The vote that is open.
    pub vote: Option<Tally>,
    /// None until the host has said, and for good if its build has no voice.
    pub voice: Option<VoiceSettings>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Joining,
    Lobby {
        starts_in_seconds: Option<u8>,
    },
    /// Loading the map, or waiting to be let in.
    Loading,
    Playing,
    /// The final scores are up.
    Ended(Outcome),
    Parted,
}

impl Game {
    pub fn team_of(&self, player: PlayerId) -> Option<Team> {
        self.players.get(&player)?.team
    }
}
