//! An enemy or an ally of the campaign. It has a bot's limbs, and orders in place of a bot's errands.

mod company;
mod crew;
mod moves;
mod orders;
mod posts;
mod style;
mod tactics;

use glam::{Quat, Vec3};
use redoubt_protocol::{Buttons, Difficulty, Input, Skin, TICKS_PER_SECOND, UnitId, ZoneId};
use redoubt_world::space::heading;
use redoubt_world::{Level, Pawn, Scene, Stance, Walker};

use self::company::Company;
pub use self::orders::Orders;
use self::style::Style;
use self::tactics::{Brief, Tactics};
use crate::Navigation;
use crate::awareness::{Awareness, Foe};
use crate::driver::Driver;
use crate::limbs::Limbs;
use crate::situation::Situation;

/// It throws nothing until it has fought an enemy for this long.
const FIRST_THROW_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// On watch, it looks this far to each side, in radians, and takes this long over it.
const SWEEP: f32 = 0.6;
const SWEEP_TICKS: f32 = 240.0;

/// All that an actor is told in a tick. The scene is the host's.
#[derive(Clone, Copy)]
pub struct ActorSenses<'a> {
    pub unit: UnitId,
    pub pawn: &'a Pawn,
    pub level: &'a Level,
    pub scene: &'a Scene,
    pub navigation: &'a Navigation,
}

/// The same seed, senses and orders give the same inputs.
#[derive(Clone)]
pub struct Actor {
    style: Style,
    rng: fastrand::Rng,
    /// It counts only the ticks in which it thinks.
    tick: u32,
    /// The zone that its mind is about.
    zone: Option<ZoneId>,
    mind: Mind,
}

#[derive(Clone, Default)]
struct Mind {
    awareness: Awareness,
    company: Company,
    tactics: Tactics,
    limbs: Limbs,
    driver: Option<Driver>,
    /// The way that it faced when it came to a stand.
    watch: Option<Vec3>,
}

impl Actor {
    /// It fights as its skin's figure does, and better with its rank. An enemy is better with the difficulty too.
    pub fn new(skin: Skin, difficulty: Difficulty, seed: u64) -> Actor {
        let mut rng = fastrand::Rng::with_seed(seed);
        Actor {
            style: Style::new(skin, difficulty),
            tick: rng.u32(..1 << 16),
            rng,
            zone: None,
            mind: Mind::default(),
        }
    }

    /// Call it once in each tick that it is awake for. In a seat, it drives or guns by the same orders.
    pub fn think(&mut self, senses: &ActorSenses, orders: Orders) -> Input {
        self.tick += 1;
        let zone = senses.level.zone_id();
        if self.zone.replace(zone) != Some(zone) {
            self.mind = Mind::default();
        }
        let Actor { style, rng, mind, .. } = self;
        let Some(now) = &Situation::of_actor(senses, &style.talent, self.tick) else {
            return Input { aim: senses.pawn.aim, ..Input::default() };
        };
        let foe = if orders.allow_fighting() { mind.awareness.update(now, rng) } else { None };
        mind.company.update(now, foe.as_ref(), orders);
        mind.limbs.gunnery.restraint = mind.company.restraint;
        match &now.pawn.stance {
            Stance::OnFoot(walker) => mind.on_foot(now, walker, (style, orders), foe.as_ref(), rng),
            Stance::Seated(ride) => mind.seated(now, ride, orders, foe.as_ref(), rng),
        }
    }
}

impl Mind {
    fn on_foot(
        &mut self,
        now: &Situation,
        walker: &Walker,
        (style, orders): (&Style, Orders),
        foe: Option<&Foe>,
        rng: &mut fastrand::Rng,
    ) -> Input {
        self.driver = None;
        if orders == Orders::Idle {
            (self.tactics, self.watch) = (Tactics::default(), None);
            self.limbs.traveller.stop();
            return Input { aim: now.pawn.aim, ..Input::default() };
        }
        let is_hurt = self.awareness.was_hurt(now, TICKS_PER_SECOND);
        let brief = &Brief { now, walker, style, orders, foe, company: &self.company, is_hurt };
        let wish = self.tactics.legs(brief, &mut self.limbs, rng);
        let gait = self.limbs.take_care(now, wish, rng);

        let mut buttons = Buttons { jump: gait.jump, crouch: gait.crouch, ..Buttons::default() };
        self.limbs.gunnery.tend(now, foe, None, &mut buttons);
        let known = foe.filter(|it| now.tick > it.engaged_at + FIRST_THROW_TICKS);
        let throw = known.and_then(|it| self.limbs.grenadier.act(now, it, &mut buttons, rng));
        let way = self.outlook(now, orders, wish.way);
        let aim = throw.unwrap_or_else(|| self.limbs.eyes(now, foe, way, &mut buttons, rng));
        Input { buttons, ..gait.input(aim) }
    }

    /// Where it looks with no enemy in mind: where it goes, towards a noise, or to and fro.
    fn outlook(&mut self, now: &Situation, orders: Orders, way: Vec3) -> Vec3 {
        let noise = self.company.lead(now).map(|it| (it - now.feet).with_y(0.0));
        match noise {
            _ if way != Vec3::ZERO => *self.watch.insert(way),
            // It is there, and looks all round.
            Some(way) if way.length() < tactics::SEARCH_RADIUS => Vec3::ZERO,
            Some(way) => *self.watch.insert(way),
            None => {
                let sweep = if orders.allow_fighting() { SWEEP } else { 0.0 };
                let turn = sweep * (now.tick as f32 / SWEEP_TICKS * std::f32::consts::TAU).sin();
                Quat::from_rotation_y(turn) * *self.watch.get_or_insert(heading(now.pawn.aim.yaw))
            }
        }
    }
}
