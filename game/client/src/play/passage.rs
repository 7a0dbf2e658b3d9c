//! The way from one zone to the next, or back to a checkpoint. Each is a new round to the netcode.
//! The last picture stays up meanwhile, so that the player has one unbroken game.

use redoubt_netcode::{Client, Phase};
use redoubt_protocol::ContentHash;
use redoubt_world::{Arms, Level, Scene};

use super::{is_coop, own_pawn};

/// One who has not spawned this many seconds after their teammates will be a while.
const SPAWN_PATIENCE: f32 = 1.0;

/// The last frame of a round of co-op.
pub(super) struct Still {
    pub(super) level: Level,
    pub(super) scene: Scene,
    /// If the player was on foot.
    pub(super) arms: Option<Arms>,
    /// The player was alive, and nothing had gone wrong.
    pub(super) goes_on: bool,
}

#[derive(Default)]
pub(super) struct Passage {
    last: Option<Still>,
    /// Since it began, if one is under way.
    seconds: Option<f32>,
    left_behind: f32,
}

impl Passage {
    pub(super) fn seconds(&self) -> Option<f32> {
        self.seconds
    }

    /// While one is under way.
    pub(super) fn still(&self) -> Option<&Still> {
        self.seconds.and(self.last.as_ref())
    }

    /// As a round on this map starts to load. It is a passage if it follows one on the same.
    pub(super) fn begin(&mut self, map: ContentHash) {
        self.last.take_if(|it| it.level.map().hash != map);
        (self.seconds, self.left_behind) = (self.last.as_ref().map(|_| 0.0), 0.0);
    }

    /// For each frame.
    pub(super) fn follow(&mut self, client: &Client, seconds: f32) {
        let (game, pawn) = (client.game(), own_pawn(client));
        if !is_coop(game) || !matches!(game.phase, Phase::Loading | Phase::Playing) {
            *self = Passage::default();
            return;
        }
        self.left_behind += if client.watched().is_some() { seconds } else { 0.0 };
        let has_view = pawn.is_some()
            || game.show.cutscene.is_some()
            || game.show.setback.is_some()
            || self.left_behind > SPAWN_PATIENCE;
        self.seconds = self.seconds.filter(|_| !has_view).map(|it| it + seconds);
        if let (None, Some(level), Some(scene)) = (self.seconds, client.level(), client.scene()) {
            self.last = Some(Still {
                level: level.clone(),
                scene: scene.clone(),
                arms: pawn.filter(|it| it.stance.ride().is_none()).map(|it| it.arms),
                goes_on: pawn.is_some() && game.show.setback.is_none(),
            });
        }
    }
}
