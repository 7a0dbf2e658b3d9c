//! Finds the player that someone at a console means.

use redoubt_protocol::{MAX_NAME_BYTES, Player, PlayerId};

use crate::words::quote;

/// The most that an error lists of the players who fit.
const MOST_LISTED: usize = 8;

/// What a list shows beside the player, for names that are hard to type.
pub fn player_number(player: PlayerId) -> usize {
    usize::from(player.0) + 1
}

/// `text` is a number, a name in any case, or the start of one. `#3` is always a number and `"#3"`
/// always a name, so no choice of name puts a player out of reach.
pub fn choose_player<'a>(
    text: &str,
    players: impl IntoIterator<Item = &'a Player>,
) -> Result<&'a Player, String> {
    let text = text.trim();
    let players: Vec<&Player> = players.into_iter().collect();
    let numbered = |it: &&Player, number| Some(player_number(it.id)) == number;
    if let Some(number) = marked_number(text) {
        let found = players.into_iter().find(|it| numbered(it, Some(number)));
        return found.ok_or_else(|| format!("no player has the number {number}"));
    }
    let (name, number) = (unquoted(text), text.parse().ok());
    if name.is_empty() {
        return Err("name a player, or give their number".to_owned());
    }
    let lower = name.to_lowercase();
    let from_best_to_worst: [&dyn Fn(&&Player) -> bool; 3] = [
        &|it| it.profile.name == name || numbered(it, number),
        &|it| it.profile.name.to_lowercase() == lower,
        // A number that nobody has any more must not fall on a name that starts with it.
        &|it| number.is_none() && it.profile.name.to_lowercase().starts_with(&lower),
    ];
    for fits in from_best_to_worst {
        match players.iter().copied().filter(fits).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => return Err(ambiguous(name, several)),
        }
    }
    Err(format!("no player is called {}", echo(name)))
}

/// Of `#3`.
pub(crate) fn marked_number(text: &str) -> Option<usize> {
    text.strip_prefix('#')?.trim().parse().ok()
}

pub(crate) fn unquoted(text: &str) -> &str {
    let inside = ['"', '\''].into_iter().find_map(|it| text.strip_prefix(it)?.strip_suffix(it));
    inside.unwrap_or(text)
}

/// As much of what was typed as could be a name.
pub(crate) fn echo(text: &str) -> String {
    let start = &text[..text.floor_char_boundary(MAX_NAME_BYTES)];
    quote(start) + if start.len() < text.len() { "…" } else { "" }
}

fn ambiguous(text: &str, players: &[&Player]) -> String {
    let entry = |it: &&Player| format!("#{} {}", player_number(it.id), quote(&it.profile.name));
    let listed: Vec<_> = players.iter().take(MOST_LISTED).map(entry).collect();
    let more = if players.len() > MOST_LISTED { " and more" } else { "" };
    format!("{} could be {}{more}; give the number, with its #", echo(text), listed.join(", "))
}
