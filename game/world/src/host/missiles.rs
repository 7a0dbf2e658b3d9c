//! The host's copy of each missile, which everyone but its thrower sees.
//!
//! It breaks scenery and scatters loose things. Units and vehicles are harmed only by the hits that
//! its thrower finds.

use glam::{Quat, Vec3};
use redoubt_content::catalog;
use redoubt_protocol::{BreakableId, Cause, Effect, Explosion, ObjectId, Position, Step, Target};

use super::damage::{Attacker, burst_harm};
use super::objects::{Object, Thing};
use super::{Event, World};
use crate::{Attack, Body, Hit, Missile, Probe};

#[derive(Clone)]
pub(super) struct Thrown {
    pub(super) missile: Missile,
    pub(super) thrower: Attacker,
    step: Step,
    pub(super) holding: Option<Target>,
}

impl Missile {
    /// As an object: nose first, and never at rest, since it is about to go off.
    pub fn body(&self) -> Body {
        let rotation =
            Quat::from_rotation_arc(Vec3::NEG_Z, self.velocity.normalize_or(Vec3::NEG_Z));
        Body { position: self.position, rotation, velocity: self.velocity, ..Body::default() }
    }
}

impl World {
    pub(super) fn launch(&mut self, thrower: Attacker, attack: &Attack) {
        let Some(kind) = attack.deed.missile() else { return };
        let missile = Missile::launch(kind, attack.eye, attack.aim);
        let thing = Thing::Missile(Thrown { missile, thrower, step: attack.step, holding: None });
        self.objects.insert(Object { body: missile.body(), thing, expires: None }, self.tick);
    }

    pub(super) fn step_missiles(&mut self) {
        for id in self.objects.ids(|it| matches!(it.thing, Thing::Missile(_))) {
            let Some(Object { body, thing: Thing::Missile(thrown), .. }) = self.objects.get_mut(id)
            else {
                continue;
            };
            if let Some(centre) = thrown.holding.and_then(|it| self.scene.centre_of(it)) {
                thrown.missile.position = centre;
            }
            let from = thrown.missile.position;
            let explodes = thrown.missile.step(&self.level);
            *body = thrown.missile.body();
            let at = body.position;
            let (way, reach) = (at - from).normalize_and_length();
            for (pane, _) in self.level.panes(from, way, reach) {
                self.chip(pane, f32::INFINITY);
            }
            if explodes {
                self.detonate(id, at);
            }
        }
    }

    /// Makes the copy stick or go off where the thrower's own did.
    pub(super) fn follow_report(&mut self, thrower: Attacker, hit: &Hit) {
        let Cause::Missile(_, effect) = hit.cause else { return };
        let copy = self.objects.iter_mut().find_map(|(id, object)| match &mut object.thing {
            Thing::Missile(it) if (it.thrower, it.step) == (thrower, hit.step) => Some((id, it)),
            _ => None,
        });
        match (copy, effect) {
            (Some((_, copy)), Effect::Stick) => {
                copy.missile.stop();
                (copy.missile.position, copy.holding) = (hit.point, Some(hit.target));
            }
            (Some((id, _)), _) => self.detonate(id, hit.origin),
            (None, _) => {}
        }
    }

    fn detonate(&mut self, id: ObjectId, centre: Vec3) {
        let Some(Object { thing: Thing::Missile(thrown), .. }) = self.objects.remove(id, self.tick)
        else {
            return;
        };
        let (kind, thrower) = (thrown.missile.kind, thrown.thrower.player());
        let explosion = Explosion { missile: Some(kind), centre: Position(centre.into()) };
        self.events.push(Event::Exploded { explosion, thrower });

        let def = catalog().missile(kind);
        let reach = def.blast.radius.max(def.shock_wave.radius);
        for (_, object) in self.objects.iter_mut() {
            let at = object.body.position;
            if at.distance_squared(centre) < reach * reach && self.level.is_clear(centre, at, 0.0) {
                let way = ((at - centre).normalize_or_zero() + Vec3::Y).normalize_or(Vec3::Y);
                object.disturb(way * burst_harm(&def.shock_wave, at.distance(centre)).push);
            }
        }
        let breakables = (0..).map(BreakableId).zip(&self.level.zone().breakables);
        let harmed: Vec<(BreakableId, f32)> = breakables
            .filter(|&(id, _)| !self.level.is_broken(id))
            .filter_map(|(id, breakable)| {
                let (min, max) = breakable.solid.bounds();
                let (way, distance) = (centre.clamp(min, max) - centre).normalize_and_length();
                let shelter = || self.level.ray(centre, way, distance - 0.05, Probe::Shot);
                let harm = [&def.blast, &def.shock_wave].map(|it| burst_harm(it, distance).amount);
                (distance < reach && shelter().is_none_or(|it| it.breakable.is_some()))
                    .then(|| (id, harm.iter().sum()))
            })
            .collect();
        harmed.into_iter().for_each(|(id, amount)| self.chip(id, amount));
    }
}
