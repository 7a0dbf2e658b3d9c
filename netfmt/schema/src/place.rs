//! A position in a project's files.

use std::fmt;
use std::sync::Arc;

/// Where something is written. Places are for reports and never enter a record.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Relative to the project folder, with `/` between folders.
    pub file: Arc<str>,
    /// From 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    /// How many characters to underline.
    pub width: u32,
}

impl Place {
    /// The place of the bytes `start..end` of `text`, cut short at the end of their first line.
    pub fn in_text(file: Arc<str>, text: &str, start: usize, end: usize) -> Self {
        let start = text.floor_char_boundary(start);
        let before = &text[..start];
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        Self::on_line(file, text, line, start, end)
    }

    /// As [`Place::in_text`], for a caller that knows the line.
    pub fn on_line(file: Arc<str>, text: &str, line: usize, start: usize, end: usize) -> Self {
        let start = text.floor_char_boundary(start);
        let end = text.floor_char_boundary(end.max(start));
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let column = text[line_start..start].chars().count() + 1;
        let width = text[start..end].chars().take_while(|c| !matches!(c, '\r' | '\n')).count();
        let narrow = |n: usize| u32::try_from(n).unwrap_or(u32::MAX);
        Self { file, line: narrow(line), column: narrow(column), width: narrow(width) }
    }

    /// A whole line.
    pub fn line(file: &str, line: u32) -> Self {
        Self { file: file.into(), line, column: 1, width: u32::MAX }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
