//! Makes any text safe to show.

/// One line, with escapes for all that a terminal would obey or hide.
pub fn printable(text: &str) -> String {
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
