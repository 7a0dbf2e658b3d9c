//! Carries out the console's commands.

use redoubt_netcode::Game;
use redoubt_protocol::PlayerId;
use redoubt_server::{choose_player, player_number, words};

use super::console::{COMMANDS, Command};
use super::{App, Order};

use crate::play::standings;
use crate::session::sentence;

const NO_GAME: &str = "You are not in a game.";

impl App {
    /// Runs what has been typed.
    pub(crate) fn enter_command(&mut self) {
        let Some(command) = self.console.enter() else { return };
        let answer = match command {
            Command::Help => COMMANDS.map(|(usage, job)| format!("{usage:17}{job}")).into(),
            Command::Name(None) => vec![format!("Your name is {}.", self.settings.profile().name)],
            Command::Name(Some(name)) => {
                let answer = format!("You are {name} in the next game that you join.");
                self.settings.name = name;
                vec![answer]
            }
            Command::Players => match self.client() {
                Some(client) => list(client.game()),
                None => vec![NO_GAME.to_owned()],
            },
            Command::Maps => self.library.names(),
            Command::Fps => {
                self.settings.video.show_fps ^= true;
                Vec::new()
            }
            Command::Against(measure, name) => match self.player_called(&name) {
                Ok(player) => return self.obey(Order::Against(measure, player)),
                Err(problem) => vec![problem],
            },
            Command::Order(order) => return self.obey(order),
        };
        answer.iter().for_each(|it| self.console.print(it));
    }

    fn player_called(&self, name: &str) -> Result<PlayerId, String> {
        let game = self.client().ok_or(NO_GAME)?.game();
        choose_player(name, game.players.values()).map(|it| it.id).map_err(sentence)
    }
}

fn list(game: &Game) -> Vec<String> {
    let rows = standings(game).into_iter().map(|row| {
        let ping = row.player.machine.map_or("bot".to_owned(), |_| row.score.ping_ms.to_string());
        let (score, team) = (row.score, row.player.team.map_or("", words::team));
        let (number, name) = (player_number(row.player.id), &row.player.profile.name);
        format!(
            "{number:3} {:5} {:5} {:6} {ping:>5}  {team:4}  {name}",
            score.points, score.kills, score.deaths
        )
    });
    ["  # score kills deaths  ping  team  name".to_owned()].into_iter().chain(rows).collect()
}
