//! Where a bot on foot is going and why: for an item, a seat, a teleporter, an enemy, or to hide.

use std::collections::VecDeque;

use glam::Vec3;
use redoubt_protocol::{Item, ObjectId, ObjectKind, Seat, TICKS_PER_SECOND, WeaponKind};

use redoubt_world::{Interaction, ObjectView, Walker};

use crate::awareness::Foe;

use crate::limbs::BRAWL_RANGE;
use crate::situation::Situation;
use crate::{Progress, Traveller, armoury, cover, wants};

/// Between looks for something better to do.
const REVIEW_TICKS: u32 = 17;
/// No errand is worth longer.
const LONGEST_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// It waits this long at an item or a seat. On a client, either comes a round trip late.
const LINGER_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// It keeps off the last few things that it could not get.
const MOST_SHUNNED: usize = 6;
/// Of the trips with no item to fetch, the shares that go through a teleporter, and anywhere at all.
/// The rest go towards an enemy.
const TELEPORTING: f32 = 0.3;
const WANDERING: f32 = 0.15;
/// It takes no teleporter that is farther off than this just to see where it goes.
const PAD_RANGE: f32 = 40.0;
/// In a fight, a pad this near is the way out when it is losing, and by this chance at each review
/// when it is not.
const ESCAPE_RANGE: f32 = 11.0;
const FLANKING: f32 = 0.1;
/// With an enemy in sight, it goes on only for what is this near.
const WORTH_THE_RISK: f32 = 12.0;
const OFF_PADS_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// It turns aside from one thing for another only if that is this many times as tempting as the
/// first has ever been. The way to a thing may lead away from it, and past another.
const FICKLENESS: f32 = 2.0;
/// With less shield than this, it waits for more before it goes looking for a fight.
const FIT_TO_HUNT: u8 = 40;
const HIDING_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// In co-op it turns aside only for what is this near, unless it is unarmed or badly hurt.
const DETOUR: f32 = 20.0;
const BADLY_HURT: u8 = 50;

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

    fn choose(
        &self,
        now: &Situation,
        foe: Option<&Foe>,
        rng: &mut fastrand::Rng,
    ) -> Option<Errand> {
        let mesh = &now.navigation.on_foot;
        let here = mesh.footing(now.feet)?;
        let errand = |purpose, place: Vec3| {
            let ticks = if purpose == Purpose::Hide { HIDING_TICKS } else { LONGEST_TICKS };
            let there = mesh.destination(place)?;
            // A level's bulk may lie behind it, or past a drop that it should not take yet.
            let reachable = if now.is_coop() {
                mesh.is_round_trip(here, there)
            } else {
                mesh.is_worth_trying(here, there)
            };
            reachable.then_some(Errand { purpose, place, until: now.tick + ticks, pull: 0.0 })
        };
        if now.is_coop() {
            let (purpose, place) =
                self.choose_in_coop(now, foe, |it| errand(Purpose::Roam, it).is_some(), rng)?;
            return errand(purpose, place);
        }
        let outmatched = |foe: &&Foe| now.vitals.shield == 0 && foe.unit.vitals.shield > 20;
        let present = self.errand.map(|it| it.purpose);
        let pressing = self.is_pressing(now);
        if present == Some(Purpose::Teleport) && (pressing || foe.is_none()) {
            return None;
        }
        let takes_pads = now.tick >= self.off_pads_until;
        if takes_pads
            && foe.is_some_and(|it| outmatched(&it) || rng.f32() < FLANKING)
            && let Some(pad) = pad_within(now, ESCAPE_RANGE, rng)
        {
            return errand(Purpose::Teleport, pad);
        }
        if let Some(cover) =
            foe.filter(outmatched).and_then(|it| cover::by_running(now, it, here, rng))
        {
            return errand(Purpose::Hide, cover);
        }
        let range = if foe.is_some() && !now.is_unarmed() { WORTH_THE_RISK } else { f32::MAX };
        if let Some((purpose, place)) =
            self.best_lure(now, range, |it| errand(Purpose::Roam, it).is_some())
        {
            return errand(purpose, place);
        }
        let worth_a_look = |foe: &&Foe| foe.in_sight || foe.unit.position.distance(now.feet) > 2.0;
        if let Some(foe) = foe.filter(worth_a_look).filter(|_| !pressing) {
            return errand(Purpose::Chase, foe.unit.position);
        }
        if present.is_some() || now.vitals.shield < FIT_TO_HUNT {
            return None;
        }
        let roll = rng.f32();
        if let Some(pad) =
            pad_within(now, PAD_RANGE, rng).filter(|_| takes_pads && roll < TELEPORTING)
        {
            errand(Purpose::Teleport, pad)
        } else if let Some(enemy) = now.rumour(rng).filter(|_| roll < 1.0 - WANDERING) {
            errand(Purpose::Roam, enemy.position)
        } else {
            errand(Purpose::Roam, mesh.anywhere(rng)?.point)
        }
    }

    /// Only cover and supplies come before the mission.
    fn choose_in_coop(
        &self,
        now: &Situation,
        foe: Option<&Foe>,
        reachable: impl Fn(Vec3) -> bool,
        rng: &mut fastrand::Rng,
    ) -> Option<(Purpose, Vec3)> {
        let threat = foe.filter(|it| {
            now.vitals.shield == 0 && it.unit.position.distance(now.feet) > 2.0 * BRAWL_RANGE
        });
        if let Some(place) = threat.and_then(|it| cover::nearby(now, it, |_| true, rng)) {
            return Some((Purpose::Hide, place));
        }
        let range = match foe {
            _ if now.is_unarmed() => f32::MAX,
            _ if now.vitals.health < BADLY_HURT => 2.0 * DETOUR,
            Some(_) => WORTH_THE_RISK,
            None => DETOUR,
        };
        self.best_lure(now, range, reachable)
    }

    /// The object that is most worth its walk, if it beats the present errand.
    fn best_lure(
        &self,
        now: &Situation,
        range: f32,
        reachable: impl Fn(Vec3) -> bool,
    ) -> Option<(Purpose, Vec3)> {
        /// Nothing is worth a longer walk.
        const FARTHEST: f32 = 90.0;
        let present = self.errand.and_then(|it| it.purpose.object());
        let mut best = (None, self.errand.map_or(0.0, |it| it.pull * FICKLENESS).max(1.0));
        for object in &now.scene.objects {
            let distance = walk_to(now, object.body.position);
            if present == Some(object.id)
                || distance > range.min(FARTHEST)
                || distance * best.1 > 2.0 * FARTHEST
                || self.shunned.contains(&object.id)
            {
                continue;
            }
            let Some((purpose, place, walk)) = self.lure_of(now, object) else { continue };
            let score = walk / distance;
            if score > best.1 && reachable(place) {
                best = (Some((purpose, place)), score);
            }
        }
        best.0
    }

    /// What it wants with an object, where to stand, and how many metres it would walk for that.
    fn lure_of(&self, now: &Situation, object: &ObjectView) -> Option<(Purpose, Vec3, f32)> {
        match object.kind {
            ObjectKind::Item(item) => {
                let under = if object.flags.placed { 0.6 } else { 0.0 };
                let place = object.body.position - Vec3::Y * under;
                Some((
                    Purpose::Fetch(object.id, item),
                    place,
                    wants::item(now, item, now.tick >= self.keeps_weapons_until)?,
                ))
            }
            ObjectKind::Vehicle(_) if !now.is_coop() => {
                wants::seat(now, object, now.tick >= self.off_the_wheel_until)
                    .map(|(seat, place, walk)| (Purpose::Board(seat), place, walk))
            }
            _ => None,
        }
    }
}

/// Any pad that leads somewhere, but for one that it has just come by.
fn pad_within(now: &Situation, range: f32, rng: &mut fastrand::Rng) -> Option<Vec3> {
    let teleporters = now.level.zone().teleporters.iter();
    let pads = teleporters.flat_map(|it| &it.pads[..1 + usize::from(it.two_way)]);
    let near = pads.map(|it| it.position).filter(|&it| (3.0..range).contains(&walk_to(now, it)));
    rng.choice(near.collect::<Vec<_>>())
}

/// A guess at the metres of walking. A climb is seldom straight, and no errand is free.
fn walk_to(now: &Situation, place: Vec3) -> f32 {
    ((place - now.feet) * Vec3::new(1.0, 3.0, 1.0)).length().max(2.0)
}
