//! What one player's attacks hit in the scene that they see. A client reports these hits; the host
//! takes those of its own bots on trust.

use glam::Vec3;
use redoubt_content::{Contact, catalog};
use redoubt_protocol::{Cause, Effect, Explosion, Position, Step, Target};

use super::arms::Deed;
use super::attack::{Attack, Impact, Trail};
use crate::space::direction;
use crate::{Level, Missile, Owner, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Of the attack that pays for it.
    pub step: Step,
    /// The steps that a missile flew first.
    pub flight: u16,
    pub cause: Cause,
    pub target: Target,
    /// Where the attack was made from.
    pub eye: Vec3,
    /// Where the harm comes from: the eye, or the missile.
    pub origin: Vec3,
    pub point: Vec3,
}

/// Follows a player's missiles. They fly on after the player's death.
#[derive(Clone, Debug, Default)]
pub struct Shooter {
    flying: Vec<Flying>,
}

#[derive(Clone, Copy, Debug)]
struct Flying {
    by: Owner,
    step: Step,
    eye: Vec3,
    missile: Missile,
    holding: Option<Target>,
}

impl Shooter {
    /// Each with the step that launched it.
    pub fn missiles(&self) -> impl Iterator<Item = (Step, &Missile)> {
        self.flying.iter().map(|it| (it.step, &it.missile))
    }

    #[netfmt::agreed]
    pub fn attack(&mut self, attack: &Attack, level: &Level, scene: &Scene) -> Vec<Hit> {
        let Attack { by, step, eye, aim, deed } = *attack;
        if let Some(kind) = deed.missile() {
            let missile = Missile::launch(kind, eye, aim);
            self.flying.push(Flying { by, step, eye, missile, holding: None });
            return Vec::new();
        }
        let (cause, targets) = match deed {
            Deed::Fired(weapon) => {
                let trails = attack.trails(level, scene);
                (Cause::Shot(weapon), trails.iter().flat_map(targets_of).collect())
            }
            _ => (Cause::Melee, Vec::from_iter(within_arms_reach(attack, level, scene))),
        };
        let hit = |(target, point)| Hit { step, flight: 0, cause, target, eye, origin: eye, point };
        targets.into_iter().map(hit).collect()
    }

    /// Moves each missile on a step.
    #[netfmt::agreed]
    pub fn advance(&mut self, level: &Level, scene: &Scene) -> (Vec<Hit>, Vec<Explosion>) {
        let (mut hits, mut explosions) = (Vec::new(), Vec::new());
        self.flying.retain_mut(|flying| {
            let explodes = flying.advance(level, scene, &mut hits);
            if explodes {
                flying.explode(level, scene, &mut hits);
                let Missile { kind, position, .. } = flying.missile;
                explosions
                    .push(Explosion { missile: Some(kind), centre: Position(position.into()) });
            }
            !explodes
        });
        (hits, explosions)
    }
}

/// A bullet harms the first pane on its way and whatever stops it.
fn targets_of(trail: &Trail) -> impl Iterator<Item = (Target, Vec3)> {
    let last = trail.impact.and_then(|impact| match impact {
        Impact::Level { breakable, .. } => breakable.map(Target::Breakable),
        Impact::Thing(target) => Some(target),
    });
    let farthest_from_end = |a: &&(_, Vec3), b: &&(_, Vec3)| {
        a.1.distance(trail.end).total_cmp(&b.1.distance(trail.end))
    };
    let pane = trail.panes.iter().max_by(farthest_from_end);
    pane.map(|&(id, at)| (Target::Breakable(id), at))
        .into_iter()
        .chain(last.map(|it| (it, trail.end)))
}

fn within_arms_reach(attack: &Attack, level: &Level, scene: &Scene) -> Option<(Target, Vec3)> {
    let (eye, ahead) = (attack.eye, direction(attack.aim));
    let in_reach = scene.living().filter(|it| !attack.by.spares(it)).filter_map(|unit| {
        let chest = unit.centre().midpoint(unit.eye());
        let (way, distance) = (chest - eye).normalize_and_length();
        let lands = unit.distance_to(eye) <= Attack::MELEE_REACH
            && way.dot(ahead) >= Attack::MELEE_ARC
            && level.is_clear(eye, chest, 0.0);
        let point = eye + way * distance.min(Attack::MELEE_REACH);
        lands.then_some((Target::Unit { unit: unit.id, head: false }, point, distance))
    });
    let unit =
        in_reach.min_by(|a, b| a.2.total_cmp(&b.2)).map(|(target, point, _)| (target, point));
    unit.or_else(|| targets_of(&attack.trail(ahead, Attack::MELEE_REACH, level, scene)).next())
}

impl Flying {
    fn hit(&self, effect: Effect, target: Target, point: Vec3) -> Hit {
        let Missile { kind, age, position, .. } = self.missile;
        let cause = Cause::Missile(kind, effect);
        Hit { step: self.step, flight: age, cause, target, eye: self.eye, origin: position, point }
    }

    /// Returns whether it explodes.
    fn advance(&mut self, level: &Level, scene: &Scene, hits: &mut Vec<Hit>) -> bool {
        if let Some(centre) = self.holding.and_then(|target| scene.centre_of(target)) {
            self.missile.position = centre;
        }
        let (from, was_stopped) = (self.missile.position, self.missile.stopped);
        let explodes = self.missile.step(level);
        let contact = catalog().missile(self.missile.kind).contact;
        if was_stopped || contact == Contact::Bounce {
            return explodes;
        }
        let (way, reach) = (self.missile.position - from).normalize_and_length();
        let Some(struck) = scene.ray(from, way, reach, self.by) else { return explodes };
        self.missile.position = from + way * struck.distance;
        if contact == Contact::Stick && !explodes {
            self.missile.stop();
            self.holding = Some(struck.target);
            hits.push(self.hit(Effect::Stick, struck.target, self.missile.position));
            return false;
        }
        true
    }

    fn explode(&self, level: &Level, scene: &Scene, hits: &mut Vec<Hit>) {
        let (centre, def) = (self.missile.position, catalog().missile(self.missile.kind));
        let reach = def.blast.radius.max(def.shock_wave.radius);
        let open =
            |point: &Vec3| point.distance(centre) < reach && level.is_clear(centre, *point, 0.0);
        let units = scene.living().filter_map(|unit| {
            let point = [unit.centre(), unit.eye()].into_iter().find(open)?;
            Some((Target::Unit { unit: unit.id, head: false }, point))
        });
        let vehicles = scene.vehicles().filter_map(|(vehicle, _)| {
            Some((Target::Vehicle(vehicle.id), Some(vehicle.nearest_point(centre)).filter(open)?))
        });
        for (target, point) in units.chain(vehicles) {
            // The push goes first, so that one whom the blast kills is thrown by both.
            for (effect, burst) in
                [(Effect::ShockWave, &def.shock_wave), (Effect::Blast, &def.blast)]
            {
                if point.distance(centre) < burst.radius {
                    hits.push(self.hit(effect, target, point));
                }
            }
        }
    }
}
