//! Enemies and allies: units that no player owns, and that take ordinary input from whoever runs them.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::{
    Appearance, Cause, Difficulty, Grant, Grenades, Input, Inventory, Pose, Seat, Skin, Step, Team,
    UnitId,
};

use super::World;
use super::damage::{Attacker, Blow};
use super::health::Health;
use super::objects::Thing;
use super::units::Unit;
use crate::{Owner, Pawn, Stance};

/// The side of the players and their allies in co-op.
#[netfmt::agreed]
pub const PLAYERS_SIDE: Team = Team::Blue;
#[netfmt::agreed]
pub const ENEMY_SIDE: Team = Team::Red;

/// Allies help, and leave the fight to be won by the players.
const ALLY_HARM: f32 = 0.35;

/// What multiplies an enemy's harm in a game of one, two and three players. So few draw all the
/// fire, and have hardly anyone to come back beside.
const SMALL_TEAM_HARM: [f32; 3] = [0.45, 0.75, 0.9];

/// What multiplies an enemy's harm, and its health and shield.
fn strength(difficulty: Difficulty) -> (f32, f32) {
    match difficulty {
        Difficulty::Easy => (0.2, 0.8),
        Difficulty::Normal => (0.35, 1.0),
        Difficulty::Hard => (0.5, 1.15),
        Difficulty::Merciless => (0.68, 1.3),
    }
}

impl World {
    /// None if the skin is a player's, or the world has all the units that it can.
    pub fn add_actor(&mut self, skin: Skin, feet: Vec3, yaw: f32) -> Option<UnitId> {
        let def = catalog().skin(skin).actor.as_ref()?;
        let weapon = catalog().new_weapon(catalog().weapon_named(&def.weapon)?);
        let grenades = Grenades { frag: def.grenades.min(Grenades::MOST), plasma: 0 };
        let mut pawn = Pawn::spawn(feet, yaw, skin);
        pawn.arms.replace(Inventory {
            weapons: [Some(weapon), None],
            grenades,
            ..Inventory::default()
        });

        let team = Some(if def.ally { PLAYERS_SIDE } else { ENEMY_SIDE });
        let toughness = if def.ally { 1.0 } else { strength(self.rules.coop.difficulty).1 };
        let mut unit = Unit::new(pawn, Appearance { team, skin, ..Appearance::default() });
        unit.health = Health::of(def.health * toughness, def.shield * toughness);
        self.units.insert(unit, self.tick)
    }

    /// How many more units there are slots for. Players need theirs too, and the dead keep theirs
    /// for two seconds.
    pub fn room_for_units(&self) -> usize {
        self.units.room()
    }

    /// A living one.
    pub fn actor(&self, id: UnitId) -> Option<&Pawn> {
        self.units.get(id).filter(|it| it.is_living_actor()).map(|it| &it.pawn)
    }

    fn actor_mut(&mut self, id: UnitId) -> Option<&mut Unit> {
        self.units.get_mut(id).filter(|it| it.is_living_actor())
    }

    /// Runs one step of an actor. One that gets none in a tick stands as it is, and costs nothing.
    pub fn drive(&mut self, id: UnitId, input: &Input) {
        if self.actor(id).is_none() {
            return;
        }
        self.travel(id, input);
        let step = Step(self.tick.0);
        let Some(Unit { pawn, appearance, .. }) = self.actor_mut(id) else { return };
        // An actor reloads as anyone does, and never runs out.
        for weapon in pawn.arms.inventory.weapons.iter_mut().flatten() {
            weapon.spare = catalog().weapon(weapon.kind).magazine;
        }
        let by = Owner { player: None, unit: Some(id), vehicle: None };
        let Some((attack, side)) = pawn.act_as(by, step, input).zip(appearance.team) else {
            return;
        };
        let attacker = Attacker::Actor(id, side);
        let shooter =
            &mut self.actors_shots.entry(id).or_insert_with(|| (attacker, Default::default())).1;
        let hits = shooter.attack(&attack, &self.level, &self.scene);
        self.launch(attacker, &attack);
        hits.iter().for_each(|hit| self.deal(attacker, hit));
    }

    /// Their missiles fly on whether or not they are driven, or alive.
    pub(super) fn step_actors_shots(&mut self) {
        let mut hits = Vec::new();
        self.actors_shots.retain(|_, (attacker, shooter)| {
            hits.extend(
                shooter.advance(&self.level, &self.scene).0.into_iter().map(|it| (*attacker, it)),
            );
            shooter.missiles().next().is_some()
        });
        hits.iter().for_each(|(attacker, hit)| self.deal(*attacker, hit));
    }

    pub(super) fn share_of_harm(&self, attacker: Attacker) -> f32 {
        match attacker {
            Attacker::Player(_) => 1.0,
            Attacker::Actor(_, PLAYERS_SIDE) => ALLY_HARM,
            Attacker::Actor(..) => {
                let eased = SMALL_TEAM_HARM.get(self.players.len().saturating_sub(1));
                strength(self.rules.coop.difficulty).0 * eased.unwrap_or(&1.0)
            }
        }
    }

    /// Puts it in a free seat, or with None out of its own. Returns whether it could.
    pub fn seat_actor(&mut self, id: UnitId, seat: Option<Seat>) -> bool {
        let grant =
            seat.map_or(Some(Grant::Alight), |seat| match &self.objects.get(seat.vehicle)?.thing {
                Thing::Vehicle(it) if !it.is_wrecked() && self.is_free(seat) => {
                    Some(Grant::Board { seat, kind: it.kind })
                }
                _ => None,
            });
        let unit = self.units.get_mut(id).filter(|it| it.is_living_actor());
        let vehicle = |id| self.objects.get(id).map(|it| it.body);
        unit.zip(grant).map(|(unit, grant)| unit.pawn.take(grant, &self.level, vehicle)).is_some()
    }

    /// Moves one that is on foot.
    pub fn put_actor(&mut self, id: UnitId, feet: Vec3, yaw: f32) {
        if let Some(Unit { pawn: Pawn { stance: Stance::OnFoot(walker), aim, .. }, .. }) =
            self.actor_mut(id)
        {
            walker.put(feet);
            aim.yaw = yaw;
        }
    }

    pub fn set_pose(&mut self, id: UnitId, pose: Option<Pose>) {
        if let Some(unit) = self.actor_mut(id) {
            unit.appearance.pose = pose;
        }
    }

    /// It vanishes, and leaves nothing behind.
    pub fn remove_actor(&mut self, id: UnitId) {
        if self.actor(id).is_some() {
            self.units.remove(id, self.tick);
        }
    }

    /// Any unit, a player's too.
    pub fn kill(&mut self, id: UnitId) {
        self.slay(id, &Blow::by_nature(Cause::Fall, 0.0));
    }
}
