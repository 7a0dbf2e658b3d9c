//! The console's commands, and reading one from a line.

use redoubt_files::unknown;
use redoubt_protocol::{Difficulty, GameMode, VoiceMode};
use redoubt_server::extra_enemies;

use crate::choice::Choice;
use crate::config::GameType;
use crate::config::value::PLAYERS;

#[derive(Debug, PartialEq)]
pub(super) enum Command<'a> {
    Help,
    Status,
    Players,
    Where,
    Downloads,
    Maps,
    Map(&'a str, GameType),
    Start,
    Next,
    End,
    Bots(usize),
    Kick(&'a str),
    Ban(&'a str),
    Unban(&'a str),
    Bans,
    Voice(VoiceMode),
    Quit,
}

/// Each with its arguments and what it does.
const COMMANDS: &[(&str, &str, &str)] = &[
    ("status", "", "show the address, the round and how many are playing"),
    ("players", "", "list the players, with number, score, team and ping"),
    ("where", "", "show where each living player stands, and their weapon"),
    ("downloads", "", "show who is downloading the map, and how much they have"),
    ("maps", "", "list the rotation and the maps"),
    ("map", "NAME [MODE]", "change to a map or a map file now; MODE is ffa, teams or coop"),
    ("start", "", "start the round without waiting in the lobby"),
    ("end", "", "end the round in favour of whoever leads"),
    ("next", "", "go to the lobby of the next round in the rotation"),
    ("bots", "N", "add or remove bots until N are playing"),
    ("kick", "PLAYER", "put a player out, by name, start of a name or #number"),
    ("ban", "PLAYER", "put a player or an IP address out for good; it asks first"),
    ("unban", "BAN", "lift a ban, by name, address or #number"),
    ("bans", "", "list the bans"),
    ("voice", "MODE", "off, team-near, anyone-near, team or team-and-enemies-near"),
    ("help", "", "show this list"),
    ("quit", "", "tell the players, and stop the host"),
];

pub(super) fn help() -> Vec<String> {
    let line = |(name, arguments, what): &(&str, &str, &str)| {
        format!("{:<17}{what}", format!("{name} {arguments}"))
    };
    let coop =
        "After coop can come a difficulty and extra enemies: `coop hard 50%`, `coop easy 3x`.";
    COMMANDS.iter().map(line).chain([String::new(), coop.to_owned()]).collect()
}

/// None for a blank line.
pub(super) fn parse(line: &str) -> Result<Option<Command<'_>>, String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let rest = rest.trim();
    let command = match word.to_lowercase().as_str() {
        "" => return Ok(None),
        "help" | "?" => return Ok(Some(Command::Help)),
        "map" => return map(rest).map(Some),
        "bots" => {
            let number = PLAYERS.parse(rest).map_err(|it| format!("`bots N`: {it}"))?;
            return Ok(Some(Command::Bots(number.into())));
        }
        "kick" => return Ok(Some(Command::Kick(rest))),
        "ban" => return Ok(Some(Command::Ban(rest))),
        "unban" => return Ok(Some(Command::Unban(rest))),
        "voice" if rest.is_empty() => {
            return Err("`voice MODE`: name a mode; `help` lists them".to_owned());
        }
        "voice" => return VoiceMode::named(rest).map(|it| Some(Command::Voice(it))),
        "bans" => Command::Bans,
        "status" => Command::Status,
        "players" => Command::Players,
        "where" => Command::Where,
        "downloads" => Command::Downloads,
        "maps" => Command::Maps,
        "start" => Command::Start,
        "next" => Command::Next,
        "end" => Command::End,
        "quit" | "exit" => Command::Quit,
        _ => return Err(unknown("command", word, COMMANDS.iter().map(|it| it.0))),
    };
    if rest.is_empty() {
        Ok(Some(command))
    } else {
        Err(format!("`{word}` takes nothing after it"))
    }
}

fn map(arguments: &str) -> Result<Command<'_>, String> {
    let (name, settings) = match arguments.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split_once(&arguments[..1]).ok_or("the quote is not closed")?,
        None => arguments.split_once(char::is_whitespace).unwrap_or((arguments, "")),
    };
    if name.is_empty() {
        return Err("`map NAME [MODE]`: name a map; `maps` lists them".to_owned());
    }
    if settings.contains(['.', '/', '\\']) && !settings.contains('%') {
        return Err("put a path that has spaces in quotes".to_owned());
    }
    Ok(Command::Map(name, game_type(settings)?))
}

/// A mode, a difficulty and extra enemies, in any order. Either of the last two means co-op.
fn game_type(settings: &str) -> Result<GameType, String> {
    // A mode's name may be typed with spaces.
    let mut game = GameType { mode: GameMode::named(settings).ok(), ..GameType::default() };
    if game.mode.is_some() {
        return Ok(game);
    }
    for word in settings.split_whitespace() {
        let is_second = if let Ok(mode) = GameMode::named(word) {
            game.mode.replace(mode).is_some()
        } else if let Ok(difficulty) = Difficulty::named(word) {
            game.difficulty.replace(difficulty).is_some()
        } else if word.contains(|it: char| it.is_ascii_digit()) {
            let extras = extra_enemies::read(word).map_err(|it| format!("extra enemies: {it}"))?;
            game.extra_enemies.replace(extras).is_some()
        } else {
            let modes = GameMode::NAMES.iter().map(|it| it.0);
            let known = modes.chain(Difficulty::NAMES.iter().map(|it| it.0));
            return Err(unknown("mode or difficulty", word, known));
        };
        if is_second {
            return Err(format!("`{word}` is the second of its kind; give one"));
        }
    }
    let is_of_coop = game.difficulty.is_some() || game.extra_enemies.is_some();
    if is_of_coop && *game.mode.get_or_insert(GameMode::Coop) != GameMode::Coop {
        return Err("a difficulty and extra enemies are for `coop`".to_owned());
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn only(mode: GameMode) -> GameType {
        GameType { mode: Some(mode), ..GameType::default() }
    }

    #[test]
    fn case_spacing_and_line_endings_do_not_matter() {
        assert_eq!(parse("\u{feff}  BOTS \t 12 \r\n"), Ok(Some(Command::Bots(12))));
        let teams = Command::Map("foundry", only(GameMode::TeamDeathmatch));
        assert_eq!(parse("map  foundry  Team Deathmatch\n"), Ok(Some(teams)));
        assert_eq!(parse(" \r\n"), Ok(None));
    }

    #[test]
    fn a_path_with_spaces_goes_in_quotes() {
        let quoted = Command::Map("my maps/yard.toml", only(GameMode::FreeForAll));
        assert_eq!(parse("map 'my maps/yard.toml' ffa"), Ok(Some(quoted)));
        assert!(parse("map my maps/yard.toml").unwrap_err().contains("in quotes"));
        assert!(parse("map \"my maps").unwrap_err().contains("not closed"));
    }
}
