//! `kick`, `ban`, `unban` and `bans`. A function gives None if the game has crashed.

use std::net::IpAddr;

use redoubt_netcode::{Ban, Immune};
use redoubt_protocol::Player;
use redoubt_server::words::{self, count, quote};
use redoubt_server::{Server, choose_player, parse_address, player_number};

fn find_player(server: &Server, who: &str) -> Option<Result<Player, String>> {
    let who = who.to_owned();
    server.with_host(move |host| choose_player(&who, host.players()).cloned())
}

pub(super) fn kick(server: &Server, who: &str) -> Option<String> {
    let kicked = find_player(server, who)?.and_then(|it| server.kick(it.id));
    Some(kicked.map_or_else(|problem| problem, |name| format!("kicked {}", quote(&name))))
}

/// Whom a `yes` will ban.
pub(super) enum Suspect {
    Player(Player),
    Address(IpAddr),
}

impl Suspect {
    pub(super) fn find(server: &Server, who: &str) -> Option<Result<Suspect, String>> {
        if let Ok(address) = parse_address(who) {
            return Some(Ok(Suspect::Address(address)));
        }
        Some(find_player(server, who)?.and_then(|player| match player.machine {
            Some(_) => Ok(Suspect::Player(player)),
            None => Err(words::immune(&player.profile.name, Immune::Bot)),
        }))
    }

    pub(super) fn question(&self) -> String {
        let who = match self {
            Suspect::Player(Player { id, profile, .. }) => {
                format!("#{} {}, by address and computer", player_number(*id), quote(&profile.name))
            }
            Suspect::Address(address) => format!("everyone at {address}"),
        };
        format!("ban {who}? Type `yes` or `no`")
    }

    pub(super) fn ban(self, server: &Server) -> Option<String> {
        let banned = match self {
            Suspect::Address(address) => server.ban_address(address),
            Suspect::Player(Player { id, profile: asked, .. }) => {
                // The question may have stood for so long that another has the number.
                match server.with_host(move |host| host.player(id).cloned())? {
                    Some(player) if player.profile == asked => server.ban(id),
                    _ => Err(format!(
                        "{} has left; the log has their address, for `ban ADDRESS`",
                        quote(&asked.name)
                    )),
                }
            }
        };
        Some(banned.map_or_else(|problem| problem, |it| format!("banned {}", words::ban(&it))))
    }
}

pub(super) fn unban(server: &Server, which: &str) -> String {
    server.unban(which).map_or_else(|problem| problem, |it| format!("lifted {}", count(it, "ban")))
}

/// The name comes last, where neither its width nor its words can pass for another column.
pub(super) fn list(server: &Server) -> Vec<String> {
    let bans = server.bans();
    let address = |ban: &Ban| ban.address.map_or("-".to_owned(), |it| it.to_string());
    let width = bans.iter().map(|it| address(it).len()).fold("address".len(), usize::max);
    let line = |number: &str, address: &str, hardware: &str, name: &str| {
        format!("{number:>4}  {address:<width$}  {hardware:<32}  {name}").trim_end().to_owned()
    };
    let mut lines = vec![match bans[..] {
        [] => "nobody is banned".to_owned(),
        _ => line("#", "address", "hardware", "name"),
    }];
    for (ban, number) in bans.iter().zip(1..) {
        let hardware = ban.hardware.map_or("-".to_owned(), |it| words::hex(&it.0));
        lines.push(line(&format!("#{number}"), &address(ban), &hardware, &ban.name));
    }
    lines.extend(server.ban_trouble().map(|it| format!("the ban file needs putting right: {it}")));
    lines
}
