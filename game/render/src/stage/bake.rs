//! Works out the light that never changes: sun shadows, lamps, glow and shade in corners.
//!
//! A texel's alpha is the share of it in the sun. Its colour is the root of all other light, halved.

use std::sync::Mutex;
use std::thread;

use glam::{UVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};
use redoubt_map::{Light, Material};

use super::blocks::{Block, Blocks};
use super::daylight::{Daylight, Lamps, lamplight};
use super::facet::{ATLAS_SIDE, Chart, FULL_LIGHT, Facet};
use crate::colour::bytes;
use crate::curves::{mottle, ramp};

/// Texels are baked in squares of this side, which share one search for what is near.
const TILE: u32 = 8;
/// Rays start this far off a face, so that it does not shade itself.
const LIFT: f32 = 0.02;
/// Heights above a face at which the room around is measured, and how much each can darken it.
const SHADE_STEPS: [(f32, f32); 3] = [(0.35, 0.36), (1.0, 0.36), (2.4, 0.4)];
const SHADE_REACH: f32 = 2.4;
/// How far what glows lights its surroundings, and how brightly.
const GLOW_REACH: f32 = 1.5;
const GLOW_POWER: f32 = 1.0;
/// The share of a lamp's light that gets round corners.
const LAMP_SPILL: f32 = 0.06;
/// It bounds the work for a tile, however a map heaps things up.
const MOST_BLOCKS: usize = 96;

pub(super) struct Oven<'a> {
    pub(super) blocks: &'a Blocks,
    pub(super) daylight: &'a Daylight,
    pub(super) lamps: &'a Lamps,
    /// The blocks of doors, which keep light out as they do when shut.
    pub(super) shutters: Vec<&'a Block>,
}

/// What can change the light on a tile.
struct Neighbours<'a> {
    near: Vec<&'a Block>,
    glowing: Vec<&'a Block>,
    before_sun: Vec<&'a Block>,
    lamps: Vec<(&'a Light, Vec<&'a Block>)>,
}

/// One texel's part of a face.
#[derive(Clone, Copy)]
struct Patch {
    centre: Vec3,
    normal: Vec3,
    /// From one texel to the next.
    steps: [Vec3; 2],
}

