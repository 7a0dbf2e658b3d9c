//! Runs each handler with made-up answers and no effect, to find its errors before anyone plays.

use redoubt_map::{Map, unknown};
use rhai::EvalAltResult;

use super::call::{BREAKABLES, MARKS, Names, SQUADS, SWITCHES, TRIGGERS};
use super::error::missing_function;
use super::{Coinage, Facts, Handler, Run, Script, ScriptError};
use crate::action::Occasion;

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
        for (handler, run, error) in self.rehearsals() {
            let Some(error) = error else { continue };
            let is_certain = match &run.unknown {
                // If it is written twice, a branch that was not rehearsed may make it up.
                Some((name, true)) => written(name) == 1,
                Some((name, false)) if written(name) > 0 => true,
                _ => !run.has_asked || missing_function(&error).is_some(),
            };
            if is_certain {
                return Err(ScriptError::of(&error, &map, handler.line));
            }
        }
        let desk = self.desk.open();
        for Handler { occasion, line, .. } in &self.handlers {
            let (what, coinage, name) = match occasion {
                Occasion::Taken(name) | Occasion::Destroyed(name) => {
                    ("object", Coinage::Object, name)
                }
                Occasion::Timer(name) => ("timer", Coinage::Timer, name),
                Occasion::CutsceneEnd(name) => ("cutscene", Coinage::Cutscene, name),
                _ => continue,
            };
            let coined = desk.coined.iter().filter(|it| it.0 == coinage).map(|it| &*it.1);
            let squads = map.zones.iter().filter(|_| coinage == Coinage::Object).flat_map(SQUADS);
            let known: Vec<&str> = coined.chain(squads.flatten()).collect();
            // One that ends in a digit may be put together from a counter.
            let is_plain = !name.ends_with(|it: char| it.is_ascii_digit());
            if is_plain && !known.contains(&&**name) && written(name) == 1 {
                return Err(ScriptError::new(*line, &unknown(what, name, known.into_iter())));
            }
        }
        Ok(())
    }
}
