//! Reads records, and writes files so that none is ever half written.

use std::io::{self, Write};
use std::path::Path;

use netfmt_scan::Tree;
use netfmt_schema::{Place, Record, RecordError};

use crate::failure::{Failure, Result};
use crate::project::read;

/// What is at a record's path.
pub(crate) enum Stored {
    Missing,
    Whole(Box<Record>),
    /// The text with its conflict markers, and the error to give if that will not do.
    Conflicted(String, Failure),
}

impl Stored {
    pub(crate) fn read(tree: &dyn Tree, path: &str) -> Result<Self> {
        let Some(bytes) = read(tree, path)? else { return Ok(Self::Missing) };
        let text = String::from_utf8_lossy(&bytes);
        match Record::parse(&text) {
            Ok(record) => Ok(Self::Whole(record.into())),
            Err(error @ RecordError::Conflict { .. }) => {
                Ok(Self::Conflicted(text.into_owned(), failure(&error, path).quoting(tree)))
            }
            Err(error) => Err(failure(&error, path).quoting(tree)),
        }
    }

    /// The record, if there is one. A conflict is an error.
    pub(crate) fn whole(self) -> Result<Option<Record>> {
        match self {
            Self::Missing => Ok(None),
            Self::Whole(record) => Ok(Some(*record)),
            Self::Conflicted(_, failure) => Err(failure),
        }
    }
}

pub(crate) fn failure(error: &RecordError, path: &str) -> Failure {
    let help = match error {
        RecordError::Conflict { .. } => {
            "settle the conflicts in the sources, then run `netfmt record` to rebuild it".to_owned()
        }
        RecordError::Newer { .. } => "upgrade netfmt".to_owned(),
        RecordError::Damaged { .. } => format!(
            "restore it with `git checkout -- {}`, then run `netfmt record`",
            crate::terminal::shell_word(path)
        ),
    };
    Failure::new(error.to_string()).at(Place::line(path, error.line())).help(help)
}

/// Replaces the file at `path` in `folder`, or leaves it as it was.
pub(crate) fn write(folder: &Path, path: &str, text: &str) -> Result<()> {
    replace(&folder.join(path), text)
        .map_err(|cause| Failure::new(format!("cannot write {path}: {cause}")))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Through a symbolic link, the file that it points to is the one to replace.
    let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new("."));
    // The superuser could write there all the same, but someone meant the folder to stay as it is.
    if folder
        .ancestors()
        .find_map(|it| it.metadata().ok())
        .is_some_and(|it| cfg!(unix) && it.permissions().readonly())
    {
        return Err(io::Error::other("its folder is read-only"));
    }
    std::fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut draft = builder.prefix(".netfmt-").tempfile_in(folder)?;
    draft.write_all(text.as_bytes())?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failed| failed.error)
}
