//! The team's stay in one world, and the order in which the rules act in each tick of it.

use redoubt_protocol::{Fade, Happening, Sound, Span, TICKS_PER_SECOND, ZoneId};
use redoubt_world::World;

use crate::News;
use crate::action::Occasion;
use crate::checkpoints::{Checkpoint, Checkpoints};
use crate::exits::{Exits, Tracks};
use crate::play::{Play, occasions_in};
use crate::safety::{Danger, Hits, anchors};
use crate::script::{Script, ScriptError};
use crate::spawning::{Arrival, Loss, Spawner};
use crate::squads::Conditions;
use crate::stage::{Living, Stage};
use crate::stranded::Stranded;

/// A setback is shown for this long, and then the picture fades.
const READING_TICKS: u16 = 5 * TICKS_PER_SECOND as u16 / 2;
pub(crate) const FADE_TICKS: u16 = TICKS_PER_SECOND as u16;

/// What lasts only as long as one world does.
#[derive(Default)]
pub(crate) struct Visit {
    pub(crate) zone: ZoneId,
    pub(crate) phase: Phase,
    pub(crate) spawner: Spawner,
    exits: Exits,
    tracks: Tracks,
    pub(crate) hits: Hits,
    stranded: Stranded,
    pub(crate) occasions: Vec<Occasion>,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Phase {
    /// The caller has made the first world, and the campaign has yet to see it.
    #[default]
    Unseen,
    Playing,
    /// The ticks until the return to the checkpoint.
    Setback(u16),
    Crossing(Living, ZoneId),
}

impl Visit {
    pub(crate) fn new(world: &World, arrival: Arrival, is_start: bool) -> Visit {
        let level = world.level();
        Visit {
            zone: level.zone_id(),
            phase: Phase::Playing,
            exits: Exits::new(level, is_start.then_some(arrival.at)),
            spawner: Spawner::new(arrival),
            occasions: Vec::from_iter(is_start.then(|| Occasion::Start(level.zone().name.clone()))),
            ..Visit::default()
        }
    }

    /// Returns the script's errors.
    pub(crate) fn step(
        &mut self,
        stage: &mut Stage,
        script: &Script,
        play: &mut Play,
        checkpoints: &mut Checkpoints,
    ) -> Vec<ScriptError> {
        let mut errors = Vec::new();
        let is_on = |phase, stage: &Stage| {
            matches!(phase, Phase::Playing) && stage.world.outcome().is_none()
        };
        play.squads.bury(stage.world);
        if let Phase::Setback(left) = &mut self.phase {
            *left -= 1;
        }
        if is_on(self.phase, stage) {
            self.spawner.step(stage, &self.exits, &self.hits, play);
            play.count_votes(stage);
            if play.cutscene.is_none() {
                errors = play.run_handlers(stage, script, &self.tracks);
            }
            errors.extend(play.run_sequences(stage));
            self.watch_for_loss(stage, play, checkpoints);
        }
        if is_on(self.phase, stage) {
            play.squads.muster(stage, &mut play.objects);
            play.keep_marker(stage);
            if play.cutscene.is_none() {
                self.take_checkpoint(stage, play, checkpoints);
                self.watch_exits(stage, play);
                self.stranded.step(stage, &self.exits, play.goal(stage));
            }
        }
        let is_truce = play.cutscene.is_some() || !is_on(self.phase, stage);
        stage.world.set_truce(is_truce);
        let active = play.show.cutscene.and_then(|it| it.active);
        play.squads.march(stage, &Conditions { is_truce, active, hits: &self.hits });
        self.tracks.note(&stage.living);
        errors
    }

    fn watch_for_loss(
        &mut self,
        stage: &mut Stage,
        play: &mut Play,
        checkpoints: &mut Checkpoints,
    ) {
        let is_wipe = play.show.setback.is_none();
        match self.spawner.loss(stage).filter(|_| stage.world.outcome().is_none()) {
            Some(Loss::Desertion) => return self.phase = Phase::Setback(0),
            Some(Loss::Wipe) => {
                _ = play.show.setback.get_or_insert_with(|| "The team is down".into())
            }
            None => {}
        }
        if play.show.setback.is_some() {
            let span = Span { start: stage.world.tick() + READING_TICKS.into(), ticks: FADE_TICKS };
            play.show.fade =
                play.show.fade.filter(|it| it.to_black).or(Some(Fade { to_black: true, span }));
            (play.show.caption, play.show.waiting_for_host) = (None, Vec::new());
            stage.sound(Sound::Failure, None);
            checkpoints.note_loss(stage.world.tick(), is_wipe);
            self.phase = Phase::Setback(READING_TICKS + FADE_TICKS);
        }
    }

    fn take_checkpoint(&self, stage: &mut Stage, play: &mut Play, checkpoints: &mut Checkpoints) {
        // What the script has yet to hear of may be the very thing that fails the mission.
        let is_settled = || {
            !play.has_handlers_due()
                && stage.occasions.is_empty()
                && occasions_in(stage.world.events(), stage.world.level()).next().is_none()
                && !play.sequences.iter().any(|it| it.ends_in_failure())
        };
        if !play.wants_checkpoint || !is_settled() {
            return;
        }
        let anchors = anchors(stage, &self.exits, &self.hits);
        if let Some(anchor) = anchors.first().filter(|it| it.danger == Danger::None) {
            play.wants_checkpoint = false;
            checkpoints.keep(Checkpoint::at(stage, play, anchor, &self.spawner.arrival));
            stage.news.push(News::Happened(Happening::Checkpoint));
        }
    }

    fn watch_exits(&mut self, stage: &mut Stage, play: &mut Play) {
        let crossing;
        (crossing, play.show.waiting_for_host) = self.exits.watch(stage, &self.tracks);
        if let Some((crosser, zone)) = crossing {
            let to = ZoneId(zone as u32);
            self.phase = Phase::Crossing(crosser, to);
            stage.news.push(News::Crossed { by: crosser.player, to });
        }
    }
}
