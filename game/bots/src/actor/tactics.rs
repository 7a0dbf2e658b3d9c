//! Where an actor on foot goes: it makes a plan for a few seconds, and then another.

use glam::Vec3;
use redoubt_protocol::TICKS_PER_SECOND;
use redoubt_world::{Task, Walker};

use super::company::Company;
use super::orders::{Leash, Orders};
use super::style::{Manner, Style};
use super::{moves, posts};
use crate::awareness::Foe;
use crate::limbs::{BRAWL_RANGE, Limbs};
use crate::situation::Situation;
use crate::{Gait, Progress, cover};

/// Between looks at whether its plan still holds. Each actor's fall in other ticks.
const REVIEW_TICKS: u32 = 7;
/// It looks for somebody this far about where they were.
pub(super) const SEARCH_RADIUS: f32 = 7.0;
/// It may be shoved or stray this far out of its circle.
pub(super) const SLACK: f32 = 1.5;
/// This near, it has got to where it had to advance, and guards this far about it.
const ARRIVED: f32 = 2.0;
const HELD_GROUND: f32 = 10.0;
/// On an advance it stops to fight for this long, and then goes on for this long.
const FIGHT_TICKS: u32 = 5 * TICKS_PER_SECOND;
const PUSH_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A follower keeps this near, or this near in a fight.
const AT_HEEL: f32 = 7.0;
const IN_SUPPORT: f32 = 15.0;
/// Out of cover, it fights for this long before it hides again.
const BRAVE_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// A marksman moves when an enemy is within this share of the range that it likes.
const TOO_NEAR: f32 = 0.55;

/// All that a decision goes by.
pub(super) struct Brief<'a> {
    pub(super) now: &'a Situation<'a>,
    pub(super) walker: &'a Walker,
    pub(super) style: &'a Style,
    pub(super) orders: Orders,
    pub(super) foe: Option<&'a Foe>,
    pub(super) company: &'a Company,
    pub(super) is_hurt: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Plan {
    #[default]
    Stand,
    /// Where its orders send it.
    Go(Vec3),
    /// To shoot from.
    Post(Vec3),
    Hide(Vec3),
    /// At the enemy.
    Close,
    Search(Vec3),
}

/// What a plan was made for. When that changes, so does the plan.
#[derive(Clone, Copy, Default, PartialEq)]
enum Mood {
    #[default]
    Calm,
    /// Its orders take it elsewhere, whatever it meets.
    Bound,
    Wary,
    Fighting,
}

#[derive(Clone, Default)]
pub(super) struct Tactics {
    orders: Option<Orders>,
    mood: Mood,
    plan: Plan,
    until: u32,
    /// It has got to where it had to advance.
    has_arrived: bool,
    /// The ticks that it has had an enemy on its advance.
    fought: u32,
    hides_after: u32,
}

fn seconds(least: f32, most: f32, rng: &mut fastrand::Rng) -> u32 {
    ((least + (most - least) * rng.f32()) * TICKS_PER_SECOND as f32) as u32
}

impl Tactics {
    pub(super) fn legs(
        &mut self,
        brief: &Brief,
        limbs: &mut Limbs,
        rng: &mut fastrand::Rng,
    ) -> Gait {
        let Brief { now, walker, orders, .. } = *brief;
        if self.orders.replace(orders) != Some(orders) {
            (self.until, self.has_arrived) = (0, false);
        }
        self.fought += u32::from(brief.foe.is_some());
        if let Orders::Advance(place) = orders {
            self.has_arrived |= place.distance(now.feet) < ARRIVED;
        }
        if now.every(REVIEW_TICKS) && walker.grounded {
            self.review(brief, limbs, rng);
        }
        let gait = moves::carry_out(self.plan, brief, limbs, rng);
        // A leap takes a run.
        if limbs.traveller.needs_care() || !walker.grounded {
            gait
        } else {
            gait.slowed(brief.style.pace)
        }
    }

    fn leash(&self, brief: &Brief) -> Leash {
        match brief.orders {
            Orders::Guard { at, radius } => Leash { centre: at, radius },
            Orders::Advance(centre) if self.has_arrived => Leash { centre, radius: HELD_GROUND },
            Orders::Follow(id) => {
                let radius = if brief.foe.is_some() { IN_SUPPORT } else { AT_HEEL };
                brief.now.unit(id).map_or(Leash::NONE, |it| Leash { centre: it.position, radius })
            }
            _ => Leash::NONE,
        }
    }

    fn mood(&self, brief: &Brief, leash: Leash) -> Mood {
        let pushes = brief.foe.is_none_or(|it| !it.in_sight) && !matches!(self.plan, Plan::Hide(_))
            || self.fought % (FIGHT_TICKS + PUSH_TICKS) >= FIGHT_TICKS;
        // Once it is on its way back, it goes right in.
        let slack = if self.mood == Mood::Bound { -leash.radius.min(AT_HEEL) / 3.0 } else { SLACK };
        match brief.orders {
            Orders::Walk(_) => Mood::Bound,
            Orders::Advance(_) if !self.has_arrived && pushes => Mood::Bound,
            _ if !leash.widened(slack).holds(brief.now.feet) => Mood::Bound,
            _ if brief.foe.is_some() => Mood::Fighting,
            Orders::Follow(_) => Mood::Calm,
            _ if brief.company.lead(brief.now).is_some() => Mood::Wary,
            _ => Mood::Calm,
        }
    }

