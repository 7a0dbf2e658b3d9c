//! What the player has of a round beside its scene: their aim, their camera and their news.

mod news;
mod passage;
mod rig;
pub(crate) mod show;
mod standings;
mod tour;

use glam::Vec2;
use redoubt_content::catalog;
use redoubt_netcode::{Client, Game};
use redoubt_protocol::{Aim, ContentHash, CutsceneId, GameMode, Music, PlayerId};
use redoubt_render::{Camera, FirstPerson};
use redoubt_world::space::wrap;
use redoubt_world::{Level, Pawn, Scene, Task};

pub(crate) use self::news::{Line, Mark, Name, News, Passing};
use self::passage::Passage;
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
/// In co-op, the dead look at their own body this long before they watch a teammate.
const MOURNING_SECONDS: f32 = 2.2;
/// So that the press which set a cutscene off does not also skip it.
const UNSKIPPABLE_SECONDS: f32 = 1.0;
/// How much of the way to black, or back, a return to a checkpoint goes in a second.
const VEIL_RATE: f32 = 3.0;

#[derive(Default)]
pub(crate) struct Play {
    pub(crate) aim: Aim,
    pub(crate) news: News,
    /// How long the player has had a body in this game, in seconds.
    played: f32,
    /// How far the magnification is above one.
    zoom: f32,
    rig: Rig,
    passage: Passage,
    /// How many the player has entered in this game.
    rounds: u32,
    /// How long the player has had no body, in seconds.
    out_for: f32,
    watched: Option<PlayerId>,
    cutscene: Option<Viewing>,
    /// How much of the picture the script hides, and how much a passage does.
    fade: f32,
    veil: f32,
    music: Option<Music>,
}

/// The cutscene that is on.
#[derive(Clone, Copy)]
pub(crate) struct Viewing {
    id: CutsceneId,
    camera: Option<Camera>,
    pub(crate) seconds: f32,
    pub(crate) has_asked_to_skip: bool,
}

impl Viewing {
    pub(crate) fn can_be_skipped(self) -> bool {
        self.seconds > UNSKIPPABLE_SECONDS
    }
}

/// What there is to draw of a round.
pub(crate) struct View<'a> {
    pub(crate) level: &'a Level,
    pub(crate) scene: &'a Scene,
    pub(crate) first_person: Option<FirstPerson<'a>>,
    /// It differs for each round. None for the still picture of a passage.
    pub(crate) round: Option<u32>,
}

