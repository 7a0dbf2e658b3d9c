//! A level's script: compiled once, and run a handler at a time to lay out steps.

mod call;
mod error;
mod events;
mod questions;
mod rehearsal;
mod sandbox;
mod steps;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use redoubt_map::Map;
use rhai::{AST, Dynamic, Engine, EvalAltResult, FnPtr};

pub use self::error::ScriptError;
pub(crate) use self::questions::Facts;
use self::sandbox::{MOST_OPERATIONS, MOST_SCRIPT_BYTES};
use crate::action::{Occasion, Step};

pub(crate) type Counters = BTreeMap<String, i32>;

/// Compiles a level's script, and rehearses each handler to find what else is wrong with it.
pub fn check(map: &Arc<Map>) -> Result<(), ScriptError> {
    let (script, fault) = Script::load(map.clone());
    fault.map_or_else(|| script.rehearse(), Err)
}

pub(crate) struct Script {
    engine: Engine,
    ast: AST,
    handlers: Vec<Handler>,
    desk: SharedDesk,
}

struct Handler {
    occasion: Occasion,
    function: FnPtr,
    line: usize,
}

/// Whether a name that the script makes up is an object's, a timer's or a cutscene's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Coinage {
    Object,
    Timer,
    Cutscene,
}

/// All that the script's functions read and write.
struct Desk {
    map: Arc<Map>,
    /// The names that the script has been seen to make up.
    coined: BTreeSet<(Coinage, String)>,
    /// Only while the top level runs.
    handlers: Option<Vec<Handler>>,
    run: Run,
}

/// One run of a handler.
#[derive(Default)]
struct Run {
    /// Where names are looked up. With none, it is in every zone.
    zone: Option<usize>,
    facts: Facts,
    counters: Counters,
    steps: Vec<Step>,
    operations: u32,
    is_in_cutscene: bool,
    /// What it did since may hang on the answer.
    has_asked: bool,
    /// A function was called where it never may be, whatever the answers.
    is_misplaced: bool,
    /// The last name that could not be found, and whether the script might have made it up.
    unknown: Option<(String, bool)>,
}

#[derive(Clone)]
struct SharedDesk(Arc<Mutex<Desk>>);

impl SharedDesk {
    fn open(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a handler did, up to its end or its error.
pub(crate) struct Ran {
    pub(crate) steps: Vec<Step>,
    pub(crate) error: Option<ScriptError>,
    /// As a share of what one tick may spend.
    pub(crate) effort: f32,
}

impl Script {
    /// With an error, it has the handlers that came before it.
    pub(crate) fn load(map: Arc<Map>) -> (Script, Option<ScriptError>) {
        let (coined, handlers) = (BTreeSet::new(), Some(Vec::new()));
        let desk = Desk { map: map.clone(), coined, handlers, run: Run::default() };
        let desk = SharedDesk(Arc::new(Mutex::new(desk)));
        let engine = sandbox::engine(&desk);
        let mut script = Script { engine, ast: AST::empty(), handlers: Vec::new(), desk };
        let fault = map.mission.as_ref().and_then(|it| {
            let error = script.start(&it.script).err()?;
            Some(ScriptError::of(&error, &map, it.first_line))
        });
        script.handlers = script.desk.open().handlers.take().unwrap_or_default();
        script.learn_names();
        (script, fault)
    }

    fn start(&mut self, source: &str) -> Result<(), Box<EvalAltResult>> {
        if source.len() > MOST_SCRIPT_BYTES {
            return Err(format!("a script has at most {MOST_SCRIPT_BYTES} bytes").into());
        }
        self.ast = self.engine.compile(source)?;
        self.engine.run_ast(&self.ast)
    }

    /// Of each handler in turn.
    pub(crate) fn occasions(&self) -> impl Iterator<Item = &Occasion> {
        self.handlers.iter().map(|it| &it.occasion)
    }

    pub(crate) fn line_of(&self, handler: usize) -> usize {
        self.handlers[handler].line
    }

    pub(crate) fn run(
        &self,
        handler: usize,
        zone: usize,
        facts: Facts,
        counters: &mut Counters,
    ) -> Ran {
        let run =
            Run { zone: Some(zone), facts, counters: std::mem::take(counters), ..Run::default() };
        let handler = &self.handlers[handler];
        let (run, error) = self.call(handler, run);
        *counters = run.counters;
        let error = error.map(|it| ScriptError::of(&it, &self.desk.open().map, handler.line));
        Ran { steps: run.steps, error, effort: run.operations as f32 / MOST_OPERATIONS as f32 }
    }

    fn call(&self, handler: &Handler, run: Run) -> (Run, Option<Box<EvalAltResult>>) {
        self.desk.open().run = run;
        let error = handler.function.call::<Dynamic>(&self.engine, &self.ast, ()).err();
        (std::mem::take(&mut self.desk.open().run), error)
    }
}
