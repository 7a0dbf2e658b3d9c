//! The level, made ready to draw.

mod bake;
mod blocks;
mod daylight;
mod devices;
mod dressing;
mod facet;
pub(crate) mod materials;
mod projection;
mod signs;
mod stars;

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use redoubt_map::{Map, Material};
use redoubt_protocol::ZoneId;
use redoubt_world::Level;

pub(crate) use self::blocks::Plane;
use self::blocks::{Block, Blocks};
use self::daylight::Lamps;
pub(crate) use self::daylight::{Daylight, Probe};
use self::devices::Fixture;
use self::dressing::Dressing;
use self::facet::{ATLAS_SIDE, FULL_LIGHT, Facet};
pub(crate) use self::projection::Decal;
use crate::colour::bytes;
use crate::picture::Picture;
use crate::vertices::SurfaceVertex;

/// Of the nearest solids in sight. It bounds a frame's memory on the largest maps.
const MOST_CORNERS: usize = 600_000;
/// In fog distances. The fog has hidden all but a hundredth of what is farther.
const SIGHT: f32 = 7.0;
/// How high a roof still darkens what is under it.
const ROOF_HEIGHT: f32 = 6.0;

pub(crate) struct Stage {
    map: Arc<Map>,
    zone: ZoneId,
    pub(crate) daylight: Daylight,
    blocks: Blocks,
    facets: Vec<Facet>,
    /// Where each block's facets start, and where the last one's end.
    starts: Vec<usize>,
    lightmap_size: Vec2,
    lamps: Lamps,
    dressing: Dressing,
    /// One for each device.
    fixtures: Vec<Fixture>,
}

pub(crate) struct Lightmap {
    pub(crate) size: [u32; 2],
    pub(crate) texels: Vec<[u8; 4]>,
}

impl Stage {
    pub(crate) fn new(level: &Level, lightmap_texels: f32) -> (Stage, Lightmap) {
        let (zone, daylight) = (level.zone(), Daylight::new(level.map().sky));
        let (blocks, lamps) = (Blocks::new(zone), Lamps::new(&zone.lights));
        let mut facets = facet::facets(zone, &blocks);
        let height = facet::lay_out(&mut facets, zone, &blocks, lightmap_texels);
        let shutters = devices::shutters(zone, &blocks);
        let oven = bake::Oven { blocks: &blocks, daylight: &daylight, lamps: &lamps, shutters };
        let lightmap = Lightmap { size: [ATLAS_SIDE, height], texels: oven.bake(&facets, height) };
        let mut end = blocks::visible_solids(zone).count();
        let starts: Vec<_> =
            (0..=end).map(|block| facets.partition_point(|it| it.block < block)).collect();
        let mut moving = facets.split_off(starts[end]).into_iter().peekable();
        let fixture = |device| {
            end += blocks::visible_parts(device).count();
            let own = std::iter::from_fn(|| moving.next_if(|it| it.block < end));
            Fixture::new(device, own.collect(), &blocks)
        };
        let stage = Stage {
            map: level.map().clone(),
            zone: level.zone_id(),
            fixtures: zone.devices.iter().map(fixture).collect(),
            dressing: Dressing::new(&blocks),
            lightmap_size: Vec2::new(ATLAS_SIDE as f32, height as f32),
            daylight,
            blocks,
            facets,
            starts,
            lamps,
        };
        (stage, lightmap)
    }

    pub(crate) fn shows(&self, level: &Level) -> bool {
        Arc::ptr_eq(&self.map, level.map()) && self.zone == level.zone_id()
    }

