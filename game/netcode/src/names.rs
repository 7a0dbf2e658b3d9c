//! Names that strangers choose, and that others' screens and terminals show.

use redoubt_protocol::MAX_NAME_BYTES;

/// Controls, and the marks that hide text or turn it round.
fn is_unfit(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(letter, '\u{2060}'..='\u{2069}' | '\u{61c}' | '\u{feff}')
}

/// Whether a host takes this as a player's name.
pub fn is_good_name(name: &str) -> bool {
    !name.trim().is_empty() && name.len() <= MAX_NAME_BYTES && !name.chars().any(is_unfit)
}

/// Any text as a name that is safe to show and short enough to send. It may come out empty.
pub fn tidy_name(text: &str) -> String {
    tidy_text(text, MAX_NAME_BYTES)
}

pub(crate) fn tidy_text(text: &str, most_bytes: usize) -> String {
    let fit: String = text.chars().filter(|&it| !is_unfit(it)).collect();
    shorten(fit.trim(), most_bytes).to_owned()
}

fn shorten(name: &str, bytes: usize) -> &str {
    name[..name.floor_char_boundary(bytes)].trim_end()
}

/// The name, with a number after it if someone has it already.
pub(crate) fn distinct(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.trim().to_owned();
    for number in 2.. {
        if !is_taken(&candidate) {
            break;
        }
        let suffix = format!(" ({number})");
        candidate = [shorten(name.trim(), MAX_NAME_BYTES - suffix.len()), &suffix].concat();
    }
    candidate
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_drive_a_terminal_or_turn_text_round() {
        for name in ["", "  ", "a\u{1b}[2J", "a\nb", "a\u{202e}b", "\u{200b}"] {
            assert!(!is_good_name(name), "{name:?}");
        }
        assert!(is_good_name("Jörð 🦊"));
        assert_eq!(tidy_name(" a\u{1b}[2J\u{202e}\n"), "a[2J");
    }

    #[test]
    fn the_longest_name_still_gets_its_number() {
        let long = tidy_name(&"é".repeat(100));
        let second = distinct(&long, |it| it == long);
        assert!(is_good_name(&long) && is_good_name(&second) && second.ends_with("é (2)"));
    }
}
