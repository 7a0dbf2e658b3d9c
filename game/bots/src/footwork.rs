//! Moving at close quarters: strafing, jumping, keeping the range, and going round parked vehicles.

use glam::Vec3;
use redoubt_world::{Walker, hull_balls};

use crate::Gait;
use crate::situation::Situation;

/// The least and most time between changes of step.
const STEP_TICKS: [u32; 2] = [10, 32];
/// How far ahead it feels for a wall or an edge.
const FEELER: f32 = 1.3;
/// It brakes for an edge this long before it would get there.
const SKID_SECONDS: f32 = 0.1;
/// How long a jump keeps it in the air.
const JUMP_SECONDS: f32 = 0.75;

#[derive(Clone, Default)]
pub(crate) struct Footwork {
    leftwards: bool,
    change_at: u32,
}

impl Footwork {
    /// Sidesteps about the unit vector `towards`, while closing in by a share of a run, or backing off.
    pub(crate) fn strafe(
        &mut self,
        now: &Situation,
        towards: Vec3,
        closing: f32,
        rng: &mut fastrand::Rng,
    ) -> Gait {
        if now.tick >= self.change_at {
            self.change_at = now.tick + rng.u32(STEP_TICKS[0]..STEP_TICKS[1]);
            self.leftwards ^= rng.u8(..4) > 0;
        }
        let side = towards.cross(Vec3::Y) * if self.leftwards { -1.0 } else { 1.0 };
        let has_room = |step: Vec3| now.navigation.has_room(now.level, now.feet, step);
        let velocity = now.pawn.stance.velocity().with_y(0.0);
        if !has_room(velocity * SKID_SECONDS) {
            return Gait::along(-velocity);
        }
        let ahead = towards * closing;
        let ways = [ahead + side, ahead - side, side, -side, ahead].map(Gait::along);
        let Some(choice) = ways.iter().position(|it| has_room(it.way * FEELER)) else {
            return Gait::default();
        };
        self.leftwards ^= choice % 2 == 1;
        let way = ways[choice].way;
        // At the end of a step, when it is going the way that it means to.
        let jump = now.tick + 1 == self.change_at
            && rng.f32() < now.talent.jumpiness
            && has_room(velocity * JUMP_SECONDS + way);
        Gait { way, jump, crouch: false }
    }
}

/// The vehicle that is nearest to a bot on foot. The mesh knows nothing of it.
#[derive(Clone, Default)]
pub(crate) struct Parked {
    /// The centre and radius of each ball of its hull.
    balls: Vec<(Vec3, f32)>,
    centre: Vec3,
    /// Which way round it goes, once it has chosen.
    side: Option<f32>,
}

impl Parked {
    pub(crate) fn go_round(&mut self, now: &Situation, gait: Gait) -> Gait {
        if now.every(10) {
            let near = now.scene.vehicles().map(|it| (it, it.0.body.position.distance(now.feet)));
            self.balls.clear();
            if let Some(((vehicle, kind), _)) =
                near.filter(|it| it.1 < 8.0).min_by(|a, b| a.1.total_cmp(&b.1))
            {
                self.balls.extend(hull_balls(kind, vehicle.body));
                self.centre = vehicle.body.position;
            }
        }
        let (way, pace) = gait.way.normalize_and_length();
        let ahead = now.feet + Vec3::Y + way * 0.5;
        let touched = (self.balls.iter())
            .map(|&(centre, radius)| (centre, centre.distance(ahead) - radius - Walker::RADIUS))
            .filter(|&(centre, gap)| gap < 0.1 && (centre - now.feet).dot(way) > 0.0)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let Some((ball, _)) = touched else {
            self.side = None;
            return gait;
        };
        let round = |centre: Vec3| Gait::along(now.feet - centre).way.cross(Vec3::Y);
        let side = self.side.get_or_insert(round(self.centre).dot(way).signum());
        if !now.navigation.has_room(now.level, now.feet, round(ball) * *side * 0.5) {
            *side = -*side;
        }
        Gait { way: round(ball) * *side * pace, ..gait }
    }
}
