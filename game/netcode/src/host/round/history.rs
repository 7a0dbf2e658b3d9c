//! The last few seconds of the world: what hit reports are checked against, and what the states
//! sent to each machine are differences from.

use std::collections::VecDeque;

use redoubt_protocol::{TICKS_PER_SECOND, Tick, UnitId};
use redoubt_world::Scene;

use crate::picture::Picture;

/// A report that the stream has had to send several times still finds its tick.
const LENGTH: usize = 4 * TICKS_PER_SECOND as usize;

pub(super) struct Frame {
    pub(super) tick: Tick,
    /// Its units and vehicles: all that can be hit.
    pub(super) scene: Scene,
    /// By slot, each with the tick at which it last changed.
    pictures: Vec<Option<(Picture, Tick)>>,
}

impl Frame {
    pub(super) fn picture(&self, unit: UnitId) -> Option<&(Picture, Tick)> {
        self.pictures.get(usize::from(unit.slot))?.as_ref().filter(|it| it.0.unit == unit)
    }
}

/// One frame for each tick, oldest first.
#[derive(Default)]
pub(super) struct History(VecDeque<Frame>);

impl History {
    pub(super) fn record(&mut self, tick: Tick, scene: &Scene) {
        let mut pictures =
            vec![None; scene.units.last().map_or(0, |it| usize::from(it.id.slot) + 1)];
        for picture in scene.units.iter().map(Picture::of) {
            let same =
                self.0.back().and_then(|it| it.picture(picture.unit)).filter(|it| it.0 == picture);
            pictures[usize::from(picture.unit.slot)] =
                Some((picture, same.map_or(tick, |it| it.1)));
        }
        let objects = scene.vehicles().map(|it| *it.0).collect();
        if self.0.len() == LENGTH {
            self.0.pop_front();
        }
        self.0.push_back(Frame {
            tick,
            scene: Scene { units: scene.units.clone(), objects },
            pictures,
        });
    }

    pub(super) fn at(&self, tick: Tick) -> Option<&Frame> {
        self.0.get(tick.0.checked_sub(self.0.front()?.tick.0)? as usize)
    }

    /// Those that it still has from `first` on, oldest first.
    pub(super) fn from(&self, first: Tick) -> impl Iterator<Item = &Frame> {
        self.0.iter().skip(self.0.front().map_or(0, |it| first.since(it.tick) as usize))
    }
}
