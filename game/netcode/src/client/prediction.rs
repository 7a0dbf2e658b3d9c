//! Keeps a player's predicted movement true to the host's corrections, and hides the joins.

use std::collections::VecDeque;

use glam::{Quat, Vec3};
use redoubt_protocol::{Input, MAX_SPEED, Predicted, SeatRole, Step, WORLD_EDGE};
use redoubt_world::{Body, Ride, Stance, Walker};

/// Two seconds. A correction older than this is taken as it is, with as much replayed as is left.
const MOST_STEPS: usize = 60;
/// The share of a correction that is still hidden after each step: it is gone in a third of a second.
const FADE: f32 = 0.8;
/// A longer correction is a move, and is shown as one.
const LONGEST_HIDDEN: f32 = 4.0;

/// A player who is pushed about on a pad may be taken this many steps later than was predicted.
const TELEPORT_GRACE: u32 = 6;

/// The steps of one stance: from a spawn, or from getting in or out of a seat.
pub(super) struct Prediction {
    /// The first step taken in it. Corrections from before that are about another.
    first: Step,
    /// Each with its input and where that led, from the last that the host has confirmed.
    steps: VecDeque<(Step, Input, Stance)>,
    /// Before the last step, to show the way between.
    before: Stance,
    /// From where the player is to where they are shown.
    hidden: (Vec3, Quat),
    /// The last step that was predicted to go through a teleporter.
    teleported: Option<Step>,
}

fn pose(stance: &Stance) -> (Vec3, Quat) {
    match stance {
        Stance::OnFoot(walker) => (walker.position, Quat::IDENTITY),
        Stance::Seated(ride) => (ride.body.position, ride.body.rotation),
    }
}

fn with_pose(stance: Stance, (position, rotation): (Vec3, Quat)) -> Stance {
    match stance {
        Stance::OnFoot(walker) => Stance::OnFoot(Walker { position, ..walker }),
        Stance::Seated(ride) => {
            Stance::Seated(Ride { body: Body { position, rotation, ..ride.body }, ..ride })
        }
    }
}

pub(super) fn has_teleported(from: &Stance, to: &Stance) -> bool {
    matches!((from, to), (Stance::OnFoot(from), Stance::OnFoot(to)) if from.teleport_parity != to.teleport_parity)
}

pub(super) fn within(floats: [f32; 3], most: f32) -> Option<Vec3> {
    floats.iter().all(|it| it.abs() <= most).then(|| floats.into())
}

/// The host's word as a stance. None if it is about another sort of stance, or is out of range.
#[netfmt::agreed]
fn stance_of(state: Predicted, current: Stance) -> Option<Stance> {
    let (place, speed) = (|it| within(it, 2.0 * WORLD_EDGE), |it| within(it, 2.0 * MAX_SPEED));
    match (state, current) {
        (
            Predicted::OnFoot { position, velocity, grounded, crouched, pad_wait, teleport_parity },
            Stance::OnFoot(_),
        ) => {
            let (position, velocity) = (place(position)?, speed(velocity)?);
            Some(Stance::OnFoot(Walker {
                position,
                velocity,
                grounded,
                crouched,
                pad_wait,
                teleport_parity,
            }))
        }
        (Predicted::Driving { position, rotation, velocity, spin, calm }, Stance::Seated(ride))
            if ride.seat.role == SeatRole::Driver =>
        {
            let rotation = Some(Quat::from_array(rotation)).filter(|it| it.is_normalized())?;
            let body = Body {
                position: place(position)?,
                rotation,
                velocity: speed(velocity)?,
                spin: speed(spin)?,
                calm,
            };
            Some(Stance::Seated(Ride { body, ..ride }))
        }
        _ => None,
    }
}

impl Prediction {
    pub(super) fn new(first: Step, stance: Stance) -> Prediction {
        Prediction {
            first,
            steps: VecDeque::new(),
            before: stance,
            hidden: (Vec3::ZERO, Quat::IDENTITY),
            teleported: None,
        }
    }

    pub(super) fn record(&mut self, step: Step, input: Input, before: Stance, after: Stance) {
        if self.steps.len() == MOST_STEPS {
            self.steps.pop_front();
        }
        self.steps.push_back((step, input, after));
        self.before = before;
        if has_teleported(&before, &after) {
            (self.before, self.teleported) = (after, Some(step));
        }
        self.hidden = (self.hidden.0 * FADE, Quat::IDENTITY.lerp(self.hidden.1, FADE));
    }

