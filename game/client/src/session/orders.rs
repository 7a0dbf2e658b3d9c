//! What the player can tell a host of their own to do.

use redoubt_netcode::{Host, RoundPlan};
use redoubt_protocol::{GameMode, PlayerId};
use redoubt_server::{Server, words};

use super::Plan;
use crate::maps::Library;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HostOrder {
    Start,
    End,
    Map(String),
    Bots(usize),
    Kick(PlayerId),
    Ban(PlayerId),
    Bans,
    Unban(String),
}

impl HostOrder {
    /// It blocks, and returns what came of it.
    pub(super) fn carry_out(
        self,
        server: &Server,
        plan: &Plan,
        library: &Library,
    ) -> Result<String, String> {
        let answer = match self {
            HostOrder::Start => server.with_host(|host| {
                if host.start() { "The round starts." } else { "A round is being played." }.into()
            }),
            HostOrder::End => server.with_host(|host| {
                let ended = host.world_mut().map(|it| it.end());
                ended.map_or("No round is being played.", |()| "The round is over.").into()
            }),
            HostOrder::Bots(count) => server.with_host(move |host| {
                host.fill_to(count);
                format!("Bots fill the game to {count}.")
            }),
            HostOrder::Kick(player) => {
                server.kick(player).map_err(sentence)?;
                Some("They can join again. A ban would keep them out.".to_owned())
            }
            HostOrder::Ban(player) => {
                Some(format!("Banned {}.", words::ban(&server.ban(player).map_err(sentence)?)))
            }
            HostOrder::Unban(name) => Some(format!(
                "Lifted {}.",
                words::count(server.unban(&name).map_err(sentence)?, "ban")
            )),
            HostOrder::Bans => Some(list_bans(server)),
            HostOrder::Map(name) => {
                let known = library.names().into_iter().find(|it| {
                    let stem = it.rsplit('/').next().unwrap_or(it);
                    it.eq_ignore_ascii_case(&name) || stem.eq_ignore_ascii_case(&name)
                });
                let name = known.unwrap_or(name);
                let (first, rest) = plan.rotation(&name, library)?;
                first.arena.navigation();
                let crowd = plan.crowd(&first);
                server.with_host(move |host: &mut Host| {
                    let is_coop = |it: &RoundPlan| it.rules.mode == GameMode::Coop;
                    if is_coop(&first) != is_coop(&host.rotation()[0]) {
                        host.fill_to(crowd);
                    }
                    host.set_rotation(first, rest);
                    format!("The map is now {name}.")
                })
            }
        };
        answer.ok_or_else(|| "The host has stopped.".to_owned())
    }
}

fn list_bans(server: &Server) -> String {
    let bans =
        (1..).zip(server.bans()).map(|(number, it)| format!("#{number} {}", words::ban(&it)));
    let lines: Vec<String> = bans.chain(server.ban_trouble().map(sentence)).collect();
    if lines.is_empty() { "Nobody is banned.".to_owned() } else { lines.join("\n") }
}

/// With a capital and a full stop, which the host's own messages lack.
pub(crate) fn sentence(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}
