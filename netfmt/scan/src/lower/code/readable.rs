//! Takes out of a function the branches that only a human-readable codec runs.

use crate::text::{Kind, Token, trees};

type Tree<'t, 'a> = &'t [Token<'a>];

/// `tokens`, with each `if x.is_human_readable()` replaced by the branch for a binary codec.
pub(super) fn without_readable<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept = Vec::with_capacity(tokens.len());
    copy(&Vec::from_iter(trees(tokens)), &mut kept);
    kept
}

fn copy<'a>(mut rest: &[Tree<'_, 'a>], kept: &mut Vec<Token<'a>>) {
    while let [tree, after @ ..] = rest {
        rest = match branching(rest) {
            Some((true, [block, after @ ..])) => {
                copy(&[block], kept);
                past_else(after)
            }
            Some((false, [_, word, after @ ..])) if word[0].is("else") => after,
            Some((false, [_, after @ ..])) => after,
            _ => {
                let start = kept.len();
                kept.push(tree[0]);
                if let [_, inner @ .., close] = tree {
                    copy(&Vec::from_iter(trees(inner)), kept);
                    kept.push(*close);
                    kept[start].length = kept.len() - start;
                }
                after
            }
        };
    }
}

/// If `rest` starts with such an `if`: whether its condition holds, and what follows that.
fn branching<'r, 't, 'a>(rest: &'r [Tree<'t, 'a>]) -> Option<(bool, &'r [Tree<'t, 'a>])> {
    let rest = rest.split_first().filter(|(word, _)| word[0].is("if"))?.1;
    let is_negated = rest.first()?[0].is("!");
    let [receiver, dot, name, _, after @ ..] = &rest[usize::from(is_negated)..] else {
        return None;
    };
    let is_it =
        receiver[0].kind == Kind::Ident && dot[0].is(".") && name[0].is("is_human_readable");
    (is_it && after.first()?[0].is("{")).then_some((is_negated, after))
}

/// What follows a plain `else` block. A chain of `else if` stays, which errs towards a review.
fn past_else<'r, 't, 'a>(rest: &'r [Tree<'t, 'a>]) -> &'r [Tree<'t, 'a>] {
    match rest {
        [word, block, after @ ..] if word[0].is("else") && block[0].is("{") => after,
        _ => rest,
    }
}
