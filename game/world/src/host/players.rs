//! Players: their commands, and the grants that wait for a command to count them.

use std::collections::VecDeque;

use glam::Vec3;
use redoubt_protocol::{
    Appearance, Buttons, Command, Grant, GrantCount, Input, PlayerId, SeatRole, Skin, Step,
    TICKS_PER_SECOND, Team, Tick, UnitId,
};

use super::damage::{Attacker, Blow};
use super::health::Health;
use super::units::Unit;
use super::{Event, Standing, World};
use crate::{Arms, Pawn, Shooter, Stance, Stride, Surroundings};

/// Half of what a [`GrantCount`] can tell apart.
pub(super) const MOST_OFFERS: usize = 8;
/// How far a vehicle and a player can part while the grant of its seat goes there and back.
const BOARDING_REACH: f32 = 15.0;

/// Someone who comes into the round.
#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    pub skin: Skin,
    pub team: Option<Team>,
    /// The host runs this player, so the world finds their hits itself and waits for no report.
    pub hosted: bool,
}

#[derive(Clone)]
pub(super) struct Player {
    pub(super) entrant: Entrant,
    /// Their latest unit, which may be dead or gone.
    pub(super) unit: Option<UnitId>,
    /// When they are due a new one.
    pub(super) spawn_at: Option<Tick>,
    pub(super) standing: Standing,
    /// What the unit that they are offered comes with.
    pub(super) next_health: Health,
    pub(super) offers: VecDeque<(Grant, Tick)>,
    taken: GrantCount,
    hands: InStep,
    shooter: Option<Shooter>,
}

/// Whether the player's own machine has the same in its hands as the host.
#[derive(Clone, Copy, PartialEq, Eq)]
enum InStep {
    Yes,
    /// The hands do nothing from now until an inventory is taken, so that holding it back gains none.
    No,
    InventoryOffered,
}

impl World {
    pub fn add_player(&mut self, id: PlayerId, entrant: Entrant) {
        let standing = self.inherited.remove(&id).unwrap_or_default();
        self.remove_player(id);
        let player = Player {
            entrant,
            unit: None,
            spawn_at: Some(self.tick),
            standing,
            next_health: Health::FULL,
            offers: VecDeque::new(),
            taken: GrantCount::default(),
            hands: InStep::Yes,
            shooter: entrant.hosted.then(Shooter::default),
        };
        self.players.insert(id, player);
    }

    pub fn remove_player(&mut self, id: PlayerId) {
        self.inherited.remove(&id);
        if let Some(unit) = self.players.remove(&id).and_then(|it| it.unit)
            && self.units.get(unit).is_some_and(Unit::is_alive)
        {
            self.units.remove(unit, self.tick);
        }
    }

    pub(super) fn living_unit(&self, player: PlayerId) -> Option<(UnitId, &Unit)> {
        let id = self.players.get(&player)?.unit?;
        Some((id, self.units.get(id).filter(|it| it.is_alive())?))
    }

    /// A player's living unit.
    pub fn pawn(&self, player: PlayerId) -> Option<(UnitId, &Pawn)> {
        self.living_unit(player).map(|(id, unit)| (id, &unit.pawn))
    }

    /// The count that takes every grant offered so far.
    pub fn grants_offered(&self, player: PlayerId) -> GrantCount {
        self.players
            .get(&player)
            .map_or_else(GrantCount::default, |it| it.taken.plus(it.offers.len()))
    }

    /// How many ticks the player's oldest grant has waited.
    pub fn grant_wait(&self, player: PlayerId) -> u32 {
        let oldest = self.players.get(&player).and_then(|it| it.offers.front());
        oldest.map_or(0, |&(_, offered)| self.tick.since(offered))
    }

