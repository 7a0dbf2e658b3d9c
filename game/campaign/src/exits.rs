//! Who is in a zone's exits or has gone past them, and whose being there switches the zone.

use std::collections::BTreeMap;

use glam::Vec3;
use redoubt_map::Exit;
use redoubt_protocol::{PlayerId, TICKS_PER_SECOND, UnitId};
use redoubt_world::{Level, Walker};

use crate::ground::{is_over_the_zone, is_within, widened};
use crate::stage::{Living, Stage};

/// An exit this near to where the team arrives does nothing at first.
const ARRIVAL_MARGIN: f32 = 2.0;
/// It works once those who could switch by it have been out of it for this long.
const REST_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A longer move in one tick is a teleport, and touches nothing on the way.
const LONGEST_STRIDE: f32 = 6.0;

/// Where each player was a tick ago, so that a fast one does not step over a thin box.
#[derive(Default)]
pub(crate) struct Tracks(BTreeMap<UnitId, Vec3>);

impl Tracks {
    fn before(&self, who: &Living) -> Vec3 {
        let before = self.0.get(&who.unit).filter(|it| it.distance(who.feet) < LONGEST_STRIDE);
        before.copied().unwrap_or(who.feet)
    }

    pub(crate) fn touches(&self, who: &Living, (min, max): (Vec3, Vec3)) -> bool {
        let stride = self.before(who) - who.feet;
        is_within((min - stride.max(Vec3::ZERO), max - stride.min(Vec3::ZERO)), who.feet)
    }

    pub(crate) fn note(&mut self, living: &[Living]) {
        self.0 = living.iter().map(|it| (it.unit, it.feet)).collect();
    }
}

#[derive(Default)]
pub(crate) struct Exits {
    /// For each exit, the ticks until it works.
    rests: Vec<u32>,
    /// Of those who are in an exit that works, or came out on its far side.
    passages: BTreeMap<UnitId, Passage>,
}

#[derive(Clone, Copy)]
struct Passage {
    exit: usize,
    /// Along the axis that they came in by. It is zero if they came from above or below.
    way: Vec3,
}

fn bounds(exit: &Exit) -> (Vec3, Vec3) {
    (exit.min, exit.max)
}

/// Whether a player may be put down at a place near `start`: not in an exit, nor on its far side.
pub(crate) fn clear_of_exits(level: &Level, start: Vec3) -> impl Fn(Vec3) -> bool + use<> {
    let exits = level.zone().exits.iter().map(bounds);
    let exits: Vec<(Vec3, Vec3)> = exits.filter(|&it| !is_within(it, start)).collect();
    move |feet| {
        let strides = (start.distance(feet) / Walker::RADIUS).ceil().max(1.0);
        let way = (1..strides as u32).map(|it| start.lerp(feet, it as f32 / strides));
        !exits.iter().any(|&exit| {
            is_within(widened(exit, 2.0 * Walker::RADIUS), feet)
                || way.clone().any(|it| is_within(exit, it))
        })
    }
}

impl Passage {
    fn is_beyond(&self, level: &Level, feet: Vec3) -> bool {
        let exit = &level.zone().exits[self.exit];
        (feet - feet.clamp(exit.min, exit.max)).dot(self.way) > 0.0
    }
}

impl Exits {
    /// `arrival` is where the team comes in, if it is from another zone.
    pub(crate) fn new(level: &Level, arrival: Option<Vec3>) -> Exits {
        let is_near =
            |it| arrival.is_some_and(|at| is_within(widened(bounds(it), ARRIVAL_MARGIN), at));
        let rests = level.zone().exits.iter().map(|it| if is_near(it) { REST_TICKS } else { 0 });
        Exits { rests: rests.collect(), passages: BTreeMap::new() }
    }

    pub(crate) fn is_in_one(&self, level: &Level, who: &Living) -> bool {
        level.zone().exits.iter().any(|it| is_within(bounds(it), who.feet))
    }

    /// Zones share ground, so one who walks on through an exit has left the zone too.
    pub(crate) fn is_outside(&self, level: &Level, who: &Living) -> bool {
        !is_over_the_zone(level, who.feet)
            || self.passages.get(&who.unit).is_some_and(|it| it.is_beyond(level, who.feet))
    }

    /// Returns who switches the zone and to which, and those who have to wait.
    pub(crate) fn watch(
        &mut self,
        stage: &Stage,
        tracks: &Tracks,
    ) -> (Option<(Living, usize)>, Vec<PlayerId>) {
        let (level, exits) = (stage.world.level(), &stage.world.level().zone().exits);
        let host_plays = stage.party.iter().any(|it| it.is_hosts && stage.is_in_play(it.player));
        let may_switch = |who: &Living| who.is_hosts || !host_plays;
        for (exit, rest) in exits.iter().zip(&mut self.rests).filter(|it| *it.1 > 0) {
            let is_in_it = |it| may_switch(it) && tracks.touches(it, bounds(exit));
            let is_held = stage.living.is_empty() || stage.living.iter().any(is_in_it);
            *rest = if is_held { REST_TICKS } else { *rest - 1 };
        }
        let before = std::mem::take(&mut self.passages);
        let (mut crossing, mut waiting) = (None, Vec::new());
        for who in &stage.living {
            let is_in =
                |&it: &usize| self.rests[it] == 0 && tracks.touches(who, bounds(&exits[it]));
            let kept = before.get(&who.unit).copied();
            let kept = kept.filter(|it| is_in(&it.exit) || it.is_beyond(level, who.feet));
            let passage = kept.or_else(|| {
                let (exit, from) = ((0..exits.len()).find(is_in)?, tracks.before(who));
                let way = (from.clamp(exits[exit].min, exits[exit].max) - from).with_y(0.0);
                let way = if way.x.abs() > way.z.abs() { way.with_z(0.0) } else { way.with_x(0.0) };
                Some(Passage { exit, way })
            });
            let Some(passage) = passage else { continue };
            self.passages.insert(who.unit, passage);
            match may_switch(who) {
                true => crossing = crossing.or(Some((*who, exits[passage.exit].zone))),
                false => waiting.push(who.player),
            }
        }
        (crossing, waiting)
    }
}
