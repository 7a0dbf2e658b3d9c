//! How far a level has got, which is what a checkpoint keeps, and the occasions that move it on.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use redoubt_protocol::{CutsceneId, Show};
use redoubt_world::{Event, Level};

use crate::action::{Occasion, Target};
use crate::cutscene::Playing;
use crate::exits::Tracks;
use crate::ground::is_within;
use crate::objects::Objects;
use crate::script::{Counters, Facts, Script, ScriptError};
use crate::sequences::Sequence;
use crate::squads::Squads;
use crate::stage::Stage;

const MOST_SEQUENCES: usize = 128;
const HANDLERS_PER_TICK: usize = 16;

#[derive(Clone, Default)]
pub(crate) struct Play {
    pub(crate) show: Show,
    pub(crate) target: Target,
    pub(crate) counters: Counters,
    pub(crate) squads: Squads,
    pub(crate) objects: Objects,
    pub(crate) sequences: Vec<Sequence>,
    /// The ticks that each has left.
    pub(crate) timers: BTreeMap<String, u16>,
    /// The triggers that have fired.
    pub(crate) spent: BTreeSet<String>,
    pub(crate) cutscene: Option<Playing>,
    pub(crate) last_cutscene: CutsceneId,
    pub(crate) wants_checkpoint: bool,
    /// The handlers that wait for their turn to run.
    due: VecDeque<usize>,
    /// The handlers whose squads are as thin as they ask, and that have been told so.
    satisfied: BTreeSet<usize>,
}

/// What the world's events mean to a script.
pub(crate) fn occasions_in(events: &[Event], level: &Level) -> impl Iterator<Item = Occasion> {
    events.iter().filter_map(|event| match *event {
        Event::Used { switch, .. } => Some(Occasion::Use(level.device(switch)?.0.name.clone())),
        Event::Broke(id) => {
            let all = &level.zone().breakables;
            let name = all.get(usize::from(id.0))?.name.as_ref()?;
            let has_name = |index: usize| all[index].name.as_ref() == Some(name);
            let broken = level.broken().filter(|it| has_name(it.0.into())).count();
            (broken == (0..all.len()).filter(|&it| has_name(it)).count())
                .then(|| Occasion::Broken(name.clone()))
        }
        _ => None,
    })
}

impl Play {
    /// What goes along to the next zone.
    pub(crate) fn carried(&self, squads: Squads, objects: Objects) -> Play {
        let Show { mut objective, music, .. } = self.show.clone();
        objective.iter_mut().for_each(|it| it.goal = None);
        let show = Show { objective, music, ..Show::default() };
        let (counters, last_cutscene) = (self.counters.clone(), self.last_cutscene);
        let satisfied = self.satisfied.clone();
        Play { show, counters, last_cutscene, squads, objects, satisfied, ..Play::default() }
    }

    pub(crate) fn has_handlers_due(&self) -> bool {
        !self.due.is_empty()
    }

    /// Looks for occasions, and runs the handlers that are due. Returns their errors.
    pub(crate) fn run_handlers(
        &mut self,
        stage: &mut Stage,
        script: &Script,
        tracks: &Tracks,
    ) -> Vec<ScriptError> {
        self.watch(stage, tracks);
        self.queue(stage, script);
        let (mut errors, mut effort) = (Vec::new(), 0.0);
        for _ in 0..HANDLERS_PER_TICK {
            let Some(handler) = self.due.pop_front_if(|_| effort < 0.5) else { break };
            if self.sequences.len() >= MOST_SEQUENCES {
                let message = format!("{MOST_SEQUENCES} sequences are under way already");
                errors.push(ScriptError::new(script.line_of(handler), &message));
                continue;
            }
            let zone = stage.world.level().zone_id().0 as usize;
            let ran = script.run(handler, zone, self.facts(stage), &mut self.counters);
            self.sequences.push(Sequence::new(ran.steps));
            errors.extend(ran.error);
            effort += ran.effort;
        }
        errors
    }

    fn watch(&mut self, stage: &mut Stage, tracks: &Tracks) {
        for trigger in &stage.world.level().zone().triggers {
            if !self.spent.contains(&trigger.name)
                && stage.living.iter().any(|it| tracks.touches(it, (trigger.min, trigger.max)))
            {
                self.spent.insert(trigger.name.clone());
                stage.occasions.push(Occasion::Enter(trigger.name.clone()));
            }
        }
        self.timers.retain(|name, left| {
            *left = left.saturating_sub(1);
            stage.occasions.extend((*left == 0).then(|| Occasion::Timer(name.clone())));
            *left > 0
        });
        self.objects.watch(stage);
    }

    fn queue(&mut self, stage: &mut Stage, script: &Script) {
        for occasion in stage.occasions.drain(..) {
            for (handler, _) in script.occasions().enumerate().filter(|it| *it.1 == occasion) {
                if !self.due.contains(&handler) {
                    self.due.push_back(handler);
                }
            }
        }
        for (handler, occasion) in script.occasions().enumerate() {
            let Occasion::Thinned(squads, percent) = occasion else { continue };
            if !squads.iter().all(|it| self.squads.is_down_to(it, *percent)) {
                self.satisfied.remove(&handler);
            } else if self.satisfied.insert(handler) {
                self.due.push_back(handler);
            }
        }
    }

    fn facts(&self, stage: &mut Stage) -> Facts {
        let level = stage.world.level();
        let triggers = level.zone().triggers.iter();
        let occupied = triggers
            .filter(|it| stage.living.iter().any(|who| is_within((it.min, it.max), who.feet)));
        Facts {
            left: self.squads.left(),
            occupied: occupied.map(|it| it.name.clone()).collect(),
            level: Some(level.clone()),
            players: stage.party.len(),
            difficulty: stage.world.rules().coop.difficulty,
            rng: Some(stage.rng.fork()),
            pretence: None,
        }
    }
}
