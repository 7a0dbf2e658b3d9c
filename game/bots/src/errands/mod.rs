//! Where a bot on foot is going and why: for an item, a seat, a teleporter, an enemy, or to hide.

mod choice;

use std::collections::VecDeque;

use glam::Vec3;
use redoubt_protocol::{Item, ObjectId, Seat, TICKS_PER_SECOND, WeaponKind};

use redoubt_world::{Interaction, Walker};

use crate::awareness::Foe;

use crate::situation::Situation;
use crate::{Progress, Traveller, armoury};

/// Between looks for something better to do.
const REVIEW_TICKS: u32 = 17;
/// No errand is worth longer.
const LONGEST_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// It waits this long at an item or a seat. On a client, either comes a round trip late.
const LINGER_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// It keeps off the last few things that it could not get.
const MOST_SHUNNED: usize = 6;
/// With an enemy in sight, it goes on only for what is this near.
const WORTH_THE_RISK: f32 = 12.0;
const OFF_PADS_TICKS: u32 = 10 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    Fetch(ObjectId, Item),
    Board(Seat),
    Teleport,
    Roam,
    Chase,
    Hide,
}

#[derive(Clone, Copy, Debug)]
struct Errand {
    purpose: Purpose,
    place: Vec3,
    until: u32,
    /// The most that its object has tempted: the walk that it is worth, over the walk to it.
    pull: f32,
}

#[derive(Default)]
pub(crate) struct Errands {
    errand: Option<Errand>,
    shunned: VecDeque<ObjectId>,
    /// It takes no driver's seat before this.
    pub(crate) off_the_wheel_until: u32,
    /// It swaps nothing before this, lest it take back what it has dropped.
    keeps_weapons_until: u32,
    /// It takes no teleporter for its own sake before this, or it would bounce between two pads.
    off_pads_until: u32,
}

impl Purpose {
    fn object(self) -> Option<ObjectId> {
        match self {
            Purpose::Fetch(id, _) | Purpose::Board(Seat { vehicle: id, .. }) => Some(id),
            _ => None,
        }
    }
}

impl Errands {
    /// Keeps the errand up to date, and the traveller on it. Returns whether it has one.
    pub(crate) fn update(
        &mut self,
        now: &Situation,
        foe: Option<&Foe>,
        (traveller, walker): (&mut Traveller, &Walker),
        rng: &mut fastrand::Rng,
    ) -> bool {
        self.errand = self.errand.and_then(|it| self.carry_on(now, it, traveller.progress()));
        let before = self.errand.map(|it| it.purpose);
        let due = now.every(REVIEW_TICKS) || (before.is_none() && !now.is_coop() && now.every(3));
        if due && before != Some(Purpose::Hide) {
            self.errand = self.choose(now, foe, rng).or(self.errand);
        }
        let Some(errand) = self.errand else { return false };
        if errand.purpose == Purpose::Teleport {
            self.off_pads_until = now.tick + OFF_PADS_TICKS;
        }
        let there =
            traveller.progress() == Progress::Arrived && errand.place.distance(now.feet) < 1.5;
        if before != Some(errand.purpose) || !there {
            traveller.head_for(walker, errand.place);
        }
        true
    }

    pub(crate) fn is_under_way(&self) -> bool {
        self.errand.is_some()
    }

    /// Whether it has got to its cover in co-op, which may be low.
    pub(crate) fn is_in_hiding(&self, now: &Situation) -> bool {
        now.is_coop()
            && self.errand.is_some_and(|it| it.purpose == Purpose::Hide)
            && !self.is_pressing(now)
    }

    pub(crate) fn clear(&mut self) {
        self.errand = None;
    }

    /// Whether it goes on with the errand while it shoots.
    pub(crate) fn is_pressing(&self, now: &Situation) -> bool {
        self.errand.is_some_and(|it| match it.purpose {
            Purpose::Fetch(_, Item::Grenade(_)) => {
                it.place.distance(now.feet) < WORTH_THE_RISK / 2.0
            }
            Purpose::Fetch(..) if now.is_unarmed() => true,
            Purpose::Fetch(..) | Purpose::Board(_) | Purpose::Teleport => {
                it.place.distance(now.feet) < WORTH_THE_RISK
            }
            Purpose::Hide => it.place.distance(now.feet) > 0.5,
            Purpose::Roam | Purpose::Chase => false,
        })
    }

    /// The weapon to have in hand, because it is about to be swapped.
    pub(crate) fn to_give_up(&self, now: &Situation) -> Option<WeaponKind> {
        let Errand { purpose: Purpose::Fetch(_, Item::Weapon(kind)), place, .. } = self.errand?
        else {
            return None;
        };
        let arms = &now.pawn.arms;
        let swaps = arms.carried(kind).is_none() && !arms.inventory.weapons.contains(&None);
        (swaps && place.distance(now.feet) < 4.0)
            .then(|| armoury::least_missed(arms))?
            .map(|it| it.0)
    }

    /// Whether the interact button would now do what it came for.
    pub(crate) fn calls_for_interaction(&mut self, now: &Situation) -> bool {
        let Some(errand) = self.errand.filter(|it| it.place.distance(now.feet) < 4.0) else {
            return false;
        };
        let offer = || Interaction::find(now.pawn, now.team, now.level, now.scene);
        match errand.purpose {
            Purpose::Board(seat) => {
                matches!(offer(), Some(Interaction::Board(it, _)) if it == seat)
            }
            Purpose::Fetch(_, Item::Weapon(kind)) => {
                let swaps =
                    self.to_give_up(now).is_some_and(|it| Some(it) == now.pawn.arms.weapon())
                        && matches!(offer(), Some(Interaction::Swap(_, it)) if it == kind);
                if swaps {
                    self.keeps_weapons_until = now.tick + 4 * LINGER_TICKS;
                }
                swaps
            }
            _ => false,
        }
    }

    fn carry_on(
        &mut self,
        now: &Situation,
        mut errand: Errand,
        progress: Progress,
    ) -> Option<Errand> {
        let late = now.tick >= errand.until || progress == Progress::Failed;
        let Some(id) = errand.purpose.object() else {
            let done = match errand.purpose {
                Purpose::Hide => now.vitals.shield > 50,
                _ => progress == Progress::Arrived,
            };
            return (!late && !done).then_some(errand);
        };
        if late {
            self.shunned.truncate(MOST_SHUNNED - 1);
            self.shunned.push_front(id);
            return None;
        }
        if progress == Progress::Arrived {
            errand.until = errand.until.min(now.tick + LINGER_TICKS);
        }
        if now.every(4) {
            let (purpose, place, walk) = self.lure_of(now, now.scene.object(id)?)?;
            errand.pull = errand.pull.max(walk / walk_to(now, place));
            (errand.purpose, errand.place) = (purpose, place);
        }
        Some(errand)
    }
}

/// A guess at the metres of walking. A climb is seldom straight, and no errand is free.
fn walk_to(now: &Situation, place: Vec3) -> f32 {
    ((place - now.feet) * Vec3::new(1.0, 3.0, 1.0)).length().max(2.0)
}
