//! How far a fragment such as `$t:ty` reaches.
//!
//! rustc picks a rule by a fragment's first token and allows only a few tokens after each kind, so
//! in code that compiles the end can be found without a parser.

use crate::text::{Kind, Token, trees};

const NOT_A_TYPE: [&str; 14] = [
    "as", "const", "else", "enum", "if", "in", "let", "match", "mod", "mut", "pub", "struct",
    "use", "where",
];

/// How many tokens at the start of `input` are a fragment of the given kind, if any are.
pub(super) fn length(kind: &str, input: &[Token<'_>]) -> Option<usize> {
    let Some(first) = input.first().filter(|first| first.kind != Kind::Close) else {
        return (kind == "vis").then_some(0);
    };
    let is_word = first.kind == Kind::Ident && !NOT_A_TYPE.contains(&first.text());
    let starts_with = |marks: &[&str]| marks.contains(&first.text());
    let is_literal =
        |token: &Token<'_>| token.kind == Kind::Literal || token.is("true") || token.is("false");
    let starts_value = || {
        is_word
            || is_literal(first)
            || first.kind == Kind::Open
            || starts_with(&[
                "-", "!", "*", "&", "|", "<", "::", "..", "..=", "if", "match", "const",
            ])
    };
    let length = match kind {
        "tt" => first.length,
        "ident" if first.kind == Kind::Ident && !first.is("_") => 1,
        "lifetime" if first.kind == Kind::Lifetime => 1,
        "literal" if is_literal(first) => 1,
        "literal" if first.is("-") && input.get(1).is_some_and(is_literal) => 2,
        "block" if first.is("{") => first.length,
        "vis" => return Some(visibility(input)),
        "ty" if is_word || starts_with(&["(", "[", "&", "*", "<", "::", "!"]) => ty(input),
        "path" if is_word || first.is("::") => ty(input),
        "meta" if first.kind == Kind::Ident || first.is("::") => expression(input, &[",", ";"]),
        "expr" | "expr_2021" if starts_value() => expression(input, &[",", ";", "=>"]),
        "stmt"
            if starts_with(&[
                "struct", "enum", "fn", "use", "type", "impl", "mod", "pub", "static", "trait",
            ]) =>
        {
            item(input)
        }
        "stmt" if !starts_with(&[",", ";"]) => expression(input, &[",", ";", "=>"]),
        "pat" if starts_value() || first.is("mut") => {
            expression(input, &[",", "=>", "=", "if", "in"])
        }
        "pat_param" if starts_value() => expression(input, &[",", "=>", "=", "if", "in", "|"]),
        "item" if first.kind == Kind::Ident || starts_with(&["#", "::"]) => item(input),
        _ => 0,
    };
    (length > 0).then_some(length)
}

/// The trees up to the end of the enclosing group.
fn siblings<'t, 'a>(input: &'t [Token<'a>]) -> impl Iterator<Item = &'t Token<'a>> {
    trees(input).map(|tree| &tree[0]).take_while(|token| token.kind != Kind::Close)
}

pub(crate) fn visibility(input: &[Token<'_>]) -> usize {
    match input {
        [word, open, inner, ..]
            if word.is("pub")
                && open.is("(")
                && (inner.is("in")
                    || (open.length == 3
                        && matches!(inner.text(), "crate" | "self" | "super"))) =>
        {
            1 + open.length
        }
        [word, ..] if word.is("pub") => 1,
        _ => 0,
    }
}

fn ty(input: &[Token<'_>]) -> usize {
    let (mut length, mut generics, mut is_complete) = (0, 0usize, false);
    for token in siblings(input) {
        let after_bang = length > 1 && input[length - 1].is("!");
        match token.text() {
            "<" => generics += 1,
            ">" if generics > 0 => generics -= 1,
            _ if generics > 0 || after_bang => {}
            "," | ";" | "=>" | "=" | ">" | ":" | "|" | "as" | "where" | "{" | "#" => break,
            "[" if is_complete => break,
            _ if is_complete && token.kind == Kind::Ident => break,
            _ => {}
        }
        let is_prefix =
            ["dyn", "impl", "mut", "const", "unsafe", "extern", "for"].contains(&token.text());
        let ends_binder = token.is(">")
            && length > 0
            && input[length - 1].kind == Kind::Lifetime
            && input[..length].iter().any(|it| it.is("for"));
        is_complete = !is_prefix
            && !ends_binder
            && (matches!(token.kind, Kind::Ident | Kind::Open) || token.is(">"));
        length += token.length;
    }
    length
}

fn expression(input: &[Token<'_>], ends: &[&str]) -> usize {
    let (mut length, mut generics, mut in_bars, mut in_cast) = (0, 0usize, false, false);
    for token in siblings(input) {
        let before = input[..length].last();
        let after_value =
            before.is_some_and(|it| (it.kind != Kind::Punct || it.is("|")) && !it.is("move"));
        match token.text() {
            "<" if generics > 0 || in_cast || before.is_none_or(|it| it.is("::")) => generics += 1,
            ">" if generics > 0 => generics -= 1,
            text if generics == 0 && !in_bars && ends.contains(&text) => break,
            "|" => in_bars = !in_bars && !after_value,
            _ => {}
        }
        in_cast = token.is("as") || (in_cast && (token.kind == Kind::Ident || token.is("::")));
        length += token.length;
    }
    length
}

fn item(input: &[Token<'_>]) -> usize {
    let (mut length, mut ends_with_semicolon) = (0, false);
    for token in siblings(input) {
        length += token.length;
        match token.text() {
            ";" => break,
            "{" if !ends_with_semicolon => break,
            "use" | "const" | "static" | "type" => {
                ends_with_semicolon = !input[..length].iter().any(|it| it.is("<"))
            }
            "fn" => {
                ends_with_semicolon &= input[..length].iter().any(|it| it.is(":") || it.is("="))
            }
            _ => {}
        }
    }
    length
}
