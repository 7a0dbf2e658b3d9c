//! A span of source as a flat list of tokens, in which each group knows its length.

use std::sync::{Arc, LazyLock};

use super::lex::{Lexer, closer, unclosed};
use super::{Flaw, Kind, Source, Span};
use crate::error::{Error, Result};
use crate::limits::{NESTING, OPERATORS};

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) source: &'a Arc<Source>,
    pub(crate) span: Span,
    pub(crate) kind: Kind,
    /// How many tokens its tree has: 1, or for an opening bracket all up to the closing one.
    pub(crate) length: usize,
}

impl<'a> Token<'a> {
    pub(crate) fn text(&self) -> &'a str {
        self.source.slice(self.span)
    }

    /// An identifier's text without `r#`.
    pub(crate) fn name(&self) -> &'a str {
        let text = self.text();
        text.strip_prefix("r#").filter(|_| self.kind == Kind::Ident).unwrap_or(text)
    }

    pub(crate) fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at(self.source.place(self.span))
    }
}

/// The tokens of `span`, without comments of any kind.
pub(crate) fn tokens(source: &Arc<Source>, span: Span) -> Result<Vec<Token<'_>>> {
    lex(source, span, &[], None)
}

/// As [`tokens`], up to the first `end` that is in no brackets. What follows is not looked at.
pub(crate) fn tokens_before<'a>(
    source: &'a Arc<Source>,
    span: Span,
    end: &str,
) -> Result<Vec<Token<'a>>> {
    lex(source, span, &[], Some(end))
}

/// As [`tokens`], but a doc comment is an attribute, as a macro sees it.
pub(crate) fn tokens_with_docs(source: &Arc<Source>, span: Span) -> Result<Vec<Token<'_>>> {
    static DOC: LazyLock<Arc<Source>> = LazyLock::new(|| Source::built_in("#[doc = \"\"]"));
    lex(source, span, &tokens(&DOC, DOC.whole())?, None)
}

fn lex<'a>(
    source: &'a Arc<Source>,
    span: Span,
    doc: &[Token<'a>],
    end: Option<&str>,
) -> Result<Vec<Token<'a>>> {
    let mut lexer = Lexer::new(&source.text, span);
    let (mut tokens, mut open) = (Vec::<Token<'a>>::new(), Vec::new());
    let fail = |flaw: Flaw| Err(source.error(&flaw));
    while let Some((kind, span)) = lexer.next().map_err(|flaw| source.error(&flaw))? {
        match kind {
            _ if end.is_some_and(|end| open.is_empty() && source.slice(span) == end) => break,
            Kind::Doc => {
                tokens.extend(doc);
                continue;
            }
            Kind::Open if open.len() >= NESTING => return fail(too_deep(span.start)),
            Kind::Open => open.push(tokens.len()),
            Kind::Close => {
                let Some(at) = open.pop() else {
                    return fail(Flaw::new(span.start, "this bracket closes nothing"));
                };
                let bytes = source.text.as_bytes();
                if closer(bytes[tokens[at].span.start]) != bytes[span.start] {
                    return fail(unclosed(&source.text, tokens[at].span.start));
                }
                tokens[at].length = tokens.len() + 1 - at;
            }
            _ => {}
        }
        tokens.push(Token { source, span, kind, length: 1 });
    }
    match open.pop() {
        Some(at) => fail(unclosed(&source.text, tokens[at].span.start)),
        None => Ok(tokens),
    }
}

fn too_deep(at: usize) -> Flaw {
    Flaw::new(at, format!("it nests deeper than the limit of {NESTING}"))
}

/// The top-level trees of `tokens`: each a single token, or a group with its brackets.
pub(crate) fn trees<'t, 'a>(mut tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    std::iter::from_fn(move || {
        let (tree, rest) = tokens.split_at_checked(tokens.first()?.length)?;
        tokens = rest;
        Some(tree)
    })
}

/// Refuses what would overflow the stack in syn, which recurses on brackets, generics and operators.
///
/// A comma ends an expression, unless it is between `<` and `>` or a closure's bars. Those marks
/// are also operators, so the count errs on the high side.
pub(crate) fn check_nesting(source: &Arc<Source>, span: Span) -> Result<()> {
    #[derive(Clone, Copy, Default)]
    struct Depth {
        generics: usize,
        operators: usize,
        in_bars: bool,
    }
    let (mut outer, mut base, mut now) = (Vec::new(), Depth::default(), Depth::default());
    let mut after_value = false;
    let mut shift_ends = 0;
    for token in tokens(source, span)? {
        match (token.kind, token.text()) {
            (Kind::Open, _) => {
                outer.push((base, now));
                now.in_bars = false;
                base = now;
            }
            (Kind::Close, _) => {
                (base, now) = outer.pop().unwrap_or_default();
                now.operators += 1;
            }
            (_, "<") if after_value || token.span.end == shift_ends => {
                shift_ends = token.span.end + 1;
                now.operators += 1;
            }
            (_, "<") => now.generics += 1,
            (_, ">") if now.generics > base.generics => now.generics -= 1,
            (_, ";" | "=>") => now = base,
            (_, ",") if now.generics == base.generics && !now.in_bars => now = base,
            (_, "," | "#" | "::") => {}
            (_, "|") => {
                (now.in_bars, now.operators) = (!now.in_bars && !after_value, now.operators + 1)
            }
            (Kind::Punct, _) => now.operators += 1,
            (_, word) if RECURSIVE_WORDS.contains(&word) => now.operators += 1,
            _ => {}
        }
        after_value = token.kind == Kind::Literal;
        if now.generics + outer.len() > NESTING {
            return Err(source.error(&too_deep(token.span.start)));
        }
        if now.operators > OPERATORS {
            let cause = format!("one expression has more than the limit of {OPERATORS} operators");
            return Err(source.error(&Flaw::new(token.span.start, cause)));
        }
    }
    Ok(())
}

/// Keywords that an expression or type can follow.
const RECURSIVE_WORDS: [&str; 12] = [
    "as", "become", "box", "break", "dyn", "for", "if", "impl", "match", "return", "while", "yield",
];
