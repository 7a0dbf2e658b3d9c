//! Checks each hit report against what the host itself saw: that the attack was made, with that
//! weapon, from there, that it has a hit left to pay for, and that the target was where it is said.

mod flight;
mod place;
mod verdict;

use std::collections::{BTreeMap, VecDeque};

use glam::Vec3;
use redoubt_content::{Contact, catalog};
use redoubt_protocol::{
    BreakableId, Cause, DeviceId, DeviceState, Effect, HitReport, MissileKind, Moment, PlayerId,
    TICKS_PER_SECOND, Target, Tick,
};
use redoubt_world::space::direction;
use redoubt_world::{Attack, Deed, Hit, Level, World};

use self::flight::Scenery;
pub use self::verdict::{Refusal, Verdict};
use super::history::History;

/// The longest fuse, and then as long as the history lasts.
const ATTACK_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// How far behind the host a shooter may have been looking: a round trip of 600 ms, and the buffers.
const MOST_REWIND: u32 = 24;
/// What rounding on the wire can add to a length, with room to spare.
const ROUNDING: f32 = 0.05;
/// How deep a shot may cut a corner, since its ends were rounded.
const GRAZE: f32 = 0.015;

/// A missile is flown again for each report until one fits, which is dear. After this many that
/// did not, the rest are refused unflown.
const MOST_MISFITS: u8 = 4;

/// An attack that the host ran, and what it has paid for.
struct Paid {
    attack: Attack,
    jostled: bool,
    tick: Tick,
    hits: u16,
    hits_on_breakables: u16,
    stuck_to: Option<Target>,
    misfits: u8,
    /// The flight, centre and moment of its one explosion, and whom each effect has reached.
    explosion: Option<(u16, Vec3, Moment)>,
    reached: Vec<(Target, Effect)>,
}

pub(super) struct Referee {
    /// Each player's, in the order of their steps.
    attacks: BTreeMap<PlayerId, VecDeque<Paid>>,
    scenery: Scenery,
}

fn require(holds: bool, or: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(or) }
}

impl Referee {
    pub(super) fn new(unbroken: Level) -> Referee {
        Referee { attacks: BTreeMap::new(), scenery: Scenery::new(unbroken) }
    }

    pub(super) fn note_attack(
        &mut self,
        player: PlayerId,
        attack: Attack,
        jostled: bool,
        tick: Tick,
    ) {
        let log = self.attacks.entry(player).or_default();
        while log.pop_front_if(|it| tick.since(it.tick) > ATTACK_TICKS).is_some() {}
        log.push_back(Paid {
            attack,
            jostled,
            tick,
            hits: 0,
            hits_on_breakables: 0,
            stuck_to: None,
            misfits: 0,
            explosion: None,
            reached: Vec::new(),
        });
    }

    pub(super) fn note_break(&mut self, id: BreakableId, tick: Tick) {
        self.scenery.note_break(id, tick);
    }

    pub(super) fn note_device(&mut self, id: DeviceId, state: DeviceState, tick: Tick) {
        self.scenery.note_device(id, state, tick);
    }

    pub(super) fn forget(&mut self, player: PlayerId) {
        self.attacks.remove(&player);
    }

    /// Deals the hit, if it is true.
    pub(super) fn judge(
        &mut self,
        report: &HitReport,
        world: &mut World,
        history: &History,
    ) -> Verdict {
        match self.check(report, world, history) {
            Err(refusal) => Verdict::Refused(refusal),
            Ok(hit) => {
                let is_there = match hit.target {
                    Target::Breakable(id) => !world.level().is_broken(id),
                    target => world.scene().centre_of(target).is_some(),
                };
                world.strike(report.shooter, &hit);
                if is_there { Verdict::Dealt } else { Verdict::TooLate }
            }
        }
    }

