//! The console's commands, and reading one from a line.

use redoubt_protocol::{GameMode, VoiceMode};

use crate::choice::{Choice, unknown};
use crate::config::value::PLAYERS;

#[derive(Debug, PartialEq)]
pub(super) enum Command<'a> {
    Help,
    Status,
    Players,
    Where,
    Maps,
    Map(&'a str, Option<GameMode>),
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
    ("maps", "", "list the rotation and the maps"),
    ("map", "NAME [MODE]", "change to a map or a map file now; MODE is ffa or teams"),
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
    COMMANDS.iter().map(line).collect()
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
    let (name, mode) = match arguments.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split_once(&arguments[..1]).ok_or("the quote is not closed")?,
        None => arguments.split_once(char::is_whitespace).unwrap_or((arguments, "")),
    };
    if name.is_empty() {
        return Err("`map NAME [MODE]`: name a map; `maps` lists them".to_owned());
    }
    let mode = Some(mode.trim()).filter(|it| !it.is_empty());
    match mode.map(GameMode::named).transpose() {
        Err(_) if mode.is_some_and(|it| it.contains(['.', '/', '\\'])) => {
            Err("put a path that has spaces in quotes".to_owned())
        }
        mode => Ok(Command::Map(name, mode?)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_line_endings_do_not_matter() {
        assert_eq!(parse("\u{feff}  BOTS \t 12 \r\n"), Ok(Some(Command::Bots(12))));
        let teams = Command::Map("foundry", Some(GameMode::TeamDeathmatch));
        assert_eq!(parse("map  foundry  Team Deathmatch\n"), Ok(Some(teams)));
        assert_eq!(parse(" \r\n"), Ok(None));
    }

    #[test]
    fn a_path_with_spaces_goes_in_quotes() {
        let quoted = Command::Map("my maps/yard.toml", Some(GameMode::FreeForAll));
        assert_eq!(parse("map 'my maps/yard.toml' ffa"), Ok(Some(quoted)));
        assert!(parse("map my maps/yard.toml").unwrap_err().contains("in quotes"));
        assert!(parse("map \"my maps").unwrap_err().contains("not closed"));
    }
}
