//! Jumps and drops. Each is tried with a real walker, steered as a bot will steer, before it counts.

use glam::{Vec3, Vec3Swizzles};
use redoubt_protocol::{Aim, DeviceState};
use redoubt_world::{Level, Obstacles, Probe, Surroundings, Walker};

use super::gait::Gait;
use super::mesh::{AreaId, Link, Mesh, Passage, Spot, Terms};

/// A jump, and the step that the legs reach at its top.
const HIGHEST: f32 = 1.55;
/// A longer fall does harm.
const DEEPEST: f32 = 6.9;
/// How far past an edge a landing is looked for.
const REACHES: [f32; 6] = [0.7, 1.1, 1.7, 2.4, 3.1, 3.8];
/// Along an edge, between leaps.
const SPACING: f32 = 4.0;
const SHORTEST_EDGE: f32 = 0.25;
/// A walker is nearly at full speed after this far.
const RUN_UP: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leap {
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    /// Otherwise it walks off the edge.
    pub(super) jump: bool,
}

impl Leap {
    /// One that takes longer has failed.
    pub(super) const MOST_TICKS: u32 = 50;

    pub(super) fn gait(&self, walker: &Walker) -> Gait {
        /// A little under what a walker can do in the air.
        const BRAKING: f32 = 8.0;
        let (way, distance) = (self.to - walker.position).with_y(0.0).normalize_and_length();
        let wanted = way * (2.0 * BRAKING * distance).sqrt().min(Walker::RUN_SPEED);
        let way = match walker.grounded {
            true => wanted / Walker::RUN_SPEED,
            false => (wanted - walker.velocity.with_y(0.0)).clamp_length_max(1.0),
        };
        let gone = walker.position - self.from;
        let ready = walker.velocity.dot(way) > distance.min(4.0) || gone.dot(way) > RUN_UP * 0.7;
        let at_the_start = gone.xz().length() < 1.0 && gone.y.abs() < Walker::STEP;
        Gait { way, jump: self.jump && ready && at_the_start, crouch: false }
    }

    pub(super) fn is_done(&self, walker: &Walker) -> bool {
        let short = self.to - walker.position;
        walker.grounded && short.xz().length() < 0.5 && short.y.abs() < 0.35
    }

    fn works(&self, level: &Level) -> bool {
        let around = Surroundings { level, obstacles: &Obstacles::default(), unit: None };
        let mut walker = Walker { grounded: true, pad_wait: 0, ..Walker::at(self.from) };
        for _ in 0..Self::MOST_TICKS - 10 {
            let stride = walker.step(&self.gait(&walker).input(Aim::default()), around);
            if self.is_done(&walker) {
                return true;
            }
            if stride.teleported.is_some() || walker.position.y < self.to.y.min(self.from.y) - 0.5 {
                break;
            }
        }
        false
    }
}

/// Whether a leap may start or end in such an area.
pub(super) fn suits(terms: Terms, level: &Level) -> bool {
    !terms.low
        && terms.pad.is_none()
        && terms.needs.is_none_or(|it| !it.bears && !it.is_of_a_lift(level))
}

/// Adds the leaps from a stretch of an area's edge that leads nowhere on foot.
pub(super) fn find(mesh: &Mesh, level: &Level, id: AreaId, ends: [Vec3; 2], links: &mut Vec<Link>) {
    let (along, length) = (ends[1] - ends[0]).with_y(0.0).normalize_and_length();
    let count = if length < SHORTEST_EDGE { 0 } else { (length / SPACING).ceil() as u32 };
    let out = Vec3::new(along.z, 0.0, -along.x);
    for index in 0..count {
        let point = ends[0].lerp(ends[1], (index as f32 + 0.5) / count as f32);
        from_point(mesh, level, Spot { area: id, point }, out, links);
    }
}

fn from_point(mesh: &Mesh, level: &Level, edge: Spot, out: Vec3, links: &mut Vec<Link>) {
    let area = &mesh.areas[edge.area];
    let free = |height: f32| {
        let wall = level.ray(edge.point + Vec3::Y * height, out, 5.0, Probe::Body);
        wall.filter(|it| it.breakable.is_none() || height < HIGHEST).map_or(5.0, |it| it.distance)
    };
    let room = free(HIGHEST + 0.1) - Walker::RADIUS;
    if room < REACHES[0] {
        return;
    }
    let hurdle = free(Walker::STEP + 0.05) < REACHES[0];
    let past = edge.point + out * 0.3 + Vec3::Y * Walker::STEP;
    let brink = level.ray(past, Vec3::NEG_Y, 2.0 * Walker::STEP, Probe::Body).is_none();
    let from = area.plane.lift(area.outline.nearest((edge.point - out * RUN_UP).xz()));

    let mut best = f32::MIN;
    for reach in REACHES.into_iter().take_while(|&it| it <= room) {
        let Some(landing) = highest_ground(mesh, level, edge.point + out * reach) else { continue };
        let rise = landing.point.y - edge.point.y;
        // Past the first landing, only the far side of a gap is worth a leap.
        let worth_it = (hurdle || brink || rise.abs() > Walker::STEP) && rise > best + 1.0;
        if worth_it && landing.area != edge.area {
            let jump = hurdle || rise > -Walker::STEP || reach > REACHES[1];
            let leap = Leap { from, to: landing.point, jump };
            let known = links.iter().any(|link| {
                matches!(link.passage, Passage::Leap(it)
                    if link.to == landing.area && it.from.distance(from) < SPACING / 2.0)
            });
            if known || is_proven(mesh, level, &leap, [edge.area, landing.area]) {
                links.extend(
                    (!known).then_some(Link { to: landing.area, passage: Passage::Leap(leap) }),
                );
                best = rise;
            }
        }
        if rise > -Walker::STEP && (best == rise || reach > REACHES[0]) {
            return;
        }
    }
}

/// Tries a leap with whatever bars its two areas out of the way, as it will be by then.
fn is_proven(mesh: &Mesh, level: &Level, leap: &Leap, areas: [AreaId; 2]) -> bool {
    let barriers = areas.map(|it| mesh.areas[it].terms.barred_by);
    let needs = areas.map(|it| mesh.areas[it].terms.needs);
    if barriers == [None; 2] && needs == [None; 2] {
        return leap.works(level);
    }
    let mut level = level.clone();
    for id in barriers.into_iter().flatten() {
        level.shatter(id);
    }
    for need in needs.into_iter().flatten() {
        level.set_device(need.device, DeviceState { hidden: true, ..DeviceState::default() });
    }
    leap.works(&level)
}

fn highest_ground(mesh: &Mesh, level: &Level, over: Vec3) -> Option<Spot> {
    let column = mesh.within(over - Vec3::Y * DEEPEST, over + Vec3::Y * HIGHEST).into_iter();
    column
        .filter(|&id| mesh.areas[id].outline.contains(over.xz()))
        .map(|id| Spot { area: id, point: mesh.areas[id].plane.lift(over.xz()) })
        .filter(|it| (-DEEPEST..=HIGHEST).contains(&(it.point.y - over.y)))
        .max_by(|a, b| a.point.y.total_cmp(&b.point.y))
        .filter(|it| suits(mesh.areas[it.area].terms, level))
}
