//! Reads and writes the ban file, within its limit.

use std::path::Path;

use redoubt_files::{Blame, FileError, read_text, replace_text};

/// Room for some 40,000 bans.
const MAX_BYTES: usize = 4 << 20;

/// None if it is not there.
pub(super) fn read(path: &Path) -> Result<Option<String>, FileError> {
    match read_text(path, MAX_BYTES) {
        Err(error) if error.blame == Blame::Missing => Ok(None),
        other => other.map(Some),
    }
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), FileError> {
    if text.len() > MAX_BYTES {
        let message = format!("it would be over the limit of {} MiB", MAX_BYTES >> 20);
        return Err(FileError::whole(path, message));
    }
    replace_text(path, text)
}