    fn check(
        &mut self,
        report: &HitReport,
        world: &World,
        history: &History,
    ) -> Result<Hit, Refusal> {
        let eye = Vec3::from(report.eye.point());
        let origin = report.centre.map_or(eye, |it| it.0.into());
        let HitReport { step, flight, cause, target, .. } = *report;
        let mut hit =
            Hit { step, flight, cause, target, eye, origin, point: report.point.0.into() };
        let finite = origin.is_finite() && hit.point.is_finite();
        require(finite && (0.0..=1.0).contains(&report.seen.fraction), Refusal::NotANumber)?;

        let level = &world
            .level()
            .without_devices_moved_since(Tick(report.seen.tick.0.saturating_sub(MOST_REWIND)));
        let log = self.attacks.get_mut(&report.shooter).ok_or(Refusal::NoSuchAttack)?;
        let index =
            log.binary_search_by_key(&step, |it| it.attack.step).or(Err(Refusal::NoSuchAttack))?;
        let paid = &mut log[index];

        let is_direct = report.centre.is_none() && flight == 0;
        match (cause, paid.attack.deed) {
            (Cause::Shot(weapon), Deed::Fired(fired)) if weapon == fired && is_direct => {
                let def = catalog().weapon(weapon);
                let bullets = def.bullets().ok_or(Refusal::WrongWeapon)?;
                paid.spend(target, bullets.count.into())?;
                paid.check_line(&hit, bullets.range, def.spread.to_radians())?;
            }
            (Cause::Melee, Deed::Struck) if is_direct => {
                paid.spend(target, 1)?;
                paid.check_line(&hit, Attack::MELEE_REACH, Attack::MELEE_ARC.acos())?;
            }
            (Cause::Missile(kind, effect), deed) if deed.missile() == Some(kind) => {
                paid.check_missile(&hit, (kind, effect, report.seen), &self.scenery, history)?;
            }
            _ => return Err(Refusal::WrongWeapon),
        }
        let (made, seen) = (paid.tick + flight.into(), report.seen.tick);
        // A client guesses a little ahead when states stop, and may lose steps while a missile flies.
        let latest = made + if flight == 0 { place::GUESS_TICKS } else { MOST_REWIND };
        require(made.since(seen) <= MOST_REWIND && seen <= latest, Refusal::Stale)?;
        require(place::of_shooter_fits(paid, eye, level, history), Refusal::NotFromThere)?;
        require(level.is_clear(origin, hit.point, GRAZE), Refusal::Blocked)?;
        hit.target = place::of_target(report, &hit, level, history).ok_or(Refusal::NotThere)?;
        if let Cause::Missile(_, Effect::Stick) = cause {
            paid.stuck_to = Some(target);
        }
        Ok(hit)
    }
}

impl Paid {
    /// Each bullet may break a pane and then hit one thing, which may be a breakable too.
    fn spend(&mut self, target: Target, bullets: u16) -> Result<(), Refusal> {
        let (spent, most) = match target {
            Target::Breakable(_) => (&mut self.hits_on_breakables, 2 * bullets),
            _ => (&mut self.hits, bullets),
        };
        require(*spent < most, Refusal::TooMany)?;
        *spent += 1;
        Ok(())
    }

    /// The point is within `reach` of the eye, and within `spread` of the aim that the host was sent.
    fn check_line(&self, hit: &Hit, reach: f32, spread: f32) -> Result<(), Refusal> {
        let (line, ahead) = (hit.point - hit.eye, direction(self.attack.aim));
        require(line.length() <= reach + ROUNDING, Refusal::TooFar)?;
        let (along, aside) = (line.dot(ahead), line.reject_from_normalized(ahead).length());
        require(along > -ROUNDING && aside <= along * spread.tan() + ROUNDING, Refusal::OffAim)
    }

    /// One launch pays for one sticking, and for each effect of one explosion on each target.
    fn check_missile(
        &mut self,
        hit: &Hit,
        (kind, effect, seen): (MissileKind, Effect, Moment),
        scenery: &Scenery,
        history: &History,
    ) -> Result<(), Refusal> {
        let def = catalog().missile(kind);
        let (radius, may_be_early) = match effect {
            Effect::Blast => (def.blast.radius, def.contact == Contact::Explode),
            Effect::ShockWave => (def.shock_wave.radius, def.contact == Contact::Explode),
            Effect::Stick if def.contact == Contact::Stick => (0.0, true),
            Effect::Stick => return Err(Refusal::WrongWeapon),
        };
        require(
            hit.flight == def.fuse || (may_be_early && hit.flight < def.fuse),
            Refusal::OffPath,
        )?;
        require(!matches!(hit.target, Target::Breakable(_)), Refusal::NotThere)?;
        require(hit.origin.distance(hit.point) <= radius + ROUNDING, Refusal::TooFar)?;

        let whole = match hit.target {
            Target::Unit { unit, .. } => Target::Unit { unit, head: false },
            other => other,
        };
        let claim = (hit.flight, hit.origin, seen);
        let is_new = !self.reached.contains(&(whole, effect));
        require(is_new && self.explosion.is_none_or(|it| it == claim), Refusal::TooMany)?;
        if effect == Effect::Stick {
            require(self.reached.is_empty(), Refusal::TooMany)?;
        }
        if self.explosion.is_none() {
            require(self.misfits < MOST_MISFITS, Refusal::OffPath)?;
            let fits = match self.stuck_to {
                Some(holder) => {
                    place::of_holder_fits(holder, hit.origin, (self.tick, seen.tick), history)
                }
                None => scenery.allows(kind, hit, self.attack.aim, self.tick),
            };
            self.misfits += u8::from(!fits);
            require(fits, Refusal::OffPath)?;
            self.explosion = (effect != Effect::Stick).then_some(claim);
        }
        self.reached.push((whole, effect));
        Ok(())
    }
}
