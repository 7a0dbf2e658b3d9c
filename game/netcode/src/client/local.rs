//! One of the machine's own players: their commands, the grants that they take, and their hits.

use std::collections::VecDeque;

use redoubt_protocol::{
    Aim, Cause, Cell, Command, Correction, Grant, GrantCount, HitReport, INPUT_REPEATS, Input,
    InputRun, Item, MAX_UNITS, Moment, PlayerId, Position, SeatRole, Skin, Step, Target, Tick,
    UnitId, WORLD_EDGE,
};
use redoubt_world::space::wrap;
use redoubt_world::{Cue, Hit, Level, Obstacles, Pawn, Scene, Shooter, Stance, Surroundings};

use super::ClientEvent;
use super::prediction::{Prediction, has_teleported, within};
use super::replica::Replica;

pub(super) struct Local {
    pub(super) player: PlayerId,
    pub(super) life: Option<Life>,
    pub(super) shooter: Shooter,
    step: Step,
    grants: GrantCount,
    /// Newest first.
    commands: VecDeque<Command>,
    /// The newest that has come, if it has yet to be applied, and its tick.
    correction: Option<Correction>,
    corrected_at: Tick,
    /// The host's tick less the number of the step that it runs in it, by the last correction.
    lead: Option<f64>,
}

/// From a spawn to a death.
pub(super) struct Life {
    pub(super) pawn: Pawn,
    pub(super) prediction: Prediction,
    /// Known from the first correction on.
    pub(super) unit: Option<UnitId>,
    born: Step,
}

/// What a step sees.
pub(super) struct Stage<'a> {
    pub(super) level: &'a Level,
    pub(super) scene: &'a Scene,
    pub(super) obstacles: &'a Obstacles,
    pub(super) showing: Moment,
}

/// An input as the host will read it, so that both step alike.
fn as_sent(input: Input) -> Input {
    let input = Input { aim: Aim { yaw: wrap(input.aim.yaw), ..input.aim }, ..input };
    netfmt::to_vec(&input)
        .ok()
        .and_then(|bytes| netfmt::from_bytes(&bytes).ok())
        .unwrap_or_default()
}

impl Local {
    pub(super) fn new(player: PlayerId) -> Local {
        Local {
            player,
            life: None,
            shooter: Shooter::default(),
            step: Step(0),
            grants: GrantCount::default(),
            commands: VecDeque::new(),
            correction: None,
            corrected_at: Tick(0),
            lead: None,
        }
    }

    /// The id of its unit in the scene. Until the host's is known, it is one that the host never uses.
    pub(super) fn unit(&self) -> UnitId {
        let stand_in =
            UnitId { slot: MAX_UNITS as u16 + u16::from(self.player.0), life: Default::default() };
        self.life.as_ref().and_then(|it| it.unit).unwrap_or(stand_in)
    }

    /// The time at which the host will run a living player's last step.
    pub(super) fn host_time(&self) -> Option<f64> {
        self.life.as_ref().and(self.lead).map(|lead| lead + f64::from(self.step.0))
    }

    pub(super) fn take(
        &mut self,
        grant: Grant,
        skin: Skin,
        (level, replica): (&Level, &Replica),
        events: &mut Vec<ClientEvent>,
    ) {
        let (player, next) = (self.player, self.step + 1);
        self.grants = self.grants.plus(1);
        if let Grant::Spawn { position, yaw } = grant {
            let position = within(position, WORLD_EDGE).filter(|_| yaw.is_finite());
            self.life = position.map(|position| {
                let pawn = Pawn::spawn(position, yaw, skin);
                events.push(ClientEvent::Turned { player, yaw });
                Life {
                    pawn,
                    prediction: Prediction::new(next, pawn.stance),
                    unit: None,
                    born: next,
                }
            });
        }
        let Some(life) = &mut self.life else { return };
        life.pawn.take(grant, level, |vehicle| replica.objects.newest(vehicle));
        let item = match grant {
            Grant::Weapon(weapon) => Item::Weapon(weapon.kind),
            Grant::Grenade(kind) => Item::Grenade(kind),
            Grant::Board { .. } | Grant::Alight => {
                life.prediction = Prediction::new(next, life.pawn.stance);
                return;
            }
            Grant::Spawn { .. } | Grant::Inventory(_) => return,
        };
        events.push(ClientEvent::Cue(Cue::PickedUp { player, item }));
    }

