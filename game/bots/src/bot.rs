//! One bot: each tick, it decides which of its wishes gets its legs, and which its eyes and hands.

use glam::Vec3;
use redoubt_protocol::{Aim, Buttons, ContentHash, Input, Seat, SeatRole, TICKS_PER_SECOND};
use redoubt_world::space::aim_along;
use redoubt_world::{Ride, Stance, Walker};

use crate::awareness::{Awareness, Foe};
use crate::danger::Danger;
use crate::driver::Driver;
use crate::errands::Errands;
use crate::footwork::{Footwork, Parked};
use crate::grenades::Grenadier;
use crate::gunnery::Gunnery;
use crate::situation::Situation;
use crate::{Gait, Progress, Senses, Skill, Traveller, armoury, gaze};

/// After pressing interact it waits this long for the host's answer, since a second press would undo the first.
const INTERACT_TICKS: u32 = TICKS_PER_SECOND;
/// A gunner with no driver and no target gets out after this long.
const IDLE_GUN_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// After leaving a vehicle, it drives none for this long.
const OFF_THE_WHEEL_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// Ambient light dimmer than this calls for the flashlight.
const DARK: f32 = 0.4;
/// An enemy this near is rushed and struck.
const BRAWL_RANGE: f32 = 2.8;

/// The same seed and senses give the same inputs.
pub struct Bot {
    skill: Skill,
    rng: fastrand::Rng,
    tick: u32,
    mind: Mind,
    /// The map that its mind is about.
    map: Option<ContentHash>,
}

/// All that is forgotten at death.
#[derive(Default)]
struct Mind {
    awareness: Awareness,
    gunnery: Gunnery,
    grenadier: Grenadier,
    danger: Danger,
    errands: Errands,
    traveller: Traveller,
    footwork: Footwork,
    parked: Parked,
    driver: Option<Driver>,
    /// When it was last on foot, being driven or shooting.
    gun_idle_since: u32,
    interact_at: u32,
}

impl Bot {
    pub fn new(skill: Skill, seed: u64) -> Bot {
        let mut rng = fastrand::Rng::with_seed(seed);
        Bot { skill, tick: rng.u32(..1 << 16), rng, mind: Mind::default(), map: None }
    }

    /// Call it once a tick, dead or alive.
    pub fn think(&mut self, senses: &Senses) -> Input {
        let map = senses.level.map().hash;
        if self.map.replace(map) != Some(map) || senses.pawn.is_none() {
            self.mind = Mind::default();
        }
        let Some(pawn) = senses.pawn else { return Input::default() };
        self.tick += 1;
        let (mind, rng) = (&mut self.mind, &mut self.rng);
        let now = &Situation::new(senses, pawn, self.skill.talent(), self.tick);
        let foe = mind.awareness.update(now, rng);
        let mut input = match &pawn.stance {
            Stance::OnFoot(walker) => mind.on_foot(now, walker, foe.as_ref(), rng),
            Stance::Seated(ride) => mind.seated(now, ride, foe.as_ref(), rng),
        };
        input.buttons.interact &= now.tick >= mind.interact_at;
        if input.buttons.interact {
            mind.interact_at = now.tick + INTERACT_TICKS;
        }
        let dark = now.level.map().sky.ambient.0.iter().sum::<f32>() / 3.0 < DARK;
        input.buttons.flashlight = dark && !pawn.light_on && now.every(TICKS_PER_SECOND / 2);
        input
    }
}

impl Mind {
    fn on_foot(
        &mut self,
        now: &Situation,
        walker: &Walker,
        foe: Option<&Foe>,
        rng: &mut fastrand::Rng,
    ) -> Input {
        (self.driver, self.gun_idle_since) = (None, now.tick);
        self.errands.update(now, foe, (&mut self.traveller, walker), rng);
        let mut gait = self.legs(now, walker, foe, rng);
        if let Some(dodge) = self.danger.dodge(now, gait, rng) {
            self.traveller.interrupt();
            gait = dodge;
        }
        let gait = self.parked.go_round(now, gait);

        let mut buttons = Buttons { jump: gait.jump, crouch: gait.crouch, ..Buttons::default() };
        buttons.interact = self.errands.calls_for_interaction(now);
        self.gunnery.tend(now, foe, self.errands.to_give_up(now), &mut buttons);
        let throw = foe.and_then(|it| self.grenadier.act(now, it, &mut buttons, rng));
        let aim = throw.unwrap_or_else(|| self.eyes(now, foe, gait.way, &mut buttons, rng));
        Input { buttons, ..gait.input(aim) }
    }