impl Oven<'_> {
    /// The rows of the atlas, baked on every core.
    pub(super) fn bake(&self, facets: &[Facet], height: u32) -> Vec<[u8; 4]> {
        let mut atlas = vec![[0; 4]; (ATLAS_SIDE * height) as usize];
        atlas[0] = encode(Vec3::splat(1.5).extend(0.0));
        atlas[1] = encode(self.daylight.ambient(Vec3::ZERO).extend(1.0));
        atlas[2] = encode(Vec3::splat(FULL_LIGHT).extend(0.0));
        let jobs = Mutex::new(facets.iter().filter_map(|it| Some((it, it.chart?))));
        let next = || jobs.lock().ok()?.next();
        let atlas = Mutex::new(atlas);
        let work = || {
            while let Some((facet, chart)) = next() {
                let texels = self.chart(facet, chart);
                let Ok(mut atlas) = atlas.lock() else { return };
                for (y, row) in (chart.corner.y..).zip(texels.chunks(chart.texels.x as usize)) {
                    let start = (y * ATLAS_SIDE + chart.corner.x) as usize;
                    atlas[start..start + row.len()].copy_from_slice(row);
                }
            }
        };
        // A quarter of the cores are left to the game and its sound, which go on meanwhile.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            for _ in 1..cores - cores / 4 {
                scope.spawn(work);
            }
            work();
        });
        atlas.into_inner().expect("the scope passes on a worker's panic")
    }

    fn chart(&self, facet: &Facet, Chart { texels, .. }: Chart) -> Vec<[u8; 4]> {
        let spacing = facet.size / (texels - 1).as_vec2();
        let steps = [facet.axes[0] * spacing.x, facet.axes[1] * spacing.y];
        let normal = facet.plane.normal;
        // The outer texels are drawn in a little, or they would be inside the next wall.
        let inset = (facet.size / 2.0).min(Vec2::splat(LIFT));
        let place = |texel: UVec2| {
            let flat = (texel.as_vec2() * spacing).min(facet.size - inset).max(inset);
            facet.origin + facet.axes[0] * flat.x + facet.axes[1] * flat.y + normal * LIFT
        };
        let mut baked = vec![None; texels.element_product() as usize];
        let starts = |count| (0..count).step_by(TILE as usize);
        for first in starts(texels.y).flat_map(|y| starts(texels.x).map(move |x| UVec2::new(x, y)))
        {
            let last = (first + TILE).min(texels) - 1;
            let (a, b) = (place(first), place(last));
            let radius = a.distance(b) / 2.0 + spacing.max_element();
            let around = self.neighbours(facet, a.midpoint(b), radius);
            for y in first.y..=last.y {
                for x in first.x..=last.x {
                    let patch = Patch { centre: place(UVec2::new(x, y)), normal, steps };
                    baked[(y * texels.x + x) as usize] = self.texel(patch, &around);
                }
            }
        }
        let buried = (self.daylight.ambient(normal) * 0.3).extend(0.0);
        let filled = |index: usize| baked[index].or_else(|| beside(&baked, texels, index));
        (0..baked.len()).map(|it| encode(filled(it).unwrap_or(buried))).collect()
    }

    fn neighbours(&self, facet: &Facet, centre: Vec3, radius: f32) -> Neighbours<'_> {
        let (own, normal) = (self.blocks.get(facet.block), facet.plane.normal);
        let in_front = |block: &&Block| {
            let farthest = Vec3::select(normal.cmpgt(Vec3::ZERO), block.max, block.min);
            !std::ptr::eq(*block, own) && facet.plane.height(farthest) > LIFT / 2.0
        };
        let before = |span: Vec3| {
            let blocks = self.blocks.along(centre, span, radius).take(4 * MOST_BLOCKS);
            blocks
                .chain(self.shutters.iter().copied())
                .filter(in_front)
                .filter(|it| it.stops(centre, span, radius))
                .collect()
        };
        let (above, reach) = (centre + normal * SHADE_REACH, radius + SHADE_REACH);
        let close = self.blocks.touching(above - reach, above + reach).map(|it| it.1);
        let (glowing, mut near): (Vec<_>, Vec<_>) = (close.take(4 * MOST_BLOCKS).filter(in_front))
            .take(MOST_BLOCKS)
            .partition(|it| it.material == Material::Glow);
        near.retain(|it| it.casts_shadow());
        let lamps = self.lamps.near(centre, radius);
        let sunny = normal.dot(self.daylight.sky.sun) > 0.0;
        Neighbours {
            near,
            glowing,
            before_sun: if sunny { before(self.daylight.sunwards()) } else { Vec::new() },
            lamps: lamps.map(|lamp| (lamp, before(lamp.position - centre))).collect(),
        }
    }

    /// None if it is inside another solid.
    fn texel(&self, patch: Patch, around: &Neighbours) -> Option<Vec4> {
        let Patch { centre, normal, .. } = patch;
        if around.near.iter().any(|it| it.distance(centre) <= 0.0) {
            return None;
        }
        let mut open = 1.0;
        for (height, weight) in SHADE_STEPS {
            let above = centre + normal * height;
            let room = around.near.iter().fold(height, |room, it| room.min(it.distance(above)));
            open *= 1.0 - weight * ramp(height, -0.2 * height, room);
        }
        let mut light = self.daylight.ambient(normal) * open;
        for (lamp, before) in &around.lamps {
            let (way, distance) = (lamp.position - centre).normalize_and_length();
            if distance < lamp.radius {
                let facing = normal.dot(way);
                let seen = if facing > 0.0 { patch.sees(way * distance, before, 3) } else { 0.0 };
                let share = seen * (0.22 + 0.78 * facing) + LAMP_SPILL;
                light += lamplight(lamp, distance) * share * (0.4 + 0.6 * open);
            }
        }
        let glows = around.glowing.iter().map(|block| {
            let left = (1.0 - block.distance(centre) / GLOW_REACH).max(0.0);
            block.tint * block.tint * GLOW_POWER * left.powi(3)
        });
        light += glows.fold(Vec3::ZERO, Vec3::max);
        // Broad stains, which hide that the texture repeats.
        let stain = 1.0 + 0.22 * mottle((centre.xz() + centre.y * 0.7) / 256.0, 64, 2);
        Some((light * stain).extend(patch.sees(self.daylight.sunwards(), &around.before_sun, 4)))
    }
}

impl Patch {
    /// The share of it from which a line is clear. On a shadow's edge, a grid of lines is tried.
    fn sees(&self, span: Vec3, blocks: &[&Block], grid: u32) -> f32 {
        const WIDTH: f32 = 1.5;
        let margin = (self.steps[0] + self.steps[1]).length() * WIDTH / 2.0;
        let mut edges = [None; 12];
        let mut count = 0;
        for &block in blocks.iter().filter(|it| it.stops(self.centre, span, margin)) {
            if block.stops(self.centre, span, -margin) {
                return 0.0;
            }
            // With no room for it, it takes the last one's place only if it matters more.
            if count < edges.len() || block.stops(self.centre, span, 0.0) {
                edges[count.min(edges.len() - 1)] = Some(block);
                count += 1;
            }
        }
        if count == 0 {
            return 1.0;
        }
        let clear = (0..grid * grid).filter(|index| {
            // Slanted, so that no two lines cross a straight edge together.
            let cell = UVec2::new(index % grid, index / grid).as_vec2();
            let offset = (cell + (cell.yx() + 0.5) / grid as f32) / grid as f32 - 0.5;
            let from = self.centre + (self.steps[0] * offset.x + self.steps[1] * offset.y) * WIDTH;
            !edges.iter().flatten().any(|it| it.stops(from, span, 0.0))
        });
        clear.count() as f32 / (grid * grid) as f32
    }
}

/// The darkest of the texels around a buried one, so that no light leaks under a wall.
fn beside(baked: &[Option<Vec4>], texels: UVec2, index: usize) -> Option<Vec4> {
    let at = UVec2::new(index as u32 % texels.x, index as u32 / texels.x);
    let (first, last) = (at.saturating_sub(UVec2::ONE), (at + 1).min(texels - 1));
    let indices =
        (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| y * texels.x + x));
    indices.filter_map(|it| baked[it as usize]).reduce(Vec4::min)
}

fn encode(light: Vec4) -> [u8; 4] {
    bytes((light.truncate().map(f32::sqrt) / 2.0).extend(light.w))
}
