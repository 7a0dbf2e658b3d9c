//! The states of each thing in the order of their ticks, whatever order they came in. So a late
//! datagram fills in the past, and never undoes a newer one.

use std::collections::{BTreeMap, VecDeque};

use redoubt_protocol::{Moment, TICKS_PER_SECOND, Tick};

use crate::client::clock::LONGEST_GUESS;

/// A removal is remembered for longer than a datagram is believed, so no late state undoes it.
const TOMBSTONE_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub(in crate::client) trait State {
    /// How long states are kept behind the newest.
    const KEPT_TICKS: u32;
    /// A thing that is not heard of for this long is forgotten, in case its removal never comes.
    const FORGOTTEN_TICKS: u32;
}

pub(in crate::client) struct Track<S, M> {
    states: VecDeque<(Tick, S)>,
    removed: Option<Tick>,
    /// What has been shown of it.
    pub(super) memory: M,
}

/// The states on either side of a moment.
pub(super) struct Around<'a, S> {
    /// The one before `last`.
    pub(super) earlier: Option<&'a (Tick, S)>,
    pub(super) last: &'a (Tick, S),
    pub(super) next: Option<&'a (Tick, S)>,
}

impl<S, M> Track<S, M> {
    pub(super) fn at(&self, tick: Tick) -> Option<&S> {
        // A baseline is nearly always among the last few.
        self.states.iter().rev().find(|it| it.0 <= tick).filter(|it| it.0 == tick).map(|it| &it.1)
    }

    pub(super) fn oldest(&self) -> Option<&(Tick, S)> {
        self.states.front()
    }

    pub(super) fn newest(&self) -> Option<&(Tick, S)> {
        self.states.back()
    }

    pub(super) fn states(&self) -> impl DoubleEndedIterator<Item = &(Tick, S)> {
        self.states.iter()
    }

    pub(super) fn is_removed_by(&self, moment: Moment) -> bool {
        self.removed.is_some_and(|tick| tick <= moment.tick)
    }

    /// None before its first state.
    pub(super) fn around(&self, moment: Moment) -> Option<Around<'_, S>> {
        let index = self.states.iter().rposition(|it| it.0 <= moment.tick)?;
        let earlier = index.checked_sub(1).map(|it| &self.states[it]);
        Some(Around { earlier, last: &self.states[index], next: self.states.get(index + 1) })
    }
}

pub(in crate::client) struct Tracks<I, S, M>(pub(super) BTreeMap<I, Track<S, M>>);

impl<I, S, M> Default for Tracks<I, S, M> {
    fn default() -> Self {
        Tracks(BTreeMap::new())
    }
}

impl<I: Ord, S: State, M: Default> Tracks<I, S, M> {
    fn track(&mut self, id: I) -> &mut Track<S, M> {
        self.0.entry(id).or_insert_with(|| Track {
            states: VecDeque::new(),
            removed: None,
            memory: M::default(),
        })
    }

    pub(super) fn insert(&mut self, id: I, tick: Tick, state: S) {
        let track = self.track(id);
        if track.removed.is_some_and(|removed| tick > removed) {
            // Its slot has come all the way round to the same life.
            *track = Track { states: VecDeque::new(), removed: None, memory: M::default() };
        }
        let states = &mut track.states;
        match states.iter().rposition(|it| it.0 <= tick) {
            Some(index) if states[index].0 == tick => states[index].1 = state,
            before => states.insert(before.map_or(0, |it| it + 1), (tick, state)),
        }
        let newest = states.back().map_or(tick, |it| it.0);
        while states.len() > 2 && newest.since(states[1].0) > S::KEPT_TICKS {
            states.pop_front();
        }
    }

    pub(super) fn remove(&mut self, id: I, tick: Tick) {
        let track = self.track(id);
        if track.newest().is_none_or(|it| it.0 < tick) {
            track.removed = Some(track.removed.map_or(tick, |it| it.min(tick)));
        }
    }

    /// Forgets what was removed a while ago, and what has not been heard of for long.
    pub(super) fn prune(&mut self, newest: Tick) {
        self.0.retain(|_, track| match track.removed {
            Some(removed) => newest.since(removed) <= TOMBSTONE_TICKS,
            None => track.newest().is_some_and(|it| newest.since(it.0) <= S::FORGOTTEN_TICKS),
        });
    }

    pub(super) fn forget_after(&mut self, tick: Tick) {
        for track in self.0.values_mut() {
            track.states.retain(|it| it.0 <= tick);
            track.removed.take_if(|it| *it > tick);
        }
    }
}

/// How far a moment is from one tick to a later one.
pub(super) fn share(moment: Moment, from: Tick, to: Tick) -> f32 {
    ((moment.ticks() - f64::from(from.0)) / f64::from(to.since(from).max(1))).max(0.0) as f32
}

/// How long after a tick a moment is, in ticks, up to the longest that movement is guessed at.
pub(super) fn guess(moment: Moment, from: Tick) -> f32 {
    ((moment.ticks() - f64::from(from.0)) as f32).min(LONGEST_GUESS)
}
