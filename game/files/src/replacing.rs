//! Replaces a file in one step, so that it is whole at every moment.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::{Blame, FileError};

/// A link stays a link, and the file keeps its permissions. A new one is for its owner's eyes only.
/// Its folder is made if need be.
pub fn replace_text(path: &Path, text: &str) -> Result<(), FileError> {
    replace(path, text).map_err(|cause| {
        // The kind alone, since the whole error names a temporary file that differs at each try.
        let message = format!("cannot be written: {}", cause.kind());
        FileError { blame: Blame::Access, ..FileError::whole(path, message) }
    })
}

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
