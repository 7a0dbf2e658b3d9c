//! Carries out the steps that handlers have laid out, each in its time.

use std::collections::VecDeque;

use redoubt_protocol::{Caption, Fade, Objective, Outcome, Show, Sound};
use redoubt_world::PLAYERS_SIDE;

use crate::action::{Action, Directive, Step, Target, Working};
use crate::play::Play;
use crate::script::ScriptError;
use crate::stage::Stage;

/// Any more wait for the next tick.
const STEPS_PER_TICK: usize = 128;
/// A step counts as one more for each so many actors that it may have to find ground for.
const ACTORS_PER_STEP: usize = 2;
const MOST_TIMERS: usize = 128;

#[derive(Clone)]
pub(crate) struct Sequence {
    steps: VecDeque<Step>,
    /// The ticks until its next step.
    wait: u16,
    /// The cutscene that is on is its own.
    is_on_stage: bool,
}

impl Sequence {
    pub(crate) fn new(steps: Vec<Step>) -> Sequence {
        Sequence { steps: steps.into(), wait: 0, is_on_stage: false }
    }

    pub(crate) fn ends_in_failure(&self) -> bool {
        self.steps.iter().any(|it| matches!(it.action, Action::Fail(_)))
    }
}

impl Play {
    /// Returns the errors of the steps that could not be done.
    pub(crate) fn run_sequences(&mut self, stage: &mut Stage) -> Vec<ScriptError> {
        let now = f64::from(stage.world.tick().0);
        self.show.caption.take_if(|it| it.span.share_at(now) == 1.0);
        let (mut errors, mut budget) = (Vec::new(), STEPS_PER_TICK);
        let mut sequences = std::mem::take(&mut self.sequences);
        for sequence in &mut sequences {
            if self.cutscene.is_some() && !sequence.is_on_stage {
                continue;
            }
            sequence.wait = if self.is_skipping() { 0 } else { sequence.wait.saturating_sub(1) };
            while sequence.wait == 0
                && budget > 0
                && let Some(step) =
                    sequence.steps.pop_front_if(|it| self.is_ready(stage, &it.action))
            {
                budget =
                    budget.saturating_sub(1 + self.placings(stage, &step.action) / ACTORS_PER_STEP);
                match self.perform(stage, step.action) {
                    Ok(ticks) => sequence.wait = if self.is_skipping() { 0 } else { ticks },
                    Err(message) => errors.push(ScriptError::new(step.line, &message)),
                }
                sequence.is_on_stage = self.cutscene.is_some();
            }
        }
        sequences.retain(|it| !it.steps.is_empty());
        self.sequences = sequences;
        errors
    }

    fn placings(&self, stage: &Stage, action: &Action) -> usize {
        match action {
            Action::Bring(index) => stage.world.level().zone().squads[*index].members.len(),
            Action::Tell(names, Directive::Put(_)) => {
                names.iter().flat_map(|it| self.squads.units(it)).count()
            }
            _ => 0,
        }
    }

    fn is_ready(&self, stage: &Stage, action: &Action) -> bool {
        let would_interrupt = matches!(action, Action::Say(_))
            && self.show.caption.is_some()
            && self.cutscene.is_none();
        !would_interrupt && self.show.setback.is_none() && stage.world.outcome().is_none()
    }

    /// Returns the ticks that it takes.
    fn perform(&mut self, stage: &mut Stage, action: Action) -> Result<u16, String> {
        match action {
            Action::Say(_) | Action::Sound(..) | Action::Explode(_) if self.is_skipping() => {}
            Action::Wait(ticks) => return Ok(ticks),
            Action::Timer(name, ticks) => {
                if self.timers.len() >= MOST_TIMERS && !self.timers.contains_key(&name) {
                    return Err(format!("{MOST_TIMERS} timers are running already"));
                }
                self.timers.insert(name, ticks);
            }
            Action::Cancel(name) => _ = self.timers.remove(&name),
            Action::Rearm(name) => _ = self.spent.remove(&name),
            Action::Checkpoint => self.wants_checkpoint = true,
            Action::Fail(why) => self.show.setback = Some(why),
            Action::Finish => {
                let Show { fade, music, .. } = self.show;
                (self.show, self.cutscene) = (Show { fade, music, ..Show::default() }, None);
                stage.world.finish(Outcome::Team(PLAYERS_SIDE));
            }
            Action::Objective(text, target) => {
                (self.show.objective, self.target) = (Some(Objective { text, goal: None }), target);
                self.move_marker(stage);
            }
            Action::ObjectiveDone => {
                (self.show.objective, self.target) = (None, Target::Nothing);
                return self.perform(stage, Action::Sound(Sound::Objective, None));
            }
            Action::Say(caption) => {
                let span = stage.span(caption.span.ticks);
                self.show.caption = Some(Caption { span, ..caption });
                return Ok(span.ticks);
            }
            Action::Music(music) => self.show.music = music,
            Action::Sound(sound, at) => stage.sound(sound, at),
            Action::Fade { to_black, ticks } => {
                let span = stage.span(if self.is_skipping() { 0 } else { ticks });
                self.show.fade = Some(Fade { to_black, span });
                return Ok(ticks);
            }
            Action::Bring(index) => {
                if let Some(vehicle) = self.squads.bring(stage, index)? {
                    let name = stage.world.level().zone().squads[index].name.clone();
                    self.objects.name(name, vehicle, true);
                }
            }
            Action::Tell(names, directive) => {
                for name in names {
                    if matches!(directive, Directive::Dismiss) {
                        self.objects.forget(&self.squads.vehicles(stage.world, &name));
                    }
                    self.squads.tell(stage, &name, &directive, self.cutscene.is_some());
                }
            }
            Action::Work(ids, working) => {
                for id in ids {
                    match working {
                        Working::Open(open) => {
                            stage.world.move_device(id, open);
                            self.cutscene.iter_mut().for_each(|it| _ = it.devices.insert(id, open));
                        }
                        Working::Lock(locked) => stage.world.lock_device(id, locked),
                        Working::Hide(hidden) => stage.world.hide_device(id, hidden),
                    }
                }
            }
            Action::Smash(ids) => ids.into_iter().for_each(|it| stage.world.smash(it)),
            Action::Explode(at) => stage.world.stage_explosion(at),
            Action::Place(name, thing, place) => {
                self.objects.place(stage, name, (thing, &place))?
            }
            Action::Remove(name) => self.objects.remove(stage.world, &name),
            Action::BeginCutscene => self.begin_cutscene(stage),
            Action::EndCutscene(name) => self.end_cutscene(stage, name),
            Action::Camera(view, ticks) => self.aim_camera(view, stage.span(ticks)),
            Action::Active(region) => self.keep_active(region),
        }
        Ok(0)
    }
}