    pub(super) fn note_correction(&mut self, correction: Correction) {
        let Some(life) =
            self.life.as_mut().filter(|it| (it.born..=self.step).contains(&correction.step))
        else {
            return;
        };
        if correction.tick > self.corrected_at {
            life.unit = Some(correction.unit);
            self.lead = Some(f64::from(correction.tick.0) - 1.0 - f64::from(correction.step.0));
            (self.correction, self.corrected_at) = (Some(correction), correction.tick);
        }
    }

    /// Forgets the order of corrections, when the clock that it went by was wrong.
    pub(super) fn restart_corrections(&mut self) {
        self.corrected_at = Tick(0);
    }

    /// Takes one step. Returns its commands for the host, and adds its hits to `reports`.
    pub(super) fn step(
        &mut self,
        input: Input,
        stage: &Stage,
        reports: &mut Vec<HitReport>,
        events: &mut Vec<ClientEvent>,
    ) -> InputRun {
        let input = as_sent(input);
        self.step = self.step + 1;
        self.commands.truncate(INPUT_REPEATS - 1);
        self.commands.push_front(Command { input, grants: self.grants });

        self.travel(&input, stage, events);
        let (mut hits, explosions) = self.shooter.advance(stage.level, stage.scene);
        events.extend(explosions.into_iter().map(|it| ClientEvent::Cue(Cue::Explosion(it))));
        if let Some(attack) =
            self.life.as_mut().and_then(|it| it.pawn.act(self.player, self.step, &input))
        {
            hits.extend(self.shooter.attack(&attack, stage.level, stage.scene));
            events.push(ClientEvent::Cue(Cue::Attack(attack)));
        }
        let is_stand_in = |target| matches!(target, Target::Unit { unit, .. } if usize::from(unit.slot) >= MAX_UNITS);
        reports.extend(
            hits.iter()
                .filter(|it| !is_stand_in(it.target))
                .map(|it| self.report(it, stage.showing)),
        );
        InputRun {
            player: self.player,
            newest: self.step,
            commands: self.commands.iter().copied().collect(),
        }
    }

    fn travel(&mut self, input: &Input, stage: &Stage, events: &mut Vec<ClientEvent>) {
        let around = Surroundings {
            level: stage.level,
            obstacles: stage.obstacles,
            unit: Some(self.unit()),
        };
        let (correction, lead) = (self.correction.take(), self.lead.unwrap_or(0.0));
        let Some(Life { pawn: Pawn { stance, .. }, prediction, .. }) = &mut self.life else {
            return;
        };
        if let Stance::Seated(ride) = stance
            && ride.seat.role == SeatRole::Gunner
        {
            ride.body = stage.scene.object(ride.seat.vehicle).map_or(ride.body, |it| it.body);
            return;
        }
        let shown = *stance;
        if let Some(Correction { step, state, .. }) = correction {
            prediction.correct(stance, step, state, |stance, step, input| {
                let level = &stage.level.at_time(lead + f64::from(step.0));
                stance.travel(input, Surroundings { level, ..around });
            });
        }
        let before = *stance;
        stance.travel(input, around);
        prediction.record(self.step, *input, before, *stance);

        if has_teleported(&shown, stance) {
            let (player, to) = (self.player, stance.feet());
            events.push(ClientEvent::Cue(Cue::Teleported {
                player: Some(player),
                from: shown.feet(),
                to,
            }));
            let mut pads = stage.level.zone().teleporters.iter().flat_map(|it| it.pads);
            events.extend(
                pads.find(|it| it.holds(to))
                    .map(|pad| ClientEvent::Turned { player, yaw: pad.yaw }),
            );
        }
    }

    fn report(&self, hit: &Hit, seen: Moment) -> HitReport {
        let Hit { step, flight, cause, target, .. } = *hit;
        HitReport {
            shooter: self.player,
            step,
            flight,
            seen,
            cause,
            target,
            eye: Cell::at(hit.eye.into()),
            centre: matches!(cause, Cause::Missile(..)).then(|| Position(hit.origin.into())),
            point: Position(hit.point.into()),
        }
    }
}
