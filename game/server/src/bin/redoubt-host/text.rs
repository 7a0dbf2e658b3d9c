//! Reading text files as editors save them, and making any text safe to show.

pub(crate) use redoubt_server::reading::{FileError, read_text as read};

/// One line, with escapes for all that a terminal would obey or hide.
pub(crate) fn printable(text: &str) -> String {
    // The last two are the joiners, which emoji and Persian are spelt with.
    const HARMLESS: [char; 5] = ['"', '\'', '\\', '\u{200c}', '\u{200d}'];
    let mut shown = String::new();
    for piece in text.split_inclusive(HARMLESS) {
        let body = piece.trim_end_matches(HARMLESS);
        shown.extend(body.escape_debug());
        shown += &piece[body.len()..];
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_escaped_and_ordinary_text_is_not() {
        assert_eq!(printable("a\n\u{1b}[2J\u{9b}\u{202e}"), r"a\n\u{1b}[2J\u{9b}\u{202e}");
        let ordinary = "C:\\maps \"Jörð's\" हिन्दी 👩\u{200d}🚀";
        assert_eq!(printable(ordinary), ordinary);
    }
}
