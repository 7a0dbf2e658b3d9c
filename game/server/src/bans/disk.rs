//! Reads the ban file, and replaces it in one step.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::reading::{FileError, read_text};

/// Room for some 40,000 bans.
const MAX_BYTES: usize = 4 << 20;

fn error(path: &Path, message: String) -> FileError {
    FileError { path: path.to_owned(), place: None, message }
}

/// None if it is not there. A broken link counts as there, so that it is reported.
pub(super) fn read(path: &Path) -> Result<Option<String>, FileError> {
    if path.symlink_metadata().is_err_and(|it| it.kind() == ErrorKind::NotFound) {
        Ok(None)
    } else if path.metadata().is_ok_and(|it| !it.is_file()) {
        // Opening a pipe could wait for ever.
        Err(error(path, "cannot be read: it is not a file".to_owned()))
    } else {
        read_text(path, MAX_BYTES).map(Some)
    }
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), FileError> {
    if text.len() > MAX_BYTES {
        return Err(error(path, format!("it would be over the limit of {} MiB", MAX_BYTES >> 20)));
    }
    // The kind alone, since the whole error names a temporary file that differs at each try.
    replace(path, text).map_err(|cause| error(path, format!("cannot be written: {}", cause.kind())))
}

/// A link stays a link, and the file keeps its permissions. A new one is for its owner's eyes only,
/// as it holds people's addresses.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
