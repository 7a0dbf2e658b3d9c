//! The sounds that follow from how each unit has changed since the last frame.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_map::Material;
use redoubt_protocol::{TICK_SECONDS, UnitId};
use redoubt_world::{Level, Probe, UnitView, Walker};
use rustc_hash::FxHashMap;

use super::choice;
use super::stage::Stage;
use crate::clip::Clip;
use crate::command::{Note, Source};
use crate::ear::Place;

/// The metres from step to step: three a second at a run.
const STRIDE: f32 = 2.3;
/// A longer move in one frame was not walked.
const LONGEST_MOVE: f32 = 3.0;
/// The listener's own steps must not hide those of others.
const OWN_STEPS: f32 = 0.55;
/// In metres a second. Leaving the ground more slowly is walking off an edge.
const LEAST_JUMP: f32 = 2.0;
/// The speeds of the softest landing that is heard, and of the loudest.
const LANDING: [f32; 2] = [3.0, 11.0];
/// In hundredths. The alarm sounds at this shield or less, until it recharges.
const LOW_SHIELD: u8 = 25;
/// A shield counts as recharging for this many seconds after it rose, to bridge lost snapshots.
const RECHARGE_MEMORY: f32 = 0.3;

#[derive(Default)]
pub(super) struct Units {
    tracks: FxHashMap<UnitId, Track>,
    /// Empty between frames, and kept for its memory.
    spare: FxHashMap<UnitId, Track>,
}

struct Track {
    before: UnitView,
    /// The metres until the next step.
    to_step: f32,
    /// Its greatest speed downwards since it left the ground.
    fall: f32,
    /// The seconds that a reload has taken, and how many of its parts have been heard.
    reload: (f32, usize),
    /// The seconds left of `RECHARGE_MEMORY`.
    recharging: f32,
}

impl Units {
    pub(super) fn update(&mut self, stage: &mut Stage, seconds: f32) {
        std::mem::swap(&mut self.tracks, &mut self.spare);
        for unit in stage.hearing.scene.living() {
            let mut track = self.spare.remove(&unit.id).unwrap_or_else(|| Track::new(unit));
            track.feet(unit, stage);
            track.hands(unit, stage);
            track.reload(unit, stage, seconds);
            if stage.is_listener(unit.appearance.player) {
                track.shield(unit, stage, seconds);
            }
            self.tracks.insert(unit.id, Track { before: *unit, ..track });
        }
        self.spare.clear();
    }
}

/// A unit may stand on a ledge that its middle has passed. If it is on no solid, it is on a vehicle.
fn underfoot(level: &Level, feet: Vec3) -> Material {
    let below = |offset: Vec3| {
        let from = feet + offset * Walker::RADIUS * 0.75 + Vec3::Y * Walker::STEP;
        level.ray(from, Vec3::NEG_Y, Walker::STEP * 2.0, Probe::Body)
    };
    let offsets = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    offsets.into_iter().find_map(below).map_or(Material::Metal, |it| it.material)
}

impl Track {
    fn new(unit: &UnitView) -> Track {
        Track { before: *unit, to_step: STRIDE / 2.0, fall: 0.0, reload: (0.0, 0), recharging: 0.0 }
    }

    fn feet(&mut self, unit: &UnitView, stage: &mut Stage) {
        let (was, is) = (self.before.flags, unit.flags);
        let place = stage.place_of(unit.appearance.player, unit.position + Vec3::Y * Walker::STEP);
        let gain = if place == Place::OWN { OWN_STEPS } else { 1.0 };
        let gait = choice::gait(choice::figure(unit));
        let stride = gait.map_or(STRIDE, |it| it.1);
        let step = |stage: &mut Stage| {
            if let Some((clip, _)) = gait {
                stage.play(Note::new(clip, place));
            } else if stage.is_audible(&Note::new(Clip::StepMetal, place)) {
                // That is the loudest of the steps, so it is worth looking for the floor.
                let clip = choice::step(underfoot(stage.hearing.level, unit.position));
                stage.play(Note::new(clip, place).gain(gain));
            }
        };
        let moved = (unit.position - self.before.position).with_y(0.0).length();
        if unit.seat.is_some() || was.teleport_parity != is.teleport_parity {
            self.fall = 0.0;
        } else if is.airborne {
            self.fall = self.fall.max(-unit.velocity.y);
            if !was.airborne && unit.velocity.y > LEAST_JUMP {
                stage.play(Note::new(Clip::Jump, place));
            }
        } else if was.airborne {
            let fall = std::mem::take(&mut self.fall);
            if fall > LANDING[0] {
                stage.play(Note::new(Clip::Land, place).gain((fall / LANDING[1]).min(1.0)));
                step(stage);
                self.to_step = stride;
            }
        } else if !is.crouched && moved < LONGEST_MOVE {
            self.to_step -= moved;
            if self.to_step <= 0.0 {
                self.to_step = self.to_step.max(-stride / 2.0) + stride;
                step(stage);
            }
        }
    }

    fn hands(&self, unit: &UnitView, stage: &mut Stage) {
        let (was, is) = (self.before.flags, unit.flags);
        let place = stage.place_of(unit.appearance.player, unit.centre());
        let weapon = unit.appearance.weapon_in_hand;
        // The listener's blows and throws come as cues.
        let other = place != Place::OWN;
        let changes = [
            (Clip::Swing, other && is.striking && !was.striking),
            (Clip::Throw, other && is.throwing && !was.throwing),
            (Clip::Flashlight, is.light_on != was.light_on),
            (Clip::Draw, weapon.is_some() && weapon != self.before.appearance.weapon_in_hand),
            (Clip::Land, unit.seat != self.before.seat),
        ];
        for (clip, _) in changes.into_iter().filter(|it| it.1) {
            stage.play(Note::new(clip, place));
        }
    }

    /// Part by part, so that it moves with the unit and stops if the reload does.
    fn reload(&mut self, unit: &UnitView, stage: &mut Stage, seconds: f32) {
        let in_hand = unit.appearance.weapon_in_hand;
        if !unit.flags.reloading || in_hand != self.before.appearance.weapon_in_hand {
            self.reload = (0.0, 0);
            return;
        }
        let Some(weapon) = in_hand.map(|it| catalog().weapon(it)) else { return };
        let (parts, pitch) = choice::reload(weapon);
        let (taken, heard) = &mut self.reload;
        if let Some(&(share, clip)) = parts.get(*heard)
            && *taken >= share * f32::from(weapon.reload) * TICK_SECONDS
        {
            *heard += 1;
            let place = stage.place_of(unit.appearance.player, unit.centre());
            stage.play(Note::new(clip, place).pitch(pitch));
        }
        *taken += seconds;
    }

    fn shield(&mut self, unit: &UnitView, stage: &mut Stage, seconds: f32) {
        let shield = unit.vitals.shield;
        self.recharging = match shield.cmp(&self.before.vitals.shield) {
            std::cmp::Ordering::Greater => RECHARGE_MEMORY,
            std::cmp::Ordering::Equal => self.recharging - seconds,
            std::cmp::Ordering::Less => 0.0,
        };
        if self.recharging > 0.0 && shield < 100 {
            // It climbs an octave from empty to full.
            let pitch = (f32::from(shield) / 100.0).exp2();
            stage.hold(Source::Listener, Note::new(Clip::Recharge, Place::OWN).pitch(pitch));
        } else if shield <= LOW_SHIELD && unit.vitals.overshield == 0 {
            stage.hold(Source::Listener, Note::new(Clip::Alarm, Place::OWN));
        }
    }
}
