//! One bot: each tick, it decides which of its wishes gets its legs, and which its eyes and hands.

use glam::Vec3;
use redoubt_protocol::{
    Buttons, ContentHash, GameMode, Goal, Input, Seat, SeatRole, Show, TICKS_PER_SECOND, ZoneId,
};
use redoubt_world::space::aim_along;
use redoubt_world::{Ride, Stance, Walker};

use crate::awareness::{Awareness, Foe};
use crate::driver::Driver;
use crate::errands::Errands;
use crate::limbs::{BRAWL_RANGE, Limbs};
use crate::quest::Quest;
use crate::situation::Situation;
use crate::{Gait, Progress, Senses, Skill, armoury, gaze};

/// After pressing interact it waits this long for the host's answer, since a second press would undo the first.
const INTERACT_TICKS: u32 = TICKS_PER_SECOND;
/// A gunner with no driver and no target gets out after this long.
const IDLE_GUN_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// After leaving a vehicle, it drives none for this long.
const OFF_THE_WHEEL_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// Ambient light dimmer than this calls for the flashlight.
const DARK: f32 = 0.4;
/// In co-op, to be moved farther than this in a tick is to be sent back to a checkpoint, or brought to the team.
const UPROOTED: f32 = 5.0;

/// What a bot plays for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Duty {
    /// Kills, even on a campaign level.
    #[default]
    Match,
    /// Co-op, with the goal of the present objective.
    Mission(Option<Goal>),
}

impl Duty {
    /// In a round of this mode that shows this.
    pub fn of(mode: GameMode, show: &Show) -> Duty {
        match mode {
            GameMode::Coop => Duty::Mission(show.objective.as_ref().and_then(|it| it.goal)),
            GameMode::FreeForAll | GameMode::TeamDeathmatch => Duty::Match,
        }
    }
}

/// The same seed and senses give the same inputs.
pub struct Bot {
    skill: Skill,
    rng: fastrand::Rng,
    tick: u32,
    mind: Mind,
    /// The zone that its mind is about, and where it last stood there.
    zone: Option<(ContentHash, ZoneId)>,
    feet: Vec3,
    duty: Duty,
}

/// All that is forgotten at death.
#[derive(Default)]
struct Mind {
    awareness: Awareness,
    limbs: Limbs,
    errands: Errands,
    quest: Quest,
    driver: Option<Driver>,
    /// When it was last on foot, being driven or shooting.
    gun_idle_since: u32,
    interact_at: u32,
}

impl Bot {
    pub fn new(skill: Skill, seed: u64) -> Bot {
        let mut rng = fastrand::Rng::with_seed(seed);
        Bot {
            skill,
            tick: rng.u32(..1 << 16),
            rng,
            mind: Mind::default(),
            zone: None,
            feet: Vec3::ZERO,
            duty: Duty::Match,
        }
    }

    pub fn set_duty(&mut self, duty: Duty) {
        self.duty = duty;
    }

    /// Call it once a tick, dead or alive.
    pub fn think(&mut self, senses: &Senses) -> Input {
        let (map, feet) =
            (senses.level.map(), senses.pawn.map_or(self.feet, |it| it.stance.feet()));
        let (zone, is_coop) = ((map.hash, senses.level.zone_id()), self.duty != Duty::Match);
        let is_uprooted =
            std::mem::replace(&mut self.feet, feet).distance(feet) > UPROOTED && is_coop;
        if self.zone.replace(zone) != Some(zone) || senses.pawn.is_none() || is_uprooted {
            self.mind = Mind { gun_idle_since: self.tick, ..Mind::default() };
        }
        let Some(pawn) = senses.pawn else { return Input::default() };
        self.tick += 1;
        let (mind, rng) = (&mut self.mind, &mut self.rng);
        mind.quest.goal = if let Duty::Mission(goal) = self.duty { goal } else { None };
        let now = &Situation::of_bot(senses, pawn, self.skill.talent(), self.tick, is_coop);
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
        self.set_course(now, walker, foe, rng);
        let wish = self.legs(now, walker, foe, rng);
        let gait = self.limbs.take_care(now, wish, rng);

        let crouch = gait.crouch || self.errands.is_in_hiding(now);
        let mut buttons = Buttons { jump: gait.jump, crouch, ..Buttons::default() };
        buttons.interact =
            self.errands.calls_for_interaction(now) || self.quest.calls_for_interaction(now);
        let limbs = &mut self.limbs;
        limbs.gunnery.tend(now, foe, self.errands.to_give_up(now), &mut buttons);
        let aim = match self.quest.target(now, foe) {
            Some(point) => {
                let aim = limbs.gunnery.demolish(now, point, &mut buttons);
                self.quest.note_attack(buttons.fire || buttons.melee);
                aim
            }
            None => {
                let throw = foe.and_then(|it| limbs.grenadier.act(now, it, &mut buttons, rng));
                throw.unwrap_or_else(|| limbs.eyes(now, foe, gait.way, &mut buttons, rng))
            }
        };
        Input { buttons, ..gait.input(aim) }
    }

