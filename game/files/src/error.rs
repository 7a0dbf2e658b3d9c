//! What is wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct FileError {
    pub path: PathBuf,
    /// The line and the column, from 1.
    pub place: Option<(usize, usize)>,
    pub message: String,
    pub blame: Blame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// Nothing is at the path, not even a broken link.
    Missing,
    /// It cannot be read or written, and may be sound.
    Access,
    Content,
}

/// Each from 1, and the column in characters.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
    (before.matches('\n').count() + 1, column)
}

impl FileError {
    /// A fault of no one place in the file.
    pub fn whole(path: &Path, message: String) -> FileError {
        FileError { path: path.to_owned(), place: None, message, blame: Blame::Content }
    }

    pub fn at(path: &Path, text: &str, offset: usize, message: String) -> FileError {
        FileError { place: Some(line_and_column(text, offset)), ..FileError::whole(path, message) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let FileError { path, place, message, .. } = self;
        match place {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {message}", path.display()),
            None => write!(f, "{}: {message}", path.display()),
        }
    }
}

impl std::error::Error for FileError {}
