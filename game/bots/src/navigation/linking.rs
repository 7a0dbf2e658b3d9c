//! Makes a mesh: links the areas, spreading from where travellers start, and drops all the others.

use glam::{Vec2, Vec3};
use redoubt_map::{Exit, Pad, Teleporter};
use redoubt_world::{Level, Probe};

use super::devices::{Deck, Need};
use super::gauge::Gauge;
use super::mesh::{Area, AreaId, Gate, Link, Mesh, Passage, Plane, Terms};
use super::outline::Outline;
use super::{carve, leap, regions};

/// A shorter stretch of shared edge is only two corners that touch.
const LEAST_OPENING: f32 = 0.02;
/// A thing that the map puts down may be this far from ground that can be used.
const PLACING: f32 = 2.0;

/// A stretch of an edge, in metres from its start, that another area lies along.
struct Opening {
    to: AreaId,
    span: [f32; 2],
    crack: f32,
}

/// `arrivals` are the boxes by which players come from other zones.
pub(super) fn mesh(level: &Level, gauge: Gauge, starts: &[Vec3], arrivals: &[Exit]) -> Mesh {
    let teleporters = level.zone().teleporters.iter().filter(|_| gauge.on_foot);
    let pads: Vec<[Pad; 2]> = teleporters.flat_map(Teleporter::routes).collect();
    let mut areas = carve::areas(level.zone(), &gauge, &pads);
    let gate = |[from, to]: [Pad; 2]| {
        let (outline, plane, terms) = (Outline::default(), Plane::default(), Terms::default());
        areas.push(Area { outline, plane, terms, links: Vec::new() });
        Gate { area: Some(areas.len() - 1), pad: from.position, exit: to.position }
    };
    let gates = pads.into_iter().map(gate).collect();
    let mut all = Mesh::new(gauge, areas, gates);
    if gauge.on_foot {
        all.decks = Deck::all(level);
    }

    let mut reached = vec![false; all.areas.len()];
    let mut work: Vec<AreaId> =
        starts.iter().filter_map(|&it| Some(all.locate(it, PLACING)?.area)).collect();
    work.extend(arrivals.iter().flat_map(|it| all.within(it.min - Vec3::Y * PLACING, it.max)));
    while let Some(id) = work.pop() {
        if !std::mem::replace(&mut reached[id], true) {
            all.areas[id].links = links_of(&all, level, id);
            work.extend(all.areas[id].links.iter().map(|it| it.to));
        }
    }
    let mut mesh = keep(all, &reached);
    (mesh.regions, mesh.mainland) = regions::find(&mesh.areas);
    mesh
}

fn keep(all: Mesh, kept: &[bool]) -> Mesh {
    let count = |next: &mut AreaId, &kept| Some(std::mem::replace(next, *next + usize::from(kept)));
    let ids: Vec<AreaId> = kept.iter().scan(0, count).collect();
    let Mesh { gauge, areas, mut gates, decks, .. } = all;
    let mut areas: Vec<Area> =
        areas.into_iter().zip(kept).filter(|it| *it.1).map(|it| it.0).collect();
    areas.iter_mut().flat_map(|it| &mut it.links).for_each(|link| link.to = ids[link.to]);
    for gate in &mut gates {
        gate.area = gate.area.filter(|&it| kept[it]).map(|it| ids[it]);
    }
    let mut mesh = Mesh::new(gauge, areas, gates);
    mesh.decks = decks;
    mesh
}

fn links_of(mesh: &Mesh, level: &Level, id: AreaId) -> Vec<Link> {
    if let Some(gate) = mesh.gates.iter().find(|it| it.area == Some(id)) {
        let exit = mesh.locate(gate.exit, PLACING);
        return Vec::from_iter(
            exit.map(|it| Link { to: it.area, passage: Passage::Warp(it.point) }),
        );
    }
    let area = &mesh.areas[id];
    let mut links = Vec::from_iter(ride(mesh, id));
    for (a, b) in area.outline.edges().filter(|(a, b)| a.distance(*b) > LEAST_OPENING) {
        let (way, length) = (b - a).normalize_and_length();
        let at = |along: f32| area.plane.lift(a + way * along);
        let mut openings = openings(mesh, id, a, b);
        links.extend(
            openings.iter().filter_map(|it| link(mesh, level, area, it.to, it.span.map(at))),
        );
        if !mesh.gauge.on_foot || !leap::suits(area.terms, level) {
            continue;
        }
        // What can be broken can also be climbed.
        openings.retain(|it| {
            mesh.areas[it.to].terms.barred_by.is_none() || area.terms.barred_by.is_some()
        });
        openings.sort_by(|a, b| a.span[0].total_cmp(&b.span[0]));
        let mut open_until = 0.0;
        for [from, to] in openings.iter().map(|it| it.span).chain([[length; 2]]) {
            if from > open_until {
                leap::find(mesh, level, id, [at(open_until), at(from)], &mut links);
            }
            open_until = to.max(open_until);
        }
    }
    links
}

