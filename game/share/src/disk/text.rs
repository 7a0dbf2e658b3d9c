//! Reads text files as editors save them.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct FileError {
    pub path: PathBuf,
    /// The line and the column, from 1.
    pub place: Option<(usize, usize)>,
    pub message: String,
}

impl FileError {
    /// A fault of no one place in the file.
    pub fn whole(path: &Path, message: String) -> FileError {
        FileError { path: path.to_owned(), place: None, message }
    }

    pub fn at(path: &Path, text: &str, offset: usize, message: String) -> FileError {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        let place = Some((before.matches('\n').count() + 1, column));
        FileError { path: path.to_owned(), place, message }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let FileError { path, place, message } = self;
        match place {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {message}", path.display()),
            None => write!(f, "{}: {message}", path.display()),
        }
    }
}

/// The text, with plain line endings and no byte order mark. UTF-16 is read too, since that is
/// what `>` writes in Windows PowerShell.
pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, FileError> {
    let whole = |message| FileError::whole(path, message);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(max_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| whole(format!("cannot be read: {error}")))?;
    if bytes.len() > max_bytes {
        return Err(whole(format!("it is over the limit of {} MiB", max_bytes >> 20)));
    }
    let (text, is_whole) = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => {
            let valid = bytes.utf8_chunks().next().map_or("", |it| it.valid());
            (valid.to_owned(), valid.len() == bytes.len())
        }
    };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if !is_whole {
        let message = "this is not UTF-8 text; save the file as UTF-8".to_owned();
        return Err(FileError::at(path, &text, text.len(), message));
    }
    Ok(text)
}

/// As much as can be decoded, and whether that is all.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    let text: String = char::decode_utf16(units).map_while(Result::ok).collect();
    let is_whole = 2 * text.encode_utf16().count() == bytes.len();
    (text, is_whole)
}