pub(crate) fn is_coop(game: &Game) -> bool {
    game.settings.as_ref().is_some_and(|it| it.mode == GameMode::Coop)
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

impl Play {
    pub(crate) fn begin_loading(&mut self, map: ContentHash) {
        self.passage.begin(map);
    }

    pub(crate) fn begin_round(&mut self) {
        self.rounds += 1;
        if self.passage().is_some() {
            (self.news.death, self.cutscene) = (None, None);
        } else {
            *self = Play { played: self.played, rounds: self.rounds, ..Play::default() };
        }
    }

    /// As the player spawns or comes out of a teleporter. One who walks into a zone looks on as before.
    pub(crate) fn face(&mut self, yaw: f32) {
        if !self.passage.still().is_some_and(|it| it.goes_on) {
            self.aim = Aim { yaw, pitch: 0.0 };
        }
        self.news.death = None;
    }

    /// How long the player has been on the way to another zone or to a checkpoint, in seconds.
    pub(crate) fn passage(&self) -> Option<f32> {
        self.passage.seconds()
    }

    /// The teammate whom the camera follows.
    pub(crate) fn watched(&self) -> Option<PlayerId> {
        self.watched
    }

    pub(crate) fn cutscene(&self) -> Option<Viewing> {
        self.cutscene
    }

    /// Returns whether the host is to be told.
    pub(crate) fn ask_to_skip(&mut self) -> bool {
        let viewing = self.cutscene.as_mut().filter(|it| it.can_be_skipped());
        viewing.is_some_and(|it| !std::mem::replace(&mut it.has_asked_to_skip, true))
    }

    /// How much of the picture to hide, from 0 to 1.
    pub(crate) fn darkness(&self) -> f32 {
        self.fade.max(self.veil)
    }

    /// It plays on through a passage.
    pub(crate) fn music(&self) -> Option<Music> {
        self.music
    }

    pub(crate) fn has_had_hint(&self) -> bool {
        self.played > HINT_SECONDS
    }

    pub(crate) fn magnification(&self) -> f32 {
        1.0 + self.zoom
    }

    /// A scope slows it, so that the picture moves no faster than without.
    pub(crate) fn turn(&mut self, by: Vec2) {
        if self.shot().is_some() {
            return;
        }
        let by = by / self.magnification();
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
        self.passage.follow(client, seconds);
        let still = self.passage.still();
        let way = if still.is_some_and(|it| !it.goes_on) { 1.0 } else { -1.0 };
        self.veil = (self.veil + way * VEIL_RATE * seconds).clamp(0.0, 1.0);
        if let Some(still) = still {
            return self.rig.pause(Some(self.aim).filter(|_| still.arms.is_some()));
        }
        self.follow_show(client, seconds);

        let arms = own_pawn(client).map(|it| &it.arms);
        let wants_zoom = wants_zoom && self.cutscene.is_none();
        let weapon =
            arms.filter(|it| wants_zoom && it.task == Task::None).and_then(|it| it.weapon());
        let wanted = weapon.map_or(1.0, |it| catalog().weapon(it).zoom);
        self.zoom += (wanted - self.magnification()) * approach(ZOOM_RATE, seconds);
        self.played += if arms.is_some() && self.cutscene.is_none() { seconds } else { 0.0 };
        self.out_for = if arms.is_some() { 0.0 } else { self.out_for + seconds };
        let mourns = self.news.death.is_some() && self.out_for < MOURNING_SECONDS;
        self.watched = client.watched().filter(|_| !mourns);
        if let (Some(me), Some(level), Some(scene)) =
            (own_player(client), client.level(), client.scene())
        {
            match (self.watched.and_then(|it| scene.unit_of(it)), scene.unit_of(me)) {
                (Some(teammate), _) => self.rig.shadow(teammate, (level, scene), seconds),
                (_, Some(unit)) => {
                    self.rig.ride_along(unit, &mut self.aim, (level, scene), seconds)
                }
                (None, None) => self.rig.linger(self.news.death.as_ref(), (level, scene), seconds),
            }
        }
    }

    fn follow_show(&mut self, client: &Client, seconds: f32) {
        let (show, ticks) = (&client.game().show, client.showing().map_or(0.0, |it| it.ticks()));
        self.cutscene = show.cutscene.map(|cutscene| {
            let before = self.cutscene.filter(|it| it.id == cutscene.id);
            Viewing {
                id: cutscene.id,
                camera: cutscene.shot.map(|it| show::camera(it, ticks)),
                seconds: before.map_or(0.0, |it| it.seconds + seconds),
                has_asked_to_skip: before.is_some_and(|it| it.has_asked_to_skip),
            }
        });
        (self.fade, self.music) = (show::darkness(show, ticks), show.music);
    }

    fn shot(&self) -> Option<Camera> {
        self.cutscene?.camera
    }

    /// None until there is someone to look through. `degrees` is the field of view of the settings.
    pub(crate) fn camera(&self, degrees: u16) -> Option<Camera> {
        let half_height = (f32::from(degrees).to_radians() / 2.0).tan() * 9.0 / 16.0;
        let vertical_fov = 2.0 * (half_height / self.magnification()).atan();
        self.shot().or(self.rig.pose().map(|(eye, aim)| Camera { eye, aim, vertical_fov }))
    }

    /// Whether the player looks through a scope, and not along the weapon.
    pub(crate) fn is_scoped(&self) -> bool {
        /// Between the carbine's sights and the weakest scope.
        const SCOPED_FROM: f32 = 1.5;
        self.magnification() > SCOPED_FROM
    }

    /// None outside a round.
    pub(crate) fn view<'a>(&'a self, client: &'a Client) -> Option<View<'a>> {
        let (level, scene, arms, round) = match self.passage.still() {
            Some(still) => (&still.level, &still.scene, still.arms.as_ref(), None),
            None => {
                let pawn = own_pawn(client).filter(|it| it.stance.ride().is_none());
                (client.level()?, client.scene()?, pawn.map(|it| &it.arms), Some(self.rounds))
            }
        };
        // A zoomed weapon is out of sight, as it should be in a cutscene that has no camera of its own.
        let zoomed = self.is_scoped() || self.cutscene.is_some();
        let first_person = own_player(client)
            .zip(arms)
            .filter(|_| self.shot().is_none())
            .map(|(player, arms)| FirstPerson { player, arms, zoomed });
        Some(View { level, scene, first_person, round })
    }
}