    /// Gives the traveller to an errand, or else to the mission.
    fn set_course(
        &mut self,
        now: &Situation,
        walker: &Walker,
        foe: Option<&Foe>,
        rng: &mut fastrand::Rng,
    ) {
        let traveller = &mut self.limbs.traveller;
        // It leaves neither an exit nor the queue for a lift for a new errand.
        let stays = now.is_coop()
            && !self.errands.is_under_way()
            && (self.quest.is_posted(now) || traveller.is_held_up());
        if !stays && self.errands.update(now, foe, (traveller, walker), rng) {
            self.quest.interrupt();
        } else if now.is_coop() {
            self.quest.pursue(now, foe, (traveller, walker), rng);
        } else {
            traveller.stop();
        }
    }

    fn legs(
        &mut self,
        now: &Situation,
        walker: &Walker,
        foe: Option<&Foe>,
        rng: &mut fastrand::Rng,
    ) -> Gait {
        let limbs = &mut self.limbs;
        let Some(foe) = foe.filter(|it| it.in_sight) else { return limbs.travel(now, walker) };
        let distance = foe.unit.position.distance(now.feet);
        let brawl = (distance < BRAWL_RANGE || now.is_unarmed()) && foe.unit.seat.is_none();
        let range = now.pawn.arms.weapon().filter(|_| !brawl).map_or(0.0, armoury::best_range);
        let mid_leap = !walker.grounded && limbs.traveller.needs_care();
        let is_pressed = self.quest.presses_on(now) || self.errands.is_pressing(now);
        if mid_leap || is_pressed && distance > BRAWL_RANGE {
            return limbs.travel(now, walker);
        }
        let backing_off =
            now.vitals.shield == 0 && (foe.unit.vitals.shield > 0 || now.is_coop()) && !brawl;
        if distance > range * 1.3 + BRAWL_RANGE && !backing_off {
            let gait = limbs.travel(now, walker);
            if gait.way != Vec3::ZERO || limbs.traveller.progress() == Progress::Underway {
                return limbs.weave(now, walker, gait, 1.6, rng);
            }
        }
        let closing = match distance {
            _ if brawl => 3.0,
            _ if backing_off => -1.5,
            near if near < range * 0.6 => -0.8,
            far if far > range => 0.8,
            _ => 0.0,
        };
        limbs.spar(now, walker, foe, closing, rng)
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
        self.limbs.traveller.stop();
        let ahead = ride.body.rotation * Vec3::NEG_Z;
        let mut leave = Input { aim: now.pawn.aim, ..Input::default() };
        (leave.buttons.interact, leave.buttons.jump) = (true, true);
        // A mission is done on foot.
        if ride.seat.role == SeatRole::Driver && now.is_coop() {
            return leave;
        }
        if ride.seat.role == SeatRole::Driver {
            let driver = self.driver.get_or_insert_with(|| Driver::new(now));
            let look = foe.map_or(ahead, |it| it.unit.centre() - now.eye);
            let aim = gaze::turn(now, aim_along(look));
            return driver.drive(now, ride, foe, rng).map_or(leave, |it| Input { aim, ..it });
        }
        let driven = now.scene.rider(Seat { role: SeatRole::Driver, ..ride.seat }).is_some();
        let is_parked = now.is_coop() && ride.body.velocity.length() < 1.0;
        if driven && !is_parked || foe.is_some_and(|it| it.in_sight) {
            self.gun_idle_since = now.tick;
        }
        if now.tick - self.gun_idle_since > IDLE_GUN_TICKS {
            return leave;
        }
        self.limbs.man_the_gun(now, foe, if driven { ahead } else { Vec3::ZERO }, rng)
    }
}
