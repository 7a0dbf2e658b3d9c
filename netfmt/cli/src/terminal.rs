//! Standard output and error, and text that is safe to put there.

use std::io::{self, Write};

use crate::failure::{Failure, Result};

pub(crate) fn set_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// Prints text that may have colours in it.
pub(crate) fn print(text: &str) -> Result<()> {
    write(anstream::stdout().lock(), text)
}

pub(crate) fn print_plain(text: &str) -> Result<()> {
    write(io::stdout().lock(), text)
}

fn write(mut out: impl Write, text: &str) -> Result<()> {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        // A reader such as `head` has seen enough. The exit code still tells the result.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn print_error(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// `text` with nothing that could move the cursor, start a line or reverse the reading order.
pub(crate) fn inert(text: &str) -> String {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_active(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// `count` with a noun that takes an s in the plural.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `word` as one argument of a shell command.
pub(crate) fn shell_word(word: &str) -> String {
    match word.chars().all(|c| c.is_ascii_alphanumeric() || "_-.:/@".contains(c)) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', "'\\''")),
    }
}
