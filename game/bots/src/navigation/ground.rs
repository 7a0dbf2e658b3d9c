//! The ground about a point that can be walked to with no jump, drop, crouch, pad, lift or closed door.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use redoubt_world::{Level, Walker};
use rustc_hash::{FxHashMap, FxHashSet};

use super::mesh::{AreaId, Mesh, Passage, Spot};
use super::outline::share_along;

/// Places are never nearer each other than this.
const LEAST_SPACING: f32 = 0.25;
/// A look about for somewhere to stand takes in this many areas: some microseconds' worth.
const NEARBY_AREAS: usize = 48;

/// Areas, each with the radius of the least circle about the start that holds a way to it, least first.
struct Flood<'a> {
    mesh: &'a Mesh,
    level: &'a Level,
    centre: Vec2,
    reach: f32,
    seen: FxHashSet<AreaId>,
    /// By the bits of the radius, which sort as a positive float does.
    open: BinaryHeap<Reverse<(u32, AreaId)>>,
}

impl<'a> Flood<'a> {
    fn new(mesh: &'a Mesh, level: &'a Level, from: Spot, reach: f32) -> Self {
        let open = BinaryHeap::from([Reverse((0, from.area))]);
        Flood { mesh, level, centre: from.point.xz(), reach, seen: FxHashSet::default(), open }
    }
}

impl Iterator for Flood<'_> {
    type Item = (AreaId, f32);

    fn next(&mut self) -> Option<(AreaId, f32)> {
        let mut popped = std::iter::from_fn(|| self.open.pop());
        let Reverse((bits, id)) = popped.find(|it| self.seen.insert(it.0.1))?;
        let (radius, area) = (f32::from_bits(bits), &self.mesh.areas[id]);
        for link in area.links.iter().filter(|it| !self.seen.contains(&it.to)) {
            let Passage::Open(ends) = link.passage else { continue };
            let [a, b] = ends.map(Vec3::xz);
            let distance = a.lerp(b, share_along(a, b, self.centre)).distance(self.centre);
            let terms = self.mesh.areas[link.to].terms;
            let is_there = terms.needs.is_none_or(|it| {
                area.terms.needs == Some(it)
                    || it.is_met(self.level) && !it.is_of_a_lift(self.level)
            });
            if distance <= self.reach && is_there && terms.follow_from(area.terms, self.level) {
                self.open.push(Reverse((distance.max(radius).to_bits(), link.to)));
            }
        }
        Some((id, radius))
    }
}

impl Mesh {
    fn is_for_standing(&self, level: &Level, id: AreaId) -> bool {
        let terms = self.areas[id].terms;
        !terms.low
            && terms.pad.is_none()
            && terms.barrier(level).is_none()
            && terms.needs.is_none_or(|it| it.bears && !it.is_of_a_lift(level))
    }

    /// The points of a square grid about `from`, in the order of the least circle that holds a way to them.
    pub(super) fn level_ground<'a>(
        &'a self,
        level: &'a Level,
        from: Spot,
        reach: f32,
        spacing: f32,
    ) -> impl Iterator<Item = Vec3> + 'a {
        let (centre, spacing) = (from.point.xz(), spacing.max(LEAST_SPACING));
        let mut flood = Flood::new(self, level, from, reach).peekable();
        let mut places = BinaryHeap::<Reverse<(u32, [i32; 2], AreaId)>>::new();
        // A point on an edge is in two areas. One over another is on another floor.
        let mut heights = FxHashMap::<[i32; 2], f32>::default();
        let point_of = move |cell: [i32; 2]| centre + IVec2::from(cell).as_vec2() * spacing;
        std::iter::from_fn(move || {
            loop {
                let nearest = places.peek().map_or(f32::INFINITY, |it| f32::from_bits(it.0.0));
                if let Some((id, radius)) = flood.next_if(|it| it.1 <= nearest) {
                    let outline = &self.areas[id].outline;
                    let (min, max) = outline.bounds();
                    let min = ((min - centre) / spacing).ceil().as_ivec2();
                    let max = ((max - centre) / spacing).floor().as_ivec2();
                    let cells = (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |z| [x, z]));
                    for cell in cells.filter(|_| self.is_for_standing(level, id)) {
                        let distance = point_of(cell).distance(centre);
                        if distance <= reach && outline.contains(point_of(cell)) {
                            places.push(Reverse((distance.max(radius).to_bits(), cell, id)));
                        }
                    }
                    continue;
                }
                let Reverse((_, cell, id)) = places.pop()?;
                let place = self.areas[id].plane.lift(point_of(cell));
                let last = heights.insert(cell, place.y);
                if last.is_none_or(|it| (it - place.y).abs() > Walker::HEIGHT) {
                    return Some(place);
                }
            }
        })
    }

    /// Up to `count` places taken at random. Many hug what stands about, since areas are small there.
    pub(crate) fn places_near(
        &self,
        level: &Level,
        from: Spot,
        (reach, count): (f32, usize),
        rng: &mut fastrand::Rng,
    ) -> Vec<Vec3> {
        let areas = Flood::new(self, level, from, reach).take(NEARBY_AREAS).map(|it| it.0);
        let areas: Vec<AreaId> = areas.filter(|&it| self.is_for_standing(level, it)).collect();
        let any = |_| {
            let area = &self.areas[*rng.choice(&areas)?];
            let point =
                from.point.xz() + Vec2::from_angle(rng.f32() * TAU) * reach * rng.f32().sqrt();
            let inside = area.outline.nearest(point).move_towards(area.outline.centre(), 0.3);
            Some(area.plane.lift(inside))
        };
        (0..count).filter_map(any).collect()
    }
}