    /// Takes the host's word on where `step` led, and replays the later steps from there.
    pub(super) fn correct(
        &mut self,
        stance: &mut Stance,
        step: Step,
        state: Predicted,
        travel: impl Fn(&mut Stance, Step, &Input),
    ) {
        let Some(mut replayed) = stance_of(state, *stance).filter(|_| step >= self.first) else {
            return;
        };
        while self.steps.pop_front_if(|it| it.0 < step).is_some() {}
        if self.steps.front().is_some_and(|it| (it.0, it.2) == (step, replayed)) {
            return;
        }
        let (mut steps, mut teleported) = (self.steps.clone(), None);
        for (number, input, after) in &mut steps {
            let before = replayed;
            if *number > step {
                travel(&mut replayed, *number, input);
            }
            teleported = has_teleported(&before, &replayed).then_some(*number).or(teleported);
            *after = replayed;
        }
        // The next push may bring the player onto the pad after all, so they are not shown back
        // at it until the host has got past that step.
        let is_undecided = self.teleported.is_some_and(|it| step.0 < it.0 + TELEPORT_GRACE);
        if is_undecided && teleported.is_none() && has_teleported(stance, &replayed) {
            return;
        }
        (self.steps, self.teleported) = (steps, teleported.or(self.teleported));
        let ((was, faced), (is, faces), (from, from_facing)) =
            (pose(stance), pose(&replayed), pose(&self.before));
        let turn = faced * faces.inverse();
        self.hidden = (self.hidden.0 + was - is, (self.hidden.1 * turn).normalize());
        self.before = with_pose(replayed, (from + is - was, turn.inverse() * from_facing));
        if has_teleported(stance, &replayed) || self.hidden.0.length() > LONGEST_HIDDEN {
            (self.before, self.hidden) = (replayed, (Vec3::ZERO, Quat::IDENTITY));
        }
        *stance = replayed;
    }

    /// How to show a stance when `share` of the time to the next step has gone.
    pub(super) fn shown(&self, stance: Stance, share: f32) -> Stance {
        let ((from, from_facing), (to, facing)) = (pose(&self.before), pose(&stance));
        let left = 1.0 + (FADE - 1.0) * share;
        let position = from.lerp(to, share) + self.hidden.0 * left;
        let rotation = Quat::IDENTITY.lerp(self.hidden.1, left) * from_facing.lerp(facing, share);
        with_pose(stance, (position, rotation))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each step is a metre east, and a pad at 3 m leads to 100 m.
    fn travel(stance: &mut Stance, _: Step, _: &Input) {
        let Stance::OnFoot(walker) = stance else { return };
        walker.position.x += 1.0;
        if walker.position == Vec3::X * 3.0 {
            (walker.position.x, walker.teleport_parity) = (100.0, true);
        }
    }

    fn word(x: f32, z: f32, teleport_parity: bool) -> Predicted {
        let (position, velocity) = ([x, 0.0, z], [0.0; 3]);
        Predicted::OnFoot {
            position,
            velocity,
            grounded: true,
            crouched: false,
            pad_wait: 0,
            teleport_parity,
        }
    }

    /// After twelve steps, the third through the pad.
    fn walked() -> (Prediction, Stance) {
        let mut stance = Stance::OnFoot(Walker::at(Vec3::ZERO));
        let mut prediction = Prediction::new(Step(1), stance);
        for step in (1..=12).map(Step) {
            let before = stance;
            travel(&mut stance, step, &Input::default());
            prediction.record(step, Input::default(), before, stance);
        }
        (prediction, stance)
    }

    #[test]
    fn a_push_off_a_pad_undoes_a_teleport_only_once_the_host_is_past_it() {
        for (last_word, x) in [(word(104.0, 0.0, true), 107.0), (word(9.0, 1.0, false), 12.0)] {
            let (mut prediction, mut stance) = walked();
            prediction.correct(&mut stance, Step(2), word(2.0, 1.0, false), travel);
            assert_eq!(pose(&stance).0.x, 109.0);
            prediction.correct(&mut stance, Step(9), last_word, travel);
            assert_eq!(pose(&stance).0.x, x);
        }
    }
}
