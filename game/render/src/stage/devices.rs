//! Doors, lifts, switches and props: their facets, kept where the level has them.
//!
//! One that stays near where it is written has its light baked there. Any other is lit face by face
//! from a probe that goes with it.

use glam::{Affine3A, Vec3};
use redoubt_map::{Device, DeviceKind, Zone};
use redoubt_world::Level;

use super::blocks::{Block, Blocks, visible_parts, visible_solids};
use super::signs::{self, Sign};
use super::{Decal, Facet, Probe, Stage};
use crate::curves::{ramp, settling};
use crate::effects::Stamp;
use crate::picture::Picture;

/// A prop that flies higher than this has no shadow.
const HIGHEST_SHADOW: f32 = 50.0;
/// It bounds the time to bake, since every tile of the lightmap tries each.
const MOST_SHUTTERS: usize = 128;

pub(super) struct Fixture {
    written: Vec<Facet>,
    bounds: (Vec3, Vec3),
    signs: Vec<Sign>,
    /// Where its light is measured, as written. None if it is baked.
    gauge: Option<Vec3>,
    now: Option<Placed>,
}

/// A fixture that is not hidden.
pub(super) struct Placed {
    transform: Affine3A,
    facets: Vec<Facet>,
    /// Of a ball around it.
    pub(super) centre: Vec3,
    pub(super) radius: f32,
    measured: Option<Probe>,
    /// It eases to what was measured, so that it does not snap at a shadow.
    pub(super) probe: Option<Probe>,
}

/// A door that is written inside a wall, and comes out of it, would be baked black.
pub(super) fn is_baked(device: &Device, blocks: &Blocks) -> bool {
    let (min, max) = device.bounds();
    let centre = min.midpoint(max);
    let mut around = blocks.touching(centre, centre);
    let is_buried = around.any(|(_, it)| it.casts_shadow() && it.distance(centre) <= 0.0);
    let roams = matches!(device.kind, DeviceKind::Lift | DeviceKind::Prop) || is_buried;
    !roams || (device.travel == Vec3::ZERO && device.turn == 0.0)
}

/// The opaque blocks of the doors that are there at first.
pub(super) fn shutters<'a>(zone: &Zone, blocks: &'a Blocks) -> Vec<&'a Block> {
    let owners = zone.devices.iter().flat_map(|device| visible_parts(device).map(move |_| device));
    let doors = (visible_solids(zone).count()..)
        .zip(owners)
        .filter(|(_, it)| it.kind == DeviceKind::Door && !it.hidden);
    doors.map(|it| blocks.get(it.0)).filter(|it| it.casts_shadow()).take(MOST_SHUTTERS).collect()
}

/// The largest of the facets that face up.
pub(super) fn deck(facets: &[Facet]) -> Option<&Facet> {
    let level = facets.iter().filter(|it| it.plane.normal.y > 0.7);
    level.max_by(|a, b| a.size.element_product().total_cmp(&b.size.element_product()))
}

impl Placed {
    pub(super) fn facing(&self, point: Vec3) -> impl Iterator<Item = &Facet> {
        self.facets.iter().filter(move |it| it.plane.height(point) > 0.0)
    }
}

impl Fixture {
    pub(super) fn new(device: &Device, written: Vec<Facet>, blocks: &Blocks) -> Fixture {
        let bounds = device.bounds();
        let deck = deck(&written).filter(|_| device.kind == DeviceKind::Lift);
        let gauge = deck.map_or(bounds.0.midpoint(bounds.1), |it| it.centre + Vec3::Y * 0.3);
        let gauge = (!is_baked(device, blocks)).then_some(gauge);
        Fixture { signs: signs::of(device, &written), written, bounds, gauge, now: None }
    }

    fn placed(&self, transform: Affine3A, stage: &Stage) -> Placed {
        let (min, max) = self.bounds;
        let measured = self.gauge.map(|it| stage.probe(transform.transform_point3(it)));
        Placed {
            transform,
            facets: self.written.iter().map(|it| it.moved(transform)).collect(),
            centre: transform.transform_point3(min.midpoint(max)),
            radius: min.distance(max) / 2.0,
            measured,
            probe: self.now.as_ref().map_or(measured, |it| it.probe),
        }
    }
}

impl Stage {
    /// Puts each device where the level has it.
    pub(crate) fn arrange(&mut self, level: &Level, seconds: f32) {
        let mut fixtures = std::mem::take(&mut self.fixtures);
        for (fixture, (_, device, placing)) in fixtures.iter_mut().zip(level.devices()) {
            let transform = placing.transform(device);
            if placing.state.hidden {
                fixture.now = None;
            } else if fixture.now.as_ref().is_none_or(|it| it.transform != transform) {
                fixture.now = Some(fixture.placed(transform, self));
            }
            if let Some(Placed { measured: Some(measured), probe: Some(probe), .. }) =
                &mut fixture.now
            {
                *probe = probe.lerp(*measured, settling(6.0, seconds));
            }
        }
        self.fixtures = fixtures;
    }

    pub(super) fn placed(&self) -> impl Iterator<Item = &Placed> {
        self.fixtures.iter().filter_map(|it| it.now.as_ref())
    }

    /// Their signs, the haloes of their lamps, and the shadows of props that move.
    pub(super) fn dress_devices(&self, level: &Level, picture: &mut Picture) {
        for (fixture, (_, device, placing)) in self.fixtures.iter().zip(level.devices()) {
            let Some(now) = &fixture.now else { continue };
            if device.kind == DeviceKind::Prop && fixture.gauge.is_some() {
                self.shade_prop(level, fixture.bounds, now, picture);
            }
            if picture.view.sees(now.centre, now.radius + 1.0) {
                self.show_signs(&fixture.signs, now.transform, (device, placing), picture);
                for facets in now.facets.chunk_by(|a, b| a.block == b.block) {
                    let block = self.blocks.get(facets[0].block);
                    if block.is_fitting() {
                        self.halo(block, now.transform, picture);
                    }
                }
            }
        }
    }

    fn shade_prop(
        &self,
        level: &Level,
        (min, max): (Vec3, Vec3),
        now: &Placed,
        picture: &mut Picture,
    ) {
        let half = (max - min) / 2.0;
        let reach = half.y + HIGHEST_SHADOW;
        let Some(ground) = level.ray(now.centre, Vec3::NEG_Y, reach, redoubt_world::Probe::Shot)
        else {
            return;
        };
        let depth = (0.3 * now.radius).min(1.5);
        let axes = [Vec3::X * half.x * 1.1, Vec3::Z * half.z * 1.1, Vec3::Y * depth];
        let axes = axes.map(|it| now.transform.transform_vector3(it));
        // A small thing's shadow fades sooner as it rises.
        let strength = 0.45 * ramp((6.0 * now.radius).min(reach), 0.0, ground.distance - half.y);
        if strength > 0.0 {
            self.mark(level, Decal::shadow(Stamp::Blob, ground.point, axes, strength), picture);
        }
    }
}
