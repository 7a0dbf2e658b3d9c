//! Finds the ground: each upward face of the level, less the parts where something is in the way.
//!
//! Solids are convex, so this is exact, and its cost follows their number and not the map's size.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use redoubt_map::{Face, Pad, Solid, Zone};
use redoubt_protocol::BreakableId;

use super::devices::Need;
use super::gauge::Gauge;
use super::mesh::{Area, Plane};
use super::outline::{Line, Outline};
use super::parts::{self, Part};

/// Floors nearer in height than this are one floor, and the earlier solid's counts.
const SAME_HEIGHT: f32 = 0.004;
/// The longest side of an area in the open, and among obstacles. Long slivers mislead a search.
const LONGEST_OPEN: f32 = 24.0;
const LONGEST_CLUTTERED: f32 = 10.0;
/// In square metres. A scrap smaller than this is left as a crack.
const LEAST_SIZE: f32 = 0.002;
/// How far outside a pad a walker keeps who does not mean to take it.
const PAD_BERTH: f32 = 0.3;

/// A convex part of a floor, and what is the matter with it.
struct Cut {
    lines: Vec<Line>,
    bounds: (Vec2, Vec2),
    effect: Effect,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Blocked,
    Barred(BreakableId),
    Needs(Need),
    Low,
    Pad(usize),
}

/// `pads` are those that take a walker somewhere.
pub(super) fn areas(zone: &Zone, gauge: &Gauge, pads: &[[Pad; 2]]) -> Vec<Area> {
    let solids = parts::of(zone);
    let boxes: Vec<Aabb> =
        solids.iter().map(|it| it.0.bounds()).map(|(min, max)| Aabb::new(min, max)).collect();
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);

    let mut areas = Vec::new();
    for (index, (solid, part)) in solids.iter().enumerate() {
        for face in solid.faces.iter().filter(|it| it.normal.y >= gauge.flat_enough) {
            let plane = Plane::of(face);
            let mut around = Aabb::from_points(face.corners.iter().copied());
            around.mins -= Vec3::splat(gauge.radius).with_y(SAME_HEIGHT);
            around.maxs += Vec3::splat(gauge.radius).with_y(gauge.height);
            let mut cuts = Vec::new();
            for other in
                tree.intersect_aabb(&around).map(|it| it as usize).filter(|&it| it != index)
            {
                let (solid, other_part) = &solids[other];
                let Some(other_part) = other_part.beside(*part) else { continue };
                let lowest = if other < index { -SAME_HEIGHT } else { SAME_HEIGHT };
                cuts.extend(Cut::by_solid(solid, other_part, plane, lowest, gauge));
            }
            let pads = pads.iter().map(|it| it[0].position).enumerate();
            let on_it = pads.filter(|(_, at)| (-1.5..0.5).contains(&plane.height_of(*at)));
            cuts.extend(on_it.filter_map(|(index, at)| Cut::by_pad(index, at.xz())));
            cuts.sort_by_key(|it| it.effect);
            let outline = Outline::around(face.corners.iter().map(|it| it.xz()));
            let terms = part.terms();
            carve(Area { outline, plane, terms, links: Vec::new() }, &cuts, &mut areas);
        }
    }
    areas
}

fn carve(floor: Area, cuts: &[Cut], areas: &mut Vec<Area>) {
    let mut work = vec![(floor.outline, floor.terms, Vec::from_iter(cuts))];
    while let Some((outline, mut terms, mut cuts)) = work.pop() {
        if outline.size() < LEAST_SIZE {
            continue;
        }
        let (min, max) = outline.bounds();
        cuts.retain(|cut| {
            cut.bounds.0.cmplt(max).all()
                && cut.bounds.1.cmpgt(min).all()
                && !cut.lines.iter().any(|&line| outline.is_beyond(line))
        });
        let extent = max - min;
        if extent.max_element() > if cuts.is_empty() { LONGEST_OPEN } else { LONGEST_CLUTTERED } {
            let normal = if extent.x > extent.y { Vec2::X } else { Vec2::Y };
            let halves = outline.split(Line { normal, offset: normal.dot(min.midpoint(max)) });
            let halves = [halves.0, halves.1].into_iter().flatten();
            work.extend(halves.map(|half| (half, terms, cuts.clone())));
            continue;
        }
        let mut met = cuts.iter().enumerate();
        let Some((index, (inside, outside))) =
            met.find_map(|(index, cut)| Some((index, cut.divide(&outline)?)))
        else {
            areas.push(Area { outline, terms, plane: floor.plane, links: Vec::new() });
            continue;
        };
        let rest = &cuts[index + 1..];
        work.extend(outside.into_iter().map(|part| (part, terms, rest.to_vec())));
        match cuts[index].effect {
            Effect::Blocked => continue,
            Effect::Barred(id) => terms.barred_by = terms.barred_by.or(Some(id)),
            // It is in the way at both ends of its travel.
            Effect::Needs(need) if terms.needs == Some(Need { open: !need.open, ..need }) => {
                continue;
            }
            Effect::Needs(need) => terms.needs = terms.needs.or(Some(need)),
            Effect::Low => terms.low = true,
            Effect::Pad(index) => terms.pad = terms.pad.or(Some(index)),
        }
        work.push((inside, terms, rest.to_vec()));
    }
}