    /// Does nothing if too many grants wait already.
    pub fn offer(&mut self, player: PlayerId, grant: Grant) {
        if let Some(to) = self.players.get_mut(&player).filter(|it| it.offers.len() < MOST_OFFERS) {
            to.offers.push_back((grant, self.tick));
            self.events.push(Event::Granted { player, grant });
        }
    }

    /// False from [`World::distrust_hands`] until the player has taken a fresh inventory.
    pub fn trusts_hands(&self, player: PlayerId) -> bool {
        self.players.get(&player).is_some_and(|it| it.hands == InStep::Yes)
    }

    /// Call this when commands were lost, or the player's machine shows that it holds something else.
    pub fn distrust_hands(&mut self, player: PlayerId) {
        if let Some(player) = self.players.get_mut(&player).filter(|it| it.hands == InStep::Yes) {
            player.hands = InStep::No;
        }
    }

    /// Moves a player who is on foot, by the host's word.
    pub fn place(&mut self, player: PlayerId, feet: Vec3) {
        let id = self.living_unit(player).map(|it| it.0);
        if let Some(unit) = id.and_then(|id| self.units.get_mut(id))
            && let Stance::OnFoot(walker) = &mut unit.pawn.stance
        {
            walker.put(feet);
            unit.jostle(self.tick);
        }
    }

    /// Runs one step of a player.
    pub fn command(&mut self, id: PlayerId, step: Step, command: &Command) {
        self.take_grants(id, command.grants);
        let input = &command.input;
        if let Some((unit, stride)) = self.travel_of(id, input) {
            if let Some(pads) = stride.teleported {
                self.events.push(Event::Teleported { player: id, unit, step, pads });
            }
            if self.pawn(id).is_some_and(|(_, pawn)| pawn.presses_interact(input)) {
                self.interact(id);
            }
        }
        self.act(id, step, input);
    }

    /// Moves a player on whose commands have stopped coming, so that they do not hang in the air.
    pub fn coast(&mut self, id: PlayerId) {
        if let Some((unit, _)) = self.travel_of(id, &Input::default())
            && let Some(unit) = self.units.get_mut(unit)
        {
            unit.jostle(self.tick);
        }
    }

    fn take_grants(&mut self, id: PlayerId, count: GrantCount) {
        let Some(player) = self.players.get_mut(&id) else { return };
        let due = count.since(player.taken);
        if due == 0 || due > player.offers.len() {
            return;
        }
        player.taken = count;
        for (grant, _) in player.offers.drain(..due).collect::<Vec<_>>() {
            self.apply(id, grant);
        }
    }

    fn apply(&mut self, id: PlayerId, grant: Grant) {
        let Some(player) = self.players.get_mut(&id) else { return };
        let now = self.tick;
        match grant {
            Grant::Spawn { position, yaw } => {
                let Entrant { skin, team, .. } = player.entrant;
                let appearance =
                    Appearance { player: Some(id), team, skin, ..Appearance::default() };
                let mut unit = Unit::new(Pawn::spawn(position.into(), yaw, skin), appearance);
                unit.health = player.next_health;
                if let Some(former) =
                    player.unit.filter(|&it| self.units.get(it).is_some_and(Unit::is_alive))
                {
                    self.units.remove(former, now);
                }
                player.unit = self.units.insert(unit, now);
                player.spawn_at = player.unit.is_none().then_some(now + TICKS_PER_SECOND);
            }
            Grant::Inventory(_) => player.hands = InStep::Yes,
            _ => {}
        }
        let Some(unit) = player.unit.and_then(|it| self.units.get_mut(it)) else { return };
        let vehicle = |id| self.objects.get(id).map(|it| it.body);
        if let Grant::Board { seat, .. } = grant
            && vehicle(seat.vehicle)
                .is_some_and(|it| it.position.distance(unit.pawn.stance.feet()) > BOARDING_REACH)
        {
            // The player's machine has them seated, so it has to let them out again.
            unit.jostle(now);
            self.offer(id, Grant::Alight);
            return self.distrust_hands(id);
        }
        let dropped = unit.pawn.take(grant, &self.level, vehicle);
        if matches!(grant, Grant::Board { .. } | Grant::Alight) {
            unit.jostle(now);
            unit.safe_from_vehicles_until = now + TICKS_PER_SECOND;
        }
        let (eye, velocity) = (unit.pawn.stance.eye(), unit.pawn.stance.velocity());
        if let Some(weapon) = dropped {
            self.drop_weapon(weapon, eye, velocity / 2.0);
        }
    }

