//! Logs what changes in the game with no event to tell of it: downloads, and a level's objectives.

use std::collections::BTreeMap;

use redoubt_netcode::Host;
use redoubt_protocol::PlayerId;
use redoubt_server::words::quote;

/// The game at one moment.
#[derive(Default)]
pub(crate) struct Glance {
    map: String,
    /// Each player's name, and whether they are downloading the map.
    players: BTreeMap<PlayerId, (String, bool)>,
    objective: Option<String>,
    setback: Option<String>,
}

impl Glance {
    pub(crate) fn at(host: &Host) -> Glance {
        let players = host.players();
        let players =
            players.map(|it| (it.id, (it.profile.name.clone(), host.download_of(it.id).is_some())));
        Glance {
            map: host.rotation()[0].arena.name().to_owned(),
            players: players.collect(),
            objective: host.show().and_then(|it| Some(it.objective.as_ref()?.text.clone())),
            setback: host.show().and_then(|it| it.setback.clone()),
        }
    }

    pub(crate) fn log_changes(&self, last: &Glance) {
        for (id, (name, downloads)) in &self.players {
            let did = last.map == self.map && last.players.get(id).is_some_and(|it| it.1);
            match (did, downloads) {
                (false, true) => log::info!("{} is downloading {}", quote(name), self.map),
                (true, false) => log::info!("{} is done downloading {}", quote(name), self.map),
                _ => {}
            }
        }
        let texts = [
            ("objective", &self.objective, &last.objective),
            ("setback", &self.setback, &last.setback),
        ];
        for (what, text, before) in texts {
            if let Some(text) = text.as_ref().filter(|_| text != before) {
                log::info!("{what}: {}", quote(text));
            }
        }
    }
}
