//! Git's conflict markers in a record.

/// Which marker a line is, if any. No line of a record starts with these characters.
pub(super) fn marker(line: &str) -> Option<char> {
    ["<<<<<<<", "|||||||", "=======", ">>>>>>>"]
        .into_iter()
        .find(|marker| line.starts_with(marker))
        .and_then(|marker| marker.chars().next())
}

/// The text with every conflict settled for our side, and for theirs.
pub fn conflict_sides(text: &str) -> [String; 2] {
    let mut sides = [String::new(), String::new()];
    let mut wanted = [true, true];
    for line in text.lines() {
        match marker(line) {
            Some('<') => wanted = [true, false],
            Some('|') => wanted = [false, false],
            Some('=') => wanted = [false, true],
            Some(_) => wanted = [true, true],
            None => {
                for (side, _) in sides.iter_mut().zip(wanted).filter(|(_, wanted)| *wanted) {
                    side.push_str(line);
                    side.push('\n');
                }
            }
        }
    }
    sides
}