    fn review(&mut self, brief: &Brief, limbs: &mut Limbs, rng: &mut fastrand::Rng) {
        let (now, leash) = (brief.now, self.leash(brief));
        let mood = self.mood(brief, leash);
        let is_new = std::mem::replace(&mut self.mood, mood) != mood || now.tick >= self.until;
        let is_underway = limbs.traveller.progress() == Progress::Underway;
        let next = match (mood, brief.foe) {
            (Mood::Fighting, Some(foe)) => self.fight(brief, foe, leash, is_new, rng),
            (Mood::Bound, _) => self.obey(brief, leash, (is_new, is_underway), rng),
            (Mood::Wary, _) if is_new => Some(self.search(brief, leash, is_underway, rng)),
            (_, _) if is_new => {
                let quarry = (brief.orders == Orders::Hunt).then(|| now.rumour(rng)).flatten();
                Some((
                    quarry.map_or(Plan::Stand, |it| Plan::Go(it.position)),
                    seconds(2.0, 4.0, rng),
                ))
            }
            _ => None,
        };
        let Some((plan, ticks)) = next else { return };
        (self.plan, self.until) = (plan, now.tick + ticks);
        match plan {
            Plan::Stand => limbs.traveller.stop(),
            Plan::Close => {}
            Plan::Go(place) | Plan::Post(place) | Plan::Hide(place) | Plan::Search(place) => {
                limbs.traveller.approach(brief.walker, place);
            }
        }
    }

    fn obey(
        &self,
        brief: &Brief,
        leash: Leash,
        (is_new, is_underway): (bool, bool),
        rng: &mut fastrand::Rng,
    ) -> Option<(Plan, u32)> {
        let ticks = seconds(1.0, 2.0, rng);
        let place = match (brief.orders, self.plan) {
            // A crowd cannot all stand on one spot.
            (Orders::Walk(place), _)
                if !is_underway && place.distance(brief.now.feet) < ARRIVED / 2.0 =>
            {
                return Some((Plan::Stand, ticks));
            }
            (Orders::Walk(place), _) => place,
            (Orders::Advance(place), _) if !self.has_arrived => place,
            (_, Plan::Go(place)) if is_underway && leash.holds(place) => return None,
            (Orders::Follow(_), _) if is_underway => {
                return Some((
                    Plan::Go(posts::about(brief, leash.centre, AT_HEEL / 2.0, rng)),
                    ticks,
                ));
            }
            _ if is_new => posts::about(brief, leash.centre, leash.radius * 0.6, rng),
            _ => return None,
        };
        is_new.then_some((Plan::Go(place), ticks))
    }

    /// It goes to where somebody was, and then to places about there.
    fn search(
        &self,
        brief: &Brief,
        leash: Leash,
        is_underway: bool,
        rng: &mut fastrand::Rng,
    ) -> (Plan, u32) {
        let now = brief.now;
        let lead = brief
            .company
            .lead(now)
            .filter(|_| brief.style.manner != Manner::Snipe || brief.orders == Orders::Hunt);
        let place = lead.and_then(|lead| match self.plan {
            Plan::Search(place) if is_underway && place.distance(lead) < SEARCH_RADIUS => {
                Some(place)
            }
            _ if !leash.holds(lead) => posts::towards(brief, lead, leash, rng),
            _ => {
                let reach =
                    if lead.distance(now.feet) < SEARCH_RADIUS { SEARCH_RADIUS } else { ARRIVED };
                Some(posts::about(brief, lead, reach, rng)).filter(|&it| leash.holds(it))
            }
        });
        (place.map_or(Plan::Stand, Plan::Search), seconds(2.0, 3.5, rng))
    }

    fn fight(
        &mut self,
        brief: &Brief,
        foe: &Foe,
        leash: Leash,
        is_new: bool,
        rng: &mut fastrand::Rng,
    ) -> Option<(Plan, u32)> {
        let Brief { now, style, .. } = *brief;
        let distance = foe.unit.position.distance(now.feet);
        if matches!(style.manner, Manner::Rush | Manner::March)
            && leash.widened(SLACK).holds(foe.unit.position)
        {
            return (is_new || self.plan != Plan::Close)
                .then(|| (Plan::Close, seconds(1.0, 2.0, rng)));
        }
        let wants_cover = (brief.is_hurt || now.pawn.arms.task == Task::Reloading)
            && style.manner != Manner::March
            && distance > 2.0 * BRAWL_RANGE
            && now.tick >= self.hides_after;
        let suits = |it| leash.holds(it) && brief.company.room_at(it) > 1.0;
        if let Some(place) = wants_cover.then(|| cover::nearby(now, foe, suits, rng)).flatten() {
            let ticks = seconds(1.5, 2.5, rng)
                + (place.distance(now.feet) / (Walker::RUN_SPEED * style.pace)
                    * TICKS_PER_SECOND as f32) as u32;
            self.hides_after = now.tick + ticks + BRAVE_TICKS;
            return Some((Plan::Hide(place), ticks));
        }
        if !is_new && self.plan != Plan::Close {
            return None;
        }
        if style.manner == Manner::Snipe && foe.in_sight && distance > style.range * TOO_NEAR {
            return Some((Plan::Stand, seconds(0.5, 1.0, rng)));
        }
        Some(match posts::for_firing(brief, foe, leash, rng) {
            // With nothing to be seen from here, it has to go and look.
            Some(place) if !foe.in_sight && place == now.feet => {
                self.search(brief, leash, false, rng)
            }
            Some(place) if style.manner == Manner::Snipe => {
                (Plan::Post(place), seconds(1.5, 2.0, rng))
            }
            Some(place) => (Plan::Post(place), seconds(2.5, 4.5, rng)),
            None => self.search(brief, leash, false, rng),
        })
    }
}
