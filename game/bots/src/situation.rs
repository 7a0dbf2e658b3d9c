//! What a bot is told in a tick, and what follows from that at once.

use glam::Vec3;
use redoubt_protocol::{PlayerId, Team, UnitId, Vitals};
use redoubt_world::{Level, Pawn, Scene, UnitView};

use crate::skill::Talent;
use crate::{ActorSenses, Navigation, armoury};

/// All that a bot is told in a tick. On a client, the scene is a little old and the pawn predicted.
#[derive(Clone, Copy)]
pub struct Senses<'a> {
    pub player: PlayerId,
    pub team: Option<Team>,
    /// None while it is dead.
    pub pawn: Option<&'a Pawn>,
    pub level: &'a Level,
    pub scene: &'a Scene,
    pub navigation: &'a Navigation,
}

/// Whose senses they are.
#[derive(Clone, Copy)]
enum Own {
    Player(PlayerId),
    Actor(UnitId),
}

/// A living bot's or actor's senses.
pub(crate) struct Situation<'a> {
    own: Own,
    is_coop: bool,
    pub(crate) team: Option<Team>,
    pub(crate) pawn: &'a Pawn,
    pub(crate) level: &'a Level,
    pub(crate) scene: &'a Scene,
    pub(crate) navigation: &'a Navigation,
    pub(crate) talent: &'a Talent,
    /// Each bot's count starts somewhere else, so that their slow work falls in different ticks.
    pub(crate) tick: u32,
    pub(crate) feet: Vec3,
    pub(crate) eye: Vec3,
    pub(crate) vitals: Vitals,
}

impl<'a> Situation<'a> {
    pub(crate) fn of_bot(
        senses: &Senses<'a>,
        pawn: &'a Pawn,
        talent: &'a Talent,
        tick: u32,
        is_coop: bool,
    ) -> Self {
        /// A client may have its pawn before the scene has its unit.
        const FRESH: Vitals = Vitals { health: 100, shield: 100, overshield: 0 };
        let Senses { player, team, level, scene, navigation, .. } = *senses;
        let vitals = scene.unit_of(player).map_or(FRESH, |it| it.vitals);
        let (feet, eye) = (pawn.stance.feet(), pawn.stance.eye());
        let own = Own::Player(player);
        Situation {
            own,
            is_coop,
            team,
            pawn,
            level,
            scene,
            navigation,
            talent,
            tick,
            feet,
            eye,
            vitals,
        }
    }

    /// None until the scene has its unit.
    pub(crate) fn of_actor(
        senses: &ActorSenses<'a>,
        talent: &'a Talent,
        tick: u32,
    ) -> Option<Self> {
        let ActorSenses { unit, pawn, level, scene, navigation } = *senses;
        let view = find(scene, unit)?;
        let (own, team, vitals) = (Own::Actor(unit), view.appearance.team, view.vitals);
        let (feet, eye) = (pawn.stance.feet(), pawn.stance.eye());
        Some(Situation {
            own,
            is_coop: true,
            team,
            pawn,
            level,
            scene,
            navigation,
            talent,
            tick,
            feet,
            eye,
            vitals,
        })
    }

    /// An actor's blows do no harm to its own side.
    pub(crate) fn is_actor(&self) -> bool {
        matches!(self.own, Own::Actor(_))
    }

    pub(crate) fn is_coop(&self) -> bool {
        self.is_coop
    }

    /// A living one.
    pub(crate) fn unit(&self, id: UnitId) -> Option<&'a UnitView> {
        find(self.scene, id)
    }

    pub(crate) fn is_itself(&self, unit: &UnitView) -> bool {
        match self.own {
            Own::Player(player) => unit.appearance.player == Some(player),
            Own::Actor(id) => unit.id == id,
        }
    }

    /// True once in this many ticks.
    pub(crate) fn every(&self, ticks: u32) -> bool {
        self.tick.is_multiple_of(ticks)
    }

    pub(crate) fn is_unarmed(&self) -> bool {
        !self.pawn.arms.inventory.weapons.iter().flatten().any(armoury::has_rounds)
    }

    fn others(&self) -> impl Iterator<Item = &'a UnitView> {
        self.scene.living().filter(|it| !self.is_itself(it))
    }

    pub(crate) fn is_teammate(&self, unit: &UnitView) -> bool {
        self.team.is_some() && unit.appearance.team == self.team
    }

    /// Those in one vehicle cannot harm each other, whatever their sides.
    fn rides_with(&self, unit: &UnitView) -> bool {
        let seats = unit.seat.zip(self.pawn.stance.ride());
        seats.is_some_and(|(theirs, own)| theirs.vehicle == own.seat.vehicle)
    }

    pub(crate) fn is_enemy(&self, unit: &UnitView) -> bool {
        !self.is_teammate(unit) && !self.rides_with(unit)
    }

    pub(crate) fn enemies(&self) -> impl Iterator<Item = &'a UnitView> {
        self.others().filter(|it| self.is_enemy(it))
    }

    /// The teammates whom it could harm.
    pub(crate) fn friends(&self) -> impl Iterator<Item = &'a UnitView> {
        let most = if self.team.is_some() { usize::MAX } else { 0 };
        self.others().take(most).filter(|it| self.is_teammate(it) && !self.rides_with(it))
    }

    /// The nearest of a few enemies taken at random: a stand-in for hearing where the fighting is.
    pub(crate) fn rumour(&self, rng: &mut fastrand::Rng) -> Option<&'a UnitView> {
        let heard =
            self.enemies().map(|it| (it, it.position.distance(self.feet) * (0.2 + rng.f32())));
        heard.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// Whether a blast here would spare it and its teammates.
    pub(crate) fn is_safe_to_blast(&self, centre: Vec3, radius: f32) -> bool {
        self.eye.distance(centre) > radius
            && self.friends().all(|it| it.centre().distance(centre) > radius)
    }
}

/// The host's scene is in the order of the slots, which spares a look at every unit.
fn find(scene: &Scene, id: UnitId) -> Option<&UnitView> {
    let in_order =
        scene.units.binary_search_by_key(&id.slot, |it| it.id.slot).ok().map(|it| &scene.units[it]);
    in_order.filter(|it| it.id == id).or_else(|| scene.unit(id)).filter(|it| it.flags.alive)
}

/// From -1 to 1.
pub(crate) fn either_way(rng: &mut fastrand::Rng) -> f32 {
    rng.f32() * 2.0 - 1.0
}
