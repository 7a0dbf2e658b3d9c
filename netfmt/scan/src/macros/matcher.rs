//! Matches a macro call against one rule's pattern.

use rustc_hash::FxHashMap;

use super::fragment;
use super::pattern::{Part, Repeat, variables};
use crate::error::{Error, Result};
use crate::limits::MATCH_STEPS;
use crate::text::Token;

pub(super) type Captures<'t, 'a> = FxHashMap<&'a str, Capture<'t, 'a>>;

pub(super) enum Capture<'t, 'a> {
    One { tokens: &'t [Token<'a>], fragment: &'a str },
    Many(Vec<Capture<'t, 'a>>),
}

/// What each variable of `pattern` stands for in `input`, if it matches.
pub(super) fn matches<'t, 'a>(
    pattern: &[Part<'t, 'a>],
    input: &'t [Token<'a>],
) -> Result<Option<Captures<'t, 'a>>> {
    let mut matcher = Matcher { input, steps: 0 };
    let mut captures = Captures::default();
    let end = matcher.sequence(pattern, 0, &mut captures, true, 0)?;
    Ok(end.map(|_| captures))
}

struct Matcher<'t, 'a> {
    input: &'t [Token<'a>],
    steps: usize,
}

impl<'t, 'a> Matcher<'t, 'a> {
    /// Matches `parts` from `at` on, and returns where they end.
    fn sequence(
        &mut self,
        parts: &[Part<'t, 'a>],
        mut at: usize,
        captures: &mut Captures<'t, 'a>,
        to_end: bool,
        depth: usize,
    ) -> Result<Option<usize>> {
        for (index, part) in parts.iter().enumerate() {
            self.steps += 1;
            if self.steps > MATCH_STEPS || depth > crate::limits::CHAIN {
                return Err(Error::new(format!(
                    "matching this macro call goes past the limit of {MATCH_STEPS} steps"
                )));
            }
            match part {
                Part::Token(token) if self.starts_with(at, std::slice::from_ref(token)) => at += 1,
                Part::Token(_) => return Ok(None),
                Part::Variable { name, fragment, .. } => {
                    let Some(length) = fragment::length(fragment, &self.input[at..]) else {
                        return Ok(None);
                    };
                    captures.insert(
                        name.text(),
                        Capture::One { tokens: &self.input[at..at + length], fragment },
                    );
                    at += length;
                    self.steps += length / 16;
                }
                Part::Repeat(repeat) => {
                    // As many rounds as match, then fewer until the rest of the pattern does too.
                    let mut rounds = self.rounds(repeat, at, depth)?;
                    while !rounds.is_empty() || !repeat.operator.is("+") {
                        let after = rounds.last().map_or(at, |(end, _)| *end);
                        if let Some(end) =
                            self.sequence(&parts[index + 1..], after, captures, to_end, depth + 1)?
                        {
                            variables(&repeat.parts, &mut |name| {
                                let each =
                                    rounds.iter_mut().filter_map(|(_, round)| round.remove(name));
                                captures.insert(name, Capture::Many(each.collect()));
                            });
                            return Ok(Some(end));
                        }
                        if rounds.pop().is_none() {
                            break;
                        }
                    }
                    return Ok(None);
                }
            }
        }
        Ok((!to_end || at == self.input.len()).then_some(at))
    }

    /// Each round that matches in turn, with where it ends.
    fn rounds(
        &mut self,
        repeat: &Repeat<'t, 'a>,
        mut at: usize,
        depth: usize,
    ) -> Result<Vec<(usize, Captures<'t, 'a>)>> {
        let mut rounds = Vec::new();
        while rounds.is_empty()
            || (!repeat.operator.is("?") && self.starts_with(at, repeat.separator))
        {
            let start = if rounds.is_empty() { at } else { at + repeat.separator.len() };
            let mut captures = Captures::default();
            match self.sequence(&repeat.parts, start, &mut captures, false, depth + 1)? {
                Some(end) if end > at => at = end,
                _ => break,
            }
            rounds.push((at, captures));
        }
        Ok(rounds)
    }

    fn starts_with(&self, at: usize, tokens: &[Token<'_>]) -> bool {
        let ahead = self.input.get(at..at + tokens.len());
        ahead.is_some_and(|ahead| ahead.iter().zip(tokens).all(|(a, b)| a.text() == b.text()))
    }
}
