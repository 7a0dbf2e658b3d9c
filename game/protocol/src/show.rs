//! What a level's script puts before the players. Only the host runs scripts.

use netfmt::Wire;

use crate::{BreakableId, DeviceId, MAX_NAME_BYTES, MAX_PLAYERS, PlayerId, Position, Tick};

/// The most bytes of UTF-8 in an objective or a caption.
pub const MAX_TEXT_BYTES: usize = 255;

/// All of it that lasts. It is sent whole, so one who joins late has what the others have.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
pub struct Show {
    pub cutscene: Option<Cutscene>,
    pub fade: Option<Fade>,
    pub objective: Option<Objective>,
    pub caption: Option<Caption>,
    pub music: Option<Music>,
    /// Why the host is about to go back to the checkpoint.
    #[wire(max = MAX_TEXT_BYTES)]
    pub setback: Option<String>,
    /// Those who stand in an exit, and wait for one of the host's players.
    #[wire(max = MAX_PLAYERS)]
    pub waiting_for_host: Vec<PlayerId>,
}

/// The ticks that a change takes.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: Tick,
    #[wire(varint)]
    pub ticks: u16,
}

#[netfmt::agreed]
impl Span {
    /// How far through it a time is, from 0 to 1.
    pub fn share_at(self, ticks: f64) -> f32 {
        let gone = (ticks - f64::from(self.start.0)) as f32;
        if gone >= self.ticks.into() { 1.0 } else { (gone / f32::from(self.ticks)).max(0.0) }
    }
}

/// While one is on, players stand still and nothing harms them.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Cutscene {
    pub id: CutsceneId,
    /// With none, each player keeps their own view.
    pub shot: Option<Shot>,
    /// The part of the level that stays awake, and that the host sends as if a player stood there.
    pub active: Option<Region>,
    /// The machines that have asked to skip it, and how many it takes.
    pub skips: u8,
    pub skips_needed: u8,
}

/// Counts a level's cutscenes, so that a late wish to skip one does not skip the next. It wraps.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CutsceneId(pub u8);

/// One move of the camera.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub from: Viewpoint,
    pub to: Viewpoint,
    pub span: Span,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub eye: Position,
    pub looks_at: Position,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub centre: Position,
    #[wire(varint)]
    pub metres: u16,
}

/// To black, which then stays, or back from it.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fade {
    pub to_black: bool,
    pub span: Span,
}

#[derive(Wire, Clone, Debug, PartialEq)]
pub struct Objective {
    #[wire(max = MAX_TEXT_BYTES)]
    pub text: String,
    pub goal: Option<Goal>,
}

/// What an objective's marker points at, and what a bot does about it.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Reach(Position),
    Use(DeviceId),
    Destroy(BreakableId),
    /// Where one of the enemies that have to be beaten is.
    Fight(Position),
}

/// A line of speech, or with no speaker a title.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    #[wire(max = MAX_NAME_BYTES)]
    pub speaker: Option<String>,
    #[wire(max = MAX_TEXT_BYTES)]
    pub text: String,
    pub span: Span,
}

/// It goes on until it is changed.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Music {
    Calm,
    Tension,
    Battle,
}

/// Something that happens once. One who joins afterwards is not told of it.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// With no place, it is heard alike everywhere.
    Sound {
        sound: Sound,
        at: Option<Position>,
    },
    Checkpoint,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Alarm,
    Radio,
    Objective,
    Rumble,
    Flyover,
    PowerUp,
    PowerDown,
    Victory,
    Failure,
}