impl Cut {
    /// What a solid does to a floor: it is a wall, it buries the floor, and it is a low ceiling.
    fn by_solid(
        solid: &Solid,
        part: Part,
        floor: Plane,
        lowest: f32,
        gauge: &Gauge,
    ) -> impl Iterator<Item = Cut> {
        let crosses_a_step = |face: &Face| {
            let below = |it: &Vec3| floor.height_of(*it) <= gauge.step;
            face.corners.iter().any(below) && !face.corners.iter().all(below)
        };
        let slope =
            solid.faces.iter().any(|it| it.normal.y >= gauge.flat_enough && crosses_a_step(it));
        let effect = match part {
            Part::Fixed => Effect::Blocked,
            Part::Breakable(id) => Effect::Barred(id),
            Part::Door(it) | Part::Lift(it) => {
                Effect::Needs(Need { open: !it.open, bears: false, ..it })
            }
        };
        // Nobody is sent under a lift.
        let buried = if matches!(part, Part::Lift(_)) { Effect::Blocked } else { effect };
        let waist = gauge.waist(slope).min(gauge.ducked);
        let wall = slice(solid, floor, &[gauge.step, waist, gauge.ducked]);
        let wall = wall.into_iter().map(|(at, height)| (at, gauge.radius_at(height, slope)));
        let cover = slice(solid, floor, &[lowest, gauge.step]).into_iter().map(|it| (it.0, 0.0));
        let ceiling = (gauge.ducked < gauge.height).then(|| {
            let over = slice(solid, floor, &[gauge.ducked, gauge.height]);
            Cut::around(over.into_iter().map(|it| (it.0, gauge.radius)).collect(), Effect::Low)
        });
        let ceiling = ceiling.flatten().filter(|_| part == Part::Fixed);
        let cuts =
            [Cut::around(wall.collect(), effect), Cut::around(cover.collect(), buried), ceiling];
        cuts.into_iter().flatten()
    }

    fn by_pad(index: usize, centre: Vec2) -> Option<Cut> {
        let corner =
            |it: u8| centre + Vec2::from_angle((f32::from(it) + 0.5) * TAU / 8.0) * Pad::RADIUS;
        Cut::around((0..8).map(|it| (corner(it), PAD_BERTH)).collect(), Effect::Pad(index))
    }

    /// A polygon that holds some discs, each a centre and a radius.
    fn around(discs: Vec<(Vec2, f32)>, effect: Effect) -> Option<Cut> {
        let hull = Outline::around(discs.iter().map(|it| it.0));
        let long = hull.edges().filter(|(a, b)| a.distance(*b) > 0.01);
        let ways: Vec<Vec2> = long.map(|(a, b)| (b - a).normalize()).collect();
        if ways.len() < 2 {
            return None;
        }
        let touching = |normal: Vec2| {
            let reaches = discs.iter().map(|&(at, radius)| normal.dot(at) + radius);
            Line { normal, offset: reaches.fold(f32::MIN, f32::max) }
        };
        let mut lines = Vec::new();
        for (&way, &next) in ways.iter().zip(ways.iter().cycle().skip(1)) {
            lines.push(touching(-way.perp()));
            // A sharp corner is blunted, or it would reach far past its disc.
            if way.dot(next) < -0.1 {
                lines.push(touching((way - next).normalize()));
            }
        }
        let reach = 1.5 * discs.iter().map(|it| it.1).fold(0.0, f32::max);
        let (min, max) = hull.bounds();
        Some(Cut { lines, bounds: (min - reach, max + reach), effect })
    }

    /// The part of an outline that is within it, if any is, and the parts that are not.
    fn divide(&self, outline: &Outline) -> Option<(Outline, Vec<Outline>)> {
        // The line that takes the most goes first, which leaves few slivers.
        let taken = |line: Line| outline.corners().map(|it| line.beyond(it).max(0.0)).sum::<f32>();
        let mut lines: Vec<(f32, Line)> = self.lines.iter().map(|&it| (taken(it), it)).collect();
        lines.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut inside, mut outside) = (outline.clone(), Vec::new());
        for (_, line) in lines {
            let (within, without) = inside.split(line);
            inside = within?;
            outside.extend(without);
        }
        Some((inside, outside))
    }
}

/// The corners of the part of a solid between the first and last of some heights above a floor,
/// and the points where its edges pass the others. Each comes with its height.
fn slice(solid: &Solid, floor: Plane, heights: &[f32]) -> Vec<(Vec2, f32)> {
    let band = heights[0]..=heights[heights.len() - 1];
    let mut points = Vec::new();
    for face in &solid.faces {
        for (&a, &b) in face.corners.iter().zip(face.corners.iter().cycle().skip(1)) {
            let (from, to) = (floor.height_of(a), floor.height_of(b));
            if band.contains(&from) {
                points.push((a.xz(), from));
            }
            // Each edge is in two faces, and rises in one of them.
            let passed = heights.iter().filter(|&&it| from < it && it < to);
            points.extend(passed.map(|&it| (a.lerp(b, (it - from) / (to - from)).xz(), it)));
        }
    }
    points
}
