//! What an actor's legs do in a tick, to carry out its plan.

use glam::Vec3;
use redoubt_protocol::TICKS_PER_SECOND;

use super::style::Manner;
use super::tactics::{Brief, Plan, SEARCH_RADIUS, SLACK};
use crate::awareness::Foe;
use crate::limbs::{BRAWL_RANGE, Limbs};
use crate::{Gait, Progress};

/// Shares of a run.
const EDGING: f32 = 0.35;
const SEARCHING: f32 = 0.55;

pub(super) fn carry_out(
    plan: Plan,
    brief: &Brief,
    limbs: &mut Limbs,
    rng: &mut fastrand::Rng,
) -> Gait {
    let Brief { now, walker, style, .. } = *brief;
    if let (Plan::Close, Some(foe)) = (plan, brief.foe) {
        return close_in(brief, foe, limbs, rng);
    }
    if limbs.traveller.progress() != Progress::Arrived {
        let gait = spread_out(brief, limbs.travel(now, walker), limbs);
        let is_searching =
            matches!(plan, Plan::Search(it) if it.distance(now.feet) < SEARCH_RADIUS);
        return if is_searching && !limbs.traveller.needs_care() {
            gait.slowed(SEARCHING)
        } else {
            gait
        };
    }
    match (plan, brief.foe.filter(|it| it.in_sight)) {
        (Plan::Hide(_), _) => Gait { crouch: true, ..Gait::default() },
        // It shuffles about its post.
        (Plan::Post(place), Some(foe))
            if style.manner != Manner::Snipe && brief.company.elbow == Vec3::ZERO =>
        {
            let step =
                limbs.footwork.strafe(now, Gait::along(foe.unit.position - now.feet).way, 0.0, rng);
            let strays = (now.feet + step.way).distance(place) > SLACK;
            if strays { Gait::default() } else { Gait { jump: false, ..step.slowed(EDGING) } }
        }
        _ if brief.orders.allow_fighting() => spread_out(brief, Gait::default(), limbs),
        _ => Gait::default(),
    }
}

/// A rush or a march.
fn close_in(brief: &Brief, foe: &Foe, limbs: &mut Limbs, rng: &mut fastrand::Rng) -> Gait {
    let Brief { now, walker, style, .. } = *brief;
    let distance = foe.unit.position.distance(now.feet);
    match style.manner {
        Manner::Rush if foe.in_sight && distance < BRAWL_RANGE => {
            return limbs.spar(now, walker, foe, 3.0, rng);
        }
        Manner::March if foe.in_sight && distance < style.range => {
            limbs.traveller.stop();
            return spread_out(brief, Gait::default(), limbs);
        }
        _ => {}
    }
    // One that has got as near as it can does not search for a way in every tick.
    if limbs.traveller.progress() == Progress::Underway || now.every(TICKS_PER_SECOND / 2) {
        limbs.traveller.approach(walker, foe.unit.position);
    }
    let gait = limbs.travel(now, walker);
    match style.manner {
        Manner::Rush if foe.in_sight => limbs.weave(now, walker, gait, 1.2, rng),
        _ => spread_out(brief, gait, limbs),
    }
}

/// Leans a gait away from those who are too near, where there is room to.
fn spread_out(brief: &Brief, gait: Gait, limbs: &Limbs) -> Gait {
    let (now, elbow) = (brief.now, brief.company.elbow);
    if elbow == Vec3::ZERO || limbs.traveller.needs_care() {
        return gait;
    }
    // On the move it only veers, or a file in a corridor would hold itself up.
    let (ahead, pace) = (gait.way.normalize_or_zero(), gait.way.length());
    let aside = (elbow - ahead * elbow.dot(ahead)).clamp_length_max(1.0) * EDGING;
    let way = (gait.way + aside).clamp_length_max(pace.max(EDGING));
    let is_near_a_turn = pace > 0.0 && !limbs.traveller.has_leeway(now.feet);
    if !is_near_a_turn && now.navigation.has_room(now.level, now.feet, way.normalize_or_zero()) {
        Gait { way, ..gait }
    } else {
        gait
    }
}
