//! Tells the operators in a run of tokens from the same marks in generics, closures and signatures.

use crate::text::{Kind, Token, mentions, trees};

/// Words after which an operator is a unary one.
const KEYWORDS: &str = "as break else fn for if impl in let match move mut return type while";

/// Each operator, spelt as it is written, but for these: `u-`, `u*` and `u!` are the unary ones, `==` is
/// also `!=`, and `<` is any comparison that has no literal on either side. `.` is a call of a method.
pub(super) fn operators(all: &[Token<'_>]) -> Vec<String> {
    let is_function = trees(all).any(|it| it[0].is("fn"));
    let head = trees(all).take_while(|it| is_function && !it[0].is("{")).map(<[_]>::len).sum();
    let all = &all[head..];
    let text = |at: usize| all.get(at).map_or("", Token::text);
    let is_literal = |at: usize| all.get(at).is_some_and(|it| it.kind == Kind::Literal);
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(token) = all.get(at) {
        let (mark, before) = (token.text(), at.wrapping_sub(1));
        let follows_value = all.get(before).is_some_and(|it| match it.kind {
            Kind::Ident => !mentions(KEYWORDS, it.text()),
            kind => matches!(kind, Kind::Literal | Kind::Close) || it.is("?"),
        });
        let is_doubled = text(at + 1) == mark && "<>&|".contains(mark);
        let is_assigned = text(at + 1 + usize::from(is_doubled)) == "=";
        let mut length = 1 + usize::from(is_doubled) + usize::from(is_assigned);
        match (mark, follows_value) {
            ("<", _) if !follows_value || text(before).starts_with(char::is_uppercase) => {
                match generics_length(&all[at..]) {
                    Some(all) => length = all,
                    None => found.extend((!is_literal(at + length)).then(|| "<".into())),
                }
            }
            ("|", false) => length = 2 + all[at + 1..].iter().take_while(|it| !it.is("|")).count(),
            ("-" | "*" | "!", false) => {
                found.push(format!("u{mark}"));
                length = 1;
            }
            ("=" | "!", true) if is_assigned => {
                found.extend((!is_literal(at + length)).then(|| "==".into()))
            }
            ("&" | "|", true) if is_doubled => {}
            ("<" | ">", true) if !is_doubled => {
                let is_of_numbers = is_literal(at + length)
                    || (is_literal(before) && text(at.wrapping_sub(2)) != ".");
                found.extend((!is_of_numbers).then(|| "<".into()));
            }
            ("+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<" | ">", true) => {
                found.push(all[at..at + length].iter().map(Token::text).collect())
            }
            ("[", true) => {
                found.push("[".into());
                length = 1;
            }
            (".", true) if matches!(text(at + 2), "(" | "::") => {
                found.push(".".into());
                let name = text(at + 1);
                found.extend((text(before) == "self").then(|| format!("self.{name}")));
                found.extend(
                    (matches!(name, "min" | "max" | "clamp") && !is_literal(at + 3))
                        .then(|| "<".into()),
                );
            }
            _ => length = 1,
        }
        at += length;
    }
    found
}

/// The tokens from a `<` to the `>` that closes it, if they can be generic arguments.
pub(super) fn generics_length(rest: &[Token<'_>]) -> Option<usize> {
    let (mut depth, mut length) = (0usize, 0);
    for tree in trees(rest).take(MOST_GENERICS) {
        length += tree.len();
        match tree[0].text() {
            "<" => depth += 1,
            ">" if depth == 1 => return Some(length),
            ">" => depth -= 1,
            ";" | "|" | "=>" | "." | ")" | "]" | "}" => return None,
            _ => {}
        }
    }
    None
}

/// So that a long list of comparisons does not take quadratic time.
const MOST_GENERICS: usize = 256;
