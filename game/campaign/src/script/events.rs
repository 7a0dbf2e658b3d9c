//! The functions that tie a handler to an occasion.

use rhai::Dynamic;

use super::Handler;
use super::call::{BREAKABLES, Call, Function, MARKS, SWITCHES, TRIGGERS};
use crate::action::Occasion;

const MOST_HANDLERS: usize = 1024;

pub(super) const ALL: &[Function] = &[
    ("on_start(zone, handler)", |call| {
        let map = call.desk.map.clone();
        let zones: Vec<(&str, &str)> = map.zones.iter().map(|it| (&*it.name, &*it.name)).collect();
        on(Occasion::Start(call.choice(0, "zone", &zones)?.to_owned()), call)
    }),
    ("on_enter(trigger, handler)", |call| {
        on(Occasion::Enter(call.find(0, "trigger", TRIGGERS)?.name), call)
    }),
    ("on_dead(squads, handler)", |call| on(Occasion::Thinned(call.squads(0)?, 0), call)),
    ("on_thinned(squads, percent, handler)", |call| {
        on(Occasion::Thinned(call.squads(0)?, call.number(1, 0.0..=100.0)? as u8), call)
    }),
    ("on_arrive(squad, mark, handler)", |call| {
        let (squad, mark) = (call.squad(0)?, call.find(1, "mark", MARKS)?.name);
        on(Occasion::Arrive { squad, mark }, call)
    }),
    ("on_use(switch, handler)", |call| {
        on(Occasion::Use(call.find(0, "switch", SWITCHES)?.name), call)
    }),
    ("on_broken(breakable, handler)", |call| {
        on(Occasion::Broken(call.find(0, "breakable", BREAKABLES)?.name), call)
    }),
    ("on_taken(object, handler)", |call| on(Occasion::Taken(call.name(0)?), call)),
    ("on_destroyed(object, handler)", |call| on(Occasion::Destroyed(call.name(0)?), call)),
    ("on_timer(name, handler)", |call| on(Occasion::Timer(call.name(0)?), call)),
    ("on_cutscene_end(name, handler)", |call| on(Occasion::CutsceneEnd(call.name(0)?), call)),
];

fn on(occasion: Occasion, call: &mut Call) -> Result<Dynamic, String> {
    let (function, name) = (call.block(call.arguments.len() - 1)?, call.function());
    let Some(handlers) = &mut call.desk.handlers else {
        return Err(call.misplaced(format!("`{name}` belongs at the top level, not in a handler")));
    };
    if handlers.len() == MOST_HANDLERS {
        return Err(format!("a script has at most {MOST_HANDLERS} handlers"));
    }
    handlers.push(Handler { occasion, function, line: call.line });
    Ok(Dynamic::UNIT)
}

impl Call<'_> {
    pub(super) fn must_be_in_a_handler(&self) -> Result<(), String> {
        match self.desk.handlers {
            Some(_) => {
                Err(format!("`{}` belongs in a handler, such as `on_start`", self.function()))
            }
            None => Ok(()),
        }
    }
}
