//! Which enemy a bot has in mind: by sight, by sound, and by being hit.

use glam::Vec3;
use redoubt_protocol::{TICKS_PER_SECOND, Vitals};
use redoubt_world::UnitView;
use redoubt_world::space::{direction, heading};

use crate::situation::Situation;

/// Between looks for a better target, and between checks that the present one is still in sight.
const SCAN_TICKS: u32 = 6;
const CHECK_TICKS: u32 = 2;
/// The most lines of sight tried in a scan.
const GLANCES: usize = 4;
/// Running feet are heard this near, and an engine this near.
const FOOTSTEPS: f32 = 4.0;
const ENGINE: f32 = 25.0;
/// It forgets an enemy whom it has not seen for this long.
const MEMORY_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// One who has been hidden this long has to be reacted to again.
const SURPRISE_TICKS: u32 = TICKS_PER_SECOND;
/// Another enemy has to be within this share of the present one's distance to take their place.
const LOYALTY: f32 = 0.55;

#[derive(Clone, Copy)]
pub(crate) struct Foe {
    /// As they were last seen.
    pub(crate) unit: UnitView,
    pub(crate) in_sight: bool,
    /// Only their head shows.
    pub(crate) behind_cover: bool,
    pub(crate) seen_at: u32,
    /// When the bot's reaction time is over.
    pub(crate) engaged_at: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Awareness {
    foe: Option<Foe>,
    vitals: Vitals,
    hurt_at: Option<u32>,
}

impl Awareness {
    /// The enemy that it has had time to react to.
    pub(crate) fn update(&mut self, now: &Situation, rng: &mut fastrand::Rng) -> Option<Foe> {
        self.foe = self.foe.and_then(|foe| follow(foe, now));
        let before = std::mem::replace(&mut self.vitals, now.vitals);
        let just_spawned = before == Vitals::default();
        // An overshield drains by less than this in a tick.
        let hurt = now.vitals.shield < before.shield
            || now.vitals.health < before.health
            || now.vitals.overshield.saturating_add(3) < before.overshield;
        if hurt {
            self.hurt_at = Some(now.tick);
        }
        let busy = self.foe.is_some_and(|it| it.in_sight && aims_at(&it.unit, now.eye));
        if hurt && !busy {
            let attackers = now.enemies().filter(|it| aims_at(it, now.eye));
            self.notice(now, attackers.map(|it| (it, it.position.distance(now.feet))));
        } else if now.every(SCAN_TICKS) || just_spawned {
            self.scan(now, rng);
        }
        self.foe.filter(|it| now.tick >= it.engaged_at)
    }

    /// Whether it has been hurt within this many ticks.
    pub(crate) fn was_hurt(&self, now: &Situation, ticks: u32) -> bool {
        self.hurt_at.is_some_and(|it| now.tick - it < ticks)
    }

    fn scan(&mut self, now: &Situation, rng: &mut fastrand::Rng) {
        let sight = now.talent.sight.min(now.level.map().sky.fog_distance);
        let present = self.foe.filter(|it| it.in_sight);
        let reach = present.map_or(sight, |it| it.unit.position.distance(now.feet) * LOYALTY);
        let (ahead, edge) = (heading(now.pawn.aim.yaw), now.talent.half_view.to_radians().cos());
        let noticed = now.enemies().filter_map(|unit| {
            let apart = unit.position - now.feet;
            let distance = Some(apart.length()).filter(|&it| it < reach)?;
            let earshot = match unit.seat {
                Some(_) => ENGINE,
                None if unit.flags.crouched || unit.flags.still => 0.0,
                None => FOOTSTEPS,
            };
            let in_view = apart.dot(ahead) > edge * apart.with_y(0.0).length();
            // By chance, or near enemies behind a wall would take every glance.
            (in_view || distance < earshot).then(|| (unit, distance * (0.3 + rng.f32())))
        });
        self.notice(now, noticed);
    }

    /// Takes the enemy with the least score who is in sight.
    fn notice<'a>(&mut self, now: &Situation, scored: impl Iterator<Item = (&'a UnitView, f32)>) {
        let mut best: [Option<(&UnitView, f32)>; GLANCES] = [None; GLANCES];
        for (unit, score) in scored {
            if let Some(place) = best.iter().position(|it| it.is_none_or(|it| score < it.1)) {
                best[place..].rotate_right(1);
                best[place] = Some((unit, score));
            }
        }
        let seen = best.into_iter().flatten().find_map(|(it, _)| Some((*it, cover_of(it, now)?)));
        if let Some((unit, behind_cover)) = seen
            && self.foe.is_none_or(|it| it.unit.id != unit.id)
        {
            let engaged_at = now.tick + now.talent.reaction_ticks;
            self.foe =
                Some(Foe { unit, in_sight: true, behind_cover, seen_at: now.tick, engaged_at });
        }
    }
}

fn follow(mut foe: Foe, now: &Situation) -> Option<Foe> {
    let unit = now.unit(foe.unit.id).filter(|it| now.is_enemy(it))?;
    if now.every(CHECK_TICKS) {
        let cover = cover_of(unit, now);
        (foe.in_sight, foe.behind_cover) = (cover.is_some(), cover == Some(true));
    }
    let hidden_for = now.tick - foe.seen_at;
    if foe.in_sight {
        if hidden_for > SURPRISE_TICKS {
            foe.engaged_at = now.tick + now.talent.reaction_ticks / 2;
        }
        (foe.unit, foe.seen_at) = (*unit, now.tick);
    }
    (hidden_for < MEMORY_TICKS).then_some(foe)
}

/// Whether only the head shows. None if nothing does.
fn cover_of(unit: &UnitView, now: &Situation) -> Option<bool> {
    let shows = |point| now.level.is_clear(now.eye, point, 0.0);
    if shows(unit.centre()) { Some(false) } else { shows(unit.eye()).then_some(true) }
}

pub(crate) fn aims_at(unit: &UnitView, point: Vec3) -> bool {
    /// The cosine of 25 degrees, since they may have turned a little since the shot.
    const CONE: f32 = 0.9;
    let apart = point - unit.eye();
    direction(unit.aim).dot(apart) > CONE * apart.length()
}
