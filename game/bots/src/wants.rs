//! How much a bot wants an item or a seat, as the metres that it would walk for it.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::{Grenades, Item, Seat, SeatRole};
use redoubt_world::ObjectView;

use crate::armoury;
use crate::situation::Situation;

/// A weapon has to be this many times as good as the one that it replaces.
const WORTH_A_SWAP: f32 = 1.15;

/// Without `swapping`, it keeps the two weapons that it has.
pub(crate) fn item(now: &Situation, item: Item, swapping: bool) -> Option<f32> {
    let arms = &now.pawn.arms;
    let walk = match item {
        Item::Overshield if now.vitals.overshield < 100 => 50.0,
        Item::Overshield => 0.0,
        Item::Health => 0.6 * (90.0 - f32::from(now.vitals.health)),
        Item::Grenade(kind) => {
            4.0 * f32::from(Grenades::MOST.saturating_sub(arms.inventory.grenades.of(kind)))
        }
        Item::Weapon(_) if now.is_unarmed() => 90.0,
        Item::Weapon(kind) => match arms.carried(kind) {
            Some(own) => {
                30.0 * (1.0 - f32::from(own.spare) / f32::from(catalog().weapon(kind).spare))
            }
            None if arms.inventory.weapons.contains(&None) => 28.0 * armoury::worth(kind),
            None if !swapping => 0.0,
            None => 45.0 * (armoury::worth(kind) - armoury::least_missed(arms)?.1 * WORTH_A_SWAP),
        },
    };
    (walk > 0.0).then_some(walk)
}

/// The wheel if it is free, or else the gun behind a teammate, and where to stand to take it.
pub(crate) fn seat(
    now: &Situation,
    vehicle: &ObjectView,
    may_drive: bool,
) -> Option<(Seat, Vec3, f32)> {
    const WORTH: f32 = 45.0;
    let sound = !vehicle.flags.wrecked && vehicle.health.is_none_or(|it| it > 0.4);
    if !sound || vehicle.body.velocity.length() > 4.0 {
        return None;
    }
    let def = catalog().vehicle(vehicle.vehicle_kind()?);
    let seat = |role| Seat { vehicle: vehicle.id, role };
    let [driver, gunner] = [SeatRole::Driver, SeatRole::Gunner].map(|it| now.scene.rider(seat(it)));
    if [driver, gunner].into_iter().flatten().any(|it| !now.is_teammate(it)) {
        return None;
    }
    let in_range = |at: Vec3| {
        let gun = vehicle.body.position + Vec3::Y * 2.0;
        at.distance(gun) < 60.0 && now.level.is_clear(gun, at, 0.0)
    };
    // A gun with a target is better than a slow drive, or none.
    let nearest = now
        .enemies()
        .map(|it| it.centre())
        .min_by(|a, b| a.distance_squared(now.feet).total_cmp(&b.distance_squared(now.feet)));
    let (role, local) = match (driver, gunner) {
        (None, None) if !(def.light && may_drive) && nearest.is_some_and(in_range) => {
            (SeatRole::Gunner, def.gunner)
        }
        (None, _) if may_drive => (SeatRole::Driver, def.driver),
        (Some(_), None) => (SeatRole::Gunner, def.gunner),
        _ => return None,
    };
    let beside =
        |side: f32| vehicle.body.point(Vec3::new(side * (def.wheel.mount.x + 1.0), -0.7, local.z));
    let [left, right] = [beside(-1.0), beside(1.0)];
    let place = if left.distance(now.feet) < right.distance(now.feet) { left } else { right };
    Some((seat(role), place, WORTH))
}
