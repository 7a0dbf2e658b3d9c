//! What each weapon is good for. It is worked out from the definitions, so a new one needs no code.

use redoubt_content::{MissileDef, catalog};
use redoubt_protocol::{TICKS_PER_SECOND, Weapon, WeaponKind};
use redoubt_world::Arms;

/// About the radius of a unit as a target.
pub(crate) const TARGET_RADIUS: f32 = 0.5;
/// Beyond this, a missile is more and more often stepped away from.
const MISSILE_RANGE: f32 = 16.0;
/// Nobody hangs back farther than this, whatever they carry.
const FARTHEST_STAND: f32 = 35.0;

pub(crate) fn missile_of(kind: WeaponKind) -> Option<&'static MissileDef> {
    catalog().missile_of(kind).map(|it| catalog().missile(it))
}

/// How far from its blast a missile's thrower and their friends had better be.
pub(crate) fn safe_distance(missile: &MissileDef) -> f32 {
    missile.blast.radius + 1.5
}

/// Roughly the shields a second that it takes off a unit this far away.
pub(crate) fn effect(kind: WeaponKind, distance: f32) -> f32 {
    let def = catalog().weapon(kind);
    let shot = if let Some(bullets) = def.bullets().filter(|it| distance < it.range) {
        let strength = bullets.strength_at(distance);
        let on_target = (TARGET_RADIUS / (distance * def.spread.to_radians())).min(1.0).powi(2);
        let harm = bullets.harm;
        let knack = harm.shield.midpoint(1.0) * (1.0 + 0.1 * (harm.head - 1.0).min(3.0));
        // A weapon made for its sights is clumsy up close.
        let handiness = (distance / (3.0 * (def.zoom - 1.0)).max(0.1)).clamp(0.4, 1.0);
        f32::from(bullets.count) * harm.amount * knack * strength * on_target * handiness
    } else if let Some(missile) = missile_of(kind).filter(|it| distance > safe_distance(it)) {
        missile.blast.harm.amount * (MISSILE_RANGE / distance).min(1.0)
    } else {
        0.0
    };
    shot * TICKS_PER_SECOND as f32 / f32::from(def.interval.max(1))
}

/// The distance to fight at.
pub(crate) fn best_range(kind: WeaponKind) -> f32 {
    let def = catalog().weapon(kind);
    def.bullets().map_or(MISSILE_RANGE, |it| (it.full_range / 2.0).min(FARTHEST_STAND))
}

/// How good it is to carry: at its best, and all round.
pub(crate) fn worth(kind: WeaponKind) -> f32 {
    let effects = [5.0, 15.0, 40.0].map(|it| effect(kind, it));
    effects.into_iter().fold(0.0, f32::max).midpoint(effects.iter().sum::<f32>() / 3.0)
}

pub(crate) fn has_rounds(weapon: &Weapon) -> bool {
    weapon.loaded > 0 || weapon.spare > 0
}

/// The weapon that is carried and not in hand.
pub(crate) fn stowed(arms: &Arms) -> Option<Weapon> {
    arms.inventory.weapons.into_iter().flatten().find(|&it| Some(it) != arms.held())
}

/// The carried weapon that it would miss least, and its worth.
pub(crate) fn least_missed(arms: &Arms) -> Option<(WeaponKind, f32)> {
    let carried = arms.inventory.weapons.into_iter().flatten();
    let rated = carried.map(|it| (it.kind, if has_rounds(&it) { worth(it.kind) } else { 0.0 }));
    rated.min_by(|a, b| a.1.total_cmp(&b.1))
}