    fn legs(
        &mut self,
        now: &Situation,
        walker: &Walker,
        foe: Option<&Foe>,
        rng: &mut fastrand::Rng,
    ) -> Gait {
        let Some(foe) = foe.filter(|it| it.in_sight) else { return self.travel(now, walker) };
        let apart = foe.unit.position - now.feet;
        let (towards, distance) = (Gait::along(apart).way, apart.length());
        let brawl = (distance < BRAWL_RANGE || now.is_unarmed()) && foe.unit.seat.is_none();
        let range = now.pawn.arms.weapon().filter(|_| !brawl).map_or(0.0, armoury::best_range);
        let mid_leap = !walker.grounded && self.traveller.needs_care();
        if mid_leap || self.errands.is_pressing(now) && distance > BRAWL_RANGE {
            return self.travel(now, walker);
        }
        let backing_off = now.vitals.shield == 0 && foe.unit.vitals.shield > 0 && !brawl;
        if distance > range * 1.3 + BRAWL_RANGE && !backing_off {
            let gait = self.travel(now, walker);
            // It weaves as it comes, where there is room to.
            let open = walker.grounded
                && !self.traveller.needs_care()
                && now.navigation.has_room(now.level, now.feet, gait.way * 5.0);
            match (gait.way == Vec3::ZERO, open) {
                (false, true) => return self.footwork.strafe(now, gait.way, 1.6, rng),
                (false, false) => return gait,
                (true, _) if self.traveller.progress() == Progress::Underway => return gait,
                (true, _) => {}
            }
        }
        self.traveller.interrupt();
        if !walker.grounded {
            // It made sure of the ground ahead before it jumped, and of no other.
            return Gait {
                way: walker.velocity.with_y(0.0) / Walker::RUN_SPEED,
                ..Gait::default()
            };
        }
        let closing = match distance {
            _ if brawl => 3.0,
            _ if backing_off => -1.5,
            near if near < range * 0.6 => -0.8,
            far if far > range => 0.8,
            _ => 0.0,
        };
        self.footwork.strafe(now, towards, closing, rng)
    }

    fn travel(&mut self, now: &Situation, walker: &Walker) -> Gait {
        let gait = self.traveller.steer(now.navigation, now.level, walker);
        let mesh = &now.navigation.on_foot;
        if self.traveller.progress() == Progress::Underway || mesh.footing(now.feet).is_some() {
            return gait;
        }
        // A blast has put it where no route goes, so it makes for the nearest ground that it knows.
        let ground = [4.0, 16.0].into_iter().find_map(|reach| mesh.locate(now.feet, reach));
        let way = ground.map_or(walker.velocity, |it| it.point - now.feet);
        Gait { jump: now.every(TICKS_PER_SECOND), ..Gait::along(way) }
    }

    /// Looks at the enemy, at what bars the way, or else along `way`.
    fn eyes(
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
        if let Some(id) = self.traveller.barrier() {
            let solid = &now.level.zone().breakables[usize::from(id.0)].solid;
            return self.gunnery.demolish(now, solid.centre(), buttons);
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

    fn seated(
        &mut self,
        now: &Situation,
        ride: &Ride,
        foe: Option<&Foe>,
        rng: &mut fastrand::Rng,
    ) -> Input {
        self.errands.clear();
        self.errands.off_the_wheel_until = now.tick + OFF_THE_WHEEL_TICKS;
        self.traveller.stop();
        let ahead = ride.body.rotation * Vec3::NEG_Z;
        let mut leave = Input { aim: now.pawn.aim, ..Input::default() };
        (leave.buttons.interact, leave.buttons.jump) = (true, true);
        if ride.seat.role == SeatRole::Driver {
            let driver = self.driver.get_or_insert_with(|| Driver::new(now));
            let look = foe.map_or(ahead, |it| it.unit.centre() - now.eye);
            let aim = gaze::turn(now, aim_along(look));
            return driver.drive(now, ride, foe, rng).map_or(leave, |it| Input { aim, ..it });
        }
        let driven = now.scene.rider(Seat { role: SeatRole::Driver, ..ride.seat }).is_some();
        if driven || foe.is_some_and(|it| it.in_sight) {
            self.gun_idle_since = now.tick;
        }
        if now.tick - self.gun_idle_since > IDLE_GUN_TICKS {
            return leave;
        }
        let mut input = Input::default();
        let way = if driven { ahead } else { Vec3::ZERO };
        input.aim = self.eyes(now, foe, way, &mut input.buttons, rng);
        input
    }
}
