//! Choosing where an actor stands next.

use glam::{Vec3, Vec3Swizzles};
use redoubt_world::Walker;
use redoubt_world::space::heading;

use super::orders::Leash;
use super::tactics::Brief;
use crate::awareness::Foe;

/// How far it looks for a post, and how many places it tries.
const LOOK: (f32, usize) = (11.0, 10);
/// It likes this much room from its neighbours.
const ROOM: f32 = 4.0;
/// What each of these is worth, in metres nearer to the range that it likes: a metre of room, a radian
/// round the enemy's flank, and a metre less to walk.
const ROOM_WORTH: f32 = 2.0;
const FLANK_WORTH: f32 = 25.0;
const WALK_WORTH: f32 = 0.2;

fn places(brief: &Brief, about: Vec3, look: (f32, usize), rng: &mut fastrand::Rng) -> Vec<Vec3> {
    let (mesh, level) = (&brief.now.navigation.on_foot, brief.now.level);
    let start = mesh.footing(about).or_else(|| mesh.ground_by(about));
    start.map_or_else(Vec::new, |it| mesh.places_near(level, it, look, rng))
}

/// The best of some places that have a shot at where an enemy was last seen.
pub(super) fn for_firing(
    brief: &Brief,
    foe: &Foe,
    leash: Leash,
    rng: &mut fastrand::Rng,
) -> Option<Vec3> {
    let (now, enemy) = (brief.now, foe.unit.position);
    let bearing = (now.feet - enemy).xz();
    // It keeps on round the side that it is already on.
    let side = heading(foe.unit.aim.yaw).xz().perp_dot(bearing).signum();
    let worth = |place: Vec3| {
        let round = (bearing.angle_to((place - enemy).xz()) * side)
            .clamp(-brief.style.flanking, brief.style.flanking);
        brief.company.room_at(place).min(ROOM) * ROOM_WORTH + round * FLANK_WORTH
            - (place.distance(enemy) - brief.style.range).abs()
            - place.distance(now.feet) * WALK_WORTH
    };
    let places = places(brief, now.feet, LOOK, rng).into_iter().chain([now.feet]);
    let mut rated: Vec<(Vec3, f32)> =
        places.filter(|&it| leash.holds(it)).map(|it| (it, worth(it))).collect();
    rated.sort_by(|a, b| b.1.total_cmp(&a.1));
    let eye = Vec3::Y * Walker::eye_height(false);
    rated
        .into_iter()
        .map(|it| it.0)
        .find(|&it| now.level.is_clear(it + eye, foe.unit.centre(), 0.0))
}

/// A place of its own near a point, so that a squad that is sent there does not all make for one spot.
pub(super) fn about(brief: &Brief, point: Vec3, reach: f32, rng: &mut fastrand::Rng) -> Vec3 {
    let room = |it: &Vec3| brief.company.room_at(*it).min(ROOM);
    places(brief, point, (reach, 2), rng)
        .into_iter()
        .max_by(|a, b| room(a).total_cmp(&room(b)))
        .unwrap_or(point)
}

/// The place within the leash that is nearest to a point, of some about it.
pub(super) fn towards(
    brief: &Brief,
    point: Vec3,
    leash: Leash,
    rng: &mut fastrand::Rng,
) -> Option<Vec3> {
    let within = places(brief, brief.now.feet, LOOK, rng).into_iter().filter(|&it| leash.holds(it));
    within.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
}
