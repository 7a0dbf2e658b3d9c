//! One frame's worth of things to draw, gathered before the GPU hears of any.

use glam::{Affine3A, Vec2, Vec3, Vec4};
use redoubt_world::Level;

use crate::colour::bytes;
use crate::effects::Stamp;
use crate::frame::Budget;
use crate::lights::{self, Light};
use crate::models::{Detail, Model};
use crate::stage::{Probe, Stage};
use crate::vertices::{Instance, LitVertex, Polygons, SpriteVertex, SurfaceVertex};
use crate::view::View;

/// A sprite that covers less of the screen than this is too cheap to count.
const SMALL_SPRITE: f32 = 0.004;
/// A spark or tracer, which is thinner than this, takes up no more than this angle, however near
/// the eye it passes.
const THIN_STREAK: f32 = 0.05;
const WIDEST_THIN_STREAK: f32 = 0.015;

/// The colours of one thing, which its models leave open.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Coat {
    pub(crate) main: Vec3,
    pub(crate) trim: Vec3,
    /// Light that gathers at its edges: a shield, or the glow of an item.
    pub(crate) aura: Vec3,
    /// At 1 it shows its own colours, whatever light falls on it.
    pub(crate) shine: f32,
    pub(crate) charred: f32,
}

/// A thing in sight, whose parts are all lit and coloured alike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject {
    pub(crate) centre: Vec3,
    pub(crate) probe: Probe,
    pub(crate) coat: Coat,
    pub(crate) detail: Detail,
    /// For what is in the player's hands, how much larger it is drawn than the world. It is then
    /// in front of everything.
    pub(crate) lens: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SubjectId(usize);

pub(crate) struct Picture {
    pub(crate) view: View,
    pub(crate) budget: Budget,
    /// Seconds that have been drawn, for what spins and shimmers.
    pub(crate) clock: f32,
    pub(crate) surfaces: Polygons<SurfaceVertex>,
    /// Shadows and marks.
    pub(crate) decals: Polygons<SpriteVertex>,
    pub(crate) lit: Polygons<LitVertex>,
    /// Glass, and then all that glows or drifts.
    pub(crate) sprites: Polygons<SpriteVertex>,
    pub(crate) lights: Vec<Light>,
    subjects: Vec<Subject>,
    parts: Vec<(Model, SubjectId, Affine3A)>,
    screens_covered: f32,
}

impl Picture {
    pub(crate) fn new(view: View, budget: Budget, clock: f32) -> Picture {
        Picture {
            view,
            budget,
            clock,
            surfaces: Polygons::default(),
            decals: Polygons::default(),
            lit: Polygons::default(),
            sprites: Polygons::default(),
            lights: Vec::new(),
            subjects: Vec::new(),
            parts: Vec::new(),
            screens_covered: 0.0,
        }
    }

    pub(crate) fn detail(&self, centre: Vec3, radius: f32) -> Detail {
        let large = self.view.size_of(centre, radius) > self.budget.fine_size;
        if large { Detail::Fine } else { Detail::Coarse }
    }

    pub(crate) fn subject(&mut self, subject: Subject) -> SubjectId {
        self.subjects.push(subject);
        SubjectId(self.subjects.len() - 1)
    }

    pub(crate) fn part(&mut self, of: SubjectId, model: Model, place: Affine3A) {
        self.parts.push((model, of, place));
    }

