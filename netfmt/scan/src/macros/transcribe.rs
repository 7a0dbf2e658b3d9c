//! Writes a rule's output, with what its pattern captured.

use super::matcher::{Capture, Captures};
use super::pattern::{Part, variables};
use crate::error::{Error, Result};
use crate::limits::CALL_BYTES;
use crate::text::{Builder, Kind, Token, trees};

/// `krate` is what `$crate` becomes.
pub(super) fn write(
    output: &[Part<'_, '_>],
    captures: &Captures<'_, '_>,
    krate: &str,
    out: &mut Builder,
) -> Result<()> {
    Writer { captures, krate, out, rounds: Vec::new() }.parts(output)
}

struct Writer<'w, 't, 'a> {
    captures: &'w Captures<'t, 'a>,
    krate: &'w str,
    out: &'w mut Builder,
    /// The round of each repetition under way, from the outside in.
    rounds: Vec<usize>,
}

impl<'w, 't, 'a> Writer<'w, 't, 'a> {
    fn capture(&self, name: &str) -> Option<&'w Capture<'t, 'a>> {
        self.rounds.iter().try_fold(self.captures.get(name)?, |capture, round| match capture {
            Capture::Many(each) => each.get(*round),
            one => Some(one),
        })
    }

    fn parts(&mut self, parts: &[Part<'_, '_>]) -> Result<()> {
        for part in parts {
            if self.out.len() > CALL_BYTES {
                return Err(Error::new(format!(
                    "this macro call expands to more than the limit of {} MiB",
                    CALL_BYTES >> 20
                )));
            }
            match part {
                Part::Token(token) => self.out.copy(&[**token]),
                Part::Variable { name, .. } if name.is("crate") => {
                    self.out.write_for(self.krate, name)
                }
                Part::Variable { dollar, name, .. } => match self.capture(name.text()) {
                    Some(Capture::One { tokens, fragment }) => self.fragment(tokens, fragment),
                    Some(Capture::Many(_)) => {
                        return Err(name.error("this macro variable is still repeating here"));
                    }
                    // It belongs to a macro that this one defines.
                    None => self.out.copy(&[**dollar, **name]),
                },
                Part::Repeat(repeat) => {
                    let mut count = None;
                    variables(&repeat.parts, &mut |name| {
                        if let Some(Capture::Many(each)) = self.capture(name) {
                            count = Some(each.len().min(count.unwrap_or(usize::MAX)));
                        }
                    });
                    for round in 0..count.ok_or_else(|| {
                        repeat.operator.error("nothing repeats in this part of the macro")
                    })? {
                        if round > 0 {
                            self.out.copy(repeat.separator);
                        }
                        self.rounds.push(round);
                        self.parts(&repeat.parts)?;
                        self.rounds.pop();
                    }
                }
            }
        }
        Ok(())
    }

    /// An expression keeps its precedence: `$e * 2` with `1 + 1` is four.
    fn fragment(&mut self, tokens: &[Token<'_>], fragment: &str) {
        let is_operator = |tree: &[Token<'_>]| {
            (tree[0].kind == Kind::Punct && !matches!(tree[0].text(), "::" | "!" | "."))
                || tree[0].is("as")
        };
        let needs_brackets = fragment.starts_with("expr") && trees(tokens).skip(1).any(is_operator);
        if needs_brackets {
            self.out.write_for("(", &tokens[0]);
        }
        self.out.copy(tokens);
        if needs_brackets {
            self.out.write(")");
        }
    }
}
