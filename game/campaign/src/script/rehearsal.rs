//! Runs each handler with made-up answers and no effect, to find its errors before anyone plays.

use std::collections::BTreeSet;

use redoubt_files::unknown;
use redoubt_map::Map;
use rhai::EvalAltResult;

use super::call::{BREAKABLES, MARKS, Names, SQUADS, SWITCHES, TRIGGERS};
use super::error::missing_function;
use super::{Coinage, Facts, Handler, Run, Script, ScriptError};
use crate::action::{Action, Occasion, Step};
use crate::squads::is_ally;

/// Each handler is run with every question answered by each of these. Zero is no.
const PRETENCES: [i32; 4] = [0, 1, 2, 3];
/// A rehearsal goes no further, so that loading a map is always quick.
const MOST_OPERATIONS: u32 = 1_000_000;

/// The zone that a handler runs in, if only one can set it off.
fn zone_of(map: &Map, occasion: &Occasion) -> Option<usize> {
    let (name, names): (&str, Names) = match occasion {
        Occasion::Start(name) => (name, |zone| vec![Some(&zone.name)]),
        Occasion::Enter(name) => (name, TRIGGERS),
        Occasion::Arrive { mark, .. } => (mark, MARKS),
        Occasion::Use(name) => (name, SWITCHES),
        Occasion::Broken(name) => (name, BREAKABLES),
        // Enemies never leave their zone.
        Occasion::Thinned(squads, _) => {
            let stays = |name: &&String| {
                let mut plans =
                    map.zones.iter().flat_map(|it| &it.squads).filter(|it| it.name == **name);
                plans.all(|it| !it.members.iter().copied().any(is_ally))
            };
            (squads.iter().find(stays)?, SQUADS)
        }
        _ => return None,
    };
    let mut zones = (0..map.zones.len()).filter(|&it| names(&map.zones[it]).contains(&Some(name)));
    zones.next().filter(|_| zones.next().is_none())
}

impl Script {
    fn rehearsals(&self) -> impl Iterator<Item = (&Handler, Run, Option<Box<EvalAltResult>>)> {
        let (map, mut spent) = (self.desk.open().map.clone(), 0);
        let takes = self.handlers.iter().flat_map(|it| PRETENCES.map(|pretence| (it, pretence)));
        takes.map_while(move |(handler, pretence)| {
            let facts = Facts { pretence: Some(pretence), ..Facts::default() };
            let run = Run { zone: zone_of(&map, &handler.occasion), facts, ..Run::default() };
            let (run, error) = (spent < MOST_OPERATIONS).then(|| self.call(handler, run))?;
            spent += run.operations;
            Some((handler, run, error))
        })
    }

    /// So that one handler can name an object that another has yet to place.
    pub(super) fn learn_names(&self) {
        self.rehearsals().for_each(drop);
    }

    /// The first error that does not come of the made-up answers.
    pub(super) fn rehearse(&self) -> Result<(), ScriptError> {
        let map = self.desk.open().map.clone();
        let source = map.mission.as_ref().map_or("", |it| &it.script);
        let written = |name: &str| source.matches(&format!("\"{name}\"")).count();
        // One with a digit may be put together from a counter or an answer.
        let is_plain = |name: &str| !name.contains(|it: char| it.is_ascii_digit());
        let mut mentions = Vec::from_iter(self.handlers.iter().filter_map(awaited));
        for (handler, run, error) in self.rehearsals() {
            mentions.extend(run.steps.iter().filter_map(ended));
            let Some(error) = error else { continue };
            let fault = ScriptError::of(&error, &map, handler.line);
            let first_line = map.mission.as_ref().map_or(0, |it| it.first_line);
            let line =
                source.lines().nth(fault.line.saturating_sub(first_line)).unwrap_or_default();
            let is_certain = match &run.unknown {
                // If it is written twice, a branch that was not rehearsed may make it up.
                Some((name, true)) => written(name) == 1,
                Some((name, false)) if is_plain(name) && written(name) > 0 => true,
                Some((name, false)) if line.contains(&format!("\"{name}\"")) => true,
                _ => !run.has_asked || run.is_misplaced || missing_function(&error).is_some(),
            };
            if is_certain {
                return Err(fault);
            }
        }
        let desk = self.desk.open();
        mentions.retain(|it| {
            is_plain(&it.name) && !desk.coined.contains(&(it.coinage, it.name.clone()))
        });
        let squads = map.zones.iter().flat_map(|it| &it.squads).filter(|it| it.vehicle.is_some());
        let vehicles: Vec<&str> = squads.map(|it| &*it.name).collect();
        let mut seen = BTreeSet::new();
        for Mention { coinage, name, line } in
            mentions.iter().filter(|it| seen.insert((it.coinage, &it.name)))
        {
            let (what, others) = match coinage {
                Coinage::Object => ("object", &vehicles[..]),
                Coinage::Timer => ("timer", &[][..]),
                Coinage::Cutscene => ("cutscene", &[][..]),
            };
            // A squad's name is written wherever the squad is meant, too.
            let is_squad = map.zones.iter().flat_map(|it| &it.squads).any(|it| it.name == *name);
            let is_on_foot = is_squad && *coinage == Coinage::Object;
            if !others.contains(&&**name) && (written(name) == 1 || is_on_foot) {
                let coined = desk.coined.iter().filter(|it| it.0 == *coinage).map(|it| &*it.1);
                let message = match is_on_foot {
                    true => format!("squad `{name}` has no vehicle, and so names no object"),
                    false => unknown(what, name, coined.chain(others.iter().copied())),
                };
                return Err(ScriptError::new(*line, &message));
            }
        }
        Ok(())
    }
}

/// A use of a name that the script has to make up somewhere.
struct Mention {
    coinage: Coinage,
    name: String,
    line: usize,
}

fn awaited(handler: &Handler) -> Option<Mention> {
    let (coinage, name) = match &handler.occasion {
        Occasion::Taken(name) | Occasion::Destroyed(name) => (Coinage::Object, name),
        Occasion::Timer(name) => (Coinage::Timer, name),
        Occasion::CutsceneEnd(name) => (Coinage::Cutscene, name),
        _ => return None,
    };
    Some(Mention { coinage, name: name.clone(), line: handler.line })
}

fn ended(step: &Step) -> Option<Mention> {
    let (coinage, name) = match &step.action {
        Action::Remove(name) => (Coinage::Object, name),
        Action::Cancel(name) => (Coinage::Timer, name),
        _ => return None,
    };
    Some(Mention { coinage, name: name.clone(), line: step.line })
}
