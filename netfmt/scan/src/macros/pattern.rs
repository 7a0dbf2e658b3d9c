//! The rules of a `macro_rules!`, as patterns and outputs.

use crate::error::Result;
use crate::text::{Kind, Token, trees};

pub(super) struct Rule<'t, 'a> {
    pub(super) pattern: Vec<Part<'t, 'a>>,
    pub(super) output: Vec<Part<'t, 'a>>,
}

pub(super) enum Part<'t, 'a> {
    /// Brackets are tokens like any other: input is balanced, and so is each fragment.
    Token(&'t Token<'a>),
    /// `$name`, with its kind of fragment if it is in a pattern.
    Variable {
        dollar: &'t Token<'a>,
        name: &'t Token<'a>,
        fragment: &'a str,
    },
    Repeat(Repeat<'t, 'a>),
}

pub(super) struct Repeat<'t, 'a> {
    pub(super) parts: Vec<Part<'t, 'a>>,
    pub(super) separator: &'t [Token<'a>],
    /// `*`, `+` or `?`.
    pub(super) operator: &'t Token<'a>,
}

impl<'t, 'a> Rule<'t, 'a> {
    pub(super) fn parse_all(body: &'t [Token<'a>]) -> Result<Vec<Self>> {
        let trees: Vec<_> = trees(body).filter(|tree| !tree[0].is(";")).collect();
        let rule = |chunk: &[&'t [Token<'a>]]| match chunk {
            [[_, pattern @ .., _], [arrow], [_, output @ .., _]] if arrow.is("=>") => {
                Ok(Self { pattern: parts(pattern, true)?, output: parts(output, false)? })
            }
            _ => Err(chunk[0][0].error("cannot parse this macro: expected `(..) => {..}`")),
        };
        trees.chunks(3).map(rule).collect()
    }
}

fn parts<'t, 'a>(mut rest: &'t [Token<'a>], is_pattern: bool) -> Result<Vec<Part<'t, 'a>>> {
    let mut found = Vec::new();
    while let [first, after @ ..] = rest {
        let (part, after) = match after {
            _ if !first.is("$") => (Part::Token(first), after),
            [name, colon, kind, after @ ..]
                if is_pattern && name.kind == Kind::Ident && colon.is(":") =>
            {
                (Part::Variable { dollar: first, name, fragment: kind.text() }, after)
            }
            [name, after @ ..] if name.kind == Kind::Ident => {
                (Part::Variable { dollar: first, name, fragment: "tt" }, after)
            }
            [open, ..] if open.is("(") => {
                let (group, after) = after.split_at(open.length);
                let is_operator = |token: &Token<'_>| matches!(token.text(), "*" | "+" | "?");
                let at = match after {
                    // In `$(..)+*` the plus is the separator.
                    [plus, star, ..] if plus.is("+") && matches!(star.text(), "*" | "+") => Some(1),
                    _ => after
                        .iter()
                        .take(4)
                        .take_while(|token| !matches!(token.kind, Kind::Open | Kind::Close))
                        .position(is_operator),
                };
                let at = at.ok_or_else(|| {
                    open.error("cannot parse this macro: expected `*`, `+` or `?` after `$(..)`")
                })?;
                let parts = parts(&group[1..group.len() - 1], is_pattern)?;
                (
                    Part::Repeat(Repeat { parts, separator: &after[..at], operator: &after[at] }),
                    &after[at + 1..],
                )
            }
            _ => (Part::Token(first), after),
        };
        found.push(part);
        rest = after;
    }
    Ok(found)
}

/// Calls `visit` on the name of each variable in `parts`, at any depth.
pub(super) fn variables<'a>(parts: &[Part<'_, 'a>], visit: &mut impl FnMut(&'a str)) {
    for part in parts {
        match part {
            Part::Token(_) => {}
            Part::Variable { name, .. } => visit(name.text()),
            Part::Repeat(repeat) => variables(&repeat.parts, visit),
        }
    }
}
