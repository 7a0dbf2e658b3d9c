//! The functions that answer at once: counters, and how the game stands.

use std::collections::{BTreeMap, BTreeSet};

use redoubt_protocol::Difficulty;
use redoubt_world::Level;
use rhai::Dynamic;

use super::call::{Call, Function, TRIGGERS};

const MOST_COUNTERS: usize = 1024;

#[derive(Clone, Default)]
pub(crate) struct Facts {
    /// How many are left of each squad that has been brought.
    pub(crate) left: BTreeMap<String, usize>,
    /// The triggers that a player is in.
    pub(crate) occupied: BTreeSet<String>,
    pub(crate) level: Option<Level>,
    pub(crate) players: usize,
    pub(crate) difficulty: Difficulty,
    pub(crate) rng: Option<fastrand::Rng>,
    /// In a rehearsal, the answer to everything.
    pub(crate) pretence: Option<i32>,
}

pub(super) const ALL: &[Function] = &[
    ("set(name, number)", |call| {
        *counter(call)? = call.whole(1)?;
        Ok(Dynamic::UNIT)
    }),
    ("add(name, number)", |call| {
        let (more, counter) = (call.whole(1)?, counter(call)?);
        *counter = counter.saturating_add(more);
        let sum = *counter;
        count(call, |_| sum)
    }),
    ("get(name)", |call| {
        let value = call.desk.run.counters.get(&call.name(0)?).copied();
        count(call, |_| value.unwrap_or(0))
    }),
    ("once(name)", |call| {
        let is_first = std::mem::replace(counter(call)?, 1) == 0;
        whether(call, |_| is_first)
    }),
    ("count_alive(squads)", |call| {
        let squads = call.squads(0)?;
        count(call, |facts| squads.iter().filter_map(|it| facts.left.get(it)).sum::<usize>() as i32)
    }),
    ("is_dead(squads)", |call| {
        let squads = call.squads(0)?;
        whether(call, |facts| squads.iter().all(|it| facts.left.get(it) == Some(&0)))
    }),
    ("is_inside(trigger)", |call| {
        let name = call.find(0, "trigger", TRIGGERS)?.name;
        whether(call, |facts| facts.occupied.contains(&name))
    }),
    ("is_open(device)", |call| {
        let ids = call.devices(0)?;
        let is_open = |level: &Level, id| level.device(id).is_some_and(|it| it.1.state.open);
        whether(call, |facts| facts.level.iter().any(|it| ids.iter().all(|&id| is_open(it, id))))
    }),
    ("is_broken(breakable)", |call| {
        let ids = call.breakables(0)?;
        whether(call, |facts| facts.level.iter().any(|it| ids.iter().all(|&id| it.is_broken(id))))
    }),
    ("players()", |call| count(call, |facts| facts.players as i32)),
    ("difficulty()", |call| {
        count(call, |facts| match facts.difficulty {
            Difficulty::Easy => 0,
            Difficulty::Normal => 1,
            Difficulty::Hard => 2,
            Difficulty::Merciless => 3,
        })
    }),
    ("random(count)", |call| {
        let bound = call.number(0, 1.0..=1e6)? as i32;
        count(call, |facts| facts.rng.as_mut().map_or(0, |it| it.i32(0..bound)))
    }),
];

/// The one that the first argument names.
fn counter<'a>(call: &'a mut Call) -> Result<&'a mut i32, String> {
    call.must_be_in_a_handler()?;
    let (name, counters) = (call.name(0)?, &mut call.desk.run.counters);
    if counters.len() >= MOST_COUNTERS && !counters.contains_key(&name) {
        return Err(format!("a script has at most {MOST_COUNTERS} counters"));
    }
    Ok(counters.entry(name).or_default())
}

fn ask(call: &mut Call, answer: impl FnOnce(&mut Facts) -> i32) -> Result<i32, String> {
    call.must_be_in_a_handler()?;
    let run = &mut call.desk.run;
    run.has_asked = true;
    Ok(run.facts.pretence.unwrap_or_else(|| answer(&mut run.facts)))
}

fn count(call: &mut Call, answer: impl FnOnce(&mut Facts) -> i32) -> Result<Dynamic, String> {
    ask(call, answer).map(Dynamic::from_int)
}

fn whether(call: &mut Call, answer: impl FnOnce(&mut Facts) -> bool) -> Result<Dynamic, String> {
    ask(call, |facts| answer(facts).into()).map(|it| Dynamic::from_bool(it != 0))
}
