//! What is wrong with a map, and where.

use std::fmt;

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
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let mut shown: Vec<char> = message.chars().collect();
        if shown.len() > MAX_MESSAGE_CHARS {
            shown.splice(MAX_MESSAGE_CHARS / 2..shown.len() - MAX_MESSAGE_CHARS / 2, ['…']);
        }
        let escape = |it: char| match it {
            '"' | '\'' | '\\' => it.to_string(),
            _ => it.escape_debug().to_string(),
        };
        MapError {
            pack: None,
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            message: shown.into_iter().map(escape).collect(),
        }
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

/// More choices than this are not listed.
const MAX_LISTED: usize = 20;

/// No slip of the keys is longer, and comparing two names takes the product of their lengths.
const MAX_COMPARED_BYTES: usize = 100;

/// Says that `name` is none of `known`, and what it might have been.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    let lower = name.trim().to_lowercase();
    let length = lower.chars().count();
    let nearest = known
        .iter()
        .filter(|it| it.len().max(name.len()) <= MAX_COMPARED_BYTES)
        .map(|it| (strsim::osa_distance(&lower, &it.to_lowercase()), it))
        .filter(|&(distance, _)| distance <= length.div_ceil(3) && distance < length)
        .min();
    let help = match (nearest, known.len()) {
        (Some((_, nearest)), _) => format!("; did you mean `{nearest}`?"),
        (None, 0) => format!("; the map has no {what}s"),
        (None, 1..=MAX_LISTED) => format!("; the choices are `{}`", known.join("`, `")),
        (None, _) => String::new(),
    };
    format!("unknown {what} `{name}`{help}")
}
