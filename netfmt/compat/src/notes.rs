//! Whether the version notes describe a version.

use netfmt_schema::Version;

/// Whether `notes` say "version N", in any case, with some words on that line or under it.
pub fn describes(notes: &str, version: &Version) -> bool {
    let text = without_comments(notes).to_lowercase();
    let lines: Vec<&str> = text.lines().collect();
    let has_words = |text: &str| text.chars().any(char::is_alphabetic);
    lines.iter().enumerate().any(|(at, line)| {
        mentions(line).filter(|(_, number, _)| *number == version.to_string()).any(
            |(before, _, after)| {
                let level = heading_level(line);
                let ends_section = |next: &&&str| {
                    starts_with_version(next) || (1..=level.max(1)).contains(&heading_level(next))
                };
                let mut under = lines[at + 1..].iter().take_while(|next| !ends_section(next));
                // A heading's own words, as in "Protocol version 3", are a title and not a description.
                has_words(after)
                    || (level == 0 && has_words(before))
                    || under.any(|next| heading_level(next) == 0 && has_words(next))
            },
        )
    })
}

fn heading_level(line: &str) -> usize {
    line.trim_start_matches(['\u{feff}', ' ']).chars().take_while(|c| *c == '#').count()
}

fn starts_with_version(line: &str) -> bool {
    mentions(line).next().is_some_and(|(before, _, after)| {
        let is_title = heading_level(line) > 0
            || !after.trim_start_matches(['*', '_', '`', ' ']).starts_with(char::is_alphabetic);
        !before.chars().any(char::is_alphabetic) && is_title
    })
}

/// Each "version N" in a line: the text before it, the number, and the text after it.
fn mentions(line: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    line.match_indices("version").filter_map(|(at, word)| {
        let (before, rest) = (&line[..at], &line[at + word.len()..]);
        let number =
            rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '_' | '`'));
        let length = number.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(number.len());
        let (digits, after) = number.split_at(number[..length].trim_end_matches('.').len());
        let is_whole =
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        (is_whole && !digits.is_empty() && number.len() < rest.len())
            .then_some((before, digits, after))
    })
}

fn without_comments(text: &str) -> String {
    let mut parts = text.split("<!--");
    let first = parts.next().unwrap_or_default();
    std::iter::once(first)
        .chain(parts.map(|part| part.split_once("-->").map_or("", |(_, after)| after)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_needs_its_whole_number_and_some_words() {
        let described = [
            "## Version 28\n\nUnits have skins.",
            "\u{feff}# VERSION  28\r\n\r\n### Added\r\n- skins\r\n",
            "- **Version 28**: skins",
            "Skins came in version 28.",
            "Version 28\n----------\nSkins.",
            "## Version 28\nVersion 27 builds cannot join.",
        ];
        let undescribed = [
            "## Version 28\n\n## Version 27\nText.",
            "## Protocol version 28 (2026-01-02)\n",
            "Version 28:\nVersion 27: text",
            "Version 280 has skins",
            "Version 28.1 has skins",
            "Subversion 28 is a tool",
            "## Version 28\n<!-- describe it here -->",
        ];
        for notes in described {
            assert!(describes(notes, &Version::Number(28)), "{notes}");
        }
        for notes in undescribed {
            assert!(!describes(notes, &Version::Number(28)), "{notes}");
        }
        assert!(describes("Version 0.4: text", &Version::Series("0.4".into())));
    }
}