    /// The facets of a block that face a point. A broken block has none.
    fn facing<'a>(
        &'a self,
        level: &Level,
        (index, block): (usize, &Block),
        point: Vec3,
    ) -> impl Iterator<Item = &'a Facet> + use<'a> {
        let broken = block.breakable.is_some_and(|id| level.is_broken(id));
        let facets = &self.facets[self.starts[index]..self.starts[index + usize::from(!broken)]];
        facets.iter().filter(move |it| it.plane.height(point) > 0.0)
    }

    pub(crate) fn draw(&self, level: &Level, picture: &mut Picture) {
        let view = picture.view;
        let sight = self.daylight.sky.fog_distance * SIGHT;
        let in_sight = self.blocks.search(|min, max| {
            let distance = view.eye.clamp(min, max).distance(view.eye);
            let is_speck = (max - min).max_element() < distance * view.pixel;
            distance < sight && !is_speck && view.sees_box(min, max)
        });
        let fixed =
            in_sight.flat_map(|block| self.facing(level, block, view.eye)).map(|it| (it, None));
        let moving = self.placed().filter(|it| {
            it.centre.distance(view.eye) < sight + it.radius && view.sees(it.centre, it.radius)
        });
        let moving =
            moving.flat_map(|it| it.facing(view.eye).map(|facet| (facet, it.probe.as_ref())));
        // By their far ends, so that a wide floor is drawn after all that stands on it.
        let mut facets: Vec<_> = (fixed.chain(moving))
            .map(|(it, probe)| (it.centre.distance(view.eye) + it.radius, it, probe))
            .collect();
        facets.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        stars::draw(&self.daylight, picture);
        let mut corners = 0;
        for (_, facet, probe) in facets {
            corners += facet.corners.len();
            if corners > MOST_CORNERS {
                break;
            }
            match self.blocks.get(facet.block) {
                block @ Block { material: Material::Glass, .. } => self.pane(facet, block, picture),
                _ => self.surface(facet, probe, picture),
            }
        }
        self.shade_scenery(level, picture);
        self.haloes(picture);
        self.dress_devices(level, picture);
    }

    /// With a probe, if its light is not baked.
    fn surface(&self, facet: &Facet, probe: Option<&Probe>, picture: &mut Picture) {
        let (normal, mut tint) = (facet.plane.normal, facet.tint);
        if let Some(probe) = probe.filter(|_| !facet.glows) {
            let shade =
                (probe.on_face(normal, &self.daylight) / FULL_LIGHT).min(Vec3::ONE).map(f32::sqrt);
            tint = bytes(Vec4::from(tint.map(f32::from)) / 255.0 * shade.extend(1.0));
        }
        let sun = self.daylight.sunniness(normal);
        picture.surfaces.add(facet.corners.iter().map(|&position| SurfaceVertex {
            position,
            uv: facet.uv(position),
            lightmap: facet.texel(position) / self.lightmap_size,
            tint,
            sun,
        }));
    }

    /// Whether one solid hides all of a ball from a point.
    pub(crate) fn hides(&self, from: Vec3, centre: Vec3, radius: f32) -> bool {
        let (way, distance) = (centre - from).normalize_and_length();
        let ((x, y), span) = (way.any_orthonormal_pair(), way * (distance - radius));
        // A solid is convex, so it hides the square before the ball if it hides the corners.
        let corners = [x + y, x - y, y - x, -x - y].map(|it| span + it * radius);
        let covers = |block: &Block| corners.iter().all(|&it| block.stops(from, it, 0.0));
        distance > radius && self.blocks.along(from, span, 0.0).any(covers)
    }

    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.blocks.is_clear(from, to - from)
    }

    pub(crate) fn probe(&self, at: Vec3) -> Probe {
        let is_clear = |span| f32::from(self.blocks.is_clear(at, span));
        let ambient = 0.8 + 0.2 * is_clear(Vec3::Y * ROOF_HEIGHT);
        let mut probe =
            Probe { sun: is_clear(self.daylight.sunwards()), ambient, ..Probe::default() };
        for lamp in self.lamps.near(at, 0.0) {
            let (way, distance) = (lamp.position - at).normalize_and_length();
            let light = daylight::lamplight(lamp, distance) * is_clear(way * distance);
            probe = probe.with_lamp(light, way);
        }
        probe
    }
}
