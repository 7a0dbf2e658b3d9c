//! Cuts Rust source into tokens, and skips a bracketed group without doing so.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Ident,
    Lifetime,
    Literal,
    Punct,
    Open,
    Close,
    /// An outer doc comment.
    Doc,
}

/// A syntax error, at a byte offset.
#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    pub(crate) at: usize,
    pub(crate) cause: String,
}

impl Flaw {
    pub(crate) fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }
}

/// The bytes at which [`Lexer::skip_group`] has to look closer.
const STOPS: [bool; 256] = {
    let (mut stops, marks, mut at) = ([false; 256], b"()[]{}\"'/", 0);
    while at < marks.len() {
        stops[marks[at] as usize] = true;
        at += 1;
    }
    stops
};

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

pub(super) fn closer(open: u8) -> u8 {
    match open {
        b'(' => b')',
        b'[' => b']',
        _ => b'}',
    }
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    pub(super) at: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str, span: Span) -> Self {
        Self { text: &text[..span.end], at: span.start }
    }

    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub(super) fn next(&mut self) -> Result<Option<(Kind, Span)>, Flaw> {
        loop {
            let start = self.at;
            let Some(first) = self.text[start..].chars().next() else { return Ok(None) };
            let kind = match first {
                c if c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}') => {
                    self.at += c.len_utf8();
                    continue;
                }
                '/' if matches!(self.byte(1), b'/' | b'*') => {
                    let is_doc =
                        self.byte(2) == self.byte(1) && !matches!(self.byte(3), b'/' | b'*');
                    self.comment()?;
                    if !is_doc {
                        continue;
                    }
                    Kind::Doc
                }
                '"' => self.string().map(|()| Kind::Literal)?,
                '\'' => self.quote()?,
                '0'..='9' => self.number(),
                '(' | '[' | '{' => self.take(1, Kind::Open),
                ')' | ']' | '}' => self.take(1, Kind::Close),
                c if c == '_' || c.is_alphabetic() => self.word_or_literal()?,
                c if c.is_ascii_punctuation() && !matches!(c, '\\' | '`') => {
                    let glued = ["..=", "...", "..", "::", "->", "=>"];
                    let glued = glued.iter().find(|mark| self.rest().starts_with(mark.as_bytes()));
                    self.take(glued.map_or(1, |mark| mark.len()), Kind::Punct)
                }
                c => return Err(Flaw::new(start, format!("unexpected character {c:?}"))),
            };
            return Ok(Some((kind, Span { start, end: self.at })));
        }
    }

    /// Moves past the group whose opening bracket was just read, and returns its inside.
    pub(super) fn skip_group(&mut self) -> Result<Span, Flaw> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let mut open = vec![start - 1];
        while let Some(&innermost) = open.last() {
            let Some(ahead) = self.rest().iter().position(|&byte| STOPS[usize::from(byte)]) else {
                return Err(unclosed(self.text, innermost));
            };
            self.at += ahead;
            match bytes[self.at] {
                b'"' => self.string()?,
                b'\'' => drop(self.quote()?),
                b'/' if matches!(self.byte(1), b'/' | b'*') => self.comment()?,
                b'/' => self.at += 1,
                b'(' | b'[' | b'{' => {
                    open.push(self.at);
                    self.at += 1;
                }
                close if close == closer(bytes[innermost]) => {
                    open.pop();
                    self.at += 1;
                }
                _ => return Err(unclosed(self.text, innermost)),
            }
        }
        Ok(Span { start, end: self.at - 1 })
    }

    fn take(&mut self, length: usize, kind: Kind) -> Kind {
        self.at += length;
        kind
    }

    fn word(&mut self) {
        self.at += self.rest().iter().take_while(|&&byte| is_word(byte)).count();
    }

    fn word_or_literal(&mut self) -> Result<Kind, Flaw> {
        let start = self.at;
        self.word();
        let hashes = self.rest().iter().take_while(|&&byte| byte == b'#').count();
        match (&self.text[start..self.at], hashes, self.byte(hashes)) {
            ("r" | "br" | "cr", _, b'"') | ("b" | "c", 0, b'"') => {
                self.at += hashes;
                self.string().map(|()| Kind::Literal)
            }
            ("b", 0, b'\'') => self.quote(),
            ("r", 1, next) if is_word(next) => {
                self.at += 1;
                self.word();
                Ok(Kind::Ident)
            }
            _ => Ok(Kind::Ident),
        }
    }

    fn number(&mut self) -> Kind {
        let start = self.at;
        let after_dot = self.text[..start].ends_with('.') && !self.text[..start].ends_with("..");
        self.word();
        // In `pair.0.1`, `1..2` and `1.max(2)` the dot is not part of the number.
        let next = self.byte(1);
        if self.byte(0) == b'.'
            && !after_dot
            && next != b'.'
            && (next.is_ascii_digit() || !is_word(next))
        {
            self.at += 1;
            self.word();
        }
        let digits = &self.text[start..self.at];
        if digits.ends_with(['e', 'E'])
            && !digits.starts_with("0x")
            && !digits.ends_with("size")
            && matches!(self.byte(0), b'+' | b'-')
        {
            self.at += 1;
            self.word();
        }
        Kind::Literal
    }

    fn comment(&mut self) -> Result<(), Flaw> {
        let start = self.at;
        if self.byte(1) == b'/' {
            self.at += memchr::memchr(b'\n', self.rest()).unwrap_or(self.rest().len());
            return Ok(());
        }
        let mut depth = 0usize;
        loop {
            match self.rest() {
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                [] => return Err(Flaw::new(start, "this comment is never closed")),
                _ => self.at += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Reads a string from its opening quote. What stands before the quote tells a raw one.
    fn string(&mut self) -> Result<(), Flaw> {
        let start = self.at;
        let before = self.text[..start].trim_end_matches('#');
        let prefix = before.bytes().rev().take_while(|&byte| is_word(byte)).count();
        let is_raw = matches!(&before[before.len() - prefix..], "r" | "br" | "cr");
        let hashes = &self.text.as_bytes()[before.len()..start];
        self.at += 1;
        loop {
            let Some(ahead) = memchr::memchr2(b'"', b'\\', self.rest()) else {
                return Err(Flaw::new(start, "this string is never closed"));
            };
            let is_quote = self.byte(ahead) == b'"';
            self.at += ahead + 1;
            match (is_quote, is_raw) {
                (true, false) => return Ok(()),
                (true, true) if self.rest().starts_with(hashes) => {
                    self.at += hashes.len();
                    return Ok(());
                }
                (false, false) if matches!(self.byte(0), b'"' | b'\\') => self.at += 1,
                _ => {}
            }
        }
    }

    /// Reads a character or a lifetime from its opening quote.
    fn quote(&mut self) -> Result<Kind, Flaw> {
        let start = self.at;
        let mut chars = self.text[start + 1..].chars();
        match (chars.next(), chars.next()) {
            (Some('\\'), Some(escaped)) => {
                self.at += 2 + escaped.len_utf8();
                let end = self.rest().iter().take(16).position(|&byte| byte == b'\'');
                self.at +=
                    end.ok_or_else(|| Flaw::new(start, "this character is never closed"))? + 1;
                Ok(Kind::Literal)
            }
            (Some(c), Some('\'')) => Ok(self.take(2 + c.len_utf8(), Kind::Literal)),
            _ => {
                self.at += 1;
                self.word();
                Ok(Kind::Lifetime)
            }
        }
    }
}

pub(super) fn unclosed(text: &str, at: usize) -> Flaw {
    Flaw::new(at, format!("this `{}` is never closed", &text[at..=at]))
}
