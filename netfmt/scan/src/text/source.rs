//! A file's text, or a macro's output, and the way from an offset in it to a place.

use std::sync::{Arc, Mutex, OnceLock};

use netfmt_schema::Place;

use super::table::Table;
use super::{Flaw, Outline, Token, outline};
use crate::Error;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn is_empty(self) -> bool {
        self.start >= self.end
    }
}

pub(crate) struct Source {
    pub(crate) text: String,
    origin: Origin,
    outline: OnceLock<Result<Outline, Flaw>>,
    pub(super) tables: Mutex<Vec<(Span, Table)>>,
}

enum Origin {
    File {
        path: Arc<str>,
        line_starts: OnceLock<Vec<usize>>,
    },
    /// Each run of the text, by its offset, was copied from a span of another source.
    Expansion(Vec<(usize, Arc<Source>, Span)>),
    BuiltIn,
}

impl Source {
    fn new(text: String, origin: Origin) -> Arc<Self> {
        Arc::new(Self { text, origin, outline: OnceLock::new(), tables: Mutex::default() })
    }

    /// A file. If it is not UTF-8 it still has text to search, and its outline is the error.
    pub(crate) fn file(path: &str, mut bytes: Vec<u8>) -> Arc<Self> {
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(..3);
        }
        let origin = Origin::File { path: path.into(), line_starts: OnceLock::new() };
        match String::from_utf8(bytes) {
            Ok(text) => Self::new(text, origin),
            Err(error) => {
                let source =
                    Self::new(String::from_utf8_lossy(error.as_bytes()).into_owned(), origin);
                let flaw = Flaw::new(error.utf8_error().valid_up_to(), "it is not UTF-8");
                source.outline.get_or_init(|| Err(flaw));
                source
            }
        }
    }

    /// Text of netfmt's own, which has no place in the project.
    pub(crate) fn built_in(text: &str) -> Arc<Self> {
        Self::new(text.to_owned(), Origin::BuiltIn)
    }

    pub(crate) fn is_expansion(&self) -> bool {
        matches!(self.origin, Origin::Expansion(_))
    }

    pub(crate) fn whole(&self) -> Span {
        Span { start: 0, end: self.text.len() }
    }

    pub(crate) fn slice(&self, span: Span) -> &str {
        &self.text[span.start..span.end]
    }

    pub(crate) fn outline(&self) -> Result<&Outline, Error> {
        let outline = self.outline.get_or_init(|| {
            let has_shebang = self
                .text
                .strip_prefix("#!")
                .is_some_and(|rest| !rest.trim_start().starts_with('['));
            let start =
                if has_shebang { self.text.find('\n').unwrap_or(self.text.len()) } else { 0 };
            outline(&self.text, Span { start, end: self.text.len() })
        });
        outline.as_ref().map_err(|flaw| self.error(flaw))
    }

    pub(crate) fn error(&self, flaw: &Flaw) -> Error {
        let span = Span { start: flaw.at, end: self.text.ceil_char_boundary(flaw.at + 1) };
        self.syntax_error(span, &flaw.cause)
    }

    pub(crate) fn syntax_error(&self, span: Span, cause: &str) -> Error {
        let place = self.place(span);
        let what = match &place {
            _ if self.is_expansion() => "what this macro expands to",
            Some(place) => &place.file,
            None => "this",
        };
        Error::new(format!("cannot parse {what}: {cause}")).at(place.clone())
    }

    pub(crate) fn place(&self, span: Span) -> Option<Place> {
        match &self.origin {
            Origin::BuiltIn => None,
            Origin::File { path, line_starts } => {
                let starts = line_starts
                    .get_or_init(|| memchr::memchr_iter(b'\n', self.text.as_bytes()).collect());
                let line = starts.partition_point(|&at| at < span.start) + 1;
                Some(Place::on_line(path.clone(), &self.text, line, span.start, span.end))
            }
            Origin::Expansion(runs) => {
                let run = runs.partition_point(|(at, ..)| *at <= span.start).saturating_sub(1);
                let (at, source, from) = runs.get(run)?;
                let start = (from.start + span.start.saturating_sub(*at)).min(from.end);
                source.place(Span { start, end: (start + span.end - span.start).min(from.end) })
            }
        }
    }
}

/// Whether `word` stands in `text` as a whole word.
pub(crate) fn mentions(text: &str, word: &str) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    memchr::memmem::find_iter(text.as_bytes(), word)
        .filter(|_| !word.is_empty())
        .any(|at| !text[..at].ends_with(is_word) && !text[at + word.len()..].starts_with(is_word))
}

/// Puts a macro's output together, remembering where each token came from.
#[derive(Default)]
pub(crate) struct Builder {
    text: String,
    runs: Vec<(usize, Arc<Source>, Span)>,
    /// Whether the text ends with the last run.
    in_run: bool,
}

impl Builder {
    /// The memory that it takes, in bytes.
    pub(crate) fn len(&self) -> usize {
        self.text.len() + size_of_val(&self.runs[..])
    }

    /// Adds text of netfmt's own.
    pub(crate) fn write(&mut self, text: &str) {
        self.text.extend([" ", text]);
        self.in_run = false;
    }

    /// Adds `text` in the place of `token`.
    pub(crate) fn write_for(&mut self, text: &str, token: &Token<'_>) {
        self.runs.push((self.text.len() + 1, token.source.clone(), token.span));
        self.write(text);
    }

    /// Copies tokens. Those that touched still touch, so `<<` and `&&` survive.
    pub(crate) fn copy(&mut self, tokens: &[Token<'_>]) {
        for token in tokens {
            match self.runs.last_mut() {
                Some((_, source, run))
                    if self.in_run
                        && run.end == token.span.start
                        && Arc::ptr_eq(source, token.source) =>
                {
                    run.end = token.span.end;
                    self.text.push_str(token.text());
                }
                _ => self.write_for(token.text(), token),
            }
            self.in_run = true;
        }
    }

    pub(crate) fn finish(self) -> Arc<Source> {
        Source::new(self.text, Origin::Expansion(self.runs))
    }
}
