//! Rust source as text: tokens, and the outline of a file.
//!
//! Most of a crate is function bodies that no format depends on. syn reads about 10 MB a second,
//! so files are first cut into items by a lexer that only matches brackets, and syn gets just the
//! items that matter.

mod lex;
mod outline;
mod source;
mod table;
mod tokens;

pub(crate) use lex::{Flaw, Kind};
pub(crate) use outline::{Entry, EntryKind, Outline, outline};
pub(crate) use source::{Builder, Source, Span, mentions};
pub(crate) use tokens::{Token, check_nesting, tokens, tokens_before, tokens_with_docs, trees};