    fn travel_of(&mut self, player: PlayerId, input: &Input) -> Option<(UnitId, Stride)> {
        self.travel(self.players.get(&player)?.unit?, input)
    }

    /// Returns the unit and its stride, if it lives.
    pub(super) fn travel(&mut self, id: UnitId, input: &Input) -> Option<(UnitId, Stride)> {
        let unit = self.units.get_mut(id).filter(|it| it.takes_commands(self.tick))?;
        let alive = unit.is_alive();
        if unit.appearance.player.is_some() && self.obstacles.crowd(id, unit.pawn.stance.feet()) {
            unit.jostle(self.tick);
        }
        let seat = unit.pawn.stance.ride().map(|it| it.seat);
        let vehicle = seat.and_then(|it| self.objects.get_mut(it.vehicle));
        if let (Stance::Seated(ride), Some(vehicle)) = (&mut unit.pawn.stance, &vehicle) {
            ride.body = vehicle.body;
        }
        let around =
            Surroundings { level: &self.level, obstacles: &self.obstacles, unit: Some(id) };
        let stride = unit.pawn.stance.travel(input, around);
        if let (Some(ride), Some(vehicle)) = (unit.pawn.stance.ride(), vehicle)
            && alive
            && ride.seat.role == SeatRole::Driver
        {
            vehicle.body = ride.body;
        }
        if let Some(blow) = stride.landed.and_then(Blow::of_landing) {
            self.wound(id, &blow);
        }
        alive.then_some((id, stride))
    }

    fn act(&mut self, id: PlayerId, step: Step, input: &Input) {
        let Some(player) = self.players.get_mut(&id) else { return };
        let mut hits = Vec::new();
        let unit = player.unit.and_then(|it| self.units.get_mut(it));
        let attack = unit.filter(|it| it.takes_commands(self.tick)).and_then(|unit| {
            let hands = unit.pawn.arms;
            let attack = unit.pawn.act(id, step, input);
            if player.hands != InStep::Yes {
                unit.pawn.arms = hands;
                unit.pawn.arms.step(Buttons::default(), Buttons::default());
                return None;
            }
            Some((attack?, unit.is_jostled(self.tick)))
        });
        if let Some(shooter) = &mut player.shooter {
            hits = shooter.advance(&self.level, &self.scene).0;
            hits.extend(
                attack.iter().flat_map(|it| shooter.attack(&it.0, &self.level, &self.scene)),
            );
        }
        if let Some((attack, jostled)) = attack {
            self.events.push(Event::Attacked { player: id, attack, jostled });
            self.launch(Attacker::Player(id), &attack);
        }
        for hit in hits {
            self.strike(id, &hit);
        }
    }

    pub(super) fn step_players(&mut self) {
        let waiting = |player: &Player| player.hands == InStep::No && player.offers.is_empty();
        let ids: Vec<PlayerId> =
            self.players.iter().filter(|it| waiting(it.1)).map(|it| *it.0).collect();
        for id in ids {
            // A dead player is put right by the inventory of their next spawn.
            let Some(arms) = self.pawn(id).map(|it| it.1.arms).filter(Arms::has_recovered) else {
                continue;
            };
            self.offer(id, Grant::Inventory(arms.inventory));
            self.players.entry(id).and_modify(|it| it.hands = InStep::InventoryOffered);
        }
        self.spawn_those_due();
    }
}
