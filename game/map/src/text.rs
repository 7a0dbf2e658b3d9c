//! Checks the names and lines of a map that players may be shown.

use redoubt_protocol::MAX_NAME_BYTES;

use crate::error::{Fault, Path};

pub(crate) fn name(text: &str, path: &Path) -> Result<String, Fault> {
    if text.trim().is_empty() {
        return Err(path.fault("a name cannot be empty"));
    }
    line(text, MAX_NAME_BYTES, path)
}

/// Text that is safe to show as it is.
pub(crate) fn line(text: &str, most_bytes: usize, path: &Path) -> Result<String, Fault> {
    if text.len() > most_bytes {
        return Err(path.fault(format!("this may be {most_bytes} bytes long, not {}", text.len())));
    }
    match text.chars().find(|it| it.is_control()) {
        Some(found) => Err(path.fault(format!("this must be one plain line, without `{found}`"))),
        None => Ok(text.trim().to_owned()),
    }
}