    /// A parallelogram about a centre. Large ones are left out once they cost too much.
    pub(crate) fn quad(&mut self, stamp: Stamp, centre: Vec3, [x, y]: [Vec3; 2], colour: Vec4) {
        if !self.view.sees(centre, x.length() + y.length()) {
            return;
        }
        let seen = self.view.eye.distance_squared(centre) * self.view.spread.element_product();
        let cover = (x.cross(y).length() / seen).min(1.0);
        if cover > SMALL_SPRITE {
            if self.screens_covered + cover > self.budget.sprite_screens {
                return;
            }
            self.screens_covered += cover;
        }
        self.sprites.add(
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|(u, v)| stamp.vertex(centre + x * u + y * v, Vec2::new(u, v), colour)),
        );
    }

    /// It faces the camera, turned by `angle`.
    pub(crate) fn sprite(&mut self, stamp: Stamp, at: Vec3, radius: f32, angle: f32, colour: Vec4) {
        let (turn, View { right, up, .. }) = (Vec2::from_angle(angle) * radius, self.view);
        self.quad(stamp, at, [right * turn.x + up * turn.y, up * turn.x - right * turn.y], colour);
    }

    /// A halo. It is drawn from nearer the eye, so that what it surrounds does not cut it.
    pub(crate) fn glow(&mut self, at: Vec3, radius: f32, colour: Vec3) {
        let nearer = (radius * 0.6 / self.view.eye.distance(at)).min(0.5);
        let at = at.lerp(self.view.eye, nearer);
        self.sprite(Stamp::Glow, at, radius * (1.0 - nearer), 0.0, colour.extend(0.0));
    }

    /// A ribbon that faces the camera, and is never so thin that it falls between pixels.
    pub(crate) fn streak(&mut self, stamp: Stamp, ends: [Vec3; 2], radius: f32, colour: Vec4) {
        let (eye, [from, to]) = (self.view.eye, ends);
        if !self.view.sees(from.midpoint(to), from.distance(to) / 2.0 + radius) {
            return;
        }
        let across = (to - from).cross(from - eye).normalize_or_zero();
        let corner = |at: Vec3, u: f32, v: f32| {
            let pixel = at.distance(eye) * self.view.pixel;
            let most =
                if radius < THIN_STREAK { at.distance(eye) * WIDEST_THIN_STREAK } else { radius };
            let radius = radius.min(most).max(pixel * 1.5);
            stamp.vertex(at + across * radius * u, Vec2::new(u, v), colour)
        };
        let corners = [(from, -1.0, -1.0), (from, 1.0, -1.0), (to, 1.0, 1.0), (to, -1.0, 1.0)];
        self.sprites.add(corners.map(|(at, u, v)| corner(at, u, v)));
    }

    /// Keeps the nearest dynamic lights, and shines them on the level and on every subject.
    pub(crate) fn shine_lights(&mut self, level: &Level, stage: &Stage) {
        let mut chosen = std::mem::take(&mut self.lights);
        lights::choose(&mut chosen, &self.view, self.budget.lights);
        for light in &chosen {
            stage.light(level, light, self);
            for Subject { centre, probe, .. } in
                self.subjects.iter_mut().filter(|it| it.coat.shine < 1.0)
            {
                let reaching =
                    light.on(*centre).filter(|_| stage.is_clear(light.position, *centre));
                if let Some((colour, towards)) = reaching {
                    *probe = probe.with_lamp(colour, towards);
                }
            }
        }
    }

    /// Those of one mesh are together.
    pub(crate) fn instances(&self) -> Vec<((Model, Detail), Instance)> {
        let instance = |&(model, SubjectId(index), mut place): &(Model, SubjectId, Affine3A)| {
            let Subject { coat, detail, lens, probe, .. } = self.subjects[index];
            if lens.is_none() {
                place.translation -= glam::Vec3A::from(self.view.eye);
            }
            let row = |it| place.matrix3.row(it).extend(place.translation[it]).to_array();
            let instance = Instance {
                rows: [0, 1, 2].map(row),
                main: bytes(coat.main.extend(coat.shine)),
                trim: bytes(coat.trim.extend(coat.charred)),
                aura: coat.aura.extend(lens.unwrap_or(0.0)).to_array(),
                lamp: probe.lamp.extend(probe.sun).to_array(),
                towards: probe.towards.normalize_or(Vec3::Y).extend(probe.ambient).to_array(),
            };
            ((model, detail), instance)
        };
        let mut instances: Vec<_> = self.parts.iter().map(instance).collect();
        instances.sort_by_key(|it| it.0);
        instances
    }
}
