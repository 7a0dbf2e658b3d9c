//! Reads text files as editors save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Blame, FileError};

/// The text, with plain line endings and no byte order mark. UTF-16 is read too, since that is
/// what `>` writes in Windows PowerShell.
pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, FileError> {
    let whole = |message| FileError::whole(path, message);
    let bytes = read_bytes(path, max_bytes as u64 + 1).map_err(|cause| {
        let is_missing =
            path.symlink_metadata().is_err_and(|it| it.kind() == io::ErrorKind::NotFound);
        let blame = if is_missing { Blame::Missing } else { Blame::Access };
        FileError { blame, ..whole(format!("cannot be read: {cause}")) }
    })?;
    if bytes.len() > max_bytes {
        return Err(whole(match max_bytes >> 20 {
            0 => format!("it is over the limit of {max_bytes} bytes"),
            mebibytes => format!("it is over the limit of {mebibytes} MiB"),
        }));
    }
    let (text, is_whole) = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => {
            let valid = bytes.utf8_chunks().next().map_or("", |it| it.valid());
            (valid.to_owned(), valid.len() == bytes.len())
        }
    };
    let text = plain_lines(&text);
    if !is_whole {
        let message = "this is not UTF-8 text; save the file as UTF-8".to_owned();
        return Err(FileError::at(path, &text, text.len(), message));
    }
    Ok(text)
}

/// With plain line endings and no byte order mark.
pub fn plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn read_bytes(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// As much as can be decoded, and whether that is all.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    let text: String = char::decode_utf16(units).map_while(Result::ok).collect();
    let is_whole = 2 * text.encode_utf16().count() == bytes.len();
    (text, is_whole)
}
