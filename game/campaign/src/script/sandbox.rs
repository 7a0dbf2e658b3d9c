//! The language as a downloaded map gets it: our functions, arithmetic, loops, and limits on all.

use std::any::TypeId;

use rhai::packages::{ArithmeticPackage, BasicIteratorPackage, BasicStringPackage, Package};
use rhai::{
    Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, NativeCallContext, OptimizationLevel,
};

use super::call::{Call, Function};
use super::error::line_in;
use super::{SharedDesk, events, questions, steps};
use crate::action::{Action, Step};

pub(super) const MOST_SCRIPT_BYTES: usize = 1 << 20;
/// In one run of a handler. They take a few milliseconds.
pub(super) const MOST_OPERATIONS: u32 = 50_000;
/// What a call of one of our functions counts as, and each item of a list that it is given.
pub(super) const CALL_OPERATIONS: u32 = 10;
const MOST_STRING_BYTES: usize = 4096;
const MOST_ITEMS: usize = 256;
const MOST_VARIABLES: usize = 256;
const MOST_CALL_DEPTH: usize = 12;
const MOST_NESTING: usize = 64;

pub(super) const CUTSCENE: &str = "cutscene(name, steps)";

pub(super) fn functions() -> impl Iterator<Item = &'static Function> {
    [events::ALL, steps::ALL, questions::ALL].into_iter().flatten()
}

/// The name and the number of arguments in a usage such as `wait(seconds)`.
pub(super) fn signature(usage: &str) -> (&str, usize) {
    let (name, rest) = usage.split_once('(').unwrap_or((usage, ")"));
    (name, if rest == ")" { 0 } else { rest.split(',').count() })
}

pub(super) fn engine(desk: &SharedDesk) -> Engine {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    engine
        .set_optimization_level(OptimizationLevel::None)
        .set_strict_variables(true)
        .set_max_string_size(MOST_STRING_BYTES)
        .set_max_array_size(MOST_ITEMS)
        .set_max_map_size(MOST_ITEMS)
        .set_max_variables(MOST_VARIABLES)
        .set_max_call_levels(MOST_CALL_DEPTH)
        .set_max_expr_depths(MOST_NESTING, MOST_NESTING);
    // What is curried into a function counts towards no limit of size. And an error ends its run,
    // since it is slow to make: it looks among all names for the one that was meant.
    for word in ["eval", "print", "debug", "curry", "Fn", "try"] {
        engine.disable_symbol(word);
    }
    // Rhai's own count starts afresh in each cutscene.
    let counted = desk.clone();
    engine.on_progress(move |_| {
        let run = &mut counted.open().run;
        run.operations += 1;
        (run.operations > MOST_OPERATIONS).then_some(Dynamic::UNIT)
    });

    // Rhai's own way to add a number to a text comes with a great many other functions.
    let (text, any) = (TypeId::of::<ImmutableString>(), TypeId::of::<Dynamic>());
    for types in [[text, any], [any, text]] {
        engine
            .register_raw_fn("+", types, |_, it| Ok(Dynamic::from(format!("{}{}", it[0], it[1]))));
    }

    // They all take values of any type, and so share one copy of Rhai's generic code.
    let any = [any; 3];
    for &(usage, function) in functions() {
        let ((name, count), desk) = (signature(usage), desk.clone());
        engine.register_raw_fn(name, &any[..count], move |context, arguments| {
            Ok(with_call(&desk, usage, &context, arguments, function)?)
        });
    }
    let ((name, count), desk) = (signature(CUTSCENE), desk.clone());
    engine.register_raw_fn(name, &any[..count], move |context, arguments| {
        cutscene(&desk, &context, arguments)
    });
    engine
}

fn with_call<T>(
    desk: &SharedDesk,
    usage: &'static str,
    context: &NativeCallContext,
    arguments: &[&mut Dynamic],
    function: fn(&mut Call) -> Result<T, String>,
) -> Result<T, String> {
    let desk = &mut *desk.open();
    desk.run.operations += CALL_OPERATIONS;
    let line = line_in(&desk.map, context.call_position()).unwrap_or_default();
    let arguments = arguments.iter().map(|it| (**it).clone()).collect();
    function(&mut Call { desk, usage, line, arguments })
}

/// The one function that calls back into the script, which it must do with the desk shut.
fn cutscene(
    desk: &SharedDesk,
    context: &NativeCallContext,
    arguments: &[&mut Dynamic],
) -> Result<Dynamic, Box<EvalAltResult>> {
    let (name, body, line): (String, FnPtr, usize) =
        with_call(desk, CUTSCENE, context, arguments, steps::begin_cutscene)?;
    let result = body.call_within_context::<Dynamic>(context, ());
    // Even after an error, or the players would be held for ever.
    let run = &mut desk.open().run;
    run.steps.push(Step { line, action: Action::EndCutscene(name) });
    run.is_in_cutscene = false;
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usages() -> impl Iterator<Item = &'static str> {
        functions().map(|it| it.0).chain([CUTSCENE])
    }

    #[test]
    fn the_manual_has_every_function() {
        let manual = include_str!("../../../../docs/game/scripts.md");
        for usage in usages() {
            let written = usage.replace("handler", "…").replace("steps", "|| { … }");
            assert!(manual.contains(&format!("`{written}`")), "{written}");
        }
    }

    #[test]
    fn the_sample_calls_every_function() {
        let sample = include_str!("../../tests/samples/format-3.toml");
        let words: Vec<&str> =
            sample.split_inclusive(|it: char| !it.is_alphabetic() && it != '_').collect();
        for (name, _) in usages().map(signature) {
            assert!(words.contains(&&*format!("{name}(")), "{name}");
        }
    }
}
