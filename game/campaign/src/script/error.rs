//! What is wrong with a script, and on which line of the map's file.

use std::fmt;

use redoubt_files::{printable, unknown};
use redoubt_map::Map;
use rhai::{EvalAltResult, ParseErrorType, Position};

use super::sandbox::{CUTSCENE, MOST_OPERATIONS, functions, signature};

#[derive(Clone, Debug, PartialEq)]
pub struct ScriptError {
    /// Of the map's file.
    pub line: usize,
    pub message: String,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ScriptError {}

pub(super) fn line_in(map: &Map, position: Position) -> Option<usize> {
    Some(map.mission.as_ref()?.first_line + position.line()? - 1)
}

impl ScriptError {
    /// It is put on `line` if Rhai gives it no place.
    pub(super) fn of(mut error: &EvalAltResult, map: &Map, mut line: usize) -> ScriptError {
        loop {
            line = line_in(map, error.position()).unwrap_or(line);
            match error {
                EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => error = inner,
                _ => return ScriptError::new(line, &describe(error)),
            }
        }
    }

    /// A script chooses some of the words, and they end up on the host's terminal.
    pub(crate) fn new(line: usize, message: &str) -> ScriptError {
        ScriptError { line, message: printable(message) }
    }
}

/// The name in a call of a function that does not exist, unless it is an operator.
pub(super) fn missing_function(error: &EvalAltResult) -> Option<&str> {
    let EvalAltResult::ErrorFunctionNotFound(call, _) = error.unwrap_inner() else { return None };
    call.split([' ', '(']).next().filter(|it| it.starts_with(char::is_alphabetic))
}

fn describe(error: &EvalAltResult) -> String {
    if let Some(name) = missing_function(error) {
        let usages = || functions().map(|it| it.0).chain([CUTSCENE]);
        let ways: Vec<&str> = usages().filter(|it| signature(it).0 == name).collect();
        return match ways.is_empty() {
            true => unknown("function", name, usages().map(|it| signature(it).0)),
            false => format!("`{name}` is written `{}`", ways.join("` or `")),
        };
    }
    match error {
        EvalAltResult::ErrorRuntime(value, _) if !value.is_unit() => value.to_string(),
        EvalAltResult::ErrorTerminated(..) => {
            format!("stopped after {MOST_OPERATIONS} operations; does a loop never end?")
        }
        EvalAltResult::ErrorStackOverflow(_) => "functions call each other too deeply".to_owned(),
        EvalAltResult::ErrorParsing(ParseErrorType::VariableUndefined(name), _)
        | EvalAltResult::ErrorVariableNotFound(name, _) => format!(
            "unknown variable `{name}`; names go in quotes, and a handler sees no variable from \
             outside it"
        ),
        EvalAltResult::ErrorParsing(kind, _) => kind.to_string(),
        _ => {
            let (text, place) = (error.to_string(), format!(" ({})", error.position()));
            text.strip_suffix(&place).unwrap_or(&text).to_owned()
        }
    }
}
