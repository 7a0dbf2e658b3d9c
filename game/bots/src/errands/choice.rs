//! Choosing an errand.

use glam::Vec3;
use redoubt_protocol::{ObjectKind, TICKS_PER_SECOND};
use redoubt_world::{ITEM_HEIGHT, ObjectView};

use super::{Errand, Errands, LONGEST_TICKS, Purpose, WORTH_THE_RISK, walk_to};
use crate::awareness::Foe;
use crate::limbs::BRAWL_RANGE;
use crate::situation::Situation;
use crate::{cover, wants};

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
/// It turns aside from one thing for another only if that is this many times as tempting as the
/// first has ever been. The way to a thing may lead away from it, and past another.
const FICKLENESS: f32 = 2.0;
/// With less shield than this, it waits for more before it goes looking for a fight.
const FIT_TO_HUNT: u8 = 40;
const HIDING_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// In co-op it turns aside only for what is this near, unless it is unarmed or badly hurt.
const DETOUR: f32 = 20.0;
const BADLY_HURT: u8 = 50;
/// And it makes for cover with less shield than this, as the next burst may come from a dozen guns.
const SHAKEN: u8 = 35;

impl Errands {
    pub(super) fn choose(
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
            now.vitals.shield < SHAKEN && it.unit.position.distance(now.feet) > 2.0 * BRAWL_RANGE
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
    pub(super) fn lure_of(
        &self,
        now: &Situation,
        object: &ObjectView,
    ) -> Option<(Purpose, Vec3, f32)> {
        match object.kind {
            ObjectKind::Item(item) => {
                let under = if object.flags.placed { ITEM_HEIGHT } else { 0.0 };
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
    let pads = teleporters.flat_map(|it| it.routes());
    let near =
        pads.map(|[from, _]| from.position).filter(|&it| (3.0..range).contains(&walk_to(now, it)));
    rng.choice(near.collect::<Vec<_>>())
}
