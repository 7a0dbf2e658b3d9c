//! The console's lines and history, and the reading of its commands.

use std::collections::VecDeque;

use redoubt_netcode::is_good_name;
use redoubt_protocol::MAX_PLAYERS;

use super::{Measure, Order};
use crate::session::HostOrder;
use redoubt_files::printable;

/// Of lines and of history. It holds the list of a full game twice over.
const KEPT: usize = 300;

/// How each is typed, and what it does.
pub(super) const COMMANDS: [(&str, &str); 17] = [
    ("help", "lists these"),
    ("connect ADDRESS", "joins a game"),
    ("disconnect", "leaves the game"),
    ("name [NAME]", "shows your name, or sets it for the next game"),
    ("players", "lists the players, with scores and pings"),
    ("mute NAME", "mutes a player, or lets you hear them again"),
    ("votekick NAME", "starts a vote to kick a player"),
    ("fps", "shows or hides the frame rate"),
    ("quit", "closes Redoubt"),
    ("map [NAME]", "lists the maps, or changes the map of a game that you host"),
    ("bots N", "fills a game that you host with bots, to N players"),
    ("start", "starts the round, in a game that you host"),
    ("end", "ends the round, in a game that you host"),
    ("kick NAME", "puts a player out of a game that you host"),
    ("ban NAME", "keeps a player out of the games that you host"),
    ("bans", "lists the bans, in a game that you host"),
    ("unban NAME", "lifts a ban, in a game that you host"),
];

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Help,
    Name(Option<String>),
    Players,
    Maps,
    Fps,
    /// With the player as they were typed.
    Against(Measure, String),
    Order(Order),
}

impl Command {
    fn parse(line: &str) -> Result<Command, String> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let host = |order| Command::Order(Order::AsHost(order));
        let against = |measure, name: &str| Command::Against(measure, name.to_owned());
        Ok(match (&*word.trim_start_matches('/').to_lowercase(), rest.trim()) {
            ("help" | "?", _) => Command::Help,
            ("connect", address) if !address.is_empty() => {
                Command::Order(Order::Join(address.to_owned()))
            }
            ("disconnect", "") => Command::Order(Order::Leave),
            ("name", "") => Command::Name(None),
            ("name", name) if is_good_name(name) => Command::Name(Some(name.to_owned())),
            ("name", _) => return Err("That name is too long, or has control characters.".into()),
            ("players", "") => Command::Players,
            ("fps", "") => Command::Fps,
            ("quit" | "exit", "") => Command::Order(Order::Quit),
            ("map" | "maps", "") => Command::Maps,
            ("map", name) => host(HostOrder::Map(name.to_owned())),
            ("bots", count) => match count.parse() {
                Ok(count @ 0..=MAX_PLAYERS) => host(HostOrder::Bots(count)),
                _ => return Err(format!("Type: bots N, with N from 0 to {MAX_PLAYERS}")),
            },
            ("start", "") => host(HostOrder::Start),
            ("end", "") => host(HostOrder::End),
            ("mute", name) if !name.is_empty() => against(Measure::Mute, name),
            ("votekick", name) if !name.is_empty() => against(Measure::VoteOut, name),
            ("kick", name) if !name.is_empty() => against(Measure::Kick, name),
            ("ban", name) if !name.is_empty() => against(Measure::Ban, name),
            ("bans", "") => host(HostOrder::Bans),
            ("unban", name) if !name.is_empty() => host(HostOrder::Unban(name.to_owned())),
            (word, _) => {
                let usage = COMMANDS.iter().find(|it| it.0.split(' ').next() == Some(word));
                let unknown = || format!("There is no command \"{word}\". Try: help");
                return Err(usage.map_or_else(unknown, |it| format!("Type: {}", it.0)));
            }
        })
    }
}

#[derive(Default)]
pub(crate) struct Console {
    pub(crate) is_open: bool,
    pub(crate) typed: String,
    lines: VecDeque<String>,
    /// Newest first, with how many steps back in it `typed` came from.
    history: VecDeque<String>,
    recalled: usize,
}

impl Console {
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(String::as_str)
    }

    pub(crate) fn print(&mut self, line: &str) {
        if self.lines.len() == KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(printable(line));
    }

    /// Takes what has been typed. If that is no command, it says so itself.
    pub(super) fn enter(&mut self) -> Option<Command> {
        let line = Some(std::mem::take(&mut self.typed)).filter(|it| !it.trim().is_empty())?;
        self.print(&format!("> {line}"));
        let command = Command::parse(&line).map_err(|problem| self.print(&problem)).ok();
        self.history.retain(|it| *it != line);
        self.history.push_front(line);
        self.history.truncate(KEPT);
        self.recalled = 0;
        command
    }

    /// Goes this many lines further back in the history.
    pub(crate) fn recall(&mut self, steps: isize) {
        self.recalled = self.recalled.saturating_add_signed(steps).min(self.history.len());
        self.typed =
            self.recalled.checked_sub(1).map(|it| self.history[it].clone()).unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_in_the_help_is_understood() {
        for (usage, _) in COMMANDS {
            let line = usage.replace(" N", " 4").replace(['[', ']'], "");
            assert!(Command::parse(&line).is_ok(), "{line}");
        }
        assert_eq!(
            Command::parse("  /NAME  Two Words "),
            Ok(Command::Name(Some("Two Words".into())))
        );
    }

    #[test]
    fn a_wrong_command_is_answered_with_the_right_form() {
        assert_eq!(Command::parse("connect").unwrap_err(), "Type: connect ADDRESS");
        assert!(Command::parse("bots 129").unwrap_err().ends_with("from 0 to 128"));
        let mut console = Console { typed: "\u{1b}[2J".to_owned(), ..Console::default() };
        assert_eq!(console.enter(), None);
        assert_eq!(console.lines().last(), Some(r#"There is no command "\u{1b}[2j". Try: help"#));
    }

    #[test]
    fn the_history_goes_back_to_the_first_line_and_forward_to_an_empty_one() {
        let mut console = Console::default();
        for line in ["fps", "help"] {
            console.typed = line.to_owned();
            console.enter();
        }
        let recalled = [1, 1, 1, -1, -1, -1].map(|steps| {
            console.recall(steps);
            console.typed.clone()
        });
        assert_eq!(recalled, ["help", "fps", "fps", "help", "", ""]);
    }
}
