//! What the player has of a round beside its scene: their aim, their camera and their news.

mod news;
mod rig;
mod standings;
mod tour;

use glam::Vec2;
use redoubt_content::catalog;
use redoubt_netcode::Client;
use redoubt_protocol::{Aim, PlayerId};
use redoubt_render::{Camera, FirstPerson};
use redoubt_world::space::wrap;
use redoubt_world::{Pawn, Task};

pub(crate) use self::news::{Line, Mark, Name, News, Passing};
use self::rig::Rig;
#[cfg(test)]
pub(crate) use self::standings::tests::game_of;
pub(crate) use self::standings::{Standing, standings, verdict};
pub(crate) use self::tour::Tour;

/// Just short of straight up, where turning would only spin the picture.
const STEEPEST_PITCH: f32 = 1.55;
/// How fast the magnification closes on what is wanted, each second.
const ZOOM_RATE: f32 = 22.0;
/// Long enough to read the controls hint while being shot at.
const HINT_SECONDS: f32 = 25.0;

pub(crate) struct Play {
    pub(crate) aim: Aim,
    pub(crate) news: News,
    /// How long the player has had a body in this game, in seconds.
    played: f32,
    magnification: f32,
    rig: Rig,
}

/// The machine's one player.
pub(crate) fn own_player(client: &Client) -> Option<PlayerId> {
    client.game().own.first().copied()
}

pub(crate) fn own_pawn(client: &Client) -> Option<&Pawn> {
    client.pawn(own_player(client)?)
}

/// The share of the way that something covers in `seconds`, if it closes in at `rate`.
fn approach(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}

impl Default for Play {
    fn default() -> Play {
        let (aim, news, rig) = Default::default();
        Play { aim, news, played: 0.0, magnification: 1.0, rig }
    }
}

impl Play {
    pub(crate) fn begin_round(&mut self) {
        *self = Play { played: self.played, ..Play::default() };
    }

    pub(crate) fn has_had_hint(&self) -> bool {
        self.played > HINT_SECONDS
    }

    pub(crate) fn magnification(&self) -> f32 {
        self.magnification
    }

    /// A scope slows it, so that the picture moves no faster than without.
    pub(crate) fn turn(&mut self, by: Vec2) {
        let by = by / self.magnification;
        let pitch = (self.aim.pitch + by.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        self.aim = Aim { yaw: wrap(self.aim.yaw + by.x), pitch };
    }

    /// Where the player's own eyes must point to hit what is under the crosshair.
    pub(crate) fn aim_for(&self, sight: &redoubt_netcode::Sight) -> Aim {
        sight.pawn.map_or(self.aim, |pawn| rig::true_aim(self.aim, pawn, sight.level, sight.scene))
    }

    /// For each frame, once the client has advanced.
    pub(crate) fn follow(&mut self, client: &Client, wants_zoom: bool, seconds: f32) {
        self.news.age(seconds);
        let arms = own_pawn(client).map(|it| &it.arms);
        let weapon =
            arms.filter(|it| wants_zoom && it.task == Task::None).and_then(|it| it.weapon());
        let wanted = weapon.map_or(1.0, |it| catalog().weapon(it).zoom);
        self.magnification += (wanted - self.magnification) * approach(ZOOM_RATE, seconds);
        if arms.is_some() {
            self.played += seconds;
        }
        if let (Some(me), Some(level), Some(scene)) =
            (own_player(client), client.level(), client.scene())
        {
            match scene.unit_of(me) {
                Some(unit) => self.rig.ride_along(unit, &mut self.aim, (level, scene), seconds),
                None => self.rig.linger(self.news.death.as_ref(), (level, scene), seconds),
            }
        }
    }

    /// None until the player has first spawned. `degrees` is the field of view of the settings.
    pub(crate) fn camera(&self, degrees: u16) -> Option<Camera> {
        let (eye, aim) = self.rig.pose()?;
        let half_height = (f32::from(degrees).to_radians() / 2.0).tan() * 9.0 / 16.0;
        Some(Camera { eye, aim, vertical_fov: 2.0 * (half_height / self.magnification).atan() })
    }

    /// Whether the player looks through a scope, and not along the weapon.
    pub(crate) fn is_scoped(&self) -> bool {
        /// Between the carbine's sights and the weakest scope.
        const SCOPED_FROM: f32 = 1.5;
        self.magnification > SCOPED_FROM
    }

    pub(crate) fn first_person<'a>(&self, client: &'a Client) -> Option<FirstPerson<'a>> {
        let pawn = own_pawn(client).filter(|it| it.stance.ride().is_none())?;
        Some(FirstPerson {
            player: own_player(client)?,
            arms: &pawn.arms,
            zoomed: self.is_scoped(),
        })
    }
}
