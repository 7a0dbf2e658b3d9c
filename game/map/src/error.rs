//! What is wrong with a map, and where.

use std::fmt;

use redoubt_files::{line_and_column, printable};

/// Why a map was refused. Its text holds no control characters, whatever the map held.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}line {line}, column {column}: {message}", in_pack(pack.as_deref()))]
pub struct MapError {
    /// The pack that the line is in, unless it is in the map's own file.
    pub pack: Option<String>,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub message: String,
}

fn in_pack(pack: Option<&str>) -> String {
    pack.map(|name| format!("pack `{name}`, ")).unwrap_or_default()
}

/// A longer message can only be quoting a huge name, and its middle is left out.
const MAX_MESSAGE_CHARS: usize = 600;

impl MapError {
    pub(crate) fn at(text: &str, offset: usize, message: &str) -> MapError {
        let mut shown: Vec<char> = message.chars().collect();
        if shown.len() > MAX_MESSAGE_CHARS {
            shown.splice(MAX_MESSAGE_CHARS / 2..shown.len() - MAX_MESSAGE_CHARS / 2, ['…']);
        }
        let (line, column) = line_and_column(text, offset);
        MapError { pack: None, line, column, message: printable(&String::from_iter(shown)) }
    }

    pub(crate) fn within(self, pack: Option<&str>) -> MapError {
        MapError { pack: pack.map(str::to_owned), ..self }
    }
}

/// The way to a value from the top of a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    /// The map is 0, and its packs follow.
    pub file: usize,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

impl Path {
    pub(crate) fn top(file: usize) -> Path {
        Path { file, steps: Vec::new() }
    }

    pub(crate) fn key(&self, key: &str) -> Path {
        self.then(Step::Key(key.to_owned()))
    }

    pub(crate) fn index(&self, index: usize) -> Path {
        self.then(Step::Index(index))
    }

    fn then(&self, step: Step) -> Path {
        Path { file: self.file, steps: self.steps.iter().cloned().chain([step]).collect() }
    }

    pub(crate) fn fault(&self, message: impl fmt::Display) -> Fault {
        Fault {
            path: self.clone(),
            message: message.to_string(),
            other: None,
            placed_by: Vec::new(),
        }
    }
}

/// An error that has yet to be given its line.
#[derive(Debug)]
pub(crate) struct Fault {
    pub path: Path,
    pub message: String,
    /// What it clashes with.
    pub other: Option<Path>,
    /// The placements that led to the faulty copy of a piece, innermost first.
    pub placed_by: Vec<Path>,
}

impl Fault {
    pub(crate) fn naming(self, other: Path) -> Fault {
        Fault { other: Some(other), ..self }
    }
}
