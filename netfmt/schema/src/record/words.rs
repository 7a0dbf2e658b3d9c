//! The words of a record's line: bare words, quoted text and punctuation.

use std::fmt::Write;
use std::str::FromStr;

/// What is wrong with a line.
pub(super) type Parsed<T> = Result<T, String>;

/// The length of the bare word that `text` starts with.
fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 0;
    loop {
        match bytes.get(at) {
            Some(byte) if byte.is_ascii_alphanumeric() || b"_-".contains(byte) => at += 1,
            Some(b':') if at > 0 && bytes.get(at + 1) == Some(&b':') => at += 2,
            _ => return at,
        }
    }
}

/// `text` between double quotes, with nothing in it that could end the line or hide from a reader.
pub fn quote(text: &str) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            c if c.is_control()
                || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') =>
            {
                let _ = write!(out, "\\u{{{:x}}}", u32::from(c));
            }
            c => out.push(c),
        }
    }
    out + "\""
}

/// `text` bare if it is one word, else quoted.
pub(super) fn bare(text: &str) -> String {
    if !text.is_empty() && word_length(text) == text.len() && !text.ends_with(':') {
        text.to_owned()
    } else {
        quote(text)
    }
}

/// The unread part of a line.
pub(super) struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Self(line.trim())
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest.trim_start();
        taken
    }

    pub(super) fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        match self.0.chars().take(24).collect::<String>() {
            found if found.is_empty() => {
                Err(format!("expected {wanted} before the end of the line"))
            }
            found => Err(format!("expected {wanted}, found {}", quote(&found))),
        }
    }

    pub(super) fn at(&self, mark: &str) -> bool {
        self.0.starts_with(mark)
    }

    pub(super) fn at_quote(&self) -> bool {
        self.at("\"")
    }

    /// Whether the line is `name: ..`, which tells a field from a heading whatever its indent.
    pub(super) fn at_field(&self) -> bool {
        let mut ahead = Self(self.0);
        ahead.text().is_ok() && ahead.at(":")
    }

    /// Takes a word or punctuation mark if it is next.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let is_word = word_length(token) > 0;
        let found = self.0.starts_with(token) && (!is_word || word_length(self.0) == token.len());
        if found {
            self.advance(token.len());
        }
        found
    }

    pub(super) fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { self.unexpected(&format!("`{token}`")) }
    }

    pub(super) fn word(&mut self) -> Parsed<&'a str> {
        match word_length(self.0) {
            0 => self.unexpected("a word"),
            length => Ok(self.advance(length)),
        }
    }

    pub(super) fn number<T: FromStr>(&mut self) -> Parsed<T> {
        let length = word_length(self.0);
        let Ok(number) = self.0[..length].parse() else { return self.unexpected("a number") };
        self.advance(length);
        Ok(number)
    }

    /// A bare word or quoted text.
    pub(super) fn text(&mut self) -> Parsed<String> {
        if !self.at_quote() {
            return self.word().map(str::to_owned);
        }
        let mut text = String::new();
        let mut chars = self.0[1..].chars();
        loop {
            match chars.next().ok_or("a quote is not closed")? {
                '"' => break,
                '\\' => match chars.next() {
                    Some('u') => {
                        let hex: String =
                            chars.by_ref().skip(1).take_while(|c| *c != '}').collect();
                        let escaped = u32::from_str_radix(&hex, 16).ok().and_then(char::from_u32);
                        text.push(escaped.ok_or("an escape is not a character")?);
                    }
                    escaped => text.extend(escaped),
                },
                c => text.push(c),
            }
        }
        self.0 = chars.as_str().trim_start();
        Ok(text)
    }

    /// `open`, entries parted by commas, and `close`.
    pub(super) fn list<T>(
        &mut self,
        [open, close]: [&str; 2],
        mut entry: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect(open)?;
        let mut entries = Vec::new();
        while !self.eat(close) {
            entries.push(entry(self)?);
            if !self.eat(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(entries)
    }

    pub(super) fn end(&self) -> Parsed<()> {
        if self.0.is_empty() { Ok(()) } else { self.unexpected("the end of the line") }
    }
}
