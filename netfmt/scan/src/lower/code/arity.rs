//! How many arguments a call gives and a method takes, which tells methods of one name apart.

use std::ops::RangeInclusive;

use super::operators::generics_length;
use crate::names::Decl;
use crate::text::{Token, tokens_before, trees};

/// The least and the most that there can be, since not every comma is known to end one.
pub(super) type Arity = RangeInclusive<usize>;

const ANY: Arity = 0..=usize::MAX;

/// The arguments or parameters in `rest`, which follows a method's name.
pub(super) fn after_name(rest: &[Token<'_>]) -> Arity {
    let generics = match rest.first().map(Token::text) {
        Some("<") => generics_length(rest),
        Some("::") => generics_length(&rest[1..]).map(|length| length + 1),
        _ => Some(0),
    };
    let list = generics.and_then(|length| trees(&rest[length..]).next());
    let Some([open, inner @ .., _]) = list else { return ANY };
    let marks = Vec::from_iter(trees(inner).map(|tree| tree[0].text()));
    // A repetition in a macro, or a condition, can stand for any number.
    if !open.is("(") || marks.iter().any(|it| matches!(*it, "$" | "#")) {
        return ANY;
    }
    let parts = Vec::from_iter(marks.split(|it| *it == ",").filter(|it| !it.is_empty()));
    let has_own_commas = parts.iter().position(|it| it.contains(&"<") || it.contains(&"|"));
    has_own_commas.map_or(parts.len(), |at| at + 1)..=parts.len()
}

/// Whether a call after a dot, with so many `arguments`, can be one of `method`.
pub(super) fn fits(arguments: &Arity, method: &Decl) -> bool {
    let head = tokens_before(&method.source, method.bare(), "{").unwrap_or_default();
    let name = head.iter().position(|it| it.span == method.entry.name);
    let parameters = name.map_or(ANY, |at| after_name(&head[at + 1..]));
    // The first parameter takes the receiver.
    arguments.start() < parameters.end() && parameters.start().saturating_sub(1) <= *arguments.end()
}
