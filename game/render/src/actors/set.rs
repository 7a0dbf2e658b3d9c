//! What every actor draws with: its lighting, shadow, lamps and muzzle flash.

use glam::{Affine3A, Vec3};

use redoubt_world::{UnitView, Walker};

use super::shots::Shooter;
use super::skeleton::{Form, Sighting};
use super::{Key, Memory, Shots};
use crate::Frame;
use crate::colour::{brightness, hex};
use crate::curves::{ramp, settling};
use crate::effects::{Effects, Stamp};
use crate::lights::{Beam, Light};
use crate::models::{Detail, Gun};
use crate::picture::{Coat, Picture, Subject, SubjectId};
use crate::stage::{Decal, Probe, Stage};

const FLASHLIGHT: Vec3 = hex(0xf4f4e4);
const FLASHLIGHT_REACH: f32 = 32.0;
const FLASHLIGHT_SPREAD: f32 = 0.4;
/// A thing higher than this above the ground has no shadow.
const HIGHEST_SHADOW: f32 = 4.0;
/// In pixels of radius. Smaller things are not drawn, and have no shadow.
const LEAST_SUBJECT: f32 = 1.5;
const LEAST_SHADOW: f32 = 2.0;
/// A smaller figure is drawn as an outline.
const LEAST_JOINTED: f32 = 14.0;
/// One in so many of the jointed figures may have its fine model, and so many times as many
/// figures as are jointed have arms.
const JOINTED_TO_FINE: usize = 4;
const ARMED_TO_JOINTED: usize = 3;
/// The light around a thing is looked up again when it has moved this far.
const PROBE_STEP: f32 = 0.25;

pub(super) struct Set<'a> {
    pub(super) frame: &'a Frame<'a>,
    pub(super) stage: &'a Stage,
    pub(super) effects: &'a mut Effects,
    pub(super) picture: &'a mut Picture,
    pub(super) shots: &'a mut Shots,
    pub(super) probes: &'a mut Memory<Key, Lighting>,
    /// How many figures have been drawn, each nearer than the next.
    pub(super) crowd: usize,
}

/// The light on a thing eases to what was last measured, so that it does not snap at a shadow.
pub(super) struct Lighting {
    at: Vec3,
    measured: Probe,
    shown: Probe,
}

