//! Reads a file that a person may have saved from any editor.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// It takes UTF-8, or UTF-16 with its mark. An error of the kind `InvalidData` is the content's fault.
pub(crate) fn read(path: &Path, most_bytes: usize) -> io::Result<String> {
    let invalid = |problem: String| io::Error::new(ErrorKind::InvalidData, problem);
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most_bytes {
        return Err(invalid(format!("it is over {most_bytes} bytes long")));
    }
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = bytes.as_chunks() else { return None };
        char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect()
    };
    let text = match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).ok().map(str::to_owned),
    };
    text.ok_or_else(|| invalid("it is not UTF-8 text".to_owned()))
}

/// With control characters escaped, so that it is safe in a terminal.
pub(crate) fn printable(text: &str) -> String {
    let shown = |it: char| if it.is_control() { it.escape_debug().to_string() } else { it.into() };
    text.chars().map(shown).collect()
}

/// With a capital and a full stop, which the host's own messages lack.
pub(crate) fn sentence(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}
