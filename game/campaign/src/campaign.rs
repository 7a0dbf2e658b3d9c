//! One playing of a level: what the host calls, and the changes of world.

use std::collections::BTreeSet;
use std::sync::Arc;

use redoubt_bots::Navigation;
use redoubt_map::Map;
use redoubt_protocol::{CutsceneId, Fade, Happening, MachineId, PlayerId, Show, Span, ZoneId};
use redoubt_world::{Event, Kit, Level, Rules, World};

use crate::checkpoints::{Checkpoint, Checkpoints};
use crate::crossing::{cross, start_of};
use crate::play::{Play, occasions_in};
use crate::script::{Script, ScriptError};
use crate::spawning::Arrival;
use crate::stage::{Living, Stage};
use crate::visit::{FADE_TICKS, Phase, Visit};

/// A player who has entered the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub player: PlayerId,
    /// None for a bot that the host runs.
    pub machine: Option<MachineId>,
    /// Whether they play on the host's own machine.
    pub is_hosts: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Happened(Happening),
    /// Each line's error is told once.
    ScriptFailed(ScriptError),
    Crossed {
        by: PlayerId,
        to: ZoneId,
    },
    Reverted,
    /// A squad was ordered in, with this many in all, extras included.
    Ordered {
        squad: String,
        count: usize,
    },
}

pub struct Campaign {
    rules: Rules,
    script: Script,
    rng: fastrand::Rng,
    play: Play,
    visit: Visit,
    checkpoints: Checkpoints,
    news: Vec<News>,
    /// The lines whose errors have been told.
    faulty: BTreeSet<usize>,
}

impl Campaign {
    /// The caller makes the first world, of the first zone. A map with no script has no end.
    pub fn new(map: Arc<Map>, rules: Rules, seed: u64) -> Campaign {
        let (script, fault) = Script::load(map);
        let (play, visit, checkpoints, news, faulty) = Default::default();
        let rng = fastrand::Rng::with_seed(seed);
        let mut campaign = Campaign { rules, script, rng, play, visit, checkpoints, news, faulty };
        campaign.report(fault);
        campaign
    }

    /// It changes seldom, since it is sent whole.
    pub fn show(&self) -> &Show {
        &self.play.show
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// A vote for any cutscene but the one that is on does nothing.
    pub fn vote_to_skip(&mut self, machine: MachineId, cutscene: CutsceneId) {
        self.play.vote_to_skip(machine, cutscene);
    }

    /// The actors that have been ordered in, and wait for their turn or for room.
    pub fn actors_to_come(&self) -> usize {
        self.play.squads.yet_to_appear()
    }

    /// Some once a switch of zone or a return to the checkpoint is due. Then call [`Self::change`].
    pub fn next_zone(&self) -> Option<ZoneId> {
        match self.visit.phase {
            Phase::Crossing(_, zone) => Some(zone),
            Phase::Setback(0) => Some(self.visit.zone),
            _ => None,
        }
    }

    /// Takes the unbroken level of [`Self::next_zone`], and returns the world to play on in. The
    /// players have to be added to it before the next step, and keep their standings.
    pub fn change(&mut self, last: &World, level: Level) -> World {
        let mut world = self.next_world(last, level);
        world.take_over_from(last);
        world
    }

    fn next_world(&mut self, last: &World, level: Level) -> World {
        let (phase, latest) = (self.visit.phase, self.checkpoints.latest());
        if let Some(checkpoint) = latest.filter(|_| !matches!(phase, Phase::Crossing(..))) {
            let Checkpoint { world, mut play, mut arrival, is_start } = checkpoint.clone();
            // Or a checkpoint that was taken with a last sliver of health would be lost again and again.
            arrival.kits.values_mut().for_each(Kit::heal);
            let span = Span { start: world.tick(), ticks: FADE_TICKS };
            play.show.fade =
                play.show.fade.filter(|it| it.to_black).or(Some(Fade { to_black: false, span }));
            play.last_cutscene = self.play.last_cutscene;
            self.play = play;
            self.visit = Visit::new(&world, arrival, is_start);
            self.news.push(News::Reverted);
            return world;
        }
        let mut world = World::new(level, self.rules, self.rng.u64(..));
        if let Phase::Crossing(crosser, _) = phase {
            let (arrival, crossed) =
                cross((last, &mut world), &crosser, &self.visit.spawner.arrival);
            let (worlds, place) = ((last, &mut world), (arrival.at, arrival.yaw));
            let squads = self.play.squads.go_along(worlds, place, crossed, &mut self.rng);
            self.play = self.play.carried(squads, self.play.objects.go_along(crossed));
            self.begin_zone(&world, arrival);
        }
        world
    }

    fn begin_zone(&mut self, world: &World, arrival: Arrival) {
        self.visit = Visit::new(world, arrival.clone(), true);
        let (world, play) = (world.clone(), self.play.clone());
        self.checkpoints.keep(Checkpoint { world, play, arrival, is_start: true });
    }

    /// Call it once a tick, before [`World::step`], with everyone who has entered and the world's
    /// events since the last call. With nobody in the party the level waits.
    pub fn step(
        &mut self,
        world: &mut World,
        navigation: &Navigation,
        party: &[Member],
        events: &[Event],
    ) {
        if matches!(self.visit.phase, Phase::Unseen) {
            self.begin_zone(world, start_of(world.level(), None));
        }
        self.visit.hits.note(events, world.tick());
        self.visit.occasions.extend(occasions_in(events, world.level()));
        if party.is_empty() || self.next_zone().is_some() {
            return;
        }
        let Campaign { script, rng, play, visit, checkpoints, news, .. } = self;
        let (living, mut occasions) =
            (Living::all(world, party), std::mem::take(&mut visit.occasions));
        let mut stage = Stage {
            world,
            navigation,
            party,
            living,
            rng,
            news,
            occasions: &mut occasions,
            crowd: None,
        };
        let errors = visit.step(&mut stage, script, play, checkpoints);
        visit.occasions = occasions;
        self.report(errors);
    }

    fn report(&mut self, errors: impl IntoIterator<Item = ScriptError>) {
        let fresh = errors.into_iter().filter(|it| self.faulty.insert(it.line));
        self.news.extend(fresh.map(News::ScriptFailed));
    }
}