impl Set<'_> {
    pub(super) fn probe(&mut self, key: Key, at: Vec3) -> Probe {
        let lighting = self.probes.recall(key, || {
            let measured = self.stage.probe(at);
            Lighting { at, measured, shown: measured }
        });
        if lighting.at.distance(at) > PROBE_STEP {
            (lighting.at, lighting.measured) = (at, self.stage.probe(at));
        }
        lighting.shown = lighting.shown.lerp(lighting.measured, settling(9.0, self.frame.seconds));
        lighting.shown
    }

    fn pixels(&self, centre: Vec3, radius: f32) -> f32 {
        radius / (centre.distance(self.picture.view.eye) * self.picture.view.pixel)
    }

    /// None if it is out of sight.
    pub(super) fn subject(
        &mut self,
        key: Key,
        centre: Vec3,
        radius: f32,
        coat: Coat,
    ) -> Option<SubjectId> {
        self.subject_at_most(Detail::Fine, key, (centre, radius), coat)
    }

    /// The same for a figure, which is drawn more simply the more there are before it.
    pub(super) fn figure(
        &mut self,
        key: Key,
        centre: Vec3,
        radius: f32,
        coat: Coat,
    ) -> Option<Sighting> {
        let most = self.picture.budget.figures;
        let is_jointed = self.crowd < most && self.pixels(centre, radius) >= LEAST_JOINTED;
        let form = match is_jointed {
            true => Form::Jointed,
            false if self.crowd < most * ARMED_TO_JOINTED => Form::Outline,
            false => Form::Armless,
        };
        let finest = if is_jointed && self.crowd < most / JOINTED_TO_FINE {
            Detail::Fine
        } else {
            Detail::Coarse
        };
        let subject = self.subject_at_most(finest, key, (centre, radius), coat)?;
        self.crowd += 1;
        Some(Sighting { subject, form })
    }

    fn subject_at_most(
        &mut self,
        finest: Detail,
        key: Key,
        (centre, radius): (Vec3, f32),
        coat: Coat,
    ) -> Option<SubjectId> {
        let view = self.picture.view;
        let in_view =
            view.sees(centre, radius * 1.3) && self.pixels(centre, radius) >= LEAST_SUBJECT;
        if !in_view || self.stage.hides(view.eye, centre, radius * 1.15) {
            return None;
        }
        let (probe, detail) =
            (self.probe(key, centre), self.picture.detail(centre, radius).max(finest));
        Some(self.picture.subject(Subject { centre, probe, coat, detail, lens: None }))
    }

    /// The ground under a point, and the share of a shadow's strength that is left at that height.
    fn ground(&self, at: Vec3, radius: f32) -> Option<(Vec3, f32)> {
        if self.pixels(at, radius) < LEAST_SHADOW {
            return None;
        }
        let ground =
            self.frame.level.ray(at, Vec3::NEG_Y, HIGHEST_SHADOW, redoubt_world::Probe::Body)?;
        Some((ground.point, ramp(HIGHEST_SHADOW, 1.0, ground.distance)))
    }

    /// Under a point, with half its width and half its length along a direction.
    pub(super) fn shadow(
        &mut self,
        stamp: Stamp,
        at: Vec3,
        along: Vec3,
        [wide, long]: [f32; 2],
        strength: f32,
    ) {
        if let Some((centre, share)) = self.ground(at, long) {
            let along = along.with_y(0.0).normalize_or(Vec3::Z);
            let axes = [along.cross(Vec3::Y) * wide, along * long, Vec3::Y * (0.2 + long * 0.4)];
            let decal = Decal::shadow(stamp, centre, axes, strength * share);
            self.stage.decal(self.frame.level, decal, self.picture);
        }
    }

    /// A patch at its feet, and a long shadow if it stands in the sun.
    pub(super) fn figure_shadow(&mut self, unit: &UnitView) {
        let (daylight, at) = (&self.stage.daylight, unit.centre());
        self.shadow(Stamp::Blob, at, Vec3::Z, [0.55, 0.55], 0.4);
        let sun = daylight.sky.sun;
        let strength =
            self.probe(Key::Unit(unit.id), at).sun * brightness(daylight.sun).sqrt() * 0.45;
        if let Some((ground, share)) = self.ground(at, 1.0).filter(|_| strength > 0.05) {
            let slant = -sun.with_y(0.0) / sun.y.max(0.3);
            let (away, half) =
                (slant.normalize_or(Vec3::Z), Walker::height(unit.flags.crouched) / 2.0);
            let centre = ground + slant * (unit.position.y - ground.y + half);
            let axes =
                [away.cross(Vec3::Y) * 0.5, away * (0.2 + slant.length() * half), Vec3::Y * 0.6];
            let decal = Decal::shadow(Stamp::Figure, centre, axes, strength * share);
            self.stage.decal(self.frame.level, decal, self.picture);
        }
    }

    /// A glowing shape on the ground under a point.
    pub(super) fn mark_floor(&mut self, stamp: Stamp, at: Vec3, radius: f32, colour: Vec3) {
        if let Some((centre, _)) = self.ground(at, radius) {
            let axes = [Vec3::X * radius, Vec3::Z * radius, Vec3::Y * 0.3];
            let decal = Decal { stamp, centre, axes, colour: colour.extend(0.6) };
            self.stage.decal(self.frame.level, decal, self.picture);
        }
    }

    /// What is seen of a lamp itself: a shaft in the air, and a dazzle from in front.
    pub(super) fn glare(&mut self, at: Vec3, way: Vec3, colour: Vec3, size: f32) {
        let (to_eye, distance) = (self.picture.view.eye - at).normalize_and_length();
        let (colour, facing) = (colour * self.stage.daylight.clearness(distance), way.dot(to_eye));
        self.picture.glow(
            at,
            size * (0.14 + 0.4 * ramp(0.7, 1.0, facing)),
            colour * ramp(-0.4, 0.2, facing),
        );
        let haze = (0.08 + 0.25 * self.stage.daylight.night) * (1.0 - facing.powi(4));
        let across = way.cross(to_eye).normalize_or_zero() * 0.6 * size;
        let along = way * 1.8 * size;
        self.picture.quad(Stamp::Shaft, at + along, [across, along], (colour * haze).extend(0.0));
    }

    pub(super) fn flashlight(&mut self, position: Vec3, way: Vec3, glares: bool) {
        let beam = Some(Beam { way, spread: FLASHLIGHT_SPREAD });
        self.picture.lights.push(Light {
            position,
            colour: FLASHLIGHT * 2.1,
            reach: FLASHLIGHT_REACH,
            beam,
        });
        if glares {
            self.glare(position, way, FLASHLIGHT, 1.0);
        }
    }

    /// Says where a shooter's weapon is, for its tracers, and draws its flash if it has just fired.
    pub(super) fn muzzle(&mut self, shooter: Option<Shooter>, gun: Gun, place: Affine3A) {
        let handling = gun.handling();
        let at = place.transform_point3(handling.muzzle);
        let Some(angle) = self.shots.fired_from(shooter, at) else { return };
        let radius = handling.flash_radius * place.matrix3.x_axis.length().min(1.0);
        let (fire, way) = (handling.fire, place.transform_vector3(Vec3::NEG_Z));
        self.picture.glow(at, radius * 2.0, fire * 0.5);
        self.picture.sprite(Stamp::Star, at, radius * 1.2, angle, fire.extend(0.6));
        self.picture.sprite(Stamp::Star, at, radius * 0.7, angle + 0.6, Vec3::ONE.extend(0.3));
        let flame = [at + way * handling.flash_radius * 3.5, at];
        self.picture.streak(Stamp::Streak, flame, radius * 0.5, (fire + 0.25).extend(0.4));
        self.picture.lights.push(Light::all_round(
            at,
            fire * 0.8,
            2.8 + 5.0 * handling.flash_radius,
        ));
    }
}
