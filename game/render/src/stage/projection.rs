//! Throws lights, shadows and marks on the level. Each is drawn over just the part of each face
//! that it reaches, so a pixel pays only for the lights that fall on it.

use glam::{Vec2, Vec3, Vec4};
use redoubt_map::Material;
use redoubt_world::{Level, Probe};

use super::{Block, Facet, Plane, Stage};
use crate::effects::Stamp;
use crate::lights::{Beam, Light};
use crate::picture::Picture;
use crate::vertices::LitVertex;

/// For one light or decal, however a map heaps things up.
const MOST_FACETS: usize = 1500;
/// As far as the muzzle of a weapon in hand.
const BY_THE_EYE: f32 = 1.2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Decal {
    pub(crate) stamp: Stamp,
    pub(crate) centre: Vec3,
    /// Half the sides of a box. The stamp lies along the first two, on faces that face the third.
    pub(crate) axes: [Vec3; 3],
    pub(crate) colour: Vec4,
}

impl Decal {
    pub(crate) fn shadow(stamp: Stamp, centre: Vec3, axes: [Vec3; 3], strength: f32) -> Decal {
        Decal { stamp, centre, axes, colour: Vec4::new(0.0, 0.01, 0.04, 1.0) * strength }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Onto {
    Fixed,
    /// Devices too.
    All,
}

/// Where a beam stops, if walls fill all of it.
fn beam_end(level: &Level, light: &Light, Beam { way, spread }: Beam) -> Option<Plane> {
    const MARGIN: f32 = 1.0;
    let (right, mut farthest) = (way.cross(Vec3::Y).normalize_or(Vec3::X), 0.0_f32);
    let up = right.cross(way);
    for side in [Vec3::ZERO, right, up, -right, -up] {
        let ray = (way + side * spread).normalize();
        farthest = farthest.max(level.ray(light.position, ray, light.reach, Probe::Shot)?.distance);
    }
    Some(Plane::through(light.position + way * (farthest + MARGIN), way))
}

impl Stage {
    /// The opaque facets in a box that face the eye.
    fn receivers<'a>(
        &'a self,
        level: &'a Level,
        eye: Vec3,
        (centre, half): (Vec3, Vec3),
        onto: Onto,
    ) -> impl Iterator<Item = &'a Facet> {
        let is_opaque = |it: &Block| !matches!(it.material, Material::Glass | Material::Glow);
        let is_near = move |at: Vec3, radius: f32| at.distance(centre) < radius + half.length();
        let moving = (self.placed().take_while(move |_| onto == Onto::All))
            .filter(move |it| is_near(it.centre, it.radius))
            .flat_map(move |it| it.facing(eye))
            .filter(move |it| {
                is_near(it.centre, it.radius) && is_opaque(self.blocks.get(it.block))
            });
        (self.blocks.touching(centre - half, centre + half))
            .filter(move |(_, it)| is_opaque(it))
            .flat_map(move |block| self.facing(level, block, eye))
            .chain(moving)
            .take(MOST_FACETS)
    }

    pub(crate) fn decal(&self, level: &Level, decal: Decal, picture: &mut Picture) {
        self.project(level, decal, Onto::All, picture);
    }

    /// A decal that no device takes, since one would slide along under it.
    pub(crate) fn mark(&self, level: &Level, decal: Decal, picture: &mut Picture) {
        self.project(level, decal, Onto::Fixed, picture);
    }

    fn project(&self, level: &Level, decal: Decal, onto: Onto, picture: &mut Picture) {
        let Decal { stamp, centre, axes, colour } = decal;
        let (eye, half) = (picture.view.eye, axes.iter().map(|it| it.abs()).sum::<Vec3>());
        if !picture.view.sees(centre, half.length()) {
            return;
        }
        let colour = colour * self.daylight.clearness(eye.distance(centre));
        let sides = axes.map(|it| [it, -it].map(|it| Plane::through(centre + it, it)));
        let outwards = axes[2].normalize_or_zero();
        let mut polygon = Vec::new();
        for facet in self.receivers(level, eye, (centre, half), onto) {
            if facet.plane.normal.dot(outwards) > 0.5 {
                polygon.clone_from(&facet.corners);
                sides.as_flattened().iter().for_each(|side| side.clip(&mut polygon));
                picture.decals.add(polygon.iter().map(|&at| {
                    let across = |axis: Vec3| axis.dot(at - centre) / axis.length_squared();
                    stamp.vertex(at, Vec2::new(across(axes[0]), across(axes[1])), colour)
                }));
            }
        }
    }

    /// Dynamic lights cast no shadows, but a face that is hidden from one at every point tried is
    /// left dark. That keeps most light from passing through walls.
    fn reaches(&self, light: &Light, facet: &Facet, polygon: &[Vec3]) -> bool {
        let (middle, normal) =
            (polygon.iter().sum::<Vec3>() / polygon.len() as f32, facet.plane.normal);
        let way = light.beam.map_or(-normal, |it| it.way);
        let travel = facet.plane.height(light.position) / -way.dot(normal);
        let brightest =
            Some(light.position + way * travel).filter(|&it| travel > 0.0 && facet.spans(it));
        let corners = polygon.iter().map(|it| it.lerp(middle, 0.1));
        let mut points = brightest.into_iter().chain([middle]).chain(corners);
        points.any(|it| self.is_clear(light.position, it + normal * 0.02))
    }

    pub(crate) fn light(&self, level: &Level, light: &Light, picture: &mut Picture) {
        let (eye, (centre, radius)) = (picture.view.eye, light.ball());
        let colour = light.colour * self.daylight.clearness(eye.distance(light.position));
        // No shadow of a light by the eye can be seen.
        let is_own = light.position.distance(eye) < BY_THE_EYE;
        let end = light.beam.filter(|_| !is_own).and_then(|beam| beam_end(level, light, beam));
        let (cone, sides) = (light.cone().to_array(), light.sides().chain(end).collect::<Vec<_>>());
        let mut polygon = Vec::new();
        for facet in self.receivers(level, eye, (centre, Vec3::splat(radius)), Onto::All) {
            let height = facet.plane.height(light.position) / light.reach;
            if !(0.0..1.0).contains(&height) || !picture.view.sees(facet.centre, facet.radius) {
                continue;
            }
            polygon.clone_from(&facet.corners);
            sides.iter().for_each(|side| side.clip(&mut polygon));
            // An octagon around the circle in which the light's ball meets the face.
            let (circle, [x, y]) = (light.reach * (1.0 - height * height).sqrt(), facet.axes);
            for way in [x, y, (x + y).normalize(), (x - y).normalize()] {
                for way in [way, -way] {
                    Plane::through(light.position + way * circle, way).clip(&mut polygon);
                }
            }
            if polygon.is_empty() || !(is_own || self.reaches(light, facet, &polygon)) {
                continue;
            }
            let [red, green, blue, layer] = facet.tint.map(f32::from);
            picture.lit.add(polygon.iter().map(|&position| LitVertex {
                position,
                uv: facet.uv(position),
                offset: (position - light.position) / light.reach,
                height,
                cone,
                colour: colour * Vec3::new(red, green, blue) / 255.0,
                layer,
            }));
        }
    }
}
