//! What the sky and the map's lamps shed on a point, before anything gets in the way.

use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use redoubt_map::{Light, Sky};

use crate::colour::{brightness, light, paint};
use crate::curves::ramp;

/// Longer than any map's diagonal.
const SUN_DISTANCE: f32 = 8000.0;
/// A white lamp's light from close by, where full sunlight is 1.
const LAMP_POWER: f32 = 2.6;
/// The share of sunlight that the ground sends back up.
const BOUNCE: f32 = 0.13;
/// However dark the map, players can find their way.
const LEAST_AMBIENT: f32 = 0.05;
/// On one place, however a map heaps them up.
const MOST_LAMPS: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Daylight {
    pub(crate) sky: Sky,
    pub(crate) sun: Vec3,
    pub(crate) from_above: Vec3,
    pub(crate) from_below: Vec3,
    /// From 0 by day to 1 by night.
    pub(crate) night: f32,
}

impl Daylight {
    pub(super) fn new(sky: Sky) -> Daylight {
        let (sun, ambient) = (light(sky.sunlight), light(sky.ambient));
        let ambient = ambient + (LEAST_AMBIENT - brightness(ambient)).max(0.0);
        Daylight {
            sky,
            sun,
            from_above: ambient * 1.3,
            from_below: ambient * 0.65 + sun * BOUNCE * sky.sun.y.max(0.0),
            night: ramp(0.3, 0.15, brightness(paint(sky.zenith))),
        }
    }

    pub(super) fn sunwards(&self) -> Vec3 {
        self.sky.sun * SUN_DISTANCE
    }

    /// It differs a little from one wall to the next, so that corners show in the shade.
    pub(super) fn ambient(&self, normal: Vec3) -> Vec3 {
        let sideways = 1.0 + 0.2 * (normal.x * normal.x - normal.z * normal.z) + 0.08 * normal.z;
        self.from_below.lerp(self.from_above, normal.y * 0.5 + 0.5) * sideways
    }

    /// How squarely a face is in the sun. The root keeps a low sun from leaving the ground dull.
    pub(super) fn sunniness(&self, normal: Vec3) -> f32 {
        let facing = normal.dot(self.sky.sun).max(0.0);
        (facing + facing.sqrt()) / 2.0
    }

    /// The share of a thing that the fog lets through. The shaders have the same curve.
    pub(crate) fn clearness(&self, distance: f32) -> f32 {
        let depth = distance / self.sky.fog_distance;
        1.0 / (1.0 + depth * (0.6 + 1.4 * depth))
    }
}

/// The map's lamps, arranged to be searched.
pub(super) struct Lamps {
    all: Vec<Light>,
    tree: Bvh,
}

impl Lamps {
    pub(super) fn new(all: &[Light]) -> Lamps {
        let reach = |it: &Light| Aabb::from_half_extents(it.position, Vec3::splat(it.radius));
        let boxes: Vec<_> = all.iter().map(reach).collect();
        Lamps { all: all.to_vec(), tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes) }
    }

    /// Those that reach some of a ball.
    pub(super) fn near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Light> {
        let around = Aabb::from_half_extents(centre, Vec3::splat(radius));
        (self.tree.leaves(move |node| node.aabb().intersects(&around)))
            .map(|index| &self.all[index as usize])
            .filter(move |it| it.position.distance(centre) < it.radius + radius)
            .take(MOST_LAMPS)
    }
}

/// On a surface that faces the lamp.
pub(super) fn lamplight(lamp: &Light, distance: f32) -> Vec3 {
    let left = (1.0 - distance / lamp.radius).max(0.0);
    light(lamp.colour) * LAMP_POWER * left * left * (0.45 + 0.55 * left)
}

/// The light around a thing that moves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Probe {
    /// The shares of the sunlight and of the ambient light that reach it.
    pub(crate) sun: f32,
    pub(crate) ambient: f32,
    /// All the lamps as one, and the way to them.
    pub(crate) lamp: Vec3,
    pub(crate) towards: Vec3,
}

impl Probe {
    pub(crate) fn with_lamp(self, lamp: Vec3, towards: Vec3) -> Probe {
        Probe { lamp: self.lamp + lamp, towards: self.towards + towards * brightness(lamp), ..self }
    }

    pub(crate) fn lerp(self, to: Probe, share: f32) -> Probe {
        Probe {
            sun: self.sun + (to.sun - self.sun) * share,
            ambient: self.ambient + (to.ambient - self.ambient) * share,
            lamp: self.lamp.lerp(to.lamp, share),
            towards: self.towards.lerp(to.towards, share),
        }
    }

    /// About what baking would give a face here.
    pub(super) fn on_face(&self, normal: Vec3, daylight: &Daylight) -> Vec3 {
        let facing = normal.dot(self.towards.normalize_or(Vec3::Y)).max(0.0);
        daylight.ambient(normal) * self.ambient
            + daylight.sun * self.sun * daylight.sunniness(normal)
            + self.lamp * (0.2 + 0.8 * facing)
    }

    /// What to multiply the paint of dust by.
    pub(crate) fn shade(&self, daylight: &Daylight) -> Vec3 {
        let light =
            daylight.from_above * self.ambient + (daylight.sun * self.sun + self.lamp) * 0.8 + 0.12;
        light.map(f32::sqrt).min(Vec3::ONE)
    }
}
