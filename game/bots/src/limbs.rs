//! What bots and actors do alike once they have made up their minds: walk, dodge, look, shoot and throw.

use glam::Vec3;
use redoubt_protocol::{Aim, Buttons, Input, TICKS_PER_SECOND};
use redoubt_world::Walker;
use redoubt_world::space::aim_along;

use crate::awareness::Foe;
use crate::danger::Danger;
use crate::footwork::{Footwork, Parked};
use crate::grenades::Grenadier;
use crate::gunnery::Gunnery;
use crate::situation::Situation;
use crate::{Gait, Progress, Traveller, gaze};

/// An enemy this near is rushed and struck.
pub(crate) const BRAWL_RANGE: f32 = 2.8;

#[derive(Clone, Default)]
pub(crate) struct Limbs {
    pub(crate) gunnery: Gunnery,
    pub(crate) grenadier: Grenadier,
    pub(crate) traveller: Traveller,
    pub(crate) footwork: Footwork,
    danger: Danger,
    parked: Parked,
}

impl Limbs {
    /// Along the traveller's route.
    pub(crate) fn travel(&mut self, now: &Situation, walker: &Walker) -> Gait {
        let gait = self.traveller.steer(now.navigation, now.level, walker);
        let mesh = &now.navigation.on_foot;
        if self.traveller.progress() == Progress::Underway || mesh.footing(now.feet).is_some() {
            return gait;
        }
        // A blast has put it where no route goes, so it makes for the nearest ground that it knows.
        let way = mesh.ground_by(now.feet).map_or(walker.velocity, |it| it.point - now.feet);
        Gait { jump: now.every(TICKS_PER_SECOND), ..Gait::along(way) }
    }

    /// Sidesteps about a travelling gait where there is room to. The more `closing`, the straighter.
    pub(crate) fn weave(
        &mut self,
        now: &Situation,
        walker: &Walker,
        gait: Gait,
        closing: f32,
        rng: &mut fastrand::Rng,
    ) -> Gait {
        let open = gait.way != Vec3::ZERO
            && walker.grounded
            && !self.traveller.needs_care()
            && now.navigation.has_room(now.level, now.feet, gait.way * 5.0);
        if open { self.footwork.strafe(now, gait.way, closing, rng) } else { gait }
    }

    /// Leaves the route, and sidesteps about an enemy while closing in by a share of a run.
    pub(crate) fn spar(
        &mut self,
        now: &Situation,
        walker: &Walker,
        foe: &Foe,
        closing: f32,
        rng: &mut fastrand::Rng,
    ) -> Gait {
        self.traveller.interrupt();
        if !walker.grounded {
            // It made sure of the ground ahead before it jumped, and of no other.
            return Gait {
                way: walker.velocity.with_y(0.0) / Walker::RUN_SPEED,
                ..Gait::default()
            };
        }
        self.footwork.strafe(now, Gait::along(foe.unit.position - now.feet).way, closing, rng)
    }

    /// The gait that it wishes, unless a lift, a danger or a parked vehicle calls for another.
    pub(crate) fn take_care(
        &mut self,
        now: &Situation,
        wish: Gait,
        rng: &mut fastrand::Rng,
    ) -> Gait {
        if let Some(gait) = now.navigation.ride(now.level, now.feet) {
            return gait;
        }
        let dodge = self.danger.dodge(now, wish, rng);
        if dodge.is_some() {
            self.traveller.interrupt();
        }
        self.parked.go_round(now, dodge.unwrap_or(wish))
    }

    /// Looks at the enemy, at what bars the way, or else along `way`.
    pub(crate) fn eyes(
        &mut self,
        now: &Situation,
        foe: Option<&Foe>,
        way: Vec3,
        buttons: &mut Buttons,
        rng: &mut fastrand::Rng,
    ) -> Aim {
        if let Some(foe) = foe.filter(|it| it.in_sight) {
            return self.gunnery.engage(now, foe, buttons, rng);
        }
        if let Some(it) = self
            .traveller
            .barrier()
            .and_then(|id| now.level.zone().breakables.get(usize::from(id.0)))
        {
            return self.gunnery.demolish(now, it.solid.centre(), buttons);
        }
        let last_seen =
            foe.map(|it| it.unit.centre() - now.eye).filter(|it| it.length() > BRAWL_RANGE);
        let wanted = match last_seen.unwrap_or(way) {
            // With nowhere to go, it looks about.
            Vec3::ZERO => Aim { yaw: now.pawn.aim.yaw + 0.08, pitch: 0.0 },
            way => aim_along(way),
        };
        gaze::turn(now, wanted)
    }

    /// A mounted gun's input.
    pub(crate) fn man_the_gun(
        &mut self,
        now: &Situation,
        foe: Option<&Foe>,
        way: Vec3,
        rng: &mut fastrand::Rng,
    ) -> Input {
        let mut input = Input::default();
        input.aim = self.eyes(now, foe, way, &mut input.buttons, rng);
        input
    }
}
