//! Places to hide from an enemy.

use std::f32::consts::TAU;

use glam::Vec3;
use redoubt_world::Walker;
use redoubt_world::space::heading;

use crate::awareness::Foe;
use crate::navigation::Spot;
use crate::situation::Situation;

/// How far it looks for cover, and how many places it tries.
const LOOK: (f32, usize) = (10.0, 12);

/// The nearest of some places about it where an enemy could not see it crouch, of those that `suits`.
pub(crate) fn nearby(
    now: &Situation,
    foe: &Foe,
    suits: impl Fn(Vec3) -> bool,
    rng: &mut fastrand::Rng,
) -> Option<Vec3> {
    let (mesh, enemy) = (&now.navigation.on_foot, foe.unit.eye());
    let mut places = mesh.places_near(now.level, mesh.footing(now.feet)?, LOOK, rng);
    places.retain(|&it| suits(it) && it.distance(enemy) > 0.6 * now.feet.distance(enemy));
    places.sort_by(|a, b| a.distance_squared(now.feet).total_cmp(&b.distance_squared(now.feet)));
    places.into_iter().find(|&it| {
        // Both shoulders, or it would stop at the very edge of the cover.
        let side = (it - enemy).cross(Vec3::Y).normalize_or_zero() * Walker::RADIUS;
        let head = it + Vec3::Y * Walker::eye_height(true);
        [head + side, head - side].into_iter().all(|it| !now.level.is_clear(enemy, it, 0.0))
    })
}

/// A place in a straight run that an enemy cannot see, or failing that, one farther from them.
pub(crate) fn by_running(
    now: &Situation,
    foe: &Foe,
    here: Spot,
    rng: &mut fastrand::Rng,
) -> Option<Vec3> {
    const TRIES: usize = 6;
    const RUN: f32 = 12.0;
    /// Being hidden is worth this many metres.
    const HIDDEN: f32 = 20.0;
    let (mesh, enemy) = (&now.navigation.on_foot, foe.unit.eye());
    let places = (0..TRIES).map(|_| {
        let place = mesh.trace(now.level, here, here.point + heading(rng.f32() * TAU) * RUN).point;
        let hidden = !now.level.is_clear(enemy, place + Vec3::Y * Walker::HEIGHT, 0.0);
        (
            place,
            place.distance(enemy) - now.feet.distance(enemy) + if hidden { HIDDEN } else { 0.0 },
        )
    });
    places.filter(|it| it.1 > RUN / 3.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}