/// From the area that has the middle of a lift's deck.
fn ride(mesh: &Mesh, id: AreaId) -> Option<Link> {
    let need = mesh.areas[id].terms.needs.filter(|it| it.bears)?;
    let deck = mesh.decks.iter().position(|it| it.device == need.device)?;
    let [from, to] = [need, Need { open: !need.open, ..need }].map(|end| {
        let middle = mesh.locate(mesh.decks[deck].centre_at(end.open), 1.0);
        middle.filter(|it| mesh.areas[it.area].terms.needs == Some(end))
    });
    let (from, to) = from.filter(|it| it.area == id).zip(to)?;
    Some(Link { to: to.area, passage: Passage::Ride { deck, from: from.point, to: to.point } })
}

fn link(mesh: &Mesh, level: &Level, from: &Area, to: AreaId, ends: [Vec3; 2]) -> Option<Link> {
    let middle = ends[0].midpoint(ends[1]);
    if let Some(pad) = mesh.areas[to].terms.pad.filter(|&it| Some(it) != from.terms.pad) {
        let gate = mesh.gates[pad];
        return Some(Link {
            to: gate.area?,
            passage: Passage::Pad { from: middle, centre: gate.pad },
        });
    }
    if let Some(need) = mesh.areas[to].terms.needs.or(from.terms.needs).filter(|it| it.bears) {
        let is_usable = mesh.gauge.on_foot || !need.is_of_a_lift(level);
        return is_usable.then_some(Link { to, passage: Passage::Open(ends) });
    }
    // Walls keep a vehicle off what is too narrow, but on a catwalk nothing does.
    let across = (ends[1] - ends[0]).normalize() * mesh.gauge.radius * 0.7;
    let bears = |wheel: Vec3| level.ray(wheel + Vec3::Y, Vec3::NEG_Y, 2.0, Probe::Body).is_some();
    (mesh.gauge.on_foot || (bears(middle + across) && bears(middle - across)))
        .then_some(Link { to, passage: Passage::Open(ends) })
}

/// The areas that lie along an edge, within a step of its height.
fn openings(mesh: &Mesh, id: AreaId, a: Vec2, b: Vec2) -> Vec<Opening> {
    let (plane, gauge) = (mesh.areas[id].plane, &mesh.gauge);
    let (way, length) = (b - a).normalize_and_length();
    let margin = Vec3::new(gauge.crack, gauge.step, gauge.crack);
    let (start, end) = (plane.lift(a), plane.lift(b));
    let mut found = Vec::new();
    for to in mesh.within(start.min(end) - margin, start.max(end) + margin) {
        let other = &mesh.areas[to];
        for (c, d) in other.outline.edges().filter(|_| to != id) {
            let (near, far) = (way.dot(d - a), way.dot(c - a));
            if far - near < (0.9 * c.distance(d)).max(LEAST_OPENING) {
                continue;
            }
            let crack = |along: f32| (d.lerp(c, (along - near) / (far - near)) - a).perp_dot(way);
            let rise = |along: f32| other.plane.height_of(plane.lift(a + way * along));
            let span = narrow([near.max(0.0), far.min(length)], crack, -0.02, gauge.crack)
                .and_then(|span| narrow(span, rise, -gauge.step, gauge.step));
            found.extend(span.map(|span| Opening {
                to,
                span,
                crack: crack(span[0].midpoint(span[1])),
            }));
        }
    }
    // An area beyond a narrow neighbour is reached through that neighbour.
    found.sort_by(|a, b| a.crack.total_cmp(&b.crack));
    let mut openings: Vec<Opening> = Vec::new();
    for opening in found {
        let middle = opening.span[0].midpoint(opening.span[1]);
        let hidden = openings.iter().any(|it| (it.span[0]..it.span[1]).contains(&middle));
        if opening.crack < LEAST_OPENING || !hidden {
            openings.push(opening);
        }
    }
    openings
}

/// The part of a span over which a linear function stays between two values.
fn narrow(span: [f32; 2], linear: impl Fn(f32) -> f32, least: f32, most: f32) -> Option<[f32; 2]> {
    let [first, last] = span.map(&linear);
    if first.max(last) < least || first.min(last) > most {
        return None;
    }
    let end = |at: f32, value: f32| match value.clamp(least, most) - value {
        0.0 => at,
        excess => at + excess / (last - first) * (span[1] - span[0]),
    };
    Some([end(span[0], first), end(span[1], last)]).filter(|[from, to]| to - from > LEAST_OPENING)
}
