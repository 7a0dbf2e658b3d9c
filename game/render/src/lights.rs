//! Dynamic lights. Whatever shines offers its light anew in each frame, and the nearest are drawn.

use glam::{Vec3, Vec4};

use crate::curves::ramp;
use crate::stage::Plane;
use crate::view::View;

/// The farthest light that is drawn dims over this distance as another comes to take its place.
const HANDOVER: f32 = 3.0;
/// Any more would bleach a team's colour.
const MOST_ON_A_MODEL: Vec3 = Vec3::splat(1.3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Light {
    pub(crate) position: Vec3,
    /// In sRGB. It may be brighter than white.
    pub(crate) colour: Vec3,
    /// Where it has faded to nothing.
    pub(crate) reach: f32,
    /// None if it shines all round.
    pub(crate) beam: Option<Beam>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Beam {
    pub(crate) way: Vec3,
    /// Its radius a metre on.
    pub(crate) spread: f32,
}

impl Light {
    pub(crate) fn all_round(position: Vec3, colour: Vec3, reach: f32) -> Light {
        Light { position, colour, reach, beam: None }
    }

    /// The centre and radius of a ball around all that it lights.
    pub(crate) fn ball(&self) -> (Vec3, f32) {
        self.beam.map_or((self.position, self.reach), |Beam { way, spread }| {
            let radius = self.reach * (1.0 + spread * spread).sqrt() / 2.0;
            (self.position + way * radius, radius)
        })
    }

    /// The sides of its beam, facing out.
    pub(crate) fn sides(&self) -> impl Iterator<Item = Plane> {
        let position = self.position;
        self.beam.into_iter().flat_map(move |Beam { way, spread }| {
            let (x, y) = way.any_orthonormal_pair();
            [x, y, -x, -y].map(|side| Plane::through(position, (side - way * spread).normalize()))
        })
    }

    /// For a unit vector from the light, `dot(xyz) + w` is 0 at the beam's edge and 1 well inside.
    pub(crate) fn cone(&self) -> Vec4 {
        self.beam.map_or(Vec4::W, |Beam { way, spread }| {
            let edge = 1.0 / (1.0 + spread * spread).sqrt();
            way.extend(-edge) / ((1.0 - edge) * 0.8)
        })
    }

    /// The light on a point, and the way back to its source.
    pub(crate) fn on(&self, at: Vec3) -> Option<(Vec3, Vec3)> {
        let (way, distance) = (at - self.position).normalize_and_length();
        let within = self.cone().dot(way.extend(1.0)).clamp(0.0, 1.0);
        let share = within * ramp(self.reach, 0.0, distance);
        (share > 0.0).then(|| ((self.colour * share).powf(2.0).min(MOST_ON_A_MODEL), -way))
    }
}

/// Keeps the nearest of those that light something in sight.
pub(crate) fn choose(lights: &mut Vec<Light>, view: &View, most: usize) {
    lights.retain(|light| {
        let (centre, radius) = light.ball();
        radius > 0.0 && view.sees(centre, radius)
    });
    let distance = |light: &Light| light.position.distance(view.eye);
    lights.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    if let Some([last, next]) = lights.get_mut(most - 1..=most) {
        last.colour *= ramp(0.0, HANDOVER, distance(next) - distance(last));
    }
    lights.truncate(most);
}
